//! What every game, page and front end shares: a `Puzzle`, an `Attempt` at it, the `History` of
//! attempts, the `Controller` that plays them, the `Action` that goes in and the `View` that comes
//! out.
//!
//! The engine imports no game and does no I/O. The outside world comes in through a `Context`.

mod action;
mod address;
mod assignment;
mod attempt;
mod command;
mod confirmation;
mod context;
mod controller;
mod event;
mod exercise;
mod field;
mod game;
mod hint;
mod history;
mod id;
mod info;
mod judge;
mod opening;
mod pack;
mod progress;
mod puzzle;
mod ranking;
mod record;
mod report;
mod review;
mod row;
mod run;
mod seed;
mod session;
mod share;
mod standing;
mod timing;
mod view;

pub use self::action::{Action, Control, Key};
pub use self::address::{Address, Confirmation, Pending, ScoresTab};
pub use self::assignment::{Assignment, PackFile, PackLine, Place};
pub use self::attempt::Attempt;
pub use self::command::{Flags, GameCommand};
pub use self::context::{Context, DEFAULT_PLAYER, Host, PlayerArgs, Settings};
pub use self::controller::{Controller, Effect};
pub use self::event::{Event, Move, Outcome, lines_played};
pub use self::exercise::Exercise;
pub use self::field::{Field, FieldKind, FieldSpec, MAX_VALUE_CHARS, Palette};
pub use self::game::{Clock, CourseLevel, Game, Overlay, Params, Prompt, Stage, Typing, Win};
pub use self::hint::{Hint, Suggestion};
pub use self::history::{Change, GameResult, History, Store};
pub use self::id::{AttemptId, PackId, RoundId, stable_hash};
pub use self::info::{Genre, Info, Picture};
pub use self::judge::{Judge, MAX_JUDGED_UNDOS};
pub use self::pack::{Item, Items, Pack, PackKind, Wins};
pub use self::puzzle::{Choice, Puzzle, Source};
pub use self::ranking::{Help, Past, Score, Unranked};
pub use self::record::{PuzzleStatus, Record};
pub use self::report::{Audience, Block, Chart, Flag, Mark, Message, Plot, Point, Report, Tone};
pub use self::review::{Review, ReviewedMove, Verdict, excerpt};
pub use self::row::{AttemptRow, Only, Query, Take};
pub use self::run::{Run, RunScore};
pub use self::seed::Seed;
pub use self::session::{Policy, Session};
pub use self::standing::RunStanding;
pub use self::view::{
    Display, Grid, GuessRow, Layout, Meter, NumberLine, Pane, Part, Phase, Range, Role, Section,
    Shape, SideAction, Summary, Tile, VerdictRow, View,
};
