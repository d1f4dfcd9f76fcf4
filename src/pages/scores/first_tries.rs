//! Compares everyone's first try at the games of one seed or one day.

use std::collections::{BTreeMap, HashSet};

use crate::engine::{
    Attempt, AttemptRow, Block, Choice, Context, Launch, ORDER_OF_PLACINGS, Placing, Puzzle, Query,
    Report, Seed, Take, placings_table, rank,
};
use crate::error::Result;
use crate::games::{self, GAMES};
use crate::text::names::player_key;

/// Everyone's first try at one setup with one seed.
pub struct Comparison {
    pub puzzle: Puzzle,
    pub placings: Vec<Placing>,
}

/// One seed gives a game for each set of rules. A player in the query is placed among everyone.
pub fn compare(query: Query, seed: Seed, context: &Context) -> Result<Vec<Comparison>> {
    let placing = |attempt: &Attempt| Placing::of(attempt.player.clone(), attempt, &context.limits);
    let mut comparisons = Vec::new();
    for game in GAMES.iter().filter(|game| query.game.is_none_or(|name| name == game.name)) {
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
            let tries: Vec<_> =
                first_tries(rows).into_iter().filter_map(games::attempt_of).collect();
            let mut placings = rank(tries.iter().map(placing).collect());
            context.check_cancelled()?;
            placings.retain(|it| {
                query.player.is_none_or(|name| player_key(name) == player_key(&it.player))
            });
            if !placings.is_empty() {
                comparisons.push(Comparison { puzzle: tries[0].puzzle.clone(), placings });
            }
        }
    }
    Ok(comparisons)
}

/// Whether one of the day's games has this setup, which `--seed` can give too.
fn is_daily_setup(setup: &Launch, day: Seed) -> bool {
    games::today().items().filter(|item| item.launch.game == setup.game).any(|item| {
        let chosen = games::choose(&item.launch, Some(day), &mut Context::default());
        matches!(chosen, Ok(Choice::Puzzle(puzzle)) if puzzle.setup() == *setup)
    })
}

/// Picks each player's first try. One that was left, even for a second one, has no outcome.
fn first_tries(mut rows: Vec<AttemptRow>) -> Vec<AttemptRow> {
    // A try that was left comes before a retry, wherever they stand in the history.
    rows.sort_by_key(|row| (row.past.is_retry, row.outcome.is_none()));
    let mut players = HashSet::new();
    rows.retain(|row| players.insert(player_key(&row.player)));
    for retry in rows.iter_mut().filter(|row| row.past.is_retry) {
        (retry.outcome, retry.events, retry.past) = Default::default();
    }
    rows
}

pub fn report(comparisons: &[Comparison], seed: Seed) -> Report {
    let mut out = Report::default();
    let which = seed.date().map_or(format!("seed {}", seed.number()), |date| date.to_string());
    for Comparison { puzzle, placings } in comparisons {
        let rules = games::name_of(&puzzle.setup());
        out.heading(format!("{}, {which}: {rules}", puzzle.info().title));
        out.blocks.push(Block::Table(placings_table(placings)));
        out.gap();
    }
    match (comparisons, seed) {
        ([], Seed::Daily(_)) => out.say("Nobody has played that today."),
        ([], _) => out.say(format!("Nobody has played that with {which}.")),
        _ => out.aside(ORDER_OF_PLACINGS),
    }
    out
}
