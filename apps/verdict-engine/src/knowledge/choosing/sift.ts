import type { Reason } from '@fairfeed/contracts/choosing';
import { type Bill, billOf, type Workload } from './bill';
import type { Option } from './option';
import type { Bid } from './ranking';
import { flawOf, type Requirements, unmetBy } from './requirements';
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
  const unmet = bill.monthlyUsd > (wanted.maxMonthlyUsd ?? Infinity) ? [...limits, 'max_monthly_usd' as const] : limits;
  return { option, bill, unmet, cost: Number(bill.total), merit: option.rating?.grades[wanted.task].merit ?? 0 };
}

export function sift<O extends Option>(options: readonly O[], question: Question): Sifted<O> {
  const { wanted } = question;
  const sifted: Sifted<O> = { qualifying: [], missing: [], excluded: {} };
  const count = (reasons: readonly Reason[]): void => {
    for (const reason of reasons) sifted.excluded[reason] = (sifted.excluded[reason] ?? 0) + 1;
  };
  for (const option of options) {
    const flaw = flawOf(option, wanted);
    if (flaw) {
      count([flaw]);
      continue;
    }
    const unmet = unmetBy(option, wanted);
    // Pricing is the dear step, so it is left out where it can change nothing.
    const entry = unmet.length === 0 || wanted.maxMonthlyUsd !== undefined ? entryOf(option, question, unmet) : null;
    count(entry?.unmet ?? unmet);
    if (entry?.unmet.length === 0) sifted.qualifying.push(entry);
    else sifted.missing.push(option);
  }
  return sifted;
}
