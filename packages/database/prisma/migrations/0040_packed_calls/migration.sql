-- A call is stored once: in open_hold while it runs, and then in call, with its receipt in parts.
-- ledger.hold and ledger.entry become views with the columns that they had, so the release before this works on them.
-- The calls that had ended stay where they are, so this takes no longer on a large ledger.
ALTER TABLE ledger.hold RENAME TO early_call;
ALTER TABLE ledger.entry RENAME TO posting;

CREATE TABLE ledger.open_hold (
  id uuid PRIMARY KEY,
  account_id uuid NOT NULL,
  child_id uuid,
  created_at timestamptz(3) NOT NULL,
  expires_at timestamptz(3) NOT NULL,
  credits integer NOT NULL CHECK (credits > 0),
  trial_credits integer NOT NULL,
  endpoint text NOT NULL
) WITH (vacuum_truncate = false); -- Giving pages back would lock the table, and the next calls need them.
CREATE INDEX open_hold_expires_at_idx ON ledger.open_hold (expires_at);

-- An Idempotency-Key binds while its call is open, and for a day once it is charged.
CREATE TABLE ledger.call_key (
  call_id uuid PRIMARY KEY,
  account_id uuid NOT NULL,
  created_at timestamptz(3) NOT NULL,
  key text NOT NULL,
  request_hash text
);
CREATE UNIQUE INDEX call_key_account_id_key_key ON ledger.call_key (account_id, key);
CREATE INDEX call_key_created_at_idx ON ledger.call_key (created_at);

-- What many calls have in common. Two replicas may each add the same form, so that neither waits for the other.
CREATE TABLE ledger.call_form (
  id serial PRIMARY KEY,
  endpoint text NOT NULL,
  method text NOT NULL,
  key_id text NOT NULL,
  sla text NOT NULL
);
CREATE INDEX call_form_endpoint_idx ON ledger.call_form (endpoint);

-- Ids are version 7 UUIDs, which begin with the time, so a month is a range of them. Wide columns lead, to spare padding.
CREATE TABLE ledger.call (
  id uuid PRIMARY KEY,
  account_id uuid NOT NULL,
  entry_id bigint NOT NULL DEFAULT nextval('ledger.entry_id_seq'),
  created_at timestamptz(3) NOT NULL,
  resolved_at timestamptz(3) NOT NULL,
  capture_xid bigint,
  signed_at timestamptz(3),
  data_at timestamptz(3),
  credits_remaining bigint,
  credits integer NOT NULL CHECK (credits > 0),
  trial_credits integer NOT NULL,
  form_id integer NOT NULL,
  state text NOT NULL CHECK (state IN ('captured', 'released', 'expired')),
  payer bytea, -- The 16 digits of a shortened token, or any other label as text.
  seal bytea, -- The request's hash, the response's hash and the signature.
  log_entry bytea, -- The hash of the receipt's text, so that the log's one writer need not put that together.
  child_id uuid,
  path text, -- Where it differs from the route's.
  agent_nonce text,
  whole_receipt text,
  CONSTRAINT call_charged_with_receipt CHECK ((state = 'captured') = (seal IS NOT NULL OR whole_receipt IS NOT NULL))
) PARTITION BY RANGE (id);
CREATE INDEX call_of_account ON ledger.call (account_id, created_at);
CREATE INDEX call_by_transaction ON ledger.call (capture_xid);
CREATE INDEX call_by_entry ON ledger.call USING brin (entry_id) WITH (autosummarize = on);
CREATE INDEX call_of_child ON ledger.call (child_id, created_at) WHERE child_id IS NOT NULL;
CREATE TABLE ledger.call_of_no_month PARTITION OF ledger.call DEFAULT;
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE ON ledger.call FOR EACH ROW EXECUTE FUNCTION ledger.refuse_change();

CREATE FUNCTION ledger.first_id_at(at timestamp) RETURNS uuid LANGUAGE sql IMMUTABLE
  RETURN rpad(lpad(to_hex((extract(epoch FROM at) * 1000)::bigint), 12, '0'), 32, '0')::uuid;

