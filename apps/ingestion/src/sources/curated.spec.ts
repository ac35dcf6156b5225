import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineDataset } from '@fairfeed/contracts';
import { z } from 'zod';
import { fundingCommitmentsFile } from './companies/curated-capital';
import { collectFrom } from '../testing/collect-from';
import { defineCuratedSource, provenance } from '../collecting/curated';

const facts = defineDataset({
  name: 'facts',
  summary: '',
  record: z.object({ id: z.string(), ...provenance }),
  key: ({ id }) => id,
});
const CURATED_DIR = mkdtempSync(join(tmpdir(), 'fairfeed-curated-'));
const row = (id, checked = '2026-01-05') =>
  `- id: ${id}\n  source_url: https://example.org/${id}\n  checked_on: ${checked}\n`;
afterAll(() => rmSync(CURATED_DIR, { recursive: true }));

function load(text) {
  writeFileSync(join(CURATED_DIR, 'facts.yaml'), text);
  return collectFrom(defineCuratedSource({ file: 'facts.yaml', dataset: facts }), {}, { env: { CURATED_DIR } });
}

test("an operator's file loads as Windows saves it, and is as old as its oldest check", async () => {
  const run = await load(`\ufeff# Facts\n\n${row('a')}-\n${row('b', '3 January 2026')}`.replaceAll('\n', '\r\n'));

  expect(run.records(facts).map(({ id }) => id)).toEqual(['a', 'b']);
  expect(run.asOf).toEqual(new Date('2026-01-03'));
});

test.each([
  [row('a') + row('b', 'soon'), 'facts.yaml, row 2, field checked_on: Give a real date'],
  [row('a') + row('a'), 'facts.yaml, row 2: "a" is listed twice.'],
  ['- id: [a\n', 'facts.yaml: '],
  ['id: a\n', 'write a list of rows'],
])('a mistake is named (%#)', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
});

test('a misspelt optional field is named, not taken as absent', async () => {
  const fields = '  investor: A\n  recipient: B\n  amount_usd_max: 1\n  silicon_dependancy: tpu\n';
  writeFileSync(join(CURATED_DIR, 'funding-commitments.yaml'), row('a') + fields);

  await expect(collectFrom(fundingCommitmentsFile, {}, { env: { CURATED_DIR } })).rejects.toThrow(
    /row 1.*silicon_dependancy/,
  );
});
