//! `numgames countdown`: reach a target from six numbers, or get near it.

mod drawing;
mod options;
mod review;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use clap::Args;

use self::options::Options;
pub use self::options::given;
use super::cards::{Allowed, Cards, equation};
use super::{Definition, GRADED_ROUNDS, SeedFlags, Start, paragraphs, read_options};
use crate::engine::{
    Action, Clock, Control, CourseLevel, Display, Exercise, Game, Genre, Hint, Info, Key, Message,
    Move, Outcome, Overlay, Part, Picture, Prompt, Review, Role, Stage, Tone, Typing, Verdict,
    View,
};
use crate::error::Result;
use crate::rules::arithmetic::{Expression, Number, Solution};
use crate::rules::countdown::{Round, Tables, Tiles, points};
use crate::rules::{Grade, Limits};

pub static INFO: Info = Info {
    name: "countdown",
    title: "Countdown",
    subtitle: "",
    picture: Picture { theme: "countdown", svg: include_str!("picture.svg") },
    move_noun: "step",
    puzzle_noun: "round",
    genre: Genre::Open,
};

pub static GAME: Definition = Definition {
    info: &INFO,
    summary: "Reach a target from six numbers",
    examples: "\
Examples:
  numgames countdown
  numgames countdown --large 1 --grade easy --clock
  numgames countdown --numbers \"25 50 75 100 3 6\" --target 952",
    add_flags: Options::augment_args,
    read_options: read_options::<Options>,
    seed_flags: SeedFlags::Graded,
    start: Start::Play,
    listings: options::LISTINGS,
    variants: options::VARIANTS,
    rounds: GRADED_ROUNDS,
    drawing: drawing::DRAWING,
    practice: Some(&options::PRACTICE),
    series: None,
    worksheet: Some(options::worksheet),
};

const GOAL: &str = "Reach the target with + - x and /. Use each number once, or not at all.";
const RULE: &str = "Each step turns two numbers into one, which must be whole and above 0.";
const POINTS: &str = "The target scores 10 points. You may stop at your nearest: within 5 scores \
                      7, and within 10 scores 5.";

const CLOCK_SECONDS: u32 = 30;

/// The two moves that end a round short of its target.
const STOP: &str = "stop";
const TIME_UP: &str = "time";

#[derive(Clone)]
struct Countdown {
    round: Round,
    /// How near to the target anyone can get.
    least_miss: u64,
    has_clock: bool,
    cards: Cards,
    /// The nearest number that has been on the table, and how the player made it.
    nearest: Expression,
    stopped_by: Option<&'static str>,
    /// Whether these tiles can still win. Every replay of the round shares the answers.
    searched: Arc<Mutex<HashMap<Tiles, bool>>>,
}

impl Countdown {
    fn start(round: Round, least_miss: u64, has_clock: bool) -> Self {
        let numbers = round.tiles.iter().rev().map(|tile| tile.cast_signed().into());
        let cards = Cards::new(numbers.collect(), Allowed::PositiveWholeNumbers);
        let nearest = Expression::Number(round.tiles[0].cast_signed().into());
        let searched = Arc::default();
        let mut game =
            Self { round, least_miss, has_clock, cards, nearest, stopped_by: None, searched };
        game.update_nearest();
        game
    }

    fn miss_of(&self, made: &Expression) -> u64 {
        made.value().to_integer().unsigned_abs().abs_diff(self.round.target)
    }

    fn miss(&self) -> u64 {
        self.miss_of(&self.nearest)
    }

    fn update_nearest(&mut self) {
        for made in self.cards.expressions() {
            if self.miss_of(made) < self.miss() {
                self.nearest = made.clone();
            }
        }
    }

    /// Returns the rounds that are left to win: to the target, or to a number as near as can be.
    fn goals(&self, tiles: Tiles) -> impl Iterator<Item = Round> {
        let target = self.round.target;
        let mut goals = vec![target.saturating_sub(self.least_miss), target + self.least_miss];
        goals.dedup();
        goals.into_iter().filter(|&goal| goal > 0).map(move |target| Round { tiles, target })
    }

    fn easiest(&self, numbers: &[Number]) -> Option<Solution> {
        let expression = self.goals(tiles(numbers)).find_map(Round::easiest)?;
        Some(Solution { steps: expression.steps(), expression })
    }