-- Gives this month and the next two a table each. A month that is in use or locked is left: its calls have the default one.
CREATE FUNCTION ledger.open_months(p_now timestamptz) RETURNS void LANGUAGE plpgsql
SECURITY DEFINER SET search_path = pg_catalog, pg_temp SET lock_timeout = '100ms' AS $$
DECLARE
  month timestamp;
  name text;
BEGIN
  FOR ahead IN 0..2 LOOP
    month := date_trunc('month', p_now AT TIME ZONE 'UTC') + ahead * interval '1 month';
    name := 'ledger.call_' || to_char(month, 'YYYY_MM');
    CONTINUE WHEN to_regclass(name) IS NOT NULL;
    BEGIN
      EXECUTE format('CREATE TABLE %s (LIKE ledger.call INCLUDING CONSTRAINTS)', name);
      EXECUTE format('ALTER TABLE ledger.call ATTACH PARTITION %s FOR VALUES FROM (%L) TO (%L)',
        name, ledger.first_id_at(month), ledger.first_id_at(month + interval '1 month'));
    EXCEPTION WHEN check_violation OR lock_not_available OR duplicate_table OR unique_violation THEN
      NULL;
    END;
  END LOOP;
END $$;
REVOKE EXECUTE ON FUNCTION ledger.open_months FROM PUBLIC;
SELECT ledger.open_months(now());

-- Open holds move over. Their entries are reversed, since the view now reads them from the hold itself.
INSERT INTO ledger.call_key SELECT id, account_id, created_at, idempotency_key, request_hash
FROM ledger.early_call WHERE idempotency_key IS NOT NULL AND state IN ('open', 'captured');
WITH moved AS (
  DELETE FROM ledger.early_call WHERE state = 'open' RETURNING *
), reversed AS (
  INSERT INTO ledger.posting (account_id, from_book, to_book, credits, cause_id, at)
  SELECT account_id, 'held', part.book, part.credits, id, created_at
  FROM moved h, LATERAL (VALUES ('trial', h.trial_credits), ('paid', h.credits - h.trial_credits)) part (book, credits)
  WHERE part.credits > 0
)
INSERT INTO ledger.open_hold SELECT id, account_id, child_id, created_at, expires_at, credits, trial_credits, endpoint FROM moved;
DROP INDEX ledger.hold_one_per_idempotency_key;
DROP FUNCTION ledger.count_child_spending CASCADE;

-- A child has spent what its open and captured holds come to. Whoever writes a hold has locked its account.
CREATE FUNCTION ledger.count_child_spending() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE ledger.child_token SET spent = spent + TG_ARGV[0]::integer * NEW.credits WHERE id = NEW.child_id;
  RETURN NULL;
END $$;
CREATE TRIGGER child_spends AFTER INSERT ON ledger.open_hold
  FOR EACH ROW WHEN (NEW.child_id IS NOT NULL) EXECUTE FUNCTION ledger.count_child_spending('1');
CREATE TRIGGER child_gets_back AFTER INSERT ON ledger.call
  FOR EACH ROW WHEN (NEW.child_id IS NOT NULL AND NEW.state <> 'captured') EXECUTE FUNCTION ledger.count_child_spending('-1');

CREATE FUNCTION ledger.json_time(at timestamptz) RETURNS text LANGUAGE sql STABLE
  RETURN coalesce(to_char(at AT TIME ZONE 'UTC', '\"YYYY-MM-DD"T"HH24:MI:SS.MS"Z"\"'), 'null');

