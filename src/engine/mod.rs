//! What every game, page and front end shares: a `Puzzle`, an `Attempt` at it, a `Pack` of puzzles, the
//! `Address` of a page, the `Action` that goes in and the `View` that comes out.
//!
//! It knows no game, no front end and no file. All of the outside comes in through a `Context`.

mod action;
mod address;
mod assignment;
mod attempt;
mod command;
mod confirmation;
mod context;
mod controller;
mod field;
mod game;
mod history;
mod judge;
mod pack;
mod progress;
mod puzzle;
mod record;
mod report;
mod row;
mod run;
mod session;
mod timing;
mod view;
mod worksheet;

pub use self::action::{Action, Control, Key};
pub use self::address::{Address, Confirmation, Pending, ScoresTab};
pub use self::assignment::{Assignment, PackFile, PackId, PackLine, stable_hash};
pub use self::attempt::{
    Attempt, AttemptId, Event, Help, Outcome, Past, Score, Unranked, lines_played,
};
pub use self::command::{Flags, GameCommand};
pub use self::context::{Context, Host, NOBODY, PlayerArgs, Settings};
pub use self::controller::{Controller, Effect, Policy};
pub use self::field::{Field, FieldKind, FieldSpec, MAX_VALUE_CHARS, Palette, Variant};
pub use self::game::{
    Choice, Clock, GRADED_ROUNDS, Game, Hint, Info, Move, Options, Overlay, Par, Params, Preset,
    Prompt, Question, Review, ReviewedMove, Stage, Suggestion, Typing, Verdict, Win, draw_graded,
    excerpt, read_options,
};
pub use self::history::{Change, GameResult, History, Store};
pub use self::judge::{Judge, MAX_JUDGED_UNDOS};
pub use self::pack::{Item, Items, Pack, PackKind};
pub use self::progress::Wins;
pub use self::puzzle::{Puzzle, Seed, Source};
pub use self::record::{Attainment, Record};
pub use self::report::{Audience, Block, Chart, Mark, Message, Plot, Point, Report, Tone};
pub use self::row::{AttemptRow, Only, Place, Query, RoundId, Take};
pub use self::run::{Run, RunScore, Standing};
pub use self::session::Session;
pub use self::view::{
    Display, Grid, Layout, Meter, NumberLine, Pane, Part, Phase, Range, Role, Section, Shape,
    Summary, Tile, VerdictRow, View,
};
pub use self::worksheet::{Exercise, Worksheet, WorksheetOptions};
