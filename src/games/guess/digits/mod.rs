//! `guess --mode digits`: Bulls and Cows.

mod board;
mod review;

use rand::RngExt;

use super::{INFO, compare_with_hints, ending, guess_of, reveal};
use crate::engine::{
    Flags, Game, GameCommand, Hint, Info, Key, Message, Move, Outcome, Overlay, Params, Picture,
    Prompt, Review, Seed, Suggestion, Tone, Typing, Verdict, View,
};
use crate::error::{Error, Result};
use crate::games::paragraphs;
use crate::rules::digits::{Clue, Code, Knowledge};
use crate::rules::typed::plain_char;
use crate::rules::{Limits, seeded_rng};
use crate::text::numbers::counted;

pub const TITLE: &str = "Bulls and Cows";
pub const USUAL_GUESSES: usize = 8;

/// This is mixed into the seed, so that the day's other secret tells nothing of this one.
const SEED_MASK: u64 = 0x6469_6769_7473;

/// Bulls and Cows is a mode of `guess` that is listed as a game of its own.
pub static LISTING: Info = Info {
    title: TITLE,
    picture: Picture { svg: include_str!("picture.svg"), ..INFO.picture },
    ..INFO
};

pub fn is_digits_mode(command: &GameCommand) -> bool {
    command.flags.get("mode").as_deref() == Some("digits")
}

pub struct DigitsParams {
    pub guesses: usize,
}

impl Params for DigitsParams {
    fn info(&self) -> &'static Info {
        &INFO
    }

    fn title(&self) -> &'static str {
        TITLE
    }

    fn flags(&self) -> Flags {
        let flags = Flags::default().with("mode", "digits");
        flags.with_if(self.guesses != USUAL_GUESSES, "guesses", self.guesses)
    }

    fn shares_secret_with(&self, command: &GameCommand) -> bool {
        is_digits_mode(command)
    }

    fn start(&self, seed: Option<Seed>, _: &Limits) -> Result<Box<dyn Game>> {
        let mut rng = seeded_rng(seed.ok_or(Error::NotFound("seed"))?.number() ^ SEED_MASK);
        let all = Knowledge::default();
        let secret = all.possible[rng.random_range(0..all.possible.len() as u32) as usize];
        Ok(Box::new(Digits {
            allowed: self.guesses,
            secret,
            guesses: Vec::new(),
            known: vec![all],
        }))
    }
}

struct Digits {
    allowed: usize,
    secret: Code,
    guesses: Vec<Code>,
    /// What could be known at the start, and after each guess.
    known: Vec<Knowledge>,
}

impl Digits {
    fn knowledge(&self) -> &Knowledge {
        &self.known[self.guesses.len()]
    }

    /// Returns the best guess after `made` guesses. The last guess must be one that could be the
    /// secret.
    fn best_guess(&self, known: &Knowledge, made: usize) -> Code {
        if made + 1 == self.allowed { known.possible[0] } else { known.best_guess() }
    }

    fn check_untried(&self, guess: Code) -> Result<()> {
        if self.guesses.contains(&guess) {
            return Err(Error::illegal(format!("You have tried {guess} already. Pick another.")));
        }
        Ok(())
    }
}

fn read(line: &str) -> Result<Code> {
    let signs = line.chars().filter_map(plain_char).filter(|c| !c.is_whitespace() && *c != ',');
    let digits: Option<Vec<_>> = signs.map(|c| Some(c.to_digit(10)? as u8)).collect();
    let code = digits.and_then(|digits| Code::new(digits.try_into().ok()?));
    code.ok_or_else(|| {
        Error::Unclear("A guess is four different digits. Type one such as 0917".to_owned())
    })
}

impl Game for Digits {
    fn restarted(&self) -> Box<dyn Game> {
        Box::new(Self { guesses: Vec::new(), known: self.known[..1].to_vec(), ..*self })
    }

    fn parse(&self, line: &str) -> Result<Vec<Move>> {
        Ok(vec![Move::new(read(line)?)])
    }

    fn type_key(&self, typed: &str, key: Key) -> Typing {
        board::type_key(self, typed, key)
    }

    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>> {
        let guess = read(&chosen.word)?;
        self.check_untried(guess)?;
        self.known.push(self.knowledge().after(guess, self.secret));
        self.guesses.push(guess);
        let Clue { in_place, misplaced } = guess.clue(self.secret);
        Ok(vec![
            Tone::Normal.message(format!("{guess}: {in_place} in place, {misplaced} misplaced.")),
        ])
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.guesses.contains(&self.secret) {
            return Some(Outcome::Won);
        }
        (self.guesses.len() == self.allowed).then_some(Outcome::Lost)
    }

    fn hint(&self, _: &Limits) -> Hint {
        let known = self.knowledge();
        let best = self.best_guess(known, self.guesses.len());
        let count = known.possible.len();
        let left = known.typically_left(best).round();
        let reason = if self.guesses.is_empty() {
            "any four digits tell as much as any others at first.".to_owned()
        } else if count == 1 {
            "it is the only secret that fits every clue.".to_owned()
        } else if self.guesses.len() + 1 == self.allowed {
            format!(
                "it is your last guess, and this is one of the {count} secrets that fit every clue."
            )
        } else if known.possible.contains(&best) {
            format!(
                "it fits every clue, and a miss would cut the {count} secrets that do to about \
                 {left}."
            )
        } else {
            format!(
                "it cannot be the secret, but its clue cuts the {count} that can to about {left}."
            )
        };
        Hint::Try { best: Suggestion::new(best), reason }
    }

    fn view(&self, overlay: Overlay<&Move>) -> View {
        let task = format!(
            "I am thinking of four different digits, and the first may be 0. You have {}.",
            counted(self.allowed, "guess")
        );
        let clues = "For each guess I count the digits that are in the right place, and those that \
                     are in my secret at another place.";
        View {
            lead: "Find my four different digits, in order.".to_owned(),
            help: paragraphs([&task, clues]),
            ..board::view(self, overlay.read(|chosen| read(&chosen.word)))
        }
    }

    fn review(&self, _: &Limits) -> Review {
        review::review(self)
    }

    fn verdicts(&self, skipped: usize, _: &Limits) -> Vec<Verdict> {
        (skipped..self.guesses.len()).map(|index| review::verdict(self, index)).collect()
    }

    fn conclusion(&self) -> Message {
        ending(self.outcome() == Some(Outcome::Won), self.guesses.len())
    }

    fn remark(&self) -> Option<String> {
        let mut known = Knowledge::default();
        let best = (1..=self.allowed).find(|made| {
            let guess = self.best_guess(&known, made - 1);
            known = known.after(guess, self.secret);
            guess == self.secret
        });
        let own = self.guesses.contains(&self.secret).then_some(self.guesses.len());
        Some(compare_with_hints(own, best))
    }

    fn answer(&self) -> Option<Message> {
        Some(reveal(self.secret))
    }

    fn prompt(&self) -> Prompt {
        let is_midway = !self.guesses.is_empty() && self.outcome().is_none();
        Prompt {
            position: is_midway.then(|| {
                format!("That leaves {}.", counted(self.knowledge().possible.len(), "secret"))
            }),
            question: guess_of(self.guesses.len() + 1, self.allowed),
        }
    }
}
