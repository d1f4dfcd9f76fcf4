//! `numgames difficulty`: whether puzzles can be solved, and how hard they are.

mod data;
mod file;
mod level;
mod numbers;
mod own_columns;
mod rewrite;
mod selection;
mod values;

use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{ArgGroup, Args, ValueHint};

use self::values::Values;
use super::export::Format;
use crate::difficulty::level::{LevelRating, Parameter, Range};
use crate::difficulty::{Skills, describe_chance};
use crate::engine::{Context, Message, PlayerArgs, Tone};
use crate::error::{Error, Result, Status};
use crate::levels::{Entry, ImportOptions, KeypadArgs, complete_goal};
use crate::rules::formula::Goal;
use crate::store;
use crate::text::cards::{self, Numbers};
use crate::text::names::player_name;
use crate::text::numbers::parse;
use crate::text::puzzle;
use crate::ui::plain::{Console, report_error};

#[derive(Args)]
#[command(allow_negative_numbers = true, group = ArgGroup::new("rewrites").multiple(true))]
pub struct Options {
    /// The number at first, or a range such as 0..50
    #[arg(long, value_name = "N", allow_hyphen_values = true,
          value_parser = |text: &str| Values::parse(text, puzzle::number))]
    start: Option<Values<i64>>,

    /// The number to reach, or a range
    #[arg(long, value_name = "N", allow_hyphen_values = true,
          value_parser = |text: &str| Values::parse(text, puzzle::number))]
    target: Option<Values<i64>>,

    /// The most presses allowed, or a range
    #[arg(long, alias = "presses", value_name = "N",
          value_parser = |text: &str| Values::parse(text, puzzle::ops))]
    ops: Option<Values<NonZeroU64>>,

    /// How far apart the values of a range are [default: 1]
    #[arg(long, hide_short_help = true, value_name = "N", value_parser = |text: &str| parse(text, 1..=u64::MAX))]
    step: Option<u64>,

    #[command(flatten)]
    keypad: KeypadArgs,

    /// List keypads for a --target, or targets for --buttons
    #[arg(long, conflicts_with = "step", requires_all = ["start", "ops"])]
    suggest: bool,

    /// Rate every row of a CSV or JSON file; - is stdin
    #[arg(long, value_name = "PACK", value_hint = ValueHint::FilePath,
          conflicts_with_all = ["start", "target", "ops", "step", "buttons", "portal", "suggest"])]
    file: Option<PathBuf>,

    #[command(flatten)]
    import: ImportOptions,

    /// Write the file again, repaired
    ///
    /// Spare moves, empty ops and empty targets are repaired. All else stays as it is.
    #[arg(long, group = "rewrites", requires = "file", conflicts_with = "check")]
    fix: bool,

    /// Write the file again, in a rising order
    ///
    /// Each kind of button is met in an easy level, and practised before the next. Rows stay in their
    /// chapters, and first or last in a column called pin keeps a row at that end.
    #[arg(long, group = "rewrites", requires = "file", conflicts_with = "check")]
    order: bool,

    /// With --fix or --order, replace the file instead of writing to stdout
    #[arg(long, hide_short_help = true, requires = "rewrites")]
    in_place: bool,

    /// Rate a hand of the 24 game, or Countdown's tiles
    ///
    /// Four numbers are a hand, such as "3 3 8 8". With --target, up to six are a round.
    #[arg(long, value_name = "HAND", num_args = 1.., conflicts_with_all =
          ["start", "ops", "step", "buttons", "portal", "suggest", "file", "lint"])]
    numbers: Option<Vec<String>>,

    /// How to print the result
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    /// Keep only these fields of JSON or CSV, as in name,start,target,ops,buttons
    #[arg(long, hide_short_help = true, value_name = "LIST", value_delimiter = ',')]
    fields: Vec<String>,

    /// Exit with status 1 unless every level is solved
    #[arg(long, hide_short_help = true)]
    check: bool,

    /// List problems, and exit with status 1 at any
    ///
    /// It finds spare moves, unneeded buttons, duplicates, and repairs for unsolvable levels. It also
    /// remarks on dull levels and copies, which do not change the status.
    #[arg(long)]
    lint: bool,

    /// Also tell this player's chance of solving it unaided
    #[arg(long, hide_short_help = true, value_name = "NAME", value_parser = player_name, conflicts_with_all = ["rewrites", "suggest"])]
    player: Option<String>,

    /// That player's skills, once they have been read.
    #[arg(skip)]
    skills: Option<Skills>,
}

impl Options {
    /// Returns whether no flag was given, which at a terminal opens the estimator's page.
    pub fn is_bare(&self) -> bool {
        let Self { start, target, ops, step, keypad, file, numbers, .. } = self;
        (start.is_none() && target.is_none() && ops.is_none() && step.is_none())
            && (keypad.buttons.is_none() && file.is_none() && numbers.is_none())
            && (self.format == Format::Text && !self.check && !self.lint)
            && (self.fields.is_empty() && self.import.columns.is_empty() && !self.import.free_store)
    }

    /// Words the player's chance, if one is named and there is a chance to tell.
    fn describe_chance(&self, chance: impl Fn(Skills) -> Option<f64>) -> Option<Message> {
        let (name, skills) = (self.player.as_ref()?.trim(), self.skills?);
        let sentence = describe_chance(&format!("{name}'s"), chance(skills)?);
        let caveat = if skills.are_a_newcomers() { " That name has no rating yet." } else { "" };
        Some(Tone::Normal.message(sentence + caveat))
    }

