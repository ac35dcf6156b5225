/** One invented upstream answer, in that upstream's own format. */
export interface SampleAnswer {
  url: string;
  /** Text, bytes, or a value to write as JSON. */
  body: unknown;
  /** Now by default. Several answers for one URL, at different times, give its source a history. */
  capturedAt?: Date;
  status?: number;
  /** True by default. */
  invented?: boolean;
}

/**
 * Picks between two ways to name a subject. The sandbox gets the `invented` one, so that it says nothing untrue of
 * anything real. Tests get the `standIn`, since they put the samples in the place of the real upstreams.
 */
export type Cast = <Value>(standIn: Value, invented: Value) => Value;

/** Invents one source's answers. Names in them say that they are samples. */
export type Sample = (now: Date, cast: Cast) => SampleAnswer[];

export function daysAgo(now: Date, days: number): Date {
  return new Date(now.getTime() - days * 86_400_000);
}

/** The UTC date some days before now, as `YYYY-MM-DD`. */
export function dayAgo(now: Date, days: number): string {
  return daysAgo(now, days).toISOString().slice(0, 10);
}
