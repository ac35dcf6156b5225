CREATE TABLE ledger.advertised_prices (
  digest text PRIMARY KEY,
  prices jsonb NOT NULL,
  binding_until timestamptz(3) NOT NULL
);
GRANT SELECT, INSERT, UPDATE ON ledger.advertised_prices TO fairfeed_ledger;
GRANT SELECT ON ledger.advertised_prices TO fairfeed_operator;
