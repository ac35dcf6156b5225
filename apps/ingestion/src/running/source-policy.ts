import type { Attribution } from '@fairfeed/contracts';
import { CronExpressionParser } from 'cron-parser';
import type { IngestionSettings } from '../settings';
import type { Source } from '../collecting/define-source';

const FIRST_RETRY_MS = 60_000;

type Policy = Pick<IngestionSettings, 'SOURCES' | 'SELL_LICENCES' | 'UPSTREAM_DIR'>;

export function unsoldReason({ redistribution }: Attribution, { SELL_LICENCES }: Policy): string | null {
  return SELL_LICENCES && !SELL_LICENCES.includes(redistribution) ? `add "${redistribution}" to SELL_LICENCES` : null;
}

/** What would turn a source on, or null when it is on. A recording needs no key. */
export function offReason(source: Source, policy: Policy, env: NodeJS.ProcessEnv = process.env): string | null {
  if (policy.SOURCES && !policy.SOURCES.includes(source.id)) return `add "${source.id}" to SOURCES`;
  const missing = policy.UPSTREAM_DIR ? [] : (source.requires ?? []).filter((name) => !env[name]?.trim());
  return unsoldReason(source.attribution, policy) ?? (missing.length ? `set ${missing.join(' and ')}` : null);
}

export function nextSlot(source: Source, now: Date): Date {
  return CronExpressionParser.parse(source.schedule, { currentDate: now, tz: 'UTC' }).next().toDate();
}

/** A failed source is tried again after 1, 2, 4… minutes or at its next slot, but never before the upstream asked. */
export function nextRetry(source: Source, now: Date, earlierFailures: number, retryAfterMs: number = 0): Date {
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
