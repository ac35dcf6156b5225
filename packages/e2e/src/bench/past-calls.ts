import type { Queryable } from '@fairfeed/database';

const CALLS_PER_COMMIT = 250;

/** Calls of one credit as the ledger stores them, with ids that rise, spread over the accounts. Their signatures are noise. */
const ADD_CALLS = `
  WITH accounts AS (SELECT array_agg(id) AS ids FROM ledger.account WHERE paid_credits > 1e6), made AS MATERIALIZED (
    SELECT (left(ledger.first_id_at(now() AT TIME ZONE 'UTC')::text, 14) || right(gen_random_uuid()::text, 22))::uuid AS id,
      ids[1 + floor(random() * cardinality(ids))] AS account_id, int8send(0) AS payer,
      sha512(random()::text::bytea) || sha512(random()::text::bytea) AS seal
    FROM accounts, generate_series(1, $1)
  ), called AS (
    INSERT INTO ledger.call (id, account_id, created_at, resolved_at, capture_xid, credits_remaining, credits, trial_credits,
      form_id, state, payer, seal, log_entry)
    SELECT id, account_id, now(), now(), pg_current_xact_id()::text::bigint, 9, 1, 0,
      (SELECT ledger.form_of('/invented', 'GET', 'key', '60')), 'captured', payer, seal,
      sha256(ledger.receipt_text(id, 1, 9, '/invented', 'GET', 'key', '60', payer, NULL, NULL, NULL, seal)::bytea)
    FROM made RETURNING account_id
  )
  UPDATE ledger.account SET paid_credits = paid_credits - calls
  FROM (SELECT account_id, count(*) AS calls FROM called GROUP BY 1) spent WHERE id = account_id`;

export async function storePastCalls(client: Queryable, calls: number): Promise<void> {
  await client.query('SET synchronous_commit = off');
  for (let left = calls; left > 0; left -= CALLS_PER_COMMIT)
    await client.query(ADD_CALLS, [Math.min(left, CALLS_PER_COMMIT)]);
}
