//! Level files as packs, and the campaign, which is one that is built in. Rows that cannot be
//! played are reported and passed over, and show in the exit status.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::INFO;
use crate::engine::{Choice, Context, GameCommand, Item, Items, Pack, PackKind};
use crate::error::{Error, Result};
use crate::games::file_flags;
use crate::games::rows::check_rows;
use crate::levels::{Entry, ImportOptions, LevelFile, Row};
use crate::rules::calculator::Level;
use crate::text::numbers::{counted, joined};
use crate::text::sanitize;

const CAMPAIGN: &str = "the campaign";

/// Returns the pack at `path`, or else the campaign. With a `level`, returns only that level of it.
pub fn choose(
    path: Option<&Path>,
    options: &ImportOptions,
    level: Option<u32>,
    context: &mut Context,
) -> Result<Choice> {
    let pack = path.map_or_else(|| Ok(campaign()), |path| open(path, options, context))?;
    let number = level.unwrap_or(1) as usize;
    if number > pack.len {
        let label = path.map_or(CAMPAIGN.into(), Path::to_string_lossy);
        let levels = counted(pack.len, "level");
        return Err(Error::BadInput(format!("there is no level {number}: {label} has {levels}")));
    }
    Ok(match level {
        Some(_) => Choice::Puzzle(pack.puzzle(number, context)?),
        None => Choice::Pack(pack),
    })
}

pub fn campaign() -> Arc<Pack> {
    static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
        let file = LevelFile::new(
            CAMPAIGN.into(),
            include_str!("campaign.csv").into(),
            &ImportOptions::default(),
        );
        let levels =
            Levels { file: file.expect("it is tested"), command: INFO.command("campaign") };
        let items: Vec<_> = levels.starting_at(1).collect();
        Arc::new(Pack {
            heading: Some("Campaign"),
            farewell: Some("That was the last level of the campaign. Well played!"),
            ..Pack::new(format!("{}: {CAMPAIGN}", INFO.title), items.len(), items)
        })
    });
    PACK.clone()
}

fn open(path: &Path, options: &ImportOptions, context: &mut Context) -> Result<Arc<Pack>> {
    if path == Path::new("-") && !context.host.is_browser {
        return Err(Error::bad_input(
            "calc reads your moves from stdin, so the pack cannot come from there too; save it \
             to a file",
        ));
    }
    let (file, lasting_path) = context.open_levels(path, options)?;
    if file.has_hands() {
        return Err(Error::BadInput(format!(
            "{} holds hands, which `play` takes as a pack",
            file.label()
        )));
    }
    let len = check_rows(&file, context);
    // No way of quoting an apostrophe works in every shell.
    let lasting_path =
        lasting_path.filter(|path| !format!("{path}{}", options.columns).contains('\''));
    let kind = if lasting_path.is_some() { PackKind::File } else { PackKind::Stream };
    let command = GameCommand::new(
        INFO.name,
        file_flags::write(lasting_path.as_deref().unwrap_or(file.label()), options),
    );
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let title = format!("{}: {}", INFO.title, sanitize(&name));
    Ok(Arc::new(Pack { kind, ..Pack::new(title, len, Levels { file, command }) }))
}

struct Levels {
    file: LevelFile,
    command: GameCommand,
}

impl Items for Levels {
    fn starting_at(&self, first: usize) -> Box<dyn Iterator<Item = Item> + '_> {
        let item = |row: Row| {
            let Entry { name, level, .. } = row.entry(None).ok()?;
            let goal = level.as_ref().map(outline).unwrap_or_default();
            Some(Item {
                about: if name.is_empty() { goal } else { format!("{name:.40}: {goal}") },
                params: level.map(|level| Arc::new(level) as _),
                line: Some(row.lead()),
                ..Item::new(
                    row.number,
                    &row.chapter(),
                    &name,
                    self.command.clone().with("level", row.number),
                )
            })
        };
        Box::new(self.file.rows().skip(first - 1).filter_map(item))
    }
}

/// Describes a level in short, as in "8 to 43 with +3 x5".
pub fn outline(level: &Level) -> String {
    let buttons = joined(level.keypad().buttons(), " ");
    format!("{} to {} with {buttons}", level.start().display(), level.target())
}