    /// Applies `--check` and `--lint` to a level. Calls `complain` with any cause that the output
    /// does not show.
    fn judge(&self, rating: &LevelRating, complain: impl FnOnce(String)) -> Status {
        let failed_check = if self.check { rating.failed_check() } else { None };
        let open_question = if self.lint { rating.open_question() } else { None };
        match failed_check.or(open_question) {
            Some(cause) => complain(cause),
            None if self.lint && !rating.problems().is_empty() => {}
            None => return Status::Success,
        }
        Status::Failure
    }

    fn range(&self) -> Result<Option<Range>> {
        let lasts = [
            self.start.and_then(|values| values.last).map(i128::from),
            self.target.and_then(|values| values.last).map(i128::from),
            self.ops.and_then(|values| values.last).map(|last| last.get().into()),
        ];
        let step = self.step.unwrap_or(1).into();
        let mut ranges = (Parameter::ALL.into_iter().zip(lasts))
            .filter_map(|(parameter, last)| Some(Range { parameter, last: last?, step }));
        match (ranges.next(), ranges.next()) {
            (Some(first), Some(second)) => Err(Error::BadInput(format!(
                "--{} and --{} are both ranges; only one number can change at a time",
                first.parameter.name(),
                second.parameter.name()
            ))),
            (Some(_), None) if self.suggest => {
                Err(Error::bad_input("--suggest takes single numbers, not a range"))
            }
            (None, _) if self.step.is_some() => {
                Err(Error::bad_input("--step has no effect without a range, such as --ops 1..10"))
            }
            (range, _) => Ok(range),
        }
    }

    /// Returns the three numbers, with the first value of a range. A person at a terminal is asked
    /// for what is missing.
    fn goal(&self, console: &mut Console) -> Result<Goal> {
        let mut start = self.start.map(|values| values.first);
        let mut target = self.target.map(|values| values.first);
        let mut ops = self.ops.map(|values| values.first);
        if self.suggest {
            target = target.or(start);
        }
        if console.is_attended() {
            if start.is_none() {
                start = Some(console.ask_for("Start from what number?", puzzle::number)?);
            }
            if target.is_none() {
                target = Some(console.ask_for("What is the target?", puzzle::number)?);
            }
            if ops.is_none() {
                ops = Some(console.ask_for("In how many operations?", puzzle::ops)?);
            }
        }
        complete_goal(start, target, ops)
    }

    /// Returns the target that goes with `--numbers`.
    fn round_target(&self) -> Result<Option<u64>> {
        let Some(Values { first, last }) = self.target else { return Ok(None) };
        if last.is_some() {
            return Err(Error::bad_input("--numbers takes one target, not a range"));
        }
        let target = cards::target(&first.to_string());
        target.map(Some).map_err(|cause| Error::BadInput(format!("--target: {cause}")))
    }
}

/// Reads a player's skills. A score file that cannot be read must not pass for a newcomer's.
fn read_skills(name: &str, mut context: Context) -> Result<Skills> {
    context.settings.player = PlayerArgs { name: Some(name.to_owned()), no_save: true };
    let skills = Skills::read(&context);
    context.history.trouble().map_or(Ok(skills), |cause| Err(Error::Failed(cause)))
}

pub fn run(mut args: Options, context: Context, console: &mut Console) -> Result<()> {
    args.skills = args.player.as_ref().map(|name| read_skills(name, context)).transpose()?;
    let args = &args;
    args.import.check_use(args.file.is_some(), args.keypad.buttons.is_some())?;
    if (args.fix || args.order) && (args.format != Format::Text || !args.fields.is_empty()) {
        return Err(Error::bad_input(
            "--fix and --order write the file in its own format; save that, and then give it \
             --format and --fields",
        ));
    }
    if !args.fields.is_empty() && args.format == Format::Text {
        return Err(Error::bad_input(
            "--fields has no effect on text; add --format json or --format csv",
        ));
    }
    if let Some(values) = &args.numbers {
        let target = args.round_target()?;
        let numbers = cards::parse_flag(values, |text| Numbers::read(text, target))?;
        return numbers::rate(numbers, args, console);
    }
    if let Some(path) = &args.file {
        if args.fix || args.order {
            return rewrite::run(path, args, console);
        }
        let spinner = console.spinner_for(path);
        let file = store::open_levels(path, &args.import)?;
        drop(spinner);
        return file::rate(&file, args, console);
    }
    let keypad = args.keypad.keypad()?.map(|it| it.with_free_store(args.import.free_store));
    let range = args.range()?;
    if let Some(warning) = args.keypad.warning() {
        report_error(warning);
    }
    if args.suggest && args.target.is_some() == keypad.is_some() {
        return Err(Error::bad_input(
            "--suggest takes either --target, to list keypads, or --buttons, to list targets",
        ));
    }
    let needs_buttons =
        [(args.check, "--check"), (args.lint, "--lint"), (args.player.is_some(), "--player")];
    if let Some((_, flag)) = needs_buttons.iter().find(|(is_given, _)| *is_given)
        && keypad.is_none()
        && !args.suggest
    {
        return Err(Error::BadInput(format!(
            "{flag} has no effect on a puzzle without buttons; add --buttons or --file"
        )));
    }
    let goal = args.goal(console)?;
    match (range, keypad) {
        (Some(range), keypad) => level::rate_range(range, goal, keypad.as_ref(), args, console),
        (None, keypad) if args.suggest => level::suggest(goal, keypad.as_ref(), args, console),
        (None, None) if args.format == Format::Text && console.has_window() => {
            level::print_explanation(goal, console)
        }
        (None, keypad) => level::rate(Entry::unnamed(goal, keypad)?, args, console),
    }
}
