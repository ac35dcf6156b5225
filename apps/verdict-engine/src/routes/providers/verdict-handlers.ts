import { dayOf } from '@fairfeed/contracts';
import {
  concentrationVerdict,
  failoverPreview,
  failoverVerdict,
  FEWEST_OBSERVED_MINUTES,
  latencyProbes,
  reliabilityPreview,
  reliabilityVerdict,
  type UptimeEntry,
} from '@fairfeed/contracts/providers';
import type { Store } from '@fairfeed/datastore';
import { rankUptime, startOfUptimeWeek } from '@fairfeed/provider-status';
import { billable, billableIf, defineHandler } from '../../answering';
import { loadOperations, loadStatusHistory } from '../../knowledge/providers/load-operations';
import type { Operations } from '../../knowledge/providers/operations';
import { groundsOf, loadMarket } from '../../knowledge/routing/load-market';
import { decideConcentration } from './concentration';
import { decideFailover } from './failover';
import { decideReliability, longestObserved, rankReliability } from './reliability';

interface ReliabilityFacts {
  operations: Operations;
  week: UptimeEntry[];
}

async function loadReliability(_input: unknown, store: Store, now: Date): Promise<ReliabilityFacts> {
  const days = { from: dayOf(startOfUptimeWeek(now)), to: dayOf(now) };
  const [operations, history] = await Promise.all([loadOperations(store, now), loadStatusHistory(store, days, now)]);
  return { operations, week: rankUptime(history) };
}

export const failoverHandler = defineHandler(failoverVerdict, {
  load: async (_input, store, now) => loadMarket(store, await loadOperations(store, now)),
  decide(input, market, now) {
    const failover = decideFailover(input, market, dayOf(now));
    return billable(failover, { ...groundsOf(failover.failover_to), ...market.operations.grounds });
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
  decide(_input, { operations, week }) {
    const body = decideReliability(operations, week);
    return billable(body, { found: body.coverage.fully_measured > 0 ? Infinity : longestObserved(week) });
  },
});

export const reliabilityPreviewHandler = defineHandler(reliabilityPreview, {
  load: reliabilityHandler.load,
  decide: (_input, { operations, week }) => billable(decideReliability(operations, week)),
});

export const concentrationHandler = defineHandler(concentrationVerdict, {
  load: loadReliability,
  decide({ providers }, { operations, week }) {
    const observed = week.filter(({ observed_minutes }) => observed_minutes >= FEWEST_OBSERVED_MINUTES);
    const verdict = decideConcentration(providers, operations, rankReliability(operations, observed));
    return billableIf(
      verdict.providers.some((provider) => operations.stateOf(provider) !== 'unknown'),
      verdict,
      { ...operations.grounds, whyEmpty: 'The status page of none of these providers could be read.' },
    );
  },
});
