import { addDays, daysBetween, type Coverage, type Floor } from '@fairfeed/contracts';

const WATCHED_SHARE = 0.9;
/** How far from the day asked for an end of a change may lie, as a share of the window. It is a day at least. */
const NEAR_SHARE = 0.25;

export interface Measured {
  /** The points, findings or samples that the handler counted. */
  found: number;
  coverage: Coverage | undefined;
  /** For a change: the day of the last reading up to the window's first. */
  earlier?: string | null;
  today: string;
}

export function coverageOf({ from, to }: { from: string; to: string }, covered: readonly string[]): Coverage {
  return {
    from,
    to,
    requested_days: daysBetween(from, to) + 1,
    covered_days: covered.length,
    first_covered: covered[0] ?? null,
    last_covered: covered.at(-1) ?? null,
  };
}

/** Whether a window has been watched from its start, and nearly throughout. Its last day may still await its reading. */
export function isWatched({ from, requested_days, covered_days, first_covered }: Coverage): boolean {
  const slack = Math.floor((1 - WATCHED_SHARE) * requested_days);
  return first_covered !== null && first_covered <= addDays(from, slack) && covered_days >= requested_days - 1 - slack;
}

function underSilence(coverage: Coverage, today: string): string {
  const { requested_days, covered_days, last_covered, to } = coverage;
  const whole = last_covered === today && to === today && addDays(today, requested_days - covered_days);
  return `Only ${covered_days} of the ${requested_days} days asked about were watched, which is too few to say that little or nothing happened${whole ? `; a window this long can be whole from ${whole}` : ''}.`;
}

function underChange({ from, to, requested_days, last_covered }: Coverage, earlier: string | null): string | null {
  const near = Math.max(1, Math.round(NEAR_SHARE * (requested_days - 1)));
  if (!earlier)
    return `A change needs a reading from ${from}, and the first is later; ask again on ${addDays(to, requested_days - 1)}, or about fewer days.`;
  if (daysBetween(earlier, from) > near)
    return `A change needs a reading near ${from}, and the last before that day is from ${earlier}, ${daysBetween(earlier, to)} days before the window's end.`;
  return last_covered && daysBetween(last_covered, to) <= near
    ? null
    : `A change needs a reading near ${to}, and there is none.`;
}

/** Why an answer is under its floor, in one sentence. Null when it is not. */
export function shortfall(floor: Floor, { found, coverage, earlier = null, today }: Measured): string | null {
  if (floor.kind === 'samples')
    return found >= floor.least
      ? null
      : `There are too few ${floor.of}: ${found || 'none'}, where it needs ${floor.least}.`;
  if (floor.kind === 'series') {
    const grows = found === 1 && coverage?.to === today ? `; it can have a second from ${addDays(today, 1)}` : '';
    return found >= 2 ? null : `A series needs two points, and this one has ${found || 'none'}${grows}.`;
  }
  if (!coverage) return null;
  if (floor.kind === 'change') return underChange(coverage, earlier);
  return found > 0 || isWatched(coverage) ? null : underSilence(coverage, today);
}
