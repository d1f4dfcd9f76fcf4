-- Version 2 of the score file. Never edit it: add a migration.
-- `version_1_games` is a view that gives the old rows their new columns.
CREATE TABLE new_games (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    game         TEXT    NOT NULL,  -- the subcommand
    player       TEXT    NOT NULL,  -- as typed
    time         TEXT    NOT NULL,  -- when it ended, in RFC 3339, UTC
    setup        TEXT    NOT NULL,  -- the command that gives these rules or this level
    seed         TEXT,              -- in decimal, since a u64 outgrows INTEGER
    moves        TEXT    NOT NULL,  -- the moves that stood at the end, separated by spaces
    outcome      TEXT    NOT NULL CHECK (outcome IN ('won', 'lost')),
    used_hint    INTEGER NOT NULL,
    used_undo    INTEGER NOT NULL,
    board        TEXT    NOT NULL,  -- the command shared by the games it is ranked with
    ranked       INTEGER NOT NULL,
    merit        INTEGER,           -- of a win, higher is better: a ladder level, or minus the moves
    player_key   TEXT    NOT NULL,  -- the name in lower case, without spare spaces
    day          TEXT,              -- of a daily game, its date
    is_retry     INTEGER NOT NULL,  -- the player had begun this setup with this seed before
    saw_answer   INTEGER NOT NULL   -- the player had seen or found its answer before it ended
) STRICT;

INSERT INTO new_games SELECT * FROM version_1_games;
DROP VIEW version_1_games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;

-- Each lookup during a game has an index, so that its cost does not grow with the file.
CREATE INDEX personal_bests ON games (player_key, board, ranked, merit);
CREATE INDEX seeds_played ON games (seed, game, player_key) WHERE seed IS NOT NULL;
CREATE INDEX levels_known ON games (player_key, setup) WHERE outcome = 'won' OR used_hint;
CREATE INDEX days_played ON games (player_key, day) WHERE day IS NOT NULL;

-- Tries that were begun and have not ended. The columns of `games` mean the same here.
CREATE TABLE unfinished (
    position     INTEGER PRIMARY KEY,      -- the latest saved is the highest
    attempt      INTEGER NOT NULL UNIQUE,  -- drawn at random by the program that began it
    game         TEXT    NOT NULL,
    player       TEXT    NOT NULL,
    player_key   TEXT    NOT NULL,
    setup        TEXT    NOT NULL,
    seed         TEXT,
    day          TEXT,
    launch       TEXT,                     -- the command that resumes it, if one does
    events       TEXT    NOT NULL          -- moves, `hint`, `undo:N` and `restart`, separated by spaces
) STRICT;

CREATE INDEX seeds_begun ON unfinished (seed, game, player_key);
CREATE INDEX saved_games ON unfinished (player_key) WHERE launch IS NOT NULL;

CREATE TABLE answers_seen (
    player_key   TEXT    NOT NULL,
    game         TEXT    NOT NULL,
    puzzle       TEXT    NOT NULL,  -- the setup, with the seed unless it is a level
    PRIMARY KEY (player_key, game, puzzle)
) STRICT, WITHOUT ROWID;
