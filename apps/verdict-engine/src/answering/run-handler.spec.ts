import { defineDataset, defineEndpoint, paid } from '@fairfeed/contracts';
import { z } from 'zod';
import { billable, defineHandler } from '.';
import { Heads, Reads } from '@fairfeed/datastore';
import { AnswerCache } from './answer-cache';
import { runHandler } from './run-handler';

const NOW = new Date('2026-06-01T12:00:00Z');
const dataset = (name, more = {}) => defineDataset({ name, summary: '', record: z.object({}), key: () => '', ...more });
const [status, prices, news] = [dataset('status'), dataset('prices'), dataset('news', { freshWhen: 'any-source' })];
const ask = { endpoint: 'GET /x', requestId: 'r', query: {}, caller: { address: '' } };

function head(id, name, minutesOld, more = {}) {
  const asOf = minutesOld === null ? null : new Date(NOW.getTime() - minutesOld * 60_000);
  const attribution = { source: id, source_url: null, license: '', redistribution: 'unknown' as const };
  return {
    id,
    datasets: [name],
    attribution,
    offReason: null,
    lastCapture: 1,
    lastChange: 1,
    failure: null,
    success: { capturedAt: NOW, asOf, sha256: id },
    ...more,
  };
}

async function answer(
  sources,
  { datasets = [status], read = (store) => store.about(datasets[0]), grounds = {}, contract = {} } = {},
) {
  const endpoint = defineEndpoint({
    path: '/x',
    summary: '',
    access: paid(1),
    datasets,
    maxAgeSeconds: 1800,
    response: z.object({ n: z.number() }),
    ...contract,
  });
  const handler = defineHandler(endpoint, {
    load: async (_input, store) => read(store),
    decide: () => billable({ n: 1 }, grounds),
  });
  const sealed = await runHandler(handler, ask, {
    heads: new Heads(sources),
    reads: new Reads(),
    snapshots: { untilNextCapture: async () => [] },
    now: NOW,
  } as any);
  return { ...sealed, body: JSON.parse(Buffer.from(sealed.bytes).toString()) };
}

test('an answer within its limit is billable, and names its evidence', async () => {
  const { noCharge, body } = await answer([head('a', 'status', 30)]);

  expect(noCharge).toBeNull();
  expect(body).toEqual({
    ok: true,
    n: 1,
    freshness: { as_of: '2026-06-01T11:30:00.000Z', max_age_seconds: 1800, fresh: true },
    evidence: [{ source: 'a', captured_at: NOW.toISOString(), sha256: 'a' }],
    attribution: { source: 'a', source_url: null, license: '', redistribution: 'unknown' },
  });
});

test.each([31, null])('data %s minutes old is served stale and free', async (age) => {
  expect(await answer([head('a', 'status', age)])).toMatchObject({
    status: 200,
    noCharge: 'stale_data',
    body: { stale: true, n: 1 },
  });
});

test('another dataset that was read is held to its own limit, unless it was read aside', async () => {
  const read = (store) => [store.about(status), store.about(prices)];
  const withPrices = (hoursOld) => [head('a', 'status', 1), head('b', 'prices', hoursOld * 60)];

  expect((await answer(withPrices(35), { read })).noCharge).toBeNull();
  expect((await answer(withPrices(37), { read })).noCharge).toBe('stale_data');
  expect((await answer(withPrices(37), { read: (store) => store.aside.about(prices) })).noCharge).toBeNull();
});

test('an optional dataset is done without only while it is off', async () => {
  const quick = dataset('status', { maxAgeSeconds: 1800 });
  const route = {
    datasets: [quick, prices],
    contract: { optional: [quick] },
    read: (store) => [store.about(quick), store.about(prices)],
  };
  const withStatus = (minutesOld, more = {}) =>
    answer([head('a', 'status', minutesOld, more), head('b', 'prices', 600)], route);

  expect(await withStatus(31, { offReason: 'sell its licence' })).toMatchObject({
    noCharge: null,
    body: { evidence: [{ source: 'b' }] },
  });
  expect((await withStatus(31)).noCharge).toBe('stale_data');
  await expect(withStatus(1, { success: null })).rejects.toMatchObject({ code: 'dataset_not_ready' });
});

