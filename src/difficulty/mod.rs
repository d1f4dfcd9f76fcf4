//! `numgames difficulty`: how hard a calculator puzzle is.

use crate::cli::{self, DifficultyArgs, Format};
use crate::numerals::decimal;
use crate::rules::formula::Puzzle;
use crate::stop::{Result, Stop};
use crate::terminal::{self, Screen};

pub fn run(args: &DifficultyArgs, screen: &mut Screen) -> Result<()> {
    if !screen.is_attended()
        && (args.start.is_none() || args.target.is_none() || args.ops.is_none())
    {
        return Err(Stop::bad_input(
            "difficulty needs --start, --target and --ops",
        ));
    }
    let puzzle = Puzzle {
        start: args.start.map_or_else(
            || screen.ask_for("Start from what number?", cli::any_number),
            Ok,
        )?,
        target: args.target.map_or_else(
            || screen.ask_for("What is the target?", cli::any_number),
            Ok,
        )?,
        ops: args
            .ops
            .map_or_else(|| screen.ask_for("In how many operations?", cli::ops), Ok)?,
    };
    let (score, band) = (puzzle.score(), puzzle.band().name());
    match args.format {
        Format::Text => screen.report(|page| {
            let (gap, base, ops) = (puzzle.gap(), puzzle.base(), puzzle.ops);
            page.heading(format!("Score: {} ({band})", decimal(score)));
            page.say(format!("= {gap} / {ops} x (1 + {gap} / {base})"));
        })?,
        Format::Json => {
            let Puzzle { start, target, ops } = puzzle;
            let object = serde_json::json!({"start": start, "target": target, "ops": ops, "score": score, "band": band});
            terminal::print(&format!("{object}\n"))?;
        }
    }
    Ok(())
}
