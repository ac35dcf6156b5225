// Small hand-made facts for the tests of the verdicts.
import type {
  BenchmarkEntry,
  BenchmarkScore,
  ModelListing,
  RateListing,
  RetirementNotice,
} from '@fairfeed/contracts/models';
import type { LatencyProbe, ProviderIncident, ProviderState, ProviderStatus } from '@fairfeed/contracts/providers';
import { parseModelName, PriceBook } from '@fairfeed/model-identity';
import { Shelf } from '../choosing/shelf';
import { Operations } from '../providers/operations';
import { Catalog } from '../models/catalog';
import type { Market } from '../routing/candidates';
import { Capability } from '../scores/capability';
import { scoreCoverage } from '../scores/score-coverage';
import { Scorebook } from '../scores/scorebook';

export const TODAY = '2026-06-15';

export function listing(
  host: string,
  model: string,
  input: number | null,
  output: number | null = input,
): ModelListing {
  const unstated = { context_window: null, features: [], name: null, family: null, released: null, open_weights: null };
  return { source: 'litellm', host, model, lineage: parseModelName(model).lineage, input, output, ...unstated };
}

/** A deployment with a context of 200,000 tokens, and tools. */
export function card(
  host: string,
  model: string,
  input: number,
  output: number = input,
  more: Partial<RateListing> = {},
): RateListing {
  const { lineage } = parseModelName(model);
  const usual = {
    mode: 'chat',
    rules: [{ rates: { input, output } }],
    context: 200_000,
    features: ['tools'],
  } satisfies Partial<RateListing>;
  return { source: 'litellm', host, provider: host, model, lineage, ...usual, ...more };
}

/** The list prices that go with some rate cards. */
export function listingsOf(cards: readonly RateListing[]): ModelListing[] {
  return cards.map(({ host, model, rules: [rule], open_weights = null }) => ({
    ...listing(host, model, rule?.rates.input ?? null, rule?.rates.output ?? null),
    open_weights,
  }));
}

export function notice(
  host: string,
  model: string,
  sunset: string | null,
  more: Partial<RetirementNotice> = {},
): RetirementNotice {
  const unstated = { deprecated_on: null, replacements: [], notes: null, url: null };
  return { source: 'deprecations-info', host, model, sunset_on: sunset, ...unstated, ...more };
}

export function score(
  benchmark: string,
  model: string,
  points: number,
  more: Partial<BenchmarkScore> = {},
): BenchmarkScore {
  return {
    source: 'epoch-benchmarks',
    benchmark,
    model,
    score: points,
    name: null,
    released: null,
    self_reported: false,
    ...more,
  };
}

export function benchmark(id: string, more: Partial<BenchmarkEntry> = {}): BenchmarkEntry {
  const checked = {
    reason: 'For a test.',
    leaderboard_url: null,
    source_url: 'https://example.com',
    checked_on: TODAY,
  };
  return {
    id,
    name: id,
    category: 'general',
    status: 'active',
    contamination_risk: 'low',
    max_score: 100,
    ...checked,
    ...more,
  };
}

export function status(provider: string, state: ProviderState, more: Partial<ProviderStatus> = {}): ProviderStatus {
  return {
    provider,
    name: provider,
    aliases: [],
    page_url: '',
    status: state,
    components: [],
    open_incidents: [],
    ...more,
  };
}

/** An incident to fail over from. It is open where a status lists its id, `outage`. */
export function outage(provider: string): ProviderIncident {
  return {
    ...{ provider, service: provider, id: 'outage', title: 'Errors', components: [], url: null },
    ...{ phase: 'investigating', severity: 'major', started_at: `${TODAY}T00:00:00.000Z`, resolved_at: null },
    ...{ impact_classification: 'major', recommended_action: 'failover_now', triage_summary: '', method: 'rules' },
  };
}

export function probe(provider: LatencyProbe['provider'], totalMs: number, httpStatus: number = 200): LatencyProbe {
  const timing = { at: `${TODAY}T00:00:00.000Z`, ttfb_ms: totalMs, total_ms: totalMs };
  return { provider, model: 'tiny', ok: httpStatus === 200, http_status: httpStatus, ...timing };
}

export function catalogOf(
  listings: ModelListing[],
  notices: RetirementNotice[] = [],
  cards: RateListing[] = [],
): Catalog {
  return new Catalog(new PriceBook(listings), notices, [], cards);
}

export function marketOf(facts: {
  listings: ModelListing[];
  scores?: BenchmarkScore[];
  notices?: RetirementNotice[];
  cards?: RateListing[];
  registry?: BenchmarkEntry[];
  operations?: Operations;
}): Market {
  const { listings, scores = [], notices = [], registry = [], operations = new Operations([]) } = facts;
  const catalog = catalogOf(listings, notices, facts.cards);
  const capability = new Capability(new Scorebook(scores, catalog), registry);
  return {
    catalog,
    capability,
    coverage: scoreCoverage(catalog, capability),
    shelf: new Shelf(catalog, capability),
    verbosity: new Map(),
    doubts: new Set(),
    operations,
    usage: [],
    isListable: () => true,
  };
}
