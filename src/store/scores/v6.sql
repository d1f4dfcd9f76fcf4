-- Version 6 of the score file. Never edit it: add a migration.

-- It is the first attempt at its `setup` that the player began.
ALTER TABLE attempts ADD COLUMN is_first INTEGER NOT NULL DEFAULT 0;

UPDATE attempts SET is_first = 1 WHERE position IN (
    SELECT min(position) FROM attempts WHERE is_begun GROUP BY player_key, setup);

-- A rating finds its attempts at once, however many repeats have followed them.
CREATE INDEX first_attempts ON attempts (player_key, game) WHERE is_first;
