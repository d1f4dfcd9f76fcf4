//! `numgames lame`: count up to a limit against a computer that knows the trick.

mod answer;
mod board;
mod options;
mod pattern;
mod race;
mod remainder;
mod review;

use std::ops::RangeInclusive;

use clap::Args;

use self::options::Options;
use self::race::{Opponent, PASS, Race, RaceRules, Side, Turn};
use super::{Definition, Drawing, SeedFlags, Start, paragraphs, read_options};
use crate::engine::{
    Action, Address, Control, Game, GameCommand, Genre, Hint, Info, Key, Message, Move, Outcome,
    Overlay, Params, Phase, Picture, Prompt, Review, Stage, Suggestion, Tone, View,
};
use crate::error::{Error, Result};
use crate::rules::counting::{Ending, numbers_taken};
use crate::rules::{Limits, seeded_rng};
use crate::text::numbers::{joined, listed};

pub static INFO: Info = Info {
    name: "lame",
    title: "LameGame",
    subtitle: "the illusion of choice",
    picture: Picture { theme: "lame", svg: include_str!("picture.svg") },
    move_noun: "turn",
    puzzle_noun: "game",
    genre: Genre::Duel,
};

pub static GAME: Definition = Definition {
    info: &INFO,
    summary: "Race a very polite computer to a limit",
    examples: "\
Examples:
  numgames lame --limit 10
  numgames lame --trials
  numgames lame --limit 30 --takes 1,3,4",
    add_flags: Options::augment_args,
    read_options: read_options::<Options>,
    seed_flags: SeedFlags::Seeded,
    start: Start::Ask(options::QUESTION),
    listings: options::LISTINGS,
    variants: options::VARIANTS,
    rounds: options::ROUNDS,
    drawing: Drawing::by_grade(options::draw),
    practice: None,
    series: Some(("Trials", || options::trials(None))),
    worksheet: None,
};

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

/// The computer's words to a player who can still win.
const REAL_WORRY: [&str; 3] =
    ["This is fine.", "Wait, let me count again.", "You know something, don't you?"];

struct Lame {
    race: Race,
    seed: u64,
}

impl Lame {
    fn start(terms: RaceRules, seed: u64) -> Box<Self> {
        Box::new(Self { race: Race::start(terms, seeded_rng(seed)), seed })
    }

    fn read(&self, word: &str) -> Result<u32> {
        if self.race.may_pass() && ["0", "pass"].contains(&word.to_lowercase().as_str()) {
            return Ok(PASS);
        }
        answer::parse(word, self.race.terms.rules.max_take, &self.race.choices(), self.race.count())
    }

    /// Describes how many numbers a turn takes, as in "1 or 2 numbers".
    fn amount(&self, write: fn(&[u32]) -> String) -> String {
        let terms = self.race.terms;
        match terms.rules.max_take {
            1 => "number".to_owned(),
            most => format!("{} numbers", write(&terms.takes_within(most))),
        }
    }

    /// Returns the control that starts the same game with the other side first. A trial and a game
    /// between friends have none.
    fn swap(&self) -> Option<Control> {
        let terms = self.race.terms;
        let label = if terms.first == Side::Player { "start second" } else { "start first" };
        let command =
            GameCommand::new(INFO.name, RaceRules { first: terms.first.other(), ..terms }.flags());
        let control = Control::new(Key::Char('s'), label, Action::Go(Address::play(command)));
        (terms.trial.is_none() && !terms.is_between_friends()).then_some(control)
    }

    fn narrate(&self, turn: Turn) -> Vec<Message> {
        if turn.take == PASS {
            return paragraphs(["You let the computer start."]);
        }
        let terms = self.race.terms;
        let is_you = terms.is_computer(turn.side.other());
        let verb = if is_you { "take" } else { "takes" };
        let mut text =
            format!("{} {verb} {}.", terms.name(turn.side), joined(turn.numbers(), ", "));
        if terms.is_computer(turn.side)
            && let Some(banter) = self.banter()
        {
            text += &format!(" \"{banter}\"");
        }
        paragraphs([text])
    }

