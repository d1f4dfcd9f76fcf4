//! `numgames worksheet`: puzzles to print, as one HTML page.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::Args;
use clap::builder::PossibleValuesParser;

use crate::engine::Context;
use crate::error::{Error, Result, Status};
use crate::games::{self, GAMES, WorksheetOptions};
use crate::teaching::Worksheet;
use crate::ui::html;
use crate::ui::plain::{Console, report_error};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The game; a pack needs none
    #[arg(required_unless_present = "file", ignore_case = true, value_parser = PossibleValuesParser::new(
        GAMES.iter().filter(|game| game.worksheet.is_some()).map(|game| game.info.name)))]
    game: Option<String>,

    #[command(flatten)]
    sheet: WorksheetOptions,
}

pub fn run(args: &Options, context: &mut Context, console: &Console) -> Result<()> {
    if io::stdout().is_terminal() {
        return Err(Error::bad_input(
            "a worksheet is a web page; add > sheet.html, and print that file from a browser",
        ));
    }
    let sheet = make(args, context, console);
    console.print_pending(context)?;
    writeln!(io::stdout(), "{}", html::worksheet_page(&sheet?, None, None).into_string())?;
    if context.status != Status::Success {
        report_error("the sheet was written without the levels named above");
    }
    context.status.into_result()
}

fn make(args: &Options, context: &mut Context, console: &Console) -> Result<Worksheet> {
    let game = args.game.as_ref().map(|name| games::named(&name.to_lowercase())).transpose()?;
    let read =
        |path: &Path| super::pack::read_pack(path, &args.sheet.import_options, context, console);
    let file = args.sheet.file.as_deref().map(read).transpose()?;
    let _spinner = console.spinner();
    let Some((label, document)) = file else {
        return Worksheet::generate(&args.sheet, game.ok_or(Error::NotFound("game"))?, context);
    };
    Worksheet::from_file(label, document, game.map(|game| game.info), &args.sheet, context)
}
