//! What a game must provide: its flags, its moves, its words, its board and its review.

use std::fmt::Display;

use clap::Args;

use super::{
    Context, Course, Key, Message, Outcome, Review, Seed, Setup, View, Worksheet, WorksheetOptions,
};
use crate::error::{Illegal, Result};
use crate::rules::Limits;
use crate::text::numbers::NumberError;

/// A game is its setup and its moves: replaying the moves on `restarted` must give the same game.
pub trait Game: Sized + Send + 'static {
    const INFO: Info;

    /// The flags of the subcommand, which also make the form on the home screen.
    type Options: Args + Send;

    /// Stored as it is displayed.
    type Move: Copy + Display + Send;

    /// What to ask a person before the game can start.
    fn question(_options: &Self::Options) -> Option<Question<Self::Options>> {
        None
    }

    /// Whether the options leave it to the player which of the presets to play.
    fn offers_presets(_options: &Self::Options) -> bool {
        false
    }

    /// The options in a few words, for score boards and saved games.
    fn name(options: &Self::Options) -> String;

    /// The series whose one score board takes in the games with these `Setup::flags`.
    fn series(_flags: &str) -> Option<&'static str> {
        None
    }

    fn new(options: &Self::Options, context: &mut Context) -> Result<Self>;

    /// The same game before the first move.
    fn restarted(&self) -> Self;

    /// The position in which to show a class the trick.
    fn example(&self) -> Self {
        self.restarted()
    }

    /// A typed line as words that each stand for a move.
    fn split(&self, line: &str) -> Result<Vec<String>, Illegal> {
        Ok(vec![line.to_owned()])
    }

    fn parse(&self, word: &str) -> Result<Self::Move, Illegal>;

    /// For a move of several tiles: notes an `Action::Pick`, and gives the move once it is whole.
    fn pick(&mut self, _tile: usize) -> Result<Option<Self::Move>, Illegal> {
        Ok(None)
    }

    /// Reads a move as it was stored.
    fn recall(&self, word: &str) -> Result<Self::Move, Illegal> {
        self.parse(word)
    }

    /// Makes the move and tells what it did, or changes nothing.
    fn play(&mut self, chosen: Self::Move) -> Result<Vec<Message>, Illegal>;

    /// Whether the computer is to move.
    fn awaits_reply(&self) -> bool {
        false
    }

    /// Makes the computer's move and tells what it did.
    fn reply(&mut self) -> Vec<Message> {
        Vec::new()
    }

    fn outcome(&self) -> Option<Outcome>;

    fn hint(&self, limits: &Limits) -> Hint<Self::Move>;

    fn view(&self, overlay: Overlay<Self::Move>) -> View;

    /// Also asked of a game that was given up.
    fn review(&self, limits: &Limits) -> Review<Self::Move>;

    fn setup(&self) -> Setup;

    fn next_games(&self) -> Vec<NextGame<Self>>;

    /// The series of games that this one belongs to, if it has a map.
    fn course(&self) -> Option<Course<'_, Self>> {
        None
    }

    /// The rules in full.
    fn help(&self) -> Vec<Message>;

    /// What the computer says before the first move.
    fn greeting(&self) -> Option<Message> {
        None
    }

    /// The last words of a game that has ended so.
    fn conclusion(&self, outcome: Outcome) -> Vec<Message>;

    /// What a player who gives up is told. With `None`, nobody can give up.
    fn answer(&self) -> Option<Message>;

    /// Where there is no board: what follows the title.
    fn introduction(&self) -> Vec<Message> {
        self.help()
    }

    /// Where there is no board: what it would show after a move.
    fn describe(&self) -> Option<String> {
        None
    }

    /// Where there is no board: the answer, for a player who leaves the game unfinished.
    fn parting_words(&self) -> Option<String> {
        None
    }

    /// Where there is no board: the line that asks for a move.
    fn prompt(&self) -> String;
}

pub struct Info {
    /// The subcommand.
    pub name: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    /// What `--help` ends with.
    pub examples: &'static str,
    pub presets: &'static [Preset],
    /// The rounds that a teacher can start: each one's name and flags. Any seed must go with them.
    pub rounds: &'static [(&'static str, &'static [&'static str])],
    pub worksheet: Option<MakeWorksheet>,
    /// What one move is called.
    pub move_noun: &'static str,
    /// What one puzzle is called.
    pub puzzle_noun: &'static str,
    pub typed_rewind: Rewind,
    /// Whether its score boards chart how many moves the wins needed.
    pub charts_wins: bool,
}

pub type MakeWorksheet = fn(&WorksheetOptions, Seed, &mut Context) -> Result<Worksheet>;

pub struct Preset {
    /// Its name under the game's title.
    pub label: &'static str,
    /// Its name where it stands alone.
    pub title: &'static str,
    pub about: &'static str,
    pub flags: &'static [&'static str],
}

impl Info {
    pub fn has_daily(&self) -> bool {
        self.presets.iter().any(Preset::is_daily)
    }
}

impl Preset {
    pub fn is_daily(&self) -> bool {
        self.flags.contains(&"--daily")
    }
}

/// How far back a typed command may go. On a board, undo and restart work in every game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rewind {
    Never,
    Undo,
    UndoAndRestart,
}

/// A request for a number that the options lack.
pub struct Question<Options> {
    pub text: &'static str,
    pub suggestions: &'static [u32],
    pub digits: usize,
    /// Puts the answer into the options.
    pub accept: fn(&mut Options, &str) -> Result<(), NumberError>,
}

pub enum Hint<Move> {
    Try {
        best: Suggestion<Move>,
        reason: String,
    },
    NoMoveWins {
        reason: String,
    },
    /// No move wins, but one did this many moves ago.
    TakeBack {
        moves: usize,
        reason: Option<String>,
    },
    Unknown,
}

pub struct Suggestion<Move> {
    pub chosen: Move,
    /// What to type for it.
    pub word: String,
}

impl<Move: Display> Suggestion<Move> {
    pub fn new(chosen: Move) -> Self {
        Self { word: chosen.to_string(), chosen }
    }
}

/// What the engine wants shown on a game's board.
#[derive(Clone, Copy)]
pub struct Overlay<Move> {
    pub stage: Stage,
    pub hinted: Option<Move>,
    /// In a review, the move that the player made from here.
    pub played: Option<Move>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// Only what the player was told.
    Playing,
    /// The answer too.
    Over,
    /// The trick too.
    Review,
}

/// A game that may follow a finished one.
pub struct NextGame<G> {
    pub key: Key,
    pub label: &'static str,
    pub start: fn(&G, &mut Context) -> Result<G>,
}

/// The rounds of a game that takes `--grade`.
pub const GRADED_ROUNDS: &[(&str, &[&str])] = &[
    ("Easy", &["--grade=easy"]),
    ("Medium", &["--grade=medium"]),
    ("Hard", &["--grade=hard"]),
    ("Expert", &["--grade=expert"]),
];
