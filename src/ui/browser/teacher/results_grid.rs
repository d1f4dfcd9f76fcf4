//! The grid of players by puzzles, which homework and a class both show.

use std::ops::Range;

use super::replay;
use crate::engine::{PuzzleStatus, Record};
use crate::teaching::Results;
use crate::ui::html;
use maud::{Markup, html};

/// The grid repeats its heading after this many players.
const ROWS_PER_HEADING: usize = 15;

/// So many puzzles fit beside the names on a sheet of paper.
const PUZZLES_PER_SHEET: usize = 12;

pub fn remove_button(name: &str, key: &str) -> Markup {
    html! {
        button.remove name="remove" value=(key) aria-label={ "Remove " (name) } title="Remove" { "×" }
    }
}

/// Draws the grid of players by puzzles. Each mark links to a replay of its moves, which links to
/// `back`. `ends` draws the first and the last cell of the row with an index, and a player who has
/// no work is said to be `absent`.
pub fn grid(
    results: &Results,
    back: &str,
    absent: &str,
    ends: impl Fn(usize) -> (Markup, Markup),
) -> Markup {
    let out_of = results.puzzles.iter().filter(|puzzle| puzzle.item.can_be_won()).count();
    let table = |shown: Range<usize>| {
        let headings = html! {
            th scope="col" { "Player" }
            @for puzzle in &results.puzzles[shown.clone()] {
                th.surprise[puzzle.surprise().is_some()] scope="col" title=(puzzle.item.label()) {
                    (puzzle.item.number) @if puzzle.surprise().is_some() { "!" }
                }
            }
            th scope="col" { "Solved, of " (out_of) }
            td.on-screen {}
        };
        html! {
            table.results {
                thead { tr { (headings) } }
                tbody { @for (index, hand_in) in results.players.iter().enumerate() {
                    @let (first, last) = ends(index);
                    @if index > 0 && index % ROWS_PER_HEADING == 0 { tr aria-hidden="true" { (headings) } }
                    tr {
                        th scope="row" { (first) }
                        @if hand_in.is_missing { td.missing colspan=(shown.len()) { (absent) } td {} } @else {
                            @for record in &hand_in.records[shown.clone()] { (mark(record, &hand_in.player, back)) }
                            td { (hand_in.solved()) }
                        }
                        td.on-screen { (last) }
                    }
                } }
            }
        }
    };
    let has_surprise = results.puzzles.iter().any(|puzzle| puzzle.surprise().is_some());
    html! {
        (in_parts(results.puzzles.len(), PUZZLES_PER_SHEET, table))
        p.aside {
            (Record::MARKS)
            @if has_surprise { " A puzzle with ! has a remark below." }
            span.on-screen { " Open a mark to step through its moves." }
        }
    }
}

/// Draws a table with `count` columns that scrolls on a screen, and is printed in parts of `most`.
pub fn in_parts(count: usize, most: usize, table: impl Fn(Range<usize>) -> Markup) -> Markup {
    html! {
        div.scrolls.on-screen[count > most] { (table(0..count)) }
        @for first in (0..count).step_by(most).filter(|_| count > most) {
            div.in-print { (table(first..count.min(first + most))) }
        }
    }
}

pub fn mark(record: &Record, player: &str, back: &str) -> Markup {
    let class = match record.status() {
        PuzzleStatus::Untouched => {
            return html! { td.untouched aria-label="untouched" { (record.mark()) } };
        }
        PuzzleStatus::Begun => "begun",
        PuzzleStatus::Failed => "failed",
        PuzzleStatus::Solved if record.is_aided() => "aided",
        PuzzleStatus::Solved if record.was_struggle() => "struggled",
        PuzzleStatus::Solved => "solved",
    };
    let summary = record.summary();
    html! {
        td.(class) {
            a href=[replay::address(record, player, back)] title=(summary) aria-label=(summary) {
                (record.mark())
            }
        }
    }
}

/// Draws the table of how each puzzle played, under any remarks.
pub fn puzzles_table(results: &Results) -> Markup {
    html! {
        @for sentence in results.remarks() { p.hint { (sentence) } }
        div.scrolls { (html::table(&results.puzzles_table(), |_| None)) }
    }
}
