-- Version 4 of the score file. Never edit it: add a migration.

-- Version 3 made these tables, and never filled them.
DROP TABLE pack_tries;
DROP TABLE rounds;
DROP TABLE pupils;
DROP TABLE classes;
DROP TABLE packs;

-- The set packs that were opened or made.
CREATE TABLE packs (
    position      INTEGER PRIMARY KEY,      -- the latest opened is the highest
    id            INTEGER NOT NULL UNIQUE,  -- as in a hand-in code
    title         TEXT    NOT NULL,
    text          TEXT    NOT NULL          -- as a pack file
) STRICT;

-- Every try at a set pack, finished or not. The columns of `games` mean the same here.
CREATE TABLE pack_tries (
    position      INTEGER PRIMARY KEY,      -- the latest begun is the highest
    attempt       INTEGER NOT NULL UNIQUE,
    game          TEXT    NOT NULL,
    player_key    TEXT    NOT NULL,
    pack          INTEGER NOT NULL,         -- its id
    place         INTEGER NOT NULL,         -- in the pack, from 1
    round         INTEGER,                  -- of a pupil's try, its number in the pupil's class
    events        TEXT    NOT NULL,
    seconds       INTEGER NOT NULL,
    outcome       TEXT CHECK (outcome IN ('won', 'lost', 'gave up')),
    saw_answer    INTEGER NOT NULL
) STRICT;

CREATE INDEX tries_at_packs ON pack_tries (player_key, pack);

-- The codes that others have handed in.
CREATE TABLE hand_ins (
    pack          INTEGER NOT NULL,
    player_key    TEXT    NOT NULL,
    code          TEXT    NOT NULL
) STRICT;

CREATE TABLE classes (
    id            INTEGER PRIMARY KEY,      -- drawn at random
    code          TEXT    NOT NULL,         -- in the pupils' link
    pass          TEXT    NOT NULL,         -- what a pupil's browser trades the code for
    secret        TEXT    NOT NULL,         -- in the teacher's link
    port          INTEGER NOT NULL,
    began         TEXT    NOT NULL,         -- these two in RFC 3339, UTC
    last_active   TEXT    NOT NULL,
    was_ended     INTEGER NOT NULL          -- by the teacher
) STRICT;

CREATE TABLE pupils (
    class         INTEGER NOT NULL,
    name          TEXT    NOT NULL,         -- as the class sees it
    player        TEXT    NOT NULL,         -- whose tries are the pupil's
    token         TEXT    NOT NULL,         -- in the pupil's browser
    rounds_missed INTEGER NOT NULL,
    is_removed    INTEGER NOT NULL,
    UNIQUE (class, token)
) STRICT;

CREATE TABLE rounds (
    class         INTEGER NOT NULL,
    number        INTEGER NOT NULL,         -- from 1
    pack          TEXT    NOT NULL,         -- as a pack file; a single puzzle is a pack of one
    tricks        TEXT    NOT NULL,         -- the puzzles whose tricks were shown, separated by spaces
    PRIMARY KEY (class, number)
) STRICT;

CREATE TABLE runs (                         -- runs of ten
    position      INTEGER PRIMARY KEY,
    player_key    TEXT    NOT NULL,
    game          TEXT    NOT NULL,
    seed          TEXT    NOT NULL,
    points        INTEGER,                  -- these two once it is over
    seconds       INTEGER,
    UNIQUE (player_key, game, seed)
) STRICT;
