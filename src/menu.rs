//! The menu that bare `numgames` opens.

use crate::cli::{Cli, Command};
use crate::engine::Host;
use crate::error::{Error, Result};
use crate::ui::plain::{Printer, report_error};

#[derive(Clone, Copy)]
enum Action {
    /// The words that would follow `numgames` on the command line.
    Run(&'static str),
    ChangePlayer,
    Quit,
}

const ENTRIES: &[(&str, Action)] = &[
    ("Guess the number", Action::Run("guess")),
    ("Guess today's number", Action::Run("guess --daily")),
    ("Higher or lower", Action::Run("guess --mode high-low --guesses 7")),
    ("LameGame: beat the computer", Action::Run("lame")),
    ("LameGame: a gentler computer", Action::Run("lame --opponent casual")),
    ("LameGame: two players", Action::Run("lame --opponent friend")),
    ("Got It: race to 23", Action::Run("lame --limit 23 --max-take 4")),
    ("21: whoever takes it loses", Action::Run("lame --limit 21 --max-take 3 --last-loses")),
    ("Calculator: climb the ladder", Action::Run("calc")),
    ("Calculator: today's level", Action::Run("calc --daily")),
    ("Rate a puzzle's difficulty", Action::Run("difficulty")),
    ("Scores", Action::Run("scores")),
    ("Change player", Action::ChangePlayer),
    ("Quit", Action::Quit),
];

pub fn run(host: &mut Host, dispatch: impl Fn(Command, &mut Host) -> Result<()>) -> Result<()> {
    let choices: Vec<_> =
        ENTRIES.iter().enumerate().map(|(index, (label, _))| (*label, index)).collect();
    host.console.tell(|out| {
        out.say(format!("Welcome to numgames, {}.", host.scores.player()));
        out.draw(|_| vec!["Arrows and Enter pick; q leaves.".to_owned(), String::new()]);
    })?;
    let mut chosen = 0;
    loop {
        chosen = host.console.choose("What shall we play?", &choices, chosen)?;
        let result = match ENTRIES[chosen].1 {
            Action::Run(words) => dispatch(Cli::command_from(words), host),
            Action::ChangePlayer => change_player(host),
            Action::Quit => return Ok(()),
        };
        match result {
            Ok(()) | Err(Error::Quit) => host.console.tell(Printer::gap)?,
            Err(error @ (Error::EndOfInput | Error::Io(_))) => return Err(error),
            // One entry's trouble is no reason to close the others.
            Err(error) => report_error(error),
        }
    }
}

fn change_player(host: &mut Host) -> Result<()> {
    let name = host.console.ask("Who is playing?")?;
    if !name.is_empty() {
        host.scores.chosen_player = Some(name);
    }
    Ok(host.console.tell(|out| out.say(format!("Hello, {}!", host.scores.player())))?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_is_a_valid_command_with_a_label_that_fits() {
        for (label, action) in ENTRIES {
            assert!(label.is_ascii() && label.len() <= 38, "{label}");
            if let Action::Run(words) = action {
                Cli::command_from(words);
            }
        }
    }
}
