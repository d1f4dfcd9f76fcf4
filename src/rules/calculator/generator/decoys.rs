//! Decoys: buttons that look useful, and are part of no shortest solution.

use rand::RngExt;

use super::Recipe;
use super::random::pick;
use crate::rules::SeededRng;
use crate::rules::calculator::{Button, Level, Piece, Solution, Solver};

/// How many random buttons are drawn for each decoy.
const CANDIDATES: usize = 40;

/// Returns the level with up to `count` decoys added, and those decoys. Its shortest solutions stay
/// the same, and it still needs its portal.
pub fn with_decoys(
    mut level: Level,
    count: usize,
    recipe: &Recipe,
    rng: &mut SeededRng,
) -> (Level, Vec<Button>) {
    let (mut solver, mut decoys) = (Solver::quick(), Vec::new());
    let Ok(Some(solution)) = solver.solve(&level) else { return (level, decoys) };
    for _ in 0..count {
        for decoy in candidates(&level, &solution, recipe, rng) {
            let mut buttons: Vec<_> = level.keypad().buttons().collect();
            buttons.insert(rng.random_range(0..=buttons.len() as u32) as usize, decoy);
            let keypad = level.keypad().with(buttons, level.keypad().portal());
            if let Ok(wider) = keypad.and_then(|keypad| Level::new(level.goal(), keypad))
                && let Ok(Some(found)) = solver.solve(&wider)
                && (found.presses(), found.ways()) == (solution.presses(), solution.ways())
                && !can_skip_portal(&wider, &mut solver)
            {
                level = wider;
                decoys.push(decoy);
                break;
            }
        }
    }
    (level, decoys)
}

/// Whether the level has a portal, and may be solvable without it.
fn can_skip_portal(level: &Level, solver: &mut Solver) -> bool {
    let bare = level.keypad().portal().and_then(|_| level.without(Piece::Portal));
    bare.is_some_and(|bare| !matches!(solver.solve(&bare), Ok(None)))
}

/// Returns buttons that each change some display along the solution, starting with the one whose
/// result is nearest to the target.
fn candidates(
    level: &Level,
    solution: &Solution,
    recipe: &Recipe,
    rng: &mut SeededRng,
) -> Vec<Button> {
    let positions = level.positions(solution.keys()).take(solution.presses());
    let displays: Vec<_> = positions.map(|position| position.display()).collect();
    let mut draw = || {
        let kind = pick(&recipe.pool, rng)?;
        let display = pick(&displays, rng)?;
        let button = kind.button_for(display, 0, rng)?;
        let result = button.compute(display, None).ok()?;
        (result != display && recipe.displays.contains(&result))
            .then_some((result.abs_diff(level.target()), button))
    };
    let mut drawn: Vec<_> = (0..CANDIDATES).filter_map(|_| draw()).collect();
    drawn.sort_unstable();
    drawn.into_iter().map(|(_, button)| button).collect()
}
