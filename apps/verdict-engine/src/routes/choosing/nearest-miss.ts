import type { Preference, Reason } from '@fairfeed/contracts/choosing';
import { ranked } from '../../knowledge/choosing/ranking';
import type { Requirements } from '../../knowledge/choosing/requirements';
import type { RatedOption } from '../../knowledge/choosing/shelf';
import { entryOf, type Question, type Sifted } from '../../knowledge/choosing/sift';
import { sumOf } from '../../answering';
import { nameOf, type Rated, shortfallOf } from './wording';

/** From 0 to 1 for a number that falls short. Where a buyer may run is the hardest to change, and our own rules the easiest. */
function gapOf(reason: Reason, { option: { deployment, rating }, bill }: Rated, wanted: Requirements): number {
  const short = (has: number | null | undefined, needs: number | undefined): number => 1 - (has ?? 0) / (needs ?? 1);
  const gaps: Partial<Record<Reason, number>> = {
    max_monthly_usd: short(wanted.maxMonthlyUsd, bill.monthlyUsd),
    min_quality: short(rating.quality[wanted.task], wanted.minQuality),
    context: short(deployment.limits.context, wanted.context),
    max_output: short(deployment.limits.max_output, wanted.outputTokens),
    ...{ preview: 0, retiring: 0, hosts: 2, exclude_hosts: 2, region: 2 },
  };
  return gaps[reason] ?? 1;
}

/** For an empty result: the deployment that misses the fewest limits, and by the least, and a sentence on both. */
export function explainEmpty(
  { missing, excluded }: Sifted<RatedOption>,
  question: Question,
  prefer: Preference,
): { miss: Rated | null; why: string } {
  const { wanted } = question;
  const entries = ranked(
    missing.flatMap((option) => entryOf(option, question) ?? []),
    prefer,
  );
  const [miss] = entries
    .map((entry) => ({ entry, gap: sumOf(entry.unmet, (reason) => gapOf(reason, entry, wanted)) }))
    .sort(
      (a, b) =>
        a.entry.unmet.length - b.entry.unmet.length ||
        a.gap - b.gap ||
        (wanted.maxMonthlyUsd === 0 ? a.entry.cost - b.entry.cost : 0),
    )
    .map(({ entry }) => entry);
  const [most] = [...new Set(entries.flatMap(({ unmet }) => unmet))].sort(
    (a, b) => (excluded[b] ?? 0) - (excluded[a] ?? 0),
  );
  if (!miss || !most) return { miss: null, why: 'No deployment on sale has both a score and a confirmed price.' };
  return {
    miss,
    why:
      `Nothing qualifies: ${nameOf(most, wanted)} excluded the most, ${excluded[most]} of ${missing.length}, and the nearest miss is ` +
      `${miss.option.deployment.id}, which ${shortfallOf(miss, miss.unmet, wanted)}.`,
  };
}
