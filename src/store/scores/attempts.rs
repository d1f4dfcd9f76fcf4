//! Writes rows to the table of attempts, and reads those that a query matches.

use std::str::FromStr;

use jiff::civil::Date;
use rusqlite::types::Value;
use rusqlite::{Connection, OptionalExtension, Row, named_params, params_from_iter};

use crate::engine::{
    AttemptId, AttemptRow, Event, GameCommand, GameResult, Only, Outcome, PackId, Past, Place,
    Query, RoundId, Score, Seed, Take,
};
use crate::text::names::player_key;
use crate::text::numbers::joined;

/// The SQL condition that keeps a pupil whom the teacher has removed off every board.
pub const NOT_REMOVED: &str = "player_key NOT IN (SELECT player_key FROM pupils WHERE is_removed)";

/// The SQL condition for `Only::Rated`.
const RATED: &str =
    "is_first AND (' ' || events || ' ' LIKE '% hint %' OR NOT saw_answer AND NOT is_saved)";

/// Runs `sql` with the query's conditions in place of `{matches}`, and visits each row.
pub fn select(
    file: &Connection,
    sql: &str,
    query: Query,
    mut visit: impl FnMut(&Row) -> rusqlite::Result<()>,
) -> rusqlite::Result<()> {
    let text = |text: &dyn ToString| Value::Text(text.to_string());
    let values = [
        ("id", query.id.map(|id| id.0.into())),
        ("player_key", query.player.map(|name| player_key(name).into())),
        ("game", query.game.map(|game| text(&game))),
        ("seed", query.seed.map(|seed| text(&seed))),
        ("setup", query.setup.map(|setup| text(setup))),
        ("board", query.board.map(|board| text(board))),
        ("pack", query.pack.map(|pack| pack.0.into())),
        ("class", query.class.map(Value::from)),
        ("round", query.round.map(Value::from)),
    ];
    let (mut conditions, values): (Vec<_>, Vec<_>) = (values.into_iter())
        .filter_map(|(column, value)| Some((format!("{column} = ?"), value?)))
        .unzip();
    conditions.push(match query.only {
        None => "TRUE".to_owned(),
        Some(Only::Finished) => "outcome NOT NULL".to_owned(),
        Some(Only::Won) => "outcome = 'won'".to_owned(),
        Some(Only::Saved) => "is_saved".to_owned(),
        Some(Only::Dated) => "day NOT NULL".to_owned(),
        Some(Only::InRun) => "run NOT NULL".to_owned(),
        Some(Only::Rated) => RATED.to_owned(),
        Some(Only::RankedFrom(score)) => format!("is_ranked = 1 AND merit >= {}", score.0),
    });
    let mut statement = file.prepare(&sql.replace("{matches}", &conditions.join(" AND ")))?;
    let mut rows = statement.query(params_from_iter(values))?;
    while let Some(row) = rows.next()? {
        visit(row)?;
    }
    Ok(())
}

/// Names the index that suits a query. SQLite has no statistics, and would often take a wider one.
fn index_for(query: Query) -> &'static str {
    match query {
        Query { id: Some(_), .. } => "INDEXED BY attempts_by_id",
        Query { class: Some(_), .. } => "INDEXED BY attempts_by_class",
        Query { pack: Some(_), .. } => "INDEXED BY attempts_by_pack",
        Query { seed: Some(_), .. } => "INDEXED BY attempts_by_seed",
        Query { only: Some(Only::InRun), .. } => "INDEXED BY attempts_in_runs",
        Query { player: None, .. } => "NOT INDEXED",
        Query { only: Some(Only::Saved), .. } => "INDEXED BY saved_attempts",
        Query { only: Some(Only::Rated), .. } => "INDEXED BY first_attempts",
        Query { only: Some(Only::Dated), .. } => "INDEXED BY attempts_by_day",
        Query { setup: Some(_), .. } => "INDEXED BY attempts_by_setup",
        Query { board: Some(_), .. } => "INDEXED BY attempts_by_board",
        Query { .. } => "INDEXED BY attempts_by_game",
    }
}