-- A version 2 receipt's canonical JSON. Stored calls depend on every byte of this, so it never changes.
CREATE FUNCTION ledger.receipt_text(id uuid, credits integer, remaining bigint, path text, method text, key_id text, sla text,
  payer bytea, agent_nonce text, signed_at timestamptz, data_at timestamptz, seal bytea) RETURNS text LANGUAGE sql STABLE
  RETURN CASE WHEN seal IS NOT NULL THEN concat(
    '{"agent_nonce":', coalesce('"' || agent_nonce || '"', 'null'), ',"captured_at":', ledger.json_time(data_at),
    ',"credits_charged":', credits, ',"credits_remaining":', remaining, ',"endpoint":"', path, '","freshness_sla_seconds":', sla,
    ',"id":"rcpt_', encode(uuid_send(id), 'hex'), '","key_id":"', key_id, '","method":"', method,
    '","no_charge_reason":null,"request_hash":"sha256:', encode(substr(seal, 1, 32), 'hex'),
    '","response_hash":"sha256:', encode(substr(seal, 33, 32), 'hex'), '","server_time":', ledger.json_time(signed_at),
    ',"signature":"', translate(encode(substr(seal, 65), 'base64'), E'+/=\n', '-_'),
    '","signing_alg":"EdDSA","signing_curve":"Ed25519","token_short":"',
    CASE length(payer) WHEN 8 THEN 'svc_live_' || overlay(encode(payer, 'hex') PLACING '...' FROM 9 FOR 0) ELSE convert_from(payer, 'UTF8') END,
    '","v":2}'
  ) END;

CREATE FUNCTION ledger.form_of(p_endpoint text, p_method text, p_key_id text, p_sla text) RETURNS integer LANGUAGE plpgsql AS $$
DECLARE
  form integer;
BEGIN
  SELECT id INTO form FROM ledger.call_form WHERE (endpoint, method, key_id, sla) = (p_endpoint, p_method, p_key_id, p_sla) LIMIT 1;
  IF NOT FOUND THEN
    INSERT INTO ledger.call_form (endpoint, method, key_id, sla) VALUES (p_endpoint, p_method, p_key_id, p_sla) RETURNING id INTO form;
  END IF;
  RETURN form;
END $$;

-- The joins are outside the union, so that the planner can merge its parts in the order of their indexes.
CREATE VIEW ledger.hold AS
SELECT h.id, h.account_id, coalesce(h.endpoint, f.endpoint) AS endpoint, credits, trial_credits, state, k.key AS idempotency_key,
  k.request_hash, h.created_at, expires_at, resolved_at,
  coalesce(whole_receipt, ledger.receipt_text(h.id, credits, credits_remaining, coalesce(path, f.endpoint), method, key_id, sla,
    payer, agent_nonce, signed_at, data_at, seal)) AS receipt,
  capture_xid, child_id
FROM (
  SELECT id, account_id, child_id, credits, trial_credits, state, created_at, resolved_at AS expires_at, resolved_at, capture_xid,
    NULL::text AS endpoint, whole_receipt, form_id, credits_remaining, path, payer, agent_nonce, signed_at, data_at, seal
  FROM ledger.call
  UNION ALL
  SELECT id, account_id, child_id, credits, trial_credits, state, created_at, expires_at, resolved_at, capture_xid,
    endpoint, receipt, NULL, NULL, NULL, NULL, NULL, NULL::timestamptz(3), NULL::timestamptz(3), NULL
  FROM ledger.early_call
  UNION ALL
  SELECT id, account_id, child_id, credits, trial_credits, 'open', created_at, expires_at, NULL::timestamptz(3), NULL,
    endpoint, NULL, NULL, NULL, NULL, NULL, NULL, NULL::timestamptz(3), NULL::timestamptz(3), NULL
  FROM ledger.open_hold
) h LEFT JOIN ledger.call_form f ON f.id = h.form_id LEFT JOIN ledger.call_key k ON k.call_id = h.id;

CREATE OR REPLACE VIEW ledger.captured_receipt AS
SELECT id, capture_xid, log_entry FROM (
  SELECT id, capture_xid, state, coalesce(log_entry, sha256(convert_to(whole_receipt, 'UTF8'))) AS log_entry FROM ledger.call
  UNION ALL SELECT id, capture_xid, state, sha256(convert_to(receipt, 'UTF8')) FROM ledger.early_call
) calls WHERE state = 'captured';

-- A call's entries are read from its row. An open hold's are not final, so they have no number.
CREATE VIEW ledger.entry AS
SELECT id, account_id, from_book, to_book, credits, cause_id, at FROM ledger.posting
UNION ALL
SELECT entry_id, account_id, part.book, 'earned', part.credits, id, resolved_at
FROM ledger.call c, LATERAL (VALUES ('trial', c.trial_credits), ('paid', c.credits - c.trial_credits)) part (book, credits)
WHERE state = 'captured' AND part.credits <> 0
UNION ALL
SELECT NULL, account_id, part.book, 'held', part.credits, id, created_at
FROM ledger.open_hold h, LATERAL (VALUES ('trial', h.trial_credits), ('paid', h.credits - h.trial_credits)) part (book, credits)
WHERE part.credits <> 0;

