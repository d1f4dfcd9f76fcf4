//! Draws random puzzles for a pack that is being made.

use crate::engine::{Choice, Context, Flags, GameCommand, Puzzle, Seed};
use crate::error::{Error, Result};
use crate::games::{self, Definition};
use crate::rules::Grade;

/// After this many draws that are all in the pack already, there is probably no other puzzle.
const MAX_DRAWS: usize = 30;

/// The kind of puzzles that a teacher asks for.
pub struct DrawRequest {
    pub game: &'static Definition,
    /// The grade of the puzzles. With `None`, they climb from easy to expert.
    pub grade: Option<Grade>,
    /// The values of the game's `draw_fields`.
    pub flags: Flags,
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
    for index in 0..count {
        let step = index * Grade::ALL.len() / count;
        // Small numbers make no hard hands, so a climb may have to stay lower.
        let grades = request.grade.as_ref().map_or(&Grade::ALL[..=step], std::slice::from_ref);
        for &grade in grades.iter().rev() {
            let flags = |seed| (request.game.draw)(grade, seed).and(&request.flags);
            match draw_new(request.game, flags, taken, context) {
                Ok(Some(command)) => {
                    commands.push(command);
                    break;
                }
                Err(error) if request.grade.is_some() || grade == Grade::Easy => return Err(error),
                Ok(None) | Err(_) => {}
            }
        }
    }
    Ok(commands)
}

/// Draws a puzzle like `old`, which `command` gave. `grade` is used if the game does not rate its
/// puzzles.
pub fn redraw(
    (command, old): (&GameCommand, &Puzzle),
    grade: Option<Grade>,
    taken: &mut Vec<Puzzle>,
    context: &mut Context,
) -> Result<GameCommand> {
    let game = games::named(old.info().name)?;
    let rated = old.params.start(old.seed, &context.limits)?.grade();
    let grade = rated.or(grade).unwrap_or(Grade::Easy);
    let keeps_flags = old.has_secret() || command.flags.get("grade").is_some();
    let flags = |seed| if keeps_flags { command.flags.clone() } else { (game.draw)(grade, seed) };
    let new = draw_new(game, flags, taken, context)?;
    new.ok_or_else(|| Error::bad_input("the pack has every puzzle of that kind already"))
}

fn draw_new(
    game: &Definition,
    flags: impl Fn(Seed) -> Flags,
    taken: &mut Vec<Puzzle>,
    context: &mut Context,
) -> Result<Option<GameCommand>> {
    // Two puzzles with the same rules differ only if the game has a secret.
    let identity = |it: &Puzzle| if it.has_secret() { it.exact_command() } else { it.setup() };
    for _ in 0..MAX_DRAWS {
        let seed = context.random_seed();
        let command = GameCommand::new(game.info.name, flags(seed).with("seed", seed.number()));
        if let Choice::Puzzle(puzzle) = games::choose(&command, None, context)?
            && taken.iter().all(|other| identity(other) != identity(&puzzle))
        {
            taken.push(puzzle);
            return Ok(Some(command));
        }
    }
    Ok(None)
}
