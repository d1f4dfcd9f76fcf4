//! The home screen: Today, what there is to go on with, one entry for each game, and the scores.

use super::calendar::{Calendar, describe_streak};
use super::today::Day;
use super::{Site, player, saved};
use crate::engine::{
    Action, Address, Context, Control, Flags, Key, Layout, Only, Part, Picture, ScoresTab, Shape,
    SideAction, Tile, Tone, View,
};
use crate::games::{self, Listing};

const HELP: [&str; 3] = [
    "Each game hides a trick. Play a few rounds, look for it, and then open the review.",
    "Today has one puzzle of each kind, the same for everyone. Finish any of them to keep your \
     streak.",
    saved::HELP,
];

/// The estimator follows this many games, with which it makes up the first group.
const MAIN_GAMES: usize = 2;

const TODAY: Picture = Picture { theme: "today", svg: include_str!("pictures/today.svg") };
const SCORES: Picture = Picture { theme: "scores", svg: include_str!("pictures/scores.svg") };
const ESTIMATOR: Picture = Picture { theme: "calc", svg: include_str!("pictures/estimator.svg") };

impl Site {
    pub(super) fn home(&self, left_by: Option<Action>) -> View {
        let context = &self.context;
        let day = Day::read(context.today(), context);
        let today = entry("Today", &describe(&day, context), Address::Day(None), TODAY);
        let first = [Some(today), saved::continue_entry(context), saved::pack_entry(context)];
        let take_over = is_newly_named(context).then(|| player::take_over(context)).flatten();

        let mut main: Vec<_> = games::listings().map(|it| game_entry(it, context)).collect();
        let others = main.split_off(MAIN_GAMES);
        let about = "How hard is a calculator puzzle? Why?";
        main.push(entry("Estimator", about, Address::Estimator(Flags::default()), ESTIMATOR));
        let about = "Your wins, streak and past games.";
        let scores = entry("Scores", about, Address::Scores(ScoresTab::Overview), SCORES);
        let groups =
            [first.into_iter().flatten().chain(take_over).collect(), main, others, vec![scores]];

        let todays = if day.is_done() { "today's results" } else { "play today's next" };
        let who = if context.given_name().is_some() { "change player" } else { "your name" };
        let mut view = View {
            title: title(context),
            help: HELP.map(|text| Tone::Normal.message(text)).into(),
            board: groups.map(|tiles| Part::grid(Shape::List, tiles)).into(),
            layout: Layout::Menu,
            shows_today: true,
            controls: vec![
                Control::new(Key::Char('t'), todays, Action::Go(day.onward())).tucked_away(true),
                Control::new(Key::PLAYER, who, Action::Go(Address::Player(Flags::default()))),
            ],
            ..View::default()
        };
        view.focus = self.home_focus(&view, left_by);
        view
    }

    /// Whoever comes back is at the game that they left unfinished, or else at the entry that they
    /// chose.
    fn home_focus(&self, view: &View, left_by: Option<Action>) -> Option<Action> {
        let was_playing = matches!(left_by, None | Some(Action::Go(Address::Play { .. })));
        let latest = self.controller.sessions(&self.context).next().filter(|_| was_playing);
        let unfinished = latest.map(|session| Action::Go(session.attempt.address()));
        let offers = |wanted: &Action| {
            let has_it = |tile: &&Tile| {
                tile.action.as_ref() == Some(wanted)
                    || tile.aside.as_ref().is_some_and(|aside| aside.action == *wanted)
            };
            view.tiles().find(has_it)
        };
        // A game's entry leads to another level once the last one is won.
        let same_game = || {
            let ways = Address::Ways(latest?.attempt.puzzle.info().command(""));
            offers(&Action::Go(ways))
        };
        let chosen = unfinished.iter().chain(&left_by).find_map(offers).or_else(same_game);
        chosen.or_else(|| view.tiles().next())?.action.clone()
    }
}

fn entry(label: &str, about: &str, page: Address, picture: Picture) -> Tile {
    Tile { picture: Some(picture), ..Tile::button(label, about, Action::Go(page)) }
}

fn game_entry(listing: &Listing, context: &Context) -> Tile {
    let (progress, game) = (listing.progress(context), listing.info);
    let about = progress.line.as_deref().unwrap_or(listing.about);
    Tile {
        aside: Some(SideAction::new(
            "Other ways",
            "other ways to play",
            Action::Go(Address::Ways(listing.command())),
        )),
        ..entry(game.title, about, Address::play(progress.next), game.picture)
    }
}

fn title(context: &Context) -> String {
    match (context.given_name(), context.is_guest()) {
        (Some(name), false) => format!("numgames · {name}"),
        (Some(name), true) => format!("numgames · {name}, not saved"),
        (None, true) => "numgames · guest".to_owned(),
        (None, false) => "numgames".to_owned(),
    }
}

fn describe(day: &Day, context: &Context) -> String {
    let streak = describe_streak(Calendar::read_streak(context).streak())
        .map(|streak| format!(" {streak}."));
    match (day.done(), streak) {
        (0, None) => "Daily puzzles, the same for everyone.".to_owned(),
        (_, streak) => format!("{}.{}", day.progress(), streak.unwrap_or_default()),
    }
}

/// Whether the player seems to have finished nothing but homework so far.
fn is_newly_named(context: &Context) -> bool {
    let finished = context.history.sample(context.own_attempts().only(Only::Finished), 100);
    finished.iter().all(|row| row.place.is_some())
}
