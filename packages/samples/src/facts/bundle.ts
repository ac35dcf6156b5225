import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { z } from 'zod';

export type Fields = Record<string, unknown>;
/** What one source listed on one day, by key. */
export type Rows = ReadonlyMap<string, Fields>;

export interface Edition {
  /** When the source published it. */
  at: string;
  /** The release that it was taken from, where it came in one. */
  release?: string;
  rows: Rows;
}

export const FACT_SOURCES = ['litellm', 'genai-prices', 'models-dev', 'deprecations-info', 'epoch'] as const;
export type FactSource = (typeof FACT_SOURCES)[number];
export type Facts = Record<FactSource, Edition[]>;

/** Each edition holds only what differs from the one before it. Null ends a row. */
const Bundle = z.object({
  format: z.literal(1),
  sources: z.record(
    z.enum(FACT_SOURCES),
    z.array(
      z.object({
        at: z.iso.datetime(),
        release: z.string().optional(),
        changes: z.array(z.tuple([z.string(), z.custom<Fields>().nullable()])),
      }),
    ),
  ),
});

function changesBetween(before: Rows, after: Rows): [string, Fields | null][] {
  const keys = [...new Set([...before.keys(), ...after.keys()])].sort();
  return keys.flatMap((key) =>
    isDeepStrictEqual(before.get(key), after.get(key)) ? [] : [[key, after.get(key) ?? null]],
  );
}

export function packFacts(facts: Facts): Buffer {
  const sources = FACT_SOURCES.map((source) => [
    source,
    facts[source].map(({ rows, ...edition }, place, all) => ({
      ...edition,
      changes: changesBetween(all[place - 1]?.rows ?? new Map(), rows),
    })),
  ]);
  const text = JSON.stringify({ format: 1, sources: Object.fromEntries(sources) as unknown });
  return brotliCompressSync(text, { params: { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS } });
}

export function readFacts(file: string): Facts {
  const { sources } = Bundle.parse(JSON.parse(brotliDecompressSync(readFileSync(file)).toString()));
  const unpacked = FACT_SOURCES.map((source) => {
    const rows = new Map<string, Fields>();
    const editions = sources[source].map(({ changes, ...edition }) => {
      for (const [key, row] of changes) {
        if (row) rows.set(key, row);
        else rows.delete(key);
      }
      return { ...edition, rows: new Map(rows) };
    });
    return [source, editions];
  });
  return Object.fromEntries(unpacked) as Facts;
}
