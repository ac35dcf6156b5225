import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';

/** A real call, without what it was billed. */
export interface RealRecord {
  /** The first word of its file's name. */
  provider: string;
  model: string;
  usage: Record<string, unknown>;
  /** Null where the provider gave none, or gave only a router's fee. */
  billedUsd: number | null;
}

const Line = z.object({
  model: z.string(),
  usage: z.looseObject({
    cost: z.number().optional(),
    cost_in_usd_ticks: z.number().optional(),
    is_byok: z.boolean().optional(),
  }),
});

/** The records of each `<provider>[-<shape>].jsonl` in a folder. */
export function readRealUsage(directory: string): RealRecord[] {
  return readdirSync(directory)
    .filter((name) => name.endsWith('.jsonl'))
    .flatMap((name) =>
      readFileSync(join(directory, name), 'utf8')
        .trim()
        .split('\n')
        .map((line) => {
          const {
            model,
            usage: { cost, cost_in_usd_ticks: ticks, cost_details: _, ...usage },
          } = Line.parse(JSON.parse(line));
          const billedUsd = usage.is_byok ? null : (cost ?? (ticks === undefined ? null : ticks / 1e10));
          return { provider: name.split(/[-.]/)[0] ?? '', model, usage, billedUsd };
        }),
    );
}

export const toLines = (records: readonly RealRecord[]): string =>
  records.map(({ model, usage }) => JSON.stringify({ model, usage })).join('\n');

export const isWithinOnePercent = (cost: number, billed: number): boolean => Math.abs(cost - billed) <= billed / 100;
