import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineDataset } from '@fairfeed/contracts';
import { Database } from '@fairfeed/database';
import { countTags, findChanges, findRecords, readSourceHeads } from '@fairfeed/datastore';
import { createTestDatabase } from '@fairfeed/local-servers/testing';
import { z } from 'zod';
import { defineSource } from '../collecting';
import { Recording } from '../collecting/upstream/recording';
import { runSource } from './run-source';

const Item = z.object({ id: z.string(), value: z.unknown() });
const items = defineDataset({
  name: 'items',
  summary: '',
  record: Item,
  key: (item) => item.id,
  index: (item) => ({ tags: [`id:${item.id}`], text: String(item.value) }),
});
const URL = 'https://upstream.example/items.json';
const root = mkdtempSync(join(tmpdir(), 'fairfeed-runner-'));
let database;
let made = 0;

beforeAll(async () => {
  database = new Database((await createTestDatabase()).urls.ingestion);
});
afterAll(async () => {
  await database.close();
  rmSync(root, { recursive: true });
});

const readWhole = async ({ http, snapshot, keepValid }) =>
  snapshot(items, keepValid(Item, await http.json(URL, z.array(z.unknown()))));

async function setUp(collect = readWhole, { sandbox = true } = {}) {
  const id = `source-${made++}`;
  const directory = mkdtempSync(join(root, 'recording-'));
  const manifest = [];
  const source = defineSource({
    id,
    attribution: { source: 's', source_url: null, license: 'l', redistribution: 'unknown' },
    schedule: '0 * * * *',
    datasets: [items],
    urls: [URL],
    provenOnRealAnswer: false,
    collect,
  });
  await database.pool.query(
    `INSERT INTO data.source (id, datasets, attribution, schedule, due_at) VALUES ($1, '{items}', $2, '', now())`,
    [id, source.attribution],
  );
  const sources = [id];
  return {
    record(day, body, url = URL) {
      const file = `${manifest.length}.json`;
      writeFileSync(join(directory, file), typeof body === 'string' ? body : JSON.stringify(body));
      manifest.push({ url, file, captured_at: `${day}T00:00:00Z` });
      writeFileSync(join(directory, 'manifest.json'), JSON.stringify(manifest));
    },
    async run(acceptShrink = false) {
      const session = await database.pool.connect();
      const captures = [];
      const onCommit = (capture, committed) => captures.push({ ...capture, ...committed });
      await runSource({
        source,
        session,
        countsFrom: (time, now) => (sandbox ? now : time),
        acceptShrink,
        dependents: [],
        signal: new AbortController().signal,
        openTransport: () => Recording.load(directory),
        onCommit,
      }).finally(() => session.release());
      return captures;
    },
    values: async (validity?, filter = {}) =>
      Object.fromEntries(
        (await findRecords(database.pool, items, { sources, ...filter }, validity)).map(({ body }) => [
          body.id,
          body.value,
        ]),
      ),
    changes: (filter = {}) => findChanges(database.pool, [items], { sources, ...filter }),
    head: async () => (await readSourceHeads(database.pool)).find((head) => head.id === id),
    sources,
  };
}

const rows = (values) => Object.entries(values).map(([id, value]) => ({ id, value }));
const many = (count) => Array.from({ length: count }, (_, index) => ({ id: `k${index}`, value: index }));

test('a recording is replayed oldest first, and only changes are written', async () => {
  const upstream = await setUp();
  upstream.record('2020-02-01', rows({ a: 1, b: 3, d: 4 }));
  upstream.record('2020-01-01', rows({ a: 1, b: 2, c: 3 }));

  const captures = await upstream.run();

  expect(captures.map(({ added, changed, removed, backfill }) => [added, changed, removed, backfill])).toEqual([
    [3, 0, 0, true],
    [1, 1, 1, true],
    [0, 0, 0, false],
  ]);
  expect(await upstream.values()).toEqual({ a: 1, b: 3, d: 4 });
  expect(await upstream.values({ at: new Date('2020-01-31') })).toEqual({ a: 1, b: 2, c: 3 });
  expect(await upstream.values({ afterCapture: captures[0].number })).toEqual({ a: 1, b: 2, c: 3 });
  expect(await upstream.values({ at: new Date('2019-12-31') })).toEqual({});
  expect(await upstream.run()).toHaveLength(1);
});

