//! The calculator game's flags and presets, and the level that they ask for.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::map::outline;
use super::origin::{Origin, level_flags};
use super::{Calc, campaign, pack};
use crate::engine::{Context, Game, Preset, Seed};
use crate::error::{Error, Result, Status};
use crate::rules::Grade;
use crate::rules::calculator::Level;
use crate::text::capitalized;
use crate::text::numbers::{self, joined};
use crate::text::puzzle::LevelArgs;

pub const PRESETS: &[Preset] = &[
    Preset {
        label: "Campaign",
        title: "Calculator: the campaign",
        about: "Learn every button, one chapter at a time.",
        flags: &["--campaign"],
    },
    Preset {
        label: "Ladder",
        title: "Calculator: climb the ladder",
        about: "Endless levels, from your first unsolved one.",
        flags: &["--ladder"],
    },
    Preset {
        label: "Daily",
        title: "Calculator: today's level",
        about: "The same for everyone; it grows harder from Monday to Sunday.",
        flags: &["--daily"],
    },
];

#[derive(Args)]
pub struct Options {
    /// Play the campaign, which teaches every button
    #[arg(long, conflicts_with_all = ["LevelArgs", "file", "grade", "seed", "daily", "ladder"])]
    campaign: bool,

    /// Climb the endless ladder
    #[arg(long, conflicts_with_all = ["LevelArgs", "file", "grade", "seed", "daily"])]
    ladder: bool,

    /// Start at this level of the campaign, the ladder or the pack
    #[arg(long, value_name = "N", conflicts_with_all = ["LevelArgs", "grade", "seed", "daily"],
          value_parser = |text: &str| numbers::parse(text, 1..=u32::MAX))]
    level: Option<u32>,

    /// Play a new level of this grade
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["LevelArgs", "file"])]
    grade: Option<Grade>,

    /// Play the level that this seed gives, medium unless --grade says otherwise
    #[arg(long, value_name = "N", value_parser = Seed::parse, conflicts_with_all = ["LevelArgs", "file"])]
    seed: Option<u64>,

    /// Play today's level, the same for everyone
    #[arg(long, conflicts_with_all = ["LevelArgs", "file"])]
    daily: bool,

    /// Play the levels of a level file
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath, conflicts_with = "LevelArgs")]
    file: Option<PathBuf>,

    #[command(flatten, next_help_heading = "A level of your own")]
    given: LevelArgs,
}

impl Options {
    pub fn is_bare(&self) -> bool {
        let Self { campaign, ladder, level, grade, seed, daily, file, given } = self;
        let is_generated = grade.is_some() || seed.is_some() || *daily;
        !(*campaign
            || *ladder
            || level.is_some()
            || is_generated
            || file.is_some()
            || given.is_begun())
    }

    pub fn name(&self) -> String {
        if let Ok(level) = self.given_level() {
            let number = campaign::number_of(&level_flags(&level).join(" "));
            return number.map_or_else(|| outline(&level), |it| format!("Campaign, level {it}"));
        }
        let series = match (&self.file, self.grade) {
            (Some(path), _) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            (_, Some(grade)) => format!("{} levels", capitalized(grade.name())),
            _ if self.campaign => "Campaign".to_owned(),
            _ if self.daily => "Daily".to_owned(),
            _ => "Ladder".to_owned(),
        };
        joined([series].into_iter().chain(self.level.map(|it| format!("level {it}"))), ", ")
    }

    pub fn start(&self, context: &mut Context) -> Result<Calc> {
        if self.daily && (self.seed.is_some() || self.grade.is_some()) {
            return Err(Error::bad_input(
                "--seed and --grade have no effect with --daily, which is the same level for \
                 everyone; drop one of them",
            ));
        }
        if self.campaign {
            campaign::open(self.level, context)
        } else if let Some(path) = &self.file {
            pack::open(path, self.level, context)
        } else if self.given.is_begun() {
            if let Some(warning) = self.given.keypad.warning() {
                context.warn(warning, Status::Success);
            }
            Calc::with_level(self.given_level()?, Origin::Flags, context)
        } else if self.daily || self.seed.is_some() || self.grade.is_some() {
            match context.seed(self.seed, self.daily) {
                Seed::Daily(date) => Calc::daily(date, context),
                seed => Calc::generated(self.grade.unwrap_or(Grade::Medium), seed, context),
            }
        } else {
            let number =
                self.level.unwrap_or_else(|| context.first_unsolved_level(Calc::INFO.name));
            Calc::on_ladder(number, context)
        }
    }

    fn given_level(&self) -> Result<Level> {
        let keypad = self.given.keypad.keypad()?.ok_or_else(|| {
            Error::bad_input(
                "a level needs buttons to be played; add --buttons, as in --buttons \"x10 +9\"",
            )
        })?;
        Level::new(self.given.puzzle()?, keypad).map_err(Error::bad_input)
    }
}
