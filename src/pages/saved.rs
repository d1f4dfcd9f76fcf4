//! The games to go on with: one on the home screen, and all of them on a page of their own.

use console::truncate_str;

use super::Site;
use super::today::{BEGUN, is_daily};
use crate::engine::{
    Action, Address, Info, Layout, PackId, Part, Parting, Pending, Run, Shape, Tile, Tone, View,
};
use crate::games;
use crate::games::packs::run;
use crate::store::scores::Saved;

pub(super) const HELP: &str =
    "A game that you leave is saved. Continue it here, or just start the same game again.";

impl Site {
    /// The packs and runs to go on with, and one game, so that the games below stay in view.
    pub(super) fn continue_rows(&self, unfinished: &[Saved]) -> Vec<Part> {
        let mut packs = Vec::from_iter(self.latest_pack());
        packs.extend(games::GAMES.iter().filter_map(|game| self.unfinished_run(game)));
        let is_in_packs = |saved: &Saved| saved.launch.game == PackId::GAME && !packs.is_empty();
        let today = self.context.today();
        let is_todays = |saved: &Saved| saved.day == Some(today) && is_daily(&saved.launch);
        let is_solved = |saved: &Saved| {
            self.open_game(saved.id).is_none()
                && games::named(&saved.setup.game).is_ok_and(|game| game.hides_nothing)
                && self.file.has_won(self.context.player(), &saved.setup).unwrap_or(false)
        };
        let others: Vec<_> =
            unfinished.iter().filter(|saved| !is_todays(saved) && !is_in_packs(saved)).collect();
        let latest = others.iter().find(|saved| !is_solved(saved)).map(|saved| {
            let label = format!("Continue: {}", truncate_str(&title(saved), 40, "…"));
            Tile::button(label, &format!("{}.", title(saved)), Action::Go(saved.address()))
        });
        let about = "Go on with any of your saved games, or dismiss one.";
        let all =
            Tile::button(format!("{} saved", unfinished.len()), about, Action::Go(Address::Saved));
        let mut rows = Vec::new();
        if !others.is_empty() {
            rows.push(Part::grid(Shape::Buttons, latest.into_iter().chain([all])));
        }
        if !packs.is_empty() {
            rows.push(Part::grid(Shape::Buttons, packs));
        }
        rows
    }

    /// So that a pupil who has strayed finds the homework again.
    fn latest_pack(&self) -> Option<Tile> {
        let pack = self.context.packs.iter().rfind(|pack| Run::of(pack).is_none())?;
        let label = format!("Pack: {}", truncate_str(&pack.title, 24, "…"));
        Some(Tile::button(label, "Back to its puzzles.", Action::Go(pack.id()?.map())))
    }

    fn unfinished_run(&self, game: &'static Info) -> Option<Tile> {
        let run = Run { game, seed: run::unfinished(game, &self.context)? };
        let label = format!("{}: {}", game.title, run::NAME);
        Some(Tile::button(label, BEGUN, Action::Go(Address::play(run.launch()))))
    }

    pub(super) fn saved_games(&self) -> View {
        let unfinished = self.unfinished();
        let card = |saved: &Saved| {
            let dismiss = saved.address().with_pending(Some(Pending::Asked(Parting::Dismiss)));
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

/// "Calculator, Campaign, level 2".
fn title(saved: &Saved) -> String {
    let game = games::named(&saved.setup.game).map_or(&*saved.setup.game, |game| game.title);
    let day = saved.day.map(|day| format!(", {day}")).unwrap_or_default();
    format!("{game}, {}{day}", games::name_of(&saved.launch))
}
