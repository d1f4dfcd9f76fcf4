//! The rounds of a live class: dealing one, and showing a puzzle's trick afterwards.

use std::sync::Arc;

use super::packs::{self, BUILT_IN};
use crate::engine::{Context, Item, Pack, PackFile, PackLine, Seed};
use crate::engine::{Hint, Overlay, Puzzle, Stage, Tone, View};
use crate::error::{Error, Result};
use crate::games;
use crate::rules::Limits;

/// What a teacher has asked for as the next round.
pub struct RoundRequest<'a> {
    /// The name of a ready pack, or the [`key`] of a standard round. Anything else means `pasted`.
    pub choice: &'a str,
    /// The seed of a standard round, as it was typed. An empty one stands for a random seed.
    pub seed: &'a str,
    /// The text of a puzzle or a pack.
    pub pasted: &'a str,
    pub is_unaided: bool,
}

impl RoundRequest<'_> {
    /// Returns the pack that the class is to play.
    pub fn deal(self, context: &mut Context) -> Result<Arc<Pack>> {
        let Self { choice, seed, pasted, is_unaided } = self;
        let mut file = if let Some(ready) = BUILT_IN.iter().find(|ready| ready.name == choice) {
            packs::parse(ready.name, ready.text, context)?.assignment()?.file.clone()
        } else if let Some(round) = games::rounds().items().find(|round| key(round) == choice) {
            let seed = match seed {
                "" => context.random_seed().number(),
                text => Seed::parse(text).map_err(|cause| Error::bad_value("seed", cause))?,
            };
            let command = round.command.with("seed", seed);
            let lines = vec![PackLine { chapter: String::new(), name: String::new(), command }];
            PackFile { lines, ..PackFile::new(&format!("{}: {}", round.chapter, round.name)) }
        } else {
            packs::parse_round(pasted, context)?.assignment()?.file.clone()
        };
        if is_unaided {
            file.allows_help = false;
        }
        packs::parse("the text", &file.to_string(), context)
    }
}

/// Returns the text that identifies one of the standard rounds, which `games::rounds` lists.
pub fn key(round: &Item) -> String {
    format!("{} {}", round.command.game, round.name)
}

/// Returns the puzzle's board, with its trick and its answer as the notes.
pub fn trick_view(puzzle: &Puzzle, limits: &Limits) -> Result<View> {
    let mut game = puzzle.params.start(puzzle.seed, limits)?;
    // The trick of a secret needs a clue to point at.
    if puzzle.has_secret()
        && let Hint::Try { best, .. } = game.hint(limits)
    {
        game.play(&best.chosen)?;
    }
    let texts = [game.review(limits).trick].into_iter().chain(game.answer().map(|it| it.text));
    let notes = texts.map(|text| Tone::Normal.message(text)).collect();
    Ok(View { notes, lead: String::new(), ..game.view(Overlay::at(Stage::Review)) })
}