test('the first capture is a baseline, and changes page without gap or repeat', async () => {
  const upstream = await setUp();
  upstream.record('2020-01-01', rows({ a: 1, b: 2, c: 3 }));
  upstream.record('2020-02-01', rows({ a: 1, b: 3, d: 4 }));
  await upstream.run();

  const first = await upstream.changes({ limit: 2 });
  const rest = await upstream.changes({ after: first[1].position });

  expect(
    [...first, ...rest].map(({ key, kind, before, after }) => [key, kind, before?.value, after?.value]).sort(),
  ).toEqual([
    ['b', 'changed', 2, 3],
    ['c', 'removed', 3, undefined],
    ['d', 'added', undefined, 4],
  ]);
});

test.each([
  ['an HTML page', '<html>Maintenance</html>', 'malformed'],
  ['rows of another shape', many(30).map(({ id }) => ({ name: id })), 'malformed'],
  ['a snapshot that lost most of its rows', many(5), 'shrunken'],
])('%s changes no record and does not renew freshness', async (_name, body, failure) => {
  const upstream = await setUp();
  upstream.record('2020-01-01', many(30));
  await upstream.run();
  const before = await upstream.head();
  upstream.record('2020-01-02', body);

  expect(await upstream.run()).toMatchObject([{ outcome: 'failed', failure }]);
  expect(Object.keys(await upstream.values())).toHaveLength(30);
  expect((await upstream.head()).success).toEqual(before.success);
});

test('an operator can accept a shrunken snapshot', async () => {
  const upstream = await setUp();
  upstream.record('2020-01-01', many(30));
  await upstream.run();
  upstream.record('2020-01-02', many(5));

  expect(await upstream.run(true)).toMatchObject([{ outcome: 'ok', removed: 25 }]);
});

test('a bad row is dropped and counted, unstorable text is mended, and key order is no change', async () => {
  const upstream = await setUp();
  upstream.record('2020-01-01', [
    { id: 'a', value: { x: 1, y: 2 } },
    { id: 7 },
    { id: 'b', value: 'nul\0 half\ud83d' },
  ]);
  upstream.record('2020-01-02', [
    { id: 'a', value: { y: 2, x: 1 } },
    { id: 'b', value: 'nul\0 half\ud83d' },
  ]);

  expect(await upstream.run()).toMatchObject([{ dropped: 1, added: 2 }, { changed: 0 }, { changed: 0 }]);
  expect((await upstream.values()).b).toBe('nul half\ufffd');
});

test('a partition that cannot be read keeps its records, and an append closes nothing', async () => {
  const upstream = await setUp(async ({ http, part, snapshot, append }) => {
    const read = (name) => http.json(`${URL}?part=${name}`, z.array(Item));
    await part('whole', async () => snapshot(items, await read('whole'), { partition: 'whole' }));
    await part('window', async () => append(items, await read('window'), { partition: 'window' }));
  });
  upstream.record('2020-01-01', rows({ a: 1 }), `${URL}?part=whole&api_key=secret`);
  upstream.record('2020-01-01', rows({ x: 1 }), `${URL}?part=window`);
  upstream.record('2020-01-02', 'broken', `${URL}?part=whole`);
  upstream.record('2020-01-02', rows({ y: 2 }), `${URL}?part=window`);

  expect((await upstream.run()).map(({ outcome }) => outcome)).toEqual(['ok', 'partial', 'partial']);
  expect(await upstream.values()).toEqual({ a: 1, x: 1, y: 2 });
});

test('outside the sandbox a recording is as old as its entry, and the capture has the hash of its bytes', async () => {
  const upstream = await setUp(readWhole, { sandbox: false });
  const body = JSON.stringify(rows({ a: 1 }));
  upstream.record('2020-01-01', body);
  await upstream.run();

  expect((await upstream.head()).success).toMatchObject({
    asOf: new Date('2020-01-01'),
    sha256: createHash('sha256').update(body).digest('hex'),
  });
});

test('records are found by tag and by words', async () => {
  const upstream = await setUp();
  upstream.record('2020-01-01', rows({ a: 'Running agents', b: 'Model prices' }));
  await upstream.run();

  expect(await upstream.values({}, { tags: ['id:b'] })).toEqual({ b: 'Model prices' });
  expect(await upstream.values({}, { anyWords: ['agent', "'); --"] })).toEqual({ a: 'Running agents' });
  expect([...(await countTags(database.pool, items, 'id:', { sources: upstream.sources }))]).toEqual([
    ['a', 1],
    ['b', 1],
  ]);
});

test('captures that commit at once are numbered without a gap', async () => {
  const upstreams = await Promise.all([1, 2, 3, 4].map(() => setUp()));
  for (const upstream of upstreams) upstream.record('2020-01-01', many(50));

  const numbers = (await Promise.all(upstreams.map((upstream) => upstream.run()))).flat().map(({ number }) => number);

  expect(new Set(numbers).size).toBe(8);
  expect(Math.max(...numbers) - Math.min(...numbers)).toBe(7);
});
