import { ApiError, daysAgo } from '@fairfeed/contracts';
import { publisherVerdict, settledHours, settlements } from '@fairfeed/contracts/settlements';
import { billable, bodies, defineHandler, unique } from '../../answering';
import { loadAmounts, tellingCount, totalsOf } from './amounts';
import { requirePublisher } from './coverage';

const REASONS = {
  settling: 'Several wallets paid it in the last 7 days.',
  single_payer: 'It was paid in the last 7 days, but by one wallet only, which may be its own.',
  dormant: 'It has been paid before, but not in the last 7 days.',
  no_settlements: 'Its wallets have been indexed for at least 7 days, and have not been paid.',
};

export const publisherVerdictHandler = defineHandler(publisherVerdict, {
  async load(input, store, now) {
    const publisher = await requirePublisher(store, input.domain, now);
    const { domain } = publisher;
    const [week, month, latest, [lastHour]] = await Promise.all([
      loadAmounts(store, { from: daysAgo(now, 7) }, domain),
      loadAmounts(store, { from: daysAgo(now, 30) }, domain),
      store.find(settlements, { tags: [domain], order: 'newest', limit: 1000 }),
      // Old transfers are kept only as sums.
      store.find(settledHours, { tags: [domain], order: 'newest', limit: 1 }),
    ]);
    return {
      publisher,
      week,
      month,
      latest: bodies(latest),
      lastPaidAt: latest[0]?.body.at ?? lastHour?.body.hour ?? null,
    };
  },
  decide(_input, { publisher, week, month, latest, lastPaidAt }, now) {
    const { domain } = publisher;
    const weekAgo = daysAgo(now, 7).toISOString();
    const payers = unique(latest.filter(({ at }) => at >= weekAgo).map(({ payer }) => payer)).length;
    if (!publisher.indexed_since)
      throw new ApiError(
        'insufficient_data',
        `No wallet of its own on this chain is known for ${domain}, so its income cannot be seen.`,
      );
    if (!payers && publisher.indexed_since > weekAgo)
      throw new ApiError(
        'insufficient_data',
        `${domain} has not been paid since ${publisher.indexed_since}, when its index began. Silence counts after 7 days.`,
      );

    const verdict: keyof typeof REASONS =
      payers > 1 ? 'settling' : payers ? 'single_payer' : lastPaidAt ? 'dormant' : 'no_settlements';
    return billable(
      {
        verdict,
        why: REASONS[verdict],
        publisher: { ...publisher, manifest_status: publisher.status },
        last_7d: totalsOf(week),
        last_30d: totalsOf(month),
        distinct_payers_7d: payers,
        last_settled_at: lastPaidAt,
      },
      {
        restsOn: [{ dataset: settledHours, since: publisher.indexed_since }],
        found: payers > 1 ? tellingCount(week) : 0,
      },
    );
  },
});
