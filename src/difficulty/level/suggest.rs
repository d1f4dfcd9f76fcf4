//! Completes a level: finds the best targets for some buttons, or the best keypads for a target.

use std::ops::ControlFlow;

use foldhash::HashSet;

use super::phrases::{no_keypad, ways};
use super::rating::LevelRating;
use crate::engine::Report;
use crate::error::{Error, Result};
use crate::levels::Entry;
use crate::rules::Grade;
use crate::rules::calculator::generator::taste::{Charm, sort_by_appeal};
use crate::rules::calculator::{Button, DISPLAYS, Keypad, Level, Solver, fair_targets, generator};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, joined, two_decimals};
use crate::text::table::{Column, optional_cell};

/// The most that `--suggest` lists.
const MAX_SUGGESTIONS: usize = 20;

/// For three numbers, so many keypads are looked for, and the best few are offered unasked.
const MAX_CANDIDATES: usize = 8;
const MAX_OFFERED: usize = 3;

/// The answer to `--suggest`.
pub struct Suggestions {
    /// The suggested levels, best first.
    pub ratings: Vec<LevelRating>,
    /// Says how many were found, or what to try if there are none.
    pub summary: String,
    /// The first and the last column of the table, between which the figures stand.
    columns: [Column; 2],
    cells: fn(&LevelRating) -> [String; 2],
}

impl Suggestions {
    /// Finds targets for the keypad. The target of `goal` plays no part.
    pub fn targets(goal: Goal, keypad: &Keypad, lints: bool) -> Result<Self> {
        let level = Level::new(goal, keypad.clone()).map_err(Error::bad_input)?;
        let (start, mut solver) = (level.start().display(), Solver::default());
        let mut targets = fair_targets(&level, DISPLAYS, &mut solver).map_err(|_| {
            Error::Failed(
                "too many positions lie within that many presses; try fewer ops".to_owned(),
            )
        })?;
        sort_by_appeal(start, &mut targets);
        let mut ratings = Vec::new();
        for &target in targets.iter().take(MAX_SUGGESTIONS) {
            let entry =
                Entry::unnamed(Goal { target: target.into(), ..goal }, Some(keypad.clone()))?;
            ratings.push(LevelRating::new(entry, lints, &mut solver)?);
        }

        let presses = counted(goal.ops, "press");
        let mut summary = match targets.len() {
            0 => format!(
                "No target takes exactly {presses} and needs every button; {}.",
                advice(&level, &mut solver)?
            ),
            1 => format!("1 target takes exactly {presses} and needs every button."),
            count => format!("{count} targets take exactly {presses} and need every button."),
        };
        if targets.len() > MAX_SUGGESTIONS {
            summary += &format!(" These are the {MAX_SUGGESTIONS} most striking.");
        }
        let columns = [Column::number("target"), Column::name("what stands out")];
        let cells = |rating: &LevelRating| {
            let Goal { start, target, .. } = rating.entry.goal;
            [
                target.to_string(),
                joined(Charm::of(start as i32, target as i32).map(Charm::name), ", "),
            ]
        };
        Ok(Self { ratings, summary, columns, cells })
    }

    /// Finds keypads with which the goal takes all of its presses, and needs every button.
    pub fn keypads(goal: Goal, lints: bool) -> Result<Self> {
        // Any button serves to check that the three numbers suit a calculator.
        let any =
            Keypad::new(vec![Button::Add(1)], None).and_then(|keypad| Level::new(goal, keypad));
        any.map_err(Error::bad_input)?;
        let mut ratings = Vec::new();
        for (level, solution) in generator::keypads(goal, MAX_SUGGESTIONS) {
            let entry = Entry::unnamed(goal, Some(level.keypad().clone()))?;
            ratings.push(LevelRating::from_solution(
                entry,
                Some(solution),
                lints,
                &mut Solver::default(),
            ));
        }
        let summary = match ratings.len() {
            0 => no_keypad(goal),
            count => format!(
                "{} with which {} takes exactly {} and needs every button.",
                counted(count, "keypad"),
                goal.target,
                counted(goal.ops, "press")
            ),
        };
        let columns = [Column::text("buttons"), Column::name("a solution")];
        let cells = |rating: &LevelRating| {
            let buttons = rating.entry.level.iter().flat_map(|level| level.keypad().buttons());
            [
                joined(buttons, " "),
                joined(rating.solution().into_iter().flat_map(|it| it.keys()), " "),
            ]
        };
        Ok(Self { ratings, summary, columns, cells })
    }

    pub fn into_report(self) -> Report {
        let Self { ratings, summary, columns: [first, last], cells } = self;
        let row = |rating: &LevelRating| {
            let [first, last] = cells(rating);
            let ways = optional_cell(rating.solution().map(|solution| ways(solution.ways())));
            let bits = optional_cell(rating.bits().map(two_decimals));
            [first, ways, bits, optional_cell(rating.grade().map(Grade::name)), last]
        };
        let (ways, bits) = (Column::number("ways").optional(1), Column::number("bits").optional(0));
        let mut out = Report::default();
        out.heading(summary);
        if !ratings.is_empty() {
            out.gap();
            out.table([first, ways, bits, Column::text("grade"), last], ratings.iter().map(row));
        }
        out
    }
}

/// Returns what to try when no target suits the level.
fn advice(level: &Level, solver: &mut Solver) -> Result<String> {
    let (mut seen, mut farthest) = (HashSet::default(), 0);
    solver.explore(level, |display, presses| {
        if seen.insert(display) {
            farthest = presses;
        }
        ControlFlow::Continue(())
    })?;
    Ok(match farthest {
        0 => "no press changes the display, so try other buttons".to_owned(),
        _ if farthest < level.ops() => format!("none takes more than {farthest}, so try fewer ops"),
        _ => "try more ops, or fewer buttons".to_owned(),
    })
}

/// Returns the levels that are offered for three numbers, best first.
pub fn offered_levels(goal: Goal) -> Vec<Level> {
    let found = generator::keypads(goal, MAX_CANDIDATES);
    let mut levels: Vec<_> = found.into_iter().map(|(level, _)| level).collect();
    // A single key leaves nothing to work out.
    levels.sort_by_key(|level| level.keypad().keys().len() == 1);
    levels.truncate(MAX_OFFERED);
    levels
}
