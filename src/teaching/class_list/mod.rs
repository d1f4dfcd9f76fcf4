//! A class's pupils, and which of them a typed name belongs to.

mod read;

use std::collections::{HashMap, HashSet};

pub use self::read::{MAX_PUPILS, check_name, read_names};
use crate::store::scores::{Filed, ListedPupil, PupilId, Work};
use crate::text::names::{folded, player_key};

/// The empty list, which is the default, leaves every typed name as it is.
#[derive(Default)]
pub struct ClassList {
    pub pupils: Vec<ListedPupil>,
    /// Each index leads from some words of a name to the pupils who have them.
    by_spelling: Index,
    by_words: Index,
    by_first_name: Index,
    remembered: Index,
    positions: HashMap<PupilId, usize>,
}

type Index = HashMap<Vec<String>, Vec<PupilId>>;

/// Whose a piece of work is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Pupil(PupilId),
    /// The name is nobody's, so the teacher can say once whose it is.
    Unknown,
    /// The name could be that of several pupils, so the teacher must say whose each piece is.
    Unsure,
}

/// The positions of some pieces of work, by whose they are.
pub struct Grouping {
    /// The pieces of each pupil on the list.
    pub listed: Vec<Vec<usize>>,
    /// Each other piece, under a name that no other row has, in the order of those names.
    pub others: Vec<(String, usize)>,
}

impl ClassList {
    /// Makes a list, with the names that the teacher has said are those of its pupils.
    pub fn new(pupils: Vec<ListedPupil>, remembered: &[(String, PupilId)]) -> Self {
        let mut list = Self::default();
        let add =
            |index: &mut Index, words, id: &PupilId| index.entry(words).or_default().push(*id);
        for (position, ListedPupil { id, name }) in pupils.iter().enumerate() {
            let name = first_name_first(without_number(name));
            let plain = words(&folded(&name));
            for count in 1..plain.len() {
                add(&mut list.by_first_name, plain[..count].to_vec(), id);
            }
            add(&mut list.by_spelling, words(&player_key(&name)), id);
            add(&mut list.by_words, sorted(plain), id);
            list.positions.insert(*id, position);
        }
        for (name, id) in remembered {
            if list.positions.contains_key(id) {
                list.remembered.insert(sorted(words(&folded(name))), vec![*id]);
            }
        }
        Self { pupils, ..list }
    }

    /// Makes a list that is not stored.
    pub fn of_names(names: Vec<String>) -> Self {
        let pupil = |(name, id)| ListedPupil { id: PupilId(id), name };
        Self::new(names.into_iter().zip(1..).map(pupil).collect(), &[])
    }

    pub fn pupil(&self, id: PupilId) -> Option<&ListedPupil> {
        self.positions.get(&id).map(|&position| &self.pupils[position])
    }

    /// Returns the pupil who is listed under this very name, which either may have as "Last, First".
    pub fn namesake(&self, name: &str) -> Option<&ListedPupil> {
        let spelling = |name| words(&player_key(&first_name_first(name)));
        let wanted = spelling(name);
        self.pupils.iter().find(|pupil| spelling(&pupil.name) == wanted)
    }

    pub fn owner(&self, work: &Work) -> Owner {
        match work.filed {
            Filed::ByName => self.owner_of_name(&work.name),
            Filed::Under(id) if self.positions.contains_key(&id) => Owner::Pupil(id),
            Filed::Under(_) | Filed::Aside => Owner::Unsure,
        }
    }

    /// Whether the name may be that of one of the pupils.
    pub fn knows(&self, name: &str) -> bool {
        self.owner_of_name(name) != Owner::Unknown
    }

    pub fn owner_of_name(&self, name: &str) -> Owner {
        let plain = words(&folded(name));
        let listed = (self.by_spelling.get(&words(&player_key(&first_name_first(name)))))
            .or_else(|| self.pupils_called(&plain));
        let remembered = self.remembered.get(&sorted(plain.clone()));
        // A live class numbers its namesakes as they join, so next week "Ann 2" may be the other.
        let is_numbered_namesake = plain.split_last().is_some_and(|(last, rest)| {
            last.parse::<u32>().is_ok() && self.pupils_called(rest).is_some_and(|it| it.len() > 1)
        });
        match (listed, remembered) {
            (Some(one), Some(other)) if one != other => Owner::Unsure,
            (None, _) if is_numbered_namesake => Owner::Unsure,
            (Some(pupils), _) | (_, Some(pupils)) => match pupils[..] {
                [id] => Owner::Pupil(id),
                _ => Owner::Unsure,
            },
            (None, None) => Owner::Unknown,
        }
    }

    fn pupils_called(&self, plain: &[String]) -> Option<&Vec<PupilId>> {
        self.by_words.get(&sorted(plain.to_vec())).or_else(|| self.by_first_name.get(plain))
    }

