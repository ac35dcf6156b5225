import { readFacts } from './bundle';
import { FORMATS } from './formats';

const facts = readFacts('packages/samples/facts/model-facts.json.br');

test("the bundle has o3's price on each side of its cut of June 2025, and no invented model", () => {
  const inputIn = (month: string) =>
    facts.litellm.find(({ at }) => at.startsWith(month)).rows.get('o3').input_cost_per_token;

  expect([inputIn('2025-05'), inputIn('2025-06')]).toEqual([10e-6, 2e-6]);
  expect([...facts.litellm.at(-1).rows.keys()].filter((key) => key.includes('sample-'))).toEqual([]);
});

test.each(['genai-prices', 'deprecations-info', 'epoch'] as const)(
  "%s's document reads back as the rows that it was written from",
  (source) => {
    const { rows } = facts[source].at(-1);
    const document = FORMATS[source].toDocument(rows, {});
    const bytes = ArrayBuffer.isView(document) ? (document as Uint8Array) : Buffer.from(JSON.stringify(document));

    expect(rows.size).toBeGreaterThan(100);
    expect(Object.fromEntries(FORMATS[source].toRows(bytes))).toEqual(Object.fromEntries(rows));
  },
);
