//! `numgames calc`: play calculator puzzles, wherever their levels come from.

mod board;
mod buttons;
mod options;
mod pack;
mod practice;
pub mod recipe;
mod review;
mod typing;
mod worksheet;

use clap::Args;

pub use self::options::LEVEL_FIELDS;
use self::options::Options;
use super::{Definition, GRADED_ROUNDS, SeedFlags, Start, paragraphs, read_options};
use crate::engine::{
    CourseLevel, Exercise, Game, Genre, Hint, Info, Key, Message, Move, Outcome, Overlay, Params,
    Picture, Prompt, Review, Suggestion, Tone, Typing, View, Win,
};
use crate::error::{Error, FlagFault, Result};
use crate::rules::calculator::generator::new_on_ladder;
use crate::rules::calculator::{
    Button, Level, Position, Proof, Solution, Solver, Step, resembling, split_list,
};
use crate::rules::{Grade, Limits};
use crate::text::numbers::{counted, joined};

pub static INFO: Info = Info {
    name: "calc",
    title: "Calculator",
    subtitle: "",
    picture: Picture { theme: "calc", svg: include_str!("picture.svg") },
    move_noun: "press",
    puzzle_noun: "level",
    genre: Genre::Open,
};

pub static GAME: Definition = Definition {
    info: &INFO,
    summary: "Reach the target with a few odd keys",
    examples: "\
Examples:
  numgames calc --campaign
  numgames calc --grade hard
  numgames calc --start 3 --target 11 --ops 2 --buttons \"x2 +5\"",
    add_flags: Options::augment_args,
    read_options: read_options::<Options>,
    seed_flags: SeedFlags::Graded,
    start: Start::Ways,
    listings: options::LISTINGS,
    variants: options::VARIANTS,
    rounds: GRADED_ROUNDS,
    drawing: recipe::DRAWING,
    practice: Some(&practice::PRACTICE),
    series: Some(("Campaign", pack::campaign)),
    worksheet: Some(worksheet::worksheet),
};

struct Calc {
    level: Level,
    solution: Solution,
    steps: Vec<Step>,
    /// The presses that the steps have cost, which is fewer than the steps if storing is free.
    presses: usize,
}

impl Calc {
    /// Refuses a level that cannot be won.
    fn new(level: Level, limits: &Limits) -> Result<Self> {
        let solution = Solver::within(limits).solve(&level)?.ok_or_else(|| {
            let presses = counted(level.ops(), "press");
            let cause = format!("the level cannot be solved within {presses}");
            let keypad = level.keypad();
            let pays_to_store = keypad.keys().contains(&Button::Store) && !keypad.has_free_store();
            let store = if pays_to_store { ", or --free-store if storing is free" } else { "" };
            match Proof::find(keypad, level.start(), level.target()) {
                Some(proof) => Error::bad_value("buttons", format!("{cause}, or ever. {proof}")),
                None => Error::flag(
                    "ops",
                    FlagFault::BadValue(format!("{cause}; allow more, or pick other buttons")),
                    format!("{cause}; give it more ops or other buttons{store}"),
                ),
            }
        })?;
        Ok(Self { level, solution, steps: Vec::new(), presses: 0 })
    }

    fn position_after(&self, steps: usize) -> Position {
        self.steps[..steps].last().map_or(self.level.start(), |step| step.after)
    }

    fn position(&self) -> Position {
        self.position_after(self.steps.len())
    }

    fn presses_left(&self) -> usize {
        self.level.ops() - self.presses
    }

    /// Returns how many presses these steps cost.
    fn cost(&self, steps: &[Step]) -> usize {
        self.level.keypad().cost(steps.iter().map(|step| step.key))
    }

    fn outcome_at(&self, position: Position, presses: usize) -> Option<Outcome> {
        if position.display() == self.level.target() {
            return Some(Outcome::Won);
        }
        let is_stuck = self.level.keypad().successors(position).next().is_none();
        (presses == self.level.ops() || is_stuck).then_some(Outcome::Lost)
    }

