import type { ServiceName } from '@fairfeed/contracts';
import { databaseRoles } from '@fairfeed/database/migrate';
import { LOOPBACK } from '@fairfeed/local-servers';
import { privateKeyToAddress } from 'viem/accounts';
import type { DataDir } from './data-dir';
import type { Servers } from './servers';

export interface Wiring {
  data: DataDir;
  servers: Servers;
  baseUrl: string;
  upstreamDir: string | undefined;
}

/** The caller's environment passes through. It may replace what `preset` gives, but never the wiring. */
export function serviceSettings(service: ServiceName, wiring: Wiring, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const { data, servers, baseUrl, upstreamDir } = wiring;
  const preset = (name: string, value: string): NodeJS.ProcessEnv => ({ [name]: env[name]?.trim() || value });
  const redis = { REDIS_URL: servers.redisUrl };
  const payment = {
    CHAIN_NETWORK: 'base',
    ...preset('PAYMENT_WALLET', privateKeyToAddress(`0x${data.secret('payment wallet')}`)),
  };
  const own: Record<ServiceName, NodeJS.ProcessEnv> = {
    gateway: { ...redis, ...payment, ...preset('PUBLIC_URL', baseUrl) },
    'payments-ledger': {
      DATABASE_URL: servers.databaseUrl(databaseRoles.ledger),
      ...payment,
      CHAIN_RPC_URL: servers.rpcUrl,
      X402_FACILITATOR_URL: servers.facilitatorUrl,
      ...preset('PUBLIC_URL', baseUrl),
      ...preset('CHAIN_POLL_SECONDS', '2'),
    },
    ingestion: {
      DATABASE_URL: servers.databaseUrl(databaseRoles.ingestion),
      ...redis,
      UPSTREAM_DIR: upstreamDir,
      ...(!upstreamDir && preset('BACKFILL_DAYS', '90')),
      ...payment,
      ...preset('PUBLIC_URL', baseUrl),
      ...preset('CHAIN_RPC_URL', servers.rpcUrl),
    },
    'verdict-engine': { DATABASE_URL: servers.databaseUrl(databaseRoles.engine) },
    'watch-dispatcher': {
      DATABASE_URL: servers.databaseUrl(databaseRoles.dispatcher),
      ...redis,
      ...preset('WATCH_SECRET_KEY', data.secret('watch secrets')),
      ...preset('CALLBACK_ALLOWED_RANGES', '127.0.0.0/8,::1/128'),
    },
    'receipts-signer': {
      DATABASE_URL: servers.databaseUrl(databaseRoles.signer),
      ...preset('RECEIPT_SIGNING_KEY', data.secret('receipt signing')),
    },
  };

  const { RECEIPT_SIGNING_KEY, WATCH_SECRET_KEY, DATABASE_URL, ...passedThrough } = env;
  const common = { NATS_URL: servers.natsUrl(service), LISTEN_HOST: LOOPBACK, SERVICE_MODE: 'sandbox' };
  return { ...passedThrough, ...common, ...own[service] };
}
