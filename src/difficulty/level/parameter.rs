//! How the difficulty of a level changes along one of its three numbers.

use std::num::NonZeroU64;

use super::rating::LevelRating;
use crate::engine::{Mark, Plot, Point};
use crate::levels::Entry;
use crate::rules::calculator::Keypad;
use crate::rules::formula::Goal;

/// A curve has this many steps, and an arrow moves by one of them.
const STEPS: i128 = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parameter {
    Start,
    Target,
    Ops,
}

impl Parameter {
    pub const ALL: [Self; 3] = [Self::Start, Self::Target, Self::Ops];

    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "start",
            Self::Target => "target",
            Self::Ops => "ops",
        }
    }

    pub fn of(self, goal: Goal) -> i128 {
        match self {
            Self::Start => goal.start.into(),
            Self::Target => goal.target.into(),
            Self::Ops => goal.ops.get().into(),
        }
    }

    /// Returns the goal with this value, or `None` if the value is out of this parameter's bounds.
    pub fn set(self, goal: Goal, value: i128) -> Option<Goal> {
        Some(match self {
            Self::Start => Goal { start: value.try_into().ok()?, ..goal },
            Self::Target => Goal { target: value.try_into().ok()?, ..goal },
            Self::Ops => Goal { ops: NonZeroU64::new(value.try_into().ok()?)?, ..goal },
        })
    }
}

/// Makes a chart along the parameter with this name: of bits if the levels have buttons, and else
/// of scores.
pub fn plot(name: &str, points: Vec<Point>, ends: [i128; 2], has_buttons: bool) -> Plot {
    let title = format!("{} by {name}", if has_buttons { "Bits" } else { "Score" });
    Plot {
        title,
        points,
        labels: ends.map(|end| end.to_string()),
        current: None,
        flags: Vec::new(),
    }
}

/// Returns a level's point on a chart: its bits, or its score if it has no buttons.
pub fn point(rating: &LevelRating) -> Point {
    match rating.solution() {
        None if rating.is_unsolvable() => Point::new(None, Mark::Unsolvable),
        None => Point::new(Some(rating.entry.goal.score()), Mark::None),
        Some(it) if rating.spare_moves() > 0 => Point::new(it.bits(), Mark::SpareMoves),
        Some(it) => Point::new(it.bits(), Mark::None),
    }
}

/// Charts the values around the goal's own. The axis stays put while an arrow walks along it.
pub fn curve(parameter: Parameter, label: &str, goal: Goal, keypad: Option<&Keypad>) -> Plot {
    let has_buttons = keypad.is_some();
    let value = parameter.of(goal);
    let step = step_at(parameter, value, has_buttons);
    let first = value.div_euclid(STEPS * step) * STEPS * step;
    // A value between two steps takes the place of the one below it.
    let steps = (0..STEPS).map(|index| first + index * step);
    let steps = steps.map(|each| if (each..each + step).contains(&value) { value } else { each });
    let goals = steps.filter_map(|each| parameter.set(goal, each));
    let entries: Vec<_> =
        goals.filter_map(|goal| Entry::unnamed(goal, keypad.cloned()).ok()).collect();
    let values: Vec<_> = entries.iter().map(|entry| parameter.of(entry.goal)).collect();
    let mut solver = LevelRating::small_solver();
    let rate = |entry| {
        let rating = LevelRating::new(entry, false, &mut solver);
        rating.map_or(Point::new(None, Mark::Unknown), |rating| point(&rating))
    };
    let ends = [values.first(), values.last()].map(|end| end.copied().unwrap_or(value));
    let points = entries.into_iter().map(rate).collect();
    let mut plot = plot(label, points, ends, has_buttons);
    let index = values.iter().position(|&each| each == value);
    plot.current = index.map(|index| (index, value.to_string()));
    plot
}

/// Returns the distance between a curve's values. With buttons every number counts. The score
/// changes smoothly, so there the steps grow with the value: by 1 up to 16, by 5 up to 80, by 10 up
/// to 160, and so on.
fn step_at(parameter: Parameter, value: i128, has_buttons: bool) -> i128 {
    if has_buttons || parameter == Parameter::Ops {
        return 1;
    }
    let mut steps = (0..20).flat_map(|power| [1, 5].map(|step| step * 10_i128.pow(power)));
    let covers = |step: &i128| (-STEPS * step..STEPS * step).contains(&value);
    steps.find(covers).unwrap_or(1)
}

/// Returns the values that the left and right arrows lead to.
pub fn neighbours(parameter: Parameter, goal: Goal, has_buttons: bool) -> [Option<String>; 2] {
    let value = parameter.of(goal);
    let at_or_below = |value: i128| {
        let step = step_at(parameter, value, has_buttons);
        (value.div_euclid(step) * step, step)
    };
    let ((previous, _), (here, step)) = (at_or_below(value - 1), at_or_below(value));
    [previous, here + step].map(|next| parameter.set(goal, next).map(|_| next.to_string()))
}