    fn key_with_letter(&self, typed: char) -> Option<Button> {
        let mut keys = ('a'..).zip(self.level.keypad().keys());
        keys.find(|(letter, _)| typed.eq_ignore_ascii_case(letter)).map(|(_, &key)| key)
    }

    /// Returns the key that a typed letter or label names.
    fn typed_key(&self, word: &str, position: Position) -> Result<Button> {
        let keys = self.level.keypad().keys().iter().copied();
        let labelled = || {
            let label = word.parse().ok()?;
            keys.clone().find(|&key| position.label(key) == label)
        };
        let lettered = word.parse().ok().and_then(|letter| self.key_with_letter(letter));
        lettered.or_else(labelled).ok_or_else(|| {
            let similar = resembling(word, keys.map(|key| position.label(key)));
            let advice = if similar.is_empty() || word.parse::<Button>().is_ok() {
                format!("The keys are {}.", self.list_keys(position))
            } else {
                format!("Did you mean {}?", joined(similar, " or "))
            };
            Error::illegal(format!(
                "There is no key \"{word:.20}\", so nothing was pressed. {advice}"
            ))
        })
    }

    /// Reads a stored move. A key is stored under its first label, which `[+]` may have changed
    /// since.
    fn read(&self, chosen: &Move) -> Result<Button> {
        let key = chosen.word.parse().ok().filter(|key| self.level.keypad().keys().contains(key));
        key.map_or_else(|| self.typed_key(&chosen.word, self.position()), Ok)
    }

    fn press(&self, position: Position, key: Button) -> Result<Step> {
        if self.level.keypad().is_free(key) && position.memory() == Some(position.display()) {
            return Err(Error::illegal(format!(
                "The memory holds {} already.",
                position.display()
            )));
        }
        self.level.step(position, key).map_err(|reason| {
            Error::illegal(format!(
                "Nothing was pressed: {} does not work on {}, because {reason}.",
                position.label(key),
                position.display()
            ))
        })
    }

    fn goal(&self) -> String {
        format!(
            "Turn {} into {} within {}.{}",
            self.level.start().display(),
            self.level.target(),
            counted(self.level.ops(), "press"),
            if self.level.keypad().has_free_store() { " Store costs no press." } else { "" }
        )
    }
}

/// Suggests a key, by the label that it has at `position`.
fn suggestion(position: Position, key: Button) -> Suggestion {
    Suggestion { word: position.label(key).to_string(), ..Suggestion::new(key) }
}

impl Game for Calc {
    fn restarted(&self) -> Box<dyn Game> {
        Box::new(Self {
            level: self.level.clone(),
            solution: self.solution.clone(),
            steps: Vec::new(),
            presses: 0,
        })
    }

    fn parse(&self, line: &str) -> Result<Vec<Move>> {
        // Letters need no spaces between them, unless they would spell a label.
        let words = split_list(line.strip_suffix('.').unwrap_or(line)).flat_map(|word| {
            let is_letters = word.chars().all(|letter| self.key_with_letter(letter).is_some())
                && word.parse::<Button>().is_err();
            word.split_inclusive(move |_| is_letters)
        });
        let (mut position, mut presses) = (self.position(), self.presses);
        let mut moves = Vec::new();
        for word in words {
            // A word past the end of the game makes no move, but must still be one.
            let key = self.typed_key(word, position)?;
            if self.outcome_at(position, presses).is_none() {
                position = self.press(position, key)?.after;
                presses += self.level.keypad().cost([key]);
                moves.push(Move::new(key));
            }
        }
        Ok(moves)
    }

    fn type_key(&self, typed: &str, key: Key) -> Typing {
        self.type_label(typed, key)
    }

    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>> {
        let before = self.position();
        let step = self.press(before, self.read(chosen)?)?;
        self.steps.push(step);
        self.presses += self.cost(&[step]);
        Ok(vec![Tone::Normal.message(buttons::narrate(before.display(), step))])
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome_at(self.position(), self.presses)
    }

    fn has_dead_ends(&self) -> bool {
        true
    }

