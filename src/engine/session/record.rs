//! What outlasts a game: its row in the score file, and the lines that replay or share it.

use jiff::Timestamp;

use super::{Session, State};
use crate::engine::setup::command_line;
use crate::engine::{Game, Measure, Outcome, Progress, Seed, Summary, Tone};
use crate::store::scores::{Played, Score};
use crate::text::numbers::{counted, joined};

impl<G: Game> Session<G> {
    fn had_help(&self) -> bool {
        self.used_hint || self.used_undo
    }

    pub(super) fn played(&self, outcome: Outcome, player: String) -> Played {
        let (setup, moves) = (self.game().setup(), self.history.moves());
        let score = match setup.measure {
            Measure::FewestMoves => Some(Score::of_moves(moves.len())),
            Measure::LadderLevel(number) => Some(Score::of_ladder_level(number)),
            Measure::Nothing => None,
        };
        Played {
            game: G::INFO.name.to_owned(),
            player,
            time: format!("{:.0}", Timestamp::now()),
            setup: command_line(G::INFO.name, setup.level_flags.as_ref().unwrap_or(&setup.flags)),
            seed: setup.seed.map(|seed| seed.number().to_string()),
            moves: joined(moves, " "),
            outcome,
            used_hint: self.used_hint,
            used_undo: self.used_undo,
            ranked: !(self.had_help() || matches!(setup.seed, Some(Seed::Chosen(_)))),
            board: command_line(G::INFO.name, &setup.flags),
            score: score.filter(|_| outcome == Outcome::Won),
        }
    }

    pub(super) fn summarize(&self) -> Summary {
        let setup = self.game().setup();
        let command = |flags| command_line(G::INFO.name, flags);
        let is_untouched = self.history.moves().is_empty() && !self.had_help();
        let (progress, result) = match &self.state {
            State::Over(ending) => (Progress::Finished, ending.messages.clone()),
            _ if is_untouched => (Progress::Untouched, self.game().conclusion()),
            _ => (Progress::Begun, self.game().conclusion()),
        };

        let mut sign_off = Vec::new();
        let mut daily_line = None;
        if let Some(flags) = &setup.level_flags {
            sign_off.push(format!("Share this level: {}", command(flags)));
        }
        match (setup.seed, &self.state) {
            (Some(Seed::Random(seed)), _) => {
                sign_off.push(format!("Replay it: {} --seed {seed}", command(&setup.flags)));
            }
            (Some(Seed::Daily(date)), State::Over(ending)) => {
                let verb = if ending.outcome == Outcome::Won { "won in" } else { "lost after" };
                let moves = counted(self.history.moves().len(), G::INFO.move_noun);
                let help = if self.had_help() { ", with help" } else { "" };
                let line = format!("{}, {date}: {verb} {moves}{help}", command(&setup.flags));
                sign_off.extend(["A line to share, with no spoilers:".to_owned(), line.clone()]);
                daily_line = Some(line);
            }
            _ => {}
        }
        Summary {
            progress,
            result,
            replay: command_line(G::INFO.name, &setup.replay_flags()),
            daily_line,
            sign_off: sign_off.iter().map(|line| Tone::Normal.message(line)).collect(),
        }
    }
}
