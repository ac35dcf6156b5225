import { type UsageRecord, usageCost, usageEntries, MOST_USAGE_LINES } from '@fairfeed/contracts/deployments';
import { Command } from 'commander';
import type { Fairfeed } from '../client';
import { FairfeedError } from '../errors';
import type { RouteResult } from '../routes';
import { costTable, type Unpriced } from './cost-table';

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
    const bytes = Buffer.byteLength(line) + 1;
    let batch = batches.at(-1);
    if (!batch || batch.bytes + bytes > usageCost.maxBodyBytes || batch.lines.length === MOST_USAGE_LINES)
      batches.push((batch = { lines: [], indexes: [], bytes: 0 }));
    batch.lines.push(line);
    batch.indexes.push(index);
    batch.bytes += bytes;
  }
  return { batches, unreadable };
}

export function costCommand(client: () => Fairfeed, readText: (file: string) => string): Command {
  return new Command('cost')
    .description('price recorded calls, by day and deployment; no prompt or answer is sent')
    .argument('<file>', 'JSON Lines or a JSON array of responses, or of { model, usage }; - for standard input')
    .option('--host <host>', 'for the calls that name none')
    .option('--at <date>', 'for the calls that give no time; today by default')
    .option('--json', 'print the signed answers, one to a line')
    .action(async (file: string, { json, ...defaults }: { host?: string; at?: string; json?: boolean }) => {
      const { batches, unreadable } = batchesOf(readText(file));
      if (batches.length === 0)
        throw new FairfeedError(
          `${file} holds no recorded call. ${unreadable[0] ? `Its first entry: ${unreadable[0].reason}` : 'It is empty.'}`,
        );
      const { api } = client();
      const answers: RouteResult<'usageCost'>[] = [];
      const unpriced = [unreadable];
      for (const { lines, indexes } of batches) {
        const answer = await api.usageCost({ ...defaults, body: lines.join('\n') });
        if (json) console.log(JSON.stringify(answer));
        answers.push(answer);
        unpriced.push(answer.unpriced.map(({ index, reason }) => ({ index: indexes[index] ?? index, reason })));
      }
      if (!json)
        console.log(
          costTable(
            answers,
            unpriced.flat().sort((a, b) => a.index - b.index),
          ),
        );
      else if (unreadable.length > 0)
        console.error(`${unreadable.length} entries were not sent: they are not recorded calls.`);
      if (answers.every(({ counts }) => counts.priced === 0)) process.exitCode = 1;
    });
}
