-- Version 5 of the score file. Never edit it: add a migration.
-- The functions that SQLite lacks are in migration.rs.

DROP INDEX attempts;

-- Every attempt, finished or not. The columns that score boards read come first.
CREATE TABLE attempts (
    position    INTEGER PRIMARY KEY,  -- the latest to end or be saved is the highest
    board       TEXT    NOT NULL,     -- the command shared by the attempts it is ranked with
    player      TEXT    NOT NULL,     -- as typed
    outcome     TEXT CHECK (outcome IN ('won', 'lost', 'gave up')),
    is_ranked   INTEGER NOT NULL,
    merit       INTEGER,              -- of a win, higher is better: a ladder level, or minus the moves
    player_key  TEXT    NOT NULL,     -- the name without what does not tell players apart
    game        TEXT    NOT NULL,     -- the subcommand
    id          INTEGER NOT NULL,     -- drawn at random by the program that began it
    number      INTEGER,              -- once it has ended, its `id` in `scores --history`
    setup       TEXT    NOT NULL,     -- the command that gives these rules or this level
    seed        TEXT,                 -- in decimal, since a u64 outgrows INTEGER
    seed_kind   TEXT CHECK (seed_kind IN ('random', 'chosen', 'daily', 'late')),
    day         TEXT,                 -- of a daily game, late or not, its date
    launch      TEXT,                 -- outside a pack, the command that opens it in its place
    pack        INTEGER,              -- the `id` of the set pack that it was made for
    place       INTEGER,              -- in the pack, from 1; 0 stands for a run that was only dealt
    run         TEXT,                 -- if the pack is a run of ten, its seed
    class       INTEGER,              -- these two of a pupil's attempt
    round       INTEGER,
    events      TEXT    NOT NULL,     -- moves, `hint`, `undo:N`, `restart` and `mark:D`, with spaces
    seconds     INTEGER NOT NULL,     -- spent playing, without long pauses
    time        TEXT    NOT NULL,     -- when it ended or was last saved, in RFC 3339, UTC
    is_begun    INTEGER NOT NULL,     -- it counts as a try; one that was only looked at does not
    is_saved    INTEGER NOT NULL,     -- starting the same game again goes on with it
    is_repeat   INTEGER NOT NULL,     -- the player had met this seed, under any rules
    is_retry    INTEGER NOT NULL,     -- the player had met it under these very rules
    saw_answer  INTEGER NOT NULL,     -- the player had seen or found the answer
    has_jumped  INTEGER NOT NULL,     -- it was above the player's first unsolved level
    points      INTEGER,              -- what it earned in a run of ten
    difficulty  REAL                  -- of its puzzle, in log-odds, if that has been worked out
) STRICT;

