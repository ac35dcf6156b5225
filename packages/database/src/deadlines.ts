import type pg from 'pg';

/** How long a statement may take. A request gives up after 20 s, so a longer one would serve nobody. */
export const STATEMENT_DEADLINE_MS = 15_000;
/** For captures and audits, which work through whole tables. */
export const BULK_DEADLINE_MS = 30 * 60_000;

/** Postgres ends a slow statement itself. A frozen one ends nothing, so the client gives up a little later. */
export const clientDeadline = (deadlineMs: number): { query_timeout: number } => ({ query_timeout: deadlineMs + 1000 });

/** As a statement, since a pooler refuses it as a parameter of the connection. */
export function setDeadline(client: pg.ClientBase, deadlineMs: number): Promise<unknown> {
  return client.query(`SET statement_timeout = ${Math.round(deadlineMs)}`);
}
