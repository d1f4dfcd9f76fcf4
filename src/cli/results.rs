//! `numgames results`: who could do which puzzle of a pack, from the codes that they handed in.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::export::{Format, print_results};
use crate::engine::{Block, Context, MAX_JUDGED_UNDOS, Pack, Report, lines_played};
use crate::error::{Error, Result, Status};
use crate::levels::ImportOptions;
use crate::rules::Limits;
use crate::store;
use crate::teaching::{CodeChecker, HandIn, Inbox, ResultFields, Results, packs};
use crate::text::names::{player_key, player_name};
use crate::text::numbers::counted;
use crate::ui::plain::{Console, report_error};

#[derive(Args)]
pub struct Options {
    /// The pack file or level file that was set
    #[arg(value_hint = ValueHint::FilePath)]
    pack: PathBuf,

    /// Text, mail, a zip, a workbook or a folder with codes in it; - is stdin
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::AnyPath)]
    files: Vec<PathBuf>,

    /// Only this player; as text, with every move that they made
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    player: Option<String>,

    /// How to print the results
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    import_options: ImportOptions,
}

pub fn run(options: &Options, context: &mut Context, console: &Console) -> Result<()> {
    let pack = super::pack::open_pack(&options.pack, &options.import_options, context, console)?;
    let limits = Limits::new(packs::MAX_POSITIONS);
    let mut checker = CodeChecker::new(&pack, &limits)?;
    let mut inbox = Inbox::default();
    for path in &options.files {
        for file in store::files_at(path)? {
            match store::read_bytes(&file) {
                Ok((label, bytes)) => inbox.collect(&checker, &label, &bytes),
                Err(error) if file == *path => return Err(error),
                // One file in a folder, such as a long video, must not cost the others.
                Err(error) => inbox.faults.push(error.to_string()),
            }
        }
    }
    inbox.faults.iter().for_each(report_error);
    for label in &inbox.files_without_code {
        report_error(format!("there is no code in {label}"));
    }

    let is_complete = inbox.faults.is_empty() && inbox.found > 0;
    let mut players = inbox.sorted_by_name();
    if let Some(name) = &options.player {
        players.retain(|it| player_key(&it.player) == player_key(name));
        if players.is_empty() {
            return Err(Error::Failed(format!("there is no code from {name}")));
        }
    }
    match options.format {
        Format::Text if players.is_empty() => {}
        Format::Text if options.player.is_some() => {
            console.report(&moves(&players[0], &pack, &limits)?)?;
        }
        Format::Text => console.report(&overview(&checker.results(players)))?,
        format => {
            let rows = players.into_iter().flat_map(|player| checker.rows(player));
            print_results(format, ResultFields::HOMEWORK, rows)?;
        }
    }
    if is_complete { Ok(()) } else { Status::Failure.into_result() }
}

fn overview(results: &Results) -> Report {
    let mut report = Report::default();
    report.heading(format!("{}: {}", results.title, counted(results.players.len(), "player")));
    report.gap();
    report.blocks.extend(results.grid().blocks);
    report.gap();
    report.blocks.push(Block::Table(results.puzzles_table()));
    results.remarks().into_iter().for_each(|sentence| report.heading(sentence));
    report
}

/// Reports each line that one player played, with the verdict on each of its moves.
fn moves(hand_in: &HandIn, pack: &Pack, limits: &Limits) -> Result<Report> {
    let mut report = Report::default();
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
