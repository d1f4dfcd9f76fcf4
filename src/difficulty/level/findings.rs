//! What `--check` and `--lint` find in a level, as names for programs and sentences for people.

use super::phrases::{ALREADY_SOLVED, STORE_COSTS_A_PRESS, grade, ways};
use super::rating::LevelRating;
use crate::rules::calculator::{Button, Dullness, Excess, Level, Piece, Repair, Solver, TooLarge};
use crate::text::numbers::{counted, listed};

impl LevelRating {
    /// Returns one sentence on whether a level with buttons can be solved.
    pub fn headline(&self) -> String {
        match self.solution() {
            Some(solution) => {
                let presses = counted(solution.presses(), "press");
                format!("Solvable in {presses}, in {}.", counted(ways(solution.ways()), "way"))
            }
            None => format!("Not solvable within {}.", counted(self.entry.goal.ops, "press")),
        }
    }

    /// Returns the names of the level's problems. There are none unless it was linted.
    pub fn problems(&self) -> Vec<&'static str> {
        let Some(lint) = &self.lint else { return Vec::new() };
        let unneeded = &lint.excess.unneeded;
        let all = [
            ("unsolvable", self.is_unsolvable()),
            ("already-solved", self.is_already_solved()),
            ("spare-moves", self.spare_moves() > 0),
            ("unneeded-button", unneeded.iter().any(|&piece| piece != Piece::Portal)),
            ("unneeded-portal", unneeded.contains(&Piece::Portal)),
            ("needed-decoy", !lint.needed_decoys.is_empty()),
            ("duplicate", lint.duplicate_of.is_some()),
            ("duplicate-name", lint.same_name_as.is_some()),
        ];
        all.into_iter().filter_map(|(problem, is_found)| is_found.then_some(problem)).collect()
    }

    /// Returns a sentence for each finding of the lint, without the headline.
    pub fn findings(&self, solver: &mut Solver) -> Vec<String> {
        let Some(lint) = &self.lint else { return Vec::new() };
        let mut findings = lint.repair.as_ref().map(|it| self.repairs(it)).unwrap_or_default();
        if self.is_unsolvable() {
            findings.extend(self.entry.level.as_ref().and_then(lost_plus_signs));
        }
        if self.is_already_solved() {
            findings.push(ALREADY_SOLVED.to_owned());
        } else {
            if self.spare_moves() > 0 {
                findings
                    .push(format!("The level has {}.", counted(self.spare_moves(), "spare move")));
            }
            findings.extend(self.describe_excess(&lint.excess, solver));
        }
        findings.extend(
            lint.needed_decoys
                .iter()
                .map(|it| format!("Its shortest solution needs {it}, which is listed as a decoy.")),
        );
        findings
            .extend(lint.duplicate_of.iter().map(|it| format!("It is the same level as {it}.")));
        findings.extend(
            lint.same_name_as.iter().map(|it| format!("It has the same name as {}.", it.unnamed())),
        );
        findings
    }

    /// Returns the name and a sentence for each remark, which is a matter of taste and no problem.
    pub fn remarks(&self) -> Vec<(&'static str, String)> {
        let Some(lint) = &self.lint else { return Vec::new() };
        let dull = lint.dullness.map(|dullness| match dullness {
            Dullness::OneKey(key) => ("one-key", format!("It only takes {key}, again and again.")),
            Dullness::AnyOrder => ("any-order", "Its presses work in any order.".to_owned()),
        });
        let copy = lint.copy_of.as_ref().map(|it| ("copy", format!("It is a copy of {it}.")));
        dull.into_iter().chain(copy).collect()
    }

    /// Returns why `--check` does not pass the level.
    pub fn failed_check(&self) -> Option<String> {
        if self.entry.level.is_none() {
            return Some("the level has no buttons, so it cannot be checked".into());
        }
        self.is_unsolvable().then(|| {
            let presses = counted(self.entry.goal.ops, "press");
            let store = self
                .is_unsolvable_with_store()
                .then(|| format!("; {STORE_COSTS_A_PRESS}; try --free-store"));
            format!("the level cannot be solved within {presses}{}", store.unwrap_or_default())
        })
    }

    /// Returns the findings for a list of levels, after the headline if the level is unsolvable.
    pub fn findings_in_list(&self) -> Vec<String> {
        let headline = self.is_unsolvable().then(|| self.headline());
        headline.into_iter().chain(self.findings(&mut Solver::quick())).collect()
    }

    /// Returns what the lint's search gave up on. `--lint` does not pass such a level.
    pub fn open_question(&self) -> Option<String> {
        let undecided = &self.lint.as_ref()?.excess.undecided;
        if undecided.is_empty() {
            return None;
        }
        let pieces = pieces(undecided, "or");
        Some(format!("the search gave up, so it is not known whether the level needs {pieces}"))
    }

    /// Names the pieces that the level does not need, and gives its grade without them, since every
    /// button counts as a choice in `bits`.
    fn describe_excess(&self, excess: &Excess, solver: &mut Solver) -> Option<String> {
        if excess.unneeded.is_empty() {
            return None;
        }
        let all = pieces(&excess.unneeded, "and");
        let either = format!("It can be solved without any one of {all}.");
        let trimmed = excess.trim(self.entry.level.as_ref()?, self.solution()?, solver);
        let Some((gone, left)) = trimmed else { return Some(either) };
        Some(if gone.len() == excess.unneeded.len() {
            format!("It can be solved without {all}, and its grade is then {}.", grade(&left))
        } else {
            format!("{either} Without {}, its grade is {}.", pieces(&gone, "and"), grade(&left))
        })
    }

    fn repairs(&self, repair: &Repair) -> Vec<String> {
        let why = match (&repair.proof, repair.needs) {
            (Some(proof), _) => format!("{proof} So no number of presses would do."),
            (None, Ok(Some(presses))) => format!("It takes {}.", counted(presses, "press")),
            (None, Ok(None)) => "No number of presses would do.".to_owned(),
            (None, Err(TooLarge { .. })) => {
                "More presses may not help: a quick search found no way.".to_owned()
            }
        };
        let presses = counted(self.entry.goal.ops, "press");
        let nearest = match repair.nearest {
            Ok(Some(number)) => format!("The nearest target within {presses} is {number}."),
            Ok(None) => "No press changes the display.".to_owned(),
            Err(TooLarge { .. }) => "The search for the nearest target gave up.".to_owned(),
        };
        vec![why, nearest]
    }
}

