import type pg from 'pg';

/** How long a statement may take. A request gives up after 20 s, so a longer one would serve nobody. */
export const STATEMENT_DEADLINE_MS = 15_000;
/** For captures and audits, which work through whole tables. */
export const BULK_DEADLINE_MS = 30 * 60_000;

/** Postgres ends a slow statement itself. A frozen one ends nothing, so the client gives up a little later. */
export const clientDeadline = (deadlineMs: number): { query_timeout: number } => ({ query_timeout: deadlineMs + 1000 });

/** Postgres tells a client its process's id at the start. A pooler has no one process, and makes an id up. */
export async function isPooled(client: pg.ClientBase): Promise<boolean> {
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid');
  return rows[0]?.pid !== (client as pg.ClientBase & { processID: number }).processID;
}

/** Behind a pooler the setting would pass to other clients, so there the role's own deadline and the client's hold. Resolves to whether it was set. */
export async function setDeadline(client: pg.ClientBase, deadlineMs: number): Promise<boolean> {
  if (await isPooled(client)) return false;
  await client.query(`SET statement_timeout = ${Math.round(deadlineMs)}`);
  return true;
}
