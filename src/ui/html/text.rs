//! Paragraphs and tables.

use maud::{Markup, html};

use super::drawings;
use crate::engine::{Audience, Block, Message, Report, Tone};
use crate::text::sanitize;
use crate::text::table::{Column, Table};

pub fn report(report: &Report) -> Markup {
    html! {
        @for block in &report.blocks {
            @match block {
                Block::Text(message) => (paragraph(message)),
                Block::Gap => div.gap {},
                Block::Table(it) => div.scrolls { (table(it, |_| None)) },
                Block::Chart(chart) => (drawings::chart(chart)),
                Block::Plot(plot) => (drawings::plot(plot)),
            }
        }
    }
}

/// Draws the latest action's messages. The script has a screen reader read them aloud.
pub fn messages(messages: &[Message]) -> Markup {
    html! { div.messages { @for message in messages { (paragraph(message)) " " } } }
}

fn paragraph(Message { tone, text, audience }: &Message) -> Markup {
    let class = format!("{tone:?}").to_lowercase();
    html! {
        @match audience {
            Audience::Everyone => p class=[(*tone != Tone::Normal).then_some(class)] {
                (sanitize(text))
            },
            Audience::Keyboard { on_touch } => {
                p.(class).for-keys { (sanitize(text)) }
                @if !on_touch.is_empty() { p.(class).for-touch { (sanitize(on_touch)) } }
            },
            Audience::Terminal { in_browser } => {
                @if !in_browser.is_empty() { p.(class) { (sanitize(in_browser)) } }
            },
        }
    }
}

/// Draws a table. `button` may give each row a last cell.
pub fn table(table: &Table, button: impl Fn(usize) -> Option<Markup>) -> Markup {
    let columns: Vec<_> = table.columns().collect();
    // A narrow window leaves out the less important columns of a table that has many.
    let least_importance = match columns.len() + usize::from(button(0).is_some()) {
        ..=5 => 0,
        6 => 2,
        7 => 3,
        _ => 4,
    };
    let is_wide_only = |column: &Column| column.importance.is_some_and(|it| it < least_importance);
    html! {
        @if !columns.is_empty() {
            table {
                thead { tr {
                    @for (_, column) in &columns {
                        th.number[column.is_number()].wide-only[is_wide_only(column)] scope="col" {
                            (column.title)
                        }
                    }
                    @if button(0).is_some() { td {} }
                } }
                tbody {
                    @for (index, row) in table.rows().enumerate() {
                        tr {
                            @for &(cell, column) in &columns {
                                td.number[column.is_number()].name[column.can_be_cut]
                                    .wide-only[is_wide_only(column)] {
                                    (row[cell])
                                }
                            }
                            @if let Some(button) = button(index) { td.number { (button) } }
                        }
                    }
                }
            }
        }
    }
}
