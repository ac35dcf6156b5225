-- A table of their own, so that a release that knows no children finds no token, and not one without limits.
CREATE TABLE ledger.child_token (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  hash text NOT NULL,
  account_id uuid NOT NULL,
  key_epoch integer NOT NULL,
  label text NOT NULL,
  budget integer NOT NULL,
  spent integer NOT NULL DEFAULT 0,
  routes text[],
  created_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3),
  ended_at timestamptz(3),
  CONSTRAINT child_token_within_budget CHECK (spent BETWEEN 0 AND budget)
) WITH (fillfactor = 70);
CREATE UNIQUE INDEX child_token_hash_key ON ledger.child_token (hash);
CREATE INDEX child_token_account_id_idx ON ledger.child_token (account_id);
GRANT SELECT, INSERT, UPDATE (spent, ended_at) ON ledger.child_token TO fairfeed_ledger;
GRANT SELECT ON ledger.child_token TO fairfeed_operator;

ALTER TABLE ledger.hold ADD COLUMN child_id uuid;
CREATE INDEX hold_of_child ON ledger.hold (child_id, created_at) WHERE child_id IS NOT NULL;

-- A child has spent what its open and captured holds come to. Whoever writes a hold has locked its account.
CREATE FUNCTION ledger.count_child_spending() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE ledger.child_token SET spent = spent + CASE TG_OP WHEN 'INSERT' THEN NEW.credits ELSE -NEW.credits END
  WHERE id = NEW.child_id;
  RETURN NULL;
END $$;
CREATE TRIGGER child_spends AFTER INSERT ON ledger.hold
  FOR EACH ROW WHEN (NEW.child_id IS NOT NULL) EXECUTE FUNCTION ledger.count_child_spending();
CREATE TRIGGER child_gets_back AFTER UPDATE OF state ON ledger.hold
  FOR EACH ROW WHEN (NEW.child_id IS NOT NULL AND NEW.state <> 'captured') EXECUTE FUNCTION ledger.count_child_spending();

-- No routes means every route.
CREATE FUNCTION ledger.allows_route(routes text[], path text) RETURNS boolean LANGUAGE sql IMMUTABLE
  RETURN coalesce(cardinality(routes), 0) = 0 OR path = ANY (routes);

DROP FUNCTION ledger.commit_calls, ledger.place_holds;

-- Decides each hold in its order of arrival, then writes all that were granted at once.
-- The caller has locked the accounts. A hold with no token hash is for a wallet that has signed for the call.
-- A child's own limit is refused as a cap, which every release of the gateway knows, and `child_limit` says which.
CREATE FUNCTION ledger.place_holds(p_holds jsonb, p_now timestamptz, p_expires_at timestamptz)
RETURNS TABLE (id uuid, outcome text, balance bigint, receipt text, child_limit text) LANGUAGE plpgsql AS $$
#variable_conflict use_column
DECLARE
  today date := ledger.utc_day(p_now);
  asked record;
  current_account uuid;
  account_left bigint;
  trial_left bigint;
  budget_left bigint;
  budgets_left jsonb := '{}';
  cap_left bigint;
  keys_taken text[];
  granted ledger.hold[] := '{}';
