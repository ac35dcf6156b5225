import { Redis, type RedisOptions } from 'ioredis';
import { log } from '../process/logger';

const MODES = {
  // Commands fail at once while Redis is away, so that the caller can go on without it.
  // A frozen Redis keeps its sockets open, so one that has been silent for 3 s after a command counts as away.
  'fail-fast': {
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    commandTimeout: 1000,
    socketTimeout: 3000,
    enableAutoPipelining: true,
  },
  // BullMQ's workers require commands that wait for the connection to return.
  worker: { maxRetriesPerRequest: null },
} satisfies Record<string, RedisOptions>;

const SENTINEL_PORT = 26379;

/** Reads `redis+sentinel://:password@host:port/name?sentinel=host:port&sentinelPassword=…`; `rediss+` asks for TLS. */
function throughSentinels(url: URL): RedisOptions {
  const others = url.searchParams.getAll('sentinel').map((address) => new URL(`redis://${address}`));
  return {
    name: decodeURIComponent(url.pathname.slice(1)),
    sentinels: [url, ...others].map(({ hostname, port }) => ({
      host: hostname.replace(/^\[|\]$/g, ''),
      port: Number(port) || SENTINEL_PORT,
    })),
    username: decodeURIComponent(url.username) || undefined,
    password: decodeURIComponent(url.password) || undefined,
    sentinelPassword: url.searchParams.get('sentinelPassword') ?? undefined,
    sentinelCommandTimeout: 1000,
    failoverDetector: true,
    ...(url.protocol.startsWith('rediss') && { tls: {}, sentinelTLS: {}, enableTLSForSentinelMode: true }),
  };
}

/** A connection that comes back by itself, and logs one line per outage. */
export function connectRedis(url: string, mode: keyof typeof MODES = 'fail-fast'): Redis {
  const options = {
    ...MODES[mode],
    retryStrategy: (attempt) => Math.min(attempt * 100, 1000),
    // After a failover the old primary is a replica, and a new connection finds the new one.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
  } satisfies RedisOptions;
  const redis = /^rediss?\+sentinel:/i.test(url)
    ? new Redis({ ...options, ...throughSentinels(new URL(url)) })
    : new Redis(url, options);
  let reported = false;
  redis.on('ready', () => (reported = false));
  redis.on('error', (err) => {
    if (!reported) log.warn({ err }, 'Redis is unreachable');
    reported = true;
  });
  return redis;
}
