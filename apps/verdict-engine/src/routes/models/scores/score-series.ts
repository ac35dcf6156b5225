import { eachDay, endOfDay, round, type DayRange, type Findings } from '@fairfeed/contracts';
import type { BenchmarkEntry, BenchmarkScore, benchmarkSeries, intelligenceHistory } from '@fairfeed/contracts/models';
import { bodies, validAt } from '../../../answering';
import type { Catalog } from '../../../knowledge/models/catalog';
import type { Timeline } from '../../../knowledge/models/timeline';
import { Capability } from '../../../knowledge/scores/capability';
import { Scorebook } from '../../../knowledge/scores/scorebook';

type Series = Pick<Findings<typeof benchmarkSeries>, 'points' | 'summary'>;
type IndexPoints = Findings<typeof intelligenceHistory>['points'];

interface ScoreHistory {
  catalog: Catalog;
  timeline: Timeline<BenchmarkScore>;
}

/** Reads the scores as they stood on each day with a capture. Days on which nothing changed share one reading. */
function readDaily<T>(
  days: readonly string[],
  { catalog, timeline }: ScoreHistory,
  read: (scores: Scorebook) => T,
): [string, T][] {
  let last: { rows: BenchmarkScore[]; reading: T } | undefined;
  return days
    .filter((day) => timeline.days.has(day))
    .map((day) => {
      const rows = bodies(validAt(timeline.versions, endOfDay(day)));
      if (rows.length !== last?.rows.length || rows.some((row, place) => row !== last?.rows[place])) {
        last = { rows, reading: read(new Scorebook(rows, catalog)) };
      }
      return [day, last.reading];
    });
}

export function scoreSeries(model: string, benchmark: string, range: DayRange, history: ScoreHistory): Series {
  const daily = readDaily(eachDay(range), history, (scores) => scores.find(model, benchmark)?.scores.get(benchmark));
  const points = daily.flatMap(([date, row]) =>
    row && history.timeline.wasRead(date, row) ? { date, score: row.score } : [],
  );
  const scores = points.map(({ score }) => score);
  const [first, last] = [scores[0], scores.at(-1)];
  if (first === undefined || last === undefined) {
    return { points, summary: { min_score: null, max_score: null, delta_pp: null } };
  }
  return {
    points,
    summary: { min_score: Math.min(...scores), max_score: Math.max(...scores), delta_pp: round(last - first, 2) },
  };
}

/** Every day is judged with today's registry, so that a change in the index is a change in the scores. */
export function indexSeries(
  model: string,
  days: readonly string[],
  history: ScoreHistory & { registry: readonly BenchmarkEntry[] },
): IndexPoints {
  const daily = readDaily(days, history, (scores) => new Capability(scores, history.registry).ratingOf(model));
  return daily.flatMap(([date, rating]) => (rating ? { date, capability_index: rating.index, rank: rating.rank } : []));
}
