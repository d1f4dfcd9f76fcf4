//! `numgames scores`: high scores, the history of games, and starting afresh.

mod boards;
mod histogram;
mod history;

use crate::cli::{ScoresArgs, value_name};
use crate::error::{Result, Stop};
use crate::store::scores::{Filter, ScoreFile};
use crate::text::numbers::counted;
use crate::ui::plain::Screen;

pub fn run(args: &ScoresArgs, screen: &mut Screen) -> Result<()> {
    let file = ScoreFile::locate()?;
    let game = args.game.map(value_name);
    let filter = Filter { game: game.as_deref(), player: args.player.as_deref() };
    if args.reset {
        return reset(&file, filter, args.yes, screen);
    }
    let games = file.games(filter)?;
    if args.history {
        Ok(history::show(&games, args.format, screen)?)
    } else {
        Ok(screen.report(|page| boards::write(&games, args.game, page))?)
    }
}

fn reset(file: &ScoreFile, filter: Filter, is_sure: bool, screen: &mut Screen) -> Result<()> {
    if !is_sure && !screen.is_attended() {
        return Err(Stop::bad_input(
            "--reset deletes games for good, and there is no terminal to ask at; add --yes if \
             you are sure",
        ));
    }
    let count = file.games(filter)?.len();
    let question = format!("Delete {} for good? (yes or no)", counted(count, "stored game"));
    let agrees = |answer: String| ["y", "yes"].contains(&answer.to_lowercase().as_str());
    let deleted = if count > 0 && (is_sure || agrees(screen.ask(&question)?)) {
        file.delete(filter)?
    } else {
        0
    };
    Ok(screen.tell(|page| page.say(format!("Deleted {}.", counted(deleted, "game"))))?)
}