-- Single values, such as `last_number`: the highest `number` ever given, which is never given again.
CREATE TABLE facts (
    name        TEXT PRIMARY KEY,
    value       ANY  NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO facts
SELECT 'last_number', coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games';

-- The set packs that were opened or made.
ALTER TABLE packs RENAME TO old_packs;

CREATE TABLE packs (
    position    INTEGER PRIMARY KEY,      -- the latest opened is the highest
    id          INTEGER NOT NULL UNIQUE,  -- made from `code_id`, the title and `No hints`
    code_id     INTEGER NOT NULL,         -- as in a hand-in code
    title       TEXT    NOT NULL,
    run         TEXT,                     -- if it is a run of ten, its seed
    added       TEXT,                     -- when it was first opened, if that is known
    text        TEXT    NOT NULL          -- as a pack file
) STRICT;

INSERT INTO packs (position, id, code_id, title, run, text)
SELECT position, pack_id(id, title, instr(text, char(10) || 'No hints' || char(10)) = 0), id, title,
    run_seed(text), text
FROM old_packs;

DROP TABLE old_packs;

UPDATE hand_ins SET pack = coalesce((SELECT id FROM packs WHERE code_id = pack), pack);

-- A pupil's attempts bore the name that the pupil joined with, even after it was corrected.
CREATE TEMP TABLE joinings AS
SELECT player_key(player) AS player_key, class, player AS old_name,
    name || ' (class ' || code || ')' AS new_name
FROM pupils JOIN classes ON classes.id = class
GROUP BY 1;

-- An attempt whose pack has been removed keeps the pack's `code_id`, until that is opened again.
CREATE TEMP TABLE places AS
SELECT attempt, coalesce(iif(round IS NULL, packs.id, NULL), pack) AS pack, place, run, round,
    iif(round NOT NULL, class, NULL) AS class, pack_tries.position AS turn,
    game, player_key, events, seconds, outcome, saw_answer
FROM pack_tries LEFT JOIN packs ON code_id = pack LEFT JOIN joinings USING (player_key)
ORDER BY pack_tries.position;

CREATE UNIQUE INDEX temp.places_by_attempt ON places (attempt);
CREATE INDEX temp.places_by_player ON places (player_key, turn);

-- Before version 3 a row held only the moves that stood, and not whether it was given up.
-- The positions leave gaps, into which unfinished attempts at packs are moved below.
INSERT INTO attempts
SELECT games.id * (SELECT count(*) + 1 FROM places WHERE outcome IS NULL), board, player,
    CASE WHEN games.outcome = 'won' THEN 'won'
        WHEN coalesce(gave_up, stops_short(setup, seed, moves)) THEN 'gave up' ELSE 'lost' END,
    ranked, merit, games.player_key, games.game, coalesce(games.attempt, games.id), games.id,
    setup, seed, seed_kind(seed, day, launch), coalesce(day, late_day(launch)),
    iif(pack IS NULL, launch, NULL), pack, place, run, class, round,
    coalesce(games.events, trim(moves || iif(used_hint, ' hint', '') || iif(used_undo, ' undo:0', ''))),
    coalesce(games.seconds, 0), time, TRUE, FALSE,
    coalesce(is_repeat, FALSE), is_retry, games.saw_answer, coalesce(has_jumped, FALSE), NULL, NULL
FROM games LEFT JOIN places USING (attempt)
ORDER BY games.id;

UPDATE attempts SET points = run_points(setup, events, outcome, saw_answer) WHERE run NOT NULL;

CREATE UNIQUE INDEX attempts_by_id ON attempts (id);

-- A window that had fallen behind could save an attempt that had ended. That is another attempt.
UPDATE unfinished SET attempt = random() WHERE attempt IN (SELECT id FROM attempts);

-- An attempt at a pack that was dismissed had no other row. It gets its puzzle when it goes on.
INSERT INTO attempts
SELECT NULL, 'numgames pack', player_key, outcome, FALSE, NULL, player_key, game, attempt, NULL,
    'numgames pack', NULL, NULL, NULL, NULL, pack, place, run, class, round,
    events, seconds, strftime('%FT%TZ'), events != '', FALSE, FALSE, FALSE, saw_answer, FALSE, NULL, NULL
FROM places
WHERE attempt NOT IN (SELECT id FROM attempts) AND attempt NOT IN (SELECT attempt FROM unfinished);

-- A row with no launch stood for a first try that was left.
INSERT INTO attempts
SELECT NULL, setup, player, NULL, FALSE, NULL, unfinished.player_key, unfinished.game, attempt, NULL,
    setup, seed, seed_kind(seed, day, coalesce(launch, 'numgames game --seed')),
    coalesce(day, late_day(launch)), iif(pack IS NULL, launch, NULL), pack, place, run, class, round,
    coalesce(places.events, unfinished.events), coalesce(unfinished.seconds, 0), strftime('%FT%TZ'),
    unfinished.events != '' OR launch IS NULL, launch NOT NULL, FALSE, FALSE,
    coalesce(saw_answer, FALSE), FALSE, NULL, NULL
FROM unfinished LEFT JOIN places USING (attempt)
ORDER BY unfinished.position;

-- An attempt that was left comes before the next one at its puzzle, or in another run, that ended.
CREATE TEMP TABLE overtaken AS
SELECT attempt, turn, (
    SELECT min(ended.position)
    FROM places AS later CROSS JOIN attempts AS ended ON ended.id = later.attempt
    WHERE later.player_key = own.player_key AND later.turn > own.turn AND later.outcome NOT NULL
        AND ((later.pack, later.place, later.round) IS (own.pack, own.place, own.round)
            OR later.game = own.game AND later.run != own.run)) AS next
FROM places AS own WHERE outcome IS NULL;

UPDATE attempts SET position = moved.position
FROM (SELECT attempt, next - row_number() OVER (PARTITION BY next ORDER BY turn DESC) AS position
    FROM overtaken WHERE next NOT NULL) AS moved
WHERE id = moved.attempt AND number IS NULL;

-- The run that each player was in the middle of stays their latest.
INSERT INTO attempts
SELECT NULL, 'numgames pack', player_key, NULL, FALSE, NULL, player_key, game, random(), NULL,
    'numgames pack', NULL, NULL, NULL, NULL, 0, 0, seed, NULL, NULL,
    '', 0, strftime('%FT%TZ'), FALSE, FALSE, FALSE, FALSE, FALSE, FALSE, NULL, NULL
FROM runs
WHERE points IS NULL AND position IN (SELECT max(position) FROM runs GROUP BY player_key, game);

DROP TABLE overtaken;
DROP TABLE places;
DROP TABLE games;
DROP TABLE unfinished;
DROP TABLE pack_tries;
DROP TABLE runs;

-- Each lookup during a game has an index, so that its cost does not grow with the file.
CREATE INDEX attempts_by_game ON attempts (player_key, game);
CREATE INDEX attempts_by_board ON attempts (player_key, board, is_ranked, merit);
CREATE INDEX attempts_by_setup ON attempts (player_key, setup);
CREATE INDEX attempts_by_seed ON attempts (seed, player_key) WHERE seed NOT NULL;
CREATE INDEX attempts_by_day ON attempts (player_key) WHERE day NOT NULL;
CREATE INDEX attempts_by_pack ON attempts (pack, player_key) WHERE pack NOT NULL;
CREATE INDEX attempts_by_class ON attempts (class) WHERE class NOT NULL;
CREATE INDEX attempts_in_runs ON attempts (game, player_key) WHERE run NOT NULL;
CREATE INDEX saved_attempts ON attempts (player_key) WHERE is_saved;

-- The tables of packs and runs held only a player's key. Any other attempt has the name as typed.
UPDATE attempts AS own SET player = coalesce(
    (SELECT player FROM attempts WHERE player_key = own.player_key AND board != own.board), player)
WHERE pack NOT NULL AND board = 'numgames pack';

-- A pupil's attempts now bear the name as it has been corrected.
UPDATE attempts SET player = new_name, player_key = player_key(new_name)
FROM joinings WHERE attempts.player_key = joinings.player_key AND old_name != new_name;

DROP TABLE joinings;

UPDATE pupils SET player = player_key(name || ' (class ' || (SELECT code FROM classes WHERE id = class) || ')')
WHERE class IN (SELECT id FROM classes);
ALTER TABLE pupils RENAME player TO player_key;

-- A teacher's lists of pupils, to which packs, codes and live classes can belong.
CREATE TABLE class_lists (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    name        TEXT    NOT NULL
) STRICT;

CREATE TABLE listed_pupils (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    list        INTEGER NOT NULL,
    name        TEXT    NOT NULL,
    player_key  TEXT    NOT NULL
) STRICT;

-- The names that the teacher has matched to a pupil by hand.
CREATE TABLE matched_names (
    list        INTEGER NOT NULL,
    player_key  TEXT    NOT NULL,
    pupil       INTEGER NOT NULL,
    PRIMARY KEY (list, player_key)
) STRICT, WITHOUT ROWID;

CREATE TABLE listed_packs (
    list        INTEGER NOT NULL,
    pack        INTEGER NOT NULL,
    added       TEXT    NOT NULL,  -- when it was set
    PRIMARY KEY (list, pack)
) STRICT, WITHOUT ROWID;

ALTER TABLE hand_ins ADD list INTEGER;
ALTER TABLE classes ADD list INTEGER;
ALTER TABLE rounds ADD began TEXT;
