//! A game's ways to play, each with a sentence.

use crate::engine::{Action, Address, Context, GameCommand, Layout, Part, Shape, Tile, Tone, View};
use crate::error::{Error, Result};
use crate::games::{self, Preset, PresetKind, run};

pub(super) fn view(
    command: GameCommand,
    left_by: Option<Action>,
    context: &Context,
) -> Result<View> {
    let listing = games::listings().find(|listing| listing.command() == command);
    let listing = listing.ok_or(Error::NotFound("page"))?;
    let game = listing.info;
    let tile = |preset: &Preset| {
        let is_begun = preset.kind == PresetKind::Run && run::unfinished(game, context).is_some();
        let about = if is_begun { "Go on with the run that you have begun." } else { preset.about };
        Tile::button(preset.label, about, Action::Go(Address::play(game.command(preset.flags))))
    };
    let mut tiles: Vec<_> = listing.presets.iter().map(tile).collect();
    let form = Action::Go(Address::Options(command.clone()));
    tiles.push(Tile::button("Options", "Set the rules yourself.", form));
    let chosen = tiles.iter().find(|tile| tile.action == left_by).or(tiles.first());
    Ok(View {
        address: Address::Ways(command),
        title: format!("{}: ways to play", game.title),
        game: Some(game),
        help: vec![Tone::Normal.message(listing.about)],
        focus: chosen.and_then(|tile| tile.action.clone()),
        board: vec![Part::grid(Shape::List, tiles)],
        layout: Layout::Menu,
        ..View::default()
    })
}
