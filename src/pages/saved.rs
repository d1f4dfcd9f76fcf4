//! The games to go on with: one on the home screen, and all of them on a page of their own.

use crate::engine::{
    Action, Address, AttemptRow, Confirmation, Context, Layout, Only, Part, Pending, Query, Seed,
    Shape, SideAction, Tile, Tone, View,
};
use crate::games;
use crate::games::daily::is_daily;
use crate::teaching::packs;
use crate::text::dates;

pub(super) const HELP: &str =
    "A game that you leave is saved. Continue it here, or just start the same game again.";

/// Returns the saved games that are begun or were dealt at random, the latest first.
pub(super) fn all(context: &Context) -> Vec<AttemptRow> {
    let is_dealt = |row: &AttemptRow| {
        matches!(row.seed, Some(Seed::Random(_)))
            && games::info(&row.setup.game).is_ok_and(|game| game.genre.is_saved_when_opened())
    };
    context.saved().into_iter().filter(|row| row.is_begun || is_dealt(row)).collect()
}

/// Offers the latest saved game, other than one of today's or a level that has been won since.
pub(super) fn continue_entry(context: &Context) -> Option<Tile> {
    let is_todays =
        |row: &AttemptRow| row.date() == Some(context.today()) && is_daily(&row.command);
    let is_won_since = |row: &AttemptRow| {
        let wins = Query { setup: Some(&row.setup), ..context.own_attempts() }.only(Only::Won);
        games::info(&row.setup.game).is_ok_and(|game| !game.genre.needs_seed())
            && context.history.rows(wins).iter().any(|win| win.time >= row.time)
    };
    let saved = all(context);
    let mut others = saved.iter().filter(|row| !is_todays(row)).peekable();
    others.peek()?;
    let Some(latest) = others.find(|row| !is_won_since(row)) else {
        return Some(Tile::button(
            "Saved games",
            "Go on with one, or dismiss it.",
            Action::Go(Address::Saved),
        ));
    };
    let about = games::with_title(&latest.setup, name(latest, context)) + ".";
    Some(Tile {
        aside: Some(SideAction::new("Others", "all saved games", Action::Go(Address::Saved))),
        ..Tile::button("Continue", &about, Action::Go(latest.address()))
    })
}

/// Offers the pack that was opened last, so that a pupil who has strayed finds the homework again.
pub(super) fn pack_entry(context: &Context) -> Option<Tile> {
    let pack = context.packs.iter().rfind(|pack| pack.run().is_none())?;
    Some(Tile::button("Your pack", &pack.title, Action::Go(pack.id()?.map())))
}

pub(super) fn view(context: &Context) -> View {
    let saved = all(context);
    let tile = |row: &AttemptRow| {
        let dismiss = row.address().with_pending(Some(Pending::Asked(Confirmation::Dismiss)));
        Tile {
            aside: Some(SideAction::new("Dismiss", "dismiss it", Action::Go(dismiss))),
            ..Tile::button(
                games::listed_title(&row.setup),
                &name(row, context),
                Action::Go(row.address()),
            )
        }
    };
    let list = if saved.is_empty() {
        Part::text(Tone::Normal.message("No game is saved."))
    } else {
        Part::grid(Shape::List, saved.iter().map(tile))
    };
    View {
        address: Address::Saved,
        title: "Saved games".to_owned(),
        help: vec![Tone::Normal.message(HELP)],
        board: vec![list],
        layout: Layout::Menu,
        focus: saved.first().map(|row| Action::Go(row.address())),
        ..View::default()
    }
}

/// Names a saved game within its kind, as in "Campaign, level 2".
fn name(row: &AttemptRow, context: &Context) -> String {
    let day = row.date().map(|day| format!(", {}", dates::with_year(day))).unwrap_or_default();
    let in_pack = row.place.and_then(|place| {
        let title = packs::title_of(place.pack, context)?;
        Some(format!("{title}, puzzle {}", place.number))
    });
    in_pack.unwrap_or_else(|| games::name_of(&row.command) + &day)
}
