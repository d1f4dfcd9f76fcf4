//! One game in progress: its moves, the help that its player had, and the reply to each line.

use jiff::Timestamp;

use super::command::{self, Command};
use super::{Game, Measure, Outcome, Rewind, Seed};
use crate::cli::value_name;
use crate::error::Error;
use crate::store::scores::{Played, Score};
use crate::text::numbers::{counted, joined};
use crate::ui::plain::Printer;

pub struct Session<G: Game> {
    pub game: G,
    moves: Vec<G::Move>,
    used_hint: bool,
    used_undo: bool,
    saw_review: bool,
}

impl<G: Game> Session<G> {
    pub fn new(game: G) -> Self {
        Self { game, moves: Vec::new(), used_hint: false, used_undo: false, saw_review: false }
    }

    pub fn open(&self, out: &mut Printer) {
        out.gap();
        self.game.introduce(out);
        self.game.draw(out);
        if self.game.outcome().is_none() {
            out.aside(format!("You can also type {}.", command::names(G::REWIND)));
        }
    }

    pub fn respond(&mut self, answer: &str, out: &mut Printer) {
        match Command::read(answer) {
            Some(Command::Help) => {
                self.game.explain(out);
                command::explanations(G::REWIND).for_each(|line| out.item(line));
            }
            Some(Command::Hint) => {
                self.used_hint = true;
                out.say(self.game.hint());
            }
            Some(Command::Undo(count)) if G::REWIND >= Rewind::Undo => self.undo(count, out),
            Some(Command::Restart) if G::REWIND >= Rewind::UndoAndRestart => {
                self.undo(usize::MAX, out)
            }
            Some(_) => {
                out.say(format!("Not in this game. You can type {}.", command::names(G::REWIND)))
            }
            None if answer.is_empty() => {}
            None => match self.game.interpret(answer) {
                Ok(moves) => self.advance(moves, out),
                Err(refusal) => out.say(refusal),
            },
        }
    }

    fn advance(&mut self, moves: Vec<G::Move>, out: &mut Printer) {
        for chosen in moves {
            self.game.apply(chosen);
            self.moves.push(chosen);
            self.game.narrate(out);
        }
        self.game.draw(out);
    }

    pub fn undo(&mut self, count: usize, out: &mut Printer) {
        let count = count.min(self.moves.len());
        if count == 0 {
            return out.say("There is nothing to take back yet.");
        }
        self.used_undo = true;
        // A review gives answers away.
        self.used_hint |= self.saw_review;
        self.moves.truncate(self.moves.len() - count);
        self.game = self.game.afresh();
        self.moves.iter().for_each(|&chosen| self.game.apply(chosen));
        out.say(format!("Took back {}.", counted(count, self.game.setup().game.move_noun())));
        self.game.draw(out);
    }

    /// The game as it is to be stored, once it is finished.
    pub fn result(&self, player: String) -> Option<Played> {
        let (outcome, setup) = (self.game.outcome()?, self.game.setup());
        let merit = match setup.measure {
            Measure::FewestMoves => Some(Score::of_moves(self.moves.len())),
            Measure::LadderLevel(number) => Some(Score::of_ladder_level(number)),
            Measure::Nothing => None,
        };
        Some(Played {
            game: value_name(setup.game),
            player,
            time: format!("{:.0}", Timestamp::now()),
            setup: setup.level_command().unwrap_or_else(|| setup.command()),
            seed: setup.seed.map(|seed| seed.number().to_string()),
            moves: joined(&self.moves, " "),
            outcome,
            used_hint: self.used_hint,
            used_undo: self.used_undo,
            ranked: !(self.used_hint
                || self.used_undo
                || matches!(setup.seed, Some(Seed::Chosen(_)))),
            board: setup.command(),
            score: merit.filter(|_| outcome == Outcome::Won),
        })
    }

    pub fn review(&mut self, out: &mut Printer) {
        self.saw_review = true;
        out.gap();
        out.heading("Review");
        self.game.review(out);
    }

    pub fn abandon(&self, cause: &Error, out: &mut Printer) {
        match cause {
            Error::EndOfInput => out.say("The input ended, so the game was left unfinished."),
            _ => out.say("You left the game unfinished."),
        }
        self.game.conclude(out);
        self.sign_off(out);
    }

    /// How to play this game again, or tell a friend about it.
    pub fn sign_off(&self, out: &mut Printer) {
        let setup = self.game.setup();
        if let Some(command) = setup.level_command() {
            out.command("Share this level:", &command);
        }
        match (setup.seed, self.game.outcome()) {
            (Some(Seed::Random(seed)), _) => {
                out.command("Replay it:", &format!("{} --seed {seed}", setup.command()))
            }
            (Some(Seed::Daily(date)), Some(outcome)) => {
                let verb = if outcome == Outcome::Won { "won in" } else { "lost after" };
                let moves = counted(self.moves.len(), setup.game.move_noun());
                let help = if self.used_hint || self.used_undo { ", with help" } else { "" };
                out.say("A line to share, with no spoilers:");
                out.heading(format!("{}, {date}: {verb} {moves}{help}", setup.command()));
            }
            _ => {}
        }
    }
}
