import type { Queryable } from '@fairfeed/database';
import { SANCTIONED_ADDRESSES_VIEW } from '@fairfeed/datastore';

type Row = Record<string, unknown>;
type Found = Record<string, Row[]>;

interface Subject {
  pattern: RegExp;
  /** Each takes the id as `$1`. */
  queries: Record<string, string>;
  summarize(found: Found): string;
}

const NEWEST = 'DESC LIMIT 50';
const USD = '(amount_micro_usdc / 1e6)::float8 AS amount_usd';
const PAYMENTS = `SELECT tx_hash, payer, ${USD}, credits::float8, bonus_credits, via, state, account_id, confirmed_at FROM ledger.payment`;
const UNCLAIMED = `SELECT tx_hash, payer, ${USD}, block_number::float8 FROM ledger.arrival a
  WHERE NOT EXISTS (SELECT FROM ledger.transfer_claim c WHERE (c.chain_id, c.payer, c.key) = (a.chain_id, a.payer, a.key))`;
const CLAIMABLE = 'Its payer can claim it with a new quote and wallet proof.';

const total = (rows: Row[] | undefined, field: string): number =>
  (rows ?? []).reduce((sum, row) => sum + Number(row[field]), 0);

const transaction: Subject = {
  pattern: /^(?:0x)?([0-9a-f]{64})$/,
  queries: {
    payments: `${PAYMENTS} WHERE tx_hash = '0x' || $1`,
    unclaimed_transfers: `${UNCLAIMED} AND tx_hash = '0x' || $1`,
  },
  summarize({ payments, unclaimed_transfers }) {
    if (payments?.some(({ state }) => state === 'reversed'))
      return 'The chain dropped it, so its credits were taken back.';
    if (payments) return `It bought ${total(payments, 'credits')} credits.`;
    if (unclaimed_transfers) return `It arrived, and has bought nothing. ${CLAIMABLE}`;
    return 'Nobody has confirmed it, and no such transfer to our wallet is recorded up to the safe head.';
  },
};

const ACCOUNTS = `SELECT id, wallet, (paid_credits + ledger.live_trial_credits(a, now()))::float8 AS balance, is_x402, daily_cap,
    key_epoch AS revocations, created_at, last_used_at, expires_at FROM ledger.account a`;

const wallet: Subject = {
  pattern: /^(?:0x)?([0-9a-f]{40})$/,
  queries: {
    sanctions: `SELECT address FROM ${SANCTIONED_ADDRESSES_VIEW} WHERE address = '0x' || $1`,
    accounts: `${ACCOUNTS} WHERE wallet = '0x' || $1 ORDER BY created_at`,
    payments: `${PAYMENTS} WHERE payer = '0x' || $1 ORDER BY confirmed_at ${NEWEST}`,
    unclaimed_transfers: `${UNCLAIMED} AND payer = '0x' || $1 ORDER BY a.block_number ${NEWEST}`,
    unresolved_settlements: `SELECT nonce, credits, valid_before FROM ledger.x402_claim
      WHERE payer = '0x' || $1 AND state = 'sent' ORDER BY valid_before ${NEWEST}`,
    grants: `SELECT account_id, credits, reason, operator, granted_at FROM ledger.credit_grant g
      JOIN ledger.account a ON a.id = g.account_id WHERE a.wallet = '0x' || $1 ORDER BY granted_at ${NEWEST}`,
  },
  summarize: ({ sanctions, accounts, unclaimed_transfers }) =>
    [
      sanctions && 'It is on a sanctions list.',
      accounts ? `It holds ${total(accounts, 'balance')} credits.` : 'It has no account.',
      unclaimed_transfers && `A transfer from it has bought nothing. ${CLAIMABLE}`,
    ]
      .filter(Boolean)
      .join(' '),
};

const account: Subject = {
  pattern: /^([0-9a-f]{32})$/,
  queries: {
    accounts: `${ACCOUNTS} WHERE id = $1`,
    payments: `${PAYMENTS} WHERE account_id = $1 ORDER BY confirmed_at ${NEWEST}`,
    grants: `SELECT credits, reason, operator, granted_at FROM ledger.credit_grant WHERE account_id = $1 ORDER BY granted_at ${NEWEST}`,
    usage: `SELECT endpoint, sum(charged_calls)::float8 AS charged_calls, sum(credits)::float8 AS credits
      FROM ledger.usage_hour WHERE account_id = $1 GROUP BY 1 ORDER BY 3 DESC`,
    charges: `SELECT 'rcpt_' || replace(id::text, '-', '') AS receipt_id, endpoint, credits, resolved_at FROM ledger.hold
      WHERE account_id = $1 AND state = 'captured' ORDER BY created_at ${NEWEST}`,
  },
  summarize: ({ accounts, usage }) =>
    `This account holds ${total(accounts, 'balance')} credits, and has been charged ${total(usage, 'credits')}.`,
};

const receipt: Subject = {
  pattern: /^(?:rcpt_)?([0-9a-f]{32})$/,
  queries: {
    holds: `SELECT state, endpoint, credits, account_id, wallet, h.created_at, resolved_at, receipt
      FROM ledger.hold h JOIN ledger.account a ON a.id = h.account_id WHERE h.id = $1`,
    log: 'SELECT index::float8 FROM receipts.log_leaf WHERE receipt_id = $1',
  },
  summarize({ holds, log }) {
    const hold = holds?.[0];
    if (!hold) return 'No credits were held under this id, so nothing was charged.';
    if (hold.state === 'open') return 'The call is still running.';
    if (hold.state !== 'captured') return `Nothing was charged: the hold was ${String(hold.state)}.`;
    return `It was charged, and is ${log ? '' : 'not yet '}in the public log.`;
  },
};

/** What the books know of an id, whose shape says what it is. */
export async function lookUp(database: Queryable, typed: string): Promise<{ summary: string; found: Found }> {
  const id = typed.trim().toLowerCase().replaceAll('-', '');
  // An account's id has the shape of a receipt's without its prefix.
  const subjects = [transaction, wallet, account, receipt].filter(({ pattern }) => pattern.test(id));
  for (const subject of subjects) {
    const found: Found = {};
    for (const [title, sql] of Object.entries(subject.queries)) {
      const { rows } = await database.query<Row>(sql, [subject.pattern.exec(id)?.[1]]);
      if (rows.length) found[title] = rows;
    }
    if (Object.keys(found).length || subjects.length === 1) return { summary: subject.summarize(found), found };
  }
  if (subjects.length) return { summary: 'No account has this id, and no credits were held under it.', found: {} };
  throw new Error(
    "Give a transaction (0x and 64 hex characters), a wallet (0x and 40), a receipt (rcpt_ and 32) or an account's id.",
  );
}
