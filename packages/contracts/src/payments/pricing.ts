export const MICRO_USDC_PER_USD = 1_000_000;
export const MIN_PURCHASE_USD = 1;
export const MAX_PURCHASE_USD = 10_000;
export const WELCOME_BONUS_CREDITS = 50;
export const QUOTE_SECONDS = 1800;
export const TRIAL_CREDITS = 25;
export const TRIAL_DAYS = 30;

/** Names these rates and the bonus in `ledger.rate`, which the audit reads. New ones need a new number, and a migration. */
export const PRICE_LIST = 1;

/** Each rate covers the whole of a payment of `fromUsd` or more. */
export const RATES = [
  { fromUsd: 0, creditsPerUsd: 50, label: 'base' },
  { fromUsd: 5, creditsPerUsd: 55, label: '10% volume discount' },
  { fromUsd: 30, creditsPerUsd: 65, label: '25% volume discount' },
  { fromUsd: 200, creditsPerUsd: 80, label: '40% volume discount' },
] as const;

export const BASE_CREDITS_PER_USD = RATES[0].creditsPerUsd;
export const MICRO_USDC_PER_CREDIT = MICRO_USDC_PER_USD / BASE_CREDITS_PER_USD;

/** Exact for amounts of up to six decimals. */
export function toMicroUsdc(usd: number): bigint {
  return BigInt(Math.round(usd * MICRO_USDC_PER_USD));
}

export function toUsd(microUsdc: bigint): number {
  return Number(microUsdc) / MICRO_USDC_PER_USD;
}

/** What a payment buys. In integers, since floating point makes 1.14 USD one credit short. */
export function creditsFor(microUsdc: bigint): { credits: number; rate: string } {
  const { creditsPerUsd, label } = RATES.findLast(({ fromUsd }) => microUsdc >= toMicroUsdc(fromUsd)) ?? RATES[0];
  return { credits: Number((microUsdc * BigInt(creditsPerUsd)) / BigInt(MICRO_USDC_PER_USD)), rate: label };
}
