//! The 24 game's board: the numbers, the operations, the sum being typed, and the steps so far.

use super::Make24;
use super::typing::LETTERS;
use crate::engine::{Action, Game, Key, Outcome, Overlay, Part, Role, Shape, Stage, Tile};
use crate::rules::make24::{Operation, Step};

/// The numbers are tiles 0 to 3, and the operations follow them.
const FIRST_OPERATION: usize = 4;

impl Make24 {
    pub(super) fn log(&self) -> Part {
        Part::Log(
            self.steps.iter().map(|it| (it.to_string(), format!("= {}", it.result()))).collect(),
        )
    }

    pub(super) fn board(&self, overlay: Overlay<Step>) -> Vec<Part> {
        let mut roles = [Role::Open; FIRST_OPERATION + Operation::ALL.len()];
        roles[FIRST_OPERATION..].fill(Role::Plain);
        let places = self.places();
        let marked = overlay.played.map(|step| (step, Role::Played));
        let hinted = overlay.hinted.map(|step| (step, Role::Hinted));
        // The two steps may share tiles, and the better one says more.
        if let Some((step, role)) = hinted.or(marked) {
            let place =
                |number, other| (0..4).find(|&it| places[it] == Some(number) && Some(it) != other);
            let left = place(step.left, None);
            let tiles = [left, place(step.right, left), Some(tile_of(step.operation))];
            tiles.into_iter().flatten().for_each(|tile| roles[tile] = role);
        }
        if let Some((place, operation)) = self.picked(overlay.typed) {
            for tile in operation.map(tile_of).into_iter().chain([place]) {
                roles[tile] = Role::Yours;
            }
        }

        let tile = |index: usize, label: String, key| Tile {
            key: Some(key),
            action: Some(Action::Type(vec![Key::Char(key)])),
            ..Tile::new(label, roles[index])
        };
        let numbers = places.iter().zip(LETTERS).enumerate().map(|(index, (number, key))| {
            match (number, self.outcome()) {
                (None, _) => Tile::new("", Role::RuledOut),
                (Some(number), Some(Outcome::Won)) => Tile::new(number, Role::Answer),
                (Some(number), Some(_)) => Tile::new(number, Role::Miss),
                (Some(number), None) => tile(index, number.to_string(), key),
            }
        });
        let numbers = numbers
            .enumerate()
            .map(|(index, tile)| Tile { is_current: self.latest == Some(index), ..tile });
        let operations =
            Operation::ALL.map(|it| tile(tile_of(it), sign(it).to_string(), it.symbol()));
        let mut parts =
            vec![Part::grid(Shape::Cards, numbers), Part::grid(Shape::Signs, operations)];
        if overlay.stage != Stage::Review {
            let text =
                self.whole().map_or_else(|| self.spelled(overlay.typed), ToString::to_string);
            parts.push(Part::Typed { text, is_open: true });
        }
        parts
    }
}

fn tile_of(operation: Operation) -> usize {
    FIRST_OPERATION + operation as usize
}

/// As a classroom writes it.
fn sign(operation: Operation) -> char {
    ['+', '−', '×', '÷'][operation as usize]
}
