//! Files each handed-in code under its own pack and class, and says what that changed.

use std::collections::hash_map::{Entry, HashMap};
use std::collections::{BTreeMap, HashSet};

use super::class_list::{ClassList, first_name_first, is_one_word};
use super::mark_book::MarkBook;
use super::shelves::{Shelves, check_saving};
use super::{Code, CodeChecker, Row, Submissions, packs};
use crate::engine::{Pack, PackId};
use crate::error::{Error, Result};
use crate::store::scores::{BookEdit, BookId, Shelf, StoredPack, TaskId, UnfiledCode, Work};
use crate::text::numbers::{counted, listed};

/// A code, after the place where it was found.
pub type Arrival = (String, Code);

/// What the teacher has open.
#[derive(Clone, Copy, Default)]
pub struct InView {
    pub pack: Option<PackId>,
    pub book: Option<BookId>,
}

#[derive(Default)]
pub struct Filing {
    /// A sentence or two for each shelf that has changed.
    pub changes: Vec<String>,
    /// How many codes held nothing new.
    pub repeats: usize,
    pub faults: Vec<String>,
}

impl Shelves<'_> {
    /// Files the codes. One that fits several shelves equally well waits in the score file.
    pub fn file_codes(&mut self, arrivals: Vec<Arrival>, in_view: InView) -> Result<Filing> {
        let mut choices = Sorter::new(self, in_view)?.choices_for(&arrivals)?;
        // A pupil's code brings its pack into their mark book, which settles where others go.
        let settled =
            choices.iter().filter_map(|it| <[_; 1]>::try_from(&it[..]).ok().map(|[it]| it));
        let mut changes = self.set_packs(settled)?;
        if !changes.is_empty() {
            choices = Sorter::new(self, in_view)?.choices_for(&arrivals)?;
        }
        let (decided, undecided): (Vec<_>, _) =
            choices.into_iter().zip(arrivals).partition(|(shelves, _)| shelves.len() == 1);
        let mut filing =
            self.shelve(decided.into_iter().map(|(it, code)| (it[0], code)).collect())?;
        changes.append(&mut filing.changes);
        filing.faults.extend(self.put_aside(undecided)?);
        Ok(Filing { changes, ..filing })
    }

    /// Stores each code with its choices, and returns the faults of those that cannot be stored.
    fn put_aside(&mut self, codes: Vec<(Vec<Shelf>, Arrival)>) -> Result<Vec<String>> {
        let (mut unfiled, mut faults, mut checkers) = (Vec::new(), Vec::new(), HashMap::new());
        for (choices, (place, code)) in codes {
            let pack = choices.first().ok_or(Error::NotFound("pack"))?.pack;
            if let Entry::Vacant(entry) = checkers.entry(pack) {
                let pack = packs::find(pack, self.context)?;
                entry.insert(CodeChecker::new(&pack, &self.context.limits)?);
            }
            match checkers[&pack].check(&code) {
                Err(fault) => faults.push(format!("{place}: {fault}")),
                Ok(_) if self.context.is_guest() => faults.push(format!(
                    "{place}: the code of {} fits several packs; open the results of the right one, \
                     and add it there",
                    code.player
                )),
                Ok(hand_in) => {
                    let description = format!("{} solved. {place}", hand_in.solved());
                    unfiled.push(UnfiledCode { code: code.text, name: code.player, description, choices });
                }
            }
        }
        if !unfiled.is_empty() {
            self.file.add_unfiled(unfiled)?;
        }
        Ok(faults)
    }

    /// Puts each code on the shelf that goes with it.
    pub fn shelve(&mut self, mut codes: Vec<(Shelf, Arrival)>) -> Result<Filing> {
        let changes = self.set_packs(codes.iter().map(|(shelf, _)| *shelf))?;
        let (mut filing, name) = (Filing { changes, ..Filing::default() }, self.namer());
        let texts: HashSet<_> = codes.iter().map(|(_, (_, code))| code.text.clone()).collect();
        while let Some(&(shelf, _)) = codes.first() {
            let (checker, before) = self.load(shelf)?;
            let (mut after, mut is_changed) = (before.clone(), false);
            for (_, (place, code)) in codes.extract_if(.., |it| it.0 == shelf) {
                match after.add(&code, &checker) {
                    Ok(true) => is_changed = true,
                    Ok(false) => filing.repeats += 1,
                    Err(fault) => filing.faults.push(format!("{place}: {fault}")),
                }
            }
            if is_changed {
                self.save(shelf, after.works())?;
                let book =
                    shelf.book.map(|id| MarkBook::open(id, self.file, self.context)).transpose()?;
                let list = book.map(|book| book.list).unwrap_or_default();
                let change = describe_change(&before, &after, &list, &checker.pack);
                filing.changes.push(format!("{}: {change}.", name(shelf).unwrap_or_default()));
            }
        }
        if !self.context.is_guest() {
            self.file.remove_unfiled(|code| texts.contains(code))?;
        }
        Ok(filing)
    }

    /// Moves those of a mark book's codes that `is_wanted` accepts to another book.
    pub fn move_codes(
        &mut self,
        from: &MarkBook,
        is_wanted: impl Fn(&Work) -> bool,
        to: BookId,
    ) -> Result<Filing> {
        let (mut codes, mut edits) = (Vec::new(), Vec::new());
        for task in &from.tasks {
            let TaskId::Homework(pack) = task.id else { continue };
            for code in
                task.works.iter().filter(|it| is_wanted(it)).flat_map(|it| Code::read(&it.key))
            {
                edits.push(BookEdit::EraseWork(code.text.clone()));
                codes.push((Shelf { pack, book: Some(to) }, (from.name.clone(), code)));
            }
        }
        let filing = self.shelve(codes)?;
        from.edit(edits).map(|()| filing)
    }

    /// Adds each shelf's pack to its mark book. Returns a sentence for each that was not there yet.
    fn set_packs(&mut self, shelves: impl Iterator<Item = Shelf>) -> Result<Vec<String>> {
        let (mut known, mut changes) = (self.packs(), Vec::new());
        for Shelf { pack, book } in shelves {
            if let Some(book) = book
                && let Some(stored) =
                    known.iter_mut().find(|it| it.id == pack && !it.books.contains(&book))
            {
                check_saving(self.context)?;
                let pack = packs::find(pack, self.context)?;
                let mark_book = MarkBook::open(book, self.file, self.context)?;
                mark_book.set_pack(&pack, false, self.context)?;
                stored.books.push(book);
                changes
                    .push(format!("{} is now in the mark book of {}.", pack.title, mark_book.name));
            }
        }
        Ok(changes)
    }

    /// Returns a function that names a shelf by its pack and its class, if both still exist.
    pub fn namer(&self) -> impl Fn(Shelf) -> Option<String> + use<> {
        let (packs, books) = (self.packs(), self.file.books().unwrap_or_default());
        move |shelf: Shelf| {
            let pack = packs.iter().find(|it| it.id == shelf.pack)?.name_among(&packs);
            let Some(book) = shelf.book else { return Some(pack) };
            let (_, class) = books.iter().find(|(id, _)| *id == book)?;
            Some(format!("{pack}, for {class}"))
        }
    }
}

