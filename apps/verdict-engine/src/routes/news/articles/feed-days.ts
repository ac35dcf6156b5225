import { dayOf, type ResponseOf, round } from '@fairfeed/contracts';
import type { FeedDay, newsSourceHealth } from '@fairfeed/contracts/news';
import { groupBy } from '../../../answering';
import type { CaptureFact } from '@fairfeed/datastore';

/** Each polled day. A poll that failed whole stored no tally, and counts as an error of every feed. */
export function feedDays(
  tallies: readonly FeedDay[],
  captures: readonly CaptureFact[],
): ResponseOf<typeof newsSourceHealth>['days'] {
  const tallyOf = new Map(tallies.map((tally) => [tally.date, tally.sources]));
  return [...groupBy(captures, ({ capturedAt }) => dayOf(capturedAt))].map(([date, polls]) => {
    const failed = polls.filter(({ outcome }) => outcome === 'failed').length;
    const last = polls.at(-1) as CaptureFact;
    const sources = (tallyOf.get(date) ?? []).map((feed) => ({
      ...feed,
      polls: feed.polls + failed,
      polls_error: feed.polls_error + failed,
      last_status: last.outcome === 'failed' ? ('error' as const) : feed.last_status,
      reliability_pct: round((100 * feed.polls_ok) / (feed.polls + failed), 1),
    }));
    const broken = sources.findLast(({ last_error }) => last_error);
    return {
      date,
      total_polls: polls.length,
      updated_at: last.capturedAt.toISOString(),
      last_error: failed ? 'A poll read no feed at all.' : broken ? `${broken.name}: ${broken.last_error}` : null,
      sources: sources.sort((a, b) => b.reliability_pct - a.reliability_pct || a.id.localeCompare(b.id)),
    };
  });
}
