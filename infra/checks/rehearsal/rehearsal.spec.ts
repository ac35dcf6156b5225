// Going live from an empty database: the real fetching code of every source, against a stand-in, on a simulated clock.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addDays, dayOf } from '@fairfeed/contracts';
import { Database } from '@fairfeed/database';
import { Heads, readSourceHeads, Reads, SANCTIONS_LIST_VIEW, Snapshots } from '@fairfeed/datastore';
import { createTestDatabase, sharedServers } from '@fairfeed/local-servers/testing';
import { writeSamples } from '@fairfeed/samples';
import { Upstreams as Transports } from '../../../apps/ingestion/src/collecting/upstream/upstreams';
import { Runner } from '../../../apps/ingestion/src/running/runner';
import { readyAmong } from '../../../apps/ingestion/src/running/source-policy';
import { SourceTable } from '../../../apps/ingestion/src/running/source-table';
import { sources } from '../../../apps/ingestion/src/sources/registry';
import { runHandler } from '../../../apps/verdict-engine/src/answering/run-handler';
import * as areas from '../../../apps/verdict-engine/src/routes';
import { StandIn } from './stand-in';
import { KEV, PAST_MODEL, Upstreams } from './upstreams';

const MINUTE = 60_000;
const HOURS_PLAYED = 8;
const MANNERS = {
  limits: { 'raw.githubusercontent.com': 40, 'api.github.com': 60 },
  forbidding: ['www.cisa.gov'],
  redirecting: ['models.dev', 'epoch.ai'],
  slow: ['export.arxiv.org', 'registry.modelcontextprotocol.io'],
  cutting: ['storage.googleapis.com', 'deprecations.info'],
};

const spend = (ms) => jest.setSystemTime(Date.now() + ms);
let mockWhileWaiting = async () => {};
jest.mock('node:timers/promises', () => ({
  ...jest.requireActual('node:timers/promises'),
  setTimeout: async (ms) => {
    jest.setSystemTime(Date.now() + ms);
    await mockWhileWaiting();
  },
}));

const samples = mkdtempSync(join(tmpdir(), 'fairfeed-rehearsal-'));
const handlers: any[] = Object.values(areas).flatMap((area) => Object.values(area));
const minutes: Record<string, number> = {};
const listAges: number[] = [];
const imports = new Map();
let upstreams, standIn, stored, database, engine, transports, table, runner, startedAt;

async function ask(path, query) {
  const handler = handlers.find(({ endpoint }) => endpoint?.path === path);
  const heads = new Heads(await readSourceHeads(engine.pool));
  const context: any = {
    database: engine.pool,
    snapshots: new Snapshots(engine.pool),
    heads,
    reads: new Reads(),
    now: new Date(),
  };
  const { bytes, noCharge } = await runHandler(handler, { query, caller: { address: '' } } as any, context);
  return { ...JSON.parse(Buffer.from(bytes).toString()), noCharge };
}

/** Runs what is due in one of the scheduler's two lanes. */
async function runLane(urgent) {
  for (const source of readyAmong(table.running, await table.due())) {
    if (Boolean(source.urgent) !== urgent) continue;
    await runner.run(source, { onlyIfDue: true });
    if (source.id === 'ofac-addresses') minutes.sanctions ??= (Date.now() - startedAt) / MINUTE;
  }
}

/** The urgent lane goes on while a source of the other one waits. */
async function besideUrgentLane(work) {
  let isRunning = false;
  mockWhileWaiting = async () => {
    if (isRunning) return;
    isRunning = true;
    await runLane(true).finally(() => (isRunning = false));
  };
  await work().finally(() => (mockWhileWaiting = async () => {}));
}

async function importHistory() {
  for (const source of table.running.filter(({ history }) => history)) {
    for (let last = imports.get(source.id); !last || (last.nextAt <= Date.now() && !last.isDone);) {
      const progress = await runner.backfill(source, addDays(dayOf(startedAt), -90));
      const restMs = progress.waitMs || (progress.problem ? 15 * MINUTE : 0);
      last = { ...progress, nextAt: Date.now() + restMs, isDone: !restMs && progress.done >= progress.total };
      imports.set(source.id, last);
    }
  }
}

/** What is published upstream in the middle of the rehearsal, and how to tell that it has arrived. */
const NEWS = {
  malware: {
    afterMinutes: 31,
    publish: () =>
      upstreams.publishAdvisory({
        id: 'MAL-2099-1',
        modified: new Date().toISOString(),
        published: new Date().toISOString(),
        summary: 'Malicious code in sample-thief (invented)',
        affected: [
          {
            package: { ecosystem: 'npm', name: 'sample-thief' },
            ranges: [{ type: 'SEMVER', events: [{ introduced: '0' }] }],
          },
        ],
      }),
    hasArrived: async () =>
      (
        await ask('/api/premium/security/package-verdict', {
          package: 'sample-thief',
          ecosystem: 'npm',
          version: '1.0.0',
        }).catch((refusal) => refusal.fields)
      ).verdict === 'BLOCK',
  },
  kev: {
    afterMinutes: 10,
    publish() {
      const feed = upstreams.read(KEV);
      const added = {
        ...feed.vulnerabilities[0],
        cveID: 'CVE-2099-0001',
        product: 'Sample product (invented)',
        dateAdded: dayOf(new Date()),
      };
      upstreams.publish(KEV, {
        ...feed,
        dateReleased: new Date().toISOString(),
        vulnerabilities: [added, ...feed.vulnerabilities],
      });
    },
    hasArrived: async () => JSON.stringify(await ask('/api/security/kev', {})).includes('CVE-2099-0001'),
  },
};

