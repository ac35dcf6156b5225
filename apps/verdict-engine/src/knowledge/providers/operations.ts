import { ApiError, type Findings } from '@fairfeed/contracts';
import {
  failoverVerdict,
  IMPACTS,
  type LatencyProbe,
  type ProviderIncident,
  type ProviderState,
  type ProviderStatus,
  type TriagedIncident,
} from '@fairfeed/contracts/providers';
import { findProvider } from '@fairfeed/provider-status';
import { LRUCache } from 'lru-cache';
import type { Grounds } from '../../answering';
import { judgesProvider, percentilesOf, type Percentiles } from './latency';

/** With fewer answers than this, a p95 is only the slowest of a handful. */
const FEWEST_TIMED_PROBES = 4;

/** How the providers are doing right now: status pages, incidents and the last day's probes. */
export class Operations {
  /** Open ones first, then the newest. */
  readonly incidents: readonly TriagedIncident[];
  /** The providers with an open incident that is triaged `failover_now`. */
  readonly failingOver: readonly string[];
  // A ranking asks these of every model, and many models share a provider.
  private readonly found = new LRUCache<string, { status: ProviderStatus | null }>({
    max: 1000,
    memoMethod: (typed) => ({ status: findProvider(this.statuses, typed) }),
  });
  private readonly latencies = new Map<string | null, Percentiles | null>();

  constructor(
    readonly statuses: readonly ProviderStatus[],
    incidents: readonly ProviderIncident[] = [],
    readonly probes: readonly LatencyProbe[] = [],
    readonly checkedAt: string | null = null,
    /** The operator has turned the status pages off. */
    readonly isOff: boolean = false,
  ) {
    const open = new Set(statuses.flatMap((status) => status.open_incidents.map((id) => `${status.provider} ${id}`)));
    this.incidents = incidents
      .map((incident) => triagedNow(incident, open.has(`${incident.provider} ${incident.id}`)))
      .sort((a, b) => Number(b.ongoing) - Number(a.ongoing) || b.started_at.localeCompare(a.started_at));
    const urgent = this.incidents.filter((incident) => incident.recommended_action === 'failover_now');
    this.failingOver = [...new Set(urgent.map(({ provider }) => provider))].sort();
  }

  /** A poll that could read no page at all is no fresher than none. */
  get grounds(): Grounds {
    return this.isOff || this.statuses.some(({ status }) => status !== 'unknown') ? {} : { asOf: null };
  }

  get caveats(): string[] {
    return this.isOff ? ['Status pages are off on this service, so no outage was looked for.'] : [];
  }

  find(typed: string): ProviderStatus | null {
    return this.found.memo(typed).status;
  }

  /** The provider, or a free 404 that lists the tracked ones. */
  require(typed: string): ProviderStatus {
    const status = this.find(typed);
    if (!status)
      throw providerNotFound(
        typed,
        this.statuses.map(({ provider }) => provider),
      );
    return status;
  }

  stateOf(provider: string | null | undefined): ProviderState {
    return (provider ? this.find(provider)?.status : null) ?? 'unknown';
  }

  isImpaired(provider: string): boolean {
    return ['degraded', 'down'].includes(this.stateOf(provider)) || this.failingOver.includes(provider);
  }

  probesOf(provider: string | null): LatencyProbe[] {
    return this.probes.filter((probe) => probe.provider === provider && judgesProvider(probe));
  }

  latencyOf(provider: string | null): Percentiles | null {
    if (!this.latencies.has(provider)) {
      const answered = this.probesOf(provider).filter(({ ok }) => ok);
      this.latencies.set(provider, answered.length >= FEWEST_TIMED_PROBES ? percentilesOf(answered, 'total_ms') : null);
    }
    return this.latencies.get(provider) ?? null;
  }
}

/** Some pages drop an incident when it ends, so its last stored advice would otherwise stand for ever. */
function triagedNow(incident: ProviderIncident, ongoing: boolean): TriagedIncident {
  if (ongoing || incident.phase === 'resolved') return { ...incident, ongoing };
  const triage_summary = `${incident.service}: ${incident.title}. The page no longer shows it as open.`;
  return { ...incident, ongoing, recommended_action: 'no_action', triage_summary };
}

export function providerNotFound(
  typed: string,
  known: readonly string[],
  problem: string = 'is not a known provider',
): ApiError {
  const hint = `Use one of: ${[...new Set(known)].sort().join(', ')}.`;
  return new ApiError('provider_not_found', `"${typed}" ${problem}. ${hint}`, { hint });
}

/** The provider's trouble, with its gravest open incident that touches the API. */
export function troubleAt(provider: string, operations: Operations): Findings<typeof failoverVerdict>['from'] {
  const [gravest] = operations.incidents
    .filter((each) => each.ongoing && each.provider === provider && each.impact_classification !== 'informational')
    .sort((a, b) => IMPACTS.indexOf(b.impact_classification) - IMPACTS.indexOf(a.impact_classification));
  const heading = {
    provider,
    status: operations.stateOf(provider),
    in_incident: !!gravest || operations.isImpaired(provider),
  };
  if (!gravest) return { ...heading, incident: null };
  const { title, service, impact_classification, recommended_action, started_at, triage_summary } = gravest;
  return {
    ...heading,
    incident: { title, service, impact_classification, recommended_action, started_at, triage_summary },
  };
}
