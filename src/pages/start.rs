//! The page that asks what a command leaves open, before any game can start.

use super::{pick, read_number};
use crate::engine::{Address, GameCommand, Part, Shape, Tile, Tone, View};
use crate::error::{Error, Result};
use crate::games::{self, Start};

/// Asks for the number that a command lacks.
pub(super) fn view(command: GameCommand) -> Result<View> {
    let game = games::named(&command.game)?;
    let Start::Ask(question) = &game.start else { return Err(Error::NotFound("page")) };
    let choose = |&number: &u32| pick(number as usize);
    let tiles = question.suggestions.iter().map(|number| Tile::button(number, "", choose(number)));
    let lead = format!("{}.", game.summary);
    Ok(View {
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
    })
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
