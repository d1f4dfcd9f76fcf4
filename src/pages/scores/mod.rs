//! The scores as pages: a player's progress, the boards, today's games, and every past game.

pub mod boards;
pub mod tally;

use std::collections::BTreeMap;
use std::mem::discriminant;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use self::boards::{Extent, NO_GAMES};
use self::tally::Tally;
use super::calendar::Calendar;
use crate::engine::{
    Action, Address, Block, Context, Layout, ORDER_OF_PLACINGS, Part, Placing, Puzzle, Report,
    Role, ScoresTab, Seed, Shape, Tile, Tone, Try, TryId, View, placings_table, rank,
};
use crate::error::Result;
use crate::games::{self, GAMES};
use crate::store::scores::{Filter, Played, ScoreFile};
use crate::text::table::{Column, Table, optional_cell};

const EXTENT: Extent = Extent { boards: 12, players: 40 };
const GAMES_PER_PAGE: u32 = 50;

const TABS: [(ScoresTab, &str, &str); 4] = [
    (ScoresTab::Progress, "Progress", "Your bests and streaks."),
    (ScoresTab::Boards, "Boards", "Everyone's bests, for each set of rules."),
    (ScoresTab::Today, "Today", "Everyone's first try at today's games."),
    (ScoresTab::OWN_GAMES, "Past games", "Open any of them, and step through its moves."),
];

const HELP: [&str; 2] = [
    "Each set of rules has its own board. Players are ordered by their best win, and then by their \
     longest streak of wins.",
    "A game earns no best or streak if it took help, if its seed was chosen or played before, or \
     if you jumped up the ladder to it. A hint is help, and so is knowing the answer. An undo is \
     help only in a game that hides something from you.",
];

pub(super) fn view(
    tab: ScoresTab,
    left_by: Option<Action>,
    file: &ScoreFile,
    context: &Context,
) -> Result<View> {
    let mut title = String::new();
    let mut focus = None;
    let mut tabs = Vec::new();
    for (other, label, about) in TABS {
        let mut tile = Tile::button(label, about, Action::Go(Address::Scores(other)));
        if discriminant(&other) == discriminant(&tab) {
            title = format!("Scores: {}", label.to_lowercase());
            focus = tile.action.clone();
            tile.role = Role::Ornament;
        }
        tabs.push(tile);
    }
    let mut board = vec![Part::grid(Shape::Buttons, tabs)];
    let tally = |player| Tally::read(file, Filter { player, ..Filter::default() });
    match tab {
        ScoresTab::Progress => {
            let calendar = Calendar::read(file, context);
            let streak =
                Tone::Normal.message(format!("Daily games. {}.", calendar.describe_streak()));
            let player = context.player();
            board.push(Part::Text(boards::of_player(&tally(Some(player))?, player)));
            board.extend([Part::text(streak), calendar.part()]);
        }
        ScoresTab::Boards => board.push(Part::Text(boards::overview(&tally(None)?, EXTENT))),
        ScoresTab::Today => {
            let seed = Seed::Daily(context.today());
            let comparisons = compare(file, Filter::default(), seed, context)?;
            board.push(Part::Text(report(&comparisons, seed)));
        }
        ScoresTab::Games { page, is_everyones } => {
            board.extend(past_games(page, is_everyones, file, context)?);
            let whose = if is_everyones { "everyone" } else { context.player().trim() };
            title += &format!(" of {whose:.16}");
            if let Some(Part::Menu(_, rows)) = board.last() {
                focus = left_by.filter(|action| rows.contains(action)).or(rows.first().cloned());
            }
            if page > 1 {
                title += &format!(", page {page}");
            }
        }
    }
    let address = Address::Scores(tab);
    let help = HELP.map(|text| Tone::Normal.message(text)).into();
    Ok(View { address, title, help, board, layout: Layout::List, focus, ..View::default() })
}

