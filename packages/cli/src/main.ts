#!/usr/bin/env node
import { Command } from 'commander';
import { accessCommand } from './commands/access';
import { archiveCommand } from './commands/archive';
import { auditCommand } from './commands/audit';
import { backfillCommand } from './commands/backfill';
import { capturesCommand, revertCommand } from './commands/captures';
import { composeCommand } from './commands/compose';
import { creditCommand } from './commands/credit';
import { doctorCommand } from './commands/doctor';
import { ingestCommand } from './commands/ingest';
import { keygenCommand } from './commands/keygen';
import { lookupCommand } from './commands/lookup';
import { migrateCommand } from './commands/migrate';
import { pauseCommand, resumeCommand } from './commands/pause';
import { recordCommand } from './commands/record';
import { revenueCommand } from './commands/revenue';
import { revokeKeyCommand } from './commands/revoke-key';
import { routesCommand } from './commands/routes';
import { sourcesCommand } from './commands/sources';
import { startCommand } from './commands/start';

const program = new Command('fairfeed')
  .description('Runs Fairfeed on this machine, and operates it here or in production.')
  .addCommand(startCommand)
  .addCommand(ingestCommand)
  .addCommand(backfillCommand)
  .addCommand(sourcesCommand)
  .addCommand(routesCommand)
  .addCommand(auditCommand)
  .addCommand(revenueCommand)
  .addCommand(creditCommand)
  .addCommand(recordCommand)
  .addCommand(migrateCommand)
  .addCommand(archiveCommand)
  .addCommand(keygenCommand)
  .addCommand(revokeKeyCommand)
  .addCommand(doctorCommand)
  .addCommand(lookupCommand)
  .addCommand(pauseCommand)
  .addCommand(resumeCommand)
  .addCommand(capturesCommand)
  .addCommand(revertCommand)
  .addCommand(accessCommand)
  .addCommand(composeCommand, { hidden: true });

program.parseAsync().catch((error: Error) => {
  console.error(`fairfeed: ${error.message || String(error)}`);
  process.exit(1);
});
