//! The counting game's moves and words.

use super::race::{Race, Side, Terms, Turn};
use super::{review, track};
use crate::cli::{DEFAULT_MAX_TAKE, GameName, Opponent, value_name};
use crate::engine::{Game, Hint, Measure, NextGame, Offer, Outcome, Rewind, Seed, Setup};
use crate::rules::counting::{Ending, numbers_taken};
use crate::text::numbers::{self, NumberError, joined};
use crate::ui::plain::Printer;

/// The computer's kind words to a player who has already lost.
const FALSE_HOPE: [&str; 7] = [
    "Hmm, you are good at this.",
    "It could go either way.",
    "I did not see that coming.",
    "You have me worried.",
    "A bold choice!",
    "I hope that was not a mistake.",
    "Have you played this before?",
];

const REAL_WORRY: [&str; 3] =
    ["This is fine.", "Wait, let me count again.", "You know something, don't you?"];

pub struct Lame {
    race: Race,
    seed: Seed,
}

impl Lame {
    pub fn new(terms: Terms, seed: Seed) -> Self {
        Self { race: Race::start(terms, seed.rng()), seed }
    }

    fn most(&self) -> u32 {
        self.race.terms.rules.most(self.race.count())
    }

    fn tell_turn(&self, turn: Turn, out: &mut Printer) {
        let terms = self.race.terms;
        let name = terms.name(turn.side);
        let is_you = terms.is_computer(turn.side.other());
        let verb = if is_you { "take" } else { "takes" };
        let banter = if terms.is_computer(turn.side) { self.banter() } else { None };
        let banter = banter.map(|words| format!(" \"{words}\"")).unwrap_or_default();
        out.say(format!("{name} {verb} {}.{banter}", joined(turn.numbers(), ", ")));
    }

    fn banter(&self) -> Option<&'static str> {
        let turns = self.race.turns().len();
        if turns == 1 || self.race.winner().is_some() {
            return None;
        }
        let is_ahead = self.race.terms.rules.is_key(self.race.count());
        let remarks: &[_] = if is_ahead { &FALSE_HOPE } else { &REAL_WORRY };
        let first = self.seed.number() % remarks.len() as u64;
        Some(remarks[(first as usize + turns / 2) % remarks.len()])
    }
}

impl Game for Lame {
    type Move = u32;

    const REWIND: Rewind = Rewind::Undo;

    fn afresh(&self) -> Self {
        Self::new(self.race.terms, self.seed)
    }

    fn interpret(&self, answer: &str) -> Result<Vec<u32>, String> {
        let rules = self.race.terms.rules;
        let choices = one_to(self.most());
        match numbers::parse(answer, 1..=rules.max_take) {
            Ok(take) if take <= self.most() => Ok(vec![take]),
            Ok(_) => Err(format!("Nobody may go past {}. Type {choices}.", rules.limit)),
            Err(NumberError::Outside(..)) => {
                Err(format!("Type how many numbers to take: {choices}."))
            }
            Err(cause) => Err(format!("Sorry, {cause}. Type how many numbers to take: {choices}.")),
        }
    }

    fn apply(&mut self, take: u32) {
        self.race.take(take);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.race.winner().map(
            |side| {
                if side == Side::Player { Outcome::Won } else { Outcome::Lost }
            },
        )
    }

    fn hint(&self) -> Hint {
        let (rules, count) = (self.race.terms.rules, self.race.count());
        let (goal, stride) = (rules.goal(), rules.stride());
        let Some(take) = rules.winning_take(count) else {
            let reason = match goal - count {
                0 => format!("now: only {} is left.", rules.limit),
                left => format!(
                    "against perfect play: the gap to {goal} is {left}, a multiple of {stride}, \
                     and whatever you take, the other side can leave a multiple of {stride} \
                     again."
                ),
            };
            return Hint::NoMoveWins { reason };
        };
        let reason = match (goal - count - take, rules.ending) {
            (0, Ending::LastWins) => format!("that takes {goal}."),
            (0, Ending::LastLoses) => format!("that leaves the other side only {}.", rules.limit),
            (left, _) => format!(
                "that stops on {} and leaves a gap of {left} to {goal}, a multiple of {stride}, \
                 which you can restore after every reply.",
                count + take
            ),
        };
        Hint::Try { answer: take.to_string(), reason }
    }

