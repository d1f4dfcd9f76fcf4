//! The games to go on with: one on the home screen, and all of them on a page of their own.

use console::truncate_str;

use super::Site;
use crate::engine::{
    Action, Address, AttemptRow, Confirmation, Layout, Only, Part, Pending, Query, Seed, Shape,
    Tile, Tone, View,
};
use crate::games;
use crate::games::daily::is_daily;

pub(super) const HELP: &str =
    "A game that you leave is saved. Continue it here, or just start the same game again.";

impl Site {
    /// Returns the saved games that are begun or were dealt at random, the latest first.
    pub(super) fn saved(&self) -> Vec<AttemptRow> {
        let is_dealt = |row: &AttemptRow| {
            matches!(row.seed, Some(Seed::Random(_)))
                && games::info(&row.setup.game).is_ok_and(|it| it.genre.is_saved_when_opened())
        };
        self.context.saved().into_iter().filter(|row| row.is_begun || is_dealt(row)).collect()
    }

    /// Offers one saved game, so that the rows below stay in view, and a link to the others.
    pub(super) fn continue_row(&self, unfinished: &[AttemptRow]) -> Option<Part> {
        let today = self.context.today();
        let is_todays =
            |saved: &AttemptRow| saved.date() == Some(today) && is_daily(&saved.command);
        let is_solved = |saved: &AttemptRow| {
            let wins =
                Query { setup: Some(&saved.setup), ..self.context.own_attempts() }.only(Only::Won);
            self.controller.sessions(&self.context).all(|it| it.attempt.id != saved.id)
                && games::info(&saved.setup.game).is_ok_and(|game| !game.genre.needs_seed())
                && self.context.history.has(wins)
        };
        let others: Vec<_> = unfinished.iter().filter(|saved| !is_todays(saved)).collect();
        let latest = others.iter().find(|saved| !is_solved(saved)).map(|saved| {
            let label = format!("Continue: {}", truncate_str(&title(saved), 40, "…"));
            Tile::button(label, &format!("{}.", title(saved)), Action::Go(saved.address()))
        });
        let about = "Go on with any of your saved games, or dismiss one.";
        let all =
            Tile::button(format!("{} saved", unfinished.len()), about, Action::Go(Address::Saved));
        (!others.is_empty()).then(|| Part::grid(Shape::Buttons, latest.into_iter().chain([all])))
    }

    /// Offers the pack that was opened last, so that a pupil who has strayed finds the homework
    /// again.
    pub(super) fn pack_row(&self) -> Option<Part> {
        let pack = self.context.packs.iter().rfind(|pack| pack.run().is_none())?;
        let label = format!("Pack: {}", truncate_str(&pack.title, 24, "…"));
        let tile = Tile::button(label, "Back to its puzzles.", Action::Go(pack.id()?.map()));
        Some(Part::grid(Shape::Buttons, [tile]))
    }

    pub(super) fn saved_games(&self) -> View {
        let unfinished = self.saved();
        let card = |saved: &AttemptRow| {
            let dismiss = saved.address().with_pending(Some(Pending::Asked(Confirmation::Dismiss)));
            let tiles = [
                Tile::button("Continue", "Go on where you stopped.", Action::Go(saved.address())),
                Tile::button("Dismiss", "See it, and drop it.", Action::Go(dismiss)),
            ];
            let parts = vec![Part::grid(Shape::Buttons, tiles)];
            Part::Card { title: title(saved), summary: String::new(), game: None, parts }
        };
        let mut board: Vec<_> = unfinished.iter().map(card).collect();
        if board.is_empty() {
            board.push(Part::text(Tone::Normal.message("No game is saved.")));
        }
        View {
            address: Address::Saved,
            title: "Saved games".to_owned(),
            help: vec![Tone::Normal.message(HELP)],
            board,
            layout: Layout::List,
            focus: unfinished.first().map(|saved| Action::Go(saved.address())),
            ..View::default()
        }
    }
}

/// Names a saved game, as in "Calculator, Campaign, level 2".
fn title(saved: &AttemptRow) -> String {
    let game = games::info(&saved.setup.game).map_or(&*saved.setup.game, |game| game.title);
    let day = saved.date().map(|day| format!(", {day}")).unwrap_or_default();
    format!("{game}, {}{day}", games::name_of(&saved.command))
}
