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
