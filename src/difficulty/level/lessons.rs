//! Where a file's levels bring in each kind of button, and whether they teach it there.

use std::fmt;

use super::rating::LevelRating;
use crate::levels::Place;
use crate::rules::Grade;
use crate::rules::calculator::Button;
use crate::text::numbers::listed;

/// The kinds that a player must be taught, as messages name them.
const NAMES: [&str; 16] = [
    "digits", "<<", "=>", "x^", "+/-", "Reverse", "SUM", "Shift", "Mirror", "Inv10", "Sort>",
    "Sort<", "Cut", "[+]", "Store", "portal",
];

/// A set of kinds of button. `+ - x /` are in none, since everyone knows them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Kinds(u16);

impl Kinds {
    const PORTAL: Self = Self(1 << (NAMES.len() - 1));

    fn of(buttons: impl Iterator<Item = Button>) -> Self {
        use Button::*;
        let index = |button| {
            Some(match button {
                Add(_) | Subtract(_) | Multiply(_) | Divide(_) => return None,
                Append(_) => 0,
                Backspace => 1,
                Replace(..) => 2,
                Power(_) => 3,
                Negate => 4,
                Reverse => 5,
                Sum => 6,
                ShiftLeft | ShiftRight => 7,
                Mirror => 8,
                Inv10 => 9,
                SortAscending => 10,
                SortDescending => 11,
                Cut(_) => 12,
                Grow(_) => 13,
                Store | Recall => 14,
            })
        };
        Self(buttons.filter_map(index).fold(0, |set, index| set | 1 << index))
    }

    pub fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl fmt::Display for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let names = NAMES.iter().enumerate().filter(|(index, _)| self.0 >> index & 1 == 1);
        f.write_str(&listed(names.map(|(_, &name)| name.to_owned()), "and"))
    }
}

/// What a solvable level could teach.
#[derive(Clone, Copy, Default)]
pub struct Material {
    pub kinds: Kinds,
    /// The kinds that its solution uses.
    pub used: Kinds,
    pub is_easy: bool,
}

impl Material {
    pub fn of(rating: &LevelRating) -> Option<Self> {
        let (keypad, solution) = (rating.entry.level.as_ref()?.keypad(), rating.solution()?);
        let portal = keypad.portal().map_or(Kinds::default(), |_| Kinds::PORTAL);
        Some(Self {
            kinds: Kinds::of(keypad.buttons()).with(portal),
            used: Kinds::of(solution.keys().iter().copied()).with(portal),
            is_easy: solution.grade() == Some(Grade::Easy),
        })
    }

    /// Returns why the level is a poor first meeting with these kinds, if it is.
    pub fn fault(self, new: Kinds) -> Option<&'static str> {
        if new.len() > 1 {
            Some("they are new together")
        } else if !new.without(self.used).is_empty() {
            Some("the solution does not use it")
        } else {
            (!self.is_easy).then_some("the level is not easy")
        }
    }
}

/// A level that is the first to have some kinds of button.
pub struct Lesson {
    pub kinds: Kinds,
    pub place: Place,
    fault: Option<&'static str>,
    /// Whether a further solution uses one of the kinds before the next lesson.
    is_practised: bool,
}

/// The lessons of a file's levels, which it is shown in order.
#[derive(Default)]
pub struct Lessons {
    pub all: Vec<Lesson>,
    known: Kinds,
}

impl Lessons {
    /// Takes the next level, and returns the kinds that are new in it.
    pub fn push(&mut self, material: Material, place: impl FnOnce() -> Place) -> Kinds {
        let kinds = material.kinds.without(self.known);
        self.known = self.known.with(kinds);
        if !kinds.is_empty() {
            self.all.push(Lesson {
                kinds,
                place: place(),
                fault: material.fault(kinds),
                is_practised: false,
            });
        } else if let Some(last) = self.all.last_mut() {
            last.is_practised |= last.kinds.without(material.used) != last.kinds;
        }
        kinds
    }

    /// Returns a clause for each kind that is met badly, or not practised before the next comes.
    pub fn gaps(&self) -> Vec<String> {
        let mut gaps = Vec::new();
        for (index, Lesson { kinds, place, fault, is_practised }) in self.all.iter().enumerate() {
            gaps.extend(fault.map(|why| format!("{place} brings in {kinds} untaught: {why}")));
            if let Some(next) = self.all.get(index + 1).filter(|_| !is_practised) {
                gaps.push(format!(
                    "no level practises {kinds} after {place}, before {} at {}",
                    next.kinds, next.place
                ));
            }
        }
        gaps
    }
}
