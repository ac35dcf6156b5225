import { hash } from 'node:crypto';
import { ApiError, type Answer } from '@fairfeed/contracts';
import { canonicalJson } from '@fairfeed/receipts';
import { configure } from 'safe-stable-stringify';
import { log } from '../process/logger';
import { toFailure } from './failure';

type AnswerFacts = Partial<Omit<Answer, 'bytes' | 'hash'>>;

const sortedJson = configure({ strict: true, circularValue: Error });

/** Fixes a body's bytes, once: the hash in the receipt is of these. */
export function sealAnswer(body: object, facts: AnswerFacts = {}): Answer {
  // This is RFC 8785 in under half of the verifier's time, but it escapes a lone surrogate, which the standard refuses.
  const text = sortedJson(body) as string;
  return sealText(text.includes('\\ud') ? canonicalJson(body) : text, facts);
}

/** For the few documents that are not JSON. */
export function sealText(text: string | Uint8Array, facts: AnswerFacts = {}): Answer {
  const bytes = Buffer.from(text);
  const defaults = { status: 200, noCharge: null, capturedAt: null, maxAgeSeconds: null, cacheUntil: 0 };
  return Object.assign(defaults, facts, { bytes, hash: `sha256:${hash('sha256', bytes)}` });
}

/** A failure as an answer, so that it can be given a receipt too. It is never billable. */
export function failureAnswer(error: unknown, requestId: string): Answer {
  if (!(error instanceof ApiError)) log.error({ err: error }, 'A request failed');
  const failure = toFailure(error);
  return sealAnswer(failure.toBody(requestId), {
    status: failure.status,
    noCharge: failure.noCharge ?? (failure.status >= 500 ? '5xx' : 'schema_validation_failure'),
    retryAfterSeconds: failure.retryAfterSeconds,
  });
}
