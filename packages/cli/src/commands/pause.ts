import { endpoints } from '@fairfeed/contracts/catalog';
import { isPrivatePath } from '@fairfeed/contracts/private';
import type { Queryable } from '@fairfeed/database';
import { withConnection } from '@fairfeed/database/migrate';
import { dueTimes } from '@fairfeed/datastore';
import { Argument, Command, InvalidArgumentError } from 'commander';
import { dataDirOption, operatorName, targetUrl, type TargetOptions } from '../target';

const KINDS = ['purchases', 'route', 'source'] as const;
type Kind = (typeof KINDS)[number];

const EFFECTS: Record<Kind, string> = {
  purchases: 'Quotes, confirms, trials and x402 payments get a 503. Credits already bought still work.',
  route: 'Within a second or two it answers 503, free of charge.',
  source: 'It is not polled. Its data is still served, and turns stale in time.',
};

function kindArgument(name: string): Argument {
  return new Argument(name, KINDS.join(', ')).argParser((typed) => {
    const kind = KINDS.find((known) => known.replace(/s$/, '') === typed.trim().toLowerCase().replace(/s$/, ''));
    if (!kind) throw new InvalidArgumentError(`Give one of: ${KINDS.join(', ')}.`);
    return kind;
  });
}

/** A route's path pattern, from that pattern or from a URL that it matches, with or without a method. */
function routeOf(typed: string): string {
  const url = typed.replace(/^[a-z]+\s+/i, '').replace(/^https?:\/\/[^/]+/i, '');
  const path = `/${url.replace(/\?.*/, '').replace(/^\/+|\/+$/g, '')}`.toLowerCase();
  if (isPrivatePath(path)) return path;
  const patterns = endpoints.map((endpoint) => endpoint.path);
  const found =
    patterns.find((pattern) => pattern.toLowerCase() === path) ??
    patterns.find((pattern) => new RegExp(`^${pattern.replace(/\{\w+\}/g, '[^/]+')}$`, 'i').test(path));
  if (!found) throw new Error(`There is no route "${typed}". Give its path, as /llms.txt lists it.`);
  return found;
}

async function targetOf(database: Queryable, kind: Kind, typed: string | undefined): Promise<string> {
  if (kind === 'purchases' && typed) throw new Error('Purchases are paused all together: give no name.');
  if (kind === 'purchases') return '';
  if (!typed?.trim()) throw new Error(`Name the ${kind}.`);
  if (kind === 'route') return routeOf(typed.trim());
  const id = typed.trim().toLowerCase();
  if (!(await dueTimes(database)).has(id))
    throw new Error(`There is no source "${typed}". "fairfeed sources" lists them.`);
  return id;
}

export async function describePauses(database: Queryable): Promise<string[]> {
  const { rows } = await database.query<{ what: string; reason: string; operator: string; paused_at: Date }>(
    "SELECT trim(kind || ' ' || target) AS what, * FROM operations.pause ORDER BY paused_at",
  );
  return rows.map((row) => `${row.what}: paused by ${row.operator} at ${row.paused_at.toISOString()}: ${row.reason}`);
}

// Both write to Postgres themselves, so that they work while the services are down, as after a restore.
export const pauseCommand = new Command('pause')
  .description('stop purchases, a route or a source, with no deploy; alone, list what is paused')
  .addArgument(kindArgument('[kind]'))
  .argument('[name]', "the route's path, or the source's id")
  .option('--reason <text>', 'why; shown to whoever lists the pauses')
  .addOption(dataDirOption())
  .action((kind: Kind | undefined, name: string | undefined, options: TargetOptions & { reason?: string }) =>
    withConnection(targetUrl('DATABASE_URL', options), async (database) => {
      if (!kind) return console.log((await describePauses(database)).join('\n') || 'Nothing is paused.');
      const target = await targetOf(database, kind, name);
      if (!options.reason?.trim()) throw new Error('Say why, with --reason.');
      await database.query(
        `INSERT INTO operations.pause (kind, target, reason, operator) VALUES ($1, $2, $3, $4)
         ON CONFLICT (kind, target) DO UPDATE SET reason = $3, operator = $4`,
        [kind, target, options.reason.trim(), operatorName()],
      );
      console.log(`Paused ${target || kind}. ${EFFECTS[kind]}`);
    }),
  );

export const resumeCommand = new Command('resume')
  .description('end a pause')
  .addArgument(kindArgument('<kind>'))
  .argument('[name]', "the route's path, or the source's id")
  .addOption(dataDirOption())
  .action((kind: Kind, name: string | undefined, options: TargetOptions) =>
    withConnection(targetUrl('DATABASE_URL', options), async (database) => {
      // A later release may no longer have the route that was paused.
      const listed = await database.query('SELECT FROM operations.pause WHERE (kind, target) = ($1, $2)', [kind, name]);
      const target = listed.rowCount ? name : await targetOf(database, kind, name);
      const ended = await database.query('DELETE FROM operations.pause WHERE (kind, target) = ($1, $2)', [
        kind,
        target,
      ]);
      console.log(ended.rowCount ? `Resumed ${target || kind}.` : `Not paused: ${target || kind}.`);
    }),
  );
