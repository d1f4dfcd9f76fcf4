//! A finished try, step by step: the game in hand, or one from the list of past games.

use super::Site;
use crate::engine::{
    Action, Address, Context, Control, Key, Launch, Layout, Outcome, Overlay, PackId, Pane, Part,
    Phase, Review, ReviewedMove, Role, Seed, Session, Stage, Tone, Try, TryId, VerdictRow, View,
    excerpt,
};
use crate::error::{Error, Result};
use crate::games::packs;
use crate::text::numbers::counted;

/// A longer list is cut down to the moves around the one on the board.
const MAX_ROWS: usize = 100;

const NOT_OPEN: &str = "The review of this puzzle is not open yet.";

impl Site {
    pub(super) fn review(
        &mut self,
        id: TryId,
        is_listed: bool,
        step: Option<usize>,
    ) -> Result<View> {
        if is_listed || !self.take_up(id)? || !self.in_hand().is_over() {
            return self.review_listed(id, step);
        }
        if !self.may_review() {
            return Err(Error::illegal(NOT_OPEN));
        }
        let is_told = self.is_trick_told || self.is_pupil;
        let (open, context) = self.current();
        let mut view = view(&mut open.session, step, is_told, context)?;
        open.session.show_answer(context);
        view.controls.extend(self.onward_controls());
        Ok(View { address: Address::Review { id, is_listed, step }, ..view })
    }

    /// Of the game in hand.
    pub(super) fn may_review(&self) -> bool {
        let session = self.in_hand();
        match session.attempt.puzzle.place_in_set() {
            Some((_, number)) if self.is_pupil => self.tricks_shown.contains(&number),
            _ => session.may_show_answer(),
        }
    }

    /// Whether a stored try is a loss in a pack that has no hints.
    fn withholds_answer(&mut self, attempt: &Try, launch: &Launch) -> bool {
        let pack = launch.flags.get("id").filter(|_| launch.game == PackId::GAME);
        let pack = pack.and_then(|id| packs::find(id.parse().ok()?, &mut self.context).ok());
        attempt.outcome != Some(Outcome::Won)
            && pack.is_some_and(|pack| pack.set().is_ok_and(|it| !it.file.allows_help))
    }

    fn review_listed(&mut self, id: TryId, step: Option<usize>) -> Result<View> {
        let session = match self.listed.take() {
            Some(session) if session.attempt.id == id && step.is_some() => session,
            _ => {
                let (attempt, launch) =
                    self.file.finished_try(id)?.ok_or(Error::NotFound("past game"))?;
                if launch.is_some_and(|launch| self.withholds_answer(&attempt, &launch)) {
                    return Err(Error::illegal(NOT_OPEN));
                }
                Session::resume(attempt, &mut self.context)?
            }
        };
        let Try { player, puzzle, outcome, .. } = &session.attempt;
        let is_own = self.context.is_own(&session.attempt);
        let today = Seed::Daily(self.context.today());
        if puzzle.seed.map(Seed::number) == Some(today.number())
            && !is_own
            && self.day(self.context.today()).is_to_play(puzzle)
        {
            return Err(Error::illegal("That is today's game. Play it yourself first."));
        }
        self.context.see_answer(puzzle, true);
        let is_news = !(is_own && *outcome == Some(Outcome::Won));
        let player = player.trim().to_owned();

        let mut view = view(self.listed.insert(session), step, self.is_trick_told, &self.context)?;
        if is_news && step.is_none() && !self.context.settings.player.no_save {
            let cost = "This shows the answer, so your own tries at it are not ranked from now on.";
            view.messages.insert(0, Tone::Normal.message(cost));
        }
        let address = Address::Review { id, is_listed: true, step };
        Ok(View { address, title: format!("{}, played by {player}", view.title), ..view })
    }
}

/// With no `step`, the review has just been opened.
pub fn view(
    session: &mut Session,
    step: Option<usize>,
    is_told: bool,
    context: &Context,
) -> Result<View> {
    let mut review = session.review(context)?.clone();
    let mut stage = Stage::Review;
    if let Some(untold) = review.untold.take().filter(|_| !is_told) {
        (review, stage) = (*untold, Stage::Over);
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
        game: Some(puzzle.info().name),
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

/// The trick, the moves and the conclusion, with the move at index `current` picked out.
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
