//! The 24 game's board: the numbers, the operations, and the step that is being picked.

use super::{Make24, parse};
use crate::engine::{Action, Game, Illegal, Outcome, Overlay, Part, Role, Shape, Stage, Tile};
use crate::rules::make24::{Number, Operation, Step};

type Tiles = [Option<Number>; 4];

/// The numbers are tiles 0 to 3, and the operations follow them.
const FIRST_OPERATION: usize = 4;

#[derive(Clone, Copy, Default)]
pub struct Picked {
    pub left: Option<usize>,
    operation: Option<Operation>,
    pub right: Option<usize>,
    /// The result of the last step, which an operation goes on from if no number is picked.
    pub latest: Option<usize>,
}

impl Picked {
    /// Gives the step once it is whole. Picking a tile again lets go of it.
    pub fn pick(&mut self, tile: usize, tiles: Tiles) -> Result<Option<Step>, Illegal> {
        let operation = tile.checked_sub(FIRST_OPERATION).and_then(|it| Operation::ALL.get(it));
        let number = tiles.get(tile).copied().flatten();
        self.left = self.left.or(operation.and(self.latest));
        match (self.left.and_then(|left| tiles[left]), self.operation, operation, number) {
            (None, _, Some(_), _) => return Err(Illegal("Pick a number first.".to_owned())),
            (_, old, Some(&new), _) => self.operation = (old != Some(new)).then_some(new),
            (.., None) => {}
            _ if self.left == Some(tile) => (self.left, self.operation) = (None, None),
            (Some(left), Some(operation), _, Some(right)) => {
                let step = parse::step(left, operation, right)?;
                self.right = Some(tile);
                return Ok(Some(step));
            }
            _ => self.left = Some(tile),
        }
        Ok(None)
    }

    pub fn invitation(self, tiles: Tiles) -> String {
        match (self.left.and_then(|left| tiles[left]), self.operation) {
            (None, _) => "Pick a number, then a sign, then another number.".to_owned(),
            (Some(left), None) => format!("{left} ... now pick + - x or /."),
            (Some(left), Some(it)) => {
                format!("{left} {} ... now pick another number.", it.symbol())
            }
        }
    }
}

impl Make24 {
    pub(super) fn board(&self, overlay: Overlay<Step>) -> Vec<Part> {
        let mut roles = [Role::Open; FIRST_OPERATION + Operation::ALL.len()];
        roles[FIRST_OPERATION..].fill(Role::Plain);
        let marked = overlay.played.map(|step| (step, Role::Played));
        let hinted = overlay.hinted.map(|step| (step, Role::Hinted));
        // The two steps may share tiles, and the better one says more.
        if let Some((step, role)) = hinted.or(marked) {
            let place = |number, other| {
                (0..4).find(|&it| self.tiles[it] == Some(number) && Some(it) != other)
            };
            let left = place(step.left, None);
            let tiles = [left, place(step.right, left), Some(tile_of(step.operation))];
            tiles.into_iter().flatten().for_each(|tile| roles[tile] = role);
        }
        if overlay.stage == Stage::Playing {
            let picked = [self.picked.left, self.picked.operation.map(tile_of)];
            picked.into_iter().flatten().for_each(|tile| roles[tile] = Role::Yours);
        }

        let tile = |index: usize, label: String, key| Tile {
            key: Some(key),
            action: Some(Action::Pick(index)),
            ..Tile::new(label, roles[index])
        };
        let numbers =
            self.tiles.iter().zip('a'..).enumerate().map(|(index, (number, key))| {
                match (number, self.outcome()) {
                    (None, _) => Tile::new("", Role::RuledOut),
                    (Some(number), Some(Outcome::Won)) => Tile::new(number, Role::Answer),
                    (Some(number), Some(Outcome::Lost)) => Tile::new(number, Role::Miss),
                    (Some(number), None) => tile(index, number.to_string(), key),
                }
            });
        let operations = Operation::ALL.map(|operation| Tile {
            other_keys: parse::spellings(operation),
            ..tile(tile_of(operation), sign(operation).to_string(), operation.symbol())
        });
        vec![Part::grid(Shape::Cards, numbers), Part::grid(Shape::Cards, operations)]
    }
}

fn tile_of(operation: Operation) -> usize {
    FIRST_OPERATION + operation as usize
}

/// As a classroom writes it.
fn sign(operation: Operation) -> char {
    ['+', '−', '×', '÷'][operation as usize]
}