beforeAll(async () => {
  writeSamples(samples);
  stored = await createTestDatabase();
  const real = ['hrtime', 'nextTick', 'performance', 'queueMicrotask', 'setImmediate', 'clearImmediate'];
  jest.useFakeTimers({ doNotFake: [...real, 'setInterval', 'clearInterval', 'setTimeout', 'clearTimeout'] as any });
  startedAt = Date.now();
  upstreams = new Upstreams([samples, process.env.FAIRFEED_RECORDING].filter(Boolean));
  standIn = new StandIn((url) => upstreams.play(url), MANNERS, spend);
  const settings: any = {
    SERVICE_MODE: 'production',
    UPSTREAM_STAND_IN: await standIn.listen(),
    REDIS_URL: sharedServers().redisUrl,
  };
  process.env.CONTACT = 'operator@example.com';
  [database, engine] = [new Database(stored.urls.ingestion), new Database(stored.urls.engine)];
  transports = new Transports(settings);
  table = new SourceTable(database, settings, sources);
  runner = new Runner(database, { publish() {} } as any, transports, sources);
  await table.onModuleInit();

  const publishedAt = {};
  while (Date.now() < startedAt + HOURS_PLAYED * 60 * MINUTE) {
    await runLane(true);
    for (const [name, { afterMinutes, publish, hasArrived }] of Object.entries(NEWS)) {
      if (publishedAt[name] && !minutes[name] && (await hasArrived()))
        minutes[name] = (Date.now() - publishedAt[name]) / MINUTE;
      if (publishedAt[name] || Date.now() < startedAt + afterMinutes * MINUTE) continue;
      publish();
      publishedAt[name] = Date.now();
    }
    await besideUrgentLane(async () => {
      await runLane(false);
      await importHistory();
    });
    const [{ as_of }] = await stored.query(`SELECT min(as_of) AS as_of FROM ${SANCTIONS_LIST_VIEW}`);
    listAges.push((Date.now() - as_of) / MINUTE);
    // Once the news is in, the hours until the sanctions list's next poll can pass more coarsely.
    spend(minutes.malware && minutes.kev ? 10 * MINUTE : MINUTE / 2);
  }
  console.log('Minutes of the clock until each arrived:', minutes);
}, 1_800_000);

afterAll(async () => {
  standIn.close();
  transports.onApplicationShutdown();
  await Promise.all([database.close(), engine.close()]);
  rmSync(samples, { recursive: true });
});

test('the stand-in showed each of its manners', () => {
  expect(standIn.seen.map(({ status }) => status)).toEqual(
    expect.arrayContaining([200, 206, 302, 304, 403, 429, 'cut']),
  );
});

test('every source that needs no key loads', async () => {
  const heads = await readSourceHeads(database.pool);
  const unloaded = table.running.filter(({ id }) => !heads.find((head) => head.id === id).success);

  expect(unloaded.map(({ id }) => id)).toEqual([]);
});

test('no host’s limit is broken after its first 429', () => {
  const refusing = standIn.seen.flatMap(({ status, url }) => (status === 429 ? url.host : []));

  expect(refusing).toEqual([...new Set(refusing)]);
});

test('the sanctions list that purchases need loads in the first minute, and misses no poll by more than an hour', () => {
  expect(minutes.sanctions).toBeLessThan(1);
  expect(Math.max(...listAges)).toBeLessThan(7 * 60);
});

test('a malware report blocks within 15 minutes, and a KEV addition arrives within 75', () => {
  expect(minutes.malware).toBeLessThanOrEqual(15);
  expect(minutes.kev).toBeLessThanOrEqual(75);
});

test('a price series covers 90 days, at each day’s own price, and is billable', async () => {
  const daysBack = (days) => addDays(dayOf(startedAt), -days);
  const series = await ask('/api/premium/history/pricing/series', {
    model: PAST_MODEL,
    from: daysBack(90),
    to: daysBack(1),
  });
  const prices = Object.fromEntries(series.points.map(({ date, input }) => [date, input]));

  expect(series).toMatchObject({ noCharge: null, coverage: { covered_days: 90 } });
  expect([90, 61, 60, 11, 10, 1].map((days) => prices[daysBack(days)])).toEqual([120, 120, 60, 60, 10, 10]);
});

test.each(['anthropic', 'openai'])('the uptime that %s reports covers 90 days, and is billable', async (provider) => {
  const range = { from: addDays(dayOf(startedAt), -90), to: addDays(dayOf(startedAt), -1) };

  expect(await ask('/api/premium/history/status/uptime', { provider, ...range })).toMatchObject({
    noCharge: null,
    provider_reported: { basis: 'provider-reported', covered_days: 90 },
  });
});

test.each(['federal-ai-policy', 'research/citation-velocity', 'research/velocity'])('%s is billable', async (route) => {
  expect(await ask(`/api/premium/${route}`, {})).toMatchObject({ noCharge: null });
});

test('imported history is not in the change feed', async () => {
  const feed = await ask('/api/premium/changes', { datasets: 'model-prices', since: addDays(dayOf(startedAt), -89) });

  expect(feed.changes).toEqual([]);
});
