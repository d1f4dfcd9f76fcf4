//! The forms that start a round.

use crate::engine::PackFile;
use crate::games;
use crate::teaching::packs::BUILT_IN;
use crate::teaching::rounds;
use crate::ui::browser::teacher;
use crate::ui::server::class::room::Classroom;
use crate::ui::server::class::{Class, TEACHER_PATH};
use maud::{Markup, html};

const ENDS_THE_ROUND: &str = "It ends this one, whose grid stays under Earlier rounds.";

/// Draws the button on a pack's own page that starts it as a round.
pub fn start_button(class: &Class, file: &PackFile) -> Markup {
    html! {
        form method="post" action=(TEACHER_PATH) {
            (rounds_so_far(&class.room()))
            button.primary name="pack" value=(file) { "Start it as a round" }
        }
    }
}

pub fn rounds_so_far(room: &Classroom) -> Markup {
    html! { input type="hidden" name="rounds" value=(room.rounds.len()); }
}

pub fn round_picker(room: &Classroom, pasted: &str) -> Markup {
    let Some(last) = room.rounds.last() else {
        return html! { section.panel { h2 { "Start a round" } (round_form(room, pasted, false)) } };
    };
    if last.pack.len == 1 {
        let is_unaided = last.pack.assignment().is_ok_and(|it| !it.file.allows_help);
        return html! {
            section.panel {
                h2 { "The next round" }
                p.aside { (ENDS_THE_ROUND) }
                (round_form(room, pasted, is_unaided))
            }
        };
    }
    // The form is folded away, so that no stray click ends a lesson.
    html! {
        details.panel id={ "after-" (last.number) } open[!pasted.is_empty()] {
            summary { "The next round" }
            p { (ENDS_THE_ROUND) }
            (round_form(room, pasted, false))
        }
    }
}

fn round_form(room: &Classroom, pasted: &str, is_unaided: bool) -> Markup {
    let rounds: Vec<_> = games::rounds().items().collect();
    html! {
        form.rounds method="post" {
            (rounds_so_far(room))
            // Enter in the seed's box would otherwise start the first round on the list.
            button hidden disabled {}
            p.check {
                input #unaided name="unaided" type="checkbox" checked[is_unaided];
                label for="unaided" { "No hints, and no giving up" }
            }
            fieldset.buttons {
                legend { "A pack" }
                @for ready in &BUILT_IN { button name="start" value=(ready.name) { (ready.title()) } }
                a.button href=(teacher::PACKS) { "One of yours…" }
            }
            @for chapter in rounds.chunk_by(|a, b| a.chapter == b.chapter) {
                fieldset.buttons {
                    legend { (chapter[0].chapter) }
                    @for round in chapter { button name="start" value=(rounds::key(round)) { (round.name) } }
                }
            }
            div.typed-in {
                label for="seed" { "Game number" }
                input #seed name="seed" inputmode="numeric" autocomplete="off" placeholder="a new game";
            }
            details open[!pasted.is_empty()] {
                summary { "Paste a puzzle or a pack" }
                textarea name="pack" rows="3" aria-label="The puzzles" spellcheck="false" { (pasted) }
                button name="start" value="pasted" { "Start it" }
            }
        }
    }
}
