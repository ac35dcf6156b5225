import { getOrMake } from '@fairfeed/contracts';
import { CALL_KINDS, RATE_KINDS, type RateKind, type RateRule, type ServiceTier } from '@fairfeed/contracts/models';
import { plainRates } from './periods';
import type { RateSheet } from './rate-card';

/** What was used, in one call or in many alike. */
export interface Usage {
  /** Whole tokens or calls of each kind. No token counts twice. */
  readonly counts: Readonly<Partial<Record<RateKind, number>>>;
  readonly tier: ServiceTier;
  /** The length of one prompt, cached parts included. It picks the long-context tier. */
  readonly promptTokens: number;
}

/** In 10^-15 USD, in which any count of tokens at any listed rate is whole, so that sums are exact. */
export type Amount = bigint;

export interface CostPart {
  readonly kind: RateKind;
  readonly count: number;
  /** Null for a charge with no known rate, which adds nothing. */
  readonly rate: number | null;
  readonly amount: Amount;
}

export interface Cost {
  readonly total: Amount;
  readonly parts: readonly CostPart[];
  /** A sentence for each rate that is not published, and what stands in for it. */
  readonly gaps: readonly string[];
}

/** An amount in USD, rounded half up, by default to a millionth of a cent. */
export function toUsd(amount: Amount, decimals: number = 8): number {
  const step = 10n ** BigInt(15 - decimals);
  return Number(`${(amount + step / 2n) / step}e-${decimals}`);
}

/** Kinds that hosts bill as plain input or output, unless they list another rate. */
const BILLED_AS: Partial<Record<RateKind, RateKind>> = {
  reasoning: 'output',
  image_input: 'input',
  video_input: 'input',
};

const STAND_INS: Partial<Record<RateKind, RateKind>> = {
  cache_read: 'input',
  cache_write: 'input',
  cache_write_1h: 'cache_write',
  audio_input: 'input',
  audio_cache_read: 'cache_read',
  audio_output: 'output',
  image_output: 'output',
};

const isCall = (kind: RateKind): boolean => (CALL_KINDS as readonly string[]).includes(kind);

function rateFor(kind: RateKind, { rules }: RateSheet, usage: Usage, gaps: Set<string>): number | null {
  const plain = plainRates(rules);
  const billedAs = BILLED_AS[kind];
  if (billedAs && (plain[kind] ?? plain[billedAs]) === plain[billedAs]) kind = billedAs;
  const wanted = kind;
  for (let next = STAND_INS[kind]; plain[kind] === undefined && next; next = STAND_INS[kind]) kind = next;

  const listed = plain[kind];
  if (listed === undefined) gaps.add(`No ${wanted} rate is published, so that charge is left out.`);
  else if (kind !== wanted) gaps.add(`No ${wanted} rate is published, so the ${kind} rate stands in.`);
  if (listed === undefined || isCall(kind)) return listed ?? null;

  const ruleOf = (tier: RateRule['tier']): RateRule | undefined =>
    rules.findLast((rule) => rule.tier === tier && (!rule.above_tokens || rule.above_tokens < usage.promptTokens));
  const standard = ruleOf(undefined);
  const length = standard?.above_tokens ? ` for prompts over ${standard.above_tokens} tokens` : '';
  if (usage.tier !== 'standard') {
    const tiered = ruleOf(usage.tier);
    // A tier's rate for short prompts says nothing of long ones, where the standard rate rises.
    const rate = length && !tiered?.above_tokens ? undefined : tiered?.rates[kind];
    if (rate !== undefined) return rate;
    gaps.add(`No ${usage.tier} ${kind} rate is published${length}, so the standard rate stands in.`);
  }
  const rate = standard?.rates[kind];
  if (rate === undefined) gaps.add(`No ${kind} rate is published${length}, so that for short ones stands in.`);
  return rate ?? listed;
}

interface Charge {
  rate: number | null;
  each: Amount;
  gaps: readonly string[];
}

/** A bill prices many lines on one sheet, so each of its charges is worked out once. */
const chargesBySheet = new WeakMap<RateSheet, Map<ServiceTier, Map<RateKind, Charge>[]>>();

function chargesOn(sheet: RateSheet, { tier, promptTokens }: Usage): Map<RateKind, Charge> {
  const byTier = getOrMake(chargesBySheet, sheet, () => new Map<ServiceTier, Map<RateKind, Charge>[]>());
  // Prompts that pass the same number of the sheet's thresholds pass the same ones.
  let passed = 0;
  for (const { above_tokens } of sheet.rules) if (above_tokens && above_tokens < promptTokens) passed++;
  return (getOrMake(byTier, tier, (): Map<RateKind, Charge>[] => [])[passed] ??= new Map());
}

function chargeFor(kind: RateKind, sheet: RateSheet, usage: Usage): Charge {
  const gaps = new Set<string>();
  const rate = rateFor(kind, sheet, usage, gaps);
  return { rate, each: BigInt(Math.round((rate ?? 0) * 1e9)) * (isCall(kind) ? 1_000_000n : 1n), gaps: [...gaps] };
}

/** What a usage costs on a rate sheet. Projections, choices and bills all come through here. */
export function priceUsage(sheet: RateSheet, usage: Usage): Cost {
  const gaps = sheet.needsTime
    ? ['The rates change with the time of day. None is given, so the dearest stand in.']
    : [];
  const charges = chargesOn(sheet, usage);
  const parts: CostPart[] = [];
  let total = 0n;
  for (const kind of RATE_KINDS) {
    const count = usage.counts[kind];
    if (!count) continue;
    const charge = getOrMake(charges, kind, () => chargeFor(kind, sheet, usage));
    // Few hosts charge for the request itself.
    if (kind === 'request' && !charge.rate) continue;
    for (const gap of charge.gaps) if (!gaps.includes(gap)) gaps.push(gap);
    const amount = BigInt(count) * charge.each;
    parts.push({ kind, count, rate: charge.rate, amount });
    total += amount;
  }
  return { total, parts, gaps };
}
