//! The one list of games. It gives the subcommands, the home screen and the score boards.

mod calc;
mod guess;
mod lame;
mod make24;

use crate::engine::GameEntry;

pub static GAMES: &[GameEntry] = &[
    GameEntry::of::<guess::Guess>(),
    GameEntry::of::<lame::Lame>(),
    GameEntry::of::<calc::Calc>(),
    GameEntry::of::<make24::Make24>(),
];

/// For the difficulty explorer, which plays the level that it rates.
pub static CALC: GameEntry = GameEntry::of::<calc::Calc>();

pub fn named(name: &str) -> Option<&'static GameEntry> {
    GAMES.iter().find(|game| game.info.name == name)
}
