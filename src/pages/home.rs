//! The home screen: Today, the game to go on with, and every game with its presets.

use super::calendar::Calendar;
use super::{Site, player, saved, start, today};
use crate::engine::{
    Action, Address, Control, Flags, GameCommand, Key, Only, Part, ScoresTab, Shape, Tile, Tone,
    View,
};
use crate::games::{Definition, GAMES, Preset, PresetKind, run};

const HELP: [&str; 3] = [
    "Each game hides a trick. Play a few rounds, look for it, and then open the review.",
    "Each game can be played in several ways, and its Options set the rules.",
    saved::HELP,
];

impl Site {
    pub(super) fn home(&self, left_by: Option<Action>) -> View {
        let day = self.day(self.context.today());
        let calendar = Calendar::read(&self.context);
        let onward = Action::Go(day.onward());
        let results = day
            .is_done()
            .then(|| Tile::button("Results", "The day's card, to share.", onward.clone()));
        let unfinished = self.saved();
        let dailies = self.day_tiles(&day, &unfinished);
        let mut board = vec![Part::Card {
            title: format!("Today: {}", day.progress()),
            summary: calendar.describe_streak(),
            game: None,
            parts: vec![Part::grid(Shape::Buttons, dailies.into_iter().chain(results))],
        }];
        board.extend(self.continue_row(&unfinished));
        board.extend(self.pack_row());
        board.extend(self.is_newly_named().then(|| player::take_over(&self.context)).flatten());
        board.extend(GAMES.iter().map(|game| self.card(game)));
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
        let was_playing =
            matches!(left_by, None | Some(Action::Go(Address::Play { .. } | Address::Options(_))));
        let mut wanted = Vec::new();
        if was_playing
            && let Some(session) = self.controller.sessions(&self.context).next()
            && !session.is_over()
        {
            let attempt = &session.attempt;
            wanted.push(Action::Go(attempt.address()));
            // Today's tiles name no attempt.
            wanted.push(Action::Go(Address::play(attempt.puzzle.command())));
        }
        wanted.extend(left_by);
        let is_offered = |it: &Action| view.tiles().any(|tile| tile.action.as_ref() == Some(it));
        view.focus = wanted.into_iter().find(is_offered).or(Some(onward));
        view
    }

    /// Whether the player seems to have finished nothing but homework so far.
    fn is_newly_named(&self) -> bool {
        let finished =
            self.context.history.sample(self.context.own_attempts().only(Only::Finished), 100);
        finished.iter().all(|row| row.place.is_some())
    }

    fn other_pages(&self) -> Vec<Tile> {
        let unsaved = if self.context.settings.player.no_save { " (no save)" } else { "" };
        let player = format!("Player: {:.16}{unsaved}", self.context.player().trim());
        let link = |label, about, page| Tile::button(label, about, Action::Go(page));
        let mut tiles = Vec::new();
        if let Some(last) = self.controller.sessions(&self.context).find(|it| it.is_over()) {
            let about = "See its end and its review again.";
            tiles.push(link("Last game", about, last.attempt.address()));
        }
        let about = "See what makes a calculator puzzle hard, and try your own.";
        tiles.push(link("Estimator", about, Address::Estimator(Flags::default())));
        let about = "Your progress, the boards, and every past game.";
        tiles.push(link("Scores", about, Address::Scores(ScoresTab::Progress)));
        let about = "Change who is playing, and what is kept.";
        tiles.push(link(&player, about, Address::Player(Flags::default())));
        tiles
    }

    fn card(&self, game: &Definition) -> Part {
        let tile = |preset: &Preset| {
            let mut tile = start::preset_tile(game, preset);
            if matches!(preset.kind, PresetKind::Run)
                && run::unfinished(game.info, &self.context).is_some()
            {
                tile.label += " …";
                tile.about = today::BEGUN.to_owned();
            }
            tile
        };
        let presets =
            game.presets.iter().filter(|preset| !matches!(preset.kind, PresetKind::Daily(_)));
        let form = Action::Go(Address::Options(GameCommand::bare(game.info.name)));
        let options = Tile::button("Options", "Set the rules yourself.", form);
        let parts = vec![Part::grid(Shape::Buttons, presets.map(tile).chain([options]))];
        let (title, summary) = (game.info.title.to_owned(), game.summary.to_owned());
        Part::Card { title, summary, game: Some(game.info), parts }
    }
}