/// Works out where codes may go, and changes nothing.
struct Sorter<'a, 'b> {
    shelves: &'a mut Shelves<'b>,
    in_view: InView,
    packs: Vec<StoredPack>,
    lists: BTreeMap<BookId, ClassList>,
    loaded: HashMap<Shelf, (CodeChecker, Submissions)>,
}

impl<'a, 'b> Sorter<'a, 'b> {
    fn new(shelves: &'a mut Shelves<'b>, in_view: InView) -> Result<Self> {
        let mut lists = BTreeMap::new();
        for (id, _) in shelves.file.books().unwrap_or_default() {
            lists.insert(id, MarkBook::open(id, shelves.file, shelves.context)?.list);
        }
        Ok(Self { packs: shelves.packs(), shelves, in_view, lists, loaded: HashMap::new() })
    }

    fn choices_for(mut self, arrivals: &[Arrival]) -> Result<Vec<Vec<Shelf>>> {
        arrivals.iter().map(|(_, code)| self.choices(code)).collect()
    }

    /// Returns the shelves that a code fits best.
    fn choices(&mut self, code: &Code) -> Result<Vec<Shelf>> {
        let InView { pack, book } = self.in_view;
        let fitting = || self.packs.iter().filter(|it| it.code_id == code.pack);
        let lacking = book.filter(|book| fitting().all(|it| !it.books.contains(book)));
        let mut choices = Vec::new();
        for stored in fitting() {
            let books = stored.books.iter().copied().chain(lacking).map(Some);
            let outside = stored.books.is_empty().then_some(None);
            choices.extend(books.chain(outside).map(|book| Shelf { pack: stored.id, book }));
        }
        prefer(&mut choices, |shelf| Some(shelf.pack) == pack);
        prefer(&mut choices, |shelf| {
            let list = shelf.book.and_then(|book| self.lists.get(&book));
            // Another class's Sam must not take the code of this class's Samuel.
            let may_be_nickname =
                is_one_word(&code.player) && shelf.book == book && lacking.is_none();
            list.is_some_and(|list| may_be_nickname || list.knows(&code.player))
        });
        let elsewhere = self.other_classes_of(code, &choices);
        let is_plain = elsewhere.is_empty();
        choices.extend(elsewhere);
        if choices.len() > 1 {
            for &shelf in &choices {
                if let Entry::Vacant(entry) = self.loaded.entry(shelf) {
                    entry.insert(self.shelves.load(shelf)?);
                }
            }
            prefer(&mut choices, |shelf| {
                let (checker, submissions) = &self.loaded[shelf];
                submissions.has_version_of(code, checker)
            });
        }
        prefer(&mut choices, |shelf| is_plain && Some(shelf.pack) == pack && shelf.book == book);
        // Of packs with the same puzzles, one that no class was set is likely an earlier draft.
        prefer(&mut choices, |shelf| {
            let is_set = |it: &StoredPack| it.id == shelf.pack && !it.books.is_empty();
            book.is_some() && self.packs.iter().any(is_set)
        });
        Ok(choices)
    }

