//! The home screen: every game with its presets, and the other pages.

use super::options::{OptionsPage, SettingsPage};
use super::{Action, Catalog, Message, Page, Part, Progress, Role, Shape, Tile, Tone, View};

/// The pages that `Action::Open` counts: each game's options, the tools, then the settings.
pub fn pages(catalog: Catalog) -> Vec<Box<dyn Page>> {
    let options = catalog.games.iter().map(|game| Box::new(OptionsPage::new(game)) as _);
    let tools = catalog.tools.iter().map(|tool| (tool.page)());
    options.chain(tools).chain([Box::new(SettingsPage::new()) as _]).collect()
}

/// `open_game` is the title of the game to go back to, and how far it has got.
pub fn view(
    catalog: Catalog,
    player: &str,
    open_game: Option<(String, Progress)>,
    last_choice: &Action,
) -> View {
    let is_unfinished = open_game.as_ref().is_some_and(|(_, it)| *it != Progress::Finished);
    let focus = if is_unfinished { Action::Resume } else { last_choice.clone() };
    let mut board = vec![open_game.map_or_else(logo, |(title, _)| {
        let (lead, about) = match is_unfinished {
            true => ("Continue", "It is kept until you start another."),
            false => ("Last game", "See its end and its review again."),
        };
        let label = format!("{lead}: {}", short_title(&title));
        Part::grid(Shape::Buttons, [Tile::button(label, about, Action::Resume)])
    })];

    for (game, entry) in catalog.games.iter().enumerate() {
        let presets = entry.info.presets.iter().enumerate().map(|(preset, details)| {
            Tile::button(details.label, details.about, Action::Preset { game, preset })
        });
        let options = Tile::button("Options", "Set the rules yourself.", Action::Open(game));
        let parts = vec![
            Part::text(Tone::Aside.message(entry.info.summary)),
            Part::grid(Shape::Buttons, presets.chain([options])),
        ];
        board.push(Part::Card { title: entry.info.title.to_owned(), parts });
    }

    let others = catalog.tools.iter().map(|tool| (tool.label.to_owned(), tool.about));
    let settings = (format!("Player: {player:.16}"), "Change who is playing, and what is kept.");
    let buttons = (others.chain([settings]).zip(catalog.games.len()..))
        .map(|((label, about), page)| Tile::button(label, about, Action::Open(page)));
    board.push(Part::grid(Shape::Buttons, buttons));

    View { title: "numgames".to_owned(), board, focus: Some(focus), ..View::default() }
}

/// "Calculator" for "Calculator, ladder level 3".
fn short_title(title: &str) -> &str {
    title.split([',', ':']).next().unwrap_or(title)
}

fn logo() -> Part {
    let letters = "NUMGAMES".chars().map(|letter| Tile::new(letter, Role::Ornament));
    Part::grid(Shape::Squares(vec![8]), letters)
}

pub fn help() -> Vec<Message> {
    [
        "Each game hides a trick. Play a few rounds, look for it, and then open the review, which \
         gives it away.",
        "Pick a game with the arrows and Enter, or click it. Options sets its rules.",
    ]
    .map(|text| Tone::Normal.message(text))
    .into()
}
