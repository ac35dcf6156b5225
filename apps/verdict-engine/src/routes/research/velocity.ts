import { addDays, eachDay, percentChange, round, timeBounds } from '@fairfeed/contracts';
import { papers, researchVelocity } from '@fairfeed/contracts/research';
import { billableIf, defineHandler, sumOf, unique, type Findings } from '../../answering';

const FEWEST_TO_COMPARE = 10;

/** A week's papers by topic. */
type Counts = ReadonlyMap<string, number>;

const totalOf = (counts: Counts): number => sumOf([...counts.values()], Number);

function describeTopic(
  topic: string,
  weeks: readonly (Counts | null)[],
): Findings<typeof researchVelocity>['topics'][number] {
  const whole = weeks.filter((counts) => counts !== null);
  const half = Math.floor(whole.length / 2);
  const [earlier, later] = [whole.slice(0, half), whole.slice(whole.length - half)];
  const papersIn = (some: readonly Counts[]): number => sumOf(some, (counts) => counts.get(topic) ?? 0);
  const shareIn = (some: readonly Counts[]): number => (100 * papersIn(some)) / sumOf(some, totalOf);
  return {
    subfield_tag: topic,
    papers_by_week: weeks.map((counts) => counts && (counts.get(topic) ?? 0)),
    papers_per_week: round(papersIn(whole) / whole.length, 1),
    ...(papersIn(earlier) >= FEWEST_TO_COMPARE
      ? {
          change_pct: percentChange(papersIn(earlier), papersIn(later)),
          share_change_points: round(shareIn(later) - shareIn(earlier), 2),
        }
      : { change_pct: null, share_change_points: null }),
  };
}

export const researchVelocityHandler = defineHandler(researchVelocity, {
  async load(input, store, _now, range) {
    const covered = new Set(await store.coveredDays({ dataset: papers }, range));
    const weeks = [];
    for (let from = range.from; weeks.length < input.weeks; from = addDays(from, 7)) {
      const days = { from, to: addDays(from, 6) };
      const isWhole = eachDay(days).every((day) => covered.has(day));
      weeks.push({ ...days, counts: isWhole ? await store.countTags(papers, 'subfield:', timeBounds(days)) : null });
    }
    return weeks;
  },
  decide({ subfield_tag }, weeks) {
    const counted = weeks.map(({ counts }) => counts);
    const topics = unique(counted.flatMap((counts) => [...(counts?.keys() ?? [])]))
      .filter((topic) => topic === (subfield_tag ?? topic))
      .map((topic) => describeTopic(topic, counted))
      .sort((a, b) => b.papers_per_week - a.papers_per_week);
    return billableIf(
      topics.length > 0,
      { weeks: weeks.map(({ from, to, counts }) => ({ from, to, papers: counts && totalOf(counts) })), topics },
      { found: counted.filter(Boolean).length, whyEmpty: 'No paper of these weeks is on that topic.' },
    );
  },
});
