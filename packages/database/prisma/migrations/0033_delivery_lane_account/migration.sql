-- Release 0.1.0 joins watches to deliveries and names account_id bare, so only one of the two tables may have it.
ALTER TABLE watch.delivery RENAME COLUMN account_id TO lane_account;
