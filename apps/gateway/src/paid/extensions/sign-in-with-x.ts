// x402's specs/extensions/sign-in-with-x.md
import { randomBytes } from 'node:crypto';
import { NETWORKS, SignedMessage, signInStatement } from '@fairfeed/contracts/payments';
import { z } from 'zod';
import type { GatewaySettings } from '../../settings';

const LIFETIME_MS = 5 * 60_000;

const line = z.string().regex(/^.*$/);
const Proof = z.object({
  domain: line,
  address: line,
  statement: line,
  uri: line,
  version: line,
  chainId: z.string().regex(/^eip155:\d+$/),
  nonce: line,
  issuedAt: line,
  expirationTime: line,
  signature: line,
});

export function signInChallenge(settings: GatewaySettings, uri: string): object {
  const now = Date.now();
  return {
    info: {
      domain: new URL(settings.PUBLIC_URL).host,
      uri,
      version: '1',
      nonce: randomBytes(16).toString('hex'),
      issuedAt: new Date(now).toISOString(),
      expirationTime: new Date(now + LIFETIME_MS).toISOString(),
      statement: signInStatement('call', settings.SERVICE_NAME),
    },
    supportedChains: [{ chainId: `eip155:${NETWORKS[settings.CHAIN_NETWORK].chainId}`, type: 'eip191' }],
    schema: { type: 'object' },
  };
}

/** The header gives a challenge's fields, and this is the EIP-4361 text that was signed. The ledger judges it. */
export function readSignIn(header: string): SignedMessage | null {
  try {
    const proof = Proof.parse(JSON.parse(Buffer.from(header, 'base64').toString()));
    const message = [
      `${proof.domain} wants you to sign in with your Ethereum account:\n${proof.address}\n\n${proof.statement}\n`,
      `URI: ${proof.uri}`,
      `Version: ${proof.version}`,
      `Chain ID: ${proof.chainId.slice('eip155:'.length)}`,
      `Nonce: ${proof.nonce}`,
      `Issued At: ${proof.issuedAt}`,
      `Expiration Time: ${proof.expirationTime}`,
    ].join('\n');
    return SignedMessage.parse({ message, signature: proof.signature });
  } catch {
    return null;
  }
}
