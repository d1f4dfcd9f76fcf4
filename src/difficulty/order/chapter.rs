//! Arranges one chapter: a stretch of levels for each new kind of button, each of which rises.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::step::{Pin, Step};
use crate::difficulty::level::lessons::Kinds;

/// A stretch keeps at least this many of its own levels: one to meet its button, and two to practise.
const MIN_STRETCH: usize = 3;

/// The first stretch holds only levels from this easier share of the chapter, and the last holds any.
const FIRST_CEILING: f64 = 0.6;

/// How far a level may move to get away from one that is like it: in places, and unless the two are
/// twins, in its measure.
const MAX_SHIFT: usize = 6;
const MAX_DIP: f64 = 1.0;

/// Some levels in rising order. The first brings in the kinds that are `new`.
struct Stretch<'a> {
    new: Kinds,
    steps: Vec<&'a Step>,
}

/// Returns the steps in order. `known` has the kinds of earlier chapters, and gets those of this one.
pub fn arrange<'a>(mut steps: Vec<&'a Step>, known: &mut Kinds) -> Vec<&'a Step> {
    let mut pinned = |end| Vec::from_iter(steps.extract_if(.., |step| step.pin == Some(end)));
    let (mut arranged, last) = (pinned(Pin::First), pinned(Pin::Last));
    let learn = |known: &mut Kinds, steps: &[&Step]| {
        steps.iter().for_each(|it| *known = known.with(it.material.kinds))
    };
    learn(known, &arranged);
    steps.sort_by(|a, b| a.compare(b));

    let mut stretches = stretches(steps.clone(), known);
    defer_hard_levels(&mut stretches, &steps);
    defer_twins(&mut stretches);
    lend_levels(&mut stretches);
    for Stretch { new, steps } in stretches {
        let first_free = arranged.len() + usize::from(!new.is_empty());
        arranged.extend(steps);
        part_alikes(&mut arranged, first_free);
    }
    // Rows with the same puzzle keep their order, or a second ordering could swap them back.
    let mut same: HashMap<_, VecDeque<_>> = HashMap::new();
    steps.iter().for_each(|&step| same.entry(&step.puzzle).or_default().push_back(step));
    for step in arranged.iter_mut().filter(|step| step.pin.is_none()) {
        *step = same.get_mut(&step.puzzle).and_then(VecDeque::pop_front).unwrap_or(step);
    }
    learn(known, &last);
    arranged.extend(last);
    arranged
}

/// Splits rising steps into those that need no new kind, and then a stretch for each kind.
fn stretches<'a>(mut steps: Vec<&'a Step>, known: &mut Kinds) -> Vec<Stretch<'a>> {
    let (mut stretches, mut next) = (Vec::new(), Some(Kinds::default()));
    while let Some(new) = next {
        *known = known.with(new);
        let mut own: Vec<_> =
            steps.extract_if(.., |it| it.material.kinds.without(*known).is_empty()).collect();
        let teaches = |it: &&Step| !new.is_empty() && it.material.fault(new).is_none();
        if let Some(opener) = own.iter().position(teaches) {
            own[..=opener].rotate_right(1);
        }
        stretches.push(Stretch { new, steps: own });
        next = next_lesson(&steps, *known);
    }
    stretches
}

/// Returns what to teach next: a single kind if any level has only one that is new, and of those one
/// with a good first level, with a second to practise on, and that opens the most levels.
fn next_lesson(steps: &[&Step], known: Kinds) -> Option<Kinds> {
    // The lessons are listed by their easiest levels, so that of two equal ones the easier wins.
    let mut lessons: Vec<(Kinds, bool, usize)> = Vec::new();
    for step in steps {
        let new = step.material.kinds.without(known);
        let is_opener = step.material.fault(new).is_none();
        match lessons.iter_mut().find(|(kinds, ..)| *kinds == new) {
            Some((_, has_opener, count)) => {
                (*has_opener, *count) = (*has_opener || is_opener, *count + 1)
            }
            None => lessons.push((new, is_opener, 1)),
        }
    }
    let rank = |&(new, has_opener, count): &(Kinds, _, _)| {
        (new.len(), Reverse((count > 1, has_opener, count)))
    };
    lessons.into_iter().min_by_key(rank).map(|(new, ..)| new)
}

