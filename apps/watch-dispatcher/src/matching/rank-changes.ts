import { DAY_MS, dayOf } from '@fairfeed/contracts';
import { providerStatus, type UptimeEntry } from '@fairfeed/contracts/providers';
import { captureTimes, findRecords } from '@fairfeed/datastore';
import { rankUptime, startOfUptimeWeek, type StatusSpan } from '@fairfeed/provider-status';
import { subjectOf, type Change, type Detector } from './change';
import { matchRank } from './rules';

/** The public leaderboard as it stood at the last of these polls. */
function leaderboardAt(polls: number[], spans: StatusSpan[]): UptimeEntry[] {
  const to = polls.at(-1);
  if (to === undefined) return [];
  const from = startOfUptimeWeek(new Date(to)).getTime();
  return rankUptime({ from, to, polls: polls.filter((at) => at >= from), spans });
}

/** A rank can move on a poll that changes no record, so each poll's leaderboard is compared with the one before. */
export const rankChanges: Detector = {
  dataset: providerStatus,
  async detect(db, capture) {
    const since = new Date(startOfUptimeWeek(capture.capturedAt).getTime() - 7 * DAY_MS);
    const watching = { dataset: providerStatus, sources: [capture.source], upToCapture: capture.number };
    const polls = await captureTimes(db, watching, { from: dayOf(since), to: dayOf(capture.capturedAt) });
    const versions = await findRecords(db, providerStatus, {}, { from: since, to: capture.capturedAt });
    const spans = versions.map(({ body: { provider, status }, validFrom, validTo }) => ({
      provider,
      status,
      from: validFrom.getTime(),
      to: validTo?.getTime() ?? null,
    }));

    const before = new Map(leaderboardAt(polls.slice(0, -1), spans).map(({ provider, rank }) => [provider, rank]));

    return leaderboardAt(polls, spans).flatMap(({ provider, rank, uptime_pct }): Change[] => {
      const from_rank = before.get(provider);
      if (from_rank === undefined || from_rank === rank) return [];
      const change = { provider, from_rank, to_rank: rank, uptime_pct };
      const match: Change['match'] = (spec) => (spec.type === 'leaderboard_rank' ? matchRank(spec, change) : null);
      return [{ subject: subjectOf('leaderboard_rank', provider), match }];
    });
  },
};
