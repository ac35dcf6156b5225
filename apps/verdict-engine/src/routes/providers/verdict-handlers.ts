import { type Attribution, dayOf } from '@fairfeed/contracts';
import {
  concentrationVerdict,
  failoverPreview,
  failoverVerdict,
  latencyProbes,
  providerStatus,
  reliabilityPreview,
  reliabilityVerdict,
  type UptimeEntry,
} from '@fairfeed/contracts/providers';
import { rankUptime, startOfUptimeWeek } from '@fairfeed/provider-status';
import { billable, defineHandler, type Store } from '../../answering';
import { attributionOf } from '../../knowledge/models/grounds';
import { groundsOf, loadMarket } from '../../knowledge/routing/load-market';
import { decideConcentration } from './concentration';
import { decideFailover } from './failover';
import { loadOperations, loadStatusHistory } from '../../knowledge/providers/load-operations';
import type { Operations } from '../../knowledge/providers/operations';
import { decideReliability, rankReliability } from './reliability';
import { billableIfObserved } from './thin-history';

interface ReliabilityFacts {
  operations: Operations;
  week: UptimeEntry[];
  attribution: Attribution;
}

async function loadReliability(_input: unknown, store: Store, now: Date): Promise<ReliabilityFacts> {
  const days = { from: dayOf(startOfUptimeWeek(now)), to: dayOf(now) };
  const [operations, history] = await Promise.all([loadOperations(store, now), loadStatusHistory(store, days, now)]);
  return { operations, week: rankUptime(history), attribution: attributionOf(store, providerStatus, latencyProbes) };
}

export const failoverHandler = defineHandler(failoverVerdict, {
  load: async (_input, store, now) => loadMarket(store, await loadOperations(store, now)),
  decide(input, market, now) {
    const failover = decideFailover(input, market, dayOf(now));
    const body = { ...failover, capturedAt: market.operations.checkedAt, attribution: market.attribution };
    return billable(body, { ...groundsOf(failover.failover_to), ...market.operations.grounds });
  },
});

export const failoverPreviewHandler = defineHandler(failoverPreview, {
  load: failoverHandler.load,
  decide: failoverHandler.decide,
});

export const reliabilityHandler = defineHandler(reliabilityVerdict, {
  async load(input, store, now) {
    const facts = await loadReliability(input, store, now);
    // Where there are probes, their age counts too. Without any, the status pages alone answer.
    if (facts.operations.probes.length > 0) store.about(latencyProbes);
    return facts;
  },
  decide(_input, { operations, week, attribution }) {
    const body = { ...decideReliability(operations, week), capturedAt: operations.checkedAt, attribution };
    return body.coverage.fully_measured > 0 ? billable(body) : billableIfObserved(week, body);
  },
});

export const reliabilityPreviewHandler = defineHandler(reliabilityPreview, {
  load: reliabilityHandler.load,
  decide: (_input, { operations, week }) =>
    billable({ ...decideReliability(operations, week), captured_at: operations.checkedAt }),
});

export const concentrationHandler = defineHandler(concentrationVerdict, {
  load: loadReliability,
  decide({ providers }, { operations, week, attribution }) {
    const verdict = decideConcentration(providers, operations, rankReliability(operations, week));
    return billable({ ...verdict, attribution }, operations.grounds);
  },
});
