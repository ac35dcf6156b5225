// Each source reads its samples, and then reads them again with one value of one row given the wrong type.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { modelDeprecations } from '@fairfeed/contracts/models';
import { ADVISORIES, kevEntries } from '@fairfeed/contracts/security';
import { Database } from '@fairfeed/database';
import { declareSources, findChanges, lastCaptureNumber } from '@fairfeed/datastore';
import { createTestDatabase } from '@fairfeed/local-servers/testing';
import { writeSamples } from '@fairfeed/samples';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { Recording } from '../collecting/upstream/recording';
import { runSource } from '../running/run-source';
import { inWaves } from '../running/source-policy';
import { sources } from './registry';

const RUNS_PER_SOURCE = Number(process.env.DAMAGE_RUNS ?? 2);
/** What gates judge by. While these records stand as they were, no gate can have become more lenient. */
const JUDGED_BY = [kevEntries, modelDeprecations, ...Object.values(ADVISORIES)];

const directory = mkdtempSync(join(tmpdir(), 'fairfeed-damage-'));
writeSamples(directory);
const oldestFirst = JSON.parse(readFileSync(join(directory, 'manifest.json'), 'utf8')).sort((a, b) =>
  a.captured_at.localeCompare(b.captured_at),
);
const entries: any[] = [...new Map(oldestFirst.map((entry) => [entry.url, entry])).values()];
writeFileSync(join(directory, 'manifest.json'), JSON.stringify(entries));

/** An answer as one JSON value, with a way to write it back. An archive is an object of its members. */
function openAnswer({ file }) {
  const path = join(directory, file);
  const bytes = readFileSync(path);
  const mapValues = (object, change) =>
    Object.fromEntries(Object.entries(object).map(([name, value]) => [name, change(value)]));
  const isArchive = bytes.subarray(0, 2).toString() === 'PK';
  try {
    const value = isArchive
      ? mapValues(unzipSync(bytes), (member) => JSON.parse(strFromU8(member)))
      : JSON.parse(bytes.toString());
    const encode = (next) =>
      isArchive ? zipSync(mapValues(next, (member) => strToU8(JSON.stringify(member)))) : JSON.stringify(next);
    return [{ value, write: (next) => writeFileSync(path, encode(next)), restore: () => writeFileSync(path, bytes) }];
  } catch {
    return [];
  }
}

const pathsIn = (value, path = []) =>
  value && typeof value === 'object'
    ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsIn(value[key], [...path, key])])
    : [];

function damage(document, path) {
  const copy = structuredClone(document);
  const parent = path.slice(0, -1).reduce((value, key) => value[key], copy);
  const held = parent[path.at(-1)];
  parent[path.at(-1)] = held && typeof held === 'object' ? 'damaged' : { damaged: true };
  return copy;
}

const answersOf = (source) =>
  entries.filter(({ url }) => source.urls.some((prefix) => url.startsWith(prefix))).flatMap(openAnswer);
const damageable = inWaves(sources)
  .flat()
  .filter((source) => answersOf(source).length > 0);
let database;

async function poll(source) {
  const session = await database.pool.connect();
  await runSource({
    source,
    session,
    openTransport: () => Recording.load(directory),
    countsFrom: (_time, now) => now,
    acceptShrink: false,
    dependents: [],
    signal: new AbortController().signal,
    onCommit: () => {},
  }).finally(() => session.release());
}

beforeAll(async () => {
  database = new Database((await createTestDatabase()).urls.ingestion);
  await declareSources(
    database,
    sources.map((source) => ({ ...source, offReason: null })),
    new Date(),
  );
  await poll(sources.find(({ id }) => id === 'package-cohort'));
});
afterAll(async () => {
  await database.close();
  rmSync(directory, { recursive: true });
});

test.each(damageable.map((source) => [source.id, source]))(
  '%s publishes no removal, and changes nothing that a gate judges by',
  async (_id, source) => {
    const places = answersOf(source).flatMap((answer) => pathsIn(answer.value).map((path) => ({ answer, path })));
    const judged = source.datasets.some((dataset) => JUDGED_BY.includes(dataset));
    const faults = [];
    await poll(source);

    const numRuns = Math.min(places.length, RUNS_PER_SOURCE * (judged ? 10 : 1));
    for (const { answer, path } of fc.sample(fc.shuffledSubarray(places, { minLength: numRuns, maxLength: numRuns }), {
      seed: 14,
      numRuns: 1,
    })[0]) {
      const after = { capture: await lastCaptureNumber(database.pool) };
      answer.write(damage(answer.value, path));
      await poll(source);
      answer.restore();
      const changes = await findChanges(database.pool, source.datasets, { after });
      const wrong = changes.filter(
        ({ kind, dataset }) => kind === 'removed' || JUDGED_BY.some(({ name }) => name === dataset),
      );
      if (wrong.length) faults.push(`${path.join('.')}: ${wrong[0].dataset} ${wrong[0].key} was ${wrong[0].kind}`);
      if (changes.length) await poll(source);
    }

    expect(faults).toEqual([]);
  },
);