    fn can_win(&self, numbers: &[Number]) -> bool {
        let mut searched = self.searched.lock().unwrap_or_else(PoisonError::into_inner);
        *searched.entry(tiles(numbers)).or_insert_with_key(|&tiles| {
            self.goals(tiles).any(|goal| !goal.ways(&mut Tables::default()).roots.is_empty())
        })
    }

    fn solution(&self) -> Option<Solution> {
        self.easiest(&self.cards.dealt)
    }

    fn is_stuck(&self) -> bool {
        self.cards.numbers().len() == 1 && self.outcome().is_none()
    }

    /// Drops the moves after the one that wins. With `stops`, it adds a stop if no step is left.
    fn up_to_the_end(&self, moves: Vec<Move>, stops: bool) -> Vec<Move> {
        let mut game = self.clone();
        let is_played = |chosen: &Move| game.outcome().is_none() && game.play(chosen).is_ok();
        let mut moves: Vec<_> = moves.into_iter().take_while(is_played).collect();
        if stops && game.is_stuck() {
            moves.push(Move::new(STOP));
        }
        moves
    }
}

fn tiles(numbers: &[Number]) -> Tiles {
    Tiles::new(numbers.iter().map(|number| number.to_integer().unsigned_abs()))
}

impl Game for Countdown {
    fn restarted(&self) -> Box<dyn Game> {
        let start = Self::start(self.round, self.least_miss, self.has_clock);
        Box::new(Self { searched: self.searched.clone(), ..start })
    }

    fn parse(&self, line: &str) -> Result<Vec<Move>> {
        if line.trim().eq_ignore_ascii_case(STOP) {
            return Ok(vec![Move::new(STOP)]);
        }
        Ok(self.up_to_the_end(self.cards.parse(line)?, true))
    }

    /// Adds no stop, since on a board a player who has no step left can still undo one.
    fn type_key(&self, typed: &str, key: Key) -> Typing {
        match self.cards.type_sum(typed, key) {
            Typing::Whole(moves) => Typing::Whole(self.up_to_the_end(moves, false)),
            other => other,
        }
    }

    fn play(&mut self, chosen: &Move) -> Result<Vec<Message>> {
        self.stopped_by = [STOP, TIME_UP].into_iter().find(|word| *word == chosen.word);
        if self.stopped_by.is_some() {
            return Ok(Vec::new());
        }
        let step = self.cards.play(chosen)?;
        self.update_nearest();
        let remark = if self.is_stuck() { " No step is left." } else { "" };
        Ok(vec![Tone::Normal.message(format!("{}.{remark}", equation(step)))])
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.miss() == self.least_miss {
            return Some(Outcome::Won);
        }
        self.stopped_by.map(|_| Outcome::Lost)
    }

    fn clock(&self) -> Option<Clock> {
        self.has_clock.then(|| Clock { seconds: CLOCK_SECONDS, last_move: Move::new(TIME_UP) })
    }

    fn hint(&self, _: &Limits) -> Hint {
        self.cards.hint(|numbers| self.easiest(numbers), review::plan)
    }

    fn view(&self, overlay: Overlay<&Move>) -> View {
        let outcome = self.outcome();
        let mut view = self.cards.view(overlay, outcome.map(|outcome| (&self.nearest, outcome)));
        let target = Display {
            value: self.round.target as i32,
            role: Role::Plain,
            goal: "Target".to_owned(),
            captions: Vec::new(),
            arrow: None,
        };
        if self.miss() > 0 || overlay.stage == Stage::Review {
            view.board.insert(0, Part::Display(target));
        }
        let earned = points(self.miss());
        if overlay.stage == Stage::Playing && outcome.is_none() && (earned > 0 || self.is_stuck()) {
            let label = format!("stop at {} for {earned}", self.nearest.value());
            view.controls.push(Control::new(Key::Char('s'), &label, Action::Line(STOP.to_owned())));
        }
        if self.is_stuck() {
            view.messages = vec![Tone::Hint.message("No step is left. Undo one, or stop.")];
        }
        View {
            lead: match self.least_miss {
                0 => "Reach the target. You need not use every number.".to_owned(),
                _ => "This target cannot be reached. Get as near as can be.".to_owned(),
            },
            help: paragraphs([GOAL, RULE, POINTS]),
            ..view
        }
    }

