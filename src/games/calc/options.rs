//! The calculator game's flags and presets, and the level that they ask for.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Calc, INFO, buttons, pack};
use crate::engine::{
    Choice, Context, FieldSpec, Flags, Game, Info, Message, Params, Puzzle, Seed, Source, Win,
};
use crate::error::{Error, FlagFault, Result, Status};
use crate::games::{
    self, DEAL_FLAGS, DealArgs, Listing, Preset, Progress, Variant, file_flags, practice, run,
};
use crate::levels::{ImportOptions, LevelArgs, flag_error};
use crate::rules::calculator::Level;
use crate::rules::calculator::generator::{self, Recipe};
use crate::rules::{Grade, Limits};
use crate::text::capitalized;
use crate::text::numbers::{self, joined};

pub const LISTINGS: &[Listing] = &[Listing {
    info: &INFO,
    about: "Reach the target with just a few keys.",
    presets: &[
        Preset::new("Campaign", "Learn every button, one chapter at a time.", "campaign"),
        practice::PRESET,
        Preset::new("Ladder", "Endless levels, from your first unsolved one.", "ladder"),
        Preset::GRADED_DAILY,
        run::PRESET,
    ],
    flags: "",
    progress: Some(progress),
}];

pub const LEVEL_FIELDS: &[FieldSpec] = &[
    FieldSpec::new("start", "Start", "The number on the display at first."),
    FieldSpec::new("target", "Target", "The number to reach."),
    FieldSpec::new("ops", "Presses", "The most allowed, also called ops."),
    FieldSpec {
        palette: Some(buttons::palette),
        ..FieldSpec::new("buttons", "Buttons", "Such as +5 x2 Reverse.")
    },
    FieldSpec::new("portal", "Portal", "Optional: 3to1 adds the hundreds to the ones."),
];

const LEVEL: FieldSpec =
    FieldSpec::new("level", "Level", "Leave it empty for the first that you have not solved.");

pub const VARIANTS: &[Variant] = &[
    Variant {
        label: "New level",
        about: "A level that nobody has seen yet.",
        flags: "grade=medium",
        fields: &[FieldSpec::GRADE, FieldSpec::SEED],
    },
    Variant {
        label: "Ladder",
        about: "Endless levels that grow harder.",
        flags: "ladder",
        fields: &[LEVEL],
    },
    Variant {
        label: "Build a level",
        about: "Your own numbers and buttons.",
        flags: "start=10&target=50&ops=3&buttons=%2B5+x2",
        fields: LEVEL_FIELDS,
    },
    run::VARIANT,
    Variant {
        label: "Level file",
        about: "The levels in a CSV or JSON file.",
        flags: "",
        fields: &[
            FieldSpec { is_for_terminal: true, ..FieldSpec::new("file", "File", "Its path.") },
            LEVEL,
            file_flags::COLUMNS,
            file_flags::FREE_STORE,
        ],
    },
];

#[derive(Args)]
#[command(mut_arg("seed", |arg| arg.help("Play the level that this seed gives, medium unless a grade is given").hide_short_help(true)))]
#[command(mut_group("LevelArgs", |group| group.conflicts_with_all(DEAL_FLAGS)))]
#[command(mut_group("ImportOptions", |group| group.conflicts_with_all(["run", "practice"])))]
pub struct Options {
    /// Play the campaign, which teaches every button
    #[arg(long, conflicts_with_all = DEAL_FLAGS, conflicts_with_all = ["LevelArgs", "file", "grade", "ladder"])]
    campaign: bool,

    /// Climb the endless ladder
    #[arg(long, hide_short_help = true, conflicts_with_all = DEAL_FLAGS, conflicts_with_all = ["LevelArgs", "file", "grade"])]
    ladder: bool,

    /// Start at this level of the campaign, the ladder or the pack
    #[arg(long, alias = "puzzle", hide_short_help = true, value_name = "N",
          conflicts_with_all = DEAL_FLAGS, conflicts_with_all = ["LevelArgs", "grade"],
          value_parser = |text: &str| numbers::parse(text, 1..=u32::MAX))]
    level: Option<u32>,

    /// Play a new level of this grade
    #[arg(long, value_enum, ignore_case = true, conflicts_with_all = ["LevelArgs", "file"])]
    grade: Option<Grade>,

    /// Play the levels of a level file
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath, conflicts_with_all = DEAL_FLAGS, conflicts_with_all = ["LevelArgs"])]
    file: Option<PathBuf>,

    #[command(flatten)]
    import_options: ImportOptions,

    #[command(flatten, next_help_heading = "A level of your own")]
    given: LevelArgs,
}

