//! One game in progress: its moves, hints, undo, its end and its review.

mod history;
mod map;
mod record;
mod views;

use self::history::History;
use super::course::Map;
use super::{
    Action, Context, Control, Game, Hint, Illegal, Key, Medium, Message, Outcome, Page, Progress,
    Report, Review, Summary, Tone, Transition, View, command,
};
use crate::error::Result;
use crate::rules::Cancel;
use crate::text::numbers::counted;

pub struct Session<G: Game> {
    history: History<G>,
    state: State<G::Move>,
    used_hint: bool,
    used_undo: bool,
    /// A review, or giving up, has shown the answer.
    saw_answer: bool,
    /// While this is shown, the game waits under it.
    map: Option<Map>,
}

enum State<Move> {
    Playing { hinted: Option<Move> },
    Over(Ending<Move>),
}

struct Ending<Move> {
    outcome: Outcome,
    messages: Vec<Message>,
    /// Kept once it is made, since it may take a long search.
    review: Option<Review<Move>>,
    showing: Showing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Showing {
    Result,
    Review,
    /// The review, with the board after this many moves.
    Step(usize),
}

impl<G: Game> Session<G> {
    pub fn start(game: G, context: &mut Context) -> Box<dyn Page> {
        let mut session = Self {
            history: History::new(game),
            state: State::Playing { hinted: None },
            used_hint: false,
            used_undo: false,
            saw_answer: false,
            map: None,
        };
        let has_board = context.medium == Medium::Board;
        if !has_board {
            context.say([Tone::Heading.message(session.view().title)]);
            context.say(session.game().introduction());
        }
        context.say(session.game().greeting());
        session.moved(context);
        if !has_board && session.prompt().is_some() {
            let names = command::names(G::INFO.typed_rewind);
            context.say([Tone::Aside.message(format!("You can also type {names}."))]);
        }
        if has_board && session.game().course().is_some_and(|course| course.starts_on_map) {
            context.messages.retain(|message| message.tone == Tone::Warning);
            session.open_map(context);
        }
        Box::new(session)
    }

    fn game(&self) -> &G {
        self.history.game()
    }

    fn play(&mut self, action: Action, context: &mut Context) -> Result<()> {
        match action {
            Action::Line(line) if line.is_empty() => {}
            Action::Line(line) => match command::parse(&line, G::INFO.typed_rewind) {
                Some(command) => self.play(command?, context)?,
                None => {
                    context.say(self.history.play_line(&line)?);
                    self.moved(context);
                }
            },
            Action::Help => {
                context.say(self.help());
                context.say(command::explanations(G::INFO.typed_rewind));
            }
            Action::Hint => self.hint(context)?,
            Action::Undo(count) => self.undo(count, context)?,
            Action::Restart => self.undo(usize::MAX, context)?,
            Action::GiveUp => self.give_up(context)?,
            _ => {}
        }
        Ok(())
    }

    /// What follows any change of position.
    fn moved(&mut self, context: &mut Context) {
        self.state = State::Playing { hinted: None };
        if context.medium != Medium::Board {
            context.say(self.history.reply());
            context.say(self.game().describe().map(|text| Tone::Normal.message(text)));
        }
        if let Some(outcome) = self.game().outcome() {
            self.finish(outcome, self.game().conclusion(), context);
        }
    }

    fn hint(&mut self, context: &mut Context) -> Result<()> {
        let hint = self.game().hint(context.cancel());
        context.check_cancelled()?;
        self.used_hint = true;
        let text = match hint {
            Hint::Try { best, reason } => {
                self.state = State::Playing { hinted: Some(best.chosen) };
                format!("Try {}: {reason}", best.word)
            }
            Hint::NoMoveWins { reason } => format!("No move wins {reason}"),
            Hint::TakeBack { moves: count, reason } => {
                let how = match (context.medium, count) {
                    (Medium::Board, _) => String::new(),
                    (_, 1) => ": type undo".to_owned(),
                    _ => format!(": type undo {count}"),
                };
                let moves = counted(count, G::INFO.move_noun);
                let reason = reason.map(|reason| format!(" {reason}")).unwrap_or_default();
                format!(
                    "No move wins from here.{reason} Take back {moves} to be in with a chance{how}."
                )
            }
            Hint::Unknown => {
                "Try undo: there are too many positions to search from here.".to_owned()
            }
        };
        context.say([Tone::Hint.message(text)]);
        Ok(())
    }