    fn banter(&self) -> Option<&'static str> {
        let turns = self.race.turns().len();
        if turns == 1 || self.race.winner().is_some() {
            return None;
        }
        let is_ahead = self.race.keys.contains(self.race.count());
        let remarks: &[_] = if is_ahead { &FALSE_HOPE } else { &REAL_WORRY };
        let first = self.seed % remarks.len() as u64;
        Some(remarks[(first as usize + turns / 2) % remarks.len()])
    }
}

impl Game for Lame {
    fn restarted(&self) -> Box<dyn Game> {
        Self::start(self.race.terms, self.seed)
    }

    fn parse(&self, line: &str) -> Result<Vec<Move>> {
        Ok(vec![Move::new(self.read(line)?)])
    }

    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>> {
        let take = self.read(&chosen.word)?;
        let (limit, choices) = (self.race.terms.rules.limit, self.race.choices());
        if take != PASS && !choices.contains(&take) {
            let cause = if self.race.count() + take > limit {
                format!("Nobody may go past {limit}")
            } else {
                format!("Nobody may take {take} in this race")
            };
            return Err(Error::illegal(format!("{cause}. Type {}.", in_digits(&choices))));
        }
        let turn = self.race.take(take);
        Ok(self.narrate(turn))
    }

    fn reply(&mut self) -> Vec<Message> {
        if !self.race.awaits_computer() {
            return Vec::new();
        }
        let turn = self.race.take_for_computer();
        self.narrate(turn)
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(if self.race.winner()? == Side::Player { Outcome::Won } else { Outcome::Lost })
    }

    fn hint(&self, _: &Limits) -> Hint {
        let race = &self.race;
        let rules = race.terms.rules;
        let gap = rules.goal() - race.count();
        if gap == 0 {
            return Hint::NoMoveWins { reason: format!("now: only {} is left.", rules.limit) };
        }
        if race.keys.winning_take(race.count()) == Some(gap) {
            let reason = match rules.ending {
                Ending::LastWins => format!("that takes {}.", rules.limit),
                Ending::LastLoses => format!("that leaves the other side only {}.", rules.limit),
            };
            return Hint::Try { best: suggestion(gap), reason };
        }
        if race.terms.takes.is_some() { pattern::hint(race) } else { remainder::hint(race) }
    }

    fn view(&self, overlay: Overlay<&Move>) -> View {
        let rules = self.race.terms.rules;
        let ending = format!("Whoever takes {} {}.", rules.limit, fate(rules.ending));
        let amount = self.amount(in_digits);
        let turns = format!("Count up from 1, in turns. On your turn, take the next {amount}.");
        let invitation = Tone::Aside.message("You can also click the last number that you take.");
        View {
            lead: format!("Take the next {}, in turns. {ending}", self.amount(all_in_words)),
            help: paragraphs([turns, ending]),
            board: board::board(&self.race, overlay.read(|chosen| self.read(&chosen.word))),
            side: board::side(rules),
            messages: vec![invitation.on_touch("Tap the last number that you take.")],
            controls: self.swap().filter(|_| overlay.stage == Stage::Over).into_iter().collect(),
            phase: if self.race.awaits_computer() {
                Phase::AwaitingReply
            } else {
                Phase::AwaitingPlayer
            },
            ..View::default()
        }
    }

    fn review(&self, _: &Limits) -> Review {
        review::review(&self.race)
    }

    fn canonical_first_move(&self, first: &Move) -> String {
        let gloss = self.read(&first.word).ok().and_then(|take| suggestion(take).gloss);
        gloss.unwrap_or_default()
    }

    fn greeting(&self) -> Option<Message> {
        let terms = self.race.terms;
        Some(Tone::Normal.message(match (terms.first, terms.has_usual_starter()) {
            _ if terms.trial.is_some() => "\"Will you start, or shall I? It can hardly matter.\"",
            _ if terms.is_between_friends() => "Player 1 starts.",
            (Side::Player, true) => "\"After you. I insist!\"",
            (Side::Rival, true) => "\"Allow me to start, so that you can see how it goes.\"",
            (Side::Player, false) => "\"You want to start? Oh. Well, of course.\"",
            (Side::Rival, false) => "\"Me first? How... kind of you.\"",
        }))
    }

