//! A worksheet as one page that needs no other file.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};

use super::assets;
use crate::engine::Exercise;
use crate::teaching::Worksheet;
use crate::text::numbers::{joined, listed};
use crate::text::sanitize;

/// Draws the sheet and its key. Without a `nonce` the page is a file, which carries its own policy.
pub fn worksheet_page(sheet: &Worksheet, back: Option<&str>, nonce: Option<&str>) -> Markup {
    let head = html! {
        @if nonce.is_none() {
            meta http-equiv="Content-Security-Policy"
                content="default-src 'none'; style-src 'unsafe-inline'";
        }
        style nonce=[nonce] { (PreEscaped(assets::WORKSHEET_STYLE)) }
    };
    let title = sanitize(&sheet.title);
    let mut rules = Vec::new();
    let mut explanations = BTreeMap::new();
    for (_, exercise) in &sheet.exercises {
        for rule in &exercise.rules {
            if !rules.contains(&rule) {
                rules.push(rule);
            }
        }
        for (kind, text) in &exercise.explanations {
            explanations.entry(kind).or_insert_with(|| in_print(text));
        }
    }
    super::document(
        &format!("{title}: worksheet"),
        head,
        html! {
            main #page .sheet {
                p.on-screen {
                    "Print this from your browser's menu."
                    @if !sheet.lacks_key { " The answers get a page of their own." }
                    @if !sheet.left_out.is_empty() {
                        " Left out, since they need a computer: "
                        (listed(sheet.left_out.iter().map(usize::to_string), "and")) "."
                    }
                    @if let Some(back) = back { " " a href=(back) { "Go back" } }
                }
                header { h1 { (title) } p.blank { "Name" } p.blank { "Date" } }
                @for rule in rules { p { (in_print(rule)) } }
                @if !explanations.is_empty() {
                    ul.buttons {
                        @for explanation in explanations.values() {
                            @let (label, rest) = explanation.split_once(' ').unwrap_or_default();
                            li { b { (label) } " " (rest) }
                        }
                    }
                }
                div.exercises { @for (number, it) in &sheet.exercises { (exercise(it, *number)) } }
                @if !sheet.lacks_key { (key(sheet)) }
            }
        },
    )
}

fn key(sheet: &Worksheet) -> Markup {
    html! {
        section.answers {
            h1 { (sanitize(&sheet.title)) ": answers" }
            // This line comes first, since at the end it could get a page to itself.
            @match (&sheet.command, sheet.seed) {
                (Some(command), _) => p.command { "This sheet again: " code { (command) } },
                (None, Some(seed)) => p.command { "Sheet number " (seed) },
                (None, None) => {},
            }
            div.exercises { @for (number, it) in &sheet.exercises { (answer(it, *number)) } }
        }
    }
}

/// Rewrites text with the signs that pupils know for times and divided by. A fraction keeps its
/// stroke.
fn in_print(text: &str) -> String {
    let word = |word: &str| match word.as_bytes() {
        [b'x'] | [b'x', b'-' | b'0'..=b'9', ..] => word.replacen('x', "×", 1),
        [b'/', ..] => word.replacen('/', "÷", 1),
        _ => word.to_owned(),
    };
    joined(text.split(' ').map(word), " ")
}

fn heading(exercise: &Exercise, number: usize) -> Markup {
    html! { span.number { (number) } " " (sanitize(&exercise.name)) }
}

/// Draws an exercise without its grade, since "easy" is hard on whoever cannot do it.
fn exercise(exercise: &Exercise, number: usize) -> Markup {
    html! {
        article {
            h2 { (heading(exercise, number)) }
            p { (exercise.task) }
            ul.tiles { @for tile in &exercise.tiles { li { (in_print(tile)) } } }
            @for _ in 0..exercise.room { div.rule {} }
        }
    }
}

fn answer(exercise: &Exercise, number: usize) -> Markup {
    html! {
        article {
            h2 {
                (heading(exercise, number))
                @if let Some(grade) = exercise.grade { " " small { (grade.name()) } }
            }
            p { b { (in_print(&exercise.answer)) } }
            ol { @for step in &exercise.working { li { (in_print(step)) } } }
        }
    }
}
