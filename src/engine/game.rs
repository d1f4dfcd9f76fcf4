//! What a game provides to be played: the `Params` of one puzzle, and the `Game` in play.

use std::fmt::Display;

use super::{
    Exercise, Flags, GameCommand, Hint, Info, Key, Message, Move, Outcome, Review, Seed, Verdict,
    View,
};
use crate::error::{Error, Result};
use crate::rules::{Grade, Limits};

/// The rules of one puzzle, or its exact level.
pub trait Params: Send + Sync {
    fn info(&self) -> &'static Info;

    /// What to call the game under these rules.
    fn title(&self) -> &'static str {
        self.info().title
    }

    /// Their one spelling, with the defaults left out.
    fn flags(&self) -> Flags;

    /// What was asked of the deal that gave it, besides a grade.
    fn deal_flags(&self) -> Flags {
        Flags::default()
    }

    /// Refuses a level that cannot be won.
    fn start(&self, seed: Option<Seed>, limits: &Limits) -> Result<Box<dyn Game>>;

    /// Whether it is the same puzzle whatever the seed, so that its answer can be remembered.
    fn is_level(&self) -> bool {
        !self.info().genre.needs_seed()
    }

    /// Whether one seed deals the same secret under these rules as under those of the command.
    fn deals_like(&self, _command: &GameCommand) -> bool {
        true
    }

    /// Returns the flags of the puzzle to play next, after this one was given in full.
    fn next_flags(&self) -> Flags {
        self.flags()
    }

    /// Whether a win in fewer moves is a better one.
    fn counts_moves(&self) -> bool {
        true
    }

    /// Explains what it has that the player used in none of these wins.
    fn novelties(&self, _earlier: &mut dyn Iterator<Item = Win>) -> Vec<Message> {
        Vec::new()
    }
}

/// A puzzle's number in a series that brings in a game's features one by one.
#[derive(Clone, Copy)]
pub enum CourseLevel {
    Ladder(u32),
    BuiltInPack(usize),
}

pub struct Win {
    pub setup: GameCommand,
    /// Their words, with spaces between them.
    pub moves: String,
}

/// Playing the same moves on `restarted` must give the same game.
pub trait Game: Send {
    fn restarted(&self) -> Box<dyn Game>;

    /// The moves of a typed line. If there are several, each must be legal in its turn.
    fn parse(&self, line: &str) -> Result<Vec<Move>>;

    /// In a game whose view `takes_typing`: what follows when `key` comes after those `typed`.
    fn type_key(&self, _typed: &str, _key: Key) -> Typing {
        Typing::Part(String::new())
    }

    /// Makes the move and tells what it did, or changes nothing.
    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>>;

    /// Makes the computer's move, if it is its turn, and tells what it did.
    fn reply(&mut self) -> Vec<Message> {
        Vec::new()
    }

    fn outcome(&self) -> Option<Outcome>;

    /// Whether a loss only means that no move is left, so that a person may undo and play on.
    fn has_dead_ends(&self) -> bool {
        false
    }

    fn clock(&self) -> Option<Clock> {
        None
    }

    fn hint(&self, limits: &Limits) -> Hint;

    /// The board and the rules. The page adds the title and the controls that all games share.
    fn view(&self, overlay: Overlay<&Move>) -> View;

    /// Also asked of a game that was given up.
    fn review(&self, limits: &Limits) -> Review;

    /// Returns the verdicts of `review`, without the first `skipped` of them. A table of results
    /// needs thousands, so a game whose review is slow should find them without it.
    fn verdicts(&self, skipped: usize, limits: &Limits) -> Vec<Verdict> {
        self.review(limits).moves.iter().skip(skipped).map(|reviewed| reviewed.verdict).collect()
    }

    /// The last words of a game that was played out.
    fn conclusion(&self) -> Message;

    /// What the best play would have come to. `None` where there is no one player to compare.
    fn par(&self) -> Option<Par>;

    /// What a player who gives up is told. With `None`, nobody can give up.
    fn answer(&self) -> Option<Message>;

    /// How hard it should be for people, where there is a model of that.
    fn grade(&self) -> Option<Grade> {
        None
    }

    /// What to call a first move, the same for all that come to the same thing.
    fn common_name(&self, first: &Move) -> String {
        first.word.clone()
    }

    /// The puzzle on paper, if it suits that.
    fn exercise(&self) -> Option<Exercise> {
        None
    }

    /// What the computer says before the first move.
    fn greeting(&self) -> Option<Message> {
        None
    }

    /// Where there is no board: what follows the title.
    fn introduction(&self, _level: Option<CourseLevel>) -> Vec<Message> {
        self.view(Overlay::at(Stage::Playing)).help
    }

    /// Where there is no board: what stands in for it.
    fn prompt(&self) -> Prompt;
}

impl dyn Game + '_ {
    /// The same game from its start, after these moves and the replies to them.
    pub fn after(&self, moves: &[&Move]) -> Result<Box<dyn Game>> {
        let damaged = |cause: &dyn Display| Error::Failed(format!("the game is damaged. {cause}"));
        let mut game = self.restarted();
        game.reply();
        for chosen in moves {
            if game.outcome().is_some() {
                return Err(damaged(&"It has moves after its end."));
            }
            game.play(chosen).map_err(|cause| damaged(&cause))?;
            game.reply();
        }
        Ok(game)
    }
}

pub enum Typing {
    /// With all that is typed now.
    Part(String),
    Whole(Vec<Move>),
    /// What was typed is whole, and the key begins the next move.
    WholeBefore(Vec<Move>),
    /// Puts this mark on the board, or takes it off. With what stays typed.
    Mark(char, String),
    /// With what stays typed.
    Refused(Error, String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Par {
    /// A win in so many.
    Moves(usize),
    /// In a game where the number of moves says nothing.
    Win,
    Loss,
    Points {
        earned: u32,
        best: u32,
    },
}

pub struct Clock {
    pub seconds: u32,
    /// Is made when the time is up, and ends the game.
    pub last_move: Move,
}

pub struct Prompt {
    /// Told after each move.
    pub position: Option<String>,
    pub question: String,
}

/// What the page wants shown on a game's board.
#[derive(Clone, Copy)]
pub struct Overlay<'a, M> {
    pub stage: Stage,
    pub hinted: Option<M>,
    /// In a review, the move that the player made from here.
    pub played: Option<M>,
    /// It comes from an address, so it may be any text.
    pub typed: &'a str,
    /// Those that the player has put on the board.
    pub marks: &'a str,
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

impl<'a, M> Overlay<'a, M> {
    pub fn at(stage: Stage) -> Self {
        Self { stage, hinted: None, played: None, typed: "", marks: "" }
    }

    /// With its moves as the game's own type.
    pub fn read<T>(self, read: impl Fn(M) -> Result<T>) -> Overlay<'a, T> {
        let [hinted, played] = [self.hinted, self.played].map(|chosen| read(chosen?).ok());
        Overlay { stage: self.stage, hinted, played, typed: self.typed, marks: self.marks }
    }
}
