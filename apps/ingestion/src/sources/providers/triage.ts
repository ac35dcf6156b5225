import type { ProviderIncident, ProviderState, Triage } from '@fairfeed/contracts/providers';
import { z } from 'zod';
import { defineExtraction, type Extractor, isQuoteOf } from '../../knowledge/extraction';

export interface IncidentFacts extends Pick<ProviderIncident, 'title' | 'service' | 'phase' | 'severity'> {
  /** Whether it touches a component that decides the provider's state. Null where the page does not say. */
  touchesApi: boolean | null;
  providerState: ProviderState;
}

/** All that is read out of the title. The advice follows from this and the page's own fields. */
const Reading = z.object({ affects_api: z.boolean(), concerns_security: z.boolean() });
type Reading = z.infer<typeof Reading>;

const SECURITY = /\b(breach|leak(ed|s)?|unauthori[sz]ed access|security (incident|issue)|data (loss|exposure))\b/i;
const SIDE_PRODUCT = /\b(chatgpt|sora|codex|claude\.ai|console|dashboard|billing|website|support chat|docs)\b/i;
const API = /\bapis?\b/i;

const titleReading = defineExtraction({
  name: 'incident-triage',
  byRules: ({ title }: IncidentFacts): Reading => ({
    affects_api: API.test(title) || !SIDE_PRODUCT.test(title),
    concerns_security: SECURITY.test(title),
  }),
  instruction:
    "Read the title of an incident on an AI provider's status page. Does it affect callers of the model API, " +
    "rather than only an app or a website? Does it concern the security of customers' data? Quote the words that tell.",
  // A page lists months of resolved incidents, for which there is nothing left to decide.
  show: ({ service, title, phase }) => (phase === 'resolved' ? null : { service, title }),
  reply: Reading.extend({ quote: z.string() }),
  accept: ({ quote, ...reading }, { title }) => (isQuoteOf(title, quote) ? reading : undefined),
});

function adviceFor(
  facts: IncidentFacts,
  impact: Triage['impact_classification'],
  { concerns_security }: Reading,
): [Triage['recommended_action'], string] {
  if (facts.phase === 'resolved') return ['no_action', 'It is resolved.'];
  if (concerns_security) return ['escalate', 'It may concern your data.'];
  if (impact === 'informational') return ['no_action', 'API calls are not affected.'];
  if (facts.phase === 'monitoring') return ['monitor', 'A fix is in place and being watched.'];
  if (facts.providerState === 'operational') return ['monitor', 'The API itself is still listed as operational.'];
  if (impact === 'minor' && facts.providerState !== 'down') return ['retry_later', 'Some calls fail or are slow.'];
  return ['failover_now', 'Expect API calls to fail.'];
}

/** Classifies an incident by its effect on API callers, and says what they should do. */
export async function triage(facts: IncidentFacts, extractor: Extractor): Promise<Triage> {
  const { value: reading, method } = await extractor.extract(titleReading, facts);
  const impact = (facts.touchesApi ?? reading.affects_api) ? facts.severity : 'informational';
  const [action, reason] = adviceFor(facts, impact, reading);
  return {
    impact_classification: impact,
    recommended_action: action,
    triage_summary: `${facts.service}: ${facts.title.replace(/\.$/, '')}. ${reason}`,
    method,
  };
}
