import { Command } from 'commander';
import type { Fairfeed } from '../client';
import { FairfeedError } from '../errors';
import type { RouteResult } from '../routes';
import { costTable } from './cost-table';
import { batchesOf } from './usage-batches';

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
