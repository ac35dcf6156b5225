// Sign-In with Ethereum (EIP-4361). Its messages name a domain and a chain, so one is good for one deployment alone.
import { NETWORKS, signInStatement, type Hex } from '@fairfeed/contracts/payments';
import { createSiweMessage, parseSiweMessage, type SiweMessage } from 'viem/siwe';
import type { LedgerSettings } from '../settings';

type Purpose = Parameters<typeof signInStatement>[0];
export type SignInTerms = Pick<SiweMessage, 'domain' | 'uri' | 'chainId' | 'statement' | 'version'>;
export type SignIn = SiweMessage & { issuedAt: Date };

/** Null if the service has no public URL whose host such a message can name. */
export function signInTerms(settings: LedgerSettings, purpose: Purpose): SignInTerms | null {
  const uri = settings.PUBLIC_URL;
  if (!uri) return null;
  const { chainId } = NETWORKS[settings.CHAIN_NETWORK];
  const statement = signInStatement(purpose, settings.SERVICE_NAME);
  const terms = { domain: new URL(uri).host, uri, chainId, statement, version: '1' } as const;
  try {
    createSiweMessage({ ...terms, address: settings.PAYMENT_WALLET as Hex, nonce: '00000000' });
    return terms;
  } catch {
    return null;
  }
}

/** Null unless it is a whole message on exactly these terms. Its URI may be the terms' own, or lie below it. */
export function readSignIn(message: string, terms: SignInTerms | null): SignIn | null {
  const read = parseSiweMessage(message);
  const times = [read.issuedAt, read.expirationTime, read.notBefore];
  const isOurs =
    terms &&
    (['domain', 'chainId', 'statement', 'version'] as const).every((field) => read[field] === terms[field]) &&
    `${read.uri}/`.startsWith(`${terms.uri}/`) &&
    (!read.scheme || terms.uri.startsWith(`${read.scheme}:`));
  const isWhole =
    read.address &&
    read.issuedAt &&
    /^[a-z0-9]{8,128}$/i.test(read.nonce ?? '') &&
    !times.some((time) => Number.isNaN(time?.getTime()));
  return isOurs && isWhole ? (read as SignIn) : null;
}

export function isInForce({ expirationTime, notBefore }: Partial<SignIn>, now: Date): boolean {
  return !(expirationTime && expirationTime <= now) && !(notBefore && notBefore > now);
}
