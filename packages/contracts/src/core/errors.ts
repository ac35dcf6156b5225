import { z } from 'zod';

export const NoChargeReason = z.enum([
  '5xx',
  'circuit_breaker',
  'schema_validation_failure',
  'upstream_failure',
  'stale_data',
  'empty_result',
  'no_new_since_cursor',
  'replay',
]);
export type NoChargeReason = z.infer<typeof NoChargeReason>;

type ErrorRow = readonly [status: number, meaning: string, noCharge?: NoChargeReason];

/** Every error code of the API. The reference in the docs is generated from this table. */
export const ERRORS = {
  payment_required: [402, 'A paid route was called with no credentials.'],
  invalid_token: [
    401,
    'The token is malformed, unknown, expired or revoked. On a paid route: 402, with the challenge.',
  ],
  insufficient_credits: [402, 'The balance is below the price. Has `balance`, `required` and the challenge.'],
  token_required: [401, 'The route is free but needs a bearer token.'],
  infinite_loop_detected: [429, 'One request was repeated too often in a minute.', 'circuit_breaker'],
  burn_rate_exceeded: [429, 'One account made too many calls in a minute.', 'circuit_breaker'],
  daily_cap_exceeded: [429, "The call would pass the account's own daily cap."],
  budget_exceeded: [403, "The call would pass the child token's budget."],
  route_not_allowed: [403, "The route is not among the child token's `routes`."],
  parent_token_required: [403, 'A child token may not do this.'],
  rate_limit_exceeded: [
    429,
    'A limit on free calls, previews, large bodies or uncharged work was reached. See `Retry-After`.',
  ],

  invalid_request: [400, 'Bad or missing input. `issues` names each parameter.', 'schema_validation_failure'],
  body_too_large: [413, 'The body is over 64 KB, or 10 MB for a lockfile.', 'schema_validation_failure'],
  headers_too_large: [431, 'The URL and the headers together are over 16 KB.'],
  request_timeout: [408, 'The request did not arrive whole within 60 seconds.'],
  method_not_allowed: [405, 'The path exists, under another method.'],

  out_of_coverage: [404, 'No feed covers the subject, so there is nothing to judge.', 'empty_result'],
  no_recognized_providers: [404, 'None of the listed providers is tracked.', 'empty_result'],
  model_not_in_matrix: [404, 'The model has no priced host.', 'empty_result'],
  no_recognized_stack: [404, 'Nothing in the stack is tracked.', 'empty_result'],
  model_not_recognized: [404, 'The model is in no source.', 'empty_result'],
  no_models_matched: [404, 'No model matches the request.', 'empty_result'],
  insufficient_data: [404, 'There is too little data for a verdict.', 'empty_result'],
  model_not_found: [404, 'Unknown model. `hint` suggests near names.', 'empty_result'],
  provider_not_found: [404, 'Unknown provider.', 'empty_result'],
  ticker_not_in_cohort: [404, 'The ticker is not one of the tracked companies.', 'empty_result'],
  unknown_publisher: [404, 'The domain is not in the publisher registry.', 'empty_result'],
  cve_not_found: [404, 'Unknown CVE id.', 'empty_result'],
  vendor_not_found: [404, 'Unknown vendor.', 'empty_result'],
  package_not_found: [404, 'Unknown package.', 'empty_result'],
  watch_not_found: [404, 'This account has no such watch.', 'empty_result'],
  not_offered: [404, 'The operator does not offer this route.'],
  not_found: [404, 'No such route or record.', 'empty_result'],

  dataset_not_ready: [503, 'A dataset has never loaded, or its source is off.', 'upstream_failure'],
  upstream_unavailable: [502, 'A live look-up failed.', 'upstream_failure'],
  service_unavailable: [503, 'A service is down or overloaded. See `Retry-After`.', '5xx'],
  request_deadline_exceeded: [504, 'The answer took over 20 seconds.', '5xx'],
  internal_error: [500, 'A fault on our side.', '5xx'],

  tx_already_claimed: [400, 'The transfer has already bought credits.'],
  quote_not_found_or_expired: [400, 'The memo names no usable quote.'],
  sender_mismatch: [400, "The transfer came from another wallet than the quote's."],
  verification_failed: [400, 'The chain does not show the payment. `reason` says why.'],
  wallet_proof_required: [403, 'Sign the message in the body with the paying wallet, and send it again.'],
  sanctions_block: [403, 'The wallet is on a sanctions list.'],
  chain_unavailable: [503, 'The chain or the facilitator cannot be reached. Nothing was used up.', '5xx'],
  screening_unavailable: [503, 'The sanctions list is missing or stale. Nothing was used up.', '5xx'],
  invalid_message: [400, 'The signed message is not in the stated form.'],
  replay_window_expired: [400, "The signed message's timestamp is too old or too far ahead."],
  signature_invalid: [401, "The signature is not the wallet's."],
  nonce_replayed: [409, "The signed message's nonce has been used."],
  already_claimed: [409, 'The wallet has had its trial.'],

  invalid_callback_url: [400, 'The callback is not an HTTPS URL at a public address.', 'schema_validation_failure'],
  per_token_watch_cap_reached: [400, 'The account has 25 active watches.', 'schema_validation_failure'],

  request_in_flight: [409, 'A call with this `Idempotency-Key` is still running.'],
  already_charged: [409, 'A call with this `Idempotency-Key` was charged over 5 minutes ago. Has its receipt.'],
  idempotency_key_reused: [422, 'The `Idempotency-Key` was used for another request.'],
} as const satisfies Record<string, ErrorRow>;

export type ErrorCode = keyof typeof ERRORS;
export const ErrorCode = z.enum(Object.keys(ERRORS) as [ErrorCode, ...ErrorCode[]]);

export const ErrorBody = z.looseObject({
  ok: z.literal(false),
  error: ErrorCode,
  message: z.string(),
  request_id: z.string(),
});
export type ErrorBody = z.infer<typeof ErrorBody>;

export interface InputIssue {
  parameter: string;
  message: string;
  allowed?: readonly string[];
}

const DEFAULT_RETRY_SECONDS = 2;

/** A failure that the caller may see. Thrown in any service, it crosses NATS whole and becomes the HTTP error body. */
export class ApiError extends Error {
  readonly status: number;
  readonly noCharge: NoChargeReason | null;
  readonly retryAfterSeconds: number | undefined;

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fields: Record<string, unknown> = {},
    options: { status?: number; retryAfterSeconds?: number; cause?: unknown } = {},
  ) {
    super(message, { cause: options.cause });
    const [status, , noCharge]: ErrorRow = ERRORS[code];
    this.status = options.status ?? status;
    this.noCharge = noCharge ?? null;
    this.retryAfterSeconds = options.retryAfterSeconds ?? (this.status === 503 ? DEFAULT_RETRY_SECONDS : undefined);
  }

  /** Anything else that was thrown is our fault, and its text is for the log alone. */
  static from(error: unknown): ApiError {
    if (error instanceof ApiError) return error;
    const message = 'Something failed on our side, and nothing was charged. Try again, or report the request id.';
    return new ApiError('internal_error', message, {}, { cause: error });
  }

  toBody(requestId: string): ErrorBody {
    const message = this.message.toWellFormed();
    const reason = this.noCharge === 'empty_result' && { empty_reason: message };
    return { ...reason, ...this.fields, ok: false, error: this.code, message, request_id: requestId };
  }
}

export function invalidRequest(...issues: InputIssue[]): ApiError {
  const message = issues.map((issue) => `${issue.parameter}: ${issue.message}`).join(' ');
  return new ApiError('invalid_request', message, { issues });
}
