//! A worksheet as one page that needs no other file.

use maud::{Markup, PreEscaped, html};

use super::assets;
use crate::engine::{Exercise, Worksheet};
use crate::text::sanitize;

/// With no `nonce` it is a file, which carries a policy of its own.
pub fn worksheet_page(sheet: &Worksheet, nonce: Option<&str>) -> Markup {
    let head = html! {
        @if nonce.is_none() {
            meta http-equiv="Content-Security-Policy"
                content="default-src 'none'; style-src 'unsafe-inline'";
        }
        style nonce=[nonce] { (PreEscaped(assets::WORKSHEET_STYLE)) }
    };
    let numbered = || sheet.exercises.iter().zip(1..);
    super::document(
        &format!("{}: worksheet", sheet.title),
        head,
        html! {
            main #page .sheet {
                p.on-screen {
                    "Print this from your browser's menu. The answers get a page of their own."
                }
                header { h1 { (sheet.title) } p.blank { "Name" } p.blank { "Date" } }
                p { (sheet.instructions) }
                @if !sheet.explanations.is_empty() {
                    ul.buttons {
                        @for explanation in &sheet.explanations {
                            @let (label, rest) = explanation.split_once(' ').unwrap_or_default();
                            li {
                                b { (label) } " " (rest)
                            }
                        }
                    }
                }
                div.exercises { @for (it, number) in numbered() { (exercise(it, number)) } }
                section.answers {
                    h1 { (sheet.title) ": answers" }
                    div.exercises { @for (it, number) in numbered() { (answer(it, number)) } }
                    @match (&sheet.command, sheet.seed) {
                        (Some(command), _) => p.command { "This sheet again: " code { (command) } },
                        (None, Some(seed)) => p.command { "Sheet number " (seed) },
                        (None, None) => {},
                    }
                }
            }
        },
    )
}

fn heading(exercise: &Exercise, number: usize) -> Markup {
    html! {
        h2 {
            span.number { (number) } " " (sanitize(&exercise.name))
            @if let Some(grade) = exercise.grade { " " small { (grade.name()) } }
        }
    }
}

fn exercise(exercise: &Exercise, number: usize) -> Markup {
    html! {
        article {
            (heading(exercise, number))
            @if !exercise.task.is_empty() { p { (exercise.task) } }
            ul.tiles { @for tile in &exercise.tiles { li { (tile) } } }
            @for _ in 0..exercise.room { div.rule {} }
        }
    }
}

fn answer(exercise: &Exercise, number: usize) -> Markup {
    html! {
        article {
            (heading(exercise, number))
            p { b { (exercise.answer) } }
            ol { @for step in &exercise.working { li { (step) } } }
        }
    }
}
