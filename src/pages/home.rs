//! The home screen: Today, the game to go on with, and every game with its presets. The list of
//! saved games is behind it.

use super::today::{self, Days, is_daily};
use super::{Site, play};
use crate::engine::{
    Action, Address, Control, Flags, Info, Key, Launch, Layout, Part, Parting, Pending, ScoresTab,
    Shape, Tile, Tone, View,
};
use crate::games::{self, GAMES};
use crate::store::scores::Saved;

const HELP: [&str; 3] = [
    "Each game hides a trick. Play a few rounds, look for it, and then open the review.",
    "Pick a game with the arrows and Enter, or click it. Options sets its rules.",
    "A game that you leave is saved. Continue it here, or just start the same game again.",
];

impl Site {
    pub(super) fn home(&self, left_by: Option<Action>) -> View {
        let (day, days) = (self.day(self.context.today()), Days::read(&self.file, &self.context));
        let onward = Action::Go(day.onward());
        let results = day
            .is_done()
            .then(|| Tile::button("Results", "The day's card, to share.", onward.clone()));
        let mut board = vec![Part::Card {
            title: format!("Today: {}", day.progress()),
            summary: days.describe_streak(),
            parts: vec![Part::grid(Shape::Buttons, day.tiles().chain(results))],
        }];
        board.extend(self.continue_row());
        board.extend(GAMES.iter().map(|game| card(game)));
        board.extend([Part::grid(Shape::Buttons, self.other_pages()), days.calendar()]);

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
        let resume = left.filter(|_| was_playing).map(|session| {
            let launch = session.attempt.puzzle.launch();
            let is_todays = launch.flags.get("daily").is_some() && is_daily(&launch);
            Action::Go(if is_todays { Address::play(launch) } else { session.attempt.address() })
        });
        let is_offered = |it: &Action| view.tiles().any(|tile| tile.action.as_ref() == Some(it));
        view.focus = resume.into_iter().chain(left_by).find(is_offered).or(Some(onward));
        view
    }

    /// One game, so that the games below stay in view.
    fn continue_row(&self) -> Option<Part> {
        let (unfinished, today) = (self.unfinished(), self.context.today());
        let is_todays = |saved: &Saved| saved.day == Some(today) && is_daily(&saved.launch);
        let is_solved = |saved: &Saved| {
            self.open_game(saved.id).is_none()
                && games::named(&saved.setup.game).is_ok_and(|game| game.hides_nothing)
                && self.file.has_won(self.context.player(), &saved.setup).unwrap_or(false)
        };
        let others: Vec<_> = unfinished.iter().filter(|saved| !is_todays(saved)).collect();
        let latest = others.iter().find(|saved| !is_solved(saved)).map(|saved| {
            let label = format!("Continue: {:.40}", title(saved));
            Tile::button(label, &format!("{}.", title(saved)), Action::Go(saved.address()))
        });
        let about = "Go on with any of your saved games, or dismiss one.";
        let all =
            Tile::button(format!("{} saved", unfinished.len()), about, Action::Go(Address::Saved));
        (!others.is_empty()).then(|| Part::grid(Shape::Buttons, latest.into_iter().chain([all])))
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

    pub(super) fn saved_games(&self) -> View {
        let unfinished = self.unfinished();
        let card = |saved: &Saved| {
            let dismiss = saved.address().with_pending(Some(Pending::Asked(Parting::Dismiss)));
            let tiles = [
                Tile::button("Continue", "Go on where you stopped.", Action::Go(saved.address())),
                Tile::button("Dismiss", "See it, and drop it.", Action::Go(dismiss)),
            ];
            let parts = vec![Part::grid(Shape::Buttons, tiles)];
            Part::Card { title: title(saved), summary: String::new(), parts }
        };
        let mut board: Vec<_> = unfinished.iter().map(card).collect();
        if board.is_empty() {
            board.push(Part::text(Tone::Normal.message("No game is saved.")));
        }
        View {
            address: Address::Saved,
            title: "Saved games".to_owned(),
            help: vec![Tone::Normal.message(HELP[2])],
            board,
            layout: Layout::List,
            focus: unfinished.first().map(|saved| Action::Go(saved.address())),
            ..View::default()
        }
    }
}

/// "Calculator, Campaign, level 2".
fn title(saved: &Saved) -> String {
    let game = games::named(&saved.launch.game).map_or(&*saved.launch.game, |game| game.title);
    let day = saved.day.map(|day| format!(", {day}")).unwrap_or_default();
    format!("{game}, {}{day}", games::name_of(&saved.launch))
}

fn card(game: &Info) -> Part {
    let presets = game.presets.iter().filter(|preset| !preset.is_daily());
    let presets = presets.map(|preset| play::preset_tile(game, preset));
    let form = Action::Go(Address::Options(Launch::bare(game.name)));
    let options = Tile::button("Options", "Set the rules yourself.", form);
    let parts = vec![Part::grid(Shape::Buttons, presets.chain([options]))];
    Part::Card { title: game.title.to_owned(), summary: game.summary.to_owned(), parts }
}
