//! Compares everyone's first attempt at the games of one seed or one day.

use std::collections::{BTreeMap, HashSet};

use crate::engine::{
    Attempt, AttemptRow, Block, Choice, Context, GameCommand, Judge, Query, Record, Report, Seed,
    Take, Tone,
};
use crate::error::Result;
use crate::games;
use crate::rules::Limits;
use crate::teaching::{ORDER_OF_PLACES, ResultRow, places_table, rank};
use crate::text::names::player_key;

/// Everyone's first attempt at one setup with one seed, in the order of their places. It is never
/// empty.
type Comparison = Vec<ResultRow>;

/// Makes a comparison for each set of rules that the seed was played under. A player in the query
/// is placed among everyone, and then shown alone.
pub fn compare(query: Query, seed: Seed, context: &Context) -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for game in games::infos().filter(|game| query.game.is_none_or(|name| name == game.name)) {
        let everyone =
            Query { game: Some(game.name), seed: Some(seed.number()), ..Query::default() };
        let mut setups = BTreeMap::<_, Vec<_>>::new();
        for row in context.history.stored(everyone, Take::All)?.into_iter().filter(|it| it.is_begun)
        {
            setups.entry(row.setup.to_string()).or_default().push(row);
        }
        setups.retain(|_, rows| {
            seed.date().is_none()
                || rows.iter().any(|row| row.date().is_some())
                || is_daily_setup(&rows[0].setup, seed)
        });
        for rows in setups.into_values() {
            let attempts = first_attempts(rows).into_iter().filter_map(games::attempt_of);
            let mut results = ranked(attempts, &context.limits);
            context.check_cancelled()?;
            results.retain(|it| {
                query.player.is_none_or(|name| player_key(name) == player_key(&it.player))
            });
            if !results.is_empty() {
                comparisons.push(results);
            }
        }
    }
    Ok(comparisons)
}

/// Ranks attempts at one puzzle. If the puzzle is damaged, they get no share of best moves.
fn ranked(attempts: impl Iterator<Item = Attempt>, limits: &Limits) -> Comparison {
    let row = |first: Attempt| {
        ResultRow::new(first.player.clone(), first.puzzle.clone(), Record { attempts: vec![first] })
    };
    let mut rows: Vec<_> = attempts.map(row).collect();
    if let Some(Ok(mut judge)) = rows.first().map(|row| Judge::new(row.puzzle.clone(), limits)) {
        rows.iter_mut().for_each(|row| row.judge(&mut judge));
    }
    rank(&mut rows);
    rows
}

/// Whether one of the day's games has this setup, which `--seed` can give too.
fn is_daily_setup(setup: &GameCommand, day: Seed) -> bool {
    games::daily::all().filter(|(command, _)| command.game == setup.game).any(|(command, _)| {
        let chosen = games::choose(&command, Some(day), &mut Context::default());
        matches!(chosen, Ok(Choice::Puzzle(puzzle)) if puzzle.setup() == *setup)
    })
}

/// Picks each player's first attempt. One that was left, even for a second one, has no outcome.
fn first_attempts(mut rows: Vec<AttemptRow>) -> Vec<AttemptRow> {
    // An attempt that was left comes before a retry, wherever they stand in the history.
    rows.sort_by_key(|row| (row.past.is_retry, row.outcome.is_none()));
    let mut players = HashSet::new();
    rows.retain(|row| players.insert(player_key(&row.player)));
    for retry in rows.iter_mut().filter(|row| row.past.is_retry) {
        (retry.outcome, retry.events, retry.past) = Default::default();
    }
    rows
}

/// Reports on one seed or day for `numgames scores`.
pub fn report(comparisons: &[Comparison], seed: Seed) -> Report {
    let which = seed.date().map_or(format!("seed {}", seed.number()), |date| date.to_string());
    let nobody = match (comparisons, seed) {
        ([], Seed::Daily(_)) => "Nobody has played that today.".to_owned(),
        ([], _) => format!("Nobody has played that with {which}."),
        _ => return tables(comparisons, &which),
    };
    [Tone::Normal.message(nobody)].into_iter().collect()
}

/// Makes a table of each comparison. `which` names their seed or their day.
pub fn tables(comparisons: &[Comparison], which: &str) -> Report {
    let mut out = Report::default();
    for rows in comparisons {
        let puzzle = &rows[0].puzzle;
        let rules = games::name_of(&puzzle.setup());
        out.heading(format!("{}, {which}: {rules}", puzzle.info().title));
        out.blocks.push(Block::Table(places_table(rows)));
        out.gap();
    }
    out.aside(ORDER_OF_PLACES);
    out
}
