-- A run's records wait here, since a temporary table does not outlive a transaction behind a pooler.
CREATE UNLOGGED TABLE data.staged_record (
  source text NOT NULL,
  run uuid NOT NULL,
  write integer NOT NULL,
  dataset text NOT NULL,
  partition text NOT NULL,
  key text NOT NULL,
  hash bytea NOT NULL,
  body jsonb NOT NULL,
  tags text[],
  at timestamptz(3),
  text text,
  version smallint NOT NULL,
  PRIMARY KEY (source, run, dataset, partition, key)
);
GRANT SELECT, INSERT, DELETE ON data.staged_record TO fairfeed_ingestion;