test('one live source is enough for some datasets, unless the answer rests on the dead one', async () => {
  const sources = [head('live', 'news', 1), head('dead', 'news', 999)];

  expect((await answer(sources, { datasets: [news] })).noCharge).toBeNull();
  expect(
    (await answer(sources, { datasets: [news], grounds: { restsOn: [{ dataset: news, sources: ['live', 'dead'] }] } }))
      .noCharge,
  ).toBe('stale_data');
});

test('a window is settled only once the data has been read past its end', async () => {
  const upTo = (to) => ({ contract: { window: () => ({ of: status, from: to, to }) } });

  // The last reading was at 02:00 today, or at 19:21 yesterday.
  expect(await answer([head('a', 'status', 600)], upTo('2026-05-31'))).toMatchObject({
    noCharge: null,
    maxAgeSeconds: null,
  });
  expect(await answer([head('a', 'status', 999)], upTo('2026-05-31'))).toMatchObject({ noCharge: 'stale_data' });
});

test('an answer is as old as the partition that it rests on, and a list as most of its partitions', async () => {
  const monthAgo = '2026-05-01T00:00:00.000Z';
  const missing = (...names) => {
    const parts = { status: { read: 2, missed: Object.fromEntries(names.map((name) => [name, monthAgo])) } };
    return [head('a', 'status', 1, { success: { capturedAt: NOW, asOf: NOW, sha256: 'a', parts } })];
  };
  const on = (basis) => ({ grounds: { restsOn: [{ dataset: status, ...basis }] } });
  const listed = (...names) => on({ listed: names.map((partition) => ({ source: 'a', partition })) });

  expect((await answer(missing('x', 'y'))).noCharge).toBeNull();
  expect((await answer(missing('x', 'y', 'z'))).body.freshness).toMatchObject({ as_of: monthAgo, fresh: false });
  expect((await answer(missing('x'), on({ partitions: ['x', 'read'] }))).noCharge).toBe('stale_data');
  expect((await answer(missing('x', 'y', 'z'), on({ partitions: ['read'] }))).noCharge).toBeNull();
  expect((await answer(missing('x'), listed('x', 'read'))).noCharge).toBeNull();
  expect((await answer(missing('x'), listed('x', 'x', 'read'))).noCharge).toBe('stale_data');
});

test('a dataset that the contract names but the answer never read is no evidence, and cannot make it stale', async () => {
  const { noCharge, body } = await answer([head('a', 'status', 1), head('b', 'prices', 9999)], {
    datasets: [status, prices],
  });

  expect(noCharge).toBeNull();
  expect(body.evidence.map(({ source }) => source)).toEqual(['a']);
});

test('under its floor an answer is free, and says what it lacks', async () => {
  const series = (found) =>
    answer([head('a', 'status', 1)], { contract: { floor: { kind: 'series' } }, grounds: { found } });

  expect((await series(2)).noCharge).toBeNull();
  expect(await series(1)).toMatchObject({
    noCharge: 'empty_result',
    body: { empty_reason: expect.stringContaining('two points') },
  });
  expect((await series(undefined)).noCharge).toBe('empty_result');
});

test('a source that is off gives a free 503 that names the setting', async () => {
  await expect(answer([head('a', 'status', 1, { offReason: 'set SOME_KEY' })])).rejects.toMatchObject({
    status: 503,
    noCharge: 'upstream_failure',
    message: expect.stringContaining('set SOME_KEY'),
  });
});

test('a cached answer lapses when its data turns stale or is captured again', async () => {
  const sources = [head('a', 'status', 29.5)];
  const cache = new AnswerCache();
  cache.set(ask, await answer(sources), new Heads(sources), [status]);
  const after = (seconds) => new Date(NOW.getTime() + seconds * 1000);

  expect(cache.get(ask, new Heads(sources), after(29))).toBeDefined();
  expect(cache.get(ask, new Heads(sources), after(31))).toBeUndefined();
  expect(cache.get(ask, new Heads([{ ...sources[0], lastCapture: 2 }]), after(1))).toBeUndefined();
});
