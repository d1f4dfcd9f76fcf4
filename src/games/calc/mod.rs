//! `numgames calc`: play calculator puzzles, wherever their levels come from.

mod analysis;
mod board;
mod buttons;
mod campaign;
mod deal;
mod hint;
mod map;
mod options;
mod origin;
mod pack;
mod review;
mod worksheet;

use std::collections::BTreeSet;

use self::options::Options;
use self::origin::Origin;
use crate::engine::{
    Context, Course, GRADED_ROUNDS, Game, Hint, Illegal, Info, Key, Message, NextGame, Outcome,
    Overlay, Review, Rewind, Setup, Suggestion, Tone, View,
};
use crate::error::{Error, Result};
use crate::rules::Limits;
use crate::rules::calculator::generator::{Ingredient, new_on_ladder};
use crate::rules::calculator::{
    Button, Level, Position, Proof, Solution, Solver, Step, TooLarge, resembling, split_list,
};
use crate::text::numbers::{counted, joined};

#[derive(Clone)]
pub struct Calc {
    level: Level,
    solution: Solution,
    steps: Vec<Step>,
    origin: Origin,
    /// The kinds of button that the player has met in other levels.
    known: BTreeSet<Ingredient>,
    /// Not yet, if the player has only asked for a pack.
    is_picked: bool,
}

impl Calc {
    /// Refuses a level that cannot be won.
    fn with_level(level: Level, origin: Origin, context: &Context) -> Result<Self> {
        let solution = Solver::within(&context.limits).solve(&level);
        context.check_cancelled()?;
        let solution = solution?.ok_or_else(|| {
            let presses = counted(level.ops(), "press");
            Error::BadInput(match Proof::find(level.keypad(), level.start(), level.target()) {
                Some(proof) => {
                    format!("the level cannot be solved within {presses}, or ever. {proof}")
                }
                None => format!(
                    "the level cannot be solved within {presses}; give it more ops or other buttons"
                ),
            })
        })?;
        let setups = context.past_setups(Self::INFO.name);
        let known = setups.iter().flat_map(|setup| origin::kinds_in(setup)).collect();
        Ok(Self { level, solution, steps: Vec::new(), origin, known, is_picked: true })
    }

