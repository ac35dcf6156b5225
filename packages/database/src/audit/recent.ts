import { inSnapshot, type Queryable } from '../client';
import { ledgerChecks, type Check } from './checks';
import { findBreaches, UNCLAIMED, type Finding } from './findings';

/** What each account's own books gained from the entries after one number, up to another. */
const movedBetween = (after: bigint, upTo: bigint): string => `
  SELECT account_id, coalesce(sum(leg.credits) FILTER (WHERE book = 'paid'), 0) AS paid,
    coalesce(sum(leg.credits) FILTER (WHERE book = 'trial'), 0) AS trial, coalesce(sum(leg.credits) FILTER (WHERE book = 'held'), 0) AS held
  FROM ledger.entry, LATERAL (VALUES (from_book, -credits), (to_book, credits)) leg (book, credits)
  WHERE id > ${after} AND id <= ${upTo} GROUP BY 1`;

/** The rules of the full audit, for the entries after a checkpoint and the rows that caused them. */
function checksBetween(after: bigint, upTo: bigint): Check[] {
  const isNew = `e.id > ${after} AND e.id <= ${upTo}`;
  // The LIMIT has each row found by its key, whatever the planner thinks of scanning the table.
  const causes = (table: string, book: string): string =>
    `(SELECT cause.* FROM ledger.entry e, LATERAL (SELECT * FROM ${table} WHERE id = e.cause_id LIMIT 1) cause
      WHERE ${isNew} AND ${book})`;
  const charges = causes('ledger.hold', "e.to_book = 'earned'");
  const payments = causes('ledger.payment', "e.from_book = 'sold'");
  const children = `ARRAY(SELECT DISTINCT child_id FROM ${charges} charge WHERE child_id IS NOT NULL)`;
  const ownBreaches: Record<string, string> = {
    balances: `
      SELECT format('account %s is off its entries by %s paid, %s trial and %s held credits', account_id, sum(paid), sum(trial), sum(held))
      FROM (
        SELECT * FROM ledger.audited_balance UNION ALL (${movedBetween(after, upTo)})
        UNION ALL SELECT id, -paid_credits, -trial_credits, 0 FROM ledger.account
        UNION ALL SELECT account_id, trial_credits - credits, -trial_credits, 0 FROM ledger.open_hold
      ) both_sides GROUP BY account_id HAVING (sum(paid), sum(trial), sum(held)) <> (0, 0, 0)`,
    causes: `
      SELECT format('%s of account %s: %s credits went from "%s" to "%s" without that cause', cause_id, account_id, credits, from_book, to_book)
      FROM (
        SELECT account_id, cause_id, from_book, to_book, sum(credits) AS credits FROM ledger.posting e
        WHERE ${isNew} AND (from_book IN ('sold', 'bonus', 'granted', 'trials') OR to_book = 'earned') GROUP BY 1, 2, 3, 4
      ) e
      WHERE credits IS DISTINCT FROM CASE from_book
        WHEN 'sold' THEN (SELECT credits FROM ledger.payment WHERE id = e.cause_id AND account_id = e.account_id)
        WHEN 'bonus' THEN (SELECT bonus_credits FROM ledger.payment WHERE id = e.cause_id AND account_id = e.account_id)
        WHEN 'granted' THEN (SELECT credits FROM ledger.credit_grant WHERE id = e.cause_id AND account_id = e.account_id)
        WHEN 'trials' THEN (SELECT credits FROM ledger.trial WHERE account_id = e.account_id)
        ELSE (SELECT CASE WHEN state = 'captured' AND account_id = e.account_id THEN credits END FROM ledger.hold WHERE id = e.cause_id) END`,
  };
  return ledgerChecks({ payments, charges, isAuditedChild: (id) => `${id} = ANY (${children})` }).map((check) => ({
    ...check,
    breaches: ownBreaches[check.name] ?? check.breaches,
  }));
}

interface Position {
  settled: string;
  seen: string;
  xid: string;
  /** Entries are numbered before they commit, so a number is passed only once all who could write below it have ended. */
  isSeenWhole: boolean;
}

/** Takes the turn to audit, unless another replica has begun one in the last so many seconds. */
export async function claimAudit(database: Queryable, everySeconds: number): Promise<boolean> {
  const { rowCount } = await database.query(
    `UPDATE ledger.audit_checkpoint SET started_at = now() WHERE started_at IS NULL OR started_at <= now() - $1 * interval '1 second'`,
    [everySeconds],
  );
  return Boolean(rowCount);
}

/** Audits what is new, and records the result. The checkpoint never passes a breach. Needs one connection, not a pool. */
export async function auditRecentBooks(client: Queryable): Promise<Finding[]> {
  const { findings, settled, values } = await inSnapshot(client, async () => {
    const { rows } = await client.query<Position>(`
      SELECT settled_entry AS settled, seen_entry AS seen, pg_snapshot_xmax(pg_current_snapshot())::text AS xid,
        pg_snapshot_xmin(pg_current_snapshot())::text::bigint >= seen_xid AS "isSeenWhole" FROM ledger.audit_checkpoint`);
    const { settled, seen, xid, isSeenWhole } = rows[0] as Position;
    const later = await client.query<{ id: string | null }>('SELECT max(id) AS id FROM ledger.entry WHERE id > $1', [
      seen,
    ]);
    const newest = later.rows[0]?.id ?? seen;
    const findings = await findBreaches(client, checksBetween(BigInt(settled), BigInt(newest)));
    const moves = isSeenWhole && findings.every(({ breaches }) => !breaches);
    const sums = await client.query(movedBetween(BigInt(settled), BigInt(moves ? seen : settled)));
    const unclaimed = await client.query<{ count: string }>(`SELECT count(*) FROM ${UNCLAIMED}`);
    const breaches = Object.fromEntries(findings.map(({ check, breaches }) => [check, breaches]));
    const next = moves ? [seen, newest, xid] : [null, null, null];
    return { findings, settled, values: [...next, breaches, unclaimed.rows[0]?.count, JSON.stringify(sums.rows)] };
  });
  // Apart from the reading, since a long transaction that writes would hold back the receipt log.
  await client.query(
    `WITH noted AS (
       UPDATE ledger.audit_checkpoint SET settled_entry = coalesce($2, settled_entry), seen_entry = coalesce($3, seen_entry),
         seen_xid = coalesce($4, seen_xid), breaches = $5, unclaimed = $6, finished_at = now()
       WHERE settled_entry = $1 RETURNING id)
     INSERT INTO ledger.audited_balance AS b
     SELECT moved.* FROM noted, jsonb_populate_recordset(NULL::ledger.audited_balance, $7) moved
     ON CONFLICT (account_id) DO UPDATE SET paid = b.paid + excluded.paid, trial = b.trial + excluded.trial, held = b.held + excluded.held`,
    [settled, ...values],
  );
  return findings;
}
