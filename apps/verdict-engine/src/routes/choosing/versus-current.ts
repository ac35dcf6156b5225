import { round } from '@fairfeed/contracts';
import type { Preference, Reason, VersusCurrent } from '@fairfeed/contracts/choosing';
import type { Task } from '@fairfeed/contracts/models';
import { deploymentNotFound, refOf } from '@fairfeed/model-identity';
import type { Option } from '../../knowledge/choosing/option';
import { bandOf, bestMeritOf, ranked, valueOf } from '../../knowledge/choosing/ranking';
import { flawOf, unmetBy } from '../../knowledge/choosing/requirements';
import { type Entry, entryOf, type Question } from '../../knowledge/choosing/sift';
import type { Market } from '../../knowledge/routing/candidates';
import { sureMeritOf } from '../../knowledge/scores/capability';
import { figuresOf, type Rated, shortfallOf } from './wording';

/** The deployment in use, held against the same requirements. */
export interface Current {
  option: Option;
  /** Null without a confirmed price. */
  entry: Entry | null;
  unmet: readonly Reason[];
}

/** A move has to be tested and rolled out, so a smaller gain does not pay for it. */
const WORTH_A_MOVE = { saving: 0.1, quality: 0.025, value: 0.014 };

export function currentOf(spelling: string, question: Question, { catalog, shelf }: Market, today: string): Current {
  const asked = catalog.read(spelling);
  const deployment = catalog.deployments.find(asked);
  if (!deployment) throw deploymentNotFound(asked, catalog.deployments);
  const option = shelf.describe(deployment, today);
  const entry = option.isPriceSure ? entryOf(option, question) : null;
  // The buyer runs there already, so its host need not be a mainstream one, and no price of ours is a fault of it.
  const flaw = flawOf({ ...option, isMainstream: true, isPriceSure: true }, question.wanted);
  const unmet = (entry?.unmet ?? unmetBy(option, question.wanted)).filter(
    (reason) => flaw !== 'shut_down' || reason !== 'retiring',
  );
  return { option, entry, unmet: flaw ? [flaw, ...unmet] : unmet };
}

function isWorthAMove(from: Entry, bestFirst: readonly Rated[], prefer: Preference, task: Task): boolean {
  const sure = bestFirst
    .map((bid) => ({ ...bid, merit: sureMeritOf(bid.option.rating, task) }))
    .filter(({ merit }) => merit > 0);
  const [to] = ranked(sure, prefer);
  if (!to) return false;
  const saves = to.cost <= from.cost * (1 - WORTH_A_MOVE.saving);
  if (prefer === 'cost') return saves;
  if (prefer === 'quality') return to.merit - from.merit >= WORTH_A_MOVE.quality || (saves && to.merit >= from.merit);
  return bandOf(from, bestMeritOf(sure)) > 0 || valueOf(to) - valueOf(from) >= WORTH_A_MOVE.value;
}

/** The current deployment, if it qualifies, none is both cheaper and better, and the best gains too little. */
export function worthKeeping(
  { entry, unmet }: Current,
  bestFirst: readonly Rated[],
  prefer: Preference,
  task: Task,
): Rated | null {
  const rating = entry?.option.rating;
  if (!entry || !rating || unmet.length > 0) return null;
  const isBeaten = bestFirst.some(({ cost, merit }) => cost < entry.cost && merit > entry.merit);
  return isBeaten || isWorthAMove(entry, bestFirst, prefer, task)
    ? null
    : { ...entry, bill: entry.bill, option: { ...entry.option, rating } };
}

function judge(
  current: Current,
  choice: Rated | undefined,
  { wanted }: Question,
): Pick<VersusCurrent, 'verdict' | 'why'> {
  const { option, entry, unmet } = current;
  const { id } = option.deployment;
  const offer = choice && `${choice.option.deployment.id} gives ${figuresOf(choice, wanted.task)}`;
  if (unmet.length > 0) {
    const fault = `${id} ${shortfallOf(entry ?? current, unmet, wanted)}`;
    return offer
      ? { verdict: 'switch', why: `Switch: ${fault}, and ${offer}.` }
      : { verdict: 'unknown', why: `${fault}, and nothing else qualifies.` };
  }
  if (!entry || !option.rating || !choice)
    return {
      verdict: 'unknown',
      why: `${id} meets the limits that can be checked, but has no ${entry ? 'score' : 'confirmed price'}, so a move cannot be judged.`,
    };
  const own = `${id} gives ${figuresOf(entry, wanted.task)}`;
  return choice.option.deployment.id === id
    ? { verdict: 'stay', why: `Stay: ${own}, and no other that qualifies is sure to gain enough to pay for a move.` }
    : { verdict: 'switch', why: `Switch: ${offer}, where ${own}.` };
}

export function versusCurrent(current: Current, choice: Rated | undefined, question: Question): VersusCurrent {
  const { task } = question.wanted;
  const [monthly, quality] = [current.entry?.bill.monthlyUsd ?? null, current.option.rating?.quality[task] ?? null];
  return {
    deployment: refOf(current.option.deployment),
    ...judge(current, choice, question),
    monthly_usd: monthly,
    quality: quality && round(quality, 4),
    monthly_usd_change: choice && monthly !== null ? round(choice.bill.monthlyUsd - monthly, 4) : null,
    quality_change: choice && quality !== null ? round(choice.option.rating.quality[task] - quality, 4) : null,
    unmet: [...current.unmet],
  };
}
