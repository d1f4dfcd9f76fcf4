//! The board: the numbers, the operations, the sum being typed, and the steps so far.

use super::typing::LETTERS;
use super::{Cards, equation};
use crate::engine::{Action, Key, Move, Outcome, Overlay, Part, Role, Shape, Stage, Tile, View};
use crate::rules::arithmetic::{Expression, Operation, Step};

impl Cards {
    /// Draws the board. Once the game is over, `ending` has the number that it ended on, and the
    /// outcome.
    pub fn view(&self, overlay: Overlay<&Move>, ending: Option<(&Expression, Outcome)>) -> View {
        let done: Vec<_> = self.steps.iter().map(|&step| equation(step)).collect();
        if let Some((last, outcome)) = ending.filter(|_| overlay.stage != Stage::Review) {
            let role = if outcome == Outcome::Won { Role::Answer } else { Role::Open };
            let made = Part::grid(Shape::Cards, [Tile::new(last.value(), role)]);
            let steps = Part::Steps { room: done.len(), done };
            return View { board: vec![made, steps], ..View::default() };
        }
        View {
            board: self.board(overlay.read(|chosen| self.read(chosen)), ending),
            side: vec![Part::Steps { done, room: self.dealt.len() - 1 }],
            messages: vec![self.invitation(overlay.typed)],
            takes_typing: true,
            ..View::default()
        }
    }

    fn board(&self, overlay: Overlay<Step>, ending: Option<(&Expression, Outcome)>) -> Vec<Part> {
        let places = self.values();
        // The operations' tiles come after those of the numbers.
        let tile_of = |operation: Operation| places.len() + operation as usize;
        let mut roles =
            [vec![Role::Open; places.len()], vec![Role::Plain; Operation::ALL.len()]].concat();
        let marked = overlay.played.map(|step| (step, Role::Played));
        let hinted = overlay.hinted.map(|step| (step, Role::Hinted));
        // The played and the hinted step may share tiles, so only the hinted one is shown if there
        // are both.
        if let Some((step, role)) = hinted.or(marked) {
            let place = |number, other| {
                (0..places.len()).find(|&it| places[it] == Some(number) && Some(it) != other)
            };
            let left = place(step.left, None);
            let tiles = [left, place(step.right, left), Some(tile_of(step.operation))];
            for tile in tiles.into_iter().flatten() {
                roles[tile] = role;
            }
        }
        if let Some((place, operation)) = self.picked(overlay.typed) {
            roles[place] = Role::Yours;
            if let Some(operation) = operation {
                roles[tile_of(operation)] = Role::Yours;
            }
        }

        let tile = |index: usize, label: String, key| Tile {
            key: Some(key),
            action: Some(Action::Type(vec![Key::Char(key)])),
            ..Tile::new(label, roles[index])
        };
        let numbers = places.iter().zip(LETTERS).enumerate().map(|(index, (number, key))| {
            let card = match (*number, ending) {
                (None, _) => Tile::new("", Role::RuledOut),
                (Some(number), None) => tile(index, number.to_string(), key),
                (Some(number), Some((last, _))) if number != last.value() => {
                    Tile::new(number, Role::Plain)
                }
                (Some(number), Some((_, Outcome::Won))) => Tile::new(number, Role::Answer),
                (Some(number), Some(_)) => Tile::new(number, Role::Miss),
            };
            Tile { is_current: self.latest == Some(index), ..card }
        });
        let operations =
            Operation::ALL.map(|it| tile(tile_of(it), sign(it).to_string(), it.symbol()));
        let mut parts =
            vec![Part::grid(Shape::Cards, numbers), Part::grid(Shape::Signs, operations)];
        if overlay.stage != Stage::Review {
            parts.push(Part::Typed { text: self.spelled(overlay.typed), is_open: true });
        }
        parts
    }
}

/// Returns an operation's sign as a classroom writes it.
fn sign(operation: Operation) -> char {
    ['+', '−', '×', '÷'][operation as usize]
}
