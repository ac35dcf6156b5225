const relative = new Intl.RelativeTimeFormat('en');

export function ago(time: string | null): string {
  if (!time) return 'unknown';
  const minutes = (Date.parse(time) - Date.now()) / 60_000;
  if (minutes > -1) return 'just now';
  const [amount, unit] =
    minutes > -120
      ? [minutes, 'minute' as const]
      : minutes > -2880
        ? [minutes / 60, 'hour' as const]
        : [minutes / 1440, 'day' as const];
  return relative.format(Math.round(amount), unit);
}

export const whole = (count: number | null | undefined): string => count?.toLocaleString('en-US') ?? 'unknown';

/** In cents, unless that would round away part of a small amount. */
export function usd(amount: number | null | undefined): string {
  const digits = amount && amount < 1 && Number(amount.toFixed(2)) !== amount ? { maximumSignificantDigits: 3 } : {};
  return amount?.toLocaleString('en-US', { style: 'currency', currency: 'USD', ...digits }) ?? 'unknown';
}

/** Rounded down, so that anything short of perfect never reads as 100%. */
export const percent = (value: number): string => `${Math.floor(value * 10 + 1e-9) / 10}%`;

export const credits = (count: number): string => (count ? `${count} credit${count === 1 ? '' : 's'}` : 'free');
