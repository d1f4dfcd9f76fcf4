//! One game in progress: its moves, hints, undo, its end and its review.

mod history;
mod map;
mod record;
mod saving;
mod share;
mod stored;
mod views;

use self::history::History;
pub use self::stored::StoredGame;
use super::course::Map;
use super::{
    Action, Context, Control, Game, Hint, Illegal, Key, Medium, Message, Outcome, Page, Progress,
    Report, Review, Seed, Summary, Tone, Transition, View, command,
};
use crate::error::Result;
use crate::rules::Limits;
use crate::store::scores::AttemptId;
use crate::text::numbers::counted;

pub struct Session<G: Game> {
    history: History<G>,
    state: State<G::Move>,
    player: String,
    attempt: AttemptId,
    /// Whether the score file holds this try as unfinished.
    is_in_file: bool,
    is_just_resumed: bool,
    /// The player has tried this seed before.
    is_repeat: bool,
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
    daily_line: Option<String>,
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
    fn new(history: History<G>, context: &Context) -> Self {
        Self {
            history,
            state: State::Playing { hinted: None },
            player: context.player(),
            attempt: AttemptId::random(),
            is_in_file: false,
            is_just_resumed: false,
            is_repeat: false,
            saw_answer: false,
            map: None,
        }
    }

    /// Goes on with a saved try at the same game, if there is one.
    pub fn start(game: G, context: &mut Context) -> Box<dyn Page> {
        Self::find_saved(&game, context).unwrap_or_else(|| Self::begin(game, context))
    }

    fn begin(game: G, context: &mut Context) -> Box<dyn Page> {
        let mut session = Self::new(History::new(game), context);
        let has_board = context.medium == Medium::Board;
        if !has_board {
            context.say([Tone::Heading.message(session.view().title)]);
            context.say(session.game().introduction());
        }
        context.say(session.game().greeting());
        session.warn_of_repeat(context);
        // Leaving would show the answer, so the try counts from here.
        let is_chosen = matches!(session.game().setup().seed, Some(Seed::Chosen(_)));
        if !has_board && is_chosen && session.game().parting_words().is_some() {
            session.save(context);
        }
        session.moved(context);
        if !has_board && session.prompt().is_some() {
            let names = command::names(G::INFO.typed_rewind);
            context.say([Tone::Aside.message(format!("You can also type {names}."))]);
        }
        if has_board && session.game().course().is_some_and(|it| it.starts_on_map && !it.is_picked)
        {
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
            Action::Pick(tile) => {
                if let Some(messages) = self.history.pick(tile)? {
                    context.say(messages);
                    self.moved(context);
                }
            }
            Action::Help => {
                context.say(self.help());
                context.say(command::explanations(G::INFO.typed_rewind));
            }
            Action::Hint => self.hint(context)?,
            Action::Undo(count) => self.take_back(Some(count), context)?,
            Action::Restart => self.take_back(None, context)?,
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
            self.finish(outcome, self.game().conclusion(outcome), context);
        }
    }

    fn hint(&mut self, context: &mut Context) -> Result<()> {
        let hint = self.game().hint(&context.limits);
        context.check_cancelled()?;
        self.history.note_hint();
        self.note_answer_seen(context);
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

    /// With no count, it restarts.
    fn take_back(&mut self, moves: Option<usize>, context: &mut Context) -> Result<(), Illegal> {
        let is_over = matches!(self.state, State::Over(_));
        let has_given_up = is_over && self.game().outcome().is_none();
        // Giving up is the first thing to take back.
        let count = moves.map_or(usize::MAX, |count| count.saturating_sub(has_given_up.into()));
        let count = count.min(self.history.moves().len());
        if count == 0 && !has_given_up {
            // Lets go of any tiles that were picked.
            self.history.rewind_to(self.history.moves().len());
            return Err(Illegal("There is nothing to take back yet.".to_owned()));
        }
        self.is_repeat |= is_over;
        if std::mem::take(&mut self.saw_answer) {
            self.history.note_hint();
        }
        match moves {
            Some(_) => self.history.undo(count),
            None => self.history.restart(),
        }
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
        let messages = vec![Tone::Lost.message("You lose: you gave up."), answer];
        self.finish(Outcome::Lost, messages, context);
        self.show_answer(context);
        Ok(())
    }

    fn show_answer(&mut self, context: &mut Context) {
        self.saw_answer = true;
        self.note_answer_seen(context);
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
                let review = ending.review.take().unwrap_or_else(|| game.review(&context.limits));
                context.check_cancelled()?;
                (ending.review, ending.showing) = (Some(review), Showing::Review);
                self.show_answer(context);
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
            (State::Playing { .. }, Action::Afresh) if self.is_just_resumed => {
                return Ok(Transition::Play(self.afresh(context)?));
            }
            (State::Over(_), action @ (Action::Undo(_) | Action::Restart))
            | (State::Playing { .. }, action) => {
                let events = self.history.events().len();
                self.play(action, context)?;
                if self.history.events().len() > events {
                    self.is_just_resumed = false;
                    self.save(context);
                }
            }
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
                (Some(review), Showing::Review) => {
                    self.history.review_view(review, None, self.next_games(ending.outcome))
                }
                (Some(review), Showing::Step(step)) => {
                    self.history.review_view(review, Some(step), self.next_games(ending.outcome))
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

    fn lesson(&self, limits: &Limits) -> Option<View> {
        Some(self.lesson_view(limits))
    }

    fn digest(&self, limits: &Limits) -> Option<Report> {
        let State::Over(ending) = &self.state else { return None };
        Some(match &ending.review {
            Some(review) => review.digest.clone(),
            None => self.game().review(limits).digest,
        })
    }
}
