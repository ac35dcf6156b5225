import { z } from 'zod';
import { day } from '../core/date-input';
import { defineEndpoint, free } from '../core/endpoint';
import { X402Requirements } from './x402';

export const paymentInfo = defineEndpoint({
  path: '/api/payment/info',
  summary: 'Where to pay, what credits cost, and the steps of each way to pay.',
  owner: 'payments-ledger',
  access: free,
  response: z.object({
    mode: z.enum(['production', 'sandbox']),
    warning: z.string().optional(),
    wallet: z.object({
      address: z.string(),
      currency: z.literal('USDC'),
      network: z.string(),
      chain_id: z.int(),
      contract: z.string(),
      decimals: z.int(),
    }),
    pricing: z.object({
      base_rate: z.string(),
      credits_per_usd: z.int(),
      minimum_amount_usd: z.number(),
      maximum_amount_usd: z.number(),
      volume_bundles: z.array(z.object({ amount_usd: z.number(), credits: z.int(), rate: z.string() })),
      welcome_bonus: z.object({ credits: z.int(), minimum_amount_usd: z.number(), rule: z.string() }),
    }),
    flow: z.object({
      with_quote: z.array(z.string()),
      x402_fallback: z.array(z.string()),
      x402: z.array(z.string()),
      trial: z.array(z.string()),
      recover: z.array(z.string()),
    }),
    verification: z.object({
      service_name: z.string().describe('The name in each message that a wallet signs.'),
      cross_check: z.string(),
      confirmations: z.int(),
      wallet_proof: z.enum(['required', 'optional']),
      wallet_proof_message: z.string(),
      sign_in: z
        .object({
          domain: z.string(),
          uri: z.string(),
          chain_id: z.int(),
          statements: z.object({ trial: z.string(), recover: z.string(), proof: z.string() }),
          required: z.boolean().describe('Whether the plain messages are refused.'),
        })
        .optional()
        .describe('The fields of a Sign-In with Ethereum message (EIP-4361) for this service.'),
      sanctions_screening: z.enum(['on', 'off', 'unavailable']),
    }),
  }),
});

export const noChargeStats = defineEndpoint({
  path: '/api/payment/no-charge-stats',
  summary: 'How many paid calls were free on a UTC day, by reason and by endpoint.',
  owner: 'payments-ledger',
  access: free,
  query: z.object({ date: day().optional().describe('Today by default.') }),
  response: z.object({
    date: z.string(),
    count: z.int(),
    by_reason: z.record(z.string(), z.int()),
    by_endpoint: z.record(z.string(), z.int()),
  }),
});

export const x402Manifest = defineEndpoint({
  path: '/.well-known/x402',
  summary: 'Every route that takes a standard x402 payment, with its terms.',
  owner: 'gateway',
  access: free,
  response: z.object({
    version: z.literal(1),
    x402Version: z.literal(2),
    name: z.string(),
    resources: z.array(z.string()),
    items: z.array(
      z.object({
        resource: z.string(),
        type: z.literal('http'),
        method: z.string(),
        description: z.string(),
        x402Version: z.literal(2),
        accepts: z.array(X402Requirements),
      }),
    ),
  }),
});
