ALTER TABLE watch.watch
  ADD COLUMN format text NOT NULL DEFAULT 'json' CHECK (format IN ('json', 'slack')),
  ADD COLUMN notify_expiry boolean NOT NULL DEFAULT false,
  ADD COLUMN notified_of timestamptz(3),
  ADD COLUMN replaced_by text,
  ADD COLUMN renewed_by text,
  ADD COLUMN expired_before timestamptz(3),
  ADD COLUMN unknowns jsonb,
  ADD COLUMN check_count integer NOT NULL DEFAULT 0,
  DROP CONSTRAINT watch_status_check,
  ADD CONSTRAINT watch_status_check CHECK (status IN ('active', 'cap_reached', 'disabled', 'replaced'));
CREATE INDEX watch_replaced ON watch.watch (expires_at) WHERE status = 'replaced';

-- A whole check indexes a stack, so each is due for one.
UPDATE watch.watch SET checked_at = 'epoch' WHERE checked_at IS NOT NULL;

CREATE TABLE watch.stack_name (
  name text NOT NULL,
  watch_id text NOT NULL REFERENCES watch.watch (id) ON DELETE CASCADE ON UPDATE CASCADE,
  PRIMARY KEY (name, watch_id)
);
CREATE INDEX stack_name_watch_id_idx ON watch.stack_name (watch_id);

CREATE TABLE watch.stack_touch (
  watch_id text NOT NULL REFERENCES watch.watch (id) ON DELETE CASCADE ON UPDATE CASCADE,
  capture bigint NOT NULL,
  names text[] NOT NULL,
  is_live boolean NOT NULL,
  PRIMARY KEY (watch_id, capture)
);
CREATE INDEX stack_touch_capture_watch_id_idx ON watch.stack_touch (capture, watch_id);

CREATE TABLE watch.stack_cursor (
  id boolean PRIMARY KEY DEFAULT true CHECK (id),
  capture bigint NOT NULL
);
INSERT INTO watch.stack_cursor (capture) SELECT capture FROM watch.cursor;

-- The default lets a replica of the release before go on firing during an upgrade.
ALTER TABLE watch.delivery
  ADD COLUMN account_id text NOT NULL DEFAULT '',
  ALTER COLUMN fire_number DROP NOT NULL;
UPDATE watch.delivery d SET account_id = w.account_id FROM watch.watch w WHERE w.id = d.watch_id AND d.status = 'pending';
DROP INDEX watch.delivery_pending_by_receiver;
CREATE INDEX delivery_pending_by_lane ON watch.delivery (receiver, account_id, next_attempt_at, id) WHERE status = 'pending';

GRANT SELECT, INSERT, UPDATE, DELETE ON ALL TABLES IN SCHEMA watch TO fairfeed_dispatcher;
