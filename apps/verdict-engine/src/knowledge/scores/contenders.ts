import { groupBy } from '@fairfeed/contracts';
import { ECI } from '@fairfeed/contracts/models';
import { parseModelName } from '@fairfeed/model-identity';
import type { Catalog, ListedModel } from '../models/catalog';
import { type Anchor, type Estimate, Estimator, logOdds, type Signals } from './estimator';
import type { OtherScores } from './other-scores';
import type { Scorebook, ScoredModel } from './scorebook';

export const SWE_BENCH = 'swe_bench';

/** One scored model, with every name under which Epoch lists it (`-customtools`, `-turbo`, a preview). */
export interface Contender {
  /** The plainest name first. */
  variants: readonly [ScoredModel, ...ScoredModel[]];
  eci: number;
  /** Set where Epoch has not indexed the model, and `eci` is fitted from its other scores. */
  estimate: Estimate | null;
  swe: number | null;
  /** Every score but the index. */
  signals: Signals;
  released: string | null;
}

function scoresOf(variants: readonly ScoredModel[], others: OtherScores): Pick<Contender, 'swe' | 'signals'> {
  const runs = variants.flatMap(({ scores }) => [...scores.values()]).filter(({ benchmark }) => benchmark !== ECI);
  const swes = runs.filter(({ benchmark, source }) => benchmark === SWE_BENCH && source === 'epoch-benchmarks');
  const all = [
    ...runs.map(({ benchmark, score }) => [benchmark, logOdds(score)] as const),
    ...variants.flatMap(({ listed }) => [...((listed && others.get(listed)) ?? [])]),
  ];
  return {
    swe: swes.length > 0 ? Math.max(...swes.map(({ score }) => score)) : null,
    // The last of a benchmark stays, which is its best.
    signals: new Map(all.sort(([, a], [, b]) => a - b)),
  };
}

export function indexedIn(scorebook: Scorebook, others: OtherScores): Contender[] {
  const indexed = scorebook.models.filter((model) => model.scores.has(ECI) && !parseModelName(model.id).rolling);
  const sameModel = (model: ScoredModel): string => {
    const row = model.scores.get(ECI);
    return `${row?.name ?? model.id} ${row?.score}`;
  };
  return [...groupBy(indexed, sameModel).values()].flatMap((group) => {
    const [first, ...rest] = group.sort((a, b) => Number(!a.listed) - Number(!b.listed) || a.id.length - b.id.length);
    const row = first?.scores.get(ECI);
    if (!first || !row) return [];
    return {
      variants: [first, ...rest],
      eci: row.score,
      estimate: null,
      ...scoresOf(group, others),
      released: row.released,
    };
  });
}

export const asAnchor = ({ signals, eci }: Contender): Anchor => ({ signals, value: eci });

function scoredModelOf(listed: ListedModel, catalog: Catalog): ScoredModel {
  const { id, name, provider } = catalog.profile(listed);
  return { id, name, provider, listed, scores: new Map() };
}

/** The listed models that have no index, but a score from which to estimate one. */
export function provisionalIn(scorebook: Scorebook, others: OtherScores, indexed: readonly Contender[]): Contender[] {
  const estimator = new Estimator(indexed.map(asAnchor));
  const scored = new Map(scorebook.models.flatMap((model) => (model.listed ? [[model.listed, model] as const] : [])));
  return [...new Set([...scored.keys(), ...others.keys()])].flatMap((listed) => {
    if (listed.rolling || scorebook.find(listed.id, ECI)) return [];
    const model = scored.get(listed) ?? scoredModelOf(listed, scorebook.catalog);
    const scores = scoresOf([model], others);
    const estimate = estimator.estimate(scores.signals);
    const { released } = scorebook.catalog.profile(listed);
    return estimate ? { variants: [model], eci: estimate.value, estimate, ...scores, released } : [];
  });
}
