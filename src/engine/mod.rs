//! The one turn loop: it asks, answers, and offers what comes next.

mod command;
mod excerpt;
mod game;
mod scorekeeper;
mod seed;
mod session;
mod setup;

pub use self::excerpt::excerpt;
pub use self::game::{Game, Hint, NextGame, Offer, Rewind};
pub use self::scorekeeper::Scorekeeper;
pub use self::seed::Seed;
use self::session::Session;
pub use self::setup::{Measure, Setup};
use crate::error::Result;
pub use crate::store::scores::Outcome;
use crate::ui::plain::{Console, Printer};

/// Runs games for one player.
pub struct Host {
    pub console: Console,
    pub scores: Scorekeeper,
}

impl Host {
    /// Plays one game. Gives the further game that the player asked for, if any.
    pub fn play<G: Game>(&mut self, game: G, always_review: bool) -> Result<Option<NextGame>> {
        let mut session = Session::new(game);
        self.console.tell(|out| session.open(out))?;
        loop {
            let turns = self.take_turns(&mut session);
            // Stored before the end is told, so that whoever has seen the end can count on it.
            let result = session.result(self.scores.player());
            let personal_best =
                result.filter(|played| self.scores.keep(played)).and_then(|played| played.score);
            if let Err(error) = turns {
                self.console.tell(|out| session.abandon(&error, out))?;
                return Err(error);
            }
            self.console.tell(|out| {
                session.game.conclude(out);
                if let Some(merit) = personal_best {
                    out.cheer(format!(
                        "New personal best: {}!",
                        merit.describe(session.game.setup().game.move_noun())
                    ));
                }
                if always_review {
                    session.review(out);
                }
                session.sign_off(out);
            })?;
            match self.make_offers(&mut session, always_review)? {
                Offer::Undo => self.console.tell(|out| session.undo(1, out))?,
                Offer::Restart => self.console.tell(|out| session.undo(usize::MAX, out))?,
                Offer::NextGame(sequel) => return Ok(Some(sequel)),
                Offer::Review | Offer::Leave => return Ok(None),
            }
        }
    }

    fn take_turns<G: Game>(&mut self, session: &mut Session<G>) -> Result<()> {
        while session.game.outcome().is_none() {
            let answer = self.console.ask(&session.game.question())?;
            self.console.tell(|out| session.respond(&answer, out))?;
        }
        Ok(())
    }

    /// Shows the review if it is asked for, then gives the offer that the player took.
    fn make_offers<G: Game>(
        &mut self,
        session: &mut Session<G>,
        mut reviewed: bool,
    ) -> Result<Offer> {
        while self.console.is_drawn() {
            let mut offers = session.game.offers(reviewed);
            offers.retain(|(_, offer)| !(reviewed && *offer == Offer::Review));
            offers.push(("Stop for now", Offer::Leave));
            self.console.tell(Printer::gap)?;
            match self.console.choose("What next?", &offers, 0)? {
                Offer::Review => self.console.tell(|out| session.review(out))?,
                offer => return Ok(offer),
            }
            reviewed = true;
        }
        Ok(Offer::Leave)
    }
}