/// Moves levels on to later stretches, so that the peaks rise too. `all` has the chapter's steps in
/// rising order.
fn defer_hard_levels(stretches: &mut [Stretch], all: &[&Step]) {
    let (count, mut deferred) = (stretches.len(), Vec::new());
    for (index, stretch) in stretches.iter_mut().enumerate() {
        let share =
            1.0 - (1.0 - FIRST_CEILING) * (count - 1 - index) as f64 / (count - 1).max(1) as f64;
        let Some(ceiling) = all.get(((all.len().max(1) - 1) as f64 * share) as usize) else {
            return;
        };
        let is_too_hard = |step: &Step| step.measure > ceiling.measure;
        let kept = MIN_STRETCH.min(stretch.steps.len());
        deferred.extend(stretch.steps.extract_if(kept.., |step| is_too_hard(step)));
        stretch.steps.extend(deferred.extract_if(.., |step| !is_too_hard(step)));
        stretch.sort();
    }
}

/// Moves twins on from the first stretch, if it has nothing to put between them.
fn defer_twins(stretches: &mut [Stretch]) {
    if let [first, second, ..] = stretches
        && let [step, others @ ..] = &first.steps[..]
        && others.iter().all(|other| other.is_twin_of(step))
    {
        second.steps.extend(first.steps.drain(1..));
        second.sort();
    }
}

/// Gives each stretch of one level the hardest that an earlier stretch can spare, so that no two
/// lessons are neighbours.
fn lend_levels(stretches: &mut [Stretch]) {
    for index in 1..stretches.len() {
        let is_last = index + 1 == stretches.len();
        let (earlier, [stretch, ..]) = stretches.split_at_mut(index) else { continue };
        let can_spare = |it: &&mut Stretch| it.steps.len() > if it.new.is_empty() { 1 } else { 2 };
        if let ([only], Some(lender)) = (&stretch.steps[..], earlier.iter_mut().rfind(can_spare)) {
            // The last stretch need not fall for the sake of a lesson that may not follow.
            let is_useful = |it: &mut &Step| !is_last || it.measure >= only.measure;
            let lent = lender.steps.pop_if(is_useful);
            stretch.steps.extend(lent);
        }
    }
}

impl Stretch<'_> {
    fn sort(&mut self) {
        let first_free = usize::from(!self.new.is_empty());
        self.steps[first_free..].sort_by(|a, b| a.compare(b));
    }
}

/// Moves each step from `first_free` on a little, if it is like the one before it.
fn part_alikes(steps: &mut [&Step], first_free: usize) {
    for at in first_free.max(1)..steps.len() {
        let (before, step) = (steps[at - 1], steps[at]);
        if !before.is_like(step) {
            continue;
        }
        let ahead = (at + 1..steps.len())
            .take(MAX_SHIFT)
            .find(|&other| !steps[other].is_like(step) && !steps[other].is_like(before));
        let fits_before = |&other: &usize| {
            !steps[other].is_like(step) && (other == 0 || !steps[other - 1].is_like(step))
        };
        let behind = (first_free..at).rev().take(MAX_SHIFT).find(fits_before);
        let dip = |&other: &usize| (steps[other].measure - step.measure).abs();
        let nearest = ahead.into_iter().chain(behind).min_by(|a, b| dip(a).total_cmp(&dip(b)));
        if let Some(other) =
            nearest.filter(|other| before.is_twin_of(step) || dip(other) <= MAX_DIP)
        {
            steps[at.min(other)..=at.max(other)].rotate_right(1);
        }
    }
}
