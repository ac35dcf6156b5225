import { sha256 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { decodeBase64, openCheckpoint, type WitnessPolicy } from './checkpoint';
import { provesConsistency, provesInclusion } from './merkle-proofs';
import { leafHash } from './merkle-tree';
import type { PublicKey } from './public-key';
import { type Receipt, receiptText } from './receipt';

/** The answer of `/api/receipt/{id}/proof`. */
export interface Inclusion {
  checkpoint: string;
  leaf_index: number;
  proof: readonly string[];
}

/** Whoever stole a key can sign a tree of any size with it, so only other keys vouch for what the log holds. */
const unrevoked = (keys: readonly PublicKey[]): PublicKey[] =>
  keys.filter((key) => key.revoked_from_tree_size === undefined);

/** What the log holds for a receipt: a hash, so that the log reveals no buyer. */
export function logEntry(receipt: Receipt): Uint8Array {
  return sha256(utf8ToBytes(receiptText(receipt)));
}

/** Checks offline, from the answer of `/api/receipt/{id}/proof`, that a signed checkpoint includes the receipt. */
export function verifyInclusion(
  receipt: Receipt,
  answer: Inclusion,
  keys: readonly PublicKey[],
  policy?: WitnessPolicy,
): boolean {
  const checkpoint = openCheckpoint(answer.checkpoint, unrevoked(keys), policy);
  const leaf = { index: answer.leaf_index, hash: leafHash(logEntry(receipt)) };
  return checkpoint !== null && provesInclusion(answer.proof.map(decodeBase64), leaf, checkpoint);
}

/** Checks offline that the log of the newer checkpoint only added to that of the older one. */
export function verifyConsistency(
  claim: { older: string; newer: string; proof: readonly string[] },
  keys: readonly PublicKey[],
  policy?: WitnessPolicy,
): boolean {
  const older = openCheckpoint(claim.older, keys);
  const newer = openCheckpoint(claim.newer, unrevoked(keys), policy);
  if (!older || !newer || older.origin !== newer.origin) return false;
  return provesConsistency(claim.proof.map(decodeBase64), older, newer);
}
