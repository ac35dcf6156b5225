import { revertCapture } from '@fairfeed/contracts/sources';
import { withConnection } from '@fairfeed/database/migrate';
import { listCaptures } from '@fairfeed/datastore';
import { Command } from 'commander';
import { describeCapture, sourceTable } from '../source-report';
import { dataDirOption, targetUrl, withBus, type TargetOptions } from '../target';
import { wholeNumber } from './start';

const sourceId = (typed: string): string => typed.trim().toLowerCase();

export const capturesCommand = new Command('captures')
  .description("list a source's last captures, newest first, with their numbers")
  .argument('<source>', 'its id', sourceId)
  .option('--limit <n>', 'how many', wholeNumber(10_000), 20)
  .addOption(dataDirOption())
  .action(async (source: string, options: TargetOptions & { limit: number }) => {
    const captures = await withConnection(targetUrl('DATABASE_URL', options), (database) =>
      listCaptures(database, source, options.limit),
    );
    if (!captures.length) throw new Error(`"${source}" has no capture. "fairfeed sources" lists the sources.`);
    for (const capture of captures) {
      console.log(`${capture.number}  ${capture.capturedAt}  ${describeCapture(capture)}`);
    }
  });

export const revertCommand = new Command('revert')
  .description("put a paused source's records back as they were before a bad capture")
  .argument('<source>', 'its id', sourceId)
  .argument('<capture>', 'the first bad one, as "fairfeed captures" numbers it', wholeNumber(Number.MAX_SAFE_INTEGER))
  .addOption(dataDirOption())
  .action(async (id: string, number: number, options: TargetOptions) => {
    const sources = await withBus(targetUrl('NATS_URL', options), (bus) => bus.request(revertCapture, { id, number }));
    console.log(sourceTable(sources, new Date()));
  });
