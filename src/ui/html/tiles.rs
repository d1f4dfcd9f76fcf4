//! Tiles in their grids and lists. What a colour says is also there in words.

use jiff::civil::Date;
use maud::{Markup, html};

use super::forms::action_value;
use super::{ViewPage, pictures, role_class};
use crate::engine::{Action, Grid, Key, Role, Section, Shape, SideAction, Tile};
use crate::text::numbers::joined;

/// More squares than this cannot each be as large as a fingertip on a phone.
const MAX_ROOMY_SQUARES: usize = 30;
const MAX_COLUMNS: usize = 13;

/// Returns whether the grid's tiles are so small that a tap should only select one.
pub fn is_dense(grid: &Grid) -> bool {
    matches!(grid.shape, Shape::Squares(_) | Shape::Track) && grid.tiles.len() > MAX_ROOMY_SQUARES
}

pub fn keys_per_row(grid: &Grid) -> usize {
    match grid.tiles.len() {
        ..=2 | 4 => 2,
        3 | 5..=9 => 3,
        10..=12 => 4,
        _ => 5,
    }
}

impl ViewPage<'_> {
    pub(super) fn grid(self, grid: &Grid) -> Markup {
        let tiles = || html! { @for it in &grid.tiles { (tile(it, Some(grid), None)) } };
        let dense = if is_dense(grid) { " dense" } else { "" };
        let (class, content) = match &grid.shape {
            Shape::Squares(lengths) => {
                let length = lengths.iter().copied().find(|&length| length <= MAX_COLUMNS);
                (format!("squares{dense}"), rows(grid, length.unwrap_or(10)))
            }
            Shape::Track => {
                let length = match grid.tiles.len() {
                    ..=25 => 5,
                    26..=MAX_ROOMY_SQUARES => 6,
                    _ => 10,
                };
                (format!("squares track{dense}"), rows(grid, length))
            }
            Shape::Pad => ("keys small".to_owned(), rows(grid, 5)),
            Shape::List => ("picks".to_owned(), html! { @for it in &grid.tiles { (pick(it)) } }),
            Shape::Keys => {
                let length = keys_per_row(grid);
                (format!("keys{}", if length > 3 { " many" } else { "" }), rows(grid, length))
            }
            Shape::Cards => ("cards".to_owned(), rows(grid, grid.tiles.len().div_ceil(2))),
            Shape::Signs => ("signs".to_owned(), tiles()),
            Shape::Buttons => ("buttons".to_owned(), tiles()),
        };
        html! {
            @if !grid.tiles.is_empty() { (self.form(&class, content)) }
            @if !grid.legend.is_empty() { (legend(grid)) }
        }
    }

    pub(super) fn calendar(self, days: &[(Date, Tile)]) -> Markup {
        let months = days.chunk_by(|(a, _), (b, _)| a.month() == b.month());
        let months = joined(months.map(|month| month[0].0.strftime("%B")), " and ");
        let content = html! {
            h2 { (months) }
            p.aside { "Pick a day to play its games." }
            @for (date, _) in days.iter().take(7) { small aria-hidden="true" { (date.strftime("%a")) } }
            @for (_, day) in days {
                button.(role_class(day.role)) name="do" value=[day.action.as_ref().map(action_value)]
                    title=(day.about) aria-label=(day.about) { (day.label) }
            }
        };
        self.form("calendar", content)
    }

    pub(super) fn sections(self, sections: &[Section]) -> Markup {
        let is_short = sections.len() <= 2 && sections.iter().all(|it| it.tiles.len() <= 20);
        self.form(
            if is_short { "sections short" } else { "sections" },
            html! {
                @for section in sections {
                    section {
                        @if !section.title.is_empty() { h2 { (section.title) } }
                        div { @for it in &section.tiles { (tile(it, None, None)) } }
                    }
                }
            },
        )
    }
}

