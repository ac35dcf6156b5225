import { dayOf, defineDataset } from '@fairfeed/contracts';
import { Database, isDatabaseOutage } from '@fairfeed/database';
import { createTestDatabase } from '@fairfeed/local-servers/testing';
import fc from 'fast-check';
import { z } from 'zod';
import { applyRetention, coverageOf, defineView, shortfall } from '.';
import { TestDataset } from './testing';

let url, database;
let made = 0;
beforeAll(async () => (database = new Database((url = (await createTestDatabase()).urls.ingestion))));
afterAll(() => database.close());

const Item = z.object({ id: z.string(), value: z.number(), at: z.string().optional() });
const define = (more = {}) =>
  defineDataset<any>({
    name: `items-${made++}`,
    summary: '',
    record: Item,
    key: ({ id }) => id,
    index: ({ id, at }) => ({ tags: [id], at }),
    ...more,
  });
const setUp = (more = {}) => new TestDataset(database, define(more)).declare();
const rows = (values) => Object.entries(values).map(([id, value]) => ({ id, value }));
const valuesOf = (found) => Object.fromEntries(found.map(({ body }) => [body.id, body.value]));
const noon = (day) => new Date(`2026-03-${day}T12:00:00Z`);

test('kept facts are gathered once for each capture, and count as read for all who ask', async () => {
  const items = await setUp();
  const gather = jest.fn(async (store) => valuesOf(await store.find(items.dataset)));
  const ask = async () => {
    const store = await items.open();
    return [await store.kept('values', gather), [...store.context.reads.datasets.keys()], gather.mock.calls.length];
  };

  await items.commit({ '': rows({ a: 1 }) });
  expect([await ask(), await ask()]).toEqual(Array(2).fill([{ a: 1 }, [items.dataset], 1]));
  await items.commit({ '': rows({ a: 2 }) });
  expect(await ask()).toEqual([{ a: 2 }, [items.dataset], 2]);
});

test('an answer read during a commit equals the answer before it', async () => {
  const items = await setUp();
  const { dataset } = items;
  const total = defineView([dataset], (all) => all.reduce((sum, { body }) => sum + body.value, 0));
  const today = { from: dayOf(new Date()), to: dayOf(new Date()) };
  const reads = [
    async (store) => valuesOf(await store.all(dataset)),
    async (store) => valuesOf(await store.find(dataset, { tags: ['a', 'b', 'c'] })),
    (store) => store.view(total),
    (store) => store.kept('count', (own) => own.count(dataset)),
    (store) => store.count(dataset),
    (store) => store.countTags(dataset, ''),
    (store) => store.versions(dataset, today),
    (store) => store.changes([dataset]),
    (store) => store.captureTimes(dataset, today),
    (store) => store.capturedDays(dataset, today),
    (store) => store.lastCapturedAt(dataset),
  ];
  const state = fc.dictionary(fc.constantFrom('a', 'b', 'c', 'd'), fc.nat(3));
  await items.commit({ '': rows({ a: 0 }) });

  await fc.assert(
    fc.asyncProperty(
      state,
      fc.shuffledSubarray(reads, { minLength: 5 }),
      fc.nat(4),
      fc.boolean(),
      async (next, chosen, cut, warmed) => {
        // Another process's memory, so that the answer to compare with leaves nothing behind for this one.
        const apart = await new TestDataset(database, dataset).open();
        const before = await Promise.all(chosen.map((read) => read(apart)));
        const store = await items.open();
        const during = [];
        for (const [place, read] of chosen.entries()) {
          if (place === cut) await items.commit({ '': rows(next) });
          if (place === cut && warmed) await reads[2](await items.open());
          during.push(await read(store));
        }

        expect(during).toEqual(before);
        expect(valuesOf(await (await items.open()).all(dataset))).toEqual({ ...next });
      },
    ),
    { seed: 14, numRuns: 25 },
  );
});

test('a partition that is not read ages by itself, and its days are not covered', async () => {
  const items = await setUp();
  const { dataset } = items;
  await items.commit({ x: rows({ a: 1 }), y: rows({ b: 1 }) }, noon('01'));
  await items.commit({ x: rows({ a: 1 }), z: rows({ c: 1 }) }, noon('02'));
  await items.commit({ x: rows({ a: 1 }), z: rows({ c: 1 }) }, noon('05'));
  const store = await items.open(noon('05'));
  const covered = async (partitions) =>
    (await store.coveredDays({ dataset, partitions }, { from: '2026-03-01', to: '2026-03-05' })).map((day) =>
      day.slice(8),
    );

  expect((await store.aged(dataset)).map(({ key, asOf, stale }) => [key, asOf, stale])).toEqual([
    ['a', noon('05').toISOString(), undefined],
    ['b', noon('01').toISOString(), true],
    ['c', noon('05').toISOString(), undefined],
  ]);
  expect([await covered(undefined), await covered(['y']), await covered(['z'])]).toEqual([
    ['01', '02', '05'],
    ['01'],
    ['02', '05'],
  ]);
  expect(store.isFresh(dataset)).toBe(true);

  await items.commit({ x: rows({ a: 1 }) }, noon('30'));
  expect((await items.open(noon('30'))).isFresh(dataset)).toBe(false);
});

