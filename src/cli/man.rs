//! `numgames man`: prints the manual page, which is made from the definition of the command line.

use std::io::{self, Write};

use clap::{Arg, Command};
use clap_mangen::Man;

use crate::text::numbers::joined;

const EXIT_STATUSES: [(&str, &str); 3] = [
    ("0", "All went well. A game that is lost or left counts too."),
    ("1", "A check failed, a search reached its limit, or something else went wrong."),
    ("2", "A flag, a value or an input file is bad, or a request for levels cannot be met."),
];

const ENVIRONMENT: [(&str, &str); 5] = [
    ("NUMGAMES_PLAYER", "Whose scores these are, unless a flag says. Else it is your login name."),
    ("NUMGAMES_DATA_DIR", "The folder of the score file. Else it is numgames in your data folder."),
    ("NO_COLOR", "If it is set and not empty, marks take the place of colours."),
    ("TERM", "If it is dumb, games are played in plain lines."),
    ("TZ", "The time zone, which decides the date of the daily games."),
];

/// Prints one page that holds every subcommand. clap_mangen alone would refer to a page for each.
pub fn run(root: Command) -> io::Result<()> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let mut out = io::stdout().lock();
    let page = Man::new(root.clone());
    page.render_title(&mut out)?;
    writeln!(out, ".ad l")?;
    page.render_name_section(&mut out)?;
    writeln!(out, ".SH SYNOPSIS\n{} [\\fICOMMAND\\fR]", synopsis(&root))?;
    page.render_description_section(&mut out)?;
    page.render_options_section(&mut out)?;
    for command in root.get_subcommands() {
        let (page, mut sections) = (Man::new(command.clone()), Vec::new());
        page.render_description_section(&mut sections)?;
        writeln!(sections, ".SH SYNOPSIS\n{}", synopsis(command))?;
        page.render_options_section(&mut sections)?;
        page.render_extra_section(&mut sections)?;
        let subsections = String::from_utf8_lossy(&sections)
            .replace(".SH DESCRIPTION\n", "")
            .replace(".SH EXTRA\n", ".PP\n.nf\n")
            .replace(".SH ", ".SS ");
        writeln!(out, ".SH \"NUMGAMES {}\"\n{subsections}.fi", command.get_name().to_uppercase())?;
    }
    for (title, entries) in [("EXIT STATUS", &EXIT_STATUSES[..]), ("ENVIRONMENT", &ENVIRONMENT)] {
        writeln!(out, ".SH \"{title}\"")?;
        entries.iter().try_for_each(|(name, text)| writeln!(out, ".TP\n.B {name}\n{text}"))?;
    }
    Ok(())
}

/// Returns a command's usage line in roff. clap_mangen's synopsis leaves out the flags' values.
fn synopsis(command: &Command) -> String {
    let usage = |arg: &Arg| {
        let value = arg.get_value_names().map_or(arg.get_id().as_str(), |names| &names[0]);
        let value = format!("\\fI{}\\fR", value.to_uppercase());
        let usage = match (arg.get_long(), arg.get_action().takes_values()) {
            (Some(long), true) => format!("\\fB--{long}\\fR\\ {value}"),
            (Some(long), false) => format!("\\fB--{long}\\fR"),
            (None, _) => value,
        };
        if arg.is_required_set() { format!("\\%{usage}") } else { format!("\\%[{usage}]") }
    };
    let name = command.get_bin_name().unwrap_or(command.get_name());
    format!("\\fB{name}\\fR {}", joined(command.get_arguments().map(usage), " "))
        .replace('-', "\\-")
}
