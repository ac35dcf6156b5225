import { RpcUrls } from '@fairfeed/chain';
import { flag } from '@fairfeed/contracts';
import { PayeeSettings } from '@fairfeed/contracts/payments';
import { CommonSettings, countSetting, databaseSetting } from '@fairfeed/service-kit';
import { isAddress } from 'viem';
import { z } from 'zod';

export const LedgerSettings = CommonSettings.extend({
  ...databaseSetting,
  ...PayeeSettings.shape,
  PAYMENT_WALLET: PayeeSettings.shape.PAYMENT_WALLET.refine(
    (address) => isAddress(address),
    'Its checksum is wrong, so it may be mistyped',
  ),
  CHAIN_RPC_URL: RpcUrls,
  CHAIN_CONFIRMATIONS: countSetting(1).describe('Blocks that a transfer needs, its own included, to buy credits.'),
  X402_FACILITATOR_URL: z.url().describe('The x402 facilitator that verifies and settles authorizations.'),
  X402_FACILITATOR_AUTHORIZATION: z.string().optional().describe('The `Authorization` header that it needs, if any.'),
  CDP_API_KEY_ID: z.string().trim().optional().describe("For Coinbase's facilitator: the id of a CDP secret API key."),
  CDP_API_KEY_SECRET: z.string().trim().optional().describe('Its secret, which signs a token for each request.'),
  CHAIN_POLL_SECONDS: countSetting(30).describe(
    'How often one replica reads the safe head, transfers and open settlements.',
  ),
  CONFIRM_WAIT_SECONDS: z.coerce
    .number()
    .min(0)
    .max(8)
    .default(4)
    .describe('How long a confirm waits for its transfer to show.'),
  PUBLIC_URL: z
    .url()
    .transform((url) => url.replace(/\/+$/, ''))
    .optional()
    .describe("The gateway's `PUBLIC_URL`. Without it, Sign-In with Ethereum is refused."),
  REQUIRE_SIGN_IN: flag()
    .default(false)
    .describe('Whether to refuse the plain signed messages, which name no domain or chain.'),
  HOLD_SECONDS: countSetting(30).describe('How long a hold waits for its capture.'),
  DATABASE_DISK_GB: z.coerce
    .number()
    .positive()
    .optional()
    .describe("The size of Postgres's disk, for the alert that it is filling."),
  AUDIT_EVERY_MINUTES: z.coerce
    .number()
    .int()
    .min(1)
    .max(1440)
    .default(60)
    .describe('How often one replica audits what is new in the books.'),
  REQUIRE_WALLET_PROOF: flag().default(false).describe("Whether every confirm must carry the wallet's signature."),
  TRIALS_PER_DAY: countSetting(1000).describe('Trials granted per UTC day, across the service.'),
  TRIALS_PER_ADDRESS_PER_DAY: countSetting(10).describe('Trials granted per UTC day to one client address.'),
})
  .refine((settings) => !settings.CDP_API_KEY_ID === !settings.CDP_API_KEY_SECRET, {
    path: ['CDP_API_KEY_SECRET'],
    error: 'Set it together with CDP_API_KEY_ID',
  })
  .refine((settings) => settings.PUBLIC_URL || !settings.REQUIRE_SIGN_IN, {
    path: ['PUBLIC_URL'],
    error: 'REQUIRE_SIGN_IN needs it',
  });
export type LedgerSettings = z.infer<typeof LedgerSettings>;
