//! The one turn loop: it asks, answers, and offers what comes next.

mod command;
mod excerpt;
mod game;
mod scorekeeper;
mod seed;
mod setup;
mod sitting;

pub use self::excerpt::excerpt;
pub use self::game::{Game, Hint, Offer, Rewind, Sequel};
pub use self::scorekeeper::Scorekeeper;
pub use self::seed::Seed;
pub use self::setup::{Measure, Setup};
use self::sitting::Sitting;
use crate::error::Result;
pub use crate::store::scores::Outcome;
use crate::ui::plain::{Page, Screen};

/// Runs games for one player.
pub struct Host {
    pub screen: Screen,
    pub scores: Scorekeeper,
}

impl Host {
    /// Plays one game. Gives the further game that the player asked for, if any.
    pub fn play<G: Game>(&mut self, game: G, always_review: bool) -> Result<Option<Sequel>> {
        let mut sitting = Sitting::new(game);
        self.screen.tell(|page| sitting.open(page))?;
        loop {
            let turns = self.take_turns(&mut sitting);
            // Stored before the end is told, so that whoever has seen the end can count on it.
            let result = sitting.result(self.scores.player());
            let personal_best =
                result.filter(|played| self.scores.keep(played)).and_then(|played| played.merit);
            if let Err(stop) = turns {
                self.screen.tell(|page| sitting.abandon(&stop, page))?;
                return Err(stop);
            }
            self.screen.tell(|page| {
                sitting.game.conclude(page);
                if let Some(merit) = personal_best {
                    page.cheer(format!(
                        "New personal best: {}!",
                        merit.describe(sitting.game.setup().game.move_noun())
                    ));
                }
                if always_review {
                    sitting.review(page);
                }
                sitting.sign_off(page);
            })?;
            match self.make_offers(&mut sitting, always_review)? {
                Offer::Undo => self.screen.tell(|page| sitting.undo(1, page))?,
                Offer::Restart => self.screen.tell(|page| sitting.undo(usize::MAX, page))?,
                Offer::Sequel(sequel) => return Ok(Some(sequel)),
                Offer::Review | Offer::Leave => return Ok(None),
            }
        }
    }

    fn take_turns<G: Game>(&mut self, sitting: &mut Sitting<G>) -> Result<()> {
        while sitting.game.outcome().is_none() {
            let answer = self.screen.ask(&sitting.game.question())?;
            self.screen.tell(|page| sitting.respond(&answer, page))?;
        }
        Ok(())
    }

    /// Shows the review if it is asked for, then gives the offer that the player took.
    fn make_offers<G: Game>(
        &mut self,
        sitting: &mut Sitting<G>,
        mut reviewed: bool,
    ) -> Result<Offer> {
        while self.screen.is_drawn() {
            let mut offers = sitting.game.offers(reviewed);
            offers.retain(|(_, offer)| !(reviewed && *offer == Offer::Review));
            offers.push(("Stop for now", Offer::Leave));
            self.screen.tell(Page::gap)?;
            match self.screen.choose("What next?", &offers, 0)? {
                Offer::Review => self.screen.tell(|page| sitting.review(page))?,
                offer => return Ok(offer),
            }
            reviewed = true;
        }
        Ok(Offer::Leave)
    }
}
