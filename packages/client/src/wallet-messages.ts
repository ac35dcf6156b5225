import {
  paymentInfo,
  signInProofFields,
  signInStatement,
  walletProofMessage,
  walletRequestMessage,
  type WalletRequest,
} from '@fairfeed/contracts/payments';
import { keccak256, type Address } from 'viem';
import { createSiweMessage } from 'viem/siwe';
import { PayeeError, type PendingPayment } from './errors';
import type { Session } from './session';

/** What the wallet signs: Sign-In with Ethereum if the service takes it under the host that we are calling. */
export async function messageFor(
  session: Session,
  address: Address,
  purpose: WalletRequest | PendingPayment,
): Promise<string> {
  const { service_name: name, sign_in: terms } = paymentInfo.response.parse(
    await session.send(paymentInfo),
  ).verification;
  const nonce = keccak256(crypto.getRandomValues(new Uint8Array(32))).slice(-16);
  const isRequest = typeof purpose === 'string';

  // A message for another host would let this service act for the wallet there.
  if (terms?.domain === new URL(session.baseUrl).host) {
    const fields = isRequest ? { nonce } : signInProofFields(purpose);
    const statement = signInStatement(isRequest ? purpose : 'proof', name);
    return createSiweMessage({
      domain: terms.domain,
      uri: terms.uri,
      chainId: terms.chain_id,
      version: '1',
      address,
      statement,
      ...fields,
    });
  }
  if (terms?.required) throw new PayeeError(`The service signs in as ${terms.domain}. Use ${terms.uri} as its URL.`);
  const timestamp = new Date().toISOString();
  return isRequest
    ? walletRequestMessage(purpose, name, { wallet: address, timestamp, nonce })
    : walletProofMessage(name, purpose);
}
