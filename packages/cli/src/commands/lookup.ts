import { withConnection } from '@fairfeed/database/migrate';
import { Command } from 'commander';
import { lookUp } from '../lookup/look-up';
import { dataDirOption, targetUrl, type TargetOptions } from '../target';

function describe(row: object): string {
  const known = Object.entries(row).filter(([, value]) => value !== null);
  const text = known.map(([name, value]) => `${name}=${value instanceof Date ? value.toISOString() : value}`);
  return `  ${text.join('  ')}`.replace(/\p{Cc}+/gu, ' ');
}

export const lookupCommand = new Command('lookup')
  .description('tell what happened to a transaction, a wallet, an account or a receipt; exits 1 if nothing is known')
  .argument('<id>', "a transaction's hash, a wallet's address, or an account's or a receipt's id")
  .addOption(dataDirOption())
  .option('--json', 'print JSON instead of text')
  .action(async (id: string, options: TargetOptions & { json?: boolean }) => {
    const story = await withConnection(targetUrl('DATABASE_URL', options), (database) => lookUp(database, id));
    const sections = Object.entries(story.found).flatMap(([title, rows]) => [
      `${title.replaceAll('_', ' ')}:`,
      ...rows.map(describe),
    ]);
    console.log(options.json ? JSON.stringify(story, null, 2) : [story.summary, ...sections].join('\n'));
    if (!sections.length) process.exitCode = 1;
  });