pub fn rows(file: &Connection, query: Query, take: Take) -> rusqlite::Result<Vec<AttemptRow>> {
    let is_everyones = query.player.is_none() && query.id.is_none() && query.class.is_none();
    let listed = if is_everyones { NOT_REMOVED } else { "TRUE" };
    let order = match take {
        Take::All => "ORDER BY position".to_owned(),
        Take::Any(count) => format!("LIMIT {count}"),
        Take::Latest { skip, count } => {
            format!("ORDER BY position DESC LIMIT {count} OFFSET {skip}")
        }
    };
    let index = index_for(query);
    let sql =
        format!("SELECT {COLUMNS} FROM attempts {index} WHERE {{matches}} AND {listed} {order}");
    let mut rows = Vec::new();
    select(file, &sql, query, |row| read(row).map(|row| rows.extend(row)))?;
    Ok(rows)
}

/// Returns the stored row of an attempt if another window has got further with it: the row has
/// ended, or these events do not continue it.
pub fn row_ahead_of(
    file: &Connection,
    id: AttemptId,
    events: &[Event],
) -> rusqlite::Result<Option<AttemptRow>> {
    // Every move asks this, so the whole row is read only if it is needed.
    let sql = "SELECT events, outcome IS NULL FROM attempts WHERE id = ?";
    let is_continued = |row: &Row| {
        Ok(row.get(1)? && Event::starts_with(events, &read_events(row.get_ref(0)?.as_str()?)))
    };
    match file.query_row(sql, [id.0], is_continued).optional()? {
        Some(false) => Ok(rows(file, Query { id: Some(id), ..Query::default() }, Take::All)?.pop()),
        Some(true) | None => Ok(None),
    }
}

pub fn each_result(
    file: &Connection,
    query: Query,
    visit: &mut dyn FnMut(GameResult),
) -> rusqlite::Result<()> {
    let sql = format!(
        "SELECT board, player, outcome = 'won', is_ranked, merit FROM attempts {}
         WHERE {{matches}} AND {NOT_REMOVED} ORDER BY position",
        index_for(query)
    );
    select(file, &sql, query.only(Only::Finished), |row| {
        visit(GameResult {
            board: row.get_ref(0)?.as_str()?,
            player: row.get_ref(1)?.as_str()?,
            is_won: row.get(2)?,
            is_ranked: row.get(3)?,
            score: row.get::<_, Option<i64>>(4)?.map(Score),
        });
        Ok(())
    })
}

/// The columns that `read` takes by their index, since finding a column by its name is slow.
const COLUMNS: &str = "id, player, setup, board, launch, seed, seed_kind, day, pack, place, run, \
    class, round, events, seconds, time, outcome, is_repeat, is_retry, saw_answer, has_jumped, \
    is_begun, is_saved, is_ranked, merit, points, difficulty";

/// Returns `None` if the row's commands cannot be read.
fn read(row: &Row) -> rusqlite::Result<Option<AttemptRow>> {
    let (Some(setup), Some(board)) = (parsed::<GameCommand>(row, 2), parsed(row, 3)) else {
        return Ok(None);
    };
    let seed = match (row.get_ref(6)?.as_str_or_null()?, parsed::<Date>(row, 7)) {
        (Some("daily"), Some(day)) => Some(Seed::Daily(day)),
        (Some("late"), Some(day)) => Some(Seed::Late(day)),
        (Some("chosen"), _) => parsed(row, 5).map(Seed::Chosen),
        _ => parsed(row, 5).map(Seed::Random),
    };
    let place = Option::zip(row.get(8)?, row.get(9)?).map(|(pack, number): (u32, u32)| Place {
        pack: PackId(pack),
        number: number as usize,
        run: parsed(row, 10),
    });
    let command = place.map(|it| it.pack.command().with("puzzle", it.number)).or(parsed(row, 4));
    Ok(Some(AttemptRow {
        id: AttemptId(row.get(0)?),
        player: row.get(1)?,
        command: command.unwrap_or_else(|| setup.clone()),
        setup,
        seed,
        board,
        place,
        round: Option::zip(row.get(11)?, row.get(12)?)
            .map(|(class, number)| RoundId { class, number }),
        events: read_events(row.get_ref(13)?.as_str()?),
        seconds: row.get(14)?,
        time: parsed(row, 15).unwrap_or_default(),
        outcome: row.get_ref(16)?.as_str_or_null()?.and_then(read_outcome),
        past: Past {
            is_repeat: row.get(17)?,
            is_retry: row.get(18)?,
            saw_answer: row.get(19)?,
            has_jumped: row.get(20)?,
        },
        is_begun: row.get(21)?,
        is_saved: row.get(22)?,
        is_ranked: row.get(23)?,
        score: row.get::<_, Option<i64>>(24)?.map(Score),
        points: row.get(25)?,
        difficulty: row.get(26)?,
    }))
}

