//! The home screen: the games to go on with, every game with its presets, and the other pages.

use super::options::{OptionsPage, SettingsPage};
use super::{
    Action, Catalog, Context, Days, GameEntry, Message, Page, Part, Progress, Role, Shape, Tile,
    Tone, View,
};
use crate::error::Result;
use crate::store::scores::Saved;

/// So many fit on one row. Any other is resumed by starting it again.
const MAX_TO_CONTINUE: usize = 3;

pub struct Home {
    catalog: Catalog,
    pub last_choice: Action,
    /// The latest first, without the game that is open.
    saved: Vec<(&'static GameEntry, Saved)>,
    days: Days,
}

/// The names of the pages that `Action::Open` counts: each game's options, the tools, the settings.
pub fn page_names(catalog: Catalog) -> impl Iterator<Item = &'static str> {
    let games = catalog.games.iter().map(|game| game.info.name);
    games.chain(catalog.tools.iter().map(|tool| tool.name)).chain(["player"])
}

pub fn new_page(catalog: Catalog, index: usize, context: &Context) -> Box<dyn Page> {
    // A browser can name no file, and leaves no review in a terminal.
    let hidden: &[_] = if context.is_remote { &["file", "review"] } else { &[] };
    match (catalog.games.get(index), index.checked_sub(catalog.games.len())) {
        (Some(game), _) => Box::new(OptionsPage::new(game, hidden)),
        (_, Some(tool)) if tool < catalog.tools.len() => (catalog.tools[tool].page)(),
        _ => Box::new(SettingsPage::new(hidden)),
    }
}

impl Home {
    pub fn new(catalog: Catalog) -> Self {
        let last_choice = Action::Preset { game: 0, preset: 0 };
        Self { catalog, last_choice, saved: Vec::new(), days: Days::default() }
    }

    pub fn refresh(&mut self, open_game: Option<&dyn Page>, context: &Context) {
        let open = open_game.and_then(|game| game.summary()?.saved_as);
        let with_game = |saved: Saved| {
            Some((self.catalog.games.iter().find(|it| it.info.name == saved.begun.game)?, saved))
        };
        let saved = context.saved_games().into_iter().filter(|it| Some(it.begun.attempt) != open);
        self.saved = saved.filter_map(with_game).take(MAX_TO_CONTINUE).collect();
        self.days = context.days();
    }

    pub fn resume(&self, index: usize, context: &mut Context) -> Result<Option<Box<dyn Page>>> {
        self.saved.get(index).map(|(game, saved)| (game.resume)(saved, context)).transpose()
    }

    pub fn view(&self, player: &str, open_game: Option<&dyn Page>) -> View {
        let progress = open_game.and_then(|game| Some(game.summary()?.progress));
        let earlier = self.earlier_games(open_game.zip(progress));
        let focus = match progress {
            Some(Progress::Untouched | Progress::Begun) => Action::Resume,
            None if !self.saved.is_empty() => Action::Continue(0),
            _ => self.last_choice.clone(),
        };
        let mut board =
            vec![if earlier.is_empty() { logo() } else { Part::grid(Shape::Buttons, earlier) }];
        board.extend((0..self.catalog.games.len()).map(|index| self.card(index)));

        let others = self.catalog.tools.iter().map(|tool| (tool.label.to_owned(), tool.about));
        let settings =
            (format!("Player: {:.16}", player.trim()), "Change who is playing, and what is kept.");
        let buttons = (others.chain([settings]).zip(self.catalog.games.len()..))
            .map(|((label, about), page)| Tile::button(label, about, Action::Open(page)));
        board.push(Part::grid(Shape::Buttons, buttons));
        board.extend([Part::text(Tone::Normal.message(self.today())), self.days.calendar()]);
        View { title: "numgames".to_owned(), board, focus: Some(focus), ..View::default() }
    }

    fn earlier_games(&self, open_game: Option<(&dyn Page, Progress)>) -> Vec<Tile> {
        let open = open_game.map(|(game, progress)| {
            let title = game.view().title;
            let (lead, about) = match progress {
                Progress::Finished => ("Last game", "See its end and its review again.".to_owned()),
                _ => ("Continue", format!("{title}.")),
            };
            Tile::button(format!("{lead}: {}", short_title(&title)), &about, Action::Resume)
        });
        let saved = self.saved.iter().enumerate().map(|(index, (game, saved))| {
            let day = saved.begun.day.as_ref().map(|day| format!(", {day}")).unwrap_or_default();
            let name = format!("{}{day}", (game.name_of)(&saved.launch));
            let is_alike =
                self.saved.iter().filter(|(it, _)| it.info.name == game.info.name).count() > 1;
            let label = if is_alike { &name } else { game.info.title };
            let about = format!("{}: {name}.", game.info.title);
            Tile::button(format!("Continue: {label:.22}"), &about, Action::Continue(index))
        });
        open.into_iter().chain(saved).take(MAX_TO_CONTINUE).collect()
    }

    fn card(&self, game: usize) -> Part {
        let info = &self.catalog.games[game].info;
        let presets = info.presets.iter().enumerate().map(|(preset, details)| {
            let action = Action::Preset { game, preset };
            match details.is_daily() && self.days.is_done(info.name) {
                true => {
                    let about = "Done for today. Another try is not ranked.";
                    Tile::button(format!("{} ✓", details.label), about, action)
                }
                false => Tile::button(details.label, details.about, action),
            }
        });
        let options = Tile::button("Options", "Set the rules yourself.", Action::Open(game));
        let parts = vec![Part::grid(Shape::Buttons, presets.chain([options]))];
        Part::Card { title: info.title.to_owned(), summary: info.summary, parts }
    }

    fn today(&self) -> String {
        let infos = self.catalog.games.iter().map(|game| &game.info);
        let dailies = infos.filter(|info| info.has_daily());
        let done = dailies.clone().filter(|info| self.days.is_done(info.name)).count();
        format!("Dailies: {done} of {} done. {}", dailies.count(), self.days.describe_streak())
    }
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
        "A game that you leave is saved. Continue it here, or just start the same game again.",
        "A daily game is the same for everyone, and your first try is the one that counts. \
         Finish any of them, won or lost, to keep your streak of days.",
    ]
    .map(|text| Tone::Normal.message(text))
    .into()
}
