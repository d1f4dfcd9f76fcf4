//! The calculator game's moves and words.

use super::origin::Origin;
use super::{buttons, calculator, review};

use crate::engine::{Game, Hint, NextGame, Offer, Outcome, Rewind, Setup};
use crate::error::{Error, Result};
use crate::rules::calculator::generator::{Ingredient, new_on_ladder};
use crate::rules::calculator::{
    Button, Level, Position, Solution, Solver, Step, TooLarge, split_list,
};
use crate::text::numbers::counted;
use crate::ui::plain::Printer;

pub struct Calc {
    pub(super) level: Level,
    pub(super) solution: Solution,
    pub(super) steps: Vec<Step>,
    origin: Origin,
}

impl Calc {
    /// Refuses a level that cannot be won.
    pub fn new(level: Level, origin: Origin) -> Result<Self> {
        let solution = Solver::default().solve(&level)?;
        let unsolvable = || {
            format!(
                "the level cannot be solved within {}; give it more ops or other buttons",
                counted(level.ops(), "press")
            )
        };
        let solution = solution.ok_or_else(|| Error::BadInput(unsolvable()))?;
        Ok(Self { level, solution, steps: Vec::new(), origin })
    }

    fn position_after(&self, presses: usize) -> Position {
        self.steps[..presses].last().map_or(self.level.start(), |step| step.after)
    }

    fn position(&self) -> Position {
        self.position_after(self.steps.len())
    }

    fn presses_left(&self) -> usize {
        self.level.ops() - self.steps.len()
    }

    fn solve_after(&self, presses: usize) -> Result<Option<Solution>, TooLarge> {
        Solver::default().solve_from(
            &self.level,
            self.position_after(presses),
            self.level.ops() - presses,
        )
    }

    /// The number, from 1, of the press after which no way led to the target. There must be one.
    pub(super) fn fatal_press(&self) -> usize {
        // Once lost, always lost, so halving finds it.
        let presses: Vec<_> = (1..self.steps.len()).collect();
        1 + presses.partition_point(|&count| self.solve_after(count) != Ok(None))
    }

    fn find_key(&self, word: &str, position: Position) -> Option<Button> {
        let keys = self.level.keypad().keys();
        let label = word.parse::<Button>().ok();
        let is_meant = |&(letter, &key): &(char, &Button)| {
            word.eq_ignore_ascii_case(&letter.to_string()) || Some(position.label(key)) == label
        };
        calculator::lettered(keys).find(is_meant).map(|(_, &key)| key)
    }

    fn goal(&self) -> String {
        format!(
            "Turn {} into {} within {}.",
            self.level.start().display(),
            self.level.target(),
            counted(self.level.ops(), "press")
        )
    }

    /// A line for each key, and for the portal, that is of a kind `wanted`.
    fn explain_kinds(&self, lead: &str, wanted: impl Fn(Ingredient) -> bool, out: &mut Printer) {
        let keypad = self.level.keypad();
        for &key in keypad.keys().iter().filter(|&&key| wanted(Ingredient::kind_of(key))) {
            out.item(format!("{lead}{}", buttons::explain(self.position().label(key))));
        }
        if let Some(portal) = keypad.portal().filter(|_| wanted(Ingredient::Portal)) {
            out.item(format!("{lead}{}", buttons::explain_portal(portal)));
        }
    }
}

impl Game for Calc {
    type Move = Button;

    const REWIND: Rewind = Rewind::UndoAndRestart;

    fn afresh(&self) -> Self {
        Self {
            level: self.level.clone(),
            solution: self.solution.clone(),
            steps: Vec::new(),
            origin: self.origin.clone(),
        }
    }

    /// All of a line's keys or none, so that a slip of the finger costs nothing.
    fn interpret(&self, answer: &str) -> Result<Vec<Button>, String> {
        let mut position = self.position();
        let mut keys = Vec::new();
        for word in split_list(answer).take(self.presses_left()) {
            let Some(key) = self.find_key(word, position) else {
                let keys = calculator::list_keys(self.level.keypad(), position);
                return Err(format!(
                    "There is no key \"{word:.20}\", so nothing was pressed. The keys are {keys}."
                ));
            };
            let refusal = |reason| {
                format!(
                    "Nothing was pressed: {} does not work on {}, because {reason}.",
                    position.label(key),
                    position.display()
                )
            };
            position = self.level.keypad().press(position, key).map_err(refusal)?;
            keys.push(key);
            if position.display() == self.level.target() {
                break;
            }
        }
        Ok(keys)
    }

