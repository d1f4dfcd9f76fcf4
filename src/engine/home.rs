//! The home screen: every game with its presets, and the other pages.

use super::options::{OptionsPage, SettingsPage};
use super::{Action, Catalog, Message, Page, Part, Role, Shape, Tile, Tone, View};

/// The pages that `Action::Open` counts: each game's options, the tools, then the settings.
pub fn pages(catalog: Catalog) -> Vec<Box<dyn Page>> {
    let options = catalog.games.iter().map(|game| Box::new(OptionsPage::new(game)) as _);
    let tools = catalog.tools.iter().map(|tool| (tool.page)());
    options.chain(tools).chain([Box::new(SettingsPage::new()) as _]).collect()
}

/// `unfinished` is the title of the game to go back to.
pub fn view(catalog: Catalog, player: &str, unfinished: Option<String>, focus: Action) -> View {
    let mut board = vec![unfinished.map_or_else(logo, |title| {
        let about = "Go on with the game that you left.";
        let resume = Tile::button(format!("Continue: {title:.26}"), about, Action::Resume);
        Part::grid(Shape::Buttons, [resume])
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

fn logo() -> Part {
    let letter =
        |(index, letter)| Tile::new(letter, if index < 3 { Role::Rival } else { Role::Yours });
    Part::grid(Shape::Squares(vec![8]), "NUMGAMES".chars().enumerate().map(letter))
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
