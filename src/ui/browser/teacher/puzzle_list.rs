//! The list of a pack's puzzles, as a draft and a saved pack both show it.

use crate::engine::{Context, Item, Pack};
use crate::games;
use maud::{Markup, html};
use std::sync::Arc;

/// Lists the puzzles by chapter, each with its grade and with what `buttons` draws for it.
pub(super) fn puzzle_list(
    pack: &Arc<Pack>,
    context: &Context,
    buttons: impl Fn(&Item) -> Markup,
) -> Markup {
    let items: Vec<_> = pack.items().zip(pack.fixed_puzzles()).collect();
    html! {
        @for chapter in items.chunk_by(|a, b| a.0.chapter == b.0.chapter) {
            @if !chapter[0].0.chapter.is_empty() { h3 { (chapter[0].0.chapter) } }
            ul.rows {
                @for (item, puzzle) in chapter {
                    @let game = puzzle.params.start(puzzle.seed, &context.limits).ok();
                    li data-game=(puzzle.info().name) {
                        b.count { (item.number) }
                        span.grows {
                            small {
                                @if !item.name.is_empty() { bdi { (item.name) } ": " }
                                (puzzle.info().title)
                                @if let Some(grade) = game.and_then(|it| it.grade()) { ", " (grade.name()) }
                            }
                            (games::describe(puzzle))
                        }
                        (buttons(item))
                    }
                }
            }
        }
    }
}
