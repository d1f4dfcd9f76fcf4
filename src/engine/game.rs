//! What a game provides: its `Info`, its `Options` as flags, the `Params` of one puzzle, the `Game`
//! in play, and its `Review`.

use std::fmt::Display;
use std::sync::Arc;

use clap::{ArgMatches, Command, FromArgMatches};

use super::{
    Choice, Context, Exercise, FieldSpec, Flags, GameCommand, Hint, Key, Message, Move, Outcome,
    Pack, Puzzle, Review, Seed, Variant, Verdict, View, WorksheetOptions,
};
use crate::error::{Error, FlagFault, Result};
use crate::rules::{Grade, Limits};

pub struct Info {
    /// The subcommand.
    pub name: &'static str,
    pub title: &'static str,
    /// May be empty.
    pub subtitle: &'static str,
    pub summary: &'static str,
    /// What `--help` ends with.
    pub examples: &'static str,
    pub add_flags: fn(Command) -> Command,
    /// Is `read_options`, for the game's own type.
    pub read_options: fn(&ArgMatches) -> Result<Box<dyn Options>>,
    pub presets: &'static [Preset],
    /// What its form offers.
    pub variants: &'static [Variant],
    /// Whether on a board its bare command offers the presets.
    pub offers_presets: bool,
    pub question: Option<Question>,
    /// What a teacher can start: each round's name and flags. Any seed must go with them.
    pub rounds: &'static [(&'static str, &'static str)],
    /// For a pack that is being made: the flags of a puzzle of this grade that can be won.
    pub draw: fn(Grade, Seed) -> Flags,
    /// The other flags that its maker may set.
    pub draw_fields: &'static [FieldSpec],
    pub series: Option<Series>,
    pub worksheet: Option<MakeWorksheet>,
    pub move_noun: &'static str,
    pub puzzle_noun: &'static str,
    /// Whether all of a puzzle is in view from the start. Then an undo tells the player nothing.
    pub hides_nothing: bool,
    /// Whether the game is to find its `answer`, which is told at its end and to a player who leaves.
    pub has_secret: bool,
    /// A flag and its value, under which a seed deals a secret that is unrelated to its usual one.
    pub other_deal: Option<(&'static str, &'static str)>,
}

/// A pack whose levels share one score board, and the name of that board.
type Series = (&'static str, fn() -> Arc<Pack>);

type MakeWorksheet = fn(&WorksheetOptions, Seed, &mut Context) -> Result<Vec<Exercise>>;

/// The flags of the subcommand, which also make the game's URLs.
pub trait Options {
    /// In a few words, for score boards and saved games.
    fn name(&self) -> String;

    /// `seed` is what `--seed` or `--daily` asks for, and else a new one.
    fn choose(&self, seed: Seed, context: &mut Context) -> Result<Choice>;
}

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
        self.info().hides_nothing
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

    /// Where nothing is hidden: whether a loss only means that no move is left.
    fn has_dead_ends(&self) -> bool {
        true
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
    fn introduction(&self, _puzzle: &Puzzle) -> Vec<Message> {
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

pub struct Preset {
    pub label: &'static str,
    pub about: &'static str,
    /// As a query.
    pub flags: &'static str,
}

/// What to ask a person whose flags lack a number.
pub struct Question {
    pub flag: &'static str,
    pub text: &'static str,
    pub suggestions: &'static [u32],
    pub max: u32,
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

/// The rounds of a game that takes `--grade`.
pub const GRADED_ROUNDS: &[(&str, &str)] = &[
    ("Easy", "grade=easy"),
    ("Medium", "grade=medium"),
    ("Hard", "grade=hard"),
    ("Expert", "grade=expert"),
];

/// The `draw` of a game that takes `--grade`.
pub fn draw_graded(grade: Grade, _: Seed) -> Flags {
    Flags::default().with("grade", grade.name())
}

pub fn read_options<O>(matches: &ArgMatches) -> Result<Box<dyn Options>>
where
    O: Options + FromArgMatches + 'static,
{
    Ok(Box::new(O::from_arg_matches(matches).map_err(Error::bad_input)?))
}

impl Info {
    /// The subcommand with the game's own flags.
    pub fn subcommand(&self) -> Command {
        let command = (self.add_flags)(Command::new(self.name));
        command.about(self.summary).after_help(self.examples).allow_negative_numbers(true)
    }

    /// What to ask a person, if `error` says no more than that its answer is missing.
    pub fn question_for(&self, error: Error) -> Result<&Question> {
        match (&self.question, &error) {
            (Some(it), Error::Flag { flag, fault: FlagFault::Missing, .. }) if flag == it.flag => {
                Ok(it)
            }
            _ => Err(error),
        }
    }

    /// Whether these flags ask for its `other_deal`.
    pub fn is_other_deal(&self, command: &GameCommand) -> bool {
        self.other_deal
            .is_some_and(|(flag, value)| command.flags.get(flag).as_deref() == Some(value))
    }

    pub fn command(&self, query: &str) -> GameCommand {
        GameCommand::new(self.name, Flags::from_query(query))
    }
}

impl Preset {
    pub fn is_daily(&self) -> bool {
        self.flags.ends_with("daily")
    }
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