fn past_games(
    page: u32,
    is_everyones: bool,
    file: &ScoreFile,
    context: &Context,
) -> Result<Vec<Part>> {
    let player = (!is_everyones).then(|| context.player());
    let zone = (context.host.zone)();
    let skipped = i64::from(page - 1) * i64::from(GAMES_PER_PAGE);
    let mut games = file.latest_games(player, skipped, GAMES_PER_PAGE + 1)?;
    let has_older = games.len() > GAMES_PER_PAGE as usize;
    games.truncate(GAMES_PER_PAGE as usize);
    let row = |(played, name, attempt): &(Played, String, Option<Try>)| {
        let outcome = attempt.as_ref().and_then(|it| it.outcome);
        [
            local_time(played, &zone, "%d %b %R"),
            optional_cell(is_everyones.then(|| played.player.trim())),
            format!("{}: {name}", games::named(&played.game).map_or(&*played.game, |it| it.title)),
            outcome.map_or(played.outcome.clone(), |it| it.name().to_owned()),
            played.moves.split_whitespace().count().to_string(),
            optional_cell(played.help),
        ]
    };
    let columns = [
        Column::text("when").optional(2),
        Column::name("player"),
        Column::name("game"),
        Column::text("result").optional(3),
        Column::number("moves").optional(1),
        Column::text("help").optional(0),
    ];
    let open = |(played, _, attempt): &(Played, String, Option<Try>)| {
        let id = attempt.as_ref().map_or(TryId(played.id), |attempt| attempt.id);
        Action::Go(Address::Review { id, is_listed: true, step: None })
    };
    let turn = |label, page, is_everyones| {
        let tab = ScoresTab::Games { page, is_everyones };
        Tile::button(label, "", Action::Go(Address::Scores(tab)))
    };
    let turns = [
        (page > 1).then(|| turn("Newer", page - 1, is_everyones)),
        has_older.then(|| turn("Older", page + 1, is_everyones)),
        Some(turn(if is_everyones { "Only mine" } else { "Everyone's" }, 1, !is_everyones)),
    ];
    let list = if games.is_empty() {
        Part::text(Tone::Normal.message(if page > 1 { "No older games." } else { NO_GAMES }))
    } else {
        Part::Menu(Table::new(columns, games.iter().map(row)), games.iter().map(open).collect())
    };
    Ok(vec![Part::grid(Shape::Buttons, turns.into_iter().flatten()), list])
}

pub fn local_time(played: &Played, zone: &TimeZone, format: &str) -> String {
    let local = |time| zone.to_datetime(time).strftime(format).to_string();
    played.time.parse::<Timestamp>().map_or_else(|_| played.time.clone(), local)
}

/// Everyone's first try at one setup with one seed.
pub struct Comparison {
    pub puzzle: Puzzle,
    pub placings: Vec<Placing>,
}

/// One seed gives a game for each set of rules. A player in the filter is placed among everyone.
pub fn compare(
    file: &ScoreFile,
    filter: Filter,
    seed: Seed,
    context: &Context,
) -> Result<Vec<Comparison>> {
    let placing = |attempt: &Try| Placing::of(attempt.player.clone(), attempt, &context.limits);
    let mut comparisons = Vec::new();
    for game in GAMES.iter().filter(|game| filter.game.is_none_or(|name| name == game.name)) {
        let everyone = Filter { game: Some(game.name), player: None, seed: Some(seed.number()) };
        let mut setups = BTreeMap::<_, Vec<_>>::new();
        for first in file.first_tries(everyone)? {
            setups.entry(first.puzzle.to_string()).or_default().push(first);
        }
        setups.retain(|_, tries| {
            seed.date().is_none() || tries.iter().any(|it| it.puzzle.date().is_some())
        });
        for tries in setups.into_values() {
            let mut placings = rank(tries.iter().map(placing).collect());
            context.check_cancelled()?;
            placings.retain(|placing| filter.admits_player(&placing.player));
            if !placings.is_empty() {
                comparisons.push(Comparison { puzzle: tries[0].puzzle.clone(), placings });
            }
        }
    }
    Ok(comparisons)
}

pub fn report(comparisons: &[Comparison], seed: Seed) -> Report {
    let mut out = Report::default();
    let which = seed.date().map_or(format!("seed {}", seed.number()), |date| date.to_string());
    for Comparison { puzzle, placings } in comparisons {
        let rules = games::name_of(&puzzle.setup());
        out.heading(format!("{}, {which}: {rules}", puzzle.info().title));
        out.blocks.push(Block::Table(placings_table(placings)));
        out.gap();
    }
    match (comparisons, seed) {
        ([], Seed::Daily(_)) => out.say("Nobody has played that today."),
        ([], _) => out.say(format!("Nobody has played that with {which}.")),
        _ => out.aside(ORDER_OF_PLACINGS),
    }
    out
}
