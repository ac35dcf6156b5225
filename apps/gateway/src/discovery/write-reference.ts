// `npm run docs:api` runs this from the project's root. It refuses to write a document that has lost something.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { errorReference, surfaceOf } from './api-surface';
import { describeApi } from './openapi';

const FILE = 'docs/openapi.json';

const { paths, ...rest } = JSON.parse(
  JSON.stringify(describeApi({ name: 'Fairfeed', url: 'http://127.0.0.1:8402' }, new Date('2027-01-01'))),
) as { paths: object };
const now = new Set(surfaceOf({ paths, ...rest }));
const lost = existsSync(FILE) ? surfaceOf(JSON.parse(readFileSync(FILE, 'utf8'))).filter((line) => !now.has(line)) : [];
if (lost.length) throw new Error(`Programs may rely on these, which are gone:\n${lost.join('\n')}`);

// One path a line keeps the file small and its differences readable.
const lines = Object.entries(paths).map(([path, item]) => `${JSON.stringify(path)}:${JSON.stringify(item)}`);
writeFileSync(FILE, `${JSON.stringify(rest).slice(0, -1)},"paths":{\n${lines.join(',\n')}\n}}\n`);
writeFileSync('docs/buyers/errors.md', errorReference());
