import { mean, round } from '@fairfeed/contracts';
import { benchmarkScores, ECI, type BenchmarkEntry, type Task } from '@fairfeed/contracts/models';
import type { Basis } from '@fairfeed/datastore';
import { codePoints, generalPoints, type Points } from './code-points';
import { type Contender, indexedIn, provisionalIn, SWE_BENCH } from './contenders';
import type { OtherScores } from './other-scores';
import type { Scorebook, ScoredModel } from './scorebook';

export const METHODOLOGY_VERSION = '2';

const POINTS_TO_ZERO_QUALITY = 40;
const CONTAMINATION_FACTOR = { low: 1, medium: 0.92, high: 0.78 };
const STATUS_FACTOR = { active: 1, saturated: 0.85, deprecated: 0.7 };
const RISKS = ['high', 'medium', 'low'] as const;

const inputsOf = (task: Task): string[] => (task === 'code' ? [ECI, SWE_BENCH] : [ECI]);

/** How good a model is at a task, from 0 to 1. */
export interface Grade {
  quality: number;
  /** The same before it is cut at 0 and 1, so that it still orders the models that pass the best indexed one. */
  merit: number;
  /** Where the quality is provisional: the range that should hold it 9 times in 10. */
  interval: [low: number, high: number] | null;
}

export interface Rating extends Contender {
  grades: Record<Task, Grade>;
  quality: Record<Task, number>;
  index: number;
  /** Among the indexed models. For a provisional one, the place that it would take. */
  rank: number;
}

const clamp = (value: number): number => Math.min(1, Math.max(0, value));

/** Only an indexed model sets the top of the scale, so that a provisional one moves no other's quality. */
function graderBy(
  pointsOf: (contender: Contender) => Points,
  indexed: readonly Contender[],
): (contender: Contender) => Grade {
  const best = Math.max(...indexed.map((contender) => pointsOf(contender).value));
  const meritOf = (points: number): number => 1 - (best - points) / POINTS_TO_ZERO_QUALITY;
  return (contender) => {
    const { value, margin } = pointsOf(contender);
    return {
      quality: clamp(meritOf(value)),
      merit: meritOf(value),
      interval: margin === null ? null : [clamp(meritOf(value - margin)), clamp(meritOf(value + margin))],
    };
  };
}

/** A provisional quality at the low end of its range, so that nobody is moved on a guess. */
export const sureMeritOf = ({ grades }: Rating, task: Task): number => grades[task].interval?.[0] ?? grades[task].merit;

/** The fields that mark an estimated quality. */
export function provisionalOf(
  { grades }: Rating,
  task: Task,
): { provisional: boolean; quality_interval: { low: number; high: number } | null } {
  const { interval } = grades[task];
  return {
    provisional: !!interval,
    quality_interval: interval && { low: round(interval[0], 4), high: round(interval[1], 4) },
  };
}

/** How capable each scored model is, by task. */
export class Capability {
  /** The models that Epoch has indexed, best first. */
  readonly ratings: readonly Rating[];
  /** The listed models whose index is estimated, best first. */
  readonly provisional: readonly Rating[];
  /** The release date of the newest model that has an index. */
  readonly scoresAsOf: string | null;
  private readonly byModel: Map<ScoredModel, Rating>;

  constructor(
    readonly scorebook: Scorebook,
    readonly registry: readonly BenchmarkEntry[],
    others: OtherScores = new Map(),
  ) {
    const bestFirst = (a: Contender, b: Contender): number => b.eci - a.eci;
    const indexed = indexedIn(scorebook, others).sort(bestFirst);
    const [generalOf, codeOf] = [graderBy(generalPoints, indexed), graderBy(codePoints(indexed), indexed)];
    const rate = (contender: Contender, place: number): Rating => {
      const [general, code] = [generalOf(contender), codeOf(contender)];
      const { quality } = general;
      return {
        ...contender,
        grades: { general, reasoning: general, creative: general, code },
        quality: { general: quality, reasoning: quality, creative: quality, code: code.quality },
        index: round(100 * quality * this.discount('general'), 1),
        rank: place + 1,
      };
    };
    this.ratings = indexed.map(rate);
    this.provisional = provisionalIn(scorebook, others, indexed)
      .sort(bestFirst)
      .map((contender) => rate(contender, indexed.filter(({ eci }) => eci > contender.eci).length));
    this.byModel = new Map(this.ratings.flatMap((rating) => rating.variants.map((model) => [model, rating] as const)));
    this.scoresAsOf =
      indexed
        .flatMap(({ released }) => released ?? [])
        .sort()
        .at(-1) ?? null;
  }

  /** Null for a model that Epoch has not indexed. */
  ratingOf(spelling: string): Rating | null {
    const model = this.scorebook.find(spelling, ECI);
    return (model && this.byModel.get(model)) ?? null;
  }

  /** The model's rating, or else its provisional one. */
  anyRatingOf(spelling: string): Rating | null {
    const listed = this.scorebook.catalog.find(spelling);
    return this.ratingOf(spelling) ?? this.provisional.find(({ variants }) => variants[0].listed === listed) ?? null;
  }

  /** The same for every model, whichever scores it has. */
  discount(task: Task): number {
    const factorOf = (id: string): number => {
      const entry = this.registry.find((each) => each.id === id);
      return entry ? CONTAMINATION_FACTOR[entry.contamination_risk] * STATUS_FACTOR[entry.status] : 1;
    };
    return mean(inputsOf(task).map(factorOf));
  }

  /** The quality for a task, discounted and on a scale of 100. */
  subscore(rating: Rating, task: Task): number {
    return round(100 * rating.quality[task] * this.discount(task), 1);
  }

  /** One score for each model, so that its variants do not crowd the top. */
  scoresOn(benchmark: string): number[] {
    const best = new Map<Rating | ScoredModel, number>();
    for (const model of this.scorebook.models) {
      const [owner, score] = [this.byModel.get(model) ?? model, model.scores.get(benchmark)?.score];
      if (score !== undefined) best.set(owner, Math.max(score, best.get(owner) ?? score));
    }
    return [...best.values()];
  }

  benchmarksOf(task: Task): BenchmarkEntry[] {
    return this.registry.filter(({ id }) => inputsOf(task).includes(id));
  }

  contaminationOf(task: Task): BenchmarkEntry['contamination_risk'] | null {
    return RISKS.find((risk) => this.benchmarksOf(task).some((entry) => entry.contamination_risk === risk)) ?? null;
  }
}

export const SCORES_SOURCE = 'epoch-benchmarks';

/** For an answer that ranks by the index. The other sources of scores only add old or duplicate rows. */
export const ON_THE_INDEX: Basis = { dataset: benchmarkScores, sources: [SCORES_SOURCE], partitions: [ECI] };
