import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { endpoints } from '@fairfeed/contracts/catalog';
import { settingsPage } from '../../../../infra/checks/settings-page';
import { ROOT } from '../paths';
import { MANUAL, proseOf, read } from './pages';

const PACKAGES = ['client', 'python-client', 'samples/facts'].map((name) => `packages/${name}/README.md`);
const ALERTS = 'infra/helm/fairfeed/alerts';

/** As GitHub makes them. */
const anchorsOf = (page) =>
  (proseOf(page).match(/(?<=^#+ ).+/gm) ?? []).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function leadsSomewhere(target) {
  const [path, anchor] = target.split('#');
  return existsSync(join(ROOT, path)) && (!anchor || anchorsOf(path).includes(anchor));
}

const linksOf = (page) =>
  (proseOf(page).match(/(?<=\]\()(?!https?:)[^)]+/g) ?? []).map((link) =>
    link.startsWith('#') ? page + link : join(dirname(page), link),
  );

test.each([...MANUAL, ...PACKAGES])('each link, path and script that %s names exists', (page) => {
  const paths = proseOf(page).match(/(?<=`)(apps|packages|infra|docs)\/[\w./-]+(?=`)/g) ?? [];
  const scripts = read(page).match(/(?<=npm run )\w[\w:]*(?![\w:]| -w)/g) ?? [];

  expect([...linksOf(page), ...paths].filter((target) => !leadsSomewhere(target))).toEqual([]);
  expect(Object.keys(JSON.parse(read('package.json')).scripts)).toEqual(expect.arrayContaining(scripts));
});

test('a missing page or heading is noticed', () => {
  expect(['docs/models.md#names', 'docs/models.md#nouns', 'docs/nouns.md'].map(leadsSomewhere)).toEqual([
    true,
    false,
    false,
  ]);
});

test('every page can be reached from the README', () => {
  const reached = new Set(['README.md']);
  for (const page of reached)
    for (const [path] of linksOf(page).map((link) => link.split('#'))) if (MANUAL.includes(path)) reached.add(path);

  expect(MANUAL.filter((page) => !reached.has(page))).toEqual([]);
});

test('the links in answers, alerts and the chart lead to their pages', () => {
  const targets = [
    'apps/verdict-engine/src/routes/models/scores/handlers.ts',
    'infra/helm/fairfeed/values.yaml',
    ...readdirSync(join(ROOT, ALERTS)).map((name) => `${ALERTS}/${name}`),
    ...PACKAGES,
  ].flatMap((file) => read(file).match(/docs\/[\w/-]+\.md(#[\w-]+)?/g) ?? []);

  // Release 0.1.0 served the first, and its alerts link to runbooks such as the second.
  expect(targets).toEqual(expect.arrayContaining(['docs/models.md#capability', 'docs/runbooks/fleet.md#servicedown']));
  expect(targets.filter((target) => !leadsSomewhere(target))).toEqual([]);
});

test('each route that the manual names exists', () => {
  const named = [
    ...MANUAL.flatMap((page) => proseOf(page).match(/(?<=`(GET |POST )?)\/api\/[\w/{}-]*[\w}](?=`)/g) ?? []),
    ...read('docs/buyers/questions.md')
      .match(/(?<=\? \| `)[^`]+/g)
      .map((path) => `/api/premium/${path}`),
  ];

  expect(named.filter((route) => !endpoints.some(({ path }) => path === route))).toEqual([]);
});

test('the page of settings is current; if not, run "npm run docs:settings"', () => {
  expect(read('docs/operators/settings.md')).toBe(settingsPage());
});
