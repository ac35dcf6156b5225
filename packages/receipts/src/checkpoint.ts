import { sha256 } from '@noble/hashes/sha2.js';
import { concatBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { base64, base64urlnopad, hex } from '@scure/base';
import type { TreeHead } from './merkle-proofs';
import { isSignedBy, type PublicKey, publicKeyBytes, publicKeyOf } from './public-key';

// The formats are c2sp.org/tlog-checkpoint, c2sp.org/signed-note and c2sp.org/tlog-cosignature.
// The key's name is the log's origin.

export interface Checkpoint extends TreeHead {
  origin: string;
}

export interface WitnessPolicy {
  /** Verifier keys, as the witnesses themselves publish them. */
  witnesses: readonly string[];
  /** How many of them must have cosigned. By default, all. */
  threshold?: number;
}

export interface Witness {
  name: string;
  key: PublicKey;
}

const KEY_TYPES = { log: 1, witness: 4 };
const NOTE = /^(([^\s+]+)\n(0|[1-9]\d{0,14})\n(\S+)\n(?:.+\n)*)\n((?:— \S+ \S+\n){1,100})$/;

function noteKeyId(name: string, key: PublicKey, type: number = KEY_TYPES.log): Uint8Array {
  return sha256(concatBytes(utf8ToBytes(`${name}\n`), Uint8Array.of(type), publicKeyBytes(key))).slice(0, 4);
}

/** The log's key, in the form that witnesses and monitors are configured with. */
export function verifierKey(origin: string, key: PublicKey): string {
  const typed = concatBytes(Uint8Array.of(KEY_TYPES.log), publicKeyBytes(key));
  return `${origin}+${hex.encode(noteKeyId(origin, key))}+${base64.encode(typed)}`;
}

/** Witnesses publish their key under either type. Throws on anything else. */
export function readWitnessKey(text: string): Witness {
  const [, name = '', id, encoded = ''] = /^([^\s+]+)\+([0-9a-f]{8})\+(\S+)$/.exec(text.trim()) ?? [];
  const bytes = decodeBase64(encoded);
  const type = Object.values(KEY_TYPES).find((known) => known === bytes[0]);
  const key = publicKeyOf(base64urlnopad.encode(bytes.slice(1)));
  if (type && bytes.length === 33 && hex.encode(noteKeyId(name, key, type)) === id) return { name, key };
  throw new TypeError(`"${text}" is not an Ed25519 verifier key: name+id+key.`);
}

/** What follows the key's id in each of these lines that names the key. */
function signaturesBy(lines: string, name: string, keyId: Uint8Array): { line: string; bytes: Uint8Array }[] {
  return lines
    .split('\n')
    .filter((line) => line.startsWith(`— ${name} `))
    .map((line) => ({ line, bytes: decodeBase64(line.slice(line.lastIndexOf(' ') + 1)) }))
    .filter(({ bytes }) => hex.encode(bytes.slice(0, 4)) === hex.encode(keyId))
    .map(({ line, bytes }) => ({ line, bytes: bytes.slice(4) }));
}

/** The line of a note by which this witness cosigned it, or null. */
export function cosignatureIn(note: string, { name, key }: Witness): string | null {
  const [, text, , , , lines = ''] = NOTE.exec(note) ?? [];
  const found = signaturesBy(lines, name, noteKeyId(name, key, KEY_TYPES.witness)).find(({ bytes }) => {
    const time = bytes.length === 72 && new DataView(bytes.buffer).getBigUint64(0);
    return time !== false && isSignedBy(key, `cosignature/v1\ntime ${time}\n${text}`, bytes.slice(8));
  });
  return found?.line ?? null;
}

function isWitnessed(note: string, { witnesses, threshold }: WitnessPolicy): boolean {
  const named = witnesses.map(readWitnessKey);
  const countOf = (some: Witness[]): number => new Set(some.map(({ key }) => key.x)).size;
  // A policy that asks for nobody is a mistake, and must not pass.
  return countOf(named.filter((witness) => cosignatureIn(note, witness))) >= Math.max(threshold ?? countOf(named), 1);
}

export function signCheckpoint(
  { origin, size, root }: Checkpoint,
  key: PublicKey,
  sign: (text: string) => Uint8Array,
): string {
  const text = `${origin}\n${size}\n${base64.encode(root)}\n`;
  return `${text}\n— ${origin} ${base64.encode(concatBytes(noteKeyId(origin, key), sign(text)))}\n`;
}

/** Reads a checkpoint, or returns null unless one of `keys` signed it before any revocation, and the policy's witnesses did. */
export function openCheckpoint(note: string, keys: readonly PublicKey[], policy?: WitnessPolicy): Checkpoint | null {
  const [, text, origin, size, root, lines] = NOTE.exec(note) ?? [];
  if (!text || !origin || !root || !lines) return null;

  const signed = keys
    .filter((key) => Number(size) <= (key.revoked_from_tree_size ?? Infinity))
    .some((key) =>
      signaturesBy(lines, origin, noteKeyId(origin, key)).some(({ bytes }) => isSignedBy(key, text, bytes)),
    );
  return signed && (!policy || isWitnessed(note, policy))
    ? { origin, size: Number(size), root: decodeBase64(root) }
    : null;
}

/** Text that is not base64 becomes no bytes, which match no hash and no signature. */
export function decodeBase64(text: string): Uint8Array {
  try {
    return base64.decode(text);
  } catch {
    return new Uint8Array();
  }
}
