//! The grid of players by puzzles, which homework and a class both show.

use super::replay;
use crate::engine::{PuzzleStatus, Record};
use crate::teaching::{HandIn, Results};
use crate::ui::html;
use maud::{Markup, html};

/// The grid repeats its heading after this many players.
const ROWS_PER_HEADING: usize = 15;

pub fn remove_button(name: &str, key: &str) -> Markup {
    html! {
        button.remove name="remove" value=(key) aria-label={ "Remove " (name) } title="Remove" { "×" }
    }
}

/// Draws the grid of players by puzzles. Each mark links to a replay of its moves, which links to
/// `back`.
pub fn grid(results: &Results, back: &str, last_cell: impl Fn(&HandIn) -> Markup) -> Markup {
    let out_of = results.puzzles.iter().filter(|puzzle| puzzle.item.can_be_won()).count();
    let headings = html! {
        th scope="col" { "Player" }
        @for puzzle in &results.puzzles {
            th.surprise[puzzle.surprise().is_some()] scope="col" title=(puzzle.item.label()) {
                (puzzle.item.number) @if puzzle.surprise().is_some() { "!" }
            }
        }
        th scope="col" { "Solved, of " (out_of) }
        td {}
    };
    let has_surprise = results.puzzles.iter().any(|puzzle| puzzle.surprise().is_some());
    html! {
        div.scrolls { table.results {
            thead { tr { (headings) } }
            tbody {
                @for (index, hand_in) in results.players.iter().enumerate() {
                    @if index > 0 && index % ROWS_PER_HEADING == 0 { tr aria-hidden="true" { (headings) } }
                    tr {
                        th scope="row" { bdi { (hand_in.player) } }
                        @for record in &hand_in.records { (cell(record, &hand_in.player, back)) }
                        td { (hand_in.solved()) }
                        td { (last_cell(hand_in)) }
                    }
                }
            }
        } }
        p.aside {
            (Record::MARKS)
            @if has_surprise { " A puzzle with ! has a remark below." }
            " Open a mark to step through its moves."
        }
    }
}

fn cell(record: &Record, player: &str, back: &str) -> Markup {
    let class = match record.status() {
        PuzzleStatus::Untouched => {
            return html! { td.untouched aria-label="untouched" { (record.mark()) } };
        }
        PuzzleStatus::Begun => "begun",
        PuzzleStatus::Failed => "failed",
        PuzzleStatus::Solved if record.is_aided() => "aided",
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
