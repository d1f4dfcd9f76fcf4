//! A finished attempt, step by step: the current game, or one from the list of past games.

use super::Site;
use super::today::Day;
use crate::engine::{
    Action, Address, Attempt, AttemptId, Context, Control, Key, Layout, Outcome, Overlay, Pane,
    Part, Phase, Review, ReviewedMove, Role, Seed, Session, Stage, Tone, VerdictRow, View, excerpt,
};
use crate::error::{Error, Result};
use crate::text::numbers::counted;

/// A longer list is cut down to the moves around the one on the board.
const MAX_ROWS: usize = 100;

const NOT_OPEN: &str = "The review of this puzzle is not open yet.";

impl Site {
    /// Opens a review, which marks its answer as seen.
    pub(super) fn enter_review(
        &mut self,
        id: AttemptId,
        is_listed: bool,
        step: Option<usize>,
    ) -> Result<Address> {
        let is_own = !is_listed
            && self.controller.resume(id, &mut self.context)?
            && self.controller.current().is_over();
        if !is_own {
            self.enter_listed(id, step)?;
        } else if self.may_review() {
            self.controller.see_current_answer(&self.context);
        } else {
            return Err(Error::illegal(NOT_OPEN));
        }
        Ok(Address::Review { id, is_listed: !is_own, step })
    }

    fn enter_listed(&mut self, id: AttemptId, step: Option<usize>) -> Result<()> {
        let session = match self.listed.take() {
            Some(session) if session.attempt.id == id && step.is_some() => session,
            _ => {
                let row = self.context.history.row(id).filter(|row| row.outcome.is_some());
                self.controller
                    .restore(row.ok_or(Error::NotFound("past game"))?, &mut self.context)?
            }
        };
        if !session.may_show_answer() {
            return Err(Error::illegal(NOT_OPEN));
        }
        let Attempt { player, puzzle, .. } = &session.attempt;
        let today = self.context.today();
        if puzzle.seed.map(Seed::number) == Some(Seed::Daily(today).number())
            && !self.context.is_own(player)
            && Day::read(today, &self.context).is_to_play(puzzle)
        {
            return Err(Error::illegal("That is today's game. Play it yourself first."));
        }
        self.controller.see_answer(puzzle, &self.context);
        self.listed = Some(session);
        Ok(())
    }

    /// Whether the player may open the review of the current attempt.
    pub(super) fn may_review(&self) -> bool {
        let session = self.controller.current();
        match session.attempt.puzzle.place() {
            Some(place) if self.is_pupil => self.tricks_shown.contains(&place.number),
            _ => session.may_show_answer(),
        }
    }

    pub(super) fn review(
        &mut self,
        id: AttemptId,
        is_listed: bool,
        step: Option<usize>,
    ) -> Result<View> {
        let (address, context) = (Address::Review { id, is_listed, step }, &self.context);
        let is_told = self.is_trick_revealed || self.is_pupil;
        let Some(session) = self.listed.as_mut().filter(|_| is_listed) else {
            let mut view = view(self.controller.current_mut(), step, is_told, context)?;
            view.controls.extend(self.onward_controls());
            return Ok(View { address, ..view });
        };
        let mut view = view(session, step, is_told, context)?;
        let Attempt { player, outcome, .. } = &session.attempt;
        let is_news = !(context.is_own(player) && *outcome == Some(Outcome::Won));
        if is_news && step.is_none() && !context.is_guest() {
            let cost = "This shows the answer, so from now on you play this puzzle just for fun.";
            view.messages.insert(0, Tone::Normal.message(cost));
        }
        let whose = if context.is_own(player) {
            String::new()
        } else {
            format!(", played by {}", context.display_name(player))
        };
        Ok(View { address, title: format!("{}{whose}", view.title), ..view })
    }
}

/// Shows a review after `step` moves. With no `step`, it has just been opened.
pub fn view(
    session: &mut Session,
    step: Option<usize>,
    is_told: bool,
    context: &Context,
) -> Result<View> {
    let mut review = session.review(context)?.clone();
    let mut stage = Stage::Review;
    if let Some(without_trick) = review.without_trick.take().filter(|_| !is_told) {
        (review, stage) = (*without_trick, Stage::Over);
    }
    let (moves, puzzle) = (session.attempt.moves(), &session.attempt.puzzle);
    let step = step.map(|step| step.min(moves.len()));
    let shown = step.unwrap_or(moves.len());
    let better = review.moves.get(shown).and_then(|reviewed| reviewed.better.as_ref());
    let mut view = session.game.after(&moves[..shown])?.view(Overlay {
        hinted: better.map(|better| &better.chosen),
        played: moves.get(shown).copied(),
        ..Overlay::at(stage)
    });
    view.freeze();
    view.board.push(Part::legend(vec![(Role::Played, "played"), (Role::Hinted, "better")]));

    let caption = match (step, review.moves.get(shown)) {
        (None, _) => Tone::Aside
            .message("The arrows step through the game.")
            .on_touch("Step through the game, move by move."),
        (_, Some(reviewed)) => Tone::Normal.message(describe(shown, reviewed)),
        (_, None) => Tone::Normal.message("This is how the game ended."),
    };
    // The steps go round, so that the first arrow works in either direction.
    let steps = moves.len() + 1;
    let current = if step.is_some() { Pane::Board } else { Pane::Side };
    let mut controls = vec![
        Control::new(Key::Left, "previous", Action::Step((shown + steps - 1) % steps)),
        Control::new(Key::Right, "next", Action::Step((shown + 1) % steps)),
    ];
    if stage != Stage::Review {
        controls.insert(0, Control::new(Key::Char('t'), "tell the trick", Action::Reveal));
    }
    Ok(View {
        title: format!("Review: {}", puzzle.title()),
        game: Some(puzzle.info()),
        help: view.help,
        board: view.board,
        side: verdicts(&review, step, puzzle.info().move_noun),
        layout: Layout::Reading { first: Pane::Side, current },
        messages: vec![caption],
        controls,
        phase: Phase::GameOver,
        ..View::default()
    })
}

/// Lists the trick, the moves and the conclusion, with the move at index `current` picked out.
fn verdicts(review: &Review, current: Option<usize>, move_noun: &str) -> Vec<Part> {
    let shown = excerpt(review.moves.len(), current.unwrap_or(0), MAX_ROWS);
    let hidden = review.moves.len() - shown.len();
    let row = |index: usize| VerdictRow {
        verdict: review.moves[index].verdict,
        text: describe(index, &review.moves[index]),
        is_current: current == Some(index),
        action: Action::Step(index),
    };
    let mut parts = vec![Part::text(Tone::Heading.message(&review.trick))];
    parts.push(Part::Verdicts(shown.map(row).collect()));
    if hidden > 0 {
        let more = format!("({} not shown.)", counted(hidden, &format!("other {move_noun}")));
        parts.push(Part::text(Tone::Aside.message(more)));
    }
    parts.push(Part::Text(review.conclusion.clone()));
    parts
}

fn describe(index: usize, ReviewedMove { text, better, .. }: &ReviewedMove) -> String {
    let better = better.as_ref().map(|better| format!(" Better: {}.", better.word));
    format!("({}) {text}{}", index + 1, better.unwrap_or_default())
}
