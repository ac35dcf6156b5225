-- Each column is added without rewriting its table, and code that does not know it keeps working.
ALTER TABLE data.record ADD COLUMN version smallint NOT NULL DEFAULT 1;
ALTER TABLE data.capture ADD COLUMN parts jsonb, ADD COLUMN earlier_reads timestamptz(3)[];

-- So that the freshness report can say that a source is paused.
GRANT USAGE ON SCHEMA operations TO fairfeed_engine;
GRANT SELECT ON operations.pause TO fairfeed_engine;
