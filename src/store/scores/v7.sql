-- Version 7 of the score file. Never edit it: add a migration.

-- The name as it was typed.
ALTER TABLE matched_names ADD name TEXT NOT NULL DEFAULT '';

-- How many of the pack's puzzles can be won. An older round does not say.
ALTER TABLE listed_packs ADD out_of INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rounds ADD out_of INTEGER;

-- What a mark book shows of a code, so that opening one plays no move again. `solved` has the
-- puzzles' numbers, with spaces. A code with no `list` may lack both.
ALTER TABLE hand_ins ADD name TEXT;
ALTER TABLE hand_ins ADD solved TEXT;

-- Whose work it is, whatever name it bears: a listed pupil's `id`, or 0 if that is still to be said.
-- Without either, the name decides.
ALTER TABLE hand_ins ADD pupil INTEGER;
ALTER TABLE pupils ADD pupil INTEGER;

CREATE INDEX hand_ins_by_pack ON hand_ins (pack, list);

-- The packs that are still being made.
CREATE TABLE drafts (
    id          TEXT    PRIMARY KEY,  -- drawn at random
    query       TEXT    NOT NULL      -- of the page that makes it, with the pack as `text`
) STRICT;

-- The codes that fit several packs or classes, until the teacher says which is meant.
CREATE TABLE unfiled_codes (
    code        TEXT    PRIMARY KEY,
    player_key  TEXT    NOT NULL,
    name        TEXT    NOT NULL,
    description TEXT    NOT NULL,
    choices     TEXT    NOT NULL      -- such as 59e31676-2 for a pack in list 2, or -0 in none, with spaces
) STRICT;