    fn hint(&self, limits: &Limits) -> Hint {
        let made = self.steps.len();
        let found = self.solve_after(made, &mut Solver::within(limits));
        let solution = match found {
            Ok(Some(solution)) => solution,
            Ok(None) => {
                let proof = Proof::find(self.level.keypad(), self.position(), self.level.target());
                let moves = made - self.loss(limits).solvable_after;
                return Hint::TakeBack { moves, reason: proof.map(|proof| proof.to_string()) };
            }
            Err(_) => return Hint::Unknown,
        };
        let best = suggestion(self.position(), solution.keys()[0]);
        Hint::Try { best, reason: self.reason_backwards(&solution) }
    }

    fn view(&self, overlay: Overlay<&Move>) -> View {
        let keys = buttons::explain_kinds(self.level.keypad(), self.position(), "", |_| true);
        View {
            lead: self.goal(),
            help: [vec![Tone::Normal.message(self.goal())], keys].concat(),
            board: vec![self.calculator(overlay.read(|chosen| self.read(chosen)))],
            side: vec![self.log()],
            messages: vec![
                Tone::Aside.message(self.invitation(overlay.typed)).on_touch("Tap the keys."),
            ],
            takes_typing: true,
            words: buttons::WORDS,
            ..View::default()
        }
    }

    fn review(&self, limits: &Limits) -> Review {
        review::review(self, limits)
    }

    fn conclusion(&self) -> Message {
        let (presses, fewest) = (self.presses, self.solution.presses());
        match self.outcome() {
            Some(Outcome::Won) if presses > fewest => Tone::Won.message(format!(
                "You win, in {presses} presses! It can even be done in {fewest}."
            )),
            Some(Outcome::Won) => {
                Tone::Won.message(format!("You win, in {}!", counted(presses, "press")))
            }
            _ if self.presses_left() == 0 => Tone::Lost.message("You lose: the presses ran out."),
            _ => Tone::Lost.message("You lose: no key works any more."),
        }
    }

    fn remark(&self) -> Option<String> {
        // After a longer win, the conclusion tells how short it can be.
        if self.outcome() != Some(Outcome::Won) || self.presses > self.solution.presses() {
            return None;
        }
        let (ways, presses) = (self.solution.ways(), counted(self.presses, "press"));
        match ways.count() {
            _ if self.presses < 2 => None,
            1 => Some(format!("You found the only way in {presses}.")),
            count if ways.is_capped() => {
                Some(format!("There are at least {count} ways in {presses}."))
            }
            count => Some(format!("That is one of {count} ways in {presses}.")),
        }
    }

    fn answer(&self) -> Option<Message> {
        Some(review::solution(self, Tone::Hint))
    }

    fn grade(&self) -> Option<Grade> {
        self.solution.grade()
    }

    fn exercise(&self) -> Option<Exercise> {
        Some(worksheet::exercise(self))
    }

    fn introduction(&self, level: Option<CourseLevel>) -> Vec<Message> {
        let how = "Type a key's label or its letter. Several on one line work too.";
        let mut lines = paragraphs([&self.goal(), how]);
        match level {
            Some(CourseLevel::Ladder(number)) => {
                let is_new = |kind| new_on_ladder(number).contains(&kind);
                let (keypad, start) = (self.level.keypad(), self.position());
                lines.extend(buttons::explain_kinds(keypad, start, "New! ", is_new));
            }
            Some(CourseLevel::BuiltInPack(number)) => {
                let campaign = pack::campaign();
                // Each level of the campaign needs all of its buttons.
                let setups = campaign.items().take(number - 1).filter_map(|it| it.setup());
                let mut wins = setups.map(|setup| Win {
                    moves: setup.flags.get("buttons").unwrap_or_default().into(),
                    setup,
                });
                lines.extend(self.level.explain_new_features(&mut wins));
            }
            None => {}
        }
        lines
    }

    fn prompt(&self) -> Prompt {
        Prompt { position: Some(self.in_words()), question: "Your move".to_owned() }
    }
}
