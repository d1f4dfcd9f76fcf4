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

    /// Returns what to call the game under these rules.
    fn title(&self) -> &'static str {
        self.info().title
    }

    /// Returns the canonical flags of these parameters, with the defaults left out.
    fn flags(&self) -> Flags;

    /// Returns the flags that limited the deal, other than a grade.
    fn deal_flags(&self) -> Flags {
        Flags::default()
    }

    /// Starts the game, or refuses a level that cannot be won.
    fn start(&self, seed: Option<Seed>, limits: &Limits) -> Result<Box<dyn Game>>;

    /// Whether the puzzle is the same whatever the seed, so that its answer can be remembered.
    fn is_level(&self) -> bool {
        !self.info().genre.needs_seed()
    }

    /// Whether one seed deals the same secret under these rules as under those of the command.
    fn shares_secret_with(&self, command: &GameCommand) -> bool {
        !self.is_level() || command.flags == self.flags()
    }

    /// Returns the next puzzle's flags, after one that was spelled out and not dealt.
    fn next_flags(&self) -> Flags {
        if self.info().genre.needs_seed() { self.flags() } else { Flags::default() }
    }

    /// Returns the difficulty in log-odds, if the game has ratings and its model knows this puzzle.
    fn difficulty(&self) -> Option<f64> {
        None
    }

    /// Whether the best play wins. Some games are there to be watched.
    fn can_be_won(&self) -> bool {
        true
    }

    /// Describes the puzzle by its own numbers, if its name on a score board may not.
    fn outline(&self) -> Option<String> {
        None
    }

    /// Whether a win in fewer moves is a better one.
    fn counts_moves(&self) -> bool {
        true
    }

    /// Explains the features of this puzzle that the player used in none of these wins.
    fn explain_new_features(&self, _earlier: &mut dyn Iterator<Item = Win>) -> Vec<Message> {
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
    /// The words of the moves, with spaces between them.
    pub moves: String,
}

/// A game in play. The same moves on `restarted` must give the same game.
pub trait Game: Send {
    fn restarted(&self) -> Box<dyn Game>;

    /// Reads the moves of a typed line. If there are several, each must be legal in its turn.
    fn parse(&self, line: &str) -> Result<Vec<Move>>;

    /// Handles one more key of a half-typed move, in a game whose view `takes_typing`.
    fn type_key(&self, _typed: &str, _key: Key) -> Typing {
        Typing::Incomplete(String::new())
    }

    /// Makes the move and returns what to say of it. On an error, nothing has changed.
    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>>;

    /// Makes the computer's move if it is its turn, and returns what to say of it.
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

    /// Returns the board and the rules. The page adds the title and the controls that all games
    /// share.
    fn view(&self, overlay: Overlay<&Move>) -> View;

    /// Reviews the moves so far. The game may have been given up, and so not be over.
    fn review(&self, limits: &Limits) -> Review;

    /// Returns the verdicts of `review`, without the first `skipped` of them. A table of results
    /// needs thousands, so a game whose review is slow should find them without it.
    fn verdicts(&self, skipped: usize, limits: &Limits) -> Vec<Verdict> {
        self.review(limits).moves.iter().skip(skipped).map(|reviewed| reviewed.verdict).collect()
    }

    /// Returns the closing message of a game that was played to its end.
    fn conclusion(&self) -> Message;

    /// Returns a kinder `conclusion` for a person who has lost, but not by much.
    fn near_miss(&self) -> Option<Message> {
        None
    }

    /// Returns one true thing that is worth knowing about a game that has ended, or was given up.
    fn remark(&self) -> Option<String>;

    /// Returns the points that have been earned, in a game that gives points.
    fn points(&self) -> Option<u32> {
        None
    }

    /// Returns what a player who gives up is told. With `None`, nobody can give up.
    fn answer(&self) -> Option<Message>;

    /// Returns how hard people should find the puzzle, if there is a model of that.
    fn grade(&self) -> Option<Grade> {
        None
    }

    /// Returns a name for a first move that all equivalent moves share.
    fn canonical_first_move(&self, first: &Move) -> String {
        first.word.clone()
    }

    /// Returns the puzzle for a worksheet, if it can be solved on paper.
    fn exercise(&self) -> Option<Exercise> {
        None
    }

    /// Returns what the computer says before the first move.
    fn greeting(&self) -> Option<Message> {
        None
    }

    /// Returns what plain lines print after the title.
    fn introduction(&self, _level: Option<CourseLevel>) -> Vec<Message> {
        self.view(Overlay::at(Stage::Playing)).help
    }

    /// Returns what plain lines print in place of the board.
    fn prompt(&self) -> Prompt;
}

impl dyn Game + '_ {
    /// Returns the same game played from its start, with these moves and the replies to them.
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
    /// The move is not whole yet, and this is all that has been typed.
    Incomplete(String),
    Whole(Vec<Move>),
    /// What was typed is whole, and the key begins the next move.
    WholeThenNext(Vec<Move>),
    /// The key puts this mark on the board or takes it off, and this text stays typed.
    Mark(char, String),
    /// The key is refused, and this text stays typed.
    Refused(Error, String),
}

pub struct Clock {
    pub seconds: u32,
    /// The move that ends the game when the time is up.
    pub last_move: Move,
}

pub struct Prompt {
    /// The position in words, which is printed after each move.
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
    /// What the player has half typed. It comes from an address, so it may be any text.
    pub typed: &'a str,
    /// The marks that the player has put on the board.
    pub marks: &'a str,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// The board shows only what the player was told.
    Playing,
    /// The board shows the answer too.
    Over,
    /// The board shows the answer and the trick.
    Review,
}

impl<'a, M> Overlay<'a, M> {
    pub fn at(stage: Stage) -> Self {
        Self { stage, hinted: None, played: None, typed: "", marks: "" }
    }

    /// Converts the moves to the game's own type, and drops any that cannot be read.
    pub fn read<T>(self, read: impl Fn(M) -> Result<T>) -> Overlay<'a, T> {
        let [hinted, played] = [self.hinted, self.played].map(|chosen| read(chosen?).ok());
        Overlay { stage: self.stage, hinted, played, typed: self.typed, marks: self.marks }
    }
}
