import { pingMessages, type Endpoint, type ReplyOf, type ResponseOf } from '@fairfeed/contracts';
import { health } from '@fairfeed/contracts/discovery';
import { checkPayments, x402Manifest, type Checkup } from '@fairfeed/contracts/payments';
import { logCheckpoint, receiptKeys } from '@fairfeed/contracts/receipts';
import { withConnection } from '@fairfeed/database/migrate';
import { failuresInARow } from '@fairfeed/datastore';
import { openCheckpoint } from '@fairfeed/receipts';
import { checkup, type Bus } from '@fairfeed/service-kit';
import { Command } from 'commander';
import type { z } from 'zod';
import { askGateway } from '../ask-gateway';
import { dataDirOption, targetUrl, withBus, type TargetOptions } from '../target';
import { describePauses } from './pause';

/** Longer than a service waits for Postgres. */
const PING_TIMEOUT_MS = 4000;
const FAILING_AFTER = 3;
const UNREPORTED = '0.1.0, which reports none';

async function read<E extends Endpoint>(baseUrl: string, endpoint: E): Promise<ResponseOf<E>> {
  return endpoint.response.parse(await askGateway(baseUrl, endpoint)) as ResponseOf<E>;
}

async function checkGateway(baseUrl: string, ledger: ReplyOf<typeof checkPayments> | undefined): Promise<string> {
  const [item] = (await read(baseUrl, x402Manifest)).items;
  if (!item) throw new Error('It has no route on sale. "fairfeed routes" says why.');
  const payTo = item.accepts[0]?.payTo;
  if (ledger && payTo?.toLowerCase() !== ledger.wallet.toLowerCase())
    throw new Error(`It tells buyers to pay ${payTo}, but the ledger watches ${ledger.wallet}.`);
  if (new URL(item.resource).origin !== new URL(baseUrl).origin)
    throw new Error(`Its PUBLIC_URL sends buyers to ${new URL(item.resource).origin}.`);
  return `reached at its public URL, and asks for payment to ${payTo}`;
}

async function checkSigningKey(baseUrl: string): Promise<string> {
  const [{ keys }, { checkpoint }] = await Promise.all([read(baseUrl, receiptKeys), read(baseUrl, logCheckpoint)]);
  const key = keys.find((candidate) => openCheckpoint(checkpoint, [candidate]));
  if (!key) throw new Error("No published key verifies the log's checkpoint.");
  return `${key.kid} is published, and signs the log`;
}

async function checkPauses(databaseUrl: string): Promise<string> {
  const pauses = await withConnection(databaseUrl, describePauses);
  if (pauses.length) throw new Error(pauses.join('; '));
  return 'nothing is paused';
}

/** A gateway of release 0.1.0 gives neither. */
const Health = health.response.pick({ redis: true, version: true }).partial();

async function checkRedis(healthy: Promise<z.infer<typeof Health>>): Promise<string> {
  const { redis } = await healthy;
  if (redis === 'down')
    throw new Error('Redis does not answer the gateway. Calls go on, but no source is polled and no webhook is sent.');
  return redis ? 'answers the gateway' : 'not reported by this gateway';
}

async function checkPostgres(databaseUrl: string): Promise<string> {
  const { rows } = await withConnection(databaseUrl, (client) =>
    client.query<{ standbys: string }>("SELECT current_setting('synchronous_standby_names') AS standbys"),
  ).catch((cause: Error) => {
    throw new Error(`Postgres does not answer (${cause.message}).`, { cause });
  });
  return rows[0]?.standbys
    ? 'answers, and names a synchronous standby'
    : 'answers, and names no synchronous standby: change RECEIPT_LOG_ORIGIN after a failover that can lose commits';
}

async function checkSources(databaseUrl: string): Promise<string> {
  const failures = await withConnection(databaseUrl, failuresInARow);
  const failing = [...failures].flatMap(([id, runs]) =>
    runs >= FAILING_AFTER ? `${id} has failed ${runs} runs in a row` : [],
  );
  if (failing.length) throw new Error(`${failing.join('; ')}. "fairfeed sources" says why.`);
  return `none of the ${failures.size} that are on has failed ${FAILING_AFTER} runs in a row`;
}

async function examine(bus: Bus, baseUrl: string, databaseUrl: string): Promise<Checkup[]> {
  // A service with a missing or malformed setting does not start, and its log names the setting.
  const services = Object.entries(pingMessages).map(([name, ping]) =>
    checkup(name, async () => {
      const { version = UNREPORTED } = await bus.request(ping, {}, PING_TIMEOUT_MS);
      return `answers, so its settings are valid; version ${version}`;
    }),
  );
  const postgres = checkup('postgres', () => checkPostgres(databaseUrl));
  const stored = [
    checkup('sources', () => checkSources(databaseUrl)),
    checkup('pauses', () => checkPauses(databaseUrl)),
  ];
  const healthy = askGateway(baseUrl, health).then((body) => Health.parse(body));
  const redis = checkup('redis', () => checkRedis(healthy));
  const ledger = await bus.request(checkPayments, {}).catch(() => undefined);
  return Promise.all([
    checkup(
      'gateway',
      async () => `${await checkGateway(baseUrl, ledger)}; version ${(await healthy).version ?? UNREPORTED}`,
    ),
    ...services,
    postgres,
    redis,
    ledger
      ? { name: 'mode', ok: true, detail: `${ledger.mode}, on ${ledger.network}` }
      : { name: 'payments', ok: false, detail: 'The ledger did not answer, so they could not be checked.' },
    ...(ledger?.checkups ?? []),
    checkup('signing key', () => checkSigningKey(baseUrl)),
    ...stored,
  ]);
}

export const doctorCommand = new Command('doctor')
  .description('check that a running fleet can take payments and sign receipts; exits 1 if not')
  .addOption(dataDirOption())
  .action(async (options: TargetOptions) => {
    const [baseUrl, databaseUrl] = [targetUrl('PUBLIC_URL', options), targetUrl('DATABASE_URL', options)];
    const checkups = await withBus(targetUrl('NATS_URL', options), (bus) => examine(bus, baseUrl, databaseUrl));
    for (const { name, ok, detail } of checkups) console.log(`${ok ? 'ok  ' : 'FAIL'}  ${name.padEnd(16)}  ${detail}`);
    if (checkups.some(({ ok }) => !ok)) process.exitCode = 1;
  });
