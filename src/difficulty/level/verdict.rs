//! One rating for people to read, with the problems that `--lint` finds.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::rating::LevelRating;
use crate::engine::{Message, Report, Tone};
use crate::rules::calculator::{
    Button, Excess, Level, Piece, Repair, Solution, Solver, TooLarge, Ways, fits_display,
};
use crate::rules::formula::Goal;
use crate::text::numbers::{counted, decimal, listed};
use crate::text::sentence;
use crate::text::table::Column;

pub const STORE_COSTS_A_PRESS: &str =
    "storing costs a press here, though some editions of the game make it free";

pub const BITS: &str = "Bits say how rare a solution is: each one halves the chance that random \
                        presses find it.";

pub fn about_store(lead: &str) -> Message {
    let text = format!("{lead} {STORE_COSTS_A_PRESS}");
    Tone::Normal.message(format!("{text}; for those, add --free-store.")).in_browser(text + ".")
}

pub fn no_keypad(goal: Goal) -> String {
    if goal.start == goal.target {
        "The start is the target already, so there is no level to make of them.".to_owned()
    } else if !(fits_display(goal.start) && fits_display(goal.target)) {
        "A calculator has six digits, so there is no level with these numbers.".to_owned()
    } else {
        let presses = counted(goal.ops, "press");
        format!("A quick search found no keypad that takes exactly {presses}; try more or fewer.")
    }
}

pub fn one(rating: &LevelRating, solver: &mut Solver) -> Report {
    let goal = rating.entry.goal;
    let Some(level) = &rating.entry.level else {
        let mut out = score(goal);
        out.aside(
            "The score is pace x stretch. Add --buttons to learn if the puzzle can be solved.",
        );
        return out;
    };
    let mut out = verdict(rating, solver);
    if let Some(solution) = rating.solution() {
        out.gap();
        let mut rows = vec![["start".to_owned(), level.start().display().to_string()]];
        for step in level.steps(solution.keys()) {
            rows.push([step.label.to_string(), step.after.display().to_string()]);
        }
        out.table([Column::text("press"), Column::number("display")], rows);
        out.gap();
        out.aside(format!("Score, which ignores the buttons: {}", decimal(goal.score())));
    }
    out
}

/// The score and its two factors.
pub fn score(goal: Goal) -> Report {
    let (gap, base, ops) = (goal.gap(), goal.base(), goal.ops);
    let mut out = Report::default();
    out.heading(format!("Score: {} ({})", decimal(goal.score()), goal.band().name()));
    out.item(format!("Pace: {} (gap {gap} / ops {ops})", decimal(goal.pace())));
    out.item(format!("Stretch: {} (1 + gap {gap} / {base})", decimal(goal.stretch())));
    out
}

pub fn headline(rating: &LevelRating) -> String {
    match rating.solution() {
        Some(solution) => {
            let presses = counted(solution.presses(), "press");
            format!("Solvable in {presses}, in {}.", counted(ways(solution.ways()), "way"))
        }
        None => format!("Not solvable within {}.", counted(rating.entry.goal.ops, "press")),
    }
}

/// For a level with buttons: whether it can be solved, its grade, and what is wrong with it.
pub fn verdict(rating: &LevelRating, solver: &mut Solver) -> Report {
    let mut out = Report::default();
    out.heading(headline(rating));
    if let Some(solution) = rating.solution() {
        out.say(format!("Grade: {}", grade(solution)));
    }
    for finding in rating.findings(solver) {
        match rating.solution() {
            None => out.say(finding),
            _ => out.heading(format!("Warning: {}{}", finding[..1].to_lowercase(), &finding[1..])),
        }
    }
    if let Some(question) = rating.open_question() {
        out.say(sentence(&question));
    }
    let is_proved = rating.lint.iter().flat_map(|lint| &lint.repair).any(|it| it.proof.is_some());
    if rating.is_unsolvable_with_store() && !is_proved {
        out.extend([about_store("Note that")]);
    }
    out
}

pub fn grade(solution: &Solution) -> String {
    match solution.grade().zip(solution.bits()) {
        Some((grade, bits)) => format!("{} ({bits:.2} bits)", grade.name()),
        None => "none, with so many ways".to_owned(),
    }
}

pub fn ways(ways: Ways) -> String {
    format!("{}{}", if ways.is_capped() { "at least " } else { "" }, ways.count())
}

impl LevelRating {
    /// Their names, which are none unless the rating has its lint.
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

    pub fn is_already_solved(&self) -> bool {
        self.solution().is_some_and(|solution| solution.keys().is_empty())
    }

    /// A sentence for each finding but the headline.
    pub fn findings(&self, solver: &mut Solver) -> Vec<String> {
        let Some(lint) = &self.lint else { return Vec::new() };
        let mut findings = lint.repair.as_ref().map(|it| self.repairs(it)).unwrap_or_default();
        if self.is_unsolvable() {
            findings.extend(self.entry.level.as_ref().and_then(lost_plus_signs));
        }
        if self.is_already_solved() {
            findings.push("The start is the target already.".to_owned());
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
        findings.extend(lint.duplicate_of.map(|it| format!("It is the same level as #{it}.")));
        findings.extend(lint.same_name_as.map(|it| format!("It has the same name as #{it}.")));
        findings
    }

    /// What the search gave up on. `--lint` does not pass a level for which there is any.
    pub fn open_question(&self) -> Option<String> {
        let undecided = &self.lint.as_ref()?.excess.undecided;
        if undecided.is_empty() {
            return None;
        }
        let pieces = pieces(undecided, "or");
        Some(format!("the search gave up, so it is not known whether the level needs {pieces}"))
    }

    /// Every button counts as a choice in `bits`, even one that can never act, so this also gives
    /// the grade without them.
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

/// A spreadsheet saves a lone `+3` as `3`, which is another button.
fn lost_plus_signs(level: &Level) -> Option<String> {
    let signed = |button: Button| match button {
        // It makes no `03`, and nobody means `+0`.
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

/// Finds the levels and names of a pack that came before. It keeps only hashes, to stay small.
#[derive(Default)]
pub struct Duplicates(BTreeMap<u64, u32>);

impl Duplicates {
    pub fn mark(&mut self, number: usize, rating: &mut LevelRating) {
        let (Some(lint), entry) = (&mut rating.lint, &rating.entry) else { return };
        let keypad = entry.level.as_ref().map(|level| {
            let mut buttons: Vec<_> = level.keypad().buttons().collect();
            buttons.sort_unstable();
            (buttons, level.keypad().portal())
        });
        lint.duplicate_of = self.earlier(("level", entry.goal, keypad), number);
        if !entry.name.is_empty() {
            lint.same_name_as = self.earlier(("name", &entry.name), number);
        }
    }

    fn earlier(&mut self, key: impl Hash, number: usize) -> Option<usize> {
        let mut hasher = DefaultHasher::new();
        key.hash(&mut hasher);
        let first = *self.0.entry(hasher.finish()).or_insert(number as u32) as usize;
        (first != number).then_some(first)
    }
}
