ALTER TABLE data.capture ADD COLUMN imported_until timestamptz(3);
ALTER TABLE data.source ADD COLUMN last_import bigint;
