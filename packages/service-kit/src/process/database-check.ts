import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError } from '@fairfeed/contracts';
import { withConnection } from '@fairfeed/database/migrate';

const TRUSTED_MS = 3000;
const PATIENCE_MS = 3000;
const QUERY = { text: 'SELECT 1', query_timeout: 10_000 };

/**
 * Returns a check that rejects unless Postgres answers. It opens a connection of its own: a busy pool is no outage, and
 * open connections can outlive a server that takes no new ones.
 */
export function databaseCheck(url: string): () => Promise<void> {
  let answeredAt = -Infinity;
  let asking: Promise<boolean> | undefined;

  const ask = async (): Promise<boolean> => {
    const answered = await withConnection(url, (client) => client.query(QUERY)).then(Boolean, () => false);
    if (answered) answeredAt = performance.now();
    asking = undefined;
    return answered;
  };

  return async () => {
    if (performance.now() - answeredAt < TRUSTED_MS) return;
    if (await Promise.race([(asking ??= ask()), sleep(PATIENCE_MS, false, { ref: false })])) return;
    throw new ApiError('service_unavailable', 'It is running, but Postgres does not answer it.', { database: 'down' });
  };
}