    fn conclusion(&self) -> Message {
        let terms = self.race.terms;
        let winner = self.race.winner().unwrap_or(Side::Rival);
        if terms.is_between_friends() {
            Tone::Won.message(format!("{} wins!", terms.name(winner)))
        } else if winner == Side::Player {
            Tone::Won.message("You win! \"Well played. Please don't tell anyone how.\"")
        } else {
            Tone::Lost.message("You lose. \"So close! I must have been lucky.\"")
        }
    }

    fn remark(&self) -> Option<String> {
        let (race, terms) = (&self.race, self.race.terms);
        let winner = race.winner().filter(|_| !terms.is_between_friends())?;
        let mut own_turns = race.turns().iter().filter(|turn| turn.side == Side::Player);
        if winner == Side::Player {
            let was_safe = own_turns
                .all(|turn| turn.take == PASS || race.keys.contains(turn.from + turn.take));
            let is_perfect = terms.opponent == Opponent::Perfect;
            let text = if is_perfect || was_safe {
                "You never gave the computer a chance."
            } else {
                "The computer had a chance, and missed it."
            };
            return Some(text.to_owned());
        }
        let could_win = terms.trial.is_some()
            || own_turns.any(|turn| race.keys.winning_take(turn.from).is_some());
        let text = if could_win {
            "You could have won that one. Can you see where?"
        } else {
            "None of your moves could have made sure of a win. Can you see why?"
        };
        Some(text.to_owned())
    }

    fn answer(&self) -> Option<Message> {
        let terms = self.race.terms;
        let advice = || Tone::Normal.message(review::who_should_start(&self.race));
        (!terms.is_between_friends()).then(advice)
    }

    fn prompt(&self) -> Prompt {
        let choice =
            |take| format!("{take} takes {}", span(numbers_taken(self.race.count(), take)));
        let terms = self.race.terms;
        let choices = match self.race.choices()[..] {
            [.., most] if most > 4 && terms.takes.is_none() => {
                format!("{}; {}; ... {}", choice(1), choice(2), choice(most))
            }
            ref all => joined(all.iter().copied().map(choice), "; "),
        };
        let whose = if terms.is_between_friends() {
            format!(", {}", terms.name(self.race.side_to_move()))
        } else {
            String::new()
        };
        let pass = if self.race.may_pass() { "; 0 lets the computer start" } else { "" };
        Prompt { position: None, question: format!("Your move{whose} ({choices}{pass})") }
    }
}

/// Returns "wins" or "loses", for whoever takes the limit.
fn fate(ending: Ending) -> &'static str {
    if ending == Ending::LastWins { "wins" } else { "loses" }
}

fn suggestion(take: u32) -> Suggestion {
    let gloss = match take {
        PASS => "let the computer start".to_owned(),
        1 => "take one number".to_owned(),
        _ => format!("take {} numbers", in_words(take)),
    };
    Suggestion { gloss: Some(gloss), ..Suggestion::new(take) }
}

/// Spells out a count below ten, so that it is not mistaken for one of the numbers on the board.
fn in_words(count: u32) -> String {
    const WORDS: [&str; 9] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    WORDS.get(count as usize - 1).map_or_else(|| count.to_string(), |word| (*word).to_owned())
}

fn all_in_words(takes: &[u32]) -> String {
    alternatives(takes, in_words)
}

fn in_digits(takes: &[u32]) -> String {
    alternatives(takes, |number| number.to_string())
}

/// Lists the takes, as in "1", "1 or 2", "1 to 5" or "1, 3 or 4".
fn alternatives(takes: &[u32], write: fn(u32) -> String) -> String {
    match *takes {
        [_, _, .., most] if most as usize == takes.len() => {
            format!("{} to {}", write(1), write(most))
        }
        _ => listed(takes.iter().copied().map(write), "or"),
    }
}

/// Writes a range of numbers, as in "4", "4, 5" or "4 to 7".
fn span(numbers: RangeInclusive<u32>) -> String {
    match numbers.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) if first + 1 == last => format!("{first}, {last}"),
        (first, last) => format!("{first} to {last}"),
    }
}