    /// Returns a shelf in each class that lists the code's full name, if it would otherwise go to a
    /// class that does not.
    fn other_classes_of(&self, code: &Code, choices: &[Shelf]) -> Vec<Shelf> {
        let knows = |book: &BookId| self.lists.get(book).is_some_and(|it| it.knows(&code.player));
        let is_stranger = |shelf: &Shelf| shelf.book.is_some_and(|book| !knows(&book));
        match choices {
            [first, ..] if !is_one_word(&code.player) && choices.iter().all(is_stranger) => {
                let books = self.lists.keys().filter(|book| knows(book));
                books.map(|&book| Shelf { book: Some(book), ..*first }).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// Keeps only the shelves that `is_better` accepts, if there are any.
fn prefer(choices: &mut Vec<Shelf>, is_better: impl Fn(&Shelf) -> bool) {
    if choices.iter().any(&is_better) {
        choices.retain(is_better);
    }
}

fn describe_change(
    before: &Submissions,
    after: &Submissions,
    list: &ClassList,
    pack: &Pack,
) -> String {
    let before = before.rows(list, pack);
    let (mut new, mut parts) = (Vec::new(), Vec::new());
    for Row { hand_in, works, .. } in
        after.rows(list, pack).into_iter().filter(|it| !it.works.is_empty())
    {
        let (name, solved) = (first_name_first(&hand_in.player), hand_in.solved());
        match before
            .iter()
            .find(|old| old.hand_in.player == hand_in.player && !old.works.is_empty())
        {
            None => new.push(name),
            Some(old) if old.works.iter().map(|it| &it.key).eq(works.iter().map(|it| &it.key)) => {}
            Some(old) if old.hand_in.solved() == solved => {
                parts.push(format!("{name} has sent more, and stays at {solved} solved"));
            }
            Some(old) => {
                parts.push(format!("{name} goes from {} to {solved} solved", old.hand_in.solved()))
            }
        }
    }
    let new = match new.len() {
        0 => None,
        1..=MAX_NAMES => Some(format!("new work from {}", listed(new, "and"))),
        count => Some(format!("new work from {}", counted(count, "player"))),
    };
    new.into_iter().chain(parts).collect::<Vec<_>>().join("; ")
}

/// Beyond this many players with new work, they are only counted.
const MAX_NAMES: usize = 8;
