//! What outlasts a game: its row in the score file, and the lines that replay or share it.

use jiff::Timestamp;

use super::{Ending, Session, Showing, State};
use crate::engine::setup::{command_line, printed_command};
use crate::engine::{
    Context, Game, Measure, Medium, Message, Outcome, Progress, Seed, Summary, Tone,
};
use crate::store::scores::{Finished, Played, Score, Unfinished};
use crate::text::numbers::joined;

impl<G: Game> Session<G> {
    pub(super) fn had_help(&self) -> bool {
        self.history.used_hint() || self.history.used_undo()
    }

    pub(super) fn finish(
        &mut self,
        outcome: Outcome,
        mut messages: Vec<Message>,
        context: &mut Context,
    ) {
        // Stored before the end is told, so that whoever has seen the end can count on it.
        let (played, setup) = (self.played(outcome, context), self.game().setup());
        let (score, puzzle) = (played.score, setup.puzzle(G::INFO.name));
        let receipt = context.store(Finished { played, attempt: self.attempt, puzzle });
        (self.is_in_file, self.is_repeat) = (false, self.is_repeat || receipt.is_repeat);
        if let Some(score) = score.filter(|_| receipt.is_personal_best) {
            let score = score.describe(G::INFO.move_noun);
            messages.push(Tone::Won.message(format!("New personal best: {score}!")));
        }
        context.say(messages.clone());

        let mut daily_line = None;
        if let Some(Seed::Daily(date)) = setup.seed {
            let line = self.daily_line(date, outcome, &receipt, &context.limits);
            context.daily_lines.push(line.clone());
            if context.medium == Medium::Board {
                context.say([to_share(&line)]);
            }
            daily_line = Some(line);
        }
        let (review, showing) = (None, Showing::Result);
        self.state = State::Over(Ending { outcome, messages, daily_line, review, showing });
        if context.settings.review {
            self.note_answer_seen(context);
        }
    }

    /// A game with a seed needs no note: a second try at a seed is never ranked.
    pub(super) fn note_answer_seen(&self, context: &mut Context) {
        let setup = self.game().setup();
        if setup.is_level {
            context.note_answer_seen(G::INFO.name, setup.command(G::INFO.name));
        }
    }

    pub(super) fn begun(&self) -> Unfinished {
        let setup = self.game().setup();
        Unfinished {
            attempt: self.attempt,
            game: G::INFO.name.to_owned(),
            player: self.player.clone(),
            setup: setup.command(G::INFO.name),
            seed: setup.seed.map(|seed| seed.number().to_string()),
            day: setup.seed.and_then(Seed::date).map(|date| date.to_string()),
        }
    }

    fn played(&self, outcome: Outcome, context: &mut Context) -> Played {
        let (setup, moves) = (self.game().setup(), self.history.moves());
        let (score, has_jumped) = match setup.measure {
            Measure::FewestMoves => (Some(Score::of_moves(moves.len())), false),
            Measure::LadderLevel(number) => (
                Some(Score::of_ladder_level(number)),
                !context.settings.player.no_save
                    && number > context.first_unsolved_level(G::INFO.name),
            ),
            Measure::Nothing => (None, false),
        };
        let is_chosen = matches!(setup.seed, Some(Seed::Chosen(_)));
        let begun = self.begun();
        Played {
            game: begun.game,
            player: begun.player,
            time: format!("{:.0}", Timestamp::now()),
            setup: begun.setup,
            seed: begun.seed,
            moves: joined(moves, " "),
            outcome,
            used_hint: self.history.used_hint(),
            used_undo: self.history.used_undo(),
            ranked: !(self.had_help() || is_chosen || has_jumped),
            board: command_line(G::INFO.name, &setup.flags),
            score: score.filter(|_| outcome == Outcome::Won),
            day: begun.day,
            saw_answer: false,
        }
    }

    pub(super) fn summarize(&self) -> Summary {
        let setup = self.game().setup();
        let command = |flags: &[String]| printed_command(G::INFO.name, flags);
        let (progress, result) = match &self.state {
            State::Over(ending) => (Progress::Finished, ending.messages.clone()),
            _ if self.history.events().is_empty() => (Progress::Untouched, Vec::new()),
            _ => (Progress::Begun, Vec::new()),
        };

        let mut sign_off = Vec::new();
        // The day's game can still be finished later, so neither its answer nor its seed is told.
        let is_open_daily =
            progress != Progress::Finished && setup.seed.and_then(Seed::date).is_some();
        let replay = if is_open_daily { setup.launch_flags() } else { setup.replay_flags() };
        if progress != Progress::Finished && !is_open_daily {
            sign_off.extend(self.game().parting_words());
        }
        if let Some(flags) = &setup.level_flags {
            sign_off.push(format!("Share this {}: {}", G::INFO.puzzle_noun, command(flags)));
        }
        if let Some(Seed::Random(seed)) = setup.seed {
            sign_off.push(format!("Replay it: {} --seed {seed}", command(&setup.flags)));
        }
        if let State::Over(Ending { daily_line: Some(line), .. }) = &self.state {
            sign_off.extend(["A line to share, with no spoilers:".to_owned(), line.clone()]);
        }
        Summary {
            progress,
            result,
            replay: command(&replay),
            launch: command(&setup.launch_flags()),
            saved_as: self.is_in_file.then_some(self.attempt),
            sign_off: sign_off.iter().map(|line| Tone::Normal.message(line)).collect(),
        }
    }
}

/// On a board, where no line above it says what it is.
pub(super) fn to_share(line: &str) -> Message {
    Tone::Normal.message(format!("To share: {line}"))
}
