//! Tiles, in grids and on maps. What a tile's colour says is also there in words.

use maud::{Markup, html};

use super::ViewPage;
use super::view::encode;
use crate::engine::{Grid, Role, Section, Shape, Tile};
use crate::text::numbers::joined;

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
        @if let Some(key) = tile.key { kbd aria-hidden="true" { (key) } }
        span.label.long[tile.label.chars().count() > 3] { (tile.label) }
        @if tile.is_starred { span.star aria-hidden="true" { "★" } }
        @if !meaning.is_empty() { span.unseen { ", " (meaning) } }
        @if !tile.about.is_empty() { " " small { (tile.about) } }
    };
    let keys = joined(tile.key.iter().chain(tile.other_keys), " ");
    html! {
        @if let Some(action) = &tile.action {
            button.tile.(class_of(tile.role)) name="do" value=(encode(action))
                title=[(!tile.about.is_empty()).then_some(&tile.about)]
                data-keys=[(!keys.is_empty()).then_some(keys)] { (face) }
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
