//! `numgames guess`: find the secret number from its clues.

mod board;
mod options;
mod review;

use self::options::Options;
use crate::engine::{
    Context, Game, Hint, Illegal, Info, Key, Message, NextGame, Outcome, Overlay, Review, Rewind,
    Seed, Setup, Suggestion, TYPE_HELP, Tone, View,
};
use crate::error::Result;
use crate::rules::Limits;
use crate::rules::range::{Mode, Round, Rules, Span};
use crate::text::numbers::{self, NumberError, counted, joined};

pub struct Guess {
    round: Round,
    seed: Seed,
}

impl Guess {
    fn deal(rules: Rules, seed: Seed) -> Self {
        Self { round: Round::deal(rules, &mut seed.rng()), seed }
    }

    fn reveal(&self) -> Message {
        Tone::Normal.message(format!("The number was {}.", self.round.secret()))
    }
}

impl Game for Guess {
    const INFO: Info = Info {
        name: "guess",
        title: "Find my number",
        summary: "Find the secret number from its ranges",
        examples: "\
Examples:
  numgames guess
  numgames guess --daily --review
  numgames guess --mode high-low",
        presets: options::PRESETS,
        rounds: &[("Classic", &[]), ("Higher or lower", &["--mode=high-low", "--guesses=7"])],
        worksheet: None,
        move_noun: "guess",
        puzzle_noun: "game",
        typed_rewind: Rewind::Never,
        charts_wins: true,
    };

    type Options = Options;
    type Move = u32;

    fn name(options: &Options) -> String {
        options.name()
    }

    fn new(options: &Options, context: &mut Context) -> Result<Self> {
        Ok(Self::deal(options.rules()?, context.seed(options.seed, options.daily)))
    }

    fn restarted(&self) -> Self {
        Self::deal(self.round.rules().clone(), self.seed)
    }

    /// After one miss, so that there is a clue to point at.
    fn example(&self) -> Self {
        let mut game = self.restarted();
        let middle = game.round.possible().median();
        game.round.guess(if middle == game.round.secret() {
            game.round.rules().max
        } else {
            middle
        });
        game
    }

    fn parse(&self, word: &str) -> Result<u32, Illegal> {
        let max = self.round.rules().max;
        numbers::parse(word, 1..=max).map_err(|cause| match cause {
            NumberError::Outside(..) => Illegal(format!("Sorry, {cause}.")),
            _ => Illegal(format!("Sorry, {cause}. Pick one from 1 to {max}, or {TYPE_HELP}.")),
        })
    }

    fn play(&mut self, guess: u32) -> Result<Vec<Message>, Illegal> {
        if self.round.has_tried(guess) {
            return Err(Illegal(format!("You have tried {guess} already. Pick another number.")));
        }
        let text = match self.round.guess(guess).map(|clue| clue.told) {
            None if self.round.is_won() => return Ok(Vec::new()),
            None => format!("Not {guess}."),
            Some(Span { low, high }) if self.round.rules().mode.gives_ranges() => {
                format!("Not {guess}. It lies between {low} and {high}.")
            }
            Some(side) if guess < side.low => format!("{guess} is too low."),
            Some(_) => format!("{guess} is too high."),
        };
        Ok(vec![Tone::Normal.message(text)])
    }

    fn outcome(&self) -> Option<Outcome> {
        let outcome = if self.round.is_won() { Outcome::Won } else { Outcome::Lost };
        self.round.is_over().then_some(outcome)
    }

    fn hint(&self, _: &Limits) -> Hint<u32> {
        let possible = self.round.possible();
        let (count, Span { low, high }) = (possible.count(), possible.span);
        let mut clues = self.round.turns().iter().filter_map(|turn| turn.clue);
        let lean = if clues.any(|clue| clue.told.contains(high + 1) && clue.implied.high == high) {
            "the secret is never in the top part of a range, so "
        } else {
            ""
        };
        let reason = match count {
            1 => format!("{lean}it is the only number still possible."),
            _ => format!(
                "{lean}{count} numbers from {low} to {high} are still possible, and it is in \
                 the middle of them."
            ),
        };
        Hint::Try { best: Suggestion::new(possible.median()), reason }
    }

    fn view(&self, overlay: Overlay<u32>) -> View {
        View {
            title: match self.seed.date() {
                Some(date) => format!("{}, {}", Self::INFO.title, date.strftime("%A %F")),
                None => Self::INFO.title.to_owned(),
            },
            lead: joined(self.help().into_iter().map(|line| line.text), "\n"),
            board: board::board(&self.round, overlay),
            side: board::side(&self.round),
            messages: vec![Tone::Aside.message("Type a guess and Enter, or click it.")],
            ..View::default()
        }
    }

    fn review(&self, _: &Limits) -> Review<u32> {
        review::review(&self.round)
    }

    fn setup(&self) -> Setup {
        Setup::new(options::flags(self.round.rules()), Some(self.seed))
    }

    fn next_games(&self) -> Vec<NextGame<Self>> {
        vec![NextGame {
            key: Key::Enter,
            label: "play again",
            start: |game, context| {
                Ok(Self::deal(game.round.rules().clone(), context.random_seed()))
            },
        }]
    }

    fn help(&self) -> Vec<Message> {
        let rules = self.round.rules();
        let task = format!(
            "I am thinking of a number from 1 to {}. You have {}.",
            rules.max,
            counted(rules.guesses, "guess")
        );
        let clues = match rules.mode {
            _ if rules.guesses == 1 => "Make it count!",
            Mode::Range | Mode::Fair => {
                "Each miss earns a range that holds my number. Watch where the ranges overlap!"
            }
            Mode::HighLow => "After each miss I tell you which way to go.",
            Mode::Blind => "There are no clues at all. Good luck!",
        };
        vec![Tone::Normal.message(task), Tone::Normal.message(clues)]
    }

    fn conclusion(&self, outcome: Outcome) -> Vec<Message> {
        let guesses = counted(self.round.turns().len(), "guess");
        let result = match outcome {
            Outcome::Won => Tone::Won.message(format!("You win, in {guesses}!")),
            Outcome::Lost => Tone::Lost.message("You lose this time."),
        };
        vec![result, self.reveal()]
    }

    fn answer(&self) -> Option<Message> {
        Some(self.reveal())
    }

    fn parting_words(&self) -> Option<String> {
        Some(self.reveal().text)
    }

    fn prompt(&self) -> String {
        format!("Guess {} of {}", self.round.turns().len() + 1, self.round.rules().guesses)
    }
}