test('a rewound store has the records and the evidence of its own time', async () => {
  const items = await setUp();
  await items.commit({ '': rows({ a: 1 }) }, noon('01'));
  await items.commit({ '': rows({ a: 2 }) }, noon('03'));
  const then = await (await items.open()).rewound(noon('02'));

  expect(valuesOf(await then.all(items.dataset))).toEqual({ a: 1 });
  expect(then.about(items.dataset).capturedAt).toBe(noon('01').toISOString());
});

test('old bodies are read through their upgrade, which is no change, though a real one beside it is', async () => {
  const items = await setUp();
  await items.commit({ '': rows({ a: 1, b: 2 }) }, noon('01'));
  const record = z.object({ id: z.string(), cents: z.number() });
  const upgrades = [({ id, value }) => ({ id, cents: value * 100 })];
  items.dataset = define({ name: items.dataset.name, record, upgrades });
  const read = async (time) => (await (await items.open()).at(time).find(items.dataset)).map(({ body }) => body.cents);

  expect(await read(noon('01'))).toEqual([100, 200]);
  const committed = await items.commit(
    {
      '': [
        { id: 'a', cents: 100 },
        { id: 'b', cents: 250 },
      ],
    },
    noon('02'),
  );

  expect(committed).toMatchObject({ added: 0, changed: 1, removed: 0 });
  expect(await (await items.open()).changes([items.dataset])).toMatchObject([
    { key: 'b', before: { cents: 200 }, after: { cents: 250 } },
  ]);
  expect([await read(noon('01')), await read(noon('02'))]).toEqual([
    [100, 200],
    [100, 250],
  ]);
});

describe('retention', () => {
  const keep = async (dataset) => {
    while (await applyRetention(database, [dataset], { now: new Date('2026-03-13'), keptDays: 10 }));
  };

  test("keeps the version of each day's end, and the feed still tells one story", async () => {
    const items = await setUp({ retention: { kind: 'daily-versions' } });
    const times = ['01T01', '01T02', '01T03', '01T04', '02T01', '02T02', '05T01', '05T02', '05T03'];
    for (const [value, time] of times.entries())
      await items.commit({ '': rows({ a: value }) }, new Date(`2026-03-${time}:00Z`));

    await keep(items.dataset);

    const store = await items.open();
    const changes = await store.changes([items.dataset]);
    expect(changes.map(({ before, after }) => [before.value, after.value])).toEqual([
      [0, 3],
      [3, 5],
      [5, 6],
      [6, 7],
      [7, 8],
    ]);
    expect(valuesOf(await store.at('2026-03-01').find(items.dataset))).toEqual({ a: 3 });
    expect(valuesOf(await store.at('2026-03-04').find(items.dataset))).toEqual({ a: 5 });
  });

  test('rolls old records up to days without losing their total', async () => {
    const into = define();
    const rollUp = (day, records) => [
      { id: day, at: `${day}T00:00:00Z`, value: records.reduce((sum, { value }) => sum + value, 0) },
    ];
    const items = await new TestDataset(database, define({ retention: { kind: 'rolled-up', into, rollUp } })).declare([
      into,
    ]);
    const dated = [
      ['01', 1],
      ['01', 2],
      ['02', 4],
      ['09', 8],
    ].map(([day, value]) => ({ id: `r${value}`, value, at: noon(day).toISOString() }));
    await items.commit({ '': dated }, noon('09'));

    await keep(items.dataset);

    const store = await items.open();
    expect(valuesOf(await store.find(into))).toEqual({ '2026-03-01': 3, '2026-03-02': 4 });
    expect(valuesOf(await store.find(items.dataset))).toEqual({ r8: 8 });
  });
});

describe('floors', () => {
  const today = '2026-03-30';
  const days = (first, last = 30) =>
    Array.from({ length: last - first + 1 }, (_, n) => dayOf(noon(String(first + n).padStart(2, '0'))));
  const over = (covered) => coverageOf({ from: '2026-03-10', to: today }, covered);

  test.each([
    ['every day', days(10), true],
    ['all but today', days(10, 29), true],
    ['all but two', [...days(10, 15), ...days(18)], true],
    ['the last week', days(24), false],
    ['both ends only', [...days(10, 11), ...days(29)], false],
  ])('silence, with %s watched', (_name, covered, isKnown) => {
    expect(shortfall({ kind: 'silence' }, { found: 0, coverage: over(covered), today }) === null).toBe(isKnown);
    expect(shortfall({ kind: 'silence' }, { found: 1, coverage: over(covered), today })).toBeNull();
  });

  test.each([
    ['2026-03-10', true],
    ['2026-03-05', true],
    ['2025-07-14', false],
    [null, false],
  ])('a change from a reading of %s', (earlier, isKnown) => {
    expect(shortfall({ kind: 'change' }, { found: 1, coverage: over(days(30)), earlier, today }) === null).toBe(
      isKnown,
    );
  });
});

test('a statement past its deadline is ended, counts as an outage, and spoils no later one', async () => {
  const hasty = new Database(url, undefined, 200);
  const error = await hasty.transaction((session) => session.query('SELECT pg_sleep(30)')).catch((thrown) => thrown);

  expect([error.code, isDatabaseOutage(error)]).toEqual(['57014', true]);
  expect((await hasty.pool.query('SELECT 1 AS one')).rows).toEqual([{ one: 1 }]);
  await hasty.close();
});
