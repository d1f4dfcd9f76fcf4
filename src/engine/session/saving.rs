//! Saves a game as it is played, and goes on with one that was saved.

use super::history::History;
use super::{Session, State};
use crate::engine::catalog::rebuild;
use crate::engine::setup::command_line;
use crate::engine::{Context, Game, Key, Medium, Page, Seed, Tone};
use crate::error::{Error, Result};
use crate::store::scores::{Change, Saved};
use crate::text::numbers::joined;

impl<G: Game> Session<G> {
    pub(super) fn save(&mut self, context: &mut Context) {
        if context.settings.player.no_save || !matches!(self.state, State::Playing { .. }) {
            return;
        }
        let change = if context.medium == Medium::Board {
            let (launch, events) = (launch(self.game()), joined(self.history.events(), " "));
            Change::Save(Saved { begun: self.begun(), launch, events })
        } else if !self.is_in_file && self.counts_tries() {
            Change::Begin(self.begun())
        } else {
            return;
        };
        context.keep(change);
        self.is_in_file = true;
    }

    /// Whether only the first try counts, so that one which is left must be remembered.
    fn counts_tries(&self) -> bool {
        matches!(self.game().setup().seed, Some(Seed::Chosen(_) | Seed::Daily(_)))
    }

    /// The saved game that starting `game` should go on with.
    pub(super) fn find_saved(game: &G, context: &mut Context) -> Option<Box<dyn Page>> {
        let mut saved = context.saved_games().into_iter();
        let found = match game.course().filter(|course| !course.is_picked) {
            Some(course) => {
                let stops = (course.stops)();
                let setups: Vec<_> =
                    stops.iter().map(|stop| command_line(G::INFO.name, &stop.flags)).collect();
                saved.find(|saved| setups.contains(&saved.begun.setup))
            }
            None => {
                let (setup, launch) = (game.setup(), launch(game));
                let day = setup.seed.and_then(Seed::date).map(|date| date.to_string());
                let is_any_deal = matches!(setup.seed, Some(Seed::Random(_)));
                saved.find(|saved| {
                    (saved.launch == launch && saved.begun.day == day)
                        && (is_any_deal || saved.begun.setup == setup.command(G::INFO.name))
                })
            }
        };
        Self::resume(&found?, context).ok()
    }

    pub fn resume(saved: &Saved, context: &mut Context) -> Result<Box<dyn Page>> {
        let Saved { begun, launch, events } = saved;
        let seed = Seed::stored(begun.seed.as_deref(), begun.day.as_deref());
        let in_place = rebuild::<G>(launch, seed, context).ok();
        // The level's file may be gone, or a seed may give another level in this version.
        let game = match in_place.filter(|game| game.setup().command(G::INFO.name) == begun.setup) {
            Some(game) => game,
            None => rebuild(&begun.setup, seed, context)?,
        };
        let history = History::replay(game, events)
            .map_err(|cause| Error::Failed(format!("the saved game is damaged. {cause}")))?;
        let mut session = Self {
            attempt: begun.attempt,
            is_in_file: true,
            is_just_resumed: true,
            ..Self::new(history, context)
        };
        session.warn_of_repeat(context);
        let welcome = format!(
            "This is where you stopped. To start afresh{}, press {}.",
            if session.counts_tries() && !session.is_repeat {
                " and give up your first try"
            } else {
                ""
            },
            Key::AFRESH
        );
        context.say([Tone::Normal.message(welcome)]);
        session.moved(context);
        Ok(Box::new(session))
    }

    /// A new try in place of this one, and with a new deal unless the seed is fixed.
    pub(super) fn afresh(&self, context: &mut Context) -> Result<Box<dyn Page>> {
        let game = match self.game().setup().seed {
            Some(Seed::Random(_)) => rebuild(&launch(self.game()), None, context)?,
            _ => self.game().restarted(),
        };
        context.keep(match self.counts_tries() {
            true => Change::Begin(self.begun()),
            false => Change::Forget(self.attempt),
        });
        Ok(Self::begin(game, context))
    }

    pub(super) fn warn_of_repeat(&mut self, context: &mut Context) {
        let begun = self.begun();
        let is_told =
            begun.day.is_some() || (self.counts_tries() && context.medium == Medium::Board);
        if is_told && context.is_repeat(&begun) {
            self.is_repeat = true;
            let text = "You have tried this game before, and only your first try counts.";
            context.say([Tone::Normal.message(text)]);
        }
    }
}

fn launch<G: Game>(game: &G) -> String {
    command_line(G::INFO.name, &game.setup().launch_flags())
}
