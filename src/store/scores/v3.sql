-- Version 3 of the score file. Never edit it: add a migration.

-- SQLite checks every row of a strict table for each column that is added, which for a million games
-- takes longer than another game waits. So the table is not strict until all are there.
PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = replace(sql, ') STRICT', ')') WHERE name = 'games';
PRAGMA writable_schema = RESET;

-- In older rows, the new columns that may be null are null.
ALTER TABLE games ADD attempt    INTEGER;  -- as in `unfinished`; where it is null, the id stands in
ALTER TABLE games ADD launch     TEXT;     -- as in `unfinished`
ALTER TABLE games ADD events     TEXT;     -- as in `unfinished`
ALTER TABLE games ADD seconds    INTEGER;  -- spent playing, without long pauses
ALTER TABLE games ADD gave_up    INTEGER;  -- the outcome is then `lost`
ALTER TABLE games ADD is_repeat  INTEGER;  -- the player had met this seed, under any rules
ALTER TABLE games ADD has_jumped INTEGER;  -- it was above the player's first unsolved level
ALTER TABLE unfinished ADD seconds INTEGER;

PRAGMA writable_schema = ON;
UPDATE sqlite_schema SET sql = sql || ' STRICT' WHERE name = 'games';
PRAGMA writable_schema = RESET;

CREATE UNIQUE INDEX attempts ON games (attempt) WHERE attempt IS NOT NULL;

-- Packs that were set, as homework or in a class.
CREATE TABLE packs (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    text           TEXT    NOT NULL UNIQUE  -- as a pack file; a single puzzle is a pack of one
) STRICT;

CREATE TABLE classes (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    code           TEXT    NOT NULL,  -- in the pupils' link
    pass           TEXT    NOT NULL,  -- what a pupil's browser trades the code for
    secret         TEXT    NOT NULL,  -- in the teacher's link
    began          TEXT    NOT NULL,  -- these three in RFC 3339, UTC
    last_active    TEXT    NOT NULL,
    ended          TEXT
) STRICT;

CREATE TABLE pupils (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    class          INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name           TEXT    NOT NULL,  -- as the class sees it
    player_key     TEXT    NOT NULL,  -- whose tries are the pupil's
    token          TEXT    NOT NULL,  -- in the pupil's browser
    rounds_missed  INTEGER NOT NULL,
    removed        TEXT               -- when the teacher took the name off the list
) STRICT;

CREATE TABLE rounds (
    id             INTEGER PRIMARY KEY AUTOINCREMENT,
    class          INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    pack           INTEGER NOT NULL REFERENCES packs,
    allows_help    INTEGER NOT NULL,
    is_trick_shown INTEGER NOT NULL
) STRICT;

-- Which tries, finished or not, were made at a pack.
CREATE TABLE pack_tries (
    attempt        INTEGER PRIMARY KEY,
    game           TEXT    NOT NULL,
    player_key     TEXT    NOT NULL,
    pack           INTEGER NOT NULL REFERENCES packs,
    place          INTEGER NOT NULL,  -- in the pack, from 1
    round          INTEGER REFERENCES rounds ON DELETE CASCADE,  -- null outside a class
    began          TEXT    NOT NULL
) STRICT;

CREATE INDEX tries_at_pack ON pack_tries (pack, round, player_key, place);

-- A key now also leaves out invisible characters, and has one form for each accented letter.
UPDATE games SET player_key = player_key(player) WHERE player_key GLOB '*[^ -~]*';
UPDATE unfinished SET player_key = player_key(player) WHERE player_key GLOB '*[^ -~]*';
UPDATE OR REPLACE answers_seen SET player_key = player_key(player_key);
