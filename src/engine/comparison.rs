//! Everyone's first try at one game, in the order that rewards method over luck.

use std::cmp::Reverse;

use serde::Serialize;

use super::{Context, GameEntry, Outcome, Verdict};
use crate::error::Result;
use crate::store::scores::{FirstTry, Played};
use crate::text::cells::{optional_cell, text_cell};
use crate::text::table::{Column, Table};

pub const ORDER_OF_PLACINGS: &str = "\
    First tries only, ordered by their share of best moves, so that method beats luck. Moves made \
    when no move could win are not counted.";

pub(super) struct Judgement {
    pub verdicts: Vec<Verdict>,
    pub gave_up: bool,
}

/// From the best to the worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum Ending {
    Won,
    Lost,
    GaveUp,
    Unfinished,
}

impl From<Ending> for &str {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Won => "won",
            Ending::Lost => "lost",
            Ending::GaveUp => "gave up",
            Ending::Unfinished => "unfinished",
        }
    }
}

/// One player's row.
#[derive(Clone, Serialize)]
pub struct Placing {
    /// Equal tries share a place. An unfinished one has none.
    pub place: Option<usize>,
    pub player: String,
    pub result: Ending,
    pub moves: Option<usize>,
    pub help: String,
    /// In percent. `None` if no move could be judged.
    pub best_moves: Option<usize>,
}

impl Placing {
    pub const FIELDS: [&str; 6] = ["place", "player", "result", "moves", "help", "best_moves"];

    pub fn unfinished(player: String) -> Self {
        let (place, moves, help, best_moves) = Default::default();
        Self { place, player, result: Ending::Unfinished, moves, help, best_moves }
    }

    pub fn finished(
        player: String,
        game: &GameEntry,
        played: &Played,
        context: &mut Context,
    ) -> Result<Self> {
        // A damaged row keeps its result, and costs no other row.
        let judgement = (game.judge)(played, context).ok();
        context.check_cancelled()?;
        Ok(Self {
            place: None,
            player,
            result: match played.outcome {
                Outcome::Won => Ending::Won,
                _ if judgement.as_ref().is_some_and(|it| it.gave_up) => Ending::GaveUp,
                Outcome::Lost => Ending::Lost,
            },
            moves: Some(played.move_count()),
            help: played.help(),
            best_moves: judgement.and_then(|it| share_of_best(&it.verdicts)),
        })
    }

    /// For a CSV file.
    pub fn guarded(self) -> Self {
        Self { player: text_cell(&self.player).into_owned(), ..self }
    }

    /// Lower is better. Tries that were played out come first, or one good move would beat them.
    fn order(&self) -> impl Ord + use<> {
        let share = Reverse(self.best_moves.unwrap_or(0));
        let moves = self.moves.filter(|_| self.result == Ending::Won);
        (self.result.max(Ending::Lost), share, self.result, !self.help.is_empty(), moves)
    }
}

/// The tries must all be of one setup and seed.
pub fn compare(
    game: &GameEntry,
    tries: impl IntoIterator<Item = FirstTry>,
    context: &mut Context,
) -> Result<Vec<Placing>> {
    let placing = |FirstTry { player, played, .. }| match played {
        Some(played) => Placing::finished(player, game, &played, context),
        None => Ok(Placing::unfinished(player)),
    };
    Ok(rank(tries.into_iter().map(placing).collect::<Result<_>>()?))
}

/// Puts them in order, and gives each its place.
pub fn rank(mut placings: Vec<Placing>) -> Vec<Placing> {
    placings.sort_by_key(Placing::order);
    for index in 0..placings.len() {
        let ahead = placings.partition_point(|other| other.order() < placings[index].order());
        placings[index].place = placings[index].moves.map(|_| ahead + 1);
    }
    placings
}

fn share_of_best(verdicts: &[Verdict]) -> Option<usize> {
    let count = |wanted| verdicts.iter().filter(|&&verdict| verdict == wanted).count();
    let best = count(Verdict::Best);
    let judged = best + count(Verdict::Fair) + count(Verdict::Mistake);
    (100 * best + judged / 2).checked_div(judged)
}

pub fn placings_table(placings: &[Placing]) -> Table {
    let row = |placing: &Placing| {
        [
            optional_cell(placing.place),
            placing.player.trim().to_owned(),
            optional_cell(placing.best_moves.map(|percent| format!("{percent}%"))),
            <&str>::from(placing.result).to_owned(),
            optional_cell(placing.moves),
            placing.help.clone(),
        ]
    };
    let columns = [
        Column::number("#"),
        Column::name("player"),
        Column::number("best moves"),
        Column::text("result"),
        Column::number("moves").optional(0),
        Column::name("help"),
    ];
    Table::new(columns, placings.iter().map(row))
}
