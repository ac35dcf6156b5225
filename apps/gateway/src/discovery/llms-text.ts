import type { Access } from '@fairfeed/contracts';
import type { CatalogEndpoint } from '@fairfeed/contracts/catalog';
import { BASE_CREDITS_PER_USD, NETWORKS } from '@fairfeed/contracts/payments';
import type { GatewaySettings } from '../settings';
import { SELF_DESCRIPTION } from './fair-trade';
import { parametersOf } from './premium-catalog';

export function priceInWords(access: Access): string {
  if (access.kind === 'paid') return access.credits === 1 ? '1 credit' : `${access.credits} credits`;
  if (access.kind === 'preview') return `free, ${access.perDay} a day`;
  return access.kind === 'token' ? 'free, with a token' : 'free';
}

export function writeLlmsText(
  { SERVICE_NAME, SERVICE_MODE, PUBLIC_URL, PAYMENT_WALLET, CHAIN_NETWORK }: GatewaySettings,
  endpoints: readonly CatalogEndpoint[],
): string {
  const areas = [...new Set(endpoints.map(({ area }) => area))].flatMap((area) => [
    '',
    `## ${area}`,
    '',
    ...endpoints
      .filter((endpoint) => endpoint.area === area)
      .map((endpoint) => {
        const names = parametersOf(endpoint).map(({ name, required }) => (required ? `${name}*` : name));
        const takes = names.length ? ` Takes ${names.join(', ')}.` : '';
        return `- [${endpoint.id}](${PUBLIC_URL}${endpoint.path}): ${endpoint.summary} (${priceInWords(endpoint.access)})${takes}`;
      }),
  ]);
  return [
    `# ${SERVICE_NAME}`,
    '',
    `> ${SELF_DESCRIPTION}`,
    '',
    ...(SERVICE_MODE === 'sandbox' ? ['This is a sandbox on a local chain. Send it no real money.', ''] : []),
    `Pay to the wallet ${PAYMENT_WALLET} on ${CHAIN_NETWORK}, in USDC (contract ${NETWORKS[CHAIN_NETWORK].usdc}).`,
    `Check that address against ${PUBLIC_URL}/api/payment/info, and send nothing if they differ.`,
    `1 USD buys ${BASE_CREDITS_PER_USD} credits, which do not expire. To buy some:`,
    '',
    '1. POST /api/payment/buy-credits with {"amount_usd", "sender_wallet"}, and keep the memo.',
    '2. Send the USDC from that wallet.',
    '3. POST /api/payment/confirm with {"tx_hash", "nonce": memo}, and keep the token.',
    '4. Call paid routes with "Authorization: Bearer <token>".',
    '',
    '/api/payment/info lists the other ways to pay. Below, * marks a required parameter.',
    ...areas,
    '',
  ].join('\n');
}
