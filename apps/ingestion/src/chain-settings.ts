import { RpcUrls } from '@fairfeed/chain';
import { PayeeSettings } from '@fairfeed/contracts/payments';
import { z } from 'zod';
import type { Collecting } from './collecting';

export const ChainSettings = z.object({
  CHAIN_RPC_URL: RpcUrls.optional().describe('JSON-RPC endpoints for the settlement index, separated by commas.'),
  CHAIN_NETWORK: PayeeSettings.shape.CHAIN_NETWORK,
  PAYMENT_WALLET: PayeeSettings.shape.PAYMENT_WALLET.optional().describe(
    'With `PUBLIC_URL`, lists this service as an x402 publisher.',
  ),
  PUBLIC_URL: z.url().optional().describe("This service's address, whose host names it among the x402 publishers."),
});

export function chainSettings({ setting }: Collecting): z.infer<typeof ChainSettings> {
  return ChainSettings.parse(Object.fromEntries(Object.keys(ChainSettings.shape).map((name) => [name, setting(name)])));
}
