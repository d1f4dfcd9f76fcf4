//! What the players can choose from, and how each puzzle is asked for.

use std::fmt;

use jiff::civil::Date;

/// Each daily game's title and command, in the order of Today's tiles.
pub const DAILIES: [(&str, &str); 5] = [
    ("Find my number", "guess"),
    ("Bulls and Cows", "guess --mode digits"),
    ("Calculator", "calc"),
    ("Make 24", "make24"),
    ("Countdown", "countdown"),
];

const DOUBLING: &str = "calc --start 1 --target 8 --ops 3 --buttons 'x2 +1'";
const SMALL_HAND: &str = "make24 --numbers '1 2 3 4'";
const ROUND: &str = "countdown --numbers '25 9 9 6 5 4' --target 106";
const RACE: &str = "lame --limit 7 --first you --seed 3";

/// The commands that are played by themselves.
pub const SINGLES: [&str; 9] = [
    "guess",
    "guess --mode digits",
    "guess --seed 7",
    "lame --limit 7 --first you",
    DOUBLING,
    "calc --grade easy",
    SMALL_HAND,
    "make24 --grade easy",
    "countdown --grade easy",
];

#[derive(PartialEq, Eq)]
pub struct Pack {
    pub title: &'static str,
    pub allows_help: bool,
    pub commands: &'static [&'static str],
}

/// The packs, which share some puzzles with each other and with `SINGLES`.
pub static PACKS: [Pack; 2] = [
    Pack {
        title: "Practice",
        allows_help: true,
        commands: &[
            SMALL_HAND,
            "guess --seed 7",
            RACE,
            "guess --mode digits --seed 4",
            ROUND,
            "guess --seed 8",
        ],
    },
    Pack {
        title: "Test",
        allows_help: false,
        commands: &[DOUBLING, "guess --seed 8", RACE, SMALL_HAND],
    },
];

impl Pack {
    pub fn file(&self) -> String {
        format!("{}.txt", self.title)
    }

    pub fn puzzles(&'static self) -> impl Iterator<Item = Puzzle> {
        (1..=self.commands.len()).map(move |number| Puzzle::InPack(self, number))
    }

    pub fn text(&self) -> String {
        let rule = if self.allows_help { "" } else { "No hints" };
        format!("Title: {}\n{rule}\n{}", self.title, self.commands.join("\n"))
    }
}

impl fmt::Debug for Pack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.title)
    }
}

pub const RUN_LEN: usize = 10;

pub const RUNS: [Run; 4] = [
    Run { game: "make24", seed: 1 },
    Run { game: "make24", seed: 2 },
    Run { game: "countdown", seed: 1 },
    Run { game: "calc", seed: 1 },
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Run {
    pub game: &'static str,
    pub seed: u32,
}

impl Run {
    pub fn command(self) -> String {
        format!("{} --run --seed {}", self.game, self.seed)
    }
}

/// How many levels of the campaign and of the trials the players use.
pub const LEVELS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Puzzle {
    Single(&'static str),
    Daily(&'static str, Date),
    Ladder(usize),
    Campaign(usize),
    Trial(usize),
    InPack(&'static Pack, usize),
    InRun(Run, usize),
}

impl Puzzle {
    /// Returns the command that deals the puzzle. In a pack, that is the pack's line.
    pub fn command(self) -> String {
        match self {
            Self::Single(command) => command.to_owned(),
            Self::Daily(command, date) => format!("{command} --date {date}"),
            Self::Ladder(level) => format!("calc --level {level}"),
            Self::Campaign(level) => format!("calc --campaign --level {level}"),
            Self::Trial(level) => format!("lame --trial {level}"),
            Self::InPack(pack, number) => pack.commands[number - 1].to_owned(),
            Self::InRun(run, _) => run.command(),
        }
    }

    /// Returns the command with which a player opens the puzzle on this day.
    pub fn opening_command(self, today: Date) -> String {
        match self {
            Self::Daily(command, date) if date == today => format!("{command} --daily"),
            Self::InPack(pack, _) => format!("play {}", pack.file()),
            _ => self.command(),
        }
    }

    pub fn game(self) -> String {
        self.command().split(' ').next().unwrap().to_owned()
    }

    pub fn hides_something(self) -> bool {
        ["guess", "lame"].contains(&&*self.game())
    }

    pub fn is_assigned(self) -> bool {
        matches!(self, Self::InPack(..) | Self::InRun(..))
    }

    pub fn allows_help(self) -> bool {
        !matches!(self, Self::InPack(pack, _) if !pack.allows_help)
    }

    pub fn board(self) -> Board {
        let (game, command) = (self.game(), self.command());
        let (name, best) = match (self, &*game) {
            (Self::Ladder(_), _) => ("Ladder", Best::HighestLevel),
            (Self::Campaign(_), _) => ("Campaign", Best::LevelsWon),
            (Self::Trial(_), _) => ("Trials", Best::LevelsWon),
            (Self::InRun(..), _) => ("Run of ten", Best::Run),
            (_, "guess") if command.contains("digits") => ("Bulls and Cows", GUESSES),
            (_, "guess") => ("Classic", GUESSES),
            (_, "lame") => ("Race to 7, you start", Best::FewestMoves("turn", "turns")),
            (Self::Daily(..), _) => ("Daily", Best::None),
            _ if command == DOUBLING => {
                ("1 to 8 with x2 +1", Best::FewestMoves("press", "presses"))
            }
            _ if command == SMALL_HAND => ("1 2 3 4", Best::None),
            _ if command == ROUND => ("106 from 25 9 9 6 5 4", Best::None),
            (_, "calc") => ("Easy levels", Best::None),
            (_, "make24") => ("Easy hands", Best::None),
            _ => ("Easy rounds", Best::None),
        };
        Board { game, name, best }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Board {
    pub game: String,
    pub name: &'static str,
    pub best: Best,
}

/// What counts as a player's best on a board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Best {
    /// The fewest moves, with the word for one move and the word for several.
    FewestMoves(&'static str, &'static str),
    HighestLevel,
    LevelsWon,
    Run,
    None,
}

const GUESSES: Best = Best::FewestMoves("guess", "guesses");
