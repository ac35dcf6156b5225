// `npm run bench:audit`: the hourly audit of the same hour of calls, behind one history and then ten times as much.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Queryable } from '@fairfeed/database';
import { auditBooks, auditRecentBooks, LEDGER_CHECKS } from '@fairfeed/database/audit';
import { migrate, withConnection } from '@fairfeed/database/migrate';
import { findPrograms, startPostgres, Supervisor } from '@fairfeed/local-servers';
import { temporaryDir } from '../harness/launch';
import { ROOT } from '../paths';

const ACCOUNTS = 500;
const HOUR_OF_CALLS = 2000;
const HISTORY = 20_000;

/** Each account is granted credits, and spends them all on calls of one credit. */
async function addCalls(client: Queryable, calls: number): Promise<void> {
  await client.query(`
    WITH granted AS (
      INSERT INTO ledger.credit_grant (account_id, credits, reason, operator, granted_at)
      SELECT id, ${calls / ACCOUNTS}, 'Benchmark', 'benchmark', now() FROM ledger.account RETURNING *
    ), held AS (
      INSERT INTO ledger.call (id, account_id, form_id, credits, trial_credits, state, created_at, resolved_at, whole_receipt)
      SELECT id, account_id, 1, 1, 0, 'captured', now(), now(),
        json_build_object('id', 'rcpt_' || replace(id::text, '-', ''), 'credits_charged', 1)::text
      FROM (SELECT gen_random_uuid() AS id, account_id FROM granted, generate_series(1, credits)) call
    )
    INSERT INTO ledger.posting (account_id, from_book, to_book, credits, cause_id, at)
    SELECT account_id, 'granted', 'paid', credits, id, now() FROM granted`);
  await client.query('VACUUM ANALYZE');
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function measure(client: Queryable, moreHistory: number): Promise<{ hourly: number; full: number }> {
  await addCalls(client, moreHistory);
  const times: number[] = [];
  // The first two hours move the checkpoint past the history.
  for (let hour = 0; hour < 7; hour++) {
    await addCalls(client, HOUR_OF_CALLS);
    times.push(await timed(() => auditRecentBooks(client)));
  }
  const hourly = times.slice(2).sort((a, b) => a - b)[2] as number;
  return { hourly, full: await timed(() => auditBooks(client, LEDGER_CHECKS)) };
}

const dir = temporaryDir();
const supervisor = new Supervisor({ logDir: dir });
try {
  const { initdb } = await findPrograms(join(ROOT, '.local/programs'), console.log);
  const url = await startPostgres(supervisor, { initdb, dir: join(dir, 'postgres'), password: 'benchmark' });
  await migrate(url, join(ROOT, 'packages/database/prisma/migrations'));
  await withConnection(url, async (client) => {
    await client.query(`INSERT INTO ledger.account (created_at) SELECT now() FROM generate_series(1, ${ACCOUNTS})`);
    const short = await measure(client, HISTORY);
    const long = await measure(client, 9 * (HISTORY + 7 * HOUR_OF_CALLS) - 7 * HOUR_OF_CALLS);
    for (const kind of ['hourly', 'full'] as const)
      console.log(
        `${kind}: ${short[kind].toFixed(0)} ms, then ${long[kind].toFixed(0)} ms: ${(long[kind] / short[kind]).toFixed(2)} times`,
      );
  });
} finally {
  await supervisor.stop();
  rmSync(dir, { recursive: true, force: true });
}
