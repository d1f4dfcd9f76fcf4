//! The map of a pack: its chapters, and how the player has done at each level.

use std::sync::Arc;

use super::{Site, pick, read_number};
use crate::engine::{
    Address, Choice, GameCommand, Item, Pack, PackId, Part, Puzzle, Role, Section, Source, Tile,
    Tone, View,
};
use crate::error::{Error, Result};
use crate::text::numbers::joined;
use crate::{games, teaching};

const HOW_TO_PICK: &str = "Pick a level with the arrows and Enter, or click it.";
const HELP: &str = "A level counts as solved with help if you took a hint or had seen its answer. \
                    In a trial, an undo or a second try is help too.";

/// A level's role and its name, by whether the level was won unaided, with help or not at all.
const MARKS: [(Option<bool>, Role, &str); 3] = [
    (Some(true), Role::Answer, "solved"),
    (Some(false), Role::Helped, "with help"),
    (None, Role::Plain, "open"),
];

const NEXT: (Role, &str) = (Role::Hinted, "next");

impl Site {
    /// Returns the pack, and the number of the level that the command names in it. An open game's
    /// pack is not read again, since its file may be gone.
    fn pack_of(&mut self, command: &GameCommand) -> Result<(Arc<Pack>, usize)> {
        for session in self.controller.sessions(&self.context) {
            if let Source::Pack(pack, item) = &session.attempt.puzzle.source
                && item.command == *command
            {
                return Ok((pack.clone(), item.number));
            }
        }
        match teaching::choose(command, None, &mut self.context)? {
            Choice::Pack(pack) => Ok((pack, 1)),
            Choice::Puzzle(Puzzle { source: Source::Pack(pack, item), .. }) => {
                Ok((pack, item.number))
            }
            Choice::Puzzle(_) => Err(Error::NotFound("map")),
        }
    }

    /// Shows the map, with the focus on the current level until that is won, and then on the next
    /// open one.
    pub(super) fn map(&mut self, command: GameCommand) -> Result<View> {
        let (pack, current) = self.pack_of(&command)?;
        if let Some(id) = pack.id() {
            return self.assignment_map(&pack, id);
        }
        let game = games::info(&command.game)?;
        let wins = self.context.wins(game);
        let levels: Vec<_> = pack.around(current).filter(|it| it.params.is_some()).collect();
        let mark = |item: &Item| wins.get(&item.setup()?).copied();
        let mut ahead = levels.iter().filter(|item| item.number >= current && mark(item).is_none());
        let focus = ahead.next().map_or(current, |item| item.number);

        let tile = |item: &Item| {
            let mark = mark(item);
            let (_, role, name) = MARKS.into_iter().find(|it| it.0 == mark).unwrap_or(MARKS[2]);
            // The focus hides a tile's colour and mark.
            let name = if mark.is_some() { format!(" ({name})") } else { String::new() };
            Tile {
                role: if mark.is_none() && item.number == focus { Role::Hinted } else { role },
                ..Tile::button(item.number, &(item.about.clone() + &name), pick(item.number))
            }
        };
        let counts =
            MARKS.map(|(wanted, ..)| levels.iter().filter(|it| mark(it) == wanted).count());
        let mut board = vec![
            Part::text(Tone::Heading.message(tally(counts, pack.len))),
            Part::Sections(sections(&levels, tile)),
            Part::legend(
                MARKS[..2].iter().map(|&(_, role, name)| (role, name)).chain([NEXT]).collect(),
            ),
        ];
        if levels.len() < pack.len {
            let invitation = format!("For any other level up to {}, type its number.", pack.len);
            board.push(Part::text(Tone::Aside.message(invitation)));
            board.push(Part::Entry { digits: pack.len.to_string().len(), verb: "Open" });
        }
        Ok(View {
            address: Address::Map(command),
            title: pack.title.clone(),
            game: Some(game),
            help: vec![
                Tone::Normal.message(HOW_TO_PICK).keyboard_only(),
                Tone::Normal.message(HELP),
            ],
            board,
            focus: Some(pick(focus)),
            ..View::default()
        })
    }

    pub(super) fn pick_on_map(&mut self, command: &GameCommand, number: &str) -> Result<Address> {
        let (pack, _) = self.pack_of(command)?;
        let number = read_number(number, pack.len)?;
        if pack.id().is_some() {
            return Ok(Address::play(command.clone().with("puzzle", number)));
        }
        self.controller.open_level(&pack, number..=number, &mut self.context)?;
        Ok(self.arrive())
    }
}

pub(super) fn sections(items: &[Item], tile: impl Fn(&Item) -> Tile) -> Vec<Section> {
    let section = |items: &[Item]| Section {
        title: items[0].chapter.clone(),
        tiles: items.iter().map(&tile).collect(),
    };
    items.chunk_by(|a, b| a.chapter == b.chapter).map(section).collect()
}

/// Returns the address of the map that a puzzle is on.
pub(super) fn of(puzzle: &Puzzle) -> Option<Address> {
    let Source::Pack(pack, item) = &puzzle.source else { return None };
    Some(pack.id().map_or_else(|| Address::Map(item.command.clone()), PackId::map))
}

/// Words the map's heading, from how many levels have each of the `MARKS` and how many the pack
/// has.
fn tally(counts: [usize; 3], len: usize) -> String {
    match counts {
        [0, 0, _] => "Pick any level.".to_owned(),
        [all, ..] if all == len => format!("All {all} solved, and without help. Well done!"),
        [alone, helped, _] if alone + helped == len => format!("All solved, {alone} without help!"),
        _ => {
            let parts = counts.into_iter().zip(MARKS).filter(|&(count, _)| count > 0);
            joined(parts.map(|(count, (.., name))| format!("{count} {name}")), ", ") + "."
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_map_of_the_whole_pack_says_that_all_are_solved() {
        assert!(super::tally([1, 0, 0], 1).starts_with("All 1 solved"));
        assert_eq!(super::tally([1, 0, 0], 201), "1 solved.");
    }
}
