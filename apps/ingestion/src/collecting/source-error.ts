import type { FailureKind } from '@fairfeed/contracts/sources';
import { ShrunkenError } from '@fairfeed/datastore';
import { z } from 'zod';

/** Trouble with an upstream, as one of a closed set of kinds. */
export class SourceError extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly details: {
      /** There is no answer to be had, which is no fault of the upstream. */
      absent?: boolean;
      /** It was not tried, or was refused for now. The work goes on in a later run. */
      postponed?: boolean;
      status?: number;
      retryable?: boolean;
      retryAfterMs?: number;
      cause?: unknown;
    } = {},
  ) {
    super(message, { cause: details.cause });
  }

  static from(error: unknown): SourceError {
    if (error instanceof SourceError) return error;
    if (error instanceof z.ZodError) return new SourceError('malformed', describeZodError(error), { cause: error });
    if (error instanceof ShrunkenError) return new SourceError('shrunken', error.message);
    const { name, message } = error as Error;
    const kind = name === 'TimeoutError' ? 'timeout' : name === 'SyntaxError' ? 'malformed' : 'internal';
    return new SourceError(kind, message, { cause: error });
  }
}

export function describeZodError({ issues: [first] }: z.ZodError): string {
  return `${first?.path.join('.') || 'the value'}: ${first?.message}`;
}

/** Ends a run whose one document has not changed. */
export class NotModified extends Error {}
