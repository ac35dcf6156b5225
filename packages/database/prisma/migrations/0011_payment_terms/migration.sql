-- The rates of every price list that there has been, so that each purchase is audited at its own.
CREATE TABLE ledger.rate (
  price_list integer NOT NULL,
  from_micro_usdc bigint NOT NULL,
  credits_per_usd integer NOT NULL,
  bonus_credits integer NOT NULL,
  PRIMARY KEY (price_list, from_micro_usdc)
);
INSERT INTO ledger.rate VALUES (1, 0, 50, 0), (1, 1e6, 50, 50), (1, 5e6, 55, 50), (1, 30e6, 65, 50), (1, 200e6, 80, 50);
ALTER TABLE ledger.payment ADD COLUMN price_list integer NOT NULL DEFAULT 1;
ALTER TABLE ledger.trial ADD COLUMN credits integer NOT NULL DEFAULT 25;

-- For a transfer that an operator claimed on its buyer's behalf: who did, and why.
ALTER TABLE ledger.payment ADD COLUMN operator text, ADD COLUMN reason text;

ALTER TABLE ledger.x402_claim ADD COLUMN sent_by uuid, ADD COLUMN resend_after timestamptz(3);

-- One row: the chain that these books are of, and when a replica is next to read it.
CREATE TABLE ledger.chain (
  is_only boolean PRIMARY KEY DEFAULT true CHECK (is_only),
  chain_id integer NOT NULL,
  poll_due_at timestamptz(3) NOT NULL
);

GRANT SELECT ON ledger.rate, ledger.chain TO fairfeed_ledger, fairfeed_operator;
GRANT INSERT, UPDATE (poll_due_at) ON ledger.chain TO fairfeed_ledger;