    /// Sorts the work on one pack by whose it is. Pieces with one name that is not on the list may
    /// be from two people, so each later one gets a number.
    pub fn group<'a>(&self, works: impl IntoIterator<Item = &'a Work>) -> Grouping {
        let (mut listed, mut others) = (vec![Vec::new(); self.pupils.len()], Vec::new());
        for (index, work) in works.into_iter().enumerate() {
            match self.owner(work) {
                Owner::Pupil(id) => listed[self.positions[&id]].push(index),
                Owner::Unknown | Owner::Unsure => others.push((work.name.clone(), index)),
            }
        }
        if !others.is_empty() {
            let taken = self.pupils.iter().map(|pupil| &*pupil.name);
            number_namesakes(taken, others.iter_mut().map(|(name, _)| name).collect());
            others.sort_by_cached_key(|(name, _)| (folded(name), player_key(name)));
        }
        Grouping { listed, others }
    }
}

/// Whether a typed name is a single word, which a pupil of any class might go by.
pub fn is_one_word(name: &str) -> bool {
    words(name).len() < 2
}

/// Puts a number after each of the names that an earlier one has, or one that is `taken`.
fn number_namesakes<'a>(taken: impl Iterator<Item = &'a str>, names: Vec<&mut String>) {
    let mut counts: HashMap<_, u32> = taken.map(|name| (player_key(name), 1)).collect();
    let typed = names.iter().map(|name| player_key(name));
    let mut taken: HashSet<_> = counts.keys().cloned().chain(typed).collect();
    for name in names {
        let count = counts.entry(player_key(name)).or_insert(0);
        *count += 1;
        if *count > 1 {
            // Someone else may have typed that number into their name.
            while !taken.insert(player_key(&format!("{name} ({count})"))) {
                *count += 1;
            }
            *name += &format!(" ({count})");
        }
    }
}

/// Returns the name without what `number_namesakes` adds.
fn without_number(name: &str) -> &str {
    let parts = name.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    parts.filter(|(_, number)| number.parse::<u32>().is_ok()).map_or(name, |(name, _)| name)
}

pub fn first_name_first(name: &str) -> String {
    name.split_once(',').map_or(name.to_owned(), |(last, first)| format!("{} {last}", first.trim()))
}

fn words(name: &str) -> Vec<String> {
    let name = name.replace(['\'', '’', '‘', '`', 'ʼ'], "");
    let words = name.split([' ', ',', '.', '_', '-', '‐', '–', '(', ')']);
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn sorted(mut words: Vec<String>) -> Vec<String> {
    words.sort_unstable();
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pupil(position: i64) -> Owner {
        Owner::Pupil(PupilId(position + 1))
    }

    fn list(names: &str) -> ClassList {
        ClassList::of_names(names.split('|').map(str::to_owned).collect())
    }

    #[test]
    fn a_name_is_matched_whatever_its_case_accents_or_order() {
        let list = list("Zoë O'Neill|Nowak, Łukasz|Mary-Jane Smith|Tom James");
        for (typed, position) in [
            ("ZOE o’neill", 0),
            ("oneill, zoe", 0),
            ("Zoe\u{308}", 0),
            ("lukasz", 1),
            ("Łukasz Nowak", 1),
            ("mary jane", 2),
            ("Smith Mary Jane", 2),
        ] {
            assert_eq!(list.owner_of_name(typed), pupil(position), "{typed}");
        }
        for typed in ["James", "Nowak", "Zo", "Zoe Smith", "Tom 2", "."] {
            assert_eq!(list.owner_of_name(typed), Owner::Unknown, "{typed}");
        }
    }

    #[test]
    fn a_name_that_two_pupils_share_is_never_guessed() {
        let list = list("Ann Lee|Ray, Ánn|Sam Fox|Sam Fox (2)|Kim Lee|Lee Kim");
        for typed in ["Ann", "Ann 2", "Sam Fox", "Sam"] {
            assert_eq!(list.owner_of_name(typed), Owner::Unsure, "{typed}");
        }
        let owners = ["ann ray", "Kim Lee", "Kim, Lee"].map(|typed| list.owner_of_name(typed));
        assert_eq!(owners, [1, 4, 5].map(pupil));
    }

    #[test]
    fn a_remembered_name_holds_until_another_pupil_has_it() {
        let remembered = [("Sam".to_owned(), PupilId(1))];
        let owner = |names| ClassList::new(list(names).pupils, &remembered).owner_of_name("SAM");
        assert_eq!(owner("Samuel Fox|Bo Li"), pupil(0));
        assert_eq!(owner("Samuel Fox|Sam Li"), Owner::Unsure);
    }

    #[test]
    fn names_that_are_not_listed_get_rows_of_their_own_in_the_order_of_the_alphabet() {
        let works = ["Zed", "Émile", "Bo", "Zed (2)", "zed", "Fay"].map(Work::named);
        let Grouping { listed, others } = list("Bo Li").group(&works);
        let names: Vec<_> = others.iter().map(|(name, _)| name).collect();
        assert_eq!(names, ["Émile", "Fay", "Zed", "Zed (2)", "zed (3)"]);
        assert_eq!(listed, [[2]]);
    }
}