CREATE FUNCTION ledger.post_entry() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO ledger.posting (account_id, from_book, to_book, credits, cause_id, at)
  VALUES (NEW.account_id, NEW.from_book, NEW.to_book, NEW.credits, NEW.cause_id, NEW.at) RETURNING id INTO NEW.id;
  RETURN NEW;
END $$;
CREATE TRIGGER posts INSTEAD OF INSERT ON ledger.entry FOR EACH ROW EXECUTE FUNCTION ledger.post_entry();

-- A function, so that the hot path opens every month's table only when an ending is repeated.
CREATE FUNCTION ledger.state_of(p_id uuid) RETURNS text LANGUAGE plpgsql AS $$
BEGIN
  RETURN (SELECT state FROM ledger.hold WHERE id = p_id);
END $$;

-- What an earlier call with this Idempotency-Key means for a new one; no row if it means nothing.
CREATE OR REPLACE FUNCTION ledger.earlier_call(p_account uuid, p_key text, p_request_hash text, p_now timestamptz)
RETURNS TABLE (outcome text, receipt text) LANGUAGE plpgsql AS $$
DECLARE
  bound ledger.call_key;
  earlier record;
BEGIN
  SELECT * INTO bound FROM ledger.call_key WHERE account_id = p_account AND key = p_key;
  IF NOT FOUND THEN
    RETURN;
  END IF;

  SELECT h.state, h.resolved_at, h.receipt INTO earlier FROM ledger.hold h WHERE id = bound.call_id AND state IN ('open', 'captured');
  IF NOT FOUND THEN
    RETURN;
  ELSIF earlier.state = 'captured' AND bound.created_at <= p_now - interval '24 hours' THEN
    DELETE FROM ledger.call_key WHERE call_id = bound.call_id;
    RETURN;
  ELSIF bound.request_hash <> p_request_hash THEN
    outcome := 'idempotency_key_reused';
  ELSIF earlier.state = 'open' THEN
    outcome := 'request_in_flight';
  ELSIF earlier.resolved_at > p_now - interval '5 minutes' THEN
    outcome := 'replay';
  ELSE
    outcome := 'already_charged';
    receipt := earlier.receipt;
  END IF;
  RETURN NEXT;
END $$;

