import { type UsageRecord, usageCost, usageEntries, MOST_USAGE_LINES } from '@fairfeed/contracts/deployments';
import type { Unpriced } from './cost-table';

/** The lines of one request, each with its place in the file. */
interface Batch {
  lines: string[];
  indexes: number[];
  bytes: number;
}

/** Only the four fields that pricing needs leave the machine. A file too large for one request makes several. */
export function batchesOf(text: string): { batches: Batch[]; unreadable: Unpriced[] } {
  const entries = usageEntries(text);
  const batches: Batch[] = [];
  const unreadable: Unpriced[] = [];
  for (let index = 0; index < entries.count; index++) {
    const record = entries.read(index);
    if (typeof record === 'string') {
      unreadable.push({ index, reason: record });
      continue;
    }
    const { model, usage, host, at } = record;
    const line = JSON.stringify({ model, usage, host, at } satisfies UsageRecord);
    const bytes = new TextEncoder().encode(line).length + 1;
    let batch = batches.at(-1);
    if (!batch || batch.bytes + bytes > usageCost.maxBodyBytes || batch.lines.length === MOST_USAGE_LINES)
      batches.push((batch = { lines: [], indexes: [], bytes: 0 }));
    batch.lines.push(line);
    batch.indexes.push(index);
    batch.bytes += bytes;
  }
  return { batches, unreadable };
}
