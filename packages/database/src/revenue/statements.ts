/**
 * Each account's credits in the order it got them, with what they cost: a lot begins at `start` credits, when `before`
 * micro-USDC had been paid. Gifts cost nothing, and nor does what was spent of a payment that the chain dropped.
 */
const LOTS = `lot AS (
  SELECT account_id, size, cost, row_number() OVER bought AS place,
    sum(size) OVER bought - size AS start, sum(cost) OVER bought - cost AS before
  FROM (
    SELECT account_id, confirmed_at, id, 1, credits, amount_micro_usdc FROM ledger.payment WHERE state <> 'reversed'
    UNION ALL SELECT account_id, confirmed_at, id, 2, bonus_credits, 0 FROM ledger.payment WHERE state <> 'reversed'
    UNION ALL SELECT account_id, confirmed_at, id, 1, credits + bonus_credits - taken_credits, 0 FROM ledger.payment WHERE state = 'reversed'
    UNION ALL SELECT account_id, granted_at, id, 1, credits, 0 FROM ledger.credit_grant
  ) got (account_id, at, id, part, size, cost)
  WHERE size > 0
  WINDOW bought AS (PARTITION BY account_id ORDER BY at, id, part)
)`;

const RECEIVED = "ledger.payment WHERE state <> 'reversed'";

/** From the balances, without reading any charge. A credit that is held is not yet spent. */
export const STANDING = `
  WITH ${LOTS}, unspent AS (
    SELECT account_id, sum(credits) AS credits FROM (
      SELECT id, paid_credits FROM ledger.account
      UNION ALL SELECT account_id, credits - trial_credits FROM ledger.open_hold
    ) parts (account_id, credits) GROUP BY 1
  ), used AS (
    SELECT size, cost, least(size, greatest(sum(size) OVER (PARTITION BY account_id) - unspent.credits - start, 0)) AS credits
    FROM lot JOIN unspent USING (account_id)
  )
  SELECT (SELECT coalesce(sum(amount_micro_usdc), 0) FROM ${RECEIVED})::float8 AS received,
    (SELECT coalesce(sum(div(cost * credits, size)), 0) FROM used)::float8 AS earned,
    (SELECT coalesce(sum(credits), 0) FROM unspent)::float8 AS "unspentCredits"`;

export const GROUPINGS = ['day', 'route', 'account'] as const;
export type Grouping = (typeof GROUPINGS)[number];

/**
 * From the charges. Each earns the cost of all that its account has spent up to it, rounded down, less the same for the
 * charge before, so no micro-USDC is lost to rounding. `$1` and `$2` are the first and last day, or null.
 */
export function movementsBy(grouping: Grouping): string {
  return `
  WITH ${LOTS}, charge AS (
    SELECT account_id, id, endpoint, credits, resolved_at,
      sum(credits - trial_credits) OVER (PARTITION BY account_id ORDER BY resolved_at, id) AS spent
    FROM ledger.hold WHERE state = 'captured'
  ), placed AS (
    -- One sort of both finds the lot in which each charge ends.
    SELECT *, max(lot_place) OVER (PARTITION BY account_id ORDER BY spent) AS place
    FROM (SELECT *, NULL::bigint AS lot_place FROM charge UNION ALL SELECT account_id, NULL, NULL, NULL, NULL, start, place FROM lot) marks
  ), valued AS (
    SELECT placed.*, coalesce(before + div(cost * least(spent - start, size), size), 0) AS so_far
    FROM placed LEFT JOIN lot USING (account_id, place) WHERE lot_place IS NULL
  ), movement (day, route, account, received, earned, charged, credits, free, reason) AS (
    SELECT ledger.utc_day(resolved_at), endpoint, account_id, 0,
      so_far - lag(so_far, 1, 0) OVER (PARTITION BY account_id ORDER BY resolved_at, id), 1, credits, 0, NULL::text FROM valued
    UNION ALL SELECT ledger.utc_day(confirmed_at), NULL, account_id, amount_micro_usdc, 0, 0, 0, 0, NULL FROM ${RECEIVED}
    UNION ALL SELECT day, endpoint, NULL, 0, 0, 0, 0, calls, reason FROM ledger.no_charge_day
  )
  SELECT ${grouping === 'day' ? "to_char(day, 'YYYY-MM-DD')" : `${grouping}::text`} AS key, reason,
    CASE WHEN day < $1::date THEN 'before' WHEN day > $2::date THEN 'after' ELSE 'within' END AS period,
    sum(received)::float8 AS received, sum(earned)::float8 AS earned, sum(charged)::float8 AS charged,
    sum(credits)::float8 AS credits, sum(free)::float8 AS free
  FROM movement GROUP BY 1, 2, 3 ORDER BY 1, 2`;
}
