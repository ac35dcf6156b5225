import { inSnapshot, type Queryable } from '../client';
import { LEDGER_CHECKS, type Check } from './checks';
import { findBreaches, UNCLAIMED, type Finding } from './findings';
import { LOG_CHECKS } from './log-checks';

export { auditRecentBooks, claimAudit } from './recent';
export { LEDGER_CHECKS, LOG_CHECKS, type Finding };

const LISTED_TRANSFERS = 100;

export interface UnclaimedTransfer {
  tx_hash: string;
  payer: string;
  amount_usd: number;
  block_number: number;
}

export interface Audit {
  findings: Finding[];
  /** The credits in each book. The issuing books are negative, so that all sum to zero. */
  books: Record<string, number>;
  received_usd: number;
  /** Not a discrepancy: each payer can still claim with wallet proof. The largest are listed. */
  unclaimed: { count: number; transfers: UnclaimedTransfer[] };
}

/** Reads every entry, in one snapshot, so it can run while the fleet does. Needs one connection, not a pool. */
export function auditBooks(
  client: Queryable,
  checks: readonly Check[] = [...LEDGER_CHECKS, ...LOG_CHECKS],
): Promise<Audit> {
  return inSnapshot(client, async () => {
    const findings = await findBreaches(client, checks);

    const books = await client.query<{ book: string; credits: number }>(`
      SELECT book, sum(moved)::float8 AS credits
      FROM ledger.entry, LATERAL (VALUES (from_book, -credits), (to_book, credits)) leg (book, moved)
      GROUP BY 1 ORDER BY 1`);
    const received = await client.query<{ usd: number }>(
      "SELECT (coalesce(sum(amount_micro_usdc), 0) / 1e6)::float8 AS usd FROM ledger.payment WHERE state <> 'reversed'",
    );
    const unclaimed = await client.query<UnclaimedTransfer & { total: number }>(`
      SELECT tx_hash, payer, (amount_micro_usdc / 1e6)::float8 AS amount_usd, block_number::float8, count(*) OVER ()::float8 AS total
      FROM ${UNCLAIMED}
      ORDER BY amount_micro_usdc DESC, block_number LIMIT ${LISTED_TRANSFERS}`);

    return {
      findings,
      books: Object.fromEntries(books.rows.map(({ book, credits }) => [book, credits])),
      received_usd: received.rows[0]?.usd ?? 0,
      unclaimed: { count: unclaimed.rows[0]?.total ?? 0, transfers: unclaimed.rows.map(({ total, ...row }) => row) },
    };
  });
}
