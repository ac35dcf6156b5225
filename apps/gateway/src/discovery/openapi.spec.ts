import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { endpoints } from '@fairfeed/contracts/catalog';
import { Validator } from '@seriousme/openapi-schema-validator';
import { errorReference, surfaceOf } from './api-surface';
import { describeApi } from './openapi';

const committed = (name) => readFileSync(join(__dirname, '../../../../docs', name), 'utf8');
const document = () =>
  JSON.parse(JSON.stringify(describeApi({ name: 'Fairfeed', url: 'https://api.example' }, new Date())));
const lostFrom = (current) => {
  const surface = new Set(surfaceOf(current));
  return surfaceOf(JSON.parse(committed('openapi.json'))).filter((line) => !surface.has(line));
};

test('the document is valid OpenAPI 3.1, with one id for each operation', async () => {
  expect(await new Validator().validate(document())).toEqual({ valid: true });
  expect(new Set(endpoints.map(({ name }) => name)).size).toBe(endpoints.length);
});

test('a paid operation states its price, its 402 and what it needs', () => {
  const operation = document().paths['/api/premium/security/package-verdict'].get;

  expect(operation['x-payment-info'].price.amount).toBe('0.02');
  expect(operation.responses).toHaveProperty('402');
  expect(operation.parameters.filter(({ required }) => required).map(({ name }) => name)).toEqual([
    'package',
    'ecosystem',
  ]);
  expect(operation.parameters[1]).toMatchObject({ schema: { enum: ['PyPI', 'npm'] }, example: 'PyPI' });
});

test('no route, parameter or field of the committed copy has gone', () => {
  expect(lostFrom(document())).toEqual([]);
});

test('the committed copy lacks nothing, so it guards the whole API: run `npm run docs:api` after adding to it', () => {
  const guarded = new Set(surfaceOf(JSON.parse(committed('openapi.json'))));

  expect(surfaceOf(document()).filter((line) => !guarded.has(line))).toEqual([]);
});

test('the loss of a route, a parameter or a field is noticed', () => {
  const changed = document();
  const { get } = changed.paths['/api/security/kev'];
  delete changed.paths['/api/health'];
  delete get.responses[200].content['application/json'].schema.properties.most_recent.items.properties.dueDate;
  get.parameters = [];

  expect(lostFrom(changed)).toEqual(
    expect.arrayContaining(
      [/\/api\/health$/, /parameters\/limit$/, /properties\/dueDate$/].map((line) => expect.stringMatching(line)),
    ),
  );
});

test("an operation's description has its contract's notes, and then its floor", () => {
  expect(document().paths['/api/premium/attention/series'].get.description.split('\n\n')).toEqual([
    expect.stringContaining("as of that day's last poll"),
    'It is free with fewer than two points.',
  ]);
});

test('each route and curated file that a note names exists', () => {
  const named = (pattern) => endpoints.flatMap(({ notes }) => notes.join(' ').match(pattern) ?? []);
  const [routes, files] = [named(/(?<=`)\/api\/[^`]+/g), named(/[\w-]+\.yaml/g)];

  expect(Math.min(routes.length, files.length)).toBeGreaterThan(10);
  expect(routes.filter((route) => !endpoints.some(({ path }) => path === route))).toEqual([]);
  expect(files.filter((file) => !existsSync(join(__dirname, '../../../ingestion/curated', file)))).toEqual([]);
});

test('the committed copy describes each route as its contract does: run `npm run docs:api` after changing a note', () => {
  const descriptions = ({ paths }) =>
    Object.values(paths).flatMap((item) => Object.values(item).flatMap(({ description }) => description ?? []));

  expect(descriptions(JSON.parse(committed('openapi.json')))).toEqual(descriptions(document()));
});

test('the page of errors is current; if not, run `npm run docs:api`', () => {
  expect(committed('buyers/errors.md')).toBe(errorReference());
});
