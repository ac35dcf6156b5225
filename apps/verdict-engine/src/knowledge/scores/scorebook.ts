import { groupBy } from '@fairfeed/contracts';
import { type BenchmarkScore, ECI, NAMED_BENCHMARKS } from '@fairfeed/contracts/models';
import { makerOfSlug, parseModelName } from '@fairfeed/model-identity';
import type { Catalog, ListedModel } from '../models/catalog';

export interface ScoredModel {
  id: string;
  name: string;
  provider: string | null;
  /** Null where no price source lists it. */
  listed: ListedModel | null;
  scores: ReadonlyMap<string, BenchmarkScore>;
}

const SOURCE_ORDER: readonly BenchmarkScore['source'][] = ['epoch-benchmarks', 'evalplus', 'llm-stats'];
const snapshotOf = (spelling: string): string => parseModelName(spelling).snapshot ?? '';

/** An independent run outranks a maker's own report; then the best run counts. */
function bestRuns(rows: readonly BenchmarkScore[]): Map<string, BenchmarkScore> {
  const worstFirst = rows.toSorted(
    (a, b) => SOURCE_ORDER.indexOf(b.source) - SOURCE_ORDER.indexOf(a.source) || a.score - b.score,
  );
  return new Map(worstFirst.map((row) => [row.benchmark, row]));
}

/** Two snapshots can both find an undated model. It is the newer of them. */
function newestSnapshotOnly(rows: readonly BenchmarkScore[]): BenchmarkScore[] {
  const newest = rows.map((row) => snapshotOf(row.model)).reduce((a, b) => (a > b ? a : b));
  return rows.filter((row) => ['', newest].includes(snapshotOf(row.model)));
}

/** The scores of every source, joined to the listed models. */
export class Scorebook {
  readonly models: readonly ScoredModel[];
  private readonly byKey = new Map<string, ScoredModel>();
  private readonly byLineage: Map<string, ScoredModel[]>;

  constructor(
    rows: readonly BenchmarkScore[],
    readonly catalog: Catalog,
  ) {
    for (const [key, group] of groupBy(rows, (row) => this.keyOf(row.model))) {
      const spelling = group.map((row) => row.model).reduce((a, b) => (a < b ? a : b));
      const listed = catalog.find(spelling);
      const id = listed?.id ?? parseModelName(spelling).slug;
      this.byKey.set(key, {
        id,
        name: listed ? catalog.profile(listed).name : (group.find((row) => row.name)?.name ?? spelling),
        provider: (listed ? listed.maker : makerOfSlug(id))?.id ?? null,
        listed,
        scores: bestRuns(newestSnapshotOnly(group)),
      });
    }
    this.models = [...this.byKey.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
    this.byLineage = groupBy(this.models, ({ id }) => parseModelName(id).lineage);
  }

  /** The model's own scores. An undated name that has none on `benchmark` takes its newest scored snapshot's. */
  find(spelling: string, benchmark?: string): ScoredModel | null {
    const counts = (model: ScoredModel | undefined): model is ScoredModel =>
      !!model && (!benchmark || model.scores.has(benchmark));
    const own = this.byKey.get(this.keyOf(spelling));
    if (counts(own)) return own;
    const { lineage, snapshot } = parseModelName(this.catalog.unalias(spelling));
    if (snapshot) return null;
    const snapshots = (this.byLineage.get(lineage) ?? []).filter(counts);
    return snapshots.sort((a, b) => snapshotOf(b.id).localeCompare(snapshotOf(a.id)))[0] ?? null;
  }

  /** Whose scores to show for a name: the model that its index comes from, if it has one. */
  representativeOf(spelling: string): ScoredModel | null {
    return this.find(spelling, ECI) ?? this.find(spelling);
  }

  private keyOf(spelling: string): string {
    const { lineage, snapshot } = parseModelName(this.catalog.find(spelling)?.id ?? spelling);
    return `${lineage} ${snapshot}`;
  }
}

export function namedScores(model: ScoredModel | null): Record<string, number | null> {
  return Object.fromEntries(NAMED_BENCHMARKS.map((id) => [id, model?.scores.get(id)?.score ?? null]));
}
