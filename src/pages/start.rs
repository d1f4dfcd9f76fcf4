//! The page that asks what a command leaves open, before any game can start.

use super::{pick, read_number};
use crate::engine::{Action, Address, GameCommand, Part, Shape, Tile, Tone, View};
use crate::error::Result;
use crate::games::{self, Definition, Preset, Question, Start};

pub(super) fn preset_tile(game: &Definition, preset: &Preset) -> Tile {
    Tile::button(
        preset.label,
        preset.about,
        Action::Go(Address::play(game.info.command(preset.flags))),
    )
}

pub(super) fn view(command: GameCommand) -> Result<View> {
    let game = games::named(&command.game)?;
    Ok(match &game.start {
        Start::Ask(asked) => question(game, command, asked),
        Start::Play | Start::Presets => presets(game),
    })
}

/// Lists the presets of a game whose bare command leaves the choice open.
fn presets(game: &Definition) -> View {
    let tiles: Vec<_> = game.presets.iter().map(|preset| preset_tile(game, preset)).collect();
    View {
        address: Address::play(GameCommand::bare(game.info.name)),
        title: game.info.title.to_owned(),
        game: Some(game.info),
        help: tiles
            .iter()
            .map(|it| Tone::Item.message(format!("{}: {}", it.label, it.about)))
            .collect(),
        focus: tiles.first().and_then(|tile| tile.action.clone()),
        lead: format!("{}.", game.summary),
        board: vec![Part::grid(Shape::Buttons, tiles)],
        ..View::default()
    }
}

/// Asks for the number that a command lacks.
fn question(game: &Definition, command: GameCommand, question: &Question) -> View {
    let choose = |&number: &u32| pick(number as usize);
    let tiles = question.suggestions.iter().map(|number| Tile::button(number, "", choose(number)));
    let lead = format!("{}.", game.summary);
    View {
        address: Address::play(command),
        title: game.info.title.to_owned(),
        game: Some(game.info),
        help: vec![Tone::Normal.message(&lead), Tone::Normal.message(question.text)],
        lead,
        board: vec![
            Part::text(Tone::Heading.message(question.text)),
            Part::Entry { digits: question.max.to_string().len(), verb: "Start" },
            Part::grid(Shape::Buttons, tiles),
        ],
        messages: vec![
            Tone::Aside.message("Type a number and Enter, or pick one.").keyboard_only(),
        ],
        focus: question.suggestions.first().map(choose),
        ..View::default()
    }
}

pub(super) fn answer(command: GameCommand, line: &str) -> Result<Address> {
    match &games::named(&command.game)?.start {
        Start::Ask(question) if !line.is_empty() => {
            let number = read_number(line, question.max as usize)?;
            Ok(Address::play(command.with(question.flag, number)))
        }
        _ => Ok(Address::play(command)),
    }
}
