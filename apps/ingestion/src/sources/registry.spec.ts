import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { datasets } from '@fairfeed/contracts/catalog';
import { sources } from './registry';
import { inWaves, nextSlot } from '../running/source-policy';

test('each file that defines a source is in the registry', async () => {
  const files = (readdirSync(__dirname, { recursive: true }) as string[]).filter(
    (file) =>
      /(?<!\.spec)\.ts$/.test(file) &&
      /^export const \w+.* = define(Curated)?Source\(/m.test(readFileSync(join(__dirname, file), 'utf8')),
  );
  const modules = await Promise.all(files.map((file) => import(join(__dirname, file))));
  const defined = modules.flatMap((module) => Object.values<any>(module)).filter((value) => value?.kind === 'source');

  expect(defined.length).toBeGreaterThan(0);
  expect(defined.filter((source) => !sources.includes(source)).map(({ id }) => id)).toEqual([]);
});

test('ids are unique, schedules parse, and sources wait only for sources that exist', () => {
  const ids = sources.map(({ id }) => id);
  const now = new Date();

  expect(new Set(ids).size).toBe(ids.length);
  expect(sources.filter((source) => nextSlot(source, now) <= now)).toEqual([]);
  expect(sources.flatMap(({ after = [] }) => after).filter((id) => !ids.includes(id))).toEqual([]);
  expect(inWaves(sources).flat()).toHaveLength(sources.length);
});

test('each dataset has one name and a source', () => {
  expect(new Set(datasets.map(({ name }) => name)).size).toBe(datasets.length);
  expect(
    datasets.filter((dataset) => !sources.some((source) => source.datasets.includes(dataset))).map(({ name }) => name),
  ).toEqual([]);
});
