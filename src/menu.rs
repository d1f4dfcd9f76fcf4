//! The menu that bare `numgames` opens.

use crate::cli::{Cli, Command};
use crate::play::Host;
use crate::stop::{Result, Stop};
use crate::terminal::Page;

#[derive(Clone, Copy)]
enum Action {
    /// The words that would follow `numgames` on the command line.
    Run(&'static str),
    Quit,
}

const ENTRIES: &[(&str, Action)] = &[
    ("Guess the number", Action::Run("guess")),
    ("Guess today's number", Action::Run("guess --daily")),
    (
        "Higher or lower",
        Action::Run("guess --mode high-low --guesses 7"),
    ),
    ("LameGame: beat the computer", Action::Run("lame")),
    (
        "LameGame: a gentler computer",
        Action::Run("lame --opponent casual"),
    ),
    (
        "LameGame: two players",
        Action::Run("lame --opponent friend"),
    ),
    (
        "Got It: race to 23",
        Action::Run("lame --limit 23 --max-take 4"),
    ),
    (
        "21: whoever takes it loses",
        Action::Run("lame --limit 21 --max-take 3 --last-loses"),
    ),
    ("Calculator: climb the ladder", Action::Run("calc")),
    ("Calculator: today's level", Action::Run("calc --daily")),
    ("Rate a puzzle's difficulty", Action::Run("difficulty")),
    ("Quit", Action::Quit),
];

pub fn run(host: &mut Host, dispatch: impl Fn(Command, &mut Host) -> Result<()>) -> Result<()> {
    let choices: Vec<_> = ENTRIES
        .iter()
        .enumerate()
        .map(|(index, (label, _))| (*label, index))
        .collect();
    host.screen.tell(|page| {
        page.say("Welcome to numgames.");
        page.draw(|_| vec!["Arrows and Enter pick; q leaves.".to_owned(), String::new()]);
    })?;
    let mut chosen = 0;
    loop {
        chosen = host
            .screen
            .choose("What shall we play?", &choices, chosen)?;
        let result = match ENTRIES[chosen].1 {
            Action::Run(words) => dispatch(Cli::command_from(words), host),
            Action::Quit => return Ok(()),
        };
        match result {
            Ok(()) | Err(Stop::Quit) => host.screen.tell(Page::gap)?,
            Err(stop) => return Err(stop),
        }
    }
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