    fn undo(&mut self, count: usize, context: &mut Context) -> Result<(), Illegal> {
        let made = self.history.moves().len();
        let count = count.min(made);
        let has_given_up = matches!(self.state, State::Over(_)) && self.game().outcome().is_none();
        if count == 0 && !has_given_up {
            return Err(Illegal("There is nothing to take back yet.".to_owned()));
        }
        self.used_undo = true;
        self.used_hint |= self.saw_answer;
        self.history.rewind_to(made - count);
        if count > 0 {
            let moves = counted(count, G::INFO.move_noun);
            context.say([Tone::Normal.message(format!("Took back {moves}."))]);
        }
        self.moved(context);
        Ok(())
    }

    fn give_up(&mut self, context: &mut Context) -> Result<(), Illegal> {
        let refusal = || Illegal("Nobody gives up in this game. Play on, or quit.".to_owned());
        let answer = self.game().answer().ok_or_else(refusal)?;
        self.saw_answer = true;
        let messages = vec![Tone::Lost.message("You lose: you gave up."), answer];
        self.finish(Outcome::Lost, messages, context);
        Ok(())
    }

    fn finish(&mut self, outcome: Outcome, mut messages: Vec<Message>, context: &mut Context) {
        // Stored before the end is told, so that whoever has seen the end can count on it.
        let played = self.played(outcome, context.player());
        if let Some(score) = context.store(&played).then_some(played.score).flatten() {
            let score = score.describe(G::INFO.move_noun);
            messages.push(Tone::Won.message(format!("New personal best: {score}!")));
        }
        context.say(messages.clone());
        self.state =
            State::Over(Ending { outcome, messages, review: None, showing: Showing::Result });
    }
}

impl<G: Game> Page for Session<G> {
    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        if self.map.is_some() {
            return self.pick_on_map(action, context);
        }
        // Whatever the player does next, the computer has its turn first.
        if self.game().awaits_reply() {
            context.say(self.history.reply());
            self.moved(context);
        }
        let game = self.history.game();
        match (&mut self.state, action) {
            (State::Over(ending), Action::Back) if ending.showing != Showing::Result => {
                ending.showing = Showing::Result;
            }
            (_, Action::Back) if game.course().is_some() => self.open_map(context),
            (_, Action::Back) => return Ok(Transition::Home),
            (State::Over(ending), Action::Review) => {
                let review = ending.review.take().unwrap_or_else(|| game.review(context.cancel()));
                context.check_cancelled()?;
                (ending.review, ending.showing) = (Some(review), Showing::Review);
                self.saw_answer = true;
            }
            (State::Over(ending), Action::Step(step)) if ending.review.is_some() => {
                ending.showing = Showing::Step(step.min(self.history.moves().len()));
            }
            (State::Over(_), Action::NextGame(index)) => {
                if let Some(next) = game.next_games().get(index) {
                    let next = (next.start)(game, context)?;
                    return Ok(Transition::Play(Self::start(next, context)));
                }
            }
            (State::Over(_), action @ (Action::Undo(_) | Action::Restart))
            | (State::Playing { .. }, action) => self.play(action, context)?,
            (State::Over(_), _) => {}
        }
        Ok(Transition::Stay)
    }

    fn view(&self) -> View {
        if let Some(map) = &self.map {
            return map.view();
        }
        let mut view = match &self.state {
            State::Playing { hinted } => self.playing_view(*hinted),
            State::Over(ending) => match (&ending.review, ending.showing) {
                (Some(review), Showing::Review) => self.review_view(review, None, ending.outcome),
                (Some(review), Showing::Step(step)) => {
                    self.review_view(review, Some(step), ending.outcome)
                }
                _ => self.result_view(ending),
            },
        };
        if self.game().course().is_some() && view.controls.iter().all(|it| it.key != Key::Esc) {
            view.controls.push(Control::new(Key::Esc, "map", Action::Back));
        }
        view
    }

    fn help(&self) -> Vec<Message> {
        match self.map {
            Some(_) => vec![Tone::Normal.message(map::HELP)],
            None => self.game().help(),
        }
    }

    fn prompt(&self) -> Option<String> {
        matches!(self.state, State::Playing { .. }).then(|| self.game().prompt())
    }

    fn summary(&self) -> Option<Summary> {
        // A game under the map's cursor is not one that the player has left.
        Some(self.summarize()).filter(|it| self.map.is_none() || it.progress != Progress::Untouched)
    }

    fn digest(&self, cancel: &Cancel) -> Option<Report> {
        let State::Over(ending) = &self.state else { return None };
        Some(match &ending.review {
            Some(review) => review.digest.clone(),
            None => self.game().review(cancel).digest,
        })
    }
}
