import type { Queryable } from '@fairfeed/database';

const CALLS_PER_COMMIT = 250;

/** Calls of one credit as the ledger stores them, with ids that rise, spread over the accounts. Their signatures are noise. */
const ADD_CALLS = `
  WITH accounts AS (SELECT array_agg(id) AS ids FROM ledger.account), called AS (
    INSERT INTO ledger.call (id, account_id, created_at, resolved_at, capture_xid, signed_at, data_at, credits_remaining,
      credits, trial_credits, form_id, state, payer, seal)
    SELECT (left(ledger.first_id_at(now() AT TIME ZONE 'UTC')::text, 14) || right(gen_random_uuid()::text, 22))::uuid,
      ids[1 + floor(random() * cardinality(ids))], now(), now(), pg_current_xact_id()::text::bigint, now(), now(), 1000, 1, 0,
      (SELECT ledger.form_of('/api/premium/invented/route', 'GET', repeat('k', 43), '3600')), 'captured', 'svc_live_00000000...00000000',
      sha512(random()::text::bytea) || sha512(random()::text::bytea)
    FROM accounts, generate_series(1, $1) RETURNING account_id
  )
  UPDATE ledger.account SET paid_credits = paid_credits - calls
  FROM (SELECT account_id, count(*) AS calls FROM called GROUP BY 1) spent WHERE id = account_id`;

export async function storePastCalls(client: Queryable, calls: number): Promise<void> {
  await client.query('SET synchronous_commit = off');
  for (let left = calls; left > 0; left -= CALLS_PER_COMMIT)
    await client.query(ADD_CALLS, [Math.min(left, CALLS_PER_COMMIT)]);
}
