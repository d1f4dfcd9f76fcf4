//! The scores as pages: a player's progress, the boards, today's games, and every past game.

pub mod boards;
pub mod first_attempts;
pub mod tally;

use std::mem::discriminant;

use self::boards::{Extent, NO_GAMES};
use self::first_attempts::{compare, report};
use self::tally::Tally;
use super::calendar::Calendar;
use crate::engine::{
    Action, Address, AttemptRow, Context, Event, Layout, Only, Outcome, Part, Query, Role, Score,
    ScoresTab, Seed, Shape, Take, Tile, Tone, View,
};
use crate::error::Result;
use crate::games;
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

pub(super) fn view(tab: ScoresTab, left_by: Option<Action>, context: &Context) -> Result<View> {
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
    let tally = |player| Tally::read_placed(&context.history, Query { player, ..Query::default() });
    match tab {
        ScoresTab::Progress => {
            let calendar = Calendar::read(context);
            let streak =
                Tone::Normal.message(format!("Daily games. {}.", calendar.describe_streak()));
            let player = context.player();
            board.push(Part::Text(boards::of_player(&tally(Some(player))?, player)));
            board.extend([Part::text(streak), calendar.part()]);
        }
        ScoresTab::Boards => board.push(Part::Text(boards::overview(&tally(None)?, EXTENT))),
        ScoresTab::Today => {
            let seed = Seed::Daily(context.today());
            let comparisons = compare(Query::default(), seed, context)?;
            board.push(Part::Text(report(&comparisons, seed)));
        }
        ScoresTab::Games { page, is_everyones } => {
            board.extend(past_games(page, is_everyones, context)?);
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

fn past_games(page: u32, is_everyones: bool, context: &Context) -> Result<Vec<Part>> {
    let player = (!is_everyones).then(|| context.player());
    let skipped = u64::from(page - 1) * u64::from(GAMES_PER_PAGE);
    let query = Query { player, ..Query::default() }.only(Only::Finished);
    let mut games =
        context.history.stored(query, Take::Latest { skip: skipped, count: GAMES_PER_PAGE + 1 })?;
    let has_older = games.len() > GAMES_PER_PAGE as usize;
    games.truncate(GAMES_PER_PAGE as usize);
    let row = |row: &AttemptRow| {
        let game = games::info(&row.setup.game).ok();
        [
            (context.host.local_time)(row.time).strftime("%d %b %R").to_string(),
            optional_cell(is_everyones.then(|| row.player.trim())),
            format!("{}: {}", game.map_or(&*row.setup.game, |it| it.title), name_of(row)),
            optional_cell(row.outcome.map(Outcome::name)),
            Event::standing(&row.events).len().to_string(),
            optional_cell(game.map(|game| row.help(game))),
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
    let open =
        |row: &AttemptRow| Action::Go(Address::Review { id: row.id, is_listed: true, step: None });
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

fn name_of(row: &AttemptRow) -> String {
    let daily = || games::name_of(&row.board.clone().with("daily", ""));
    match (row.seed, row.score) {
        (Some(Seed::Daily(day)), _) => format!("{}, {day}", daily()),
        (Some(Seed::Late(day)), _) => format!("{}, late, {day}", daily()),
        (_, Some(Score(level @ 1..))) => format!("Ladder, level {level}"),
        _ => games::name_of(&row.board),
    }
}
