import type { Attribution } from '@fairfeed/contracts';
import { sanctionedAddresses } from '@fairfeed/contracts/payments';
import { CronExpressionParser } from 'cron-parser';
import type { Source } from '../collecting/define-source';
import type { IngestionSettings } from '../settings';

const FIRST_RETRY_MS = 60_000;

type Policy = Pick<IngestionSettings, 'SOURCES' | 'SELL_LICENCES' | 'UPSTREAM_DIR' | 'UPSTREAM_STAND_IN'> & {
  leftOut?: readonly string[];
};

export function unsoldReason({ redistribution }: Attribution, { SELL_LICENCES }: Policy): string | null {
  return SELL_LICENCES && !SELL_LICENCES.includes(redistribution) ? `add "${redistribution}" to SELL_LICENCES` : null;
}

/** What would turn a source itself on, or null when it is on. A recording needs no key. */
export function offReason(source: Source, policy: Policy, env: NodeJS.ProcessEnv = process.env): string | null {
  if (policy.SOURCES && !policy.SOURCES.includes(source.id)) return `add "${source.id}" to SOURCES`;
  if (policy.leftOut?.includes(source.id)) return 'use real data, since this recording has nothing for it';
  const unsold = unsoldReason(source.attribution, policy);
  if (unsold || (policy.UPSTREAM_DIR && !policy.UPSTREAM_STAND_IN)) return unsold;
  const missing = (source.requires ?? []).filter((name) => !env[name]?.trim());
  return missing.length ? `set ${missing.join(' and ')}` : (source.unmet?.((name) => env[name]?.trim()) ?? null);
}

/** The same for every source, by id. One whose required input is off is off too. */
export function offReasons(
  sources: readonly Source[],
  policy: Policy,
  env: NodeJS.ProcessEnv = process.env,
): Map<string, string | null> {
  const reasons = new Map<string, string | null>();
  for (const source of inWaves(sources).flat()) {
    const input = source.after?.find((id) => reasons.get(id) && !source.optionalInputs?.includes(id));
    reasons.set(
      source.id,
      offReason(source, policy, env) ?? (input ? `turn on its input ${input}: ${reasons.get(input)}` : null),
    );
  }
  return reasons;
}

export function nextSlot(source: Pick<Source, 'schedule'>, now: Date): Date {
  return CronExpressionParser.parse(source.schedule, { currentDate: now, tz: 'UTC' }).next().toDate();
}

/** A failed source is tried again after 1, 2, 4… minutes or at its next slot, but never before the upstream asked. */
export function nextRetry(
  source: Pick<Source, 'schedule'>,
  now: Date,
  earlierFailures: number,
  retryAfterMs: number = 0,
): Date {
  const backoff = Math.min(now.getTime() + FIRST_RETRY_MS * 2 ** earlierFailures, nextSlot(source, now).getTime());
  return new Date(Math.max(backoff, now.getTime() + Math.min(retryAfterMs, 86_400_000)));
}

/** The sources in groups, each of which needs only those before it. */
export function inWaves(sources: readonly Source[]): Source[][] {
  if (!sources.length) return [];
  const ready = sources.filter(({ after = [] }) => !sources.some(({ id }) => after.includes(id)));
  if (!ready.length) throw new Error(`These sources wait for each other: ${sources.map(({ id }) => id).join(', ')}.`);
  return [ready, ...inWaves(sources.filter((source) => !ready.includes(source)))];
}

/** Of the sources that are due, those whose inputs are not. What payments need comes first, then the other urgent ones. */
export function readyAmong(sources: readonly Source[], due: ReadonlyMap<string, unknown>): Source[] {
  const rank = ({ datasets, urgent }: Source): number => (datasets.includes(sanctionedAddresses) ? 0 : urgent ? 1 : 2);
  return sources
    .filter(({ id, after = [] }) => due.has(id) && !after.some((other) => due.has(other)))
    .sort((a, b) => rank(a) - rank(b));
}
