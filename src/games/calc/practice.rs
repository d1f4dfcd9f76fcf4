//! The calculator's practice, which brings in one unfamiliar button at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::buttons::kinds_used;
use crate::engine::{AttemptRow, Outcome, Params};
use crate::error::Result;
use crate::games::practice::{Practice, Request};
use crate::rules::SeededRng;
use crate::rules::calculator::effort_for;
use crate::rules::calculator::generator::{self, Ingredient};
use crate::rules::skill::Skill;

/// A new kind comes only when this many attempts in a row have brought none.
const ATTEMPTS_PER_LESSON: usize = 3;

pub static PRACTICE: Practice = Practice {
    newcomer: Skill::NEW_TO_CALCULATOR,
    landmarks: &[("the campaign's first 99 levels", -0.7), ("its last 40", 1.3)],
    deal,
};

fn deal(request: &Request, mut rng: SeededRng) -> Result<Arc<dyn Params>> {
    let (earlier, latest) =
        request.recent.split_at(request.recent.len().saturating_sub(ATTEMPTS_PER_LESSON));
    let known = known_kinds(request.recent);
    let is_ready = latest.len() == ATTEMPTS_PER_LESSON
        && latest.last().is_some_and(|row| row.outcome == Some(Outcome::Won))
        && known == known_kinds(earlier);
    let next = Ingredient::LADDER.into_iter().find(|kind| !known.contains(kind));
    let practice = generator::Practice {
        known: &Vec::from_iter(known),
        lesson: next.filter(|_| is_ready),
        effort: effort_for(request.difficulty),
    };
    Ok(Arc::new(practice.level(|level| request.is_fresh(level), &mut rng, request.limits)?))
}

/// Returns arithmetic, and the other kinds that the player has won with.
fn known_kinds(rows: &[AttemptRow]) -> BTreeSet<Ingredient> {
    let wins = rows.iter().filter(|row| row.outcome == Some(Outcome::Won));
    let mut known = kinds_used(wins.cloned().map(Into::into));
    known.extend(Ingredient::LADDER.into_iter().filter(|kind| kind.is_arithmetic()));
    known
}
