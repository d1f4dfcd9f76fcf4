//! A game's own board, with the controls and messages of the state that it is in.

use super::history::History;
use super::record::to_share;
use super::{Ending, Session};
use crate::engine::{
    Action, Control, Game, Key, Layout, Outcome, Overlay, Pane, Part, Phase, Review, Role, Stage,
    Tone, View,
};
use crate::rules::Limits;

impl<G: Game> Session<G> {
    pub(super) fn playing_view(&self, hinted: Option<G::Move>) -> View {
        let game = self.game();
        let mut view = game.view(Overlay { stage: Stage::Playing, hinted, played: None });
        if game.awaits_reply() {
            view.freeze();
            view.phase = Phase::AwaitingReply;
        }
        if self.is_just_resumed {
            view.controls.push(Control::new(Key::AFRESH, "afresh", Action::Afresh));
        }
        view.controls.push(Control::new(Key::HINT, "hint", Action::Hint));
        view.controls.extend(rewinds());
        if game.answer().is_some() {
            view.controls.push(Control::new(Key::GIVE_UP, "give up", Action::GiveUp));
        }
        view
    }

    pub(super) fn result_view(&self, ending: &Ending<G::Move>) -> View {
        let mut view = self.game().view(Overlay { stage: Stage::Over, hinted: None, played: None });
        view.freeze();
        let mut controls = self.next_games(ending.outcome);
        controls.insert(1, Control::new(Key::REVIEW, "review", Action::Review));
        controls.extend(rewinds());
        let daily_line = ending.daily_line.as_deref().map(to_share);
        let messages = ending.messages.iter().cloned().chain(daily_line).collect();
        View { controls, messages, phase: Phase::GameOver, ..view }
    }

    pub(super) fn lesson_view(&self, limits: &Limits) -> View {
        let game = self.game().example();
        let mut view = game.view(Overlay { stage: Stage::Review, hinted: None, played: None });
        view.freeze();
        let texts = [game.review(limits).trick].into_iter().chain(game.answer().map(|it| it.text));
        let notes = texts.map(|text| Tone::Normal.message(text)).collect();
        View { title: view.title, board: view.board, notes, ..View::default() }
    }

    /// Enter comes first. If no other game follows on it, it starts this one again.
    pub(super) fn next_games(&self, outcome: Outcome) -> Vec<Control> {
        let games = self.game().next_games().into_iter().enumerate();
        let mut controls: Vec<_> = games
            .map(|(index, next)| Control::new(next.key, next.label, Action::NextGame(index)))
            .collect();
        if controls.first().is_none_or(|control| control.key != Key::Enter) {
            let label = if outcome == Outcome::Won { "play it again" } else { "try again" };
            controls.insert(0, Control::new(Key::Enter, label, Action::Restart));
        }
        controls
    }
}

impl<G: Game> History<G> {
    /// With no `step`, the review has just been opened.
    pub(super) fn review_view(
        &self,
        review: &Review<G::Move>,
        step: Option<usize>,
        next_games: Vec<Control>,
    ) -> View {
        let moves = self.moves();
        let shown = step.unwrap_or(moves.len());
        let better = review.moves.get(shown).and_then(|reviewed| reviewed.better.as_ref());
        let mut view = self.after(&moves[..shown]).view(Overlay {
            stage: Stage::Review,
            hinted: better.map(|better| better.chosen),
            played: moves.get(shown).copied(),
        });
        view.freeze();
        view.board.push(Part::legend(vec![(Role::Played, "played"), (Role::Hinted, "better")]));

        // The steps go round, so that the first arrow works in either direction.
        let steps = moves.len() + 1;
        let mut controls = vec![
            Control::new(Key::Left, "previous", Action::Step((shown + steps - 1) % steps)),
            Control::new(Key::Right, "next", Action::Step((shown + 1) % steps)),
        ];
        controls.extend(next_games);
        controls.push(Control::new(Key::Esc, "back", Action::Back));
        let invitation = || Tone::Aside.message("The arrows step through the game.");
        let current = if step.is_some() { Pane::Board } else { Pane::Side };
        View {
            title: format!("Review: {}", view.title),
            board: view.board,
            side: review.parts(step, G::INFO.move_noun),
            layout: Layout::Reading { first: Pane::Side, current },
            messages: vec![step.map_or_else(invitation, |step| review.caption(step))],
            controls,
            phase: Phase::GameOver,
            ..View::default()
        }
    }
}

fn rewinds() -> [Control; 2] {
    [
        Control::new(Key::UNDO, "undo", Action::Undo(1)),
        Control::new(Key::RESTART, "restart", Action::Restart),
    ]
}
