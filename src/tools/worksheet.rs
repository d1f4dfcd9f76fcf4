//! `numgames worksheet`: puzzles to print, as one HTML page.

use std::io::{self, IsTerminal, Write};

use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::engine::{Context, WorksheetOptions};
use crate::error::{Error, Result, Status};
use crate::games::{self, GAMES};
use crate::ui::html;
use crate::ui::plain::{Console, report_error};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The game
    #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(
        GAMES.iter().filter(|game| game.worksheet.is_some()).map(|game| game.name)))]
    game: String,

    #[command(flatten)]
    sheet: WorksheetOptions,
}

pub fn run(args: &Options, context: &mut Context, console: &Console) -> Result<()> {
    if io::stdout().is_terminal() {
        return Err(Error::bad_input(
            "a worksheet is a web page; add > sheet.html, and print that file from a browser",
        ));
    }
    let sheet = args.sheet.make(games::named(&args.game.to_lowercase())?, context);
    console.tell_all(context)?;
    writeln!(io::stdout(), "{}", html::worksheet_page(&sheet?, None).into_string())?;
    if context.status != Status::Success {
        report_error("the sheet was written without the levels named above");
    }
    context.status.into_result()
}