/// Stores a row, unless another window has got further with its attempt. A row that has ended is
/// never dropped: it then becomes a second attempt.
pub fn save(file: &Connection, row: &AttemptRow) -> rusqlite::Result<()> {
    let stored = rows(file, Query { id: Some(row.id), ..Query::default() }, Take::All)?.pop();
    let mut row = row.clone();
    let mut id = Some(row.id.0);
    match stored {
        Some(stored) if row.continues(&stored) => row.carry_over(stored),
        Some(_) if row.outcome.is_none() => return Ok(()),
        Some(_) => {
            id = None;
            row.is_ranked = false;
            row.past = Past { is_repeat: true, is_retry: true, ..row.past };
        }
        None => {}
    }
    let count =
        "UPDATE facts SET value = value + 1 WHERE name = 'last_number' AND ? RETURNING value";
    let number: Option<i64> =
        file.query_row(count, [row.outcome.is_some()], |row| row.get(0)).optional()?;
    let seed_kind = row.seed.map(|seed| match seed {
        Seed::Random(_) => "random",
        Seed::Chosen(_) => "chosen",
        Seed::Daily(_) => "daily",
        Seed::Late(_) => "late",
    });
    file.execute(
        "REPLACE INTO attempts VALUES (NULL, :board, :player, :outcome, :is_ranked, :merit,
             :player_key, :game, coalesce(:id, random()), :number, :setup, :seed, :seed_kind, :day,
             :launch, :pack, :place, :run, :class, :round, :events, :seconds, :time, :is_begun,
             :is_saved, :is_repeat, :is_retry, :saw_answer, :has_jumped, :points, :difficulty,
             :is_begun AND NOT EXISTS (SELECT 1 FROM attempts INDEXED BY attempts_by_setup
                 WHERE player_key = :player_key AND setup = :setup AND is_first AND id IS NOT :id))",
        named_params! {
            ":board": row.board.to_string(),
            ":player": row.player,
            ":outcome": row.outcome.map(Outcome::name),
            ":is_ranked": row.is_ranked,
            ":merit": row.score.map(|score| score.0),
            ":player_key": player_key(&row.player),
            ":game": row.setup.game,
            ":id": id,
            ":number": number,
            ":setup": row.setup.to_string(),
            ":seed": row.seed.map(|seed| seed.number().to_string()),
            ":seed_kind": seed_kind,
            ":day": row.date().map(|day| day.to_string()),
            ":launch": row.place.is_none().then(|| row.command.to_string()),
            ":pack": row.place.map(|place| place.pack.0),
            ":place": row.place.map(|place| place.number as u32),
            ":run": row.place.and_then(|place| place.run).map(|seed| seed.to_string()),
            ":class": row.round.map(|round| round.class),
            ":round": row.round.map(|round| round.number),
            ":events": joined(&row.events, " "),
            ":seconds": row.seconds,
            ":time": format!("{:.0}", row.time),
            ":is_begun": row.is_begun,
            ":is_saved": row.is_saved,
            ":is_repeat": row.past.is_repeat,
            ":is_retry": row.past.is_retry,
            ":saw_answer": row.past.saw_answer,
            ":has_jumped": row.past.has_jumped,
            ":points": row.points,
            ":difficulty": row.difficulty,
        },
    )?;
    Ok(())
}

pub fn read_events(words: &str) -> Vec<Event> {
    words.split_whitespace().map(Event::read).collect()
}

pub fn read_outcome(name: &str) -> Option<Outcome> {
    [Outcome::Won, Outcome::Lost, Outcome::GaveUp].into_iter().find(|it| it.name() == name)
}

/// Parses a text column. Returns `None` if the column is null, or cannot be parsed.
pub fn parsed<T: FromStr>(row: &Row, column: impl rusqlite::RowIndex) -> Option<T> {
    row.get_ref(column).ok()?.as_str().ok()?.parse().ok()
}
