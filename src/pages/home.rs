//! The home screen: Today, the game to go on with, and every game with its presets.

use super::calendar::Calendar;
use super::today;
use super::{Site, play, saved};
use crate::engine::{
    Action, Address, Control, Flags, Info, Key, Launch, Part, ScoresTab, Session, Shape, Tile,
    Tone, View,
};
use crate::games::GAMES;

const HELP: [&str; 3] = [
    "Each game hides a trick. Play a few rounds, look for it, and then open the review.",
    "Each game can be played in several ways, and its Options set the rules.",
    saved::HELP,
];

impl Site {
    pub(super) fn home(&self, left_by: Option<Action>) -> View {
        let (day, calendar) =
            (self.day(self.context.today()), Calendar::read(&self.file, &self.context));
        let onward = Action::Go(day.onward());
        let results = day
            .is_done()
            .then(|| Tile::button("Results", "The day's card, to share.", onward.clone()));
        let unfinished = self.unfinished();
        let dailies = self.day_tiles(&day, &unfinished);
        let mut board = vec![Part::Card {
            title: format!("Today: {}", day.progress()),
            summary: calendar.describe_streak(),
            game: None,
            parts: vec![Part::grid(Shape::Buttons, dailies.into_iter().chain(results))],
        }];
        board.extend(self.continue_row(&unfinished));
        board.extend(GAMES.iter().map(|game| card(game)));
        board.extend([Part::grid(Shape::Buttons, self.other_pages()), calendar.part()]);

        let label = if day.is_done() { "today's results" } else { "play today's next" };
        let mut view = View {
            title: "numgames".to_owned(),
            help: HELP.iter().chain(&today::HELP).map(|text| Tone::Normal.message(text)).collect(),
            board,
            controls: vec![Control::new(Key::Char('t'), label, onward.clone())],
            ..View::default()
        };
        // Whoever comes back is at the game that they left unfinished, or else at their button.
        let left = self.open_games().next().map(|open| &open.session).filter(|it| !it.is_over());
        let was_playing =
            matches!(left_by, None | Some(Action::Go(Address::Play { .. } | Address::Options(_))));
        // Today's tiles name no try.
        let resume =
            left.filter(|_| was_playing).into_iter().flat_map(|Session { attempt, .. }| {
                [attempt.address(), Address::play(attempt.puzzle.launch())].map(Action::Go)
            });
        let is_offered = |it: &Action| view.tiles().any(|tile| tile.action.as_ref() == Some(it));
        view.focus = resume.chain(left_by).find(is_offered).or(Some(onward));
        view
    }

    fn other_pages(&self) -> Vec<Tile> {
        let unsaved = if self.context.settings.player.no_save { " (no save)" } else { "" };
        let player = format!("Player: {:.16}{unsaved}", self.context.player().trim());
        let last = self.open_games().find(|open| open.session.is_over());
        let last = last.map(|open| {
            ("Last game", "See its end and its review again.", open.session.attempt.address())
        });
        let pages = [
            (
                "Estimator",
                "See what makes a calculator puzzle hard, and try your own.",
                Address::Estimator(Flags::default()),
            ),
            (
                "Scores",
                "Your progress, the boards, and every past game.",
                Address::Scores(ScoresTab::Progress),
            ),
            (
                &player,
                "Change who is playing, and what is kept.",
                Address::Player(Flags::default()),
            ),
        ];
        let pages = last.into_iter().chain(pages);
        pages.map(|(label, about, page)| Tile::button(label, about, Action::Go(page))).collect()
    }
}

fn card(game: &Info) -> Part {
    let presets = game.presets.iter().filter(|preset| !preset.is_daily());
    let presets = presets.map(|preset| play::preset_tile(game, preset));
    let form = Action::Go(Address::Options(Launch::bare(game.name)));
    let options = Tile::button("Options", "Set the rules yourself.", form);
    let parts = vec![Part::grid(Shape::Buttons, presets.chain([options]))];
    let (title, summary) = (game.title.to_owned(), game.summary.to_owned());
    Part::Card { title, summary, game: Some(game.name), parts }
}
