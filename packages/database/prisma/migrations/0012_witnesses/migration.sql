-- The newest checkpoint that each set of witnesses cosigned, so that one's outage takes nothing from older proofs.
CREATE TABLE receipts.cosigned_checkpoint (
  origin text NOT NULL,
  witnesses text NOT NULL,
  size bigint NOT NULL,
  note text NOT NULL,
  cosigned_at timestamptz(3) NOT NULL,
  PRIMARY KEY (origin, witnesses)
);

CREATE TABLE receipts.key_revocation (
  kid text NOT NULL,
  from_tree_size bigint NOT NULL CHECK (from_tree_size >= 0),
  reason text NOT NULL CHECK (reason <> ''),
  operator text NOT NULL,
  revoked_at timestamptz(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
  PRIMARY KEY (kid, from_tree_size)
);

GRANT SELECT, INSERT ON receipts.cosigned_checkpoint, receipts.key_revocation TO fairfeed_signer;
GRANT UPDATE ON receipts.cosigned_checkpoint TO fairfeed_signer;
GRANT SELECT ON receipts.cosigned_checkpoint, receipts.key_revocation TO fairfeed_operator;
