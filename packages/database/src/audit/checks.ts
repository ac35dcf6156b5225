export interface Check {
  name: string;
  /** What holds when the books are right. */
  rule: string;
  /** Returns one text column, with a row for each breach. */
  breaches: string;
}

/** Entries as signed amounts: a row for the book that each left, and one for the book that it entered. */
const LEGS = `(
  SELECT account_id, cause_id, leg.book, leg.credits
  FROM ledger.entry, LATERAL (VALUES (from_book, -credits), (to_book, credits)) leg (book, credits)
)`;

/** The rows that the checks of single payments, charges and child tokens read, as SQL. */
export interface Scope {
  payments: string;
  charges: string;
  isAuditedChild(id: string): string;
}

// These restate the rules in SQL, and share no code with the ledger, so that one mistake cannot hide itself.
export const ledgerChecks = ({ payments, charges, isAuditedChild }: Scope): Check[] => [
  {
    name: 'balances',
    rule: "Each account's balances are the sums of its entries.",
    breaches: `
      SELECT format('account %s has %s paid and %s trial credits; its entries give %s and %s',
        coalesce(a.id, e.account_id), a.paid_credits, a.trial_credits, coalesce(e.paid, 0), coalesce(e.trial, 0))
      FROM ledger.account a FULL JOIN (
        SELECT account_id, sum(credits) FILTER (WHERE book = 'paid') AS paid, sum(credits) FILTER (WHERE book = 'trial') AS trial
        FROM ${LEGS} legs GROUP BY 1
      ) e ON e.account_id = a.id
      WHERE (a.paid_credits, a.trial_credits) IS DISTINCT FROM (coalesce(e.paid, 0), coalesce(e.trial, 0))`,
  },
  {
    name: 'causes',
    rule: 'Each credit that was issued, held, earned or reversed matches a payment, grant, trial or hold, and the reverse.',
    breaches: `
      WITH due (account_id, cause_id, book, credits) AS (
        SELECT account_id, id, 'sold', -credits FROM ledger.payment
        UNION ALL SELECT account_id, id, 'bonus', -bonus_credits FROM ledger.payment
        UNION ALL SELECT account_id, id, 'reversed', credits + bonus_credits FROM ledger.payment WHERE state = 'reversed'
        UNION ALL SELECT account_id, id, 'loss', taken_credits - credits - bonus_credits FROM ledger.payment WHERE state = 'reversed'
        UNION ALL SELECT account_id, id, 'granted', -credits FROM ledger.credit_grant
        UNION ALL SELECT account_id, account_id, 'trials', -credits FROM ledger.trial
        UNION ALL SELECT account_id, id, 'held', credits FROM ledger.hold WHERE state = 'open'
        UNION ALL SELECT account_id, id, 'earned', credits FROM ledger.hold WHERE state = 'captured'
      )
      SELECT format('%s of account %s: book "%s" moved by %s, not %s', cause_id, account_id, book, sum(booked), sum(due))
      FROM (
        SELECT account_id, cause_id, book, credits AS due, 0 AS booked FROM due
        UNION ALL
        SELECT account_id, cause_id, book, 0, credits FROM ${LEGS} legs
        -- What an ended trial gives back is whatever was left of it.
        WHERE book NOT IN ('paid', 'trial') AND NOT (book = 'trials' AND credits > 0)
      ) both_sides
      GROUP BY account_id, cause_id, book HAVING sum(due) <> sum(booked)`,
  },
  {
    name: 'prices',
    rule: 'Each payment bought what its claimed transfers pay for, at the rates of its own price list.',
    breaches: `
      SELECT format('payment %s gave %s + %s credits for %s micro-USDC; its transfers come to %s',
        p.tx_hash, p.credits, p.bonus_credits, p.amount_micro_usdc, coalesce(c.amount, 0))
      FROM ${payments} p
      CROSS JOIN LATERAL (SELECT sum(amount_micro_usdc) AS amount FROM ledger.transfer_claim WHERE payment_id = p.id) c
      LEFT JOIN LATERAL (
        SELECT * FROM ledger.rate WHERE price_list = p.price_list AND from_micro_usdc <= p.amount_micro_usdc
        ORDER BY from_micro_usdc DESC LIMIT 1
      ) r ON true
      WHERE c.amount IS DISTINCT FROM p.amount_micro_usdc
        OR p.bonus_credits NOT IN (0, r.bonus_credits)
        OR p.credits IS DISTINCT FROM p.amount_micro_usdc * r.credits_per_usd / 1000000`,
  },
  {
    name: 'child-tokens',
    rule: "Each child token has spent what its holds come to, within its budget and routes, and from its parent's account.",
    breaches: `
      SELECT format('child token %s has spent %s of %s; its holds come to %s, and %s of them are outside its limits',
        coalesce(c.id, h.child_id), c.spent, c.budget, coalesce(sum(h.credits), 0), count(*) FILTER (WHERE stray))
      FROM (SELECT * FROM ledger.child_token WHERE ${isAuditedChild('id')}) c
      FULL JOIN (SELECT * FROM ledger.hold WHERE ${isAuditedChild('child_id')} AND state IN ('open', 'captured')) h ON h.child_id = c.id,
        LATERAL (SELECT h.account_id <> c.account_id OR h.created_at >= c.expires_at
          OR (cardinality(c.routes) > 0 AND h.endpoint <> ALL (c.routes)) AS stray) s
      GROUP BY c.id, c.spent, c.budget, h.child_id
      HAVING c.spent IS DISTINCT FROM coalesce(sum(h.credits), 0) OR c.spent > c.budget OR bool_or(stray)`,
  },
  {
    name: 'chain',
    rule: 'No safe payment claims more than the chain shows.',
    breaches: `
      SELECT format('%s from %s was credited as %s micro-USDC; the chain shows %s', a.tx_hash, payer, c.amount_micro_usdc, a.amount_micro_usdc)
      FROM ledger.transfer_claim c JOIN ledger.arrival a USING (chain_id, payer, key) JOIN ${payments} p USING (payer)
      WHERE p.id = c.payment_id AND p.state = 'safe' AND c.amount_micro_usdc > a.amount_micro_usdc`,
  },
  {
    name: 'receipts',
    rule: 'Each charge has its own receipt, for the same amount.',
    breaches: `
      SELECT format('hold %s charged %s, with receipt %s for %s', h.id, credits, r.id, r.credits_charged)
      FROM ${charges} h, json_to_record(h.receipt::json) r (id text, credits_charged integer)
      WHERE state = 'captured' AND (r.id, r.credits_charged) IS DISTINCT FROM ('rcpt_' || replace(h.id::text, '-', ''), credits)`,
  },
];

export const LEDGER_CHECKS: readonly Check[] = ledgerChecks({
  payments: 'ledger.payment',
  charges: 'ledger.hold',
  isAuditedChild: (id) => `${id} IS NOT NULL`,
});
