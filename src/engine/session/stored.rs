//! A game from the score file, played again to be judged or reviewed.

use super::history::History;
use crate::engine::catalog::rebuild;
use crate::engine::comparison::Judgement;
use crate::engine::{Action, Context, Game, Message, Page, Review, Seed, Transition, View};
use crate::error::{Error, Result};
use crate::store::scores::Played;

pub struct StoredGame<G: Game> {
    history: History<G>,
    review: Review<G::Move>,
    player: String,
    step: Option<usize>,
}

impl<G: Game> StoredGame<G> {
    fn replay(played: &Played, context: &mut Context) -> Result<Self> {
        let game = rebuild::<G>(&played.setup, Seed::stored(played.seed.as_deref(), None), context);
        let history = History::replay(game?, &played.moves)
            .map_err(|cause| Error::Failed(format!("the stored game is damaged. {cause}")))?;
        let review = history.game().review(&context.limits);
        context.check_cancelled()?;
        Ok(Self { history, review, player: played.player.clone(), step: None })
    }

    pub fn judge(played: &Played, context: &mut Context) -> Result<Judgement> {
        let Self { history, review, .. } = Self::replay(played, context)?;
        let verdicts = review.moves.iter().map(|reviewed| reviewed.verdict).collect();
        Ok(Judgement { verdicts, gave_up: history.game().outcome().is_none() })
    }

    pub fn open(played: &Played, context: &mut Context) -> Result<Box<dyn Page>> {
        let page = Self::replay(played, context)?;
        if let Some(puzzle) = page.history.game().setup().puzzle(G::INFO.name) {
            context.note_answer_seen(G::INFO.name, puzzle);
        }
        Ok(Box::new(page))
    }
}

impl<G: Game> Page for StoredGame<G> {
    fn handle(&mut self, action: Action, _: &mut Context) -> Result<Transition> {
        match action {
            Action::Step(step) => self.step = Some(step.min(self.history.moves().len())),
            Action::Back => return Ok(Transition::Home),
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn view(&self) -> View {
        let view = self.history.review_view(&self.review, self.step, Vec::new());
        View { title: format!("{}, played by {}", view.title, self.player.trim()), ..view }
    }

    fn help(&self) -> Vec<Message> {
        self.history.game().help()
    }
}
