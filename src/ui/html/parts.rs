//! Paragraphs, tables, tiles and fields. What a colour says is also there in words.

use jiff::civil::Date;
use maud::{Markup, html};

use super::view::encode;
use super::{ViewPage, drawings};
use crate::engine::{
    Action, Block, Field, FieldKind, Grid, MAX_VALUE_CHARS, Message, Report, Role, Section, Shape,
    Tile, Tone,
};
use crate::text::numbers::joined;
use crate::text::sanitize;
use crate::text::table::Table;

/// The style sheet has a class for each count up to this. Longer rows wrap where they must.
const MAX_COLUMNS: usize = 12;

impl ViewPage<'_> {
    pub(super) fn grid(self, grid: &Grid) -> Markup {
        let class = match &grid.shape {
            Shape::Squares(lengths) => {
                let columns = |length: Option<&usize>| {
                    length.copied().unwrap_or(1).min(grid.tiles.len()).min(MAX_COLUMNS + 1)
                };
                let is_dense = grid.tiles.len() > 40;
                let narrow = if is_dense { lengths.first() } else { lengths.last() };
                let dense = if is_dense { " dense" } else { "" };
                format!(
                    "squares wide-{} narrow-{}{dense}",
                    columns(lengths.first()),
                    columns(narrow)
                )
            }
            Shape::Cards => "cards".to_owned(),
            Shape::Keys => "keys".to_owned(),
            Shape::Buttons => "buttons".to_owned(),
        };
        html! {
            @if !grid.tiles.is_empty() {
                (self.form(&class, html! { @for it in &grid.tiles { (tile(it, Some(grid))) } }))
            }
            @if !grid.legend.is_empty() {
                ul.legend aria-hidden="true" {
                    @for (role, meaning) in &grid.legend {
                        li { i.tile.(class_of(*role)) {} (meaning) }
                    }
                    @if let Some(meaning) = grid.star_means { li { "★ " (meaning) } }
                }
            }
        }
    }

    pub(super) fn calendar(self, days: &[(Date, Tile)]) -> Markup {
        let content = html! {
            @for (date, _) in days.iter().take(7) { small aria-hidden="true" { (date.strftime("%a")) } }
            @for (_, day) in days {
                button.(class_of(day.role)) name="do" value=[day.action.as_ref().map(encode)]
                    title=(day.about) aria-label=(day.about) { (day.label) }
            }
        };
        self.form("calendar", content)
    }

    pub(super) fn sections(self, sections: &[Section]) -> Markup {
        self.form(
            "sections",
            html! {
                @for section in sections {
                    section {
                        @if !section.title.is_empty() { h2 { (section.title) } }
                        div { @for it in &section.tiles { (tile(it, None)) } }
                    }
                }
            },
        )
    }
}

fn tile(tile: &Tile, grid: Option<&Grid>) -> Markup {
    let in_legend = grid.and_then(|grid| grid.legend.iter().find(|(role, _)| *role == tile.role));
    let meanings = [
        in_legend.map(|(_, meaning)| *meaning).or(grid.and(meaning_of(tile.role))),
        grid.and_then(|grid| grid.star_means).filter(|_| tile.is_starred),
    ];
    let meaning = joined(meanings.into_iter().flatten(), ", ");
    let face = html! {
        @if let Some(badge) = tile.badge() { kbd aria-hidden="true" { (badge) } }
        span.label.long[tile.label.chars().count() > 3] { (tile.label) }
        @if tile.is_starred { span.star aria-hidden="true" { "★" } }
        @if !meaning.is_empty() { span.unseen { ", " (meaning) } }
        @if !tile.about.is_empty() { " " small { (tile.about) } }
    };
    html! {
        @if let Some(action) = &tile.action {
            button.tile.(class_of(tile.role)) name="do" value=(encode(action))
                title=[(!tile.about.is_empty()).then_some(&tile.about)]
                data-keys=[tile.key] { (face) }
        } @else {
            span.tile.(class_of(tile.role)).empty[tile.label.is_empty()]
                aria-hidden=[(tile.role == Role::Ornament).then_some("true")] { (face) }
        }
    }
}

pub(super) fn class_of(role: Role) -> String {
    format!("{role:?}").to_lowercase()
}

/// For the roles that a legend may leave out.
fn meaning_of(role: Role) -> Option<&'static str> {
    match role {
        Role::Yours => Some("picked"),
        Role::Answer => Some("the answer"),
        Role::Hinted => Some("suggested"),
        Role::Played => Some("played"),
        _ => None,
    }
}

pub fn field_name(index: usize) -> String {
    format!("field{index}")
}

pub fn fields(fields: &[Field]) -> Markup {
    html! {
        @for (index, field) in fields.iter().enumerate() {
            @let name = field_name(index);
            div.field {
                label for=(name) { (field.label) }
                div.value { (input(&name, field)) }
                small id={ (name) "-about" } { (field.about) }
            }
        }
    }
}

fn input(name: &str, field: &Field) -> Markup {
    let about = format!("{name}-about");
    let text = html! {
        input id=(name) name=(name) value=(field.value) placeholder=(field.placeholder)
            maxlength=(MAX_VALUE_CHARS) aria-describedby=(about) autocomplete="off"
            autocapitalize="off" spellcheck="false"
            data-digits[matches!(field.kind, FieldKind::Dial(_))];
    };
    let step = |value: &Option<String>, sign: &str, word: &str| {
        let set = |value| encode(&Action::SetField { name: field.name.clone(), value });
        let action = value.clone().map(set);
        html! {
            button id={ (name) "-" (word) } name="do" value=[&action] disabled[action.is_none()]
                aria-label={ (field.label) " " (word) } { (sign) }
        }
    };
    html! {
        @match &field.kind {
            FieldKind::Number | FieldKind::Text => (text),
            FieldKind::Dial([down, up]) => {
                (step(down, "−", "down")) (text) (step(up, "+", "up"))
            }
            FieldKind::Choice(choices) => select id=(name) name=(name) aria-describedby=(about) {
                @for choice in choices { option selected[*choice == field.value] { (choice) } }
            },
        }
    }
}

pub fn report(report: &Report) -> Markup {
    html! {
        @for block in &report.blocks {
            @match block {
                Block::Text(message) => (paragraph(message)),
                Block::Gap => div.gap {},
                Block::Table(it) => (table(it, |_| None)),
                Block::Chart(chart) => (drawings::chart(chart)),
                Block::Plot(plot) => (drawings::plot(plot)),
            }
        }
    }
}

/// What the latest action said. The script has a screen reader say it.
pub fn messages(messages: &[Message]) -> Markup {
    html! { div.messages { @for message in messages { (paragraph(message)) " " } } }
}

fn paragraph(Message { tone, text }: &Message) -> Markup {
    let class = (*tone != Tone::Normal).then(|| format!("{tone:?}").to_lowercase());
    html! { p class=[class] { (sanitize(text)) } }
}

/// `button` may give each row a last cell.
pub fn table(table: &Table, button: impl Fn(usize) -> Option<Markup>) -> Markup {
    let columns: Vec<_> = table.columns().collect();
    html! {
        @if !columns.is_empty() {
            table {
                thead { tr {
                    @for (_, column) in &columns {
                        th.number[column.is_number()] data-importance=[column.importance]
                            scope="col" {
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
                                    data-importance=[column.importance] {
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
