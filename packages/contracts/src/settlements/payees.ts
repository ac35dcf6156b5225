import { z } from 'zod';
import { defineEndpoint, paid } from '../core/endpoint';
import { defineLookup } from '../core/lookup';
import { filled } from '../core/provenance';
import { WalletAddress } from '../payments/chain';
import { sanctionedAddresses } from '../payments/sanctions';
import { hostInput } from '../web/domain';

export const manifestLookup = defineLookup({
  id: 'x402-manifest',
  input: z.object({ host: z.hostname() }),
  output: z.object({
    state: z.enum(['read', 'absent', 'unreadable']),
    /** In lower case, on any EVM chain. */
    wallets: z.array(z.string()),
  }),
});

export const registrationLookup = defineLookup({
  id: 'rdap',
  input: z.object({ domain: z.hostname() }),
  output: z.object({
    state: z.enum(['registered', 'unregistered', 'no_registry']),
    registered_at: z.string().nullable(),
    expires_at: z.string().nullable(),
  }),
});

export const PayeeCheck = z.object({
  check: z.enum(['sanctions', 'manifest', 'lookalike', 'domain_age', 'settlements']),
  result: z.enum(['pass', 'warn', 'fail', 'unknown']),
  detail: z.string(),
});
export type PayeeCheck = z.infer<typeof PayeeCheck>;

const address = WalletAddress.describe('The wallet that you are asked to pay.').meta({
  examples: [`0x${'5a01'.padStart(40, '0')}`],
});
const domain = hostInput
  .refine((host) => /\.[a-z][a-z\d-]+$/.test(host), 'Give a domain, such as example.com, and not an IP address.')
  .describe('The host that asks to be paid, or its URL. Its manifest is read now, or was within ten minutes.')
  .meta({ examples: ['sample-deals.example'] });

const common = {
  access: paid(1),
  datasets: [sanctionedAddresses],
  gate: true,
  notes: [
    'A tracked publisher that names the address stands in for a missing `domain`. Without `address`, every wallet ' +
      "in the domain's manifest is judged.",
    'A name is compared with the tracked publishers and some 25 well-known AI and payment companies. It resembles ' +
      'one if it differs by a letter or by look-alike characters, holds it as a word, or has another suffix.',
    'A manifest that redirects to another host counts as unreadable. Registries without RDAP, and platforms such ' +
      'as vercel.app, give no age.',
  ],
  response: z.object({
    verdict: z
      .enum(['GO', 'REVIEW', 'BLOCK', 'UNKNOWN'])
      .describe(
        'BLOCK: a sanctioned wallet. REVIEW: any other warning. GO: no warning, the manifest names the wallet, and the domain is 90 days old or three wallets have paid it over 30 days. Otherwise UNKNOWN, which is free.',
      ),
    why: z.string(),
    address: z.string().nullable(),
    domain: z.string().nullable(),
    checks: z.array(PayeeCheck),
    manifest_wallets: z.array(z.string()).describe('The first 20.'),
    registered_at: z.string().nullable(),
    resembles: z.string().nullable(),
    settlements: z
      .object({ count: z.int(), distinct_payers: z.int(), first_at: z.string(), last_at: z.string() })
      .nullable()
      .describe("Among a tracked publisher's latest 1,000. No other wallet is indexed."),
    not_measured: z.array(z.string()),
    attribution: filled.attribution,
  }),
};

export const counterpartyVerdict = defineEndpoint({
  ...common,
  path: '/api/premium/counterparty/trust-verdict',
  summary: 'Say whether a wallet is safe to pay: sanctions, its payments, and whether the domain that asks names it.',
  query: z.object({ address, domain: domain.optional() }),
  aliases: { wallet: 'address', pay_to: 'address', url: 'domain' },
  example: () => ({ query: { address: `0x${'5a01'.padStart(40, '0')}` } }),
});

export const merchantLegitimacy = defineEndpoint({
  ...common,
  path: '/api/premium/merchant/legitimacy',
  summary: "Say whether a seller's domain looks genuine before you pay it: its age, look-alike names, and its wallets.",
  query: z.object({ domain, address: address.optional() }),
  aliases: counterpartyVerdict.aliases,
  example: () => ({ query: { domain: 'sample-deals.example' } }),
});
