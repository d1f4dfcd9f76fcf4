//! The score boards as text.

use std::collections::BTreeMap;
use std::mem::take;

use super::tally::{Board, Kind, Rank, Tally};
use crate::engine::{Block, Chart, Info, Report, Tone};
use crate::games;
use crate::text::capitalized;
use crate::text::numbers::{counted, joined, plural};
use crate::text::table::{Column, optional_cell};

pub const NO_GAMES: &str = "No games yet. Play one, and it will show here.";

const MAX_BARS: u64 = 8;

/// How much of each game an overview shows.
#[derive(Clone, Copy)]
pub struct Extent {
    pub boards: usize,
    pub players: usize,
}

const COLUMNS: [Column; 7] = [
    Column::name("board"),
    Column::number("#"),
    Column::name("player"),
    Column::text("best"),
    Column::number("won").optional(2),
    Column::number("streak").optional(3),
    Column::number("longest").optional(0),
];

/// Shows for each game its most played board with its chart, and then a table of the next.
pub fn overview(tally: &Tally, extent: Extent) -> Report {
    let mut out = Report::default();
    for game in games::infos() {
        let boards = tally.boards_of(game);
        let Some((first, rows)) = boards.first() else { continue };
        let shown = &boards[..boards.len().min(extent.boards)];
        let chart = chart(first, rows);
        let (above, below) = shown.split_at(if chart.is_some() { 1 } else { shown.len() });
        out.heading(game.title);
        out.table(COLUMNS, lines(above, extent));
        out.blocks.extend(chart);
        if !below.is_empty() {
            out.table(COLUMNS, lines(below, extent));
        }
        if shown.len() < boards.len() || shown.iter().any(|(_, rows)| rows.len() > extent.players) {
            let advice = format!("To see the rest: numgames scores {}", game.name);
            out.extend([Tone::Aside.message(advice).terminal_only()]);
        }
        out.gap();
    }
    or_no_games(out)
}

/// Returns the table rows of these boards. Each board is named on its first row.
fn lines(boards: &[(&Board, Vec<Rank>)], extent: Extent) -> Vec<[String; 7]> {
    let mut lines = Vec::new();
    for (board, rows) in boards {
        let mut name = board.name();
        let shown = rows.iter().take(extent.players);
        lines.extend(shown.map(|row| cells(take(&mut name), board, row)));
    }
    lines
}

/// Shows every board of one game in full.
pub fn of_game(tally: &Tally, game: &Info) -> Report {
    let mut out = Report::default();
    for (board, rows) in tally.boards_of(game) {
        out.heading(format!("{}: {}", game.title, board.name()));
        if let Kind::Rules(command) = &board.kind {
            out.aside(command);
        }
        out.table(COLUMNS, rows.iter().map(|row| cells(String::new(), board, row)));
        out.blocks.extend(chart(board, &rows));
        out.gap();
    }
    or_no_games(out)
}

/// Shows the player's row on each of their boards, but for single puzzles without a ranked win. The
/// tally must hold that player alone.
pub fn of_player(tally: &Tally) -> Report {
    let (mut out, mut left_out) = (Report::default(), 0);
    let [board, _, _, best, won, streak, _] = COLUMNS;
    let columns = [board, best, won, streak, Column::number("place").optional(0)];
    for game in games::infos() {
        let mut lines = Vec::new();
        for (board, rows) in tally.boards_of(game) {
            let row = &rows[0];
            if row.place.is_none() && board.is_one_puzzle() {
                left_out += row.totals.played;
            } else {
                let [name, place, _, best, won, streak, _] = cells(board.name(), board, row);
                lines.push([name, best, won, streak, place]);
            }
        }
        if !lines.is_empty() {
            out.heading(game.title);
            out.table(columns, lines);
            out.gap();
        }
    }
    if left_out > 0 {
        let games = counted(left_out, "game");
        out.aside(format!("Single puzzles with no ranked win are under Past games ({games})."));
    }
    or_no_games(out)
}

fn cells(name: String, board: &Board, row: &Rank) -> [String; 7] {
    let totals = row.totals;
    let if_ranked = |number: usize| optional_cell((totals.ranked > 0).then_some(number));
    [
        name,
        optional_cell(row.place),
        row.player.to_owned(),
        optional_cell(board.best_of(totals)),
        format!("{} of {}", totals.won, totals.played),
        if_ranked(totals.streak),
        if_ranked(totals.longest_streak),
    ]
}

fn chart(board: &Board, rows: &[Rank]) -> Option<Block> {
    let mut wins = BTreeMap::<u64, usize>::new();
    for (&moves, count) in rows.iter().flat_map(|row| &row.totals.wins) {
        *wins.entry(moves).or_default() += count;
    }
    let most = *wins.keys().last()?;
    let step = most.div_ceil(MAX_BARS).max(1);
    let row = |low: u64| {
        let label = if step == 1 { low.to_string() } else { format!("{low}-{}", low + step - 1) };
        (label, wins.range(low..low + step).map(|(_, count)| count).sum::<usize>())
    };
    let rows: Vec<_> = (1..=most).step_by(step as usize).map(row).collect();

    let in_words = rows
        .iter()
        .filter(|(_, wins)| *wins > 0)
        .map(|(label, wins)| format!("{} in {label}", counted(wins, "win")));
    let title = format!("{} needed", plural(board.game.move_noun));
    let description = format!("{}: {}.", capitalized(&title), joined(in_words, ", "));
    Some(Block::Chart(Chart { title, bars: rows, description }))
}

fn or_no_games(mut out: Report) -> Report {
    if out.blocks.is_empty() {
        out.say(NO_GAMES);
    }
    out
}

/// Adds how many of these games' attempts are not ranked, for `numgames scores`.
pub fn with_unranked<'a>(
    tally: &Tally,
    games: impl Iterator<Item = &'a Info>,
    mut out: Report,
) -> Report {
    let rows = games.flat_map(|game| tally.boards_of(game)).flat_map(|(_, rows)| rows);
    let unranked: usize = rows.map(|row| row.totals.played - row.totals.ranked).sum();
    if unranked > 0 {
        out.aside(format!(
            "Not ranked: {} with help, a chosen seed, a late day, a ladder jump or a known answer.",
            counted(unranked, "game")
        ));
        let advice = "To compare everyone's try at one seed: numgames scores --seed N";
        out.extend([Tone::Aside.message(advice).terminal_only()]);
    }
    out
}