impl games::Options for Options {
    fn name(&self, deal: &DealArgs) -> String {
        if let Ok(level) = self.given_level() {
            let is_same = |params: &dyn Params| params.flags() == level.flags();
            let campaign = pack::campaign();
            let item = campaign.items().find(|item| item.params.as_deref().is_some_and(is_same));
            let number = item.map(|item| format!("Campaign, level {}", item.number));
            return number.unwrap_or_else(|| pack::outline(&level));
        }
        let series = match (&self.file, self.grade) {
            (Some(path), _) => path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            (_, Some(grade)) => format!("{} levels", capitalized(grade.name())),
            _ if deal.is_run => run::NAME.to_owned(),
            _ if self.campaign => "Campaign".to_owned(),
            _ if deal.is_daily() => "Daily".to_owned(),
            _ => "Ladder".to_owned(),
        };
        match self.level {
            Some(number) => format!("{series}, level {number}"),
            None => series,
        }
    }

    fn is_one_puzzle(&self) -> bool {
        self.given.has_any_flag()
    }

    fn choose(&self, deal: &DealArgs, seed: Seed, context: &mut Context) -> Result<Choice> {
        self.import_options.check_use(self.file.is_some(), self.given.has_any_flag())?;
        if self.campaign || self.file.is_some() {
            return pack::choose(self.file.as_deref(), &self.import_options, self.level, context);
        }
        let puzzle = if self.given.has_any_flag() {
            if let Some(warning) = self.given.keypad.warning() {
                context.warn(warning, Status::Success);
            }
            Puzzle::new(self.given_level()?, None, Source::Given)
        } else if let Some(date) = seed.date() {
            let weekday = date.weekday().to_monday_zero_offset() as usize;
            let dealt = generator::daily_level(weekday, seed.rng(), &context.limits)?;
            let (level, grade) = dealt.ok_or_else(no_level)?;
            Puzzle::new(level, Some(seed), Source::Dealt(Some(grade)))
        } else if deal.seed.is_some() || self.grade.is_some() {
            let grade = self.grade.unwrap_or(Grade::Medium);
            let (recipe, limits) = (Recipe::default(), &context.limits);
            let mut dealt = generator::pack(&recipe, Some(grade), 1, seed.rng(), limits, drop)?;
            Puzzle::new(dealt.pop().ok_or_else(no_level)?, Some(seed), Source::Dealt(Some(grade)))
        } else {
            let number = self.level.unwrap_or_else(|| context.first_unsolved_level(&INFO));
            let rung = NonZeroU32::new(number).ok_or(Error::NotFound("level"))?;
            let level = generator::ladder_level(rung, &context.limits)?;
            Puzzle::new(level, None, Source::Ladder(number))
        };
        Ok(Choice::Puzzle(puzzle))
    }
}

impl Options {
    fn given_level(&self) -> Result<Level> {
        let advice =
            "a level needs buttons to be played; add --buttons, as in --buttons \"x10 +9\"";
        let keypad = self.given.keypad.keypad()?;
        let keypad = keypad.ok_or_else(|| Error::flag("buttons", FlagFault::Missing, advice))?;
        Level::new(self.given.goal()?, keypad.with_free_store(self.import_options.free_store))
            .map_err(flag_error)
    }
}

/// Goes on with the campaign, and once that is done with practice.
fn progress(context: &Context) -> Progress {
    let setups: Vec<_> = pack::campaign().items().filter_map(|item| item.setup()).collect();
    let (next, line) = match context.history.first_unwon(context.player(), &setups) {
        Some(done) => (
            INFO.command("campaign").with("level", done + 1),
            (done > 0).then(|| format!("On to level {} of {}.", done + 1, setups.len())),
        ),
        None => (
            Puzzle::practice_board(INFO.name),
            Some("Campaign done! Now keep in practice.".to_owned()),
        ),
    };
    Progress { next, line }
}

fn no_level() -> Error {
    Error::Failed("this seed gave no level; try another".to_owned())
}

impl Params for Level {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn flags(&self) -> Flags {
        Flags::default()
            .with("start", self.start().display())
            .with("target", self.target())
            .with("ops", self.ops())
            .with("buttons", joined(self.keypad().buttons(), " "))
            .with_some("portal", self.keypad().portal())
            .with_if(self.keypad().has_free_store(), "free-store", "")
    }

    fn difficulty(&self) -> Option<f64> {
        Some(Level::difficulty(self))
    }

    fn outline(&self) -> Option<String> {
        Some(pack::outline(self))
    }

    fn next_flags(&self) -> Flags {
        Flags::default().with("grade", Grade::Medium.name())
    }

    fn start(&self, _: Option<Seed>, limits: &Limits) -> Result<Box<dyn Game>> {
        Ok(Box::new(Calc::new(self.clone(), limits)?))
    }

    fn explain_new_features(&self, earlier: &mut dyn Iterator<Item = Win>) -> Vec<Message> {
        let known = buttons::kinds_used(earlier);
        buttons::explain_kinds(self.keypad(), self.start(), "New! ", |kind| !known.contains(&kind))
    }
}
