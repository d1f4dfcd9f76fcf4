-- Version 1 of the score file. Never edit it: add a migration.
CREATE TABLE games (
    id           INTEGER PRIMARY KEY,
    game         TEXT    NOT NULL,  -- the subcommand
    player       TEXT    NOT NULL,
    time         TEXT    NOT NULL,  -- when it ended, in RFC 3339, UTC
    setup        TEXT    NOT NULL,  -- the command that gives these rules or this level
    seed         TEXT,              -- in decimal, since a u64 outgrows INTEGER
    moves        TEXT    NOT NULL,  -- the answers that replay it, separated by spaces
    outcome      TEXT    NOT NULL CHECK (outcome IN ('won', 'lost')),
    used_hint    INTEGER NOT NULL,
    used_undo    INTEGER NOT NULL,
    board        TEXT    NOT NULL,  -- the command shared by the games it is ranked with
    ranked       INTEGER NOT NULL,
    merit        INTEGER            -- of a win, higher is better: a ladder level, or minus the moves
) STRICT;

-- Each lookup at the end of a game has an index, so that its cost does not grow with the file.
CREATE INDEX personal_bests ON games (player, board, ranked, merit);
CREATE INDEX seeds_played ON games (player, game, seed);
