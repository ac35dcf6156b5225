import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeSourcesPage } from './sources-page';

test('docs/operators/sources.md is current; if not, run "npm run docs:sources"', () => {
  expect(readFileSync(join(__dirname, '../../../../docs/operators/sources.md'), 'utf8')).toBe(writeSourcesPage());
});
