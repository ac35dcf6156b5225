import type { Reason } from '@fairfeed/contracts/choosing';
import { type Bill, billOf, roughCostOf, type Tariff, type Workload } from './bill';
import type { Option } from './option';
import type { Bid } from './ranking';
import { isEnough, unmetBy } from './requirements';
import { type Question, screen, type Screened, screenOne } from './screen';

export type { Question };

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

/** Hundreds are ranked and a few are shown, so the exact bill is worked out only when it is read. */
class PricedEntry<O extends Option> implements Entry<O> {
  readonly cost: number;
  private exact: Bill | undefined;

  constructor(
    readonly option: O,
    readonly merit: number,
    public unmet: readonly Reason[],
    private readonly tariff: Tariff,
    private readonly workload: Workload,
  ) {
    this.cost = roughCostOf(tariff, workload);
  }

  get bill(): Bill {
    return (this.exact ??= billOf(this.tariff, this.workload));
  }
}

const limitsUnmet = (screened: Screened, { wanted }: Question): readonly Reason[] =>
  isEnough(screened, wanted) ? screened.unmet : unmetBy(screened.option, wanted);

function price<O extends Option>(screened: Screened<O>, question: Question, unmet: readonly Reason[]): Entry<O> | null {
  const { option, merit, tariff } = screened;
  if (!tariff) return null;
  const entry = new PricedEntry(option, merit, unmet, tariff, question.workload);
  const most = question.wanted.maxMonthlyUsd;
  if (most !== undefined && entry.bill.monthlyUsd > most) entry.unmet = [...unmet, 'max_monthly_usd'];
  return entry;
}

/** Null for an option with no price. */
export function entryOf<O extends Option>(option: O, question: Question): Entry<O> | null {
  return price(screenOne(option, question), question, unmetBy(option, question.wanted));
}

export function sift<O extends Option>(options: readonly O[], question: Question): Sifted<O> {
  const { sound, flaws } = screen(options, question);
  const sifted: Sifted<O> = { qualifying: [], missing: [], excluded: { ...flaws } };
  for (const screened of sound) {
    const unmet = limitsUnmet(screened, question);
    // Pricing is left out where it can change nothing.
    const isPriced = unmet.length === 0 || question.wanted.maxMonthlyUsd !== undefined;
    const entry = isPriced ? price(screened, question, unmet) : null;
    for (const reason of entry?.unmet ?? unmet) sifted.excluded[reason] = (sifted.excluded[reason] ?? 0) + 1;
    if (entry?.unmet.length === 0) sifted.qualifying.push(entry);
    else sifted.missing.push(screened.option);
  }
  return sifted;
}
