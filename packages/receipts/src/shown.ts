import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { canonicalJson } from './canonical-json';
import { responseHash } from './hashes';

type Fields = Record<string, unknown>;

/** JSON as it was received, or parsed. Only the first can show a key that came twice. */
export type Received = string | Uint8Array | Fields;

/** An answer, taken apart into what its receipt must cover. */
export interface ShownAnswer {
  /** Null if it has no canonical form, and so is nothing that was signed. */
  hash: string | null;
  billing?: unknown;
  receipt?: unknown;
}

export class DuplicateKeyError extends SyntaxError {}

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isUnparsed = (value: unknown): value is string | Uint8Array =>
  typeof value === 'string' || ArrayBuffer.isView(value);

const textOf = (received: string | Uint8Array): string =>
  typeof received === 'string' ? received.replace(/^\uFEFF/, '') : new TextDecoder().decode(received);

function countKeys(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0;
  const members = Object.values(value);
  return members.reduce(
    (total: number, member) => total + countKeys(member),
    Array.isArray(value) ? 0 : members.length,
  );
}

/** Parsers disagree on which of two equal keys counts, so a reader could be shown what was never checked. */
export function parseStrictly(received: string | Uint8Array): unknown {
  const text = textOf(received);
  const value: unknown = JSON.parse(text);
  // Outside strings, JSON has one colon for each key.
  let colons = 0;
  for (let at = 0, isInString = false; at < text.length; at++) {
    if (text[at] === '\\') at++;
    else if (text[at] === '"') isInString = !isInString;
    else if (text[at] === ':' && !isInString) colons++;
  }
  if (colons !== countKeys(value)) throw new DuplicateKeyError('The JSON has a key twice.');
  return value;
}

export function takeApart(answer: Fields): ShownAnswer {
  const { billing, receipt } = answer;
  try {
    return { billing, receipt, hash: responseHash(answer) };
  } catch {
    return { billing, receipt, hash: null };
  }
}

/**
 * An answer as it is sent is its signed bytes with `billing` and `receipt` added at the end, so one of any size can be
 * checked without being parsed. Null for any other text.
 */
export function takeApartAsSent(received: string | Uint8Array): ShownAnswer | null {
  const text = textOf(received);
  const end = text.lastIndexOf(',"billing":');
  if (end < 0) return null;
  try {
    const { billing, receipt, ...others } = parseStrictly(`{${text.slice(end + 1)}`) as Fields;
    const hash = `sha256:${bytesToHex(
      sha256
        .create()
        .update(utf8ToBytes(text.slice(0, end)))
        .update(utf8ToBytes('}'))
        .digest(),
    )}`;
    return !Object.keys(others).length && isFields(receipt) && receipt.response_hash === hash
      ? { billing, receipt, hash }
      : null;
  } catch {
    return null;
  }
}

export function isSameJson(one: unknown, other: unknown): boolean {
  try {
    return canonicalJson(one) === canonicalJson(other);
  } catch {
    return false;
  }
}
