import { getOrMake } from '@fairfeed/contracts';
import type { Reason } from '@fairfeed/contracts/choosing';
import { LRUCache } from 'lru-cache';
import { type Bill, billOf, type Workload } from './bill';
import type { Option } from './option';
import type { Bid } from './ranking';
import { flawOf, meetsNumbers, type Requirements, unmetBy, withoutNumbers } from './requirements';
import type { Verbosity } from './verbosity';

export interface Question {
  workload: Workload;
  wanted: Requirements;
  verbosity: Verbosity;
}

/** An option, priced for a workload and held against its requirements. */
export interface Entry<O extends Option = Option> extends Bid<O> {
  readonly bill: Bill;
  readonly unmet: readonly Reason[];
}

export interface Sifted<O extends Option> {
  qualifying: Entry<O>[];
  /** Sound deployments that miss a limit. */
  missing: O[];
  /** One that is unsound counts once. One that is sound counts under each limit that it misses. */
  excluded: Partial<Record<Reason, number>>;
}

/** Null for an option with no price. */
export function entryOf<O extends Option>(
  option: O,
  { workload, wanted, verbosity }: Question,
  limits: readonly Reason[] = unmetBy(option, wanted),
): Entry<O> | null {
  const bill = billOf(option, workload, verbosity);
  if (!bill) return null;
  const isTooDear = wanted.maxMonthlyUsd !== undefined && bill.monthlyUsd > wanted.maxMonthlyUsd;
  const unmet = isTooDear ? [...limits, 'max_monthly_usd' as const] : limits;
  return { option, bill, unmet, cost: Number(bill.total), merit: option.rating?.grades[wanted.task].merit ?? 0 };
}

interface Screened {
  sound: { option: Option; unmet: readonly Reason[] }[];
  flaws: Sifted<Option>['excluded'];
}

const SCREENINGS_KEPT = 64;
const screenings = new WeakMap<readonly Option[], LRUCache<string, Screened>>();

/** Holds a shelf against hosts, regions and features, once for all the workloads that ask for the same ones. */
function screen(options: readonly Option[], asked: Requirements): Screened {
  const wanted = withoutNumbers(asked);
  const kept = getOrMake(screenings, options, () => new LRUCache<string, Screened>({ max: SCREENINGS_KEPT }));
  return getOrMake(kept, JSON.stringify({ ...wanted, doubts: [...(wanted.doubts ?? [])] }), () => {
    const screened: Screened = { sound: [], flaws: {} };
    for (const option of options) {
      const flaw = flawOf(option, wanted);
      if (flaw) screened.flaws[flaw] = (screened.flaws[flaw] ?? 0) + 1;
      else screened.sound.push({ option, unmet: unmetBy(option, wanted) });
    }
    return screened;
  });
}

export function sift<O extends Option>(options: readonly O[], question: Question): Sifted<O> {
  const { wanted } = question;
  const { sound, flaws } = screen(options, wanted);
  const sifted: Sifted<O> = { qualifying: [], missing: [], excluded: { ...flaws } };
  const count = (reasons: readonly Reason[]): void => {
    for (const reason of reasons) sifted.excluded[reason] = (sifted.excluded[reason] ?? 0) + 1;
  };
  for (const screened of sound) {
    const option = screened.option as O;
    const unmet = meetsNumbers(option, wanted) ? screened.unmet : unmetBy(option, wanted);
    // Pricing is the dear step, so it is left out where it can change nothing.
    const entry = unmet.length === 0 || wanted.maxMonthlyUsd !== undefined ? entryOf(option, question, unmet) : null;
    count(entry?.unmet ?? unmet);
    if (entry?.unmet.length === 0) sifted.qualifying.push(entry);
    else sifted.missing.push(option);
  }
  return sifted;
}