/// Returns a hint if the level can be solved with plus signs before its digit buttons. A
/// spreadsheet saves a lone `+3` as `3`, which is another button.
fn lost_plus_signs(level: &Level) -> Option<String> {
    let signed = |button: Button| match button {
        // A spreadsheet makes no `03` of `+03`, and nobody means `+0`.
        Button::Append(digits) if !button.to_string().starts_with('0') => {
            Button::Add(digits.value() as i32)
        }
        other => other,
    };
    let keypad = level.keypad();
    let changed: Vec<_> = keypad.buttons().filter(|&it| signed(it) != it).collect();
    let first = *changed.first()?;
    let keypad = keypad.with(keypad.buttons().map(signed).collect(), keypad.portal()).ok()?;
    Solver::quick().solve(&Level::new(level.goal(), keypad).ok()?).ok()??;
    Some(format!(
        "The button {first} writes digits. If a spreadsheet dropped a +, note that the level can \
         be solved with {}.",
        listed(changed.iter().map(|&it| signed(it).to_string()), "and")
    ))
}

fn pieces(pieces: &[Piece], conjunction: &str) -> String {
    let name = |piece: &Piece| match piece {
        Piece::Button(button) => button.to_string(),
        Piece::Portal => "the portal".to_owned(),
    };
    listed(pieces.iter().map(name), conjunction)
}
