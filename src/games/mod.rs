//! The one list of games. It gives the subcommands, the home screen, the URLs and the score boards.

mod assignment;
pub mod calc;
mod cards;
pub mod countdown;
pub mod daily;
mod deal;
mod definition;
mod drawing;
pub mod file_flags;
mod guess;
mod lame;
mod listing;
pub mod make24;
mod practice;
mod rating;
pub mod rows;
pub mod run;
mod worksheet;

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;
use std::sync::LazyLock;

pub use self::assignment::assemble;
use self::deal::{DEAL_FLAGS, DealArgs, SeedFlags};
pub use self::definition::{Definition, Question, Start, Variant};
use self::definition::{GRADED_ROUNDS, Options, read_options};
use self::drawing::Drawing;
pub use self::drawing::{Ages, Wish};
use self::listing::Progress;
pub use self::listing::{Listing, Preset, PresetKind};
use self::practice::Practice;
pub use self::rating::Rating;
pub use self::worksheet::WorksheetOptions;
use crate::engine::{
    Attempt, AttemptRow, Choice, Context, GameCommand, Info, Item, Message, Pack, PackId, Puzzle,
    Seed, Tone,
};
use crate::error::{Error, Result};

pub static GAMES: &[&Definition] =
    &[&guess::GAME, &lame::GAME, &calc::GAME, &make24::GAME, &countdown::GAME];

pub fn named(name: &str) -> Result<&'static Definition> {
    GAMES.iter().copied().find(|game| game.info.name == name).ok_or(Error::NotFound("game"))
}

/// Returns the facts about each game, for code that starts none.
pub fn infos() -> impl Iterator<Item = &'static Info> {
    GAMES.iter().map(|game| game.info)
}

pub fn info(name: &str) -> Result<&'static Info> {
    named(name).map(|game| game.info)
}

/// Returns the entries of the home screen: the first of each game, and then the others.
pub fn listings() -> impl Iterator<Item = &'static Listing> {
    let firsts = GAMES.iter().map(|game| &game.listings[0]);
    firsts.chain(GAMES.iter().flat_map(|game| &game.listings[1..]))
}

/// Returns the title under which the home screen lists the game of this command.
pub fn listed_title(command: &GameCommand) -> &str {
    let has_flags = |listing: &&Listing| {
        let own = listing.command();
        own.game == command.game
            && own.flags.iter().all(|(name, value)| command.flags.get(name) == Some(value))
    };
    listings().filter(has_flags).last().map_or(&command.game, |listing| listing.info.title)
}

/// Puts the game's title before a name that does not hold it, as in "Calculator: Hard levels".
pub fn with_title(setup: &GameCommand, name: String) -> String {
    let title = listed_title(setup);
    if name.contains(title) { name } else { format!("{title}: {name}") }
}

/// Returns what a game's command asks for. `stored` takes the place of a new seed, or of today's.
pub fn choose(
    command: &GameCommand,
    stored: Option<Seed>,
    context: &mut Context,
) -> Result<Choice> {
    let game = named(&command.game)?;
    let (options, deal) = game.parse(&command.flags)?;
    let seed = stored.map_or_else(|| deal.seed(context), Ok)?;
    if deal.is_run {
        return run::deal(game.info, seed, context).map(Choice::Pack);
    }
    if deal.is_practice {
        return practice::deal(game, seed, context).map(Choice::Puzzle);
    }
    options.choose(&deal, seed, context)
}

/// Reads a stored `setup`. Its seed is stored apart from it.
impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(setup: &str) -> Result<Self> {
        match choose(&setup.parse()?, None, &mut Context::default())? {
            Choice::Puzzle(puzzle) => Ok(puzzle),
            Choice::Pack(_) => Err(Error::NotFound("puzzle")),
        }
    }
}

/// Makes an attempt from its row, with its puzzle out of any pack. Returns `None` if this version
/// does not have that puzzle.
pub fn attempt_of(row: AttemptRow) -> Option<Attempt> {
    let Ok(Choice::Puzzle(puzzle)) = choose(&row.setup, None, &mut Context::default()) else {
        return None;
    };
    let puzzle = Puzzle { seed: row.seed, ..puzzle };
    Some(Attempt::restore(row, puzzle))
}

/// Names a command in words, such as "Higher or lower".
pub fn name_of(command: &GameCommand) -> String {
    if command.game == PackId::GAME {
        return format!("puzzle {} of a pack", command.flags.get("puzzle").unwrap_or_default());
    }
    let parsed = named(&command.game).and_then(|game| game.parse(&command.flags));
    parsed.map_or_else(
        |_| command.to_string(),
        |(options, deal)| {
            if deal.is_practice { practice::NAME.to_owned() } else { options.name(&deal) }
        },
    )
}

/// Whether a command spells out one level, hand or round.
pub fn is_one_puzzle(command: &GameCommand) -> bool {
    let parsed = named(&command.game).and_then(|game| game.parse(&command.flags));
    parsed.is_ok_and(|(options, _)| options.is_one_puzzle())
}

/// Describes a puzzle so that a teacher can tell it from the others in a pack.
pub fn describe(puzzle: &Puzzle) -> String {
    puzzle.params.outline().unwrap_or_else(|| name_of(&puzzle.setup()))
}

