import { groupBy } from '@fairfeed/contracts';
import type { RateRule, RateTable, RateWindow } from '@fairfeed/contracts/models';

/** When a call was made, in UTC. */
export interface When {
  readonly day: string;
  /** `HH:MM`, or null where only the day is known. */
  readonly time: string | null;
}

/** Sources round differently, so rates within a hundredth are the same rate. */
export const isSameRate = (a: number | undefined, b: number | undefined): boolean =>
  Math.abs((a ?? 0) - (b ?? 0)) <= 0.01 * (a ?? 0);

export const isSamePrice = (a: RateTable, b: RateTable): boolean =>
  isSameRate(a.input, b.input) && isSameRate(a.output, b.output);

export const isPlain = ({ tier, above_tokens }: RateRule): boolean => !tier && !above_tokens;

/** The standard rates for a short prompt, among the rules of one moment. */
export const plainRates = (rules: readonly RateRule[]): RateTable => rules.find(isPlain)?.rates ?? {};

function isWithin({ from, to, weekdays }: RateWindow, day: string, time: string): boolean {
  if (weekdays && !weekdays.includes(new Date(day).getUTCDay() || 7)) return false;
  return from < to ? from <= time && time < to : from <= time || time < to;
}

/** The periods of one tier that can be in force on a day: those of the latest date that has come. */
export function periodsOn(rules: readonly RateRule[], day: string): RateRule[][] {
  const begun = rules.filter(({ from = '' }) => from <= day);
  const latest = begun.reduce((last, { from = '' }) => (from > last ? from : last), '');
  const current = begun.filter(({ from = '' }) => from === latest);
  return [...groupBy(current, ({ hours }) => JSON.stringify(hours ?? null)).values()];
}

/** The rules in force at a moment. With no time of day, the dearest hours count, as they do in a list price. */
export function rulesAt(rules: readonly RateRule[], { day, time }: When): RateRule[] {
  return [...groupBy(rules, ({ tier }) => tier ?? 'standard').values()].flatMap((ofTier) => {
    const periods = periodsOn(ofTier, day);
    const inputOf = (period: RateRule[]): number => period[0]?.rates.input ?? 0;
    if (time === null) return periods.sort((a, b) => inputOf(b) - inputOf(a))[0] ?? [];
    return periods.findLast(([rule]) => rule?.hours?.some((hours) => isWithin(hours, day, time)) ?? true) ?? [];
  });
}