    fn setup(&self) -> Setup {
        let terms = self.race.terms;
        let Terms { rules, first, opponent } = terms;
        let first = if first == Side::Player { "you" } else { "computer" };
        let flags = [
            Some(format!("--limit {}", rules.limit)),
            (rules.max_take != DEFAULT_MAX_TAKE).then(|| format!("--max-take {}", rules.max_take)),
            (rules.ending == Ending::LastLoses).then(|| "--last-loses".to_owned()),
            (!terms.has_usual_starter()).then(|| format!("--first {first}")),
            (opponent != Opponent::Perfect).then(|| format!("--opponent {}", value_name(opponent))),
        ];
        let setup = Setup::new(GameName::Lame, flags.into_iter().flatten(), Some(self.seed));
        if terms.is_between_friends() {
            Setup { seed: None, measure: Measure::Nothing, ..setup }
        } else {
            setup
        }
    }

    fn introduce(&self, out: &mut Printer) {
        let terms = self.race.terms;
        out.heading("LameGame: the illusion of choice");
        self.explain(out);
        out.gap();
        out.say(match (terms.first, terms.has_usual_starter()) {
            _ if terms.is_between_friends() => "Player 1 starts.",
            (Side::Player, true) => "\"After you. I insist!\"",
            (Side::Rival, true) => "\"Allow me to start, so that you can see how it goes.\"",
            (Side::Player, false) => "\"You want to start? Oh. Well, of course.\"",
            (Side::Rival, false) => "\"Me first? How... kind of you.\"",
        });
        self.narrate(out);
    }

    fn explain(&self, out: &mut Printer) {
        let rules = self.race.terms.rules;
        let amount = match rules.max_take {
            1 => "number".to_owned(),
            most => format!("{} numbers", one_to(most)),
        };
        let fate = if rules.ending == Ending::LastWins { "wins" } else { "loses" };
        out.say(format!("Count up from 1, in turns. On your turn, take the next {amount}."));
        out.say(format!("Whoever takes {} {fate}.", rules.limit));
    }

    fn narrate(&self, out: &mut Printer) {
        let turns = self.race.turns();
        let computer_replied =
            !self.race.terms.is_between_friends() && self.race.side_to_move() == Side::Player;
        let new_turns = if computer_replied { 2 } else { 1 };
        for &turn in &turns[turns.len().saturating_sub(new_turns)..] {
            self.tell_turn(turn, out);
        }
    }

    fn draw(&self, out: &mut Printer) {
        out.draw(|width| track::during_play(&self.race, width));
    }

    fn question(&self) -> String {
        let choice =
            |take| format!("{take} takes {}", track::span(numbers_taken(self.race.count(), take)));
        let choices = match self.most() {
            most @ ..=4 => joined((1..=most).map(choice), "; "),
            most => format!("{}; {}; ... {}", choice(1), choice(2), choice(most)),
        };
        let terms = self.race.terms;
        let whose = if terms.is_between_friends() {
            format!(", {}", terms.name(self.race.side_to_move()))
        } else {
            String::new()
        };
        format!("Your move{whose} ({choices})")
    }

    fn conclude(&self, out: &mut Printer) {
        let terms = self.race.terms;
        match self.race.winner() {
            None => {}
            Some(side) if terms.is_between_friends() => {
                out.cheer(format!("{} wins!", terms.name(side)))
            }
            Some(Side::Player) => {
                out.cheer("You win! \"Well played. Please don't tell anyone how.\"")
            }
            Some(Side::Rival) => out.heading("You lose. \"So close! I must have been lucky.\""),
        }
    }

    fn review(&self, out: &mut Printer) {
        review::write(&self.race, out);
    }

    fn offers(&self, reviewed: bool) -> Vec<(&'static str, Offer)> {
        let again = ("Play again", Offer::NextGame(NextGame::Another));
        let rematch = ("Rematch, and I pick who starts", Offer::NextGame(NextGame::Rematch));
        let review = ("Review the game", Offer::Review);
        match (self.race.terms.opponent, self.outcome()) {
            (Opponent::Friend, _) => vec![again, review],
            (Opponent::Perfect, Some(Outcome::Lost)) if reviewed => vec![rematch, again],
            (Opponent::Perfect, Some(Outcome::Lost)) => {
                vec![("Lucky? Show me the trick", Offer::Review), again]
            }
            _ => vec![again, review, rematch],
        }
    }
}

fn one_to(most: u32) -> String {
    match most {
        1 => "1".to_owned(),
        2 => "1 or 2".to_owned(),
        _ => format!("1 to {most}"),
    }
}
