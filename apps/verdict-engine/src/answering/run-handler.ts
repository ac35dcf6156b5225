import { dayOf, endOfDay, parseInput, type Answer, type Ask } from '@fairfeed/contracts';
import { sealAnswer } from '@fairfeed/service-kit';
import type { Handler } from '.';
import { Store, type StoreContext } from '@fairfeed/datastore';
import { judge } from '@fairfeed/datastore';

const LONGEST_CACHE_MS = 60_000;

/** Parse, load, decide, judge the freshness, and seal: the one way in which every data route is answered. */
export async function runHandler(
  { endpoint, load, decide }: Handler,
  ask: Ask,
  context: StoreContext,
): Promise<Answer> {
  const { heads, reads, now } = context;
  const input = parseInput(endpoint, ask);
  const store = new Store(context);
  store.require(endpoint.datasets);

  const decision = decide(input, await load(input, store, now), now);
  const body = endpoint.response.parse(decision.body);
  const { freshness, evidence, freshUntil } = judge(endpoint, heads, reads, decision, now);
  const stale = !freshness.fresh || decision.noCharge === 'stale_data';
  const readsData = evidence.length > 0;

  const lapses = [
    now.getTime() + LONGEST_CACHE_MS,
    endOfDay(dayOf(now)).getTime(),
    freshness.fresh ? freshUntil : Infinity,
    ...reads.lookups.map(({ expiresAt }) => expiresAt),
  ];
  // A route may have a `freshness` field of its own, which the common one joins.
  const envelope = {
    freshness: { ...(body.freshness as object), ...freshness, fresh: !stale },
    evidence,
    stale: stale || undefined,
    empty_reason: decision.noCharge === 'empty_result' ? decision.whyEmpty : undefined,
  };
  return sealAnswer(
    { ...body, ...((readsData || endpoint.access.kind === 'paid') && envelope), ok: true },
    {
      noCharge: stale ? 'stale_data' : decision.noCharge,
      capturedAt: freshness.as_of,
      maxAgeSeconds: freshness.max_age_seconds,
      // A look-up says whether it came from its cache, so its first answer is not kept.
      cacheUntil: readsData && reads.lookups.every(({ origin }) => origin === 'cache') ? Math.min(...lapses) : 0,
    },
  );
}