-- Decides each hold in its order of arrival, then writes all that were granted at once.
-- The caller has locked the accounts. A hold with no token hash is for a wallet that has signed for the call.
-- A child's own limit is refused as a cap, which every release of the gateway knows, and `child_limit` says which.
CREATE OR REPLACE FUNCTION ledger.place_holds(p_holds jsonb, p_now timestamptz, p_expires_at timestamptz)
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
  granted ledger.open_hold[] := '{}';
  keys ledger.call_key[] := '{}';
  first_id uuid;
  last_id uuid;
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
        asked.id, asked.account_id, asked.child_id, p_now, p_expires_at, asked.credits, least(trial_left, asked.credits),
        asked.endpoint
      )::ledger.open_hold);
      first_id := least(first_id, asked.id);
      last_id := greatest(last_id, asked.id);
      trial_left := greatest(trial_left - asked.credits, 0);
      account_left := account_left - asked.credits;
      IF asked.child_id IS NOT NULL THEN
        budget_left := budget_left - asked.credits;
        budgets_left := budgets_left || jsonb_build_object(asked.child_id, budget_left);
      END IF;
      cap_left := cap_left - asked.credits;
      IF asked.idempotency_key IS NOT NULL THEN
        keys_taken := array_append(keys_taken, asked.idempotency_key);
        keys := array_append(keys, ROW(asked.id, asked.account_id, p_now, asked.idempotency_key, asked.request_hash)::ledger.call_key);
      END IF;
    END IF;
    balance := least(account_left, budget_left);
    RETURN NEXT;
  END LOOP;

  -- The bounds leave out every other month's table.
  IF EXISTS (
    SELECT FROM unnest(granted) g
    WHERE (SELECT true FROM ledger.call c WHERE c.id = g.id AND c.id BETWEEN first_id AND last_id)
  ) THEN
    RAISE unique_violation USING MESSAGE = 'a call that has ended cannot be held again';
  END IF;
  IF keys <> '{}' THEN
    INSERT INTO ledger.call_key SELECT * FROM unnest(keys);
  END IF;

  WITH placed AS (
    INSERT INTO ledger.open_hold SELECT * FROM unnest(granted) RETURNING account_id, credits, trial_credits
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

-- Ends calls: `capture` charges a hold and stores its receipt, `release` and `expire` give its credits back,
-- and `count` only notes a free call that had no hold. Repeating any of the first three changes nothing.
-- The caller has locked the accounts, and names each call once.
CREATE OR REPLACE FUNCTION ledger.end_calls(p_endings jsonb, p_now timestamptz)
RETURNS TABLE (id uuid, outcome text, balance bigint, receipt text) LANGUAGE plpgsql AS $$
#variable_conflict use_column
BEGIN
  RETURN QUERY
  WITH asked AS (
    SELECT * FROM ROWS FROM (jsonb_to_recordset(p_endings) AS (
      kind text, id uuid, "accountId" uuid, endpoint text, reason text, receipt text
    )) e (kind, id, account_id, endpoint, reason, receipt)
  ), resolved AS (
    DELETE FROM ledger.open_hold h USING asked e
    WHERE h.ctid = (SELECT CASE WHEN account_id = e.account_id THEN ctid END FROM ledger.open_hold WHERE id = e.id)
    RETURNING h.*, e.reason, CASE WHEN h.expires_at > p_now AND e.kind = 'capture' THEN e.receipt END AS receipt,
      CASE WHEN h.expires_at <= p_now THEN 'expired' WHEN e.kind = 'capture' THEN 'captured' ELSE 'released' END AS state
  ), parsed AS MATERIALIZED (
    SELECT h.*, r.server_time, r.captured_at, r.credits_remaining, r.agent_nonce,
      CASE WHEN starts_with(r.token_short, 'svc_live_') THEN decode(substr(r.token_short, 10, 8) || right(r.token_short, 8), 'hex')
        ELSE convert_to(r.token_short, 'UTF8') END AS payer,
      nullif(r.endpoint, h.endpoint) AS path, coalesce(r.method, '') AS method, coalesce(r.key_id, '') AS key_id,
      coalesce(r.freshness_sla_seconds, 'null') AS sla,
      decode(substr(r.request_hash, 8) || substr(r.response_hash, 8), 'hex')
        || decode(replace(replace(r.signature, '-', '+'), '_', '/') || '==', 'base64') AS seal
    FROM resolved h LEFT JOIN LATERAL json_to_record(h.receipt::json) r (
      server_time timestamptz(3), captured_at timestamptz(3), credits_remaining bigint, token_short text, agent_nonce text, endpoint text,
      method text, key_id text, freshness_sla_seconds text, request_hash text, response_hash text, signature text
    ) ON true
  ), forms AS MATERIALIZED (
    SELECT *, ledger.form_of(endpoint, method, key_id, sla) AS form_id FROM (SELECT DISTINCT endpoint, method, key_id, sla FROM parsed) f
  ), stored AS (
    INSERT INTO ledger.call (id, account_id, created_at, resolved_at, capture_xid, signed_at, data_at, credits_remaining,
      credits, trial_credits, form_id, state, payer, seal, child_id, path, agent_nonce, log_entry, whole_receipt)
    SELECT id, account_id, created_at, p_now, CASE WHEN state = 'captured' THEN pg_current_xact_id()::text::bigint END,
      server_time, captured_at, credits_remaining, credits, trial_credits, form_id, state, payer, seal, child_id, path, agent_nonce,
      sha256(convert_to(receipt, 'UTF8')),
      -- A receipt that its parts do not give back, byte for byte, is kept whole.
      nullif(receipt, ledger.receipt_text(id, credits, credits_remaining, coalesce(path, endpoint), method, key_id, sla,
        payer, agent_nonce, server_time, captured_at, seal))
    FROM parsed JOIN forms USING (endpoint, method, key_id, sla)
  ), unkeyed AS (
    DELETE FROM ledger.call_key WHERE call_id = ANY (ARRAY(SELECT id FROM resolved WHERE state <> 'captured'))
  ), refunded AS (
    UPDATE ledger.account a SET
      paid_credits = a.paid_credits + (total.credits - total.trial_credits),
      trial_credits = a.trial_credits + total.trial_credits,
      spent_credits = greatest(a.spent_credits - total.counted, 0)
    FROM (
      SELECT owner.ctid AS place, sum(h.credits) AS credits, sum(h.trial_credits) AS trial_credits,
        coalesce(sum(h.credits) FILTER (WHERE ledger.utc_day(h.created_at) = owner.spent_on), 0) AS counted
      FROM resolved h CROSS JOIN LATERAL (SELECT ctid, spent_on FROM ledger.account WHERE id = h.account_id LIMIT 1) owner
      WHERE h.state <> 'captured' GROUP BY 1
    ) total
    WHERE a.ctid = total.place
    RETURNING a.id, a.paid_credits + ledger.live_trial_credits(a, p_now) AS balance
  ), answered AS (
    SELECT account_id, endpoint, reason, CASE WHEN state = 'captured' THEN credits ELSE 0 END AS credits
    FROM resolved WHERE state = 'captured' OR reason IS NOT NULL
    UNION ALL
    SELECT account_id, endpoint, reason, 0 FROM asked WHERE kind = 'count'
  ), used AS (
    INSERT INTO ledger.usage_hour AS u
    SELECT account_id, date_trunc('hour', p_now, 'UTC'), endpoint, count(*), count(*) FILTER (WHERE credits > 0),
      count(*) FILTER (WHERE reason IN ('schema_validation_failure', 'circuit_breaker')), sum(credits)
    FROM answered GROUP BY account_id, endpoint
    ON CONFLICT (account_id, hour, endpoint) DO UPDATE SET
      calls = u.calls + excluded.calls,
      charged_calls = u.charged_calls + excluded.charged_calls,
      rejected_calls = u.rejected_calls + excluded.rejected_calls,
      credits = u.credits + excluded.credits
  ), uncharged AS (
    INSERT INTO ledger.no_charge_day AS n
    SELECT ledger.utc_day(p_now), endpoint, reason, count(*)
    FROM answered WHERE reason IS NOT NULL GROUP BY endpoint, reason ORDER BY endpoint, reason
    ON CONFLICT (day, endpoint, reason) DO UPDATE SET calls = n.calls + excluded.calls
  )
  SELECT e.id,
    coalesce(r.state, ledger.state_of(e.id), 'unheld'),
    CASE WHEN e.kind = 'capture' THEN 0 ELSE coalesce(
      (SELECT f.balance FROM refunded f WHERE f.id = e.account_id),
      (SELECT a.paid_credits + ledger.live_trial_credits(a, p_now) FROM ledger.account a WHERE a.id = e.account_id),
      0
    ) END,
    NULL::text
  FROM asked e FULL JOIN resolved r ON r.id = e.id;
END $$;

REVOKE INSERT, UPDATE ON ledger.early_call FROM fairfeed_ledger;
GRANT SELECT ON ledger.open_hold, ledger.call_key, ledger.call_form, ledger.call, ledger.hold, ledger.entry
  TO fairfeed_ledger, fairfeed_operator;
GRANT INSERT ON ledger.open_hold, ledger.call_key, ledger.call_form, ledger.call, ledger.entry TO fairfeed_ledger;
GRANT DELETE ON ledger.open_hold, ledger.call_key TO fairfeed_ledger;
-- For SKIP LOCKED.
GRANT UPDATE (created_at) ON ledger.call_key TO fairfeed_ledger;
GRANT USAGE ON ledger.call_form_id_seq TO fairfeed_ledger;
GRANT EXECUTE ON FUNCTION ledger.open_months TO fairfeed_ledger;
