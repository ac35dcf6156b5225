CREATE TABLE ledger.audit_checkpoint (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  settled_entry bigint NOT NULL DEFAULT 0,
  seen_entry bigint NOT NULL DEFAULT 0,
  seen_xid bigint NOT NULL DEFAULT 0,
  started_at timestamptz(3),
  finished_at timestamptz(3),
  breaches jsonb NOT NULL DEFAULT '{}',
  unclaimed integer NOT NULL DEFAULT 0
);
INSERT INTO ledger.audit_checkpoint DEFAULT VALUES;

CREATE TABLE ledger.audited_balance (
  account_id uuid PRIMARY KEY,
  paid bigint NOT NULL,
  trial bigint NOT NULL,
  held bigint NOT NULL
);

GRANT SELECT, UPDATE ON ledger.audit_checkpoint TO fairfeed_ledger;
GRANT SELECT, INSERT, UPDATE ON ledger.audited_balance TO fairfeed_ledger;
GRANT SELECT ON ledger.audit_checkpoint, ledger.audited_balance TO fairfeed_operator;
