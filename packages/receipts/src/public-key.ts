import { hashes, verify } from '@noble/ed25519';
import { sha256, sha512 } from '@noble/hashes/sha2.js';
import { utf8ToBytes } from '@noble/hashes/utils.js';
import { base64urlnopad } from '@scure/base';
import { z } from 'zod';
import { canonicalJson } from './canonical-json';

// The library's default needs WebCrypto, which a browser withholds from pages served over plain HTTP.
hashes.sha512 = sha512;

/** An Ed25519 public key as a JSON Web Key (RFC 8037). */
export const PublicKey = z.object({
  kty: z.literal('OKP'),
  crv: z.literal('Ed25519'),
  x: z.string(),
  kid: z.string(),
  alg: z.literal('EdDSA'),
  use: z.literal('sig'),
  /** Set once the key is revoked. Of what it signed, only the receipts that the log held below this size stand. */
  revoked_from_tree_size: z.int().optional(),
});
export type PublicKey = z.infer<typeof PublicKey>;

/** Builds the JWK for a base64url public key. Its id is its RFC 7638 thumbprint. */
export function publicKeyOf(x: string): PublicKey {
  const required = { kty: 'OKP', crv: 'Ed25519', x } as const;
  const kid = base64urlnopad.encode(sha256(utf8ToBytes(canonicalJson(required))));
  return { ...required, kid, alg: 'EdDSA', use: 'sig' };
}

export function publicKeyBytes(key: PublicKey): Uint8Array {
  return base64urlnopad.decode(key.x);
}

/** Checks by RFC 8032's strict rules. A signature of the wrong length is simply not valid. */
export function isSignedBy(key: PublicKey, text: string, signature: Uint8Array): boolean {
  return signature.length === 64 && verify(signature, utf8ToBytes(text), publicKeyBytes(key), { zip215: false });
}
