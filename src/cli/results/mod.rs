//! `numgames results`: who could do which puzzle of a pack, from the codes that they handed in.

mod text;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};

use super::export::{Format, print_results};
use crate::engine::{Context, PackId, Report};
use crate::error::{Error, Result, Status};
use crate::levels::ImportOptions;
use crate::rules::Limits;
use crate::store;
use crate::teaching::class_list::{self, ClassList, Owner};
use crate::teaching::{
    CodeChecker, HandIn, Inbox, ResultFields, Row, Submissions, mark_book, packs,
};
use crate::text::names::{player_key, player_name};
use crate::ui::plain::{Console, report_error};

#[derive(Args)]
pub struct Options {
    /// The pack file or level file that was set
    #[arg(value_hint = ValueHint::FilePath)]
    pack: PathBuf,

    /// Text, mail, a zip, a workbook or a folder with codes in it; - is stdin
    #[arg(value_name = "FILE", required = true, value_hint = ValueHint::AnyPath)]
    files: Vec<PathBuf>,

    /// Another pack, whose codes are among the files too; it may be repeated
    #[arg(long = "pack", value_name = "PACK", value_hint = ValueHint::FilePath)]
    other_packs: Vec<PathBuf>,

    /// The class list: a name on each line, CSV or a workbook
    #[arg(long, value_name = "LIST", value_hint = ValueHint::FilePath)]
    class: Option<PathBuf>,

    /// Only this player; as text, with every move that they made
    #[arg(long, value_name = "NAME", value_parser = player_name)]
    player: Option<String>,

    /// How to print the results
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,

    #[command(flatten)]
    import_options: ImportOptions,
}

/// A pack, and the codes that were handed in for it.
struct Homework {
    checker: CodeChecker,
    code_id: PackId,
    submissions: Submissions,
}

pub fn run(options: &Options, context: &mut Context, console: &Console) -> Result<()> {
    let limits = Limits::new(packs::MAX_POSITIONS);
    let mut homework = open_packs(options, &limits, context, console)?;
    let list = options.class.as_deref().map(read_class).transpose()?;
    let mut inbox = Inbox::new(homework.iter().map(|it| it.code_id));
    for path in &options.files {
        let _spinner = console.spinner_for(path);
        for file in store::files_at(path)? {
            match store::read_bytes(&file) {
                Ok((label, bytes)) => inbox.collect(&label, &bytes),
                Err(error) if file == *path => return Err(error),
                // One file in a folder, such as a long video, must not cost the others.
                Err(error) => inbox.faults.push(error.to_string()),
            }
        }
    }
    let _spinner = console.spinner();
    for (place, code) in &inbox.codes {
        if let Some(own) = homework.iter_mut().find(|it| it.code_id == code.pack)
            && let Err(fault) = own.submissions.add(code, &own.checker)
        {
            inbox.faults.push(format!("{place}: {fault}"));
        }
    }
    inbox.faults.iter().for_each(report_error);
    for label in &inbox.files_without_code {
        report_error(format!("there is no code in {label}"));
    }
    if let Some(list) = &list {
        warn_of_unlisted(&homework, list);
    }
    print(homework, &list.unwrap_or_default(), options, &limits, console)?;
    if inbox.faults.is_empty() && inbox.found > 0 { Ok(()) } else { Status::Failure.into_result() }
}

/// Opens each pack once. A code does not tell packs with the same puzzles apart, so only the first
/// of them is kept.
fn open_packs(
    options: &Options,
    limits: &Limits,
    context: &mut Context,
    console: &Console,
) -> Result<Vec<Homework>> {
    let mut homework: Vec<Homework> = Vec::new();
    for path in [&options.pack].into_iter().chain(&options.other_packs) {
        let pack = super::pack::open_pack(path, &options.import_options, context, console)?;
        let code_id = pack.assignment()?.code_id;
        if let Some(twin) = homework.iter().find(|it| it.code_id == code_id) {
            report_error(format!(
                "warning: {} has the same puzzles as {}, which gets the codes of both",
                path.display(),
                twin.checker.pack.title
            ));
        } else {
            let _spinner = console.spinner();
            let checker = CodeChecker::new(&pack, limits)?;
            homework.push(Homework { checker, code_id, submissions: Submissions::default() });
        }
    }
    Ok(homework)
}

fn read_class(path: &Path) -> Result<ClassList> {
    let (label, bytes) = store::read_bytes(path)?;
    let read = class_list::read_names(&label, &bytes)?;
    read.notes.iter().for_each(report_error);
    Ok(ClassList::of_names(read.names))
}

fn warn_of_unlisted(homework: &[Homework], list: &ClassList) {
    let mut warned = HashSet::new();
    for work in homework.iter().flat_map(|it| it.submissions.works()) {
        let matches = match list.owner(&work) {
            Owner::Pupil(_) => continue,
            Owner::Unknown => "matches nobody",
            Owner::Unsure => "could be more than one pupil",
        };
        if warned.insert(player_key(&work.name)) {
            let name = &work.name;
            report_error(format!(
                "warning: {name} {matches} on the list, and has rows of their own"
            ));
        }
    }
}

fn print(
    mut homework: Vec<Homework>,
    list: &ClassList,
    options: &Options,
    limits: &Limits,
    console: &Console,
) -> Result<()> {
    let players: Vec<_> =
        homework.iter().map(|it| it.players(list, options.player.as_deref())).collect();
    let is_empty = players.iter().all(Vec::is_empty);
    if let Some(name) = options.player.as_ref().filter(|_| is_empty) {
        return Err(Error::Failed(format!("there is no code from {name}")));
    }
    let has_several = homework.len() > 1;
    if options.format != Format::Text {
        let rows = homework.iter_mut().zip(players).flat_map(|(own, players)| {
            players.into_iter().flat_map(|player| own.checker.rows(player))
        });
        return Ok(print_results(options.format, ResultFields::HOMEWORK, rows)?);
    } else if is_empty {
        return Ok(());
    }
    let mut report = Report::default();
    if has_several && options.player.is_none() {
        let works: Vec<_> = homework.iter().map(|it| it.submissions.works()).collect();
        let rows = mark_book::marks(list, &Vec::from_iter(works.iter().map(Vec::as_slice)));
        report =
            text::mark_book(&rows, &Vec::from_iter(homework.iter().map(|it| &*it.checker.pack)));
    }
    for (Homework { checker, .. }, players) in homework.iter_mut().zip(players) {
        let part = match (&options.player, players.first()) {
            (None, _) => text::overview(&checker.results(players)),
            (Some(_), Some(player)) => text::moves(player, &checker.pack, limits)?,
            (Some(_), None) => continue,
        };
        if !report.blocks.is_empty() {
            report.gap();
        }
        if has_several && options.player.is_some() {
            report.heading(&checker.pack.title);
        }
        report.blocks.extend(part.blocks);
    }
    Ok(console.report(&report)?)
}

impl Homework {
    /// Returns each row's work, or only that of the player who goes by this name.
    fn players(&self, list: &ClassList, only: Option<&str>) -> Vec<HandIn> {
        let mut rows = self.submissions.rows(list, &self.checker.pack);
        if let Some(name) = only {
            let owner = list.owner_of_name(name);
            rows.retain(|Row { hand_in, pupil, .. }| {
                pupil.map(Owner::Pupil) == Some(owner)
                    || player_key(&hand_in.player) == player_key(name)
            });
        }
        rows.into_iter().map(|row| row.hand_in).collect()
    }
}
