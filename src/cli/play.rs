//! `numgames play`: plays a pack, or prints a link to it.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::pack;
use crate::engine::{Context, History, Settings};
use crate::error::{Error, Result};
use crate::levels::ImportOptions;
use crate::pages::Site;
use crate::store;
use crate::store::scores::ScoreFile;
use crate::ui::plain::{self, Console};
use crate::ui::screen;

#[derive(Args)]
pub struct Options {
    /// A pack file or a level file, or remainders for the lesson that is built in
    #[arg(value_hint = ValueHint::FilePath)]
    pack: PathBuf,

    /// Only print a link that opens the pack in the offline page at this address
    #[arg(long, value_name = "PAGE", conflicts_with_all = ["name", "no_save", "review"])]
    link: Option<String>,

    #[command(flatten)]
    import_options: ImportOptions,

    #[command(flatten)]
    pub settings: Settings,
}

pub fn run(options: Options, settings: Settings, console: &mut Console) -> Result<()> {
    if store::is_stdin(&options.pack) && options.link.is_none() {
        return Err(Error::bad_input(
            "play reads your moves from stdin, so the pack cannot come from there too; save it to \
             a file",
        ));
    }
    let file = ScoreFile::locate();
    let mut context = Context::new(settings, store::host(), History::new(file.clone()));
    let pack = pack::open_pack(&options.pack, &options.import_options, &mut context, console)?;
    let assignment = pack.assignment()?;
    if let Some(page) = options.link {
        return Ok(console.line(&format!("{page}#{}", assignment.file.link()))?);
    }
    context.register_pack(&pack);
    if console.is_styled() {
        return screen::run(&mut Site::new(context, file), assignment.id.map(), console);
    }
    plain::play_pack(&pack, &mut context, console)
}