BEGIN
  FOR asked IN
    SELECT h.*, a.paid_credits, a.live_trial_credits AS trial_credits,
      c.id AS child_id, c.budget - c.spent AS budget_left, ledger.allows_route(c.routes, h.endpoint) AS route_allowed,
      a.daily_cap - CASE WHEN a.spent_on >= today THEN a.spent_credits ELSE 0 END AS cap_left,
      a.id IS NOT NULL AND coalesce(a.expires_at > p_now, true)
        AND (h.token_hash IS NULL OR (t.account_id, t.key_epoch) IS NOT DISTINCT FROM (a.id, a.key_epoch)
          OR (c.account_id, c.key_epoch) IS NOT DISTINCT FROM (a.id, a.key_epoch)) AS may_spend
    FROM ROWS FROM (jsonb_to_recordset(p_holds) AS (
      id uuid, "accountId" uuid, "tokenHash" text, endpoint text, credits integer, "idempotencyKey" text, "requestHash" text
    )) WITH ORDINALITY h (id, account_id, token_hash, endpoint, credits, idempotency_key, request_hash, place)
    LEFT JOIN LATERAL (
      SELECT *, ledger.live_trial_credits(account, p_now) FROM ledger.account WHERE id = h.account_id LIMIT 1
    ) a ON true
    LEFT JOIN LATERAL (SELECT * FROM ledger.token WHERE hash = h.token_hash LIMIT 1) t ON true
    LEFT JOIN LATERAL (
      SELECT * FROM ledger.child_token
      WHERE t.hash IS NULL AND hash = h.token_hash AND ended_at IS NULL AND coalesce(expires_at > p_now, true) LIMIT 1
    ) c ON true
    ORDER BY h.account_id, h.place
  LOOP
    IF asked.account_id IS DISTINCT FROM current_account THEN
      current_account := asked.account_id;
      trial_left := asked.trial_credits;
      account_left := coalesce(asked.paid_credits, 0) + trial_left;
      cap_left := asked.cap_left;
      keys_taken := '{}';
    END IF;

    id := asked.id;
    outcome := NULL;
    receipt := NULL;
    child_limit := NULL;
    budget_left := coalesce((budgets_left ->> asked.child_id::text)::bigint, asked.budget_left);
    IF NOT asked.may_spend THEN
      outcome := 'invalid_token';
    ELSIF NOT asked.route_allowed THEN
      child_limit := 'routes';
    ELSIF asked.idempotency_key = ANY (keys_taken) THEN
      outcome := 'request_in_flight';
    ELSIF asked.idempotency_key IS NOT NULL THEN
      SELECT * INTO outcome, receipt
      FROM ledger.earlier_call(asked.account_id, asked.idempotency_key, asked.request_hash, p_now);
    END IF;
    IF outcome IS NULL AND child_limit IS NULL AND asked.credits > budget_left THEN
      child_limit := 'budget';
    END IF;
    outcome := coalesce(outcome, CASE
      WHEN child_limit IS NOT NULL THEN 'daily_cap_exceeded'
      WHEN asked.credits > account_left THEN 'insufficient_credits'
      WHEN asked.credits > cap_left THEN 'daily_cap_exceeded'
      ELSE 'held' END);

    IF outcome = 'held' THEN
      granted := array_append(granted, ROW(
        asked.id, asked.account_id, asked.endpoint, asked.credits, least(trial_left, asked.credits), 'open',
        asked.idempotency_key, asked.request_hash, p_now, p_expires_at, NULL, NULL, NULL, asked.child_id
      )::ledger.hold);
      trial_left := greatest(trial_left - asked.credits, 0);
      account_left := account_left - asked.credits;
      IF asked.child_id IS NOT NULL THEN
        budget_left := budget_left - asked.credits;
        budgets_left := budgets_left || jsonb_build_object(asked.child_id, budget_left);
      END IF;
      cap_left := cap_left - asked.credits;
      IF asked.idempotency_key IS NOT NULL THEN
        keys_taken := array_append(keys_taken, asked.idempotency_key);
      END IF;
    END IF;
    balance := least(account_left, budget_left);
    RETURN NEXT;
  END LOOP;

  WITH placed AS (
    INSERT INTO ledger.hold SELECT * FROM unnest(granted) RETURNING id, account_id, credits, trial_credits
  ), entered AS (
    INSERT INTO ledger.entry (account_id, from_book, to_book, credits, cause_id, at)
    SELECT h.account_id, part.book, 'held', part.credits, h.id, p_now
    FROM placed h, LATERAL (VALUES ('trial', h.trial_credits), ('paid', h.credits - h.trial_credits)) part (book, credits)
    WHERE part.credits > 0
  )
  UPDATE ledger.account a SET
    paid_credits = a.paid_credits - (total.credits - total.trial_credits),
    trial_credits = a.trial_credits - total.trial_credits,
    spent_credits = total.credits + CASE WHEN a.spent_on >= today THEN a.spent_credits ELSE 0 END,
    spent_on = greatest(a.spent_on, today),
    last_used_at = p_now
  FROM (SELECT account_id, sum(credits) AS credits, sum(trial_credits) AS trial_credits FROM placed GROUP BY 1) total
  WHERE a.ctid = (SELECT ctid FROM ledger.account WHERE id = total.account_id);
END $$;

-- The hot path: one statement and one commit for a whole group of calls. Whoever changes an account, or one of its
-- holds, locks the account first and takes such locks in order of id, so replicas cannot deadlock.
-- Plans are cached, and one made while a table was small would go on scanning it as it grew. So the settings forbid
-- scans, and each row is found by a subquery on its key and updated by its ctid, which the account's lock keeps still.
CREATE FUNCTION ledger.commit_calls(p_endings jsonb, p_holds jsonb, p_now timestamptz, p_expires_at timestamptz)
RETURNS TABLE (id uuid, outcome text, balance bigint, receipt text, child_limit text) LANGUAGE plpgsql
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off
SET enable_bitmapscan = off SET jit = off AS $$
BEGIN
  PERFORM FROM ledger.account a
  WHERE a.id = ANY (ARRAY(
    SELECT "accountId" FROM jsonb_to_recordset(p_endings) AS e ("accountId" uuid)
    UNION ALL
    SELECT "accountId" FROM jsonb_to_recordset(p_holds) AS h ("accountId" uuid)
  ))
  ORDER BY a.id FOR NO KEY UPDATE;

  IF p_endings <> '[]' THEN
    RETURN QUERY SELECT *, NULL::text FROM ledger.end_calls(p_endings, p_now);
  END IF;
  IF p_holds <> '[]' THEN
    RETURN QUERY SELECT * FROM ledger.place_holds(p_holds, p_now, p_expires_at);
  END IF;
END $$;
