//! Makes an assigned pack from its puzzles.

use std::sync::Arc;

use crate::engine::{
    Assignment, Item, Pack, PackFile, PackId, PackKind, PackLine, Puzzle, stable_hash,
};
use crate::text::numbers::joined;

pub fn assemble(file: PackFile, puzzles: Vec<Puzzle>, stored_id: Option<PackId>) -> Arc<Pack> {
    let code_id =
        PackId(stable_hash(joined(puzzles.iter().map(Puzzle::exact_command), "\n").as_bytes()));
    let id = stored_id.unwrap_or_else(|| PackId::new(code_id, &file.title, file.allows_help));
    let item = |((line, puzzle), number): ((&PackLine, Puzzle), usize)| Item {
        about: format!("{}: {}", puzzle.info().title, super::describe(&puzzle)),
        seed: puzzle.seed,
        params: Some(puzzle.params),
        ..Item::new(number, &line.chapter, &line.name, id.command().with("puzzle", number))
    };
    let items: Vec<_> = file.lines.iter().zip(puzzles).zip(1..).map(item).collect();
    let pack = Pack::new(&file.title, items.len(), items);
    Arc::new(Pack {
        noun: "puzzle",
        kind: PackKind::Assigned(Assignment { id, code_id, file }),
        ..pack
    })
}
