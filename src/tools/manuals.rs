//! `numgames completions` and `numgames man`, both made from the definition of the command line.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

pub fn completions(mut root: Command, shell: Shell) -> io::Result<()> {
    // Into memory first: clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, env!("CARGO_PKG_NAME"), &mut script);
    io::stdout().write_all(&script)
}

/// One page that holds every subcommand, where clap_mangen would point to a page for each.
pub fn man(root: Command) -> io::Result<()> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let mut out = io::stdout().lock();
    let page = Man::new(root.clone());
    page.render_title(&mut out)?;
    page.render_name_section(&mut out)?;
    page.render_synopsis_section(&mut out)?;
    page.render_description_section(&mut out)?;
    page.render_options_section(&mut out)?;
    for command in root.get_subcommands() {
        let (page, mut sections) = (Man::new(command.clone()), Vec::new());
        page.render_description_section(&mut sections)?;
        page.render_synopsis_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        page.render_extra_section(&mut sections)?;
        let subsections = String::from_utf8_lossy(&sections)
            .replace(".SH DESCRIPTION\n", "")
            .replace(".SH EXTRA\n", ".PP\n.nf\n")
            .replace(".SH ", ".SS ");
        writeln!(out, ".SH \"NUMGAMES {}\"\n{subsections}.fi", command.get_name().to_uppercase())?;
    }
    Ok(())
}
