//! `numgames completions`: prints a script that completes commands in a shell.

use std::io::{self, Write};

use clap::{Args, Command};
use clap_complete::Shell;

#[derive(Args)]
pub struct Options {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(options: &Options, mut root: Command) -> io::Result<()> {
    // The script is written to memory first, because clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(options.shell, &mut root, env!("CARGO_PKG_NAME"), &mut script);
    io::stdout().write_all(&script)
}
