//! `numgames scores`: high scores, the history of games, and starting afresh.

mod boards;
mod histogram;
mod history;

use crate::cli::{ScoresArgs, value_name};
use crate::error::{Error, Result};
use crate::store::scores::{Filter, ScoreFile};
use crate::text::numbers::counted;
use crate::ui::plain::Console;

pub fn run(args: &ScoresArgs, console: &mut Console) -> Result<()> {
    let file = ScoreFile::locate()?;
    let game = args.game.map(value_name);
    let filter = Filter { game: game.as_deref(), player: args.player.as_deref() };
    if args.reset {
        return reset(&file, filter, args.yes, console);
    }
    let games = file.games(filter)?;
    if args.history {
        Ok(history::show(&games, args.format, console)?)
    } else {
        Ok(console.report(|out| boards::write(&games, args.game, out))?)
    }
}

fn reset(file: &ScoreFile, filter: Filter, is_sure: bool, console: &mut Console) -> Result<()> {
    if !is_sure && !console.is_attended() {
        return Err(Error::bad_input(
            "--reset deletes games for good, and there is no terminal to ask at; add --yes if \
             you are sure",
        ));
    }
    let count = file.games(filter)?.len();
    let question = format!("Delete {} for good? (yes or no)", counted(count, "stored game"));
    let agrees = |answer: String| ["y", "yes"].contains(&answer.to_lowercase().as_str());
    let deleted = if count > 0 && (is_sure || agrees(console.ask(&question)?)) {
        file.delete(filter)?
    } else {
        0
    };
    Ok(console.tell(|out| out.say(format!("Deleted {}.", counted(deleted, "game"))))?)
}
