//! The scores as pages: an overview, a player's bests, the boards, today's games, and every past game.

pub mod boards;
pub mod first_attempts;
mod overview;
mod ratings;
pub mod tally;

use self::boards::{Extent, NO_GAMES};
use self::first_attempts::{compare, tables};
use self::tally::Tally;
use crate::engine::{
    Action, Address, AttemptRow, Context, Event, Layout, Only, Outcome, Part, Query, Report, Score,
    ScoresTab, Seed, Shape, Take, Tile, Tone, View,
};
use crate::error::Result;
use crate::games;
use crate::text::dates;
use crate::text::table::{Column, Table, optional_cell};

const EXTENT: Extent = Extent { boards: 12, players: 40 };
const GAMES_PER_PAGE: u32 = 50;

const HELP: [&str; 2] = [
    "Each set of rules has its own board. Players are ordered by their best win, and then by their \
     longest streak of wins.",
    "A game earns no best or streak if it took help, if its seed was chosen or played before, if \
     its day was past, or if you jumped up the ladder to it. A hint is help, and so is knowing the \
     answer. An undo is help only in a game that hides something from you.",
];

pub(super) fn view(tab: ScoresTab, left_by: Option<Action>, context: &Context) -> Result<View> {
    let tally = |player| {
        let query = Query { player, ..Query::default() };
        Tally::read_placed(&context.history, query)
            .map(|it| it.renamed(|name| context.display_name(name)))
    };
    let mut focus = None;
    let (title, board) = match tab {
        ScoresTab::Overview => return overview::view(left_by, context),
        ScoresTab::Ratings => ("Your ratings".to_owned(), ratings::board(context)),
        ScoresTab::Bests => {
            let bests = boards::of_player(&tally(Some(context.player()))?);
            ("Your bests".to_owned(), vec![Part::Text(bests)])
        }
        ScoresTab::Boards => (
            "Everyone's bests".to_owned(),
            vec![Part::Text(boards::overview(&tally(None)?, EXTENT))],
        ),
        ScoresTab::Today => ("Today's results".to_owned(), vec![Part::Text(todays(context)?)]),
        ScoresTab::Games { page, is_everyones } => {
            let board = past_games(page, is_everyones, context)?;
            if let Some(Part::Menu(_, rows)) = board.last() {
                focus = left_by.filter(|action| rows.contains(action)).or(rows.first().cloned());
            }
            let whose = if is_everyones { "Everyone's" } else { "Your" };
            let page = if page > 1 { format!(", page {page}") } else { String::new() };
            (format!("{whose} past games{page}"), board)
        }
    };
    let address = Address::Scores(tab);
    let help = if tab == ScoresTab::Ratings { ratings::HELP } else { HELP };
    let help = help.map(|text| Tone::Normal.message(text)).into();
    Ok(View { address, title, help, board, layout: Layout::List, focus, ..View::default() })
}

/// Compares everyone's first attempts at today's games.
fn todays(context: &Context) -> Result<Report> {
    let mut comparisons = compare(Query::default(), Seed::Daily(context.today()), context)?;
    if comparisons.is_empty() {
        return Ok([Tone::Normal.message("Nobody has played today's games yet.")]
            .into_iter()
            .collect());
    }
    for row in comparisons.iter_mut().flatten() {
        row.player = context.display_name(&row.player);
    }
    Ok(tables(&comparisons, "today"))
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
        let time = (context.host.local_time)(row.time);
        [
            time.strftime("%-d %b").to_string(),
            time.strftime("%R").to_string(),
            optional_cell(is_everyones.then(|| context.display_name(&row.player))),
            games::with_title(&row.setup, name_of(row)),
            optional_cell(row.outcome.map(Outcome::name)),
            Event::standing(&row.events).len().to_string(),
            optional_cell(game.map(|game| row.help(game))),
        ]
    };
    let columns = [
        Column::number("day").optional(4),
        Column::text("time").optional(2),
        Column::name("player"),
        Column::name("game"),
        Column::text("result").optional(5),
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
        (Some(Seed::Daily(day)), _) => format!("{}, {}", daily(), dates::with_year(day)),
        (Some(Seed::Late(day)), _) => format!("{}, late, {}", daily(), dates::with_year(day)),
        (_, Some(Score(level @ 1..))) => format!("Ladder, level {level}"),
        _ => games::name_of(&row.board),
    }
}
