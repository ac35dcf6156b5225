import { Advice, type Article } from '@fairfeed/contracts/news';
import { z } from 'zod';
import { addsNoFacts, defineExtraction, isQuoteOf, oneLine } from '../../knowledge/extraction';

type Rule = Pick<Advice, 'affected_capability' | 'action_summary'> & Partial<Advice> & { cue: RegExp };

const MODEL = String.raw`(?:gpt|claude|gemini|gemma|llama|grok|mistral|deepseek|qwen|opus|sonnet|haiku|models?\b)`;

/** A customer's story or a partnership names a lab in passing, and asks nothing of the lab's other customers. */
const IN_PASSING = new RegExp(
  String.raw`\b(uses?|using|adopts?|deploys?|integrates?|will integrate|brings?)\s+${MODEL}|\bpartners? (to|with)\b|\b(government|province|ministry|city) of\b`,
  'i',
);

/** The first rule whose cue is in the headline speaks. Snippets mention too much in passing. */
const RULES: readonly Rule[] = [
  {
    cue: /\b(vulnerabilit\w+|CVE-\d+|breach\w*|compromise\w*|exploit\w*|malware|supply.chain attack|leak(ed|s))\b/i,
    affected_capability: 'safety',
    security_impact: 'high',
    urgency: 'immediate',
    action_summary:
      'Check whether you use what is named. If so, patch it and rotate the credentials that it can reach.',
  },
  {
    cue: /\b(deprecat\w+|retir(es|ing|ement)|sunset\w*|shut(s|ting) down|end of life|discontinu\w+)\b/i,
    affected_capability: 'ecosystem',
    cost_impact: 'medium',
    urgency: 'this_week',
    action_summary: 'Something is being withdrawn. Check whether you depend on it, and by when it ends.',
    migration_recommendation: 'If you depend on it, choose a replacement and test it before the end date.',
  },
  {
    cue: /\b(outage|is down|goes down|went down)\b/i,
    affected_capability: 'infrastructure',
    urgency: 'immediate',
    action_summary: "Check the provider's current status, and fail over if it is still impaired.",
  },
  {
    cue: /\b(pric(e|es|ing) (cut|drop|hike|increase|change)s?|(cuts|raises|lowers|slashes)\b.{0,40}\bprices?)\b/i,
    affected_capability: 'pricing',
    cost_impact: 'high',
    urgency: 'this_week',
    action_summary: 'A price changed. Project your costs again, and compare hosts.',
  },
  {
    cue: /\b(prompt injection|injected prompts|jailbreak\w*|hacked|rogue|safeguards?)\b/i,
    affected_capability: 'safety',
    security_impact: 'medium',
    action_summary: 'Check whether your own safeguards cover what is described.',
  },
  {
    cue: /\b(regulat(ions?|ors?|ory)|executive order|AI Act|legislation|lawsuit|court rules|export controls?)\b/i,
    affected_capability: 'policy',
    action_summary: 'Check whether this changes your legal duties where you operate.',
  },
  {
    cue: new RegExp(
      String.raw`\b(introduc\w+|launch\w+|releas\w+|unveil\w+)\b.{0,30}?\b(models?\b|${MODEL}[\w -]{0,12}\d)`,
      'i',
    ),
    affected_capability: 'model',
    cost_impact: 'low',
    action_summary: 'A model or model feature is new. Run your own evaluations on it before you switch.',
  },
  {
    cue: /\b(SDK|(?:[Aa]gent|AI|LLM) framework|MCP|LangChain|LlamaIndex)\b/,
    affected_capability: 'framework',
    action_summary: 'If you build on it, read the release notes before your next upgrade.',
  },
  {
    cue: /\b(CLI|IDE|APIs?|Copilot|coding agent)\b/,
    affected_capability: 'tooling',
    action_summary: 'If you use this tool, see what changed.',
  },
  {
    cue: /\b(acquires?|acquisition|to buy|merger)\b/i,
    affected_capability: 'ecosystem',
    action_summary: 'A company may be changing hands. If it supplies you, watch its terms and prices.',
  },
];

const DEFAULTS = {
  migration_recommendation: null,
  cost_impact: 'none',
  security_impact: 'none',
  urgency: 'fyi',
} as const;

type Headline = Pick<Article, 'title' | 'snippet'>;

/** What an article asks of someone who builds on AI, or null when it asks nothing. */
export const advice = defineExtraction({
  name: 'action-card',
  byRules({ title }: Headline): Advice | null {
    if (IN_PASSING.test(title)) return null;
    for (const { cue, ...rule } of RULES) {
      const [quote] = cue.exec(title) ?? [];
      if (quote) return { ...DEFAULTS, ...rule, quote };
    }
    return null;
  },
  instruction:
    'Say in one sentence what a team that builds on AI services should do about this article. If nothing, the card is null.',
  show: ({ title, snippet }) => ({ title, snippet }),
  reply: z.object({
    card: Advice.extend({
      action_summary: z.string().min(1).max(300),
      migration_recommendation: z.string().max(300).nullable(),
    }).nullable(),
  }),
  accept({ card }, { title, snippet }) {
    if (!card) return null;
    const source = `${title} ${snippet}`;
    const written = `${card.action_summary} ${card.migration_recommendation ?? ''}`;
    if (!isQuoteOf(source, card.quote) || !addsNoFacts(source, written)) return undefined;
    const migration = oneLine(card.migration_recommendation ?? '');
    return { ...card, action_summary: oneLine(card.action_summary), migration_recommendation: migration || null };
  },
});
