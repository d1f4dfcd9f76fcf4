//! The results as text: players by packs, players by puzzles, and one player's moves.

use crate::engine::{Block, MAX_JUDGED_UNDOS, Pack, Report, lines_played};
use crate::error::Result;
use crate::rules::Limits;
use crate::teaching::mark_book::MarkRow;
use crate::teaching::{HandIn, NOT_HANDED_IN, Results};
use crate::text::numbers::joined;
use crate::text::table::Column;

/// The marks of this many packs fit beside a name in 80 columns.
const PACKS_PER_TABLE: usize = 7;

/// Reports the grid of players by packs.
pub fn mark_book(rows: &[MarkRow], packs: &[&Pack]) -> Report {
    let mut report = Report::default();
    let padded = |cells: Vec<String>| joined(cells.iter().map(|it| format!("{it:<7}")), " ");
    let columns: Vec<_> = packs.iter().map(|pack| pack.out_of()).enumerate().collect();
    for shown in columns.chunks(PACKS_PER_TABLE) {
        let numbers = padded(shown.iter().map(|(index, _)| (index + 1).to_string()).collect());
        let cells = |row: &MarkRow| {
            let mark = |&(index, out_of): &(usize, usize)| {
                row.solved[index].map_or("-".to_owned(), |solved| format!("{solved}/{out_of}"))
            };
            [row.name.clone(), padded(shown.iter().map(mark).collect())]
        };
        let rows = [[String::new(), numbers]].into_iter().chain(rows.iter().map(cells));
        report.table([Column::name("player"), Column::text("pack")], rows);
        report.gap();
    }
    let titles = packs.iter().zip(1..).map(|(pack, number)| format!("{number} is {}", pack.title));
    report.aside(format!("{}. A dash means {NOT_HANDED_IN}.", joined(titles, "; ")));
    report
}

pub fn overview(results: &Results) -> Report {
    let mut report = Report::default();
    report.heading(format!("{}: {}", results.title, results.turnout(NOT_HANDED_IN)));
    if !results.players.is_empty() {
        report.gap();
        report.blocks.extend(results.grid().blocks);
        report.gap();
        report.blocks.push(Block::Table(results.puzzles_table()));
        results.remarks().into_iter().for_each(|sentence| report.heading(sentence));
    }
    report
}

/// Reports each line that one player played, with the verdict on each of its moves.
pub fn moves(hand_in: &HandIn, pack: &Pack, limits: &Limits) -> Result<Report> {
    let mut report = Report::default();
    if hand_in.is_missing {
        report.heading(format!("{}: {NOT_HANDED_IN}", hand_in.player));
        return Ok(report);
    }
    report.heading(format!("{}: {}", hand_in.player, hand_in.progress(pack)));
    for (record, item) in hand_in.records.iter().zip(pack.items()) {
        report.gap();
        report.heading(format!("{}. {}: {}", item.number, item.label(), record.summary()));

        let Some(first) = record.attempts.first() else { continue };
        let start = first.puzzle.params.start(first.puzzle.seed, limits)?;
        let events = record.events();
        for (index, line) in lines_played(&events).take(MAX_JUDGED_UNDOS).enumerate() {
            if index > 0 {
                report.say("Again:");
            }
            for (reviewed, number) in start.after(&line)?.review(limits).moves.iter().zip(1..) {
                report.item(format!("({number}) {}", reviewed.text));
            }
        }
    }
    Ok(report)
}
