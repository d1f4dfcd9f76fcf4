//! `numgames lame`: count up to a limit against a computer that knows the trick.

mod answer;
mod board;
mod options;
mod race;
mod review;
mod trials;

use std::ops::RangeInclusive;

use self::options::Options;
use self::race::{Race, Side, Terms, Turn};
use self::trials::{PASS, Trial};
use crate::engine::{
    Context, Course, Game, Hint, Illegal, Info, Key, Measure, Message, NextGame, Outcome, Overlay,
    Question, Review, Rewind, Seed, Setup, Suggestion, Tone, View,
};
use crate::error::Result;
use crate::rules::Limits;
use crate::rules::counting::{Ending, numbers_taken};
use crate::text::numbers::joined;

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
    trial: Option<Trial>,
    /// Not yet, if the player has only asked for the trials.
    is_picked: bool,
}

impl Lame {
    fn start(terms: Terms, seed: Seed) -> Self {
        Self { race: Race::start(terms, seed.rng()), seed, trial: None, is_picked: true }
    }

    fn start_trial(trial: Trial, seed: Seed) -> Self {
        let mut game = Self { trial: Some(trial), ..Self::start(trial.terms(), seed) };
        game.race.has_choice = true;
        game
    }

    fn rematch(&self, first: Side, context: &mut Context) -> Result<Self> {
        Ok(Self::start(Terms { first, ..self.race.terms }, context.random_seed()))
    }

    fn most(&self) -> u32 {
        self.race.terms.rules.most(self.race.count())
    }

    fn narrate(&self, turn: Turn) -> Vec<Message> {
        if turn.take == PASS {
            return vec![Tone::Normal.message("You let the computer start.")];
        }
        let terms = self.race.terms;
        let name = terms.name(turn.side);
        let is_you = terms.is_computer(turn.side.other());
        let verb = if is_you { "take" } else { "takes" };
        let banter = if terms.is_computer(turn.side) { self.banter() } else { None };
        let banter = banter.map(|words| format!(" \"{words}\"")).unwrap_or_default();
        let numbers = joined(turn.numbers(), ", ");
        vec![Tone::Normal.message(format!("{name} {verb} {numbers}.{banter}"))]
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
    const INFO: Info = Info {
        name: "lame",
        title: "LameGame",
        summary: "Race a very polite computer to a limit",
        examples: "\
Examples:
  numgames lame --limit 10
  numgames lame --trials
  numgames lame --limit 23 --max-take 4 --first you",
        presets: options::PRESETS,
        rounds: options::ROUNDS,
        worksheet: None,
        move_noun: "turn",
        puzzle_noun: "game",
        typed_rewind: Rewind::Undo,
        charts_wins: false,
    };

    type Options = Options;
    type Move = u32;

    fn question(options: &Options) -> Option<Question<Options>> {
        options.question()
    }

    fn name(options: &Options) -> String {
        options.name()
    }

    fn series(flags: &str) -> Option<&'static str> {
        flags.starts_with("--trial ").then_some("Trials")
    }

    fn new(options: &Options, context: &mut Context) -> Result<Self> {
        let seed = context.seed(options.seed, false);
        Ok(match (options.trial, options.trials) {
            (Some(number), _) => Self::start_trial(Trial(number), seed),
            (None, true) => {
                Self { is_picked: false, ..Self::start_trial(Trial::first_unsolved(context), seed) }
            }
            (None, false) => Self::start(options.terms()?, seed),
        })
    }

    fn restarted(&self) -> Self {
        match self.trial {
            Some(trial) => Self::start_trial(trial, self.seed),
            None => Self::start(self.race.terms, self.seed),
        }
    }

    fn parse(&self, word: &str) -> Result<u32, Illegal> {
        if self.race.may_pass() && ["0", "pass"].contains(&word.to_lowercase().as_str()) {
            return Ok(PASS);
        }
        answer::parse(word, self.race.terms.rules, self.race.count())
    }

    fn play(&mut self, take: u32) -> Result<Vec<Message>, Illegal> {
        if take > self.most() {
            let (limit, choices) = (self.race.terms.rules.limit, one_to(self.most()));
            return Err(Illegal(format!("Nobody may go past {limit}. Type {choices}.")));
        }
        let turn = self.race.take(take);
        Ok(self.narrate(turn))
    }

    fn awaits_reply(&self) -> bool {
        self.race.awaits_computer()
    }

    fn reply(&mut self) -> Vec<Message> {
        let turn = self.race.take_for_computer();
        self.narrate(turn)
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(if self.race.winner()? == Side::Player { Outcome::Won } else { Outcome::Lost })
    }

    fn hint(&self, _: &Limits) -> Hint<u32> {
        let (rules, count) = (self.race.terms.rules, self.race.count());
        let (goal, stride) = (rules.goal(), rules.stride());
        if self.race.may_pass() {
            let best = Suggestion::new(rules.winning_take(0).unwrap_or(PASS));
            return Hint::Try { best, reason: review::why_remainders_decide(rules) };
        }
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
        Hint::Try { best: Suggestion::new(take), reason }
    }

