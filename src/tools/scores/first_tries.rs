//! `scores --seed` and `scores --daily`: everyone's first try at one game.

use std::collections::BTreeMap;
use std::io;

use serde::Serialize;

use crate::engine::{
    Block, Context, GameEntry, ORDER_OF_PLACINGS, Placing, Report, Seed, compare, placings_table,
};
use crate::error::Result;
use crate::games::GAMES;
use crate::store::scores::Filter;
use crate::text::cells::text_cell;
use crate::tools::export::{JsonArray, Sheet};

/// One seed gives a game for each set of rules.
pub struct Comparison {
    game: &'static GameEntry,
    setup: String,
    placings: Vec<Placing>,
}

/// A player in the filter is still placed among everyone.
pub fn read(filter: Filter, seed: Seed, context: &mut Context) -> Result<Vec<Comparison>> {
    let mut comparisons = Vec::new();
    for game in GAMES.iter().filter(|game| filter.game.is_none_or(|it| it == game.info.name)) {
        let everyone =
            Filter { game: Some(game.info.name), player: None, seed: Some(seed.number()) };
        let mut setups = BTreeMap::<_, Vec<_>>::new();
        for first in context.score_file()?.first_tries(everyone)? {
            setups.entry(first.setup.clone()).or_default().push(first);
        }
        setups.retain(|_, tries| seed.date().is_none() || tries.iter().any(|it| it.is_daily));
        for (setup, tries) in setups {
            let mut placings = compare(game, tries, context)?;
            placings.retain(|placing| filter.admits_player(&placing.player));
            comparisons.extend((!placings.is_empty()).then_some(Comparison {
                game,
                setup,
                placings,
            }));
        }
    }
    Ok(comparisons)
}

pub fn report(comparisons: &[Comparison], seed: Seed) -> Report {
    let mut out = Report::default();
    let which = seed.date().map_or(format!("seed {}", seed.number()), |date| date.to_string());
    for Comparison { game, setup, placings } in comparisons {
        out.heading(format!("{}, {which}: {}", game.info.title, (game.name_of)(setup)));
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

pub fn print_json(comparisons: &[Comparison]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Object<'a> {
        setup: &'a str,
        #[serde(flatten)]
        placing: &'a Placing,
    }
    let mut array = JsonArray::new();
    for Comparison { setup, placings, .. } in comparisons {
        placings.iter().try_for_each(|placing| array.push(&Object { setup, placing }))?;
    }
    array.finish()
}

pub fn print_csv(comparisons: Vec<Comparison>) -> io::Result<()> {
    let mut sheet = Sheet::new(("setup", Placing::FIELDS))?;
    for Comparison { setup, placings, .. } in comparisons {
        placings.into_iter().try_for_each(|it| sheet.push((text_cell(&setup), it.guarded())))?;
    }
    sheet.finish()
}
