import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalJson, requestHash, verifyReceipt } from '.';

const vectors = JSON.parse(readFileSync(join(__dirname, '../test-vectors.json'), 'utf8'));

test.each<any>(vectors.canonical)('$json is $canonical', ({ json, canonical }) => {
  expect(canonicalJson(JSON.parse(json))).toBe(canonical);
});

test.each<any>(vectors.requests)('the hash of $hashed', (request) => {
  expect(requestHash(request)).toBe(request.hash);
});

test.each<any>(vectors.answers)('$about: $fault', ({ text, fault }) => {
  expect((verifyReceipt(text, { keys: vectors.keys }) as any).error ?? null).toBe(fault);
});