    fn view(&self, overlay: Overlay<u32>) -> View {
        View {
            title: match self.trial {
                Some(Trial(number)) => format!("LameGame, trial {number} of {}", trials::COUNT),
                None => "LameGame: the illusion of choice".to_owned(),
            },
            lead: joined(self.help().into_iter().map(|line| line.text), "\n"),
            board: board::board(&self.race, overlay),
            side: board::side(self.race.terms.rules),
            messages: vec![Tone::Aside.message("Type how many to take, or click a tile.")],
            ..View::default()
        }
    }

    fn review(&self, _: &Limits) -> Review<u32> {
        review::review(&self.race)
    }

    fn setup(&self) -> Setup {
        let flags =
            self.trial.map_or_else(|| options::flags(self.race.terms).collect(), Trial::flags);
        let setup = Setup { is_level: self.trial.is_some(), ..Setup::new(flags, Some(self.seed)) };
        if self.race.terms.is_between_friends() {
            Setup { seed: None, measure: Measure::Nothing, ..setup }
        } else {
            setup
        }
    }

    fn next_games(&self) -> Vec<NextGame<Self>> {
        if let Some(trial) = self.trial {
            let start = |game: &Self, context: &mut Context| {
                let next = game.trial.and_then(Trial::next).unwrap_or(Trial(1));
                Ok(Self::start_trial(next, context.random_seed()))
            };
            let has_next = self.outcome() == Some(Outcome::Won) && trial.next().is_some();
            return has_next
                .then_some(NextGame { key: Key::Enter, label: "next trial", start })
                .into_iter()
                .collect();
        }
        let terms = self.race.terms;
        let again = NextGame::<Self> {
            key: Key::Enter,
            label: "play again",
            start: |game, context| game.rematch(game.race.terms.first, context),
        };
        let swapped = NextGame::<Self> {
            key: Key::Char('s'),
            label: if terms.first == Side::Player { "start second" } else { "start first" },
            start: |game, context| game.rematch(game.race.terms.first.other(), context),
        };
        if terms.is_between_friends() { vec![again] } else { vec![again, swapped] }
    }

    fn course(&self) -> Option<Course<'_, Self>> {
        Some(Course {
            title: "LameGame: the trials".to_owned(),
            current: self.trial?.0,
            last: trials::COUNT,
            is_picked: self.is_picked,
            starts_on_map: true,
            stops: Box::new(trials::stops),
            start: Box::new(|number, context| {
                Ok(Self::start_trial(Trial(number), context.random_seed()))
            }),
        })
    }

    fn help(&self) -> Vec<Message> {
        let rules = self.race.terms.rules;
        let amount = match rules.max_take {
            1 => "number".to_owned(),
            most => format!("{} numbers", one_to(most)),
        };
        [
            format!("Count up from 1, in turns. On your turn, take the next {amount}."),
            format!("Whoever takes {} {}.", rules.limit, fate(rules.ending)),
        ]
        .map(|text| Tone::Normal.message(text))
        .into()
    }

    fn greeting(&self) -> Option<Message> {
        let terms = self.race.terms;
        Some(Tone::Normal.message(match (terms.first, terms.has_usual_starter()) {
            _ if self.trial.is_some() => "\"Will you start, or shall I? It can hardly matter.\"",
            _ if terms.is_between_friends() => "Player 1 starts.",
            (Side::Player, true) => "\"After you. I insist!\"",
            (Side::Rival, true) => "\"Allow me to start, so that you can see how it goes.\"",
            (Side::Player, false) => "\"You want to start? Oh. Well, of course.\"",
            (Side::Rival, false) => "\"Me first? How... kind of you.\"",
        }))
    }

    fn conclusion(&self, outcome: Outcome) -> Vec<Message> {
        let terms = self.race.terms;
        let winner = if outcome == Outcome::Won { Side::Player } else { Side::Rival };
        vec![match winner {
            _ if terms.is_between_friends() => {
                Tone::Won.message(format!("{} wins!", terms.name(winner)))
            }
            Side::Player => {
                Tone::Won.message("You win! \"Well played. Please don't tell anyone how.\"")
            }
            Side::Rival => Tone::Lost.message("You lose. \"So close! I must have been lucky.\""),
        }]
    }

    fn answer(&self) -> Option<Message> {
        let terms = self.race.terms;
        let advice = || Tone::Normal.message(review::who_should_start(terms.rules));
        (!terms.is_between_friends()).then(advice)
    }

    fn prompt(&self) -> String {
        let choice =
            |take| format!("{take} takes {}", span(numbers_taken(self.race.count(), take)));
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
        let pass = if self.race.may_pass() { "; 0 lets the computer start" } else { "" };
        format!("Your move{whose} ({choices}{pass})")
    }
}

/// What becomes of whoever takes the limit.
fn fate(ending: Ending) -> &'static str {
    if ending == Ending::LastWins { "wins" } else { "loses" }
}

fn one_to(most: u32) -> String {
    match most {
        1 => "1".to_owned(),
        2 => "1 or 2".to_owned(),
        _ => format!("1 to {most}"),
    }
}

/// "4", "4, 5" or "4 to 7".
fn span(numbers: RangeInclusive<u32>) -> String {
    match numbers.into_inner() {
        (first, last) if first == last => first.to_string(),
        (first, last) if first + 1 == last => format!("{first}, {last}"),
        (first, last) => format!("{first} to {last}"),
    }
}
