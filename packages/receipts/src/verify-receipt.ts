import { base64urlnopad } from '@scure/base';
import type { WitnessPolicy } from './checkpoint';
import { type HashedRequest, requestHash } from './hashes';
import { isSignedBy, type PublicKey } from './public-key';
import { Receipt, signedText } from './receipt';
import {
  DuplicateKeyError,
  isFields,
  isSameJson,
  isUnparsed,
  parseStrictly,
  type Received,
  type ShownAnswer,
  takeApart,
  takeApartAsSent,
} from './shown';
import { type Inclusion, verifyInclusion } from './verify-log';

export type { Received };

export const RECEIPT_FAULTS = [
  'malformed_receipt',
  'unknown_key',
  'signature_mismatch',
  'response_hash_mismatch',
  'request_hash_mismatch',
  'billing_mismatch',
  'unknown_field',
  'duplicate_key',
  'key_revoked',
  'not_witnessed',
] as const;
export type ReceiptFault = (typeof RECEIPT_FAULTS)[number];

export type ReceiptVerdict =
  | { valid: true; key_id: string }
  /** `receipt_id` comes with a fault that the receipt's `inclusion` may lift. */
  | { valid: false; key_id: string | null; error: ReceiptFault; receipt_id?: string };

export interface ReceiptContext {
  /** The `keys` of `/.well-known/jwks.json`. */
  keys: readonly PublicKey[];
  /** The body that came with the receipt. */
  response?: Received;
  request?: HashedRequest;
  /** Needed if the key has been revoked, or `witnessed` is given. */
  inclusion?: Inclusion;
  /** Requires that the receipt is under a checkpoint which these witnesses cosigned. */
  witnessed?: WitnessPolicy;
}

// 64 bytes in unpadded base64url: the last character carries two bits, and the rest of it is zero.
const SIGNATURE = /^[\w-]{85}[AQgw]$/;

function readAnswer(response: unknown): ShownAnswer {
  const asSent = isUnparsed(response) && takeApartAsSent(response);
  if (asSent) return asSent;
  const answer = isUnparsed(response) ? parseStrictly(response) : response;
  return isFields(answer) ? takeApart(answer) : { hash: null };
}

function readCandidate(candidate: unknown): { receipt: unknown; answers: ShownAnswer[] } {
  const asSent = isUnparsed(candidate) && takeApartAsSent(candidate);
  if (asSent) return { receipt: asSent.receipt, answers: [asSent] };

  const shown = isUnparsed(candidate) ? parseStrictly(candidate) : candidate;
  if (!isFields(shown) || !('receipt' in shown) || ('signature' in shown && 'key_id' in shown))
    return { receipt: shown, answers: [] };
  const { receipt, response, ...others } = shown;
  if (Object.keys(others).length) return { receipt, answers: [takeApart(shown)] };
  return { receipt, answers: response == null ? [] : [readAnswer(response)] };
}

function faultIn({ hash, billing, receipt: attached }: ShownAnswer, receipt: Receipt): ReceiptFault | null {
  if (hash !== receipt.response_hash || (attached !== undefined && !isSameJson(attached, receipt)))
    return 'response_hash_mismatch';
  const { credits_charged, credits_remaining, no_charge_reason } = receipt;
  const signed = { credits_charged, credits_remaining, no_charge_reason };
  const agrees =
    billing === undefined || (isFields(billing) && isSameJson({ no_charge_reason: null, ...billing }, signed));
  return agrees ? null : 'billing_mismatch';
}

/**
 * Checks offline that a signature covers all that is shown. That is a receipt, a whole answer or `{ receipt, response }`,
 * parsed or as it was received.
 */
export function verifyReceipt(candidate: unknown, context: ReceiptContext): ReceiptVerdict {
  const { keys, response, request, inclusion, witnessed } = context;
  let shown: ReturnType<typeof readCandidate>;
  try {
    shown = readCandidate(candidate);
    if (response != null) shown.answers.push(readAnswer(response));
  } catch (error) {
    return {
      valid: false,
      key_id: null,
      error: error instanceof DuplicateKeyError ? 'duplicate_key' : 'malformed_receipt',
    };
  }

  const { data: receipt } = Receipt.safeParse(shown.receipt);
  if (!receipt) return { valid: false, key_id: null, error: 'malformed_receipt' };
  const invalid = (error: ReceiptFault): ReceiptVerdict & { valid: false } => ({
    valid: false,
    key_id: receipt.key_id,
    error,
  });
  if (Object.keys(shown.receipt as object).length !== Object.keys(receipt).length) return invalid('unknown_field');

  const key = keys.find(({ kid }) => kid === receipt.key_id);
  if (!key) return invalid('unknown_key');
  const signed =
    SIGNATURE.test(receipt.signature) && isSignedBy(key, signedText(receipt), base64urlnopad.decode(receipt.signature));
  if (!signed) return invalid('signature_mismatch');
  const fault = shown.answers.map((answer) => faultIn(answer, receipt)).find(Boolean);
  if (fault) return invalid(fault);
  if (request && requestHash(request) !== receipt.request_hash) return invalid('request_hash_mismatch');

  const isLogged = (below: number, policy?: WitnessPolicy): boolean =>
    inclusion !== undefined && inclusion.leaf_index < below && verifyInclusion(receipt, inclusion, keys, policy);
  if (key.revoked_from_tree_size !== undefined && !isLogged(key.revoked_from_tree_size))
    return { ...invalid('key_revoked'), receipt_id: receipt.id };
  if (witnessed && !isLogged(Infinity, witnessed)) return { ...invalid('not_witnessed'), receipt_id: receipt.id };
  return { valid: true, key_id: key.kid };
}
