import { groupBy, mean, round } from '@fairfeed/contracts';
import { benchmarkScores, ECI, type BenchmarkEntry, type Task } from '@fairfeed/contracts/models';
import type { Basis } from '@fairfeed/datastore';
import { parseModelName } from '@fairfeed/model-identity';
import type { Scorebook, ScoredModel } from './scorebook';

export const METHODOLOGY_VERSION = '1';

const SWE_BENCH = 'swe_bench';
const POINTS_TO_ZERO_QUALITY = 40;
const CONTAMINATION_FACTOR = { low: 1, medium: 0.92, high: 0.78 };
const STATUS_FACTOR = { active: 1, saturated: 0.85, deprecated: 0.7 };
const RISKS = ['high', 'medium', 'low'] as const;

const inputsOf = (task: Task): string[] => (task === 'code' ? [ECI, SWE_BENCH] : [ECI]);

/** One scored model, with every name under which Epoch lists it (`-customtools`, `-turbo`, a preview). */
export interface Contender {
  /** The plainest name first. */
  variants: readonly [ScoredModel, ...ScoredModel[]];
  eci: number;
  swe: number | null;
  released: string | null;
}

export interface Rating extends Contender {
  quality: Record<Task, number>;
  index: number;
  rank: number;
}

function contendersIn(scorebook: Scorebook): Contender[] {
  const indexed = scorebook.models.filter((model) => model.scores.has(ECI) && !parseModelName(model.id).rolling);
  const sameModel = (model: ScoredModel): string => {
    const row = model.scores.get(ECI);
    return `${row?.name ?? model.id} ${row?.score}`;
  };
  return [...groupBy(indexed, sameModel).values()].flatMap((group) => {
    const [first, ...others] = group.sort((a, b) => Number(!a.listed) - Number(!b.listed) || a.id.length - b.id.length);
    const row = first?.scores.get(ECI);
    if (!first || !row) return [];
    const runs = group
      .flatMap((model) => model.scores.get(SWE_BENCH) ?? [])
      .filter(({ source }) => source === 'epoch-benchmarks');
    const swe = runs.length > 0 ? Math.max(...runs.map(({ score }) => score)) : null;
    return { variants: [first, ...others], eci: row.score, swe, released: row.released };
  });
}

function deviation(values: readonly number[]): number {
  const centre = mean(values);
  return Math.sqrt(mean(values.map((value) => (value - centre) ** 2)));
}

/** The mean of the ECI and SWE-bench on the ECI's scale. No run counts as the worst run, so nobody gains by it. */
function codePoints(all: readonly Contender[]): (contender: Contender) => number {
  const swes = all.flatMap(({ swe }) => swe ?? []);
  const ecis = all.flatMap(({ swe, eci }) => (swe === null ? [] : eci));
  if (!(deviation(swes) > 0)) return ({ eci }) => eci;
  const [sweMean, eciMean, scale] = [mean(swes), mean(ecis), deviation(ecis) / deviation(swes)];
  const rescale = (swe: number): number => eciMean + (swe - sweMean) * scale;
  const worst = rescale(Math.min(...swes));
  return ({ eci, swe }) => (eci + (swe === null ? Math.min(eci, worst) : rescale(swe))) / 2;
}

/** How capable each model with an ECI is, by task. */
export class Capability {
  /** Best first. */
  readonly ratings: readonly Rating[];
  /** The release date of the newest model that has an index. */
  readonly scoresAsOf: string | null;
  private readonly byModel: Map<ScoredModel, Rating>;

  constructor(
    readonly scorebook: Scorebook,
    readonly registry: readonly BenchmarkEntry[],
  ) {
    const all = contendersIn(scorebook).sort((a, b) => b.eci - a.eci);
    const qualityBy = (points: (contender: Contender) => number): ((contender: Contender) => number) => {
      const best = Math.max(...all.map(points));
      return (contender) => Math.max(0, 1 - (best - points(contender)) / POINTS_TO_ZERO_QUALITY);
    };
    const [generalOf, codeOf] = [qualityBy(({ eci }) => eci), qualityBy(codePoints(all))];

    this.ratings = all.map((contender, place) => {
      const general = generalOf(contender);
      const quality = { general, reasoning: general, creative: general, code: codeOf(contender) };
      return { ...contender, quality, index: round(100 * general * this.discount('general'), 1), rank: place + 1 };
    });
    this.byModel = new Map(this.ratings.flatMap((rating) => rating.variants.map((model) => [model, rating] as const)));
    this.scoresAsOf =
      all
        .flatMap(({ released }) => released ?? [])
        .sort()
        .at(-1) ?? null;
  }

  ratingOf(spelling: string): Rating | null {
    const model = this.scorebook.find(spelling, ECI);
    return (model && this.byModel.get(model)) ?? null;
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
