//! Draws random puzzles for a pack that is being made.

use crate::engine::{Choice, Context, Flags, GameCommand, Puzzle, Seed};
use crate::error::{Error, Result};
use crate::games::{self, Definition, Wish};
use crate::rules::{Grade, Limits};

/// After this many draws that are all in the pack already, there is probably no other puzzle.
const MAX_DRAWS: usize = 30;

/// The kind of puzzles that a teacher asks for.
pub struct DrawRequest {
    pub game: &'static Definition,
    /// The grade of the puzzles. With `None`, they climb from easy to expert.
    pub grade: Option<Grade>,
    /// The values of the game's `Drawing::fields`.
    pub settings: Flags,
}

impl DrawRequest {
    fn flags(&self, grade: Grade, seed: Seed, limits: &Limits) -> Result<Flags> {
        (self.game.drawing.draw)(&Wish { grade, seed, settings: &self.settings, limits })
    }
}

/// Draws puzzles that are not among `taken`, adds them to it, and returns their commands. It
/// returns fewer than `count` if there are no more.
pub fn draw(
    request: &DrawRequest,
    count: usize,
    taken: &mut Vec<Puzzle>,
    context: &mut Context,
) -> Result<Vec<GameCommand>> {
    let mut commands = Vec::new();
    // Small numbers make no hard puzzles, so a climb may have to stay lower.
    let mut grades = request.grade.map_or(Grade::ALL.to_vec(), |grade| vec![grade]);
    for index in 0..count {
        let step = request.grade.unwrap_or(Grade::ALL[index * Grade::ALL.len() / count]);
        while let Some(&grade) = grades.iter().rfind(|&&grade| grade <= step) {
            match draw_new(
                request.game,
                |seed, limits| request.flags(grade, seed, limits),
                taken,
                context,
            ) {
                Ok(Some(command)) => {
                    commands.push(command);
                    break;
                }
                Err(error) if request.grade.is_some() || grade == Grade::Easy => return Err(error),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Ok(None) | Err(_) => grades.retain(|&other| other != grade),
            }
        }
    }
    Ok(commands)
}

/// Draws a puzzle like `old`, which `command` gave. The request for its game says what the command
/// does not.
pub fn redraw(
    (command, old): (&GameCommand, &Puzzle),
    request: &DrawRequest,
    taken: &mut Vec<Puzzle>,
    context: &mut Context,
) -> Result<GameCommand> {
    let rated = old.params.start(old.seed, &context.limits)?.grade();
    let grade = rated.or(request.grade).unwrap_or(Grade::Easy);
    let flags = |seed: Seed, limits: &Limits| {
        if old.has_secret() || command.flags.get("grade").is_some() {
            Ok(command.flags.clone().with("seed", seed.number()))
        } else {
            request.flags(grade, seed, limits)
        }
    };
    let new = draw_new(request.game, flags, taken, context)?;
    new.ok_or_else(|| Error::bad_input("the pack has every puzzle of that kind already"))
}

fn draw_new(
    game: &Definition,
    flags: impl Fn(Seed, &Limits) -> Result<Flags>,
    taken: &mut Vec<Puzzle>,
    context: &mut Context,
) -> Result<Option<GameCommand>> {
    // Two puzzles with the same rules differ only if the game has a secret.
    let identity = |it: &Puzzle| if it.has_secret() { it.exact_command() } else { it.setup() };
    for _ in 0..MAX_DRAWS {
        let seed = context.random_seed();
        let command = GameCommand::new(game.info.name, flags(seed, &context.limits)?);
        if let Choice::Puzzle(puzzle) = games::choose(&command, None, context)?
            && taken.iter().all(|other| identity(other) != identity(&puzzle))
        {
            taken.push(puzzle);
            return Ok(Some(command));
        }
    }
    Ok(None)
}