    fn apply(&mut self, key: Button) {
        self.steps.extend(self.level.step(self.position(), key));
    }

    fn outcome(&self) -> Option<Outcome> {
        let (position, keypad) = (self.position(), self.level.keypad());
        if position.display() == self.level.target() {
            return Some(Outcome::Won);
        }
        let is_stuck = keypad.keys().iter().all(|&key| keypad.press(position, key).is_err());
        (self.presses_left() == 0 || is_stuck).then_some(Outcome::Lost)
    }

    fn hint(&self) -> Hint {
        let solution = match self.solve_after(self.steps.len()) {
            Ok(Some(solution)) => solution,
            Ok(None) => {
                let count = self.steps.len() + 1 - self.fatal_press();
                let command = if count == 1 { "undo".to_owned() } else { format!("undo {count}") };
                return Hint::NoMoveWins {
                    reason: format!(
                        "from here. Take back {} to be in with a chance: type {command}.",
                        counted(count, "press")
                    ),
                };
            }
            Err(TooLarge) => return Hint::Unknown,
        };
        let target = self.level.target();
        let reason = match solution.keys().len() {
            1 => format!("that makes {target}."),
            presses => format!("it starts a shortest way to {target}, {presses} presses long."),
        };
        Hint::Try { answer: self.position().label(solution.keys()[0]).to_string(), reason }
    }

    fn setup(&self) -> Setup {
        self.origin.setup(&self.level)
    }

    fn introduce(&self, out: &mut Printer) {
        out.heading(self.origin.title());
        out.say(self.goal());
        out.say("Type a key's label or its letter. Several on one line work too.");
        if let Origin::Ladder(number) = self.origin {
            self.explain_kinds("New! ", |kind| new_on_ladder(number).contains(&kind), out);
        }
    }

    fn explain(&self, out: &mut Printer) {
        out.say(self.goal());
        self.explain_kinds("", |_| true, out);
    }

    fn narrate(&self, out: &mut Printer) {
        let Some(step) = self.steps.last() else {
            return;
        };
        let (before, after) =
            (self.position_after(self.steps.len() - 1).display(), step.after.display());
        out.say(match step.label {
            Button::Store => format!("Store keeps {after} in memory."),
            Button::Grow(step) => format!("[+]{step} grows the keys."),
            label => match label
                .compute(before, step.after.memory())
                .ok()
                .filter(|&computed| computed != after)
            {
                Some(computed) => format!(
                    "{label} turns {before} into {computed}, and the portal makes that {after}."
                ),
                None => format!("{label} turns {before} into {after}."),
            },
        });
    }

    fn draw(&self, out: &mut Printer) {
        let (position, presses_left) = (self.position(), self.presses_left());
        out.draw(|_| calculator::draw(&self.level, position, presses_left));
        out.describe(calculator::describe(&self.level, position, presses_left));
    }

    fn question(&self) -> String {
        "Your move".to_owned()
    }

    fn conclude(&self, out: &mut Printer) {
        let (presses, fewest) = (self.steps.len(), self.solution.keys().len());
        match self.outcome() {
            Some(Outcome::Won) if presses > fewest => out
                .cheer(format!("You win, in {presses} presses! It can even be done in {fewest}.")),
            Some(Outcome::Won) => out.cheer(format!("You win, in {}!", counted(presses, "press"))),
            Some(Outcome::Lost) if self.presses_left() == 0 => {
                out.heading("You lose: the presses ran out.")
            }
            Some(Outcome::Lost) => out.heading("You lose: no key works any more."),
            None => {}
        }
    }

    fn review(&self, out: &mut Printer) {
        review::write(self, out);
    }

    fn offers(&self, _reviewed: bool) -> Vec<(&'static str, Offer)> {
        let onward = self.origin.onward().map(|label| (label, Offer::NextGame(NextGame::Another)));
        if self.outcome() == Some(Outcome::Won) {
            let again = (!self.steps.is_empty()).then_some(("Play it again", Offer::Restart));
            return onward
                .or(again)
                .into_iter()
                .chain([("Review the game", Offer::Review)])
                .collect();
        }
        let second_chances = [
            ("Retry", Offer::Restart),
            ("Undo the last press", Offer::Undo),
            ("See a solution", Offer::Review),
        ];
        second_chances.into_iter().chain(onward).collect()
    }
}
