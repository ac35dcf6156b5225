import { dayOf, round, type Findings } from '@fairfeed/contracts';
import { hubMovers, hubScores, type HubScore } from '@fairfeed/contracts/registries';
import { billableIf, bodies, defineHandler, topBy, unique } from '../../answering';

const LISTED = 25;

type Answer = Findings<typeof hubMovers>;
type Ranked = Map<string, HubScore & { rank: number }>;

function rank(scores: readonly HubScore[]): Ranked {
  const ordered = scores.toSorted((a, b) => b.average - a.average || a.model_id.localeCompare(b.model_id));
  return new Map(ordered.map((model, index) => [model.model_id, { ...model, rank: index + 1 }]));
}

function newLeaders(before: Ranked, after: Ranked): Answer['new_leaders'] {
  const benchmarks = unique([...after.values()].flatMap(({ scores }) => Object.keys(scores)));
  return benchmarks.flatMap((benchmark) => {
    const scoreOf = (model: HubScore | undefined): number => model?.scores[benchmark] ?? 0;
    const [was, is] = [before, after].map((models) => topBy([...models.values()], scoreOf, 1)[0]);
    // A tie with the old leader is no new lead.
    if (!was || !is || scoreOf(is) <= scoreOf(after.get(was.model_id))) return [];
    return { benchmark, model_id: is.model_id, score: scoreOf(is), prev_leader: was.model_id };
  });
}

function movement(before: Ranked, after: Ranked) {
  const pairs = [...after.values()].flatMap((is) => {
    const was = before.get(is.model_id);
    return was ? { was, is } : [];
  });
  const moves = pairs.map(({ was, is }) => ({
    model_id: is.model_id,
    from_rank: was.rank,
    to_rank: is.rank,
    rank_change: was.rank - is.rank,
    average_change: round(is.average - was.average, 2),
  }));
  const onlyIn = (one: Ranked, other: Ranked): Answer['entered'] =>
    [...one.values()].filter(({ model_id }) => !other.has(model_id)).slice(0, LISTED);
  return {
    rank_climbers: topBy(moves, ({ rank_change }) => rank_change, LISTED),
    rank_fallers: topBy(moves, ({ rank_change }) => -rank_change, LISTED),
    score_deltas: topBy(moves, ({ average_change }) => Math.abs(average_change), LISTED),
    new_leaders: newLeaders(before, after),
    entered: onlyIn(after, before),
    exited: onlyIn(before, after),
    license_changes: pairs.flatMap(({ was: { license: from }, is: { license: to, model_id } }) =>
      from && to && from !== to ? { model_id, from, to } : [],
    ),
  };
}

export const hubMoversHandler = defineHandler(hubMovers, {
  async load(_input, store, _now, { from }) {
    const then = store.at(from);
    const [readThen, before, after] = await Promise.all([
      then.lastCapturedAt(hubScores),
      then.all(hubScores),
      store.all(hubScores),
    ]);
    // Scores of another board are on another scale.
    const earlier = before[0]?.partition === after[0]?.partition ? readThen : null;
    return {
      readAt: store.about(hubScores).capturedAt,
      earlier,
      before: bodies(earlier ? before : after),
      after: bodies(after),
    };
  },
  decide({ window }, { readAt, earlier, before, after }) {
    const moved = movement(rank(before), rank(after));
    const body = {
      ...moved,
      from_date: earlier && dayOf(earlier),
      to_date: readAt && dayOf(readAt),
      window_days: window,
      has_data: earlier !== null,
    };
    const whyEmpty = earlier
      ? 'Nothing moved in this window.'
      : 'This leaderboard had not been read when the window began.';
    return billableIf(
      Object.values(moved).some(({ length }) => length > 0),
      body,
      { whyEmpty },
    );
  },
});
