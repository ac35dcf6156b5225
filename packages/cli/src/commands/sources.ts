import { spawnSync } from 'node:child_process';
import { listSources } from '@fairfeed/contracts/sources';
import { Command } from 'commander';
import { bundlePath } from '../bundles';
import { sourceTable } from '../source-report';
import { dataDirOption, targetUrl, withBus, type TargetOptions } from '../target';

export const sourcesCommand = new Command('sources')
  .description('list each source: last capture, age, licence and outcome')
  .addOption(dataDirOption())
  .option('--json', 'print JSON instead of a table')
  .option(
    '--check',
    'ask each real upstream once from this machine, store nothing, and say what parsed; exits 1 if one failed',
  )
  .action(async (options: TargetOptions & { json?: boolean; check?: boolean }) => {
    if (options.check) {
      const args = [bundlePath('ingestion', 'check'), ...(options.json ? ['--json'] : [])];
      process.exitCode = spawnSync(process.execPath, args, { stdio: 'inherit' }).status ?? 1;
      return;
    }
    const sources = await withBus(targetUrl('NATS_URL', options), (bus) => bus.request(listSources, {}));
    console.log(options.json ? JSON.stringify(sources, null, 2) : sourceTable(sources, new Date()));
  });
