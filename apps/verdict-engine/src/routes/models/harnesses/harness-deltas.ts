import { groupBy, round, type Findings, type InputOf } from '@fairfeed/contracts';
import { harnessResults, type HarnessDelta, type harnessDeltas, type HarnessResult } from '@fairfeed/contracts/models';
import { parseModelName, withoutEffort } from '@fairfeed/model-identity';
import { countBy } from '../../../answering';

type Input = InputOf<typeof harnessDeltas>;
type Deltas = Omit<Findings<typeof harnessDeltas>, 'prior_captured_at' | 'days_between_snapshots'>;

export type RankedResult = HarnessResult & { id: string; rank: number };

const MOVERS = 10;

/** Each benchmark's results, best first. Equal scores share a rank. */
export function leaderboards(results: readonly HarnessResult[]): Map<string, RankedResult[]> {
  const ordered = results
    .map((result) => ({ ...result, id: harnessResults.key(result) }))
    .sort((a, b) => a.benchmark.localeCompare(b.benchmark) || b.score - a.score || a.id.localeCompare(b.id));
  return new Map(
    [...groupBy(ordered, ({ benchmark }) => benchmark)].map(([benchmark, rows]) => [
      benchmark,
      rows.map((row) => ({ ...row, rank: 1 + rows.findIndex(({ score }) => score === row.score) })),
    ]),
  );
}

function deltaOf(row: RankedResult, current: RankedResult | undefined, prior: RankedResult | undefined): HarnessDelta {
  const delta = current && prior ? round(current.score - prior.score, 2) : null;
  const byScore = !delta ? 'unchanged' : delta > 0 ? 'gained' : 'regressed';
  return {
    benchmark: row.benchmark,
    harness: row.harness,
    model: row.model,
    current_score: current?.score ?? null,
    prior_score: prior?.score ?? null,
    delta,
    current_rank: current?.rank ?? null,
    prior_rank: prior?.rank ?? null,
    rank_delta: current && prior ? prior.rank - current.rank : null,
    change_kind: !prior ? 'entered' : !current ? 'exited' : byScore,
  };
}

function passes(row: HarnessDelta, input: Input): boolean {
  const lineageOf = (model: string): string => parseModelName(withoutEffort(model)).lineage;
  const squash = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');
  return (
    (!input.benchmark || row.benchmark === input.benchmark) &&
    (!input.harness || squash(row.harness) === squash(input.harness)) &&
    (!input.model || lineageOf(row.model) === lineageOf(input.model)) &&
    Math.abs(row.delta ?? Infinity) >= input.min_abs_delta
  );
}

/** A benchmark that was not followed yet is left out, so that its first capture is no wave of entries. */
export function compareHarnesses(input: Input, now: readonly HarnessResult[], then: readonly HarnessResult[]): Deltas {
  const [currentBoards, priorBoards] = [leaderboards(now), leaderboards(then)];
  const boards = [...priorBoards].map(([benchmark, prior]) => ({
    benchmark,
    prior,
    current: currentBoards.get(benchmark) ?? [],
  }));
  const all = boards.flatMap(({ current, prior }) => {
    const [currentById, priorById] = [current, prior].map((board) => new Map(board.map((row) => [row.id, row])));
    const exited = prior.filter(({ id }) => !currentById?.has(id));
    return [...current, ...exited].map((row) => deltaOf(row, currentById?.get(row.id), priorById?.get(row.id)));
  });
  const rows = all.filter((row) => passes(row, input));
  const movers = (kind: HarnessDelta['change_kind']): HarnessDelta[] =>
    rows
      .filter(({ change_kind }) => change_kind === kind)
      .sort((a, b) => Math.abs(b.delta ?? 0) - Math.abs(a.delta ?? 0))
      .slice(0, MOVERS);

  const leaderOf = ([top]: RankedResult[]): Deltas['leader_cards'][number]['current_leader'] =>
    top ? { harness: top.harness, model: top.model, score: top.score } : null;
  const leader_cards = boards
    .filter(({ benchmark }) => !input.benchmark || benchmark === input.benchmark)
    .map(({ benchmark, current, prior }) => ({
      benchmark,
      current_leader: leaderOf(current),
      prior_leader: leaderOf(prior),
      leader_changed: current[0]?.id !== prior[0]?.id,
    }));

  const { days_back, harness = null, benchmark = null, model = null, min_abs_delta } = input;
  return {
    filter: { days_back, harness, benchmark, model, min_abs_delta },
    cohort: { rows_total: all.length, rows_filtered: rows.length, benchmarks_in_window: [...priorBoards.keys()] },
    rows,
    notable_movers: {
      biggest_gainers: movers('gained'),
      biggest_regressions: movers('regressed'),
      entered: movers('entered'),
      exited: movers('exited'),
    },
    leader_cards,
    summary: {
      by_change_kind: countBy(rows, ({ change_kind }) => change_kind),
      benchmarks_with_new_leader: leader_cards.filter(({ leader_changed }) => leader_changed).length,
    },
  };
}
