import { z } from 'zod';
import { day } from '../core/date-input';
import { defineEndpoint, paid } from '../core/endpoint';
import { filled, filledWith } from '../core/provenance';
import { addDays, dayOf } from '../core/time';
import { openWindow } from '../core/window';
import { CrawlPolicy, SiteFiles, sitePolicies, siteVisits } from './datasets';
import { domainInput } from './domain';

const common = {
  captured_at: filled.asOf,
  source_attribution: filledWith(z.string(), ({ lead }) => `${lead.source}. This is stated policy, not enforcement.`),
  attribution: filled.attribution,
};
const percent = z.number().nullable();

const Shares = z.object({
  domainsWithData: z.int(),
  botBlockedPct: z.record(z.string(), percent),
  botPartialPct: z.record(z.string(), percent),
  botAllowedPct: z.record(z.string(), percent),
  domainsWithLlmsTxtData: z.int().describe('The sites that `llmsTxtAdoptionPct` is a share of.'),
  domainsWithAiTxtData: z.int().describe('The sites that `aiTxtAdoptionPct` is a share of.'),
  llmsTxtAdoptionPct: percent,
  aiTxtAdoptionPct: percent,
});
export type CrawlerShares = z.infer<typeof Shares>;

export const crawlerAccess = defineEndpoint({
  path: '/api/premium/ai-crawler-access/full',
  summary: "Get what each tracked site's robots.txt says to 14 AI crawlers.",
  notes: [
    'Once a week, each site in the curated file `tracked-sites.yaml` is visited. The answer says what a site ' +
      'states, and not what it enforces. `robots.txt` is read by RFC 9309.',
    'A crawler is `blocked` if pages are closed by default, even if a few paths are let through. It is `partial` ' +
      'if some paths are closed, for which one rule under `*` is enough. It is `allowed` if no path is closed, or ' +
      'if the file answers 404 or 410.',
    "Any other status, no answer, or an HTML page in the file's place is `unknown`, and counts in no share. The " +
      'RFC lets a crawler take a 403 for permission. Here it is `unknown`, because a refusal does not show what the ' +
      'file says.',
  ],
  access: paid(1),
  datasets: [siteVisits],
  response: z.object({
    ...common,
    domains: z.array(
      z.object({
        domain: z.string(),
        sector: z.string(),
        checkedAt: z.string(),
        robotsStatus: z.int().nullable().describe('The HTTP status. Null when there was no answer.'),
        bots: z.record(z.string(), CrawlPolicy),
        namedBots: z.array(z.string()).describe('The crawlers that the file names. The rest follow its `*` rules.'),
        hasLlmsTxt: z.boolean().nullable(),
        hasAiTxt: z.boolean().nullable(),
        llmsTxtBytes: z.int().nullable(),
      }),
    ),
    stats: Shares.extend({ bySector: z.record(z.string(), Shares) }),
  }),
});

export const crawlerChanges = defineEndpoint({
  path: '/api/premium/ai-crawler-access/changes',
  summary: 'List the changes in what sites say to AI crawlers.',
  notes: [
    'A change is measured from the last known value, and is dated by the visit that saw it. A policy that turns ' +
      '`unknown` is no change.',
  ],
  access: paid(1),
  datasets: [sitePolicies],
  query: z.object({ from: day(), to: day(), domain: domainInput.optional() }),
  window: openWindow(sitePolicies),
  response: z.object({
    ...common,
    domain: z.string().nullable(),
    from: z.string(),
    to: z.string(),
    changes: z.array(
      z.object({ domain: z.string(), field: z.string(), from: z.string(), to: z.string(), at: z.string() }),
    ),
    has_data: z.boolean(),
  }),
  example: (now) => ({ query: { from: addDays(dayOf(now), -365), to: dayOf(now) } }),
});

export const agentReady = defineEndpoint({
  path: '/api/premium/agent-ready/full',
  summary: 'Score each tracked site by the machine-readable surfaces that it offers to agents.',
  notes: [
    'A site earns 25 points for `/.well-known/x402`, 20 each for `/.well-known/agent.json` and `/openapi.json`, ' +
      '15 for `/llms.txt` and 5 for `/ai.txt`. It earns 15 if it does not block all of GPTBot, ClaudeBot, ' +
      'PerplexityBot, Google-Extended and CCBot.',
    'The tier is `closed` up to 20, `emerging` up to 50, `ready` up to 80, and then `advanced`.',
    'A file counts only if it looks like its kind, so an HTML page is no `llms.txt`. A surface that could not be ' +
      'read is null and earns nothing, so the score is then a lower bound.',
    'Each request gets one try, 10 seconds and five redirects. A file may have 1 MB, or 4 MB for `llms.txt` and 8 ' +
      'MB for `openapi.json`. A site that refuses `robots.txt`, or fails, is asked nothing more.',
  ],
  access: paid(1),
  datasets: [siteVisits],
  response: z.object({
    ...common,
    domains: z.array(
      z.object({
        domain: z.string(),
        sector: z.string(),
        readiness: z.object({
          score: z.int(),
          tier: z
            .enum(['closed', 'emerging', 'ready', 'advanced', 'unknown'])
            .describe(
              'By the score, which counts only what was read. `unknown` stands for `closed` where the unread surfaces could change that.',
            ),
          max_possible_score: z.int().describe('The score if each surface that could not be read were there.'),
          surfaces: SiteFiles.extend({ crawlable: z.boolean().nullable() }),
        }),
      }),
    ),
    unreadable_domains: z.array(z.string()),
  }),
});