/// Draws one entry of a list, all of which is a button, with any lesser action beside it.
fn pick(tile: &Tile) -> Markup {
    html! {
        div.pick data-game=[tile.picture.map(|picture| picture.theme)] {
            button.tile name="do" value=[tile.action.as_ref().map(action_value)] {
                @if let Some(picture) = tile.picture { (pictures::picture(picture)) }
                span.words { span.label { (tile.label) } " " small { (tile.about) } }
            }
            @if let Some(SideAction { label, about, action }) = &tile.aside {
                button.beside name="do" value=(action_value(action)) aria-label={ (tile.label) ": " (about) } {
                    (label)
                }
            }
        }
    }
}

fn rows(grid: &Grid, length: usize) -> Markup {
    let length = length.min(grid.tiles.len()).max(1);
    let runner_at = |index: usize| {
        let role = grid.tiles[index].role;
        let is_last = grid.tiles[index + 1..].iter().all(|later| later.role != role);
        (has_runner(grid, role) && is_last).then_some(role)
    };
    html! {
        @for (row, tiles) in grid.tiles.chunks(length).enumerate() {
            div.row {
                @for (column, it) in tiles.iter().enumerate() {
                    (tile(it, Some(grid), runner_at(row * length + column)))
                }
                @for _ in tiles.len()..length { i {} }
            }
        }
    }
}

fn has_runner(grid: &Grid, role: Role) -> bool {
    matches!((&grid.shape, role), (Shape::Track, Role::Yours | Role::Rival))
}

fn legend(grid: &Grid) -> Markup {
    html! {
        ul.legend aria-hidden="true" {
            @for &(role, meaning) in &grid.legend {
                li {
                    @if has_runner(grid, role) { (pictures::runner(role)) }
                    @else { i.tile.(role_class(role)) {} }
                    (meaning)
                }
            }
            @if let Some(meaning) = grid.star_means { li { span.star { "★" } (meaning) } }
        }
    }
}

fn tile(tile: &Tile, grid: Option<&Grid>, runner: Option<Role>) -> Markup {
    let in_legend = grid.and_then(|grid| grid.legend.iter().find(|(role, _)| *role == tile.role));
    let meanings = [
        in_legend.map(|(_, meaning)| *meaning).or(grid.and(meaning_of(tile.role))),
        grid.and_then(|grid| grid.star_means).filter(|_| tile.is_starred),
    ];
    let meaning = joined(meanings.into_iter().flatten(), ", ");
    let has_room = grid.is_none_or(|grid| matches!(grid.shape, Shape::Buttons));
    let rubs_out = tile.action == Some(Action::Type(vec![Key::Backspace]));
    let face = html! {
        @if let Some(badge) = tile.badge() { kbd aria-hidden="true" { (badge) } }
        span.label.long[tile.label.chars().count() > 3] { (tile.label) }
        @if tile.is_starred { span.star aria-hidden="true" { "★" } }
        @if let Some(role) = runner { (pictures::runner(role)) }
        @if !meaning.is_empty() { span.unseen { ", " (meaning) } }
        @if has_room && !tile.about.is_empty() { " " small { (tile.about) } }
    };
    html! {
        @if let Some(action) = &tile.action {
            button.tile.(role_class(tile.role)).current[tile.is_current] name="do" value=(action_value(action))
                title=[(!tile.about.is_empty()).then_some(&tile.about)]
                data-keys=[tile.key] data-repeats[rubs_out] { (face) }
        } @else {
            span.tile.(role_class(tile.role)).current[tile.is_current].empty[tile.label.is_empty()]
                aria-hidden=[(tile.role == Role::Ornament).then_some("true")] { (face) }
        }
    }
}

/// Returns the words for a role that a legend may leave out.
fn meaning_of(role: Role) -> Option<&'static str> {
    match role {
        Role::Yours => Some("picked"),
        Role::Answer => Some("the answer"),
        Role::Hinted => Some("suggested"),
        Role::Played => Some("played"),
        _ => None,
    }
}
