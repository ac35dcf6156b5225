import { hash, randomUUID } from 'node:crypto';
import type { PaidAccess } from '@fairfeed/contracts';
import { requestText } from '@fairfeed/receipts';
import type { Call } from '../http/call';

export const PAYMENT_HEADERS = [
  'PAYMENT-REQUIRED',
  'PAYMENT-RESPONSE',
  'X-PAYMENT-RESPONSE',
  'X-Payment-Address',
  'X-Payment-Currency',
  'X-Payment-Network',
  'X-Payment-Credits-Required',
  'X-Payment-Min-USD',
  'X-Payment-Token',
  'X-Payment-Token-Balance',
  'X-Service-Receipt-Id',
];

/** A call to a paid route, with what each stage of the pipeline needs to know of it. */
export interface PaidCall {
  call: Call;
  /** Its `credits` are what is charged. For a minute after a price has risen, that is the earlier price. */
  access: PaidAccess;
  /** The price that a 402 shows, and that an x402 payment is for. */
  listedCredits: number;
  /** Names its hold and its receipt. */
  id: string;
  requestHash: string;
  /** Hashed, so that any text will do and none is stored. */
  idempotencyKey: string | undefined;
  /** It only holds the price while a large body waits. Its `requestHash` is not yet the request's, so nothing is signed. */
  isBodyUnread?: boolean;
  /** The account that has just shown that it can pay, so that the call's first steps may run side by side. */
  trustedAccount?: string;
  /** Headers that go out with the reply whatever becomes of the call, such as a token that it bought. */
  headers: Record<string, string>;
}

export const sha256 = (data: Uint8Array | string): string => hash('sha256', data);

export function headerOf({ headers }: Call, name: string): string | undefined {
  return headers[name]?.toString().trim() || undefined;
}

/** A version 7 UUID. Ids that rise with time keep the ledger's and the log's index writes on a few pages. */
function newCallId(): string {
  const time = Date.now().toString(16).padStart(12, '0');
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`;
}

export function toPaidCall(call: Call, access: PaidAccess): PaidCall {
  const request = requestText(
    { method: call.method, path: call.path, query: call.pairs, body: call.bytes },
    (body) => call.bodyDigest ?? sha256(body),
  );
  const key = headerOf(call, 'idempotency-key');
  return {
    call,
    access,
    listedCredits: access.credits,
    id: newCallId(),
    requestHash: `sha256:${sha256(request)}`,
    idempotencyKey: key && sha256(key),
    headers: {},
  };
}
