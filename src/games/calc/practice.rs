//! The calculator's practice, which brings in one unfamiliar button at a time.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::buttons::kinds_used;
use crate::engine::{AttemptRow, Outcome, Params};
use crate::error::Result;
use crate::games::practice::{Practice, Request};
use crate::rules::SeededRng;
use crate::rules::calculator::generator::{self, Ingredient};
use crate::rules::calculator::{effort_for, split_list};
use crate::rules::skill::Skill;

/// A new kind comes only when this many attempts in a row have brought none.
const ATTEMPTS_BETWEEN_LESSONS: usize = 3;

/// A kind whose lesson was missed comes again only after this many attempts.
const ATTEMPTS_BEFORE_RETEACHING: usize = 20;

pub static PRACTICE: Practice = Practice {
    newcomer: Skill::NEW_TO_CALCULATOR,
    landmarks: &[("the campaign's first 99 levels", -0.7), ("its last 40", 1.3)],
    deal,
};

fn deal(request: &Request, mut rng: SeededRng) -> Result<Arc<dyn Params>> {
    let mut known = kinds_won(request.recent);
    known.extend(arithmetic());
    let practice = generator::Practice {
        known: &Vec::from_iter(known),
        lesson: lesson(request.recent),
        effort: effort_for(request.difficulty),
    };
    Ok(Arc::new(practice.level(|level| request.is_fresh(level), &mut rng, request.limits)?))
}

/// Returns the kind to bring in, if the player has won with all arithmetic and is ready for more.
fn lesson(recent: &[AttemptRow]) -> Option<Ingredient> {
    let split = |count| recent.split_at(recent.len().saturating_sub(count));
    let (earlier, latest) = split(ATTEMPTS_BETWEEN_LESSONS);
    let (known, known_earlier) = (kinds_won(recent), kinds_won(earlier));
    let is_old = |kind: Ingredient| kind.is_arithmetic() || known_earlier.contains(&kind);
    let is_ready = latest.last()?.outcome == Some(Outcome::Won)
        && arithmetic().all(|kind| known.contains(&kind))
        && latest.iter().flat_map(kinds_in).all(is_old);
    let met: BTreeSet<_> = split(ATTEMPTS_BEFORE_RETEACHING).1.iter().flat_map(kinds_in).collect();
    Ingredient::LADDER
        .into_iter()
        .find(|kind| is_ready && !known.contains(kind) && !met.contains(kind))
}

fn arithmetic() -> impl Iterator<Item = Ingredient> {
    Ingredient::LADDER.into_iter().filter(|kind| kind.is_arithmetic())
}

fn kinds_won(rows: &[AttemptRow]) -> BTreeSet<Ingredient> {
    let wins = rows.iter().filter(|row| row.outcome == Some(Outcome::Won));
    kinds_used(wins.cloned().map(Into::into))
}

/// Returns the kinds on the keypad of a level that was begun.
fn kinds_in(row: &AttemptRow) -> Vec<Ingredient> {
    let flag = |name| row.setup.flags.get(name).filter(|_| row.is_begun);
    let buttons = flag("buttons").unwrap_or_default();
    let kinds = split_list(&buttons).flat_map(str::parse).map(Ingredient::kind_of);
    kinds.chain(flag("portal").map(|_| Ingredient::Portal)).collect()
}