    fn review(&self, limits: &Limits) -> Review {
        review::review(self, &self.verdicts(0, limits))
    }

    fn verdicts(&self, skipped: usize, _: &Limits) -> Vec<Verdict> {
        let mut verdicts = self.cards.verdicts(|numbers| self.can_win(numbers));
        if self.stopped_by.is_some() {
            let was_lost = verdicts.contains(&Verdict::Mistake);
            verdicts.push(if was_lost { Verdict::Hopeless } else { Verdict::Fair });
        }
        verdicts.split_off(skipped)
    }

    fn conclusion(&self) -> Message {
        let (made, value, miss) = (&self.nearest, self.nearest.value(), self.miss());
        let earned = format!("{} points", points(miss));
        let how = if self.stopped_by == Some(TIME_UP) { "time is up, and " } else { "" };
        match self.outcome() {
            Some(Outcome::Won) if miss == 0 => {
                Tone::Won.message(format!("You win! {made} = {value}. {earned}."))
            }
            Some(Outcome::Won) => Tone::Won.message(format!(
                "You win! {made} = {value}, and nobody can get nearer. {earned}."
            )),
            _ => Tone::Lost.message(format!("You lose: {how}{value} is {miss} away. {earned}.")),
        }
    }

    fn remark(&self) -> Option<String> {
        let easiest = self.solution()?.expression;
        match self.outcome()? {
            Outcome::Won if self.nearest.is_like(&easiest) => {
                Some("You found the easiest way.".to_owned())
            }
            Outcome::Won => Some(format!("Another way: {easiest}.")),
            _ if self.least_miss == 0 => Some("The target can be reached exactly.".to_owned()),
            _ => Some(format!("The nearest possible is {}.", easiest.value())),
        }
    }

    fn near_miss(&self) -> Option<Message> {
        let (value, miss) = (self.nearest.value(), self.miss());
        let how = if self.stopped_by == Some(TIME_UP) { "Time is up, and " } else { "" };
        let text = format!("Close, for {} points! {how}{value} is {miss} away.", points(miss));
        (points(miss) > 0).then(|| Tone::Won.message(text))
    }

    fn points(&self) -> Option<u32> {
        Some(points(self.miss()))
    }

    fn answer(&self) -> Option<Message> {
        let made = self.solution()?.expression;
        let kind = if self.least_miss == 0 { "A solution" } else { "The nearest possible" };
        Some(Tone::Hint.message(format!("{kind}: {made} = {}.", made.value())))
    }

    fn grade(&self) -> Option<Grade> {
        self.round.grade()
    }

    fn canonical_first_move(&self, first: &Move) -> String {
        self.cards.canonical_first_move(first)
    }

    fn exercise(&self) -> Option<Exercise> {
        const RULES: &str = "To reach a target, use + - x and /, and each number once or not at \
                             all. On each line, turn two numbers into one, which must be whole \
                             and above 0.";
        let Solution { steps, expression } = self.solution()?;
        let verb = if self.least_miss == 0 { "Reach" } else { "Get as near as you can to" };
        Some(Exercise {
            name: String::new(),
            grade: self.grade(),
            rules: vec![RULES],
            explanations: Vec::new(),
            task: format!("{verb} {}.", self.round.target),
            tiles: self.round.tiles.iter().rev().map(u64::to_string).collect(),
            room: self.round.tiles.len() - 1,
            working: steps.into_iter().map(equation).collect(),
            answer: format!("{expression} = {}", expression.value()),
        })
    }

    fn introduction(&self, _: Option<CourseLevel>) -> Vec<Message> {
        let mut lines =
            vec![GOAL, RULE, POINTS, "Type a step, such as 75+3, a whole expression, or stop."];
        if self.least_miss > 0 {
            lines.push("This target cannot be reached, so the nearest possible wins.");
        }
        paragraphs(lines)
    }

    fn prompt(&self) -> Prompt {
        let goal = format!(" Target: {}.", self.round.target);
        self.cards.prompt(&goal, self.outcome().is_some())
    }
}