    /// Under --no-save the score file does not know of the levels just played.
    fn after(mut self, earlier: &Self) -> Self {
        self.known.extend(&earlier.known);
        self.known
            .extend(buttons::kinds(earlier.level.keypad()).filter(|_| !earlier.steps.is_empty()));
        self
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

    fn key_with_letter(&self, typed: char) -> Option<Button> {
        self.lettered().find(|(letter, _)| typed.eq_ignore_ascii_case(letter)).map(|(_, key)| key)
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
    fn explain_kinds(&self, lead: &str, wanted: impl Fn(Ingredient) -> bool) -> Vec<Message> {
        let keypad = self.level.keypad();
        let keys = keypad.keys().iter().filter(|&&key| wanted(Ingredient::kind_of(key)));
        let portal = keypad.portal().filter(|_| wanted(Ingredient::Portal));
        keys.map(|&key| buttons::explain(self.position().label(key)))
            .chain(portal.map(buttons::explain_portal))
            .map(|text| Tone::Item.message(format!("{lead}{text}")))
            .collect()
    }
}

impl Game for Calc {
    const INFO: Info = Info {
        name: "calc",
        title: "Calculator",
        summary: "Reach the target with a few odd keys",
        examples: "\
With no level named, it offers the campaign; in plain lines it goes on up the ladder.

Examples:
  numgames calc
  numgames calc --campaign
  numgames calc --grade hard
  numgames calc --file pack.csv --level 3",
        presets: options::PRESETS,
        rounds: GRADED_ROUNDS,
        worksheet: Some(worksheet::worksheet),
        move_noun: "press",
        puzzle_noun: "level",
        typed_rewind: Rewind::UndoAndRestart,
        charts_wins: false,
    };

    type Options = Options;
    type Move = Button;

    fn offers_presets(options: &Options) -> bool {
        options.is_bare()
    }

    fn name(options: &Options) -> String {
        options.name()
    }

    fn series(flags: &str) -> Option<&'static str> {
        campaign::number_of(flags).map(|_| "Campaign")
    }

    fn new(options: &Options, context: &mut Context) -> Result<Self> {
        options.start(context)
    }

    fn restarted(&self) -> Self {
        Self { steps: Vec::new(), ..self.clone() }
    }

    /// Letters need no spaces between them, unless they would spell a label.
    fn split(&self, line: &str) -> Result<Vec<String>, Illegal> {
        let keys = |word: &str| -> Vec<_> {
            let is_letters = word.chars().all(|letter| self.key_with_letter(letter).is_some())
                && word.parse::<Button>().is_err();
            word.split_inclusive(|_| is_letters).map(str::to_owned).collect()
        };
        Ok(split_list(line).flat_map(keys).collect())
    }

    fn parse(&self, word: &str) -> Result<Button, Illegal> {
        let (position, keys) = (self.position(), self.level.keypad().keys().iter().copied());
        let labelled = || {
            let label = word.parse().ok()?;
            keys.clone().find(|&key| position.label(key) == label)
        };
        let lettered = word.parse().ok().and_then(|letter| self.key_with_letter(letter));
        lettered.or_else(labelled).ok_or_else(|| {
            let similar = resembling(word, keys.map(|key| position.label(key)));
            let advice = if similar.is_empty() || word.parse::<Button>().is_ok() {
                format!("The keys are {}.", self.list_keys())
            } else {
                format!("Did you mean {}?", joined(similar, " or "))
            };
            Illegal(format!("There is no key \"{word:.20}\", so nothing was pressed. {advice}"))
        })
    }

    /// A key is stored under its first label, which `[+]` may have changed since.
    fn recall(&self, word: &str) -> Result<Button, Illegal> {
        let key = word.parse().ok().filter(|key| self.level.keypad().keys().contains(key));
        key.map_or_else(|| self.parse(word), Ok)
    }

    fn play(&mut self, key: Button) -> Result<Vec<Message>, Illegal> {
        let position = self.position();
        let step = self.level.step(position, key).map_err(|reason| {
            Illegal(format!(
                "Nothing was pressed: {} does not work on {}, because {reason}.",
                position.label(key),
                position.display()
            ))
        })?;
        self.steps.push(step);
        Ok(vec![Tone::Normal.message(buttons::narrate(position.display(), step))])
    }

    fn outcome(&self) -> Option<Outcome> {
        let (position, keypad) = (self.position(), self.level.keypad());
        if position.display() == self.level.target() {
            return Some(Outcome::Won);
        }
        let is_stuck = keypad.keys().iter().all(|&key| keypad.press(position, key).is_err());
        (self.presses_left() == 0 || is_stuck).then_some(Outcome::Lost)
    }

    fn hint(&self, limits: &Limits) -> Hint<Button> {
        let made = self.steps.len();
        let found = self.solve_after(made, &mut Solver::within(limits));
        let solution = match found {
            Ok(Some(solution)) => solution,
            Ok(None) => {
                let proof = Proof::find(self.level.keypad(), self.position(), self.level.target());
                let moves = made - self.loss(limits).solvable_after;
                return Hint::TakeBack { moves, reason: proof.map(|proof| proof.to_string()) };
            }
            Err(TooLarge { .. }) => return Hint::Unknown,
        };
        let reason = self.reason_backwards(&solution);
        let chosen = solution.keys()[0];
        let word = self.position().label(chosen).to_string();
        Hint::Try { best: Suggestion { chosen, word }, reason }
    }

    fn view(&self, overlay: Overlay<Button>) -> View {
        View {
            title: self.origin.title(),
            lead: self.goal(),
            board: vec![self.calculator(overlay)],
            side: vec![self.log()],
            notes: self
                .explain_kinds("New! ", |kind| !self.known.contains(&kind))
                .into_iter()
                .collect(),
            messages: vec![Tone::Aside.message("Pick a key.")],
            ..View::default()
        }
    }

    fn review(&self, limits: &Limits) -> Review<Button> {
        review::review(self, limits)
    }

    fn setup(&self) -> Setup {
        self.origin.setup(&self.level)
    }

    fn next_games(&self) -> Vec<NextGame<Self>> {
        // On the ladder and in a pack, Enter after a loss tries the same level again.
        let (key, label) = match self.origin {
            Origin::Generated { .. } => (Key::Enter, "another level"),
            _ if self.outcome() == Some(Outcome::Won) => (Key::Enter, "next level"),
            _ => (Key::Char('s'), "skip level"),
        };
        let start = |game: &Self, context: &mut Context| Ok(game.origin.next(context)?.after(game));
        self.origin.has_next().then_some(NextGame { key, label, start }).into_iter().collect()
    }

    fn course(&self) -> Option<Course<'_, Self>> {
        let Origin::Pack { pack, number, .. } = &self.origin else { return None };
        Some(Course {
            title: pack.title(),
            current: *number,
            last: pack.last,
            is_picked: self.is_picked,
            starts_on_map: pack.is_campaign(),
            stops: Box::new(|| pack.stops_around(*number)),
            start: Box::new(|number, context| {
                Ok(pack::first_playable(pack, number, 1, context)?.after(self))
            }),
        })
    }

    fn help(&self) -> Vec<Message> {
        [vec![Tone::Normal.message(self.goal())], self.explain_kinds("", |_| true)].concat()
    }

    fn conclusion(&self, outcome: Outcome) -> Vec<Message> {
        let (presses, fewest) = (self.steps.len(), self.solution.keys().len());
        let result = match outcome {
            Outcome::Won if presses > fewest => Tone::Won.message(format!(
                "You win, in {presses} presses! It can even be done in {fewest}."
            )),
            Outcome::Won => {
                Tone::Won.message(format!("You win, in {}!", counted(presses, "press")))
            }
            Outcome::Lost if self.presses_left() == 0 => {
                Tone::Lost.message("You lose: the presses ran out.")
            }
            Outcome::Lost => Tone::Lost.message("You lose: no key works any more."),
        };
        let is_last = match &self.origin {
            Origin::Pack { pack, number, .. } => pack.is_campaign() && *number == pack.last,
            _ => false,
        };
        let farewell = (is_last && outcome == Outcome::Won)
            .then(|| Tone::Won.message("That was the last level of the campaign. Well played!"));
        [result].into_iter().chain(farewell).collect()
    }

    fn answer(&self) -> Option<Message> {
        Some(Tone::Hint.message(review::solution(self)))
    }

    fn introduction(&self) -> Vec<Message> {
        let how = "Type a key's label or its letter. Several on one line work too.";
        let mut lines = vec![Tone::Normal.message(self.goal()), Tone::Normal.message(how)];
        lines.extend(match &self.origin {
            &Origin::Ladder(number) => {
                self.explain_kinds("New! ", |kind| new_on_ladder(number).contains(&kind))
            }
            Origin::Pack { pack, number, .. } if pack.is_campaign() => {
                let met = pack.kinds_before(*number);
                self.explain_kinds("New! ", |kind| !met.contains(&kind))
            }
            _ => Vec::new(),
        });
        lines
    }

    fn describe(&self) -> Option<String> {
        Some(self.in_words())
    }

    fn prompt(&self) -> String {
        "Your move".to_owned()
    }
}
