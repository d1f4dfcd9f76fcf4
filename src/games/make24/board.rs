//! The 24 game's board: the numbers, the operations, and the step that is being picked.

use super::{Make24, parse};
use crate::engine::{Action, Game, Move, Outcome, Overlay, Part, Picking, Role, Shape, Tile};
use crate::error::{Error, Result};
use crate::rules::make24::{Number, Operation, Step};

/// The numbers are tiles 0 to 3, and the operations follow them.
const FIRST_OPERATION: usize = 4;

impl Make24 {
    /// The first of the picked tiles as a number, and the second as an operation.
    fn begun(&self, picked: &[usize]) -> (Option<Number>, Option<Operation>) {
        let number = picked.first().and_then(|&tile| self.number_on(tile));
        (number, number.and(picked.get(1)).and_then(|&tile| operation_on(tile)))
    }

    fn number_on(&self, tile: usize) -> Option<Number> {
        *self.tiles.get(tile)?
    }

    /// Picking a tile again lets go of it.
    pub(super) fn pick_tile(&self, picked: &[usize], tile: usize) -> Result<Picking> {
        let (left, operation) = self.begun(picked);
        let first = left.map(|_| picked[0]);
        if let Some(new) = operation_on(tile) {
            let first = first.or(self.latest).ok_or(Error::illegal("Pick a number first."))?;
            let is_let_go = operation == Some(new);
            return Ok(Picking::Part(if is_let_go { vec![first] } else { vec![first, tile] }));
        }
        Ok(match (left, operation, self.number_on(tile)) {
            (_, _, None) => Picking::Part(picked.to_vec()),
            _ if first == Some(tile) => Picking::Part(Vec::new()),
            (Some(left), Some(operation), Some(right)) => {
                let word = parse::step(left, operation, right)?.to_string();
                Picking::Whole(Move { word, tiles: vec![picked[0], tile] })
            }
            _ => Picking::Part(vec![tile]),
        })
    }

    pub(super) fn invitation(&self, picked: &[usize]) -> String {
        match self.begun(picked) {
            (None, _) => "Pick a number, then a sign, then another number.".to_owned(),
            (Some(left), None) => format!("{left} ... now pick + - x or /."),
            (Some(left), Some(it)) => {
                format!("{left} {} ... now pick another number.", it.symbol())
            }
        }
    }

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
        let (left, operation) = self.begun(overlay.picked);
        for tile in [left.map(|_| overlay.picked[0]), operation.map(tile_of)].into_iter().flatten()
        {
            roles[tile] = Role::Yours;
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
                    (Some(number), Some(_)) => Tile::new(number, Role::Miss),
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

fn operation_on(tile: usize) -> Option<Operation> {
    Operation::ALL.get(tile.checked_sub(FIRST_OPERATION)?).copied()
}

fn tile_of(operation: Operation) -> usize {
    FIRST_OPERATION + operation as usize
}

/// As a classroom writes it.
fn sign(operation: Operation) -> char {
    ['+', '−', '×', '÷'][operation as usize]
}
