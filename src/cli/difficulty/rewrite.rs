//! `difficulty --file` with `--fix` or `--order`: the new file goes to stdout or back in its place.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;

use super::Options;
use crate::difficulty::{Draft, Note, order, repair};
use crate::error::{Error, Result, Status};
use crate::store;
use crate::text::numbers::counted;
use crate::ui::plain::{Console, report_error};

pub fn run(path: &Path, args: &Options, console: &Console) -> Result<()> {
    if args.in_place && store::is_stdin(path) {
        return Err(Error::bad_input("--in-place needs a file, and not stdin"));
    }
    let (label, bytes) = store::read_bytes(path)?;
    let (mut status, mut changes) = (Status::Success, 0);
    let mut told = HashSet::new();
    let progress = console.progress(Note::WHOLE_FILE);
    let mut on_note = |note| {
        let (text, severity) = match note {
            Note::Change(text) => {
                changes += 1;
                (text, Status::Success)
            }
            Note::Doubt(text) if args.lint => (text, Status::Failure),
            Note::Doubt(text) => (format!("warning: {text}"), Status::Success),
            Note::Warning(text) => (text, Status::Success),
            Note::Fault(text, severity) => (text, severity),
            Note::Progress(done) => return progress.set(done),
        };
        // Ordering a repaired file would warn of the same things again.
        if !(args.fix && args.order) || told.insert(text.clone()) {
            report_error(text);
        }
        status = status.max(severity);
    };
    let mut draft = Draft::open(&label, &bytes, &args.import, &mut on_note)?;
    if args.in_place && draft.file.is_sheet() {
        return Err(Error::BadInput(format!(
            "{label} is a workbook, which --in-place cannot write; leave it out, and save the CSV that is printed"
        )));
    }
    if args.fix {
        draft = repair(draft, &mut on_note)?;
    }
    if args.order {
        let mut on_news = |note| match note {
            // The repair has named the row's fault already.
            Note::Fault(..) if args.fix => {}
            Note::Change(text) if args.fix => on_note(Note::Change(format!(
                "{text}; the lines above are as they were before the move"
            ))),
            note => on_note(note),
        };
        draft = order(draft, args.lint && !args.fix, &mut on_news)?;
    }
    drop(progress);
    let new = draft.into_bytes();
    if !args.in_place {
        let mut out = io::stdout().lock();
        out.write_all(&new)?;
        out.flush()?;
    } else if changes > 0 {
        #[cfg(unix)]
        ignore_requests_to_stop()?;
        store::replace_file(path, &bytes, &new)
            .map_err(|cause| Error::Failed(format!("cannot write {label}: {cause}")))?;
        let what = if args.order { "the rows".to_owned() } else { counted(changes, "change") };
        report_error(format!("wrote {what} to {label}"));
    }
    if args.in_place {
        store::remove_stale_drafts(path, &new);
    }
    status.into_result()
}

/// Ignores signals to stop. Writing the file is the last step, and stopping would leave a draft.
#[cfg(unix)]
fn ignore_requests_to_stop() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        signal_hook::flag::register(signal, Default::default())?;
    }
    Ok(())
}