/// Returns the name of the score board that this setup shares with others, if it is in a series.
pub fn series_of(setup: &GameCommand) -> Option<&'static str> {
    static SERIES: LazyLock<HashMap<GameCommand, &str>> = LazyLock::new(|| {
        let mut series = HashMap::new();
        for (name, pack) in GAMES.iter().filter_map(|game| game.series) {
            series.extend(pack().items().filter_map(|item| Some((item.setup()?, name))));
        }
        series
    });
    SERIES.get(setup).copied()
}

/// Returns the rounds that a teacher can start, with a chapter for each game.
pub fn rounds() -> Pack {
    let mut items = Vec::new();
    for Definition { info, rounds, .. } in GAMES {
        for (name, flags) in *rounds {
            items.push(Item::new(items.len() + 1, info.title, name, info.command(flags)));
        }
    }
    Pack::new("Rounds", items.len(), items)
}

fn paragraphs(texts: impl IntoIterator<Item = impl Display>) -> Vec<Message> {
    texts.into_iter().map(|text| Tone::Normal.message(text)).collect()
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IndexedRandom;

    use super::*;
    use crate::engine::{Event, Hint, Judge, Outcome, Verdict};
    use crate::rules::seeded_rng;

    #[test]
    fn a_judge_gives_the_verdicts_of_the_review_whatever_it_has_judged_before() {
        let mut met = Vec::new();
        for (command, words) in [
            ("guess --mode digits --guesses 4", "0123 4567 1045 8901 2356 1032 7654"),
            ("make24 --numbers '1 2 3 4'", "1x2 2x3 6x4 1+2 3+3 3+4 4-1 7x3 2x7"),
            ("countdown --numbers '2 3 5 25' --target 85", "25x3 2x5 75+10 2+3 25-5 75-2 stop"),
            ("calc --start 1 --target 8 --ops 4 --buttons 'x2 +1 x3'", "x2 +1 x3"),
        ] {
            let context = &mut Context::default();
            let command = command.parse().unwrap();
            let Ok(Choice::Puzzle(puzzle)) = choose(&command, Some(Seed::Chosen(1)), context)
            else {
                panic!()
            };
            let mut judge = Judge::new(puzzle.clone(), &context.limits).unwrap();
            let (words, rng) = (Vec::from_iter(words.split(' ')), &mut seeded_rng(1));
            for _ in 0..20 {
                let start = puzzle.params.start(puzzle.seed, &context.limits).unwrap();
                let (mut events, mut expected) = (Vec::new(), Vec::new());
                for _ in 0..20 {
                    events.push(match rng.random_ratio(1, 6) {
                        true => Event::Undo(rng.random_range(1..3)),
                        false => Event::read(words.choose(rng).unwrap()),
                    });
                    match start.after(&Event::standing(&events)) {
                        Ok(_) if events[events.len() - 1].is_rewind() => {}
                        Ok(game) => {
                            expected.push(game.review(&context.limits).moves.pop().unwrap().verdict)
                        }
                        Err(_) => _ = events.pop(),
                    }
                }
                assert_eq!(judge.verdicts(&events).unwrap(), expected, "{command}: {events:?}");
                met.extend(expected);
            }
        }
        let kinds = [Verdict::Best, Verdict::Fair, Verdict::Mistake, Verdict::Hopeless];
        assert!(kinds.iter().all(|kind| met.contains(kind)));
    }

    #[test]
    fn a_fields_placeholder_is_the_default_that_the_help_states() {
        let mut checked = 0;
        for game in GAMES {
            let help = game.subcommand().term_width(0).render_long_help().to_string();
            let fields = game.variants.iter().flat_map(|variant| variant.fields);
            for field in fields.filter(|field| !field.placeholder.is_empty()) {
                assert!(help.contains(&format!("[default: {}]", field.placeholder)), "{help}");
                checked += 1;
            }
        }
        assert!(checked > 0);
    }

    #[test]
    fn no_review_finds_fault_with_a_move_that_a_hint_gave() {
        for command in [
            "guess --guesses 7 --mode high-low",
            "guess --mode digits",
            "lame --limit 22 --first you --opponent casual",
            "lame --limit 20 --max-take 3 --last-loses --first you --opponent casual",
            "lame --limit 31 --takes 1,3,4 --first you --opponent casual",
            "calc --grade medium",
            "make24 --grade expert",
            "countdown --grade hard",
        ] {
            for seed in 0..10 {
                let context = &mut Context::default();
                let command = format!("{command} --seed {seed}").parse().unwrap();
                let Ok(Choice::Puzzle(puzzle)) = choose(&command, None, context) else { panic!() };
                let mut game = puzzle.params.start(puzzle.seed, &context.limits).unwrap();
                while game.outcome().is_none() {
                    let Hint::Try { best, .. } = game.hint(&context.limits) else { panic!() };
                    game.play(&best.chosen).unwrap();
                    game.reply();
                }
                assert_eq!(game.outcome(), Some(Outcome::Won), "{command}");
                for reviewed in game.review(&context.limits).moves {
                    assert_eq!(reviewed.verdict, Verdict::Best, "{command}: {}", reviewed.text);
                }
            }
        }
    }
}
