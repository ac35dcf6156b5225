import { archiveMonth } from '@fairfeed/database/archive';
import { withConnection } from '@fairfeed/database/migrate';
import { Command, InvalidArgumentError } from 'commander';
import { dataDirOption, targetUrl, type TargetOptions } from '../target';

const LONGEST_COPY_MS = 24 * 3_600_000;

function monthArgument(typed: string): string {
  const [, year, month = ''] = /^(\d{4})[-/._](0?[1-9]|1[0-2])$/.exec(typed.trim()) ?? [];
  if (!year) throw new InvalidArgumentError('Give a month as YYYY-MM.');
  return `${year}-${month.padStart(2, '0')}`;
}

export const archiveCommand = new Command('archive')
  .description("move a past month's calls to other storage, where audits and proofs still read them")
  .argument('<month>', 'a UTC month, as YYYY-MM', monthArgument)
  .requiredOption('--tablespace <name>', 'a Postgres tablespace')
  .addOption(dataDirOption())
  .action(async (month: string, options: TargetOptions & { tablespace: string }) => {
    const { tablespace } = options;
    const moved = await withConnection(
      targetUrl('DATABASE_URL', options),
      (client) => archiveMonth(client, month, tablespace),
      LONGEST_COPY_MS,
    );
    console.log(moved === null ? `${month} is in ${tablespace} already.` : `Moved ${moved} calls to ${tablespace}.`);
  });
