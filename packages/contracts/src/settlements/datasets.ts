import { z } from 'zod';
import { defineDataset } from '../core/dataset';

const INDEX_MAX_AGE = 600;

export const Publisher = z.object({
  domain: z.string(),
  /** On `error` the other fields keep their last known values. */
  status: z.enum(['ok', 'error']),
  first_seen: z.string(),
  is_this_service: z.boolean(),
  /** In lower case, and only those on the indexed chain. */
  wallets: z.array(z.string()),
  networks: z.array(z.string()),
  paid_endpoints: z.int().nullable(),
  free_endpoints: z.int().nullable(),
  agent_fair_trade: z.boolean().nullable(),
});
export type Publisher = z.infer<typeof Publisher>;

export const publishers = defineDataset({
  name: 'x402-publishers',
  summary: 'The tracked x402 publishers, and what their manifests declare.',
  record: Publisher,
  key: ({ domain }) => domain,
});

const microUsdc = z.string().regex(/^\d+$/);

export const Settlement = z.object({
  tx_hash: z.string(),
  log_index: z.int(),
  block: z.int(),
  at: z.string(),
  domain: z.string(),
  payer: z.string(),
  wallet: z.string(),
  micro_usdc: microUsdc,
});
export type Settlement = z.infer<typeof Settlement>;

export const settlements = defineDataset({
  name: 'x402-settlements',
  summary: "Each USDC transfer to a tracked publisher's wallet.",
  partitions: 'periods',
  covers: 'all',
  retention: { kind: 'totalled' },
  record: Settlement,
  key: ({ tx_hash, log_index }) => `${tx_hash} ${log_index}`,
  index: ({ at, domain }) => ({ at, tags: [domain] }),
  large: true,
  maxAgeSeconds: INDEX_MAX_AGE,
  public: false,
});

export const SettledHour = z.object({ hour: z.string(), domain: z.string(), count: z.int(), micro_usdc: microUsdc });
export type SettledHour = z.infer<typeof SettledHour>;

export const settledHours = defineDataset({
  name: 'x402-settled-hours',
  summary: "Each publisher's settlements, summed by hour.",
  partitions: 'periods',
  covers: 'all',
  retention: { kind: 'daily-versions' },
  record: SettledHour,
  key: ({ hour, domain }) => `${hour} ${domain}`,
  index: ({ hour, domain }) => ({ at: hour, tags: [domain] }),
  large: true,
  maxAgeSeconds: INDEX_MAX_AGE,
});

export const indexCoverage = defineDataset({
  name: 'x402-index-coverage',
  summary: "Since when each publisher's wallets have been indexed.",
  record: z.object({ domain: z.string(), since: z.string(), wallets: z.array(z.string()).optional() }),
  key: ({ domain }) => domain,
  maxAgeSeconds: INDEX_MAX_AGE,
  public: false,
});

/** The start of a moment's UTC hour. */
export const hourOf = (time: Date | string): string => `${new Date(time).toISOString().slice(0, 13)}:00:00.000Z`;
