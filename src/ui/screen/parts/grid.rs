//! Grids of tiles: squares, a calculator's keys, buttons and days.

use console::truncate_str;
use jiff::civil::Date;
use ratatui_core::symbols::border;

use super::{Painter, Zoom};
use crate::engine::{Action, Grid, Role, Section, Shape, Tile};
use crate::text::sanitize;
use crate::ui::screen::canvas::{Align, Canvas, Target, width_of};
use crate::ui::screen::theme::Look;

const STAR: char = '★';

/// A grid with more rows than this fills the smallest window by itself, and gets no legend.
const MAX_TINY_ROWS_WITH_LEGEND: usize = 8;

const MAX_TILES_PER_ROW: usize = 10;
const MAX_SECTIONS_IN_ONE_COLUMN: usize = 6;

impl Painter<'_> {
    pub(super) fn grid(self, grid: &Grid, width: usize) -> Canvas {
        let tiles = match &grid.shape {
            Shape::Squares(row_lengths) => self.squares(grid, row_lengths, width),
            Shape::Track => self.squares(grid, &[10, 5], width),
            Shape::Cards | Shape::Signs => self.cards(&grid.tiles),
            Shape::Keys => self.keys(&grid.tiles, width),
            Shape::Pad => self.pad(&grid.tiles, width),
            Shape::List => self.list(&grid.tiles),
            Shape::Buttons => self.buttons(&grid.tiles, width),
        };
        if self.zoom == Zoom::Tiny && tiles.height > MAX_TINY_ROWS_WITH_LEGEND {
            return tiles;
        }
        let legend = self.legend(grid, width.max(tiles.width));
        Canvas::stack([tiles, legend], 0, Align::Centre)
    }

    fn squares(self, grid: &Grid, row_lengths: &[usize], width: usize) -> Canvas {
        let digits = widest_label(&grid.tiles);
        let (gap, row_gap) = (self.zoom.pick([0, 0, 1, 1, 1]), self.zoom.pick([0, 0, 1, 0, 0]));
        let is_framed = matches!(self.zoom, Zoom::Small | Zoom::Medium) && !grid.legend.is_empty();
        let room = width.saturating_sub(if is_framed { 2 } else { 0 }) + gap;
        let has_stars = grid.tiles.iter().any(|tile| tile.is_starred);
        let narrowest = digits + self.zoom.pick([1, 1, 3, 4, 9]).max(1 + usize::from(has_stars));

        let lengths = row_lengths.iter().map(|&length| length.min(grid.tiles.len()));
        let fitting = lengths.clone().find(|length| length * (narrowest + gap) <= room);
        let mut per_row = fitting.or(lengths.min()).unwrap_or(1).max(1);
        let mut widths = vec![narrowest; per_row];
        if self.zoom <= Zoom::Small && per_row * (digits + 2) <= room {
            widths.fill(digits + 2);
        } else if self.zoom == Zoom::Tiny && fitting.is_none() {
            // Each column is only as wide as its own labels, so a hundred square needs 31
            // characters.
            for (column, width) in widths.iter_mut().enumerate() {
                *width -= digits - widest_label(grid.tiles.iter().skip(column).step_by(per_row));
            }
            if widths.iter().sum::<usize>() > self.max_width {
                per_row = (width / narrowest).max(1);
                widths = vec![narrowest; per_row];
            }
        }

        let height = self.zoom.pick([1, 1, 1, 3, 5]);
        let row = |tiles: &[Tile]| {
            let tiles = tiles.iter().zip(&widths);
            Canvas::row(tiles.map(|(tile, &width)| self.tile(tile, digits, width, height)), gap)
        };
        let squares = Canvas::stack(grid.tiles.chunks(per_row).map(row), row_gap, Align::Left);
        if is_framed { squares.framed(border::ROUNDED, self.theme.faint()) } else { squares }
    }

    /// Draws each section's title before its tiles. If there are many, short sections stand side by
    /// side.
    pub(super) fn sections(self, sections: &[Section], width: usize) -> Canvas {
        let width = width.min(self.max_width - 2);
        let digits = widest_label(sections.iter().flat_map(|section| &section.tiles)).max(2);
        let widest_title = sections.iter().map(|section| width_of(&section.title)).max();
        let title_width = widest_title.unwrap_or(0).min(self.zoom.pick([10, 14, 16, 20, 24]));
        let margin = if title_width == 0 { 0 } else { title_width + 1 };
        let tile_width = digits + self.zoom.pick([2, 2, 4, 4, 8]);
        let height = self.zoom.pick([1, 1, 1, 3, 3]);
        let gap = self.zoom.pick([0, 0, 1, 0, 1]);
        let longest = sections.iter().map(|section| section.tiles.len()).max().unwrap_or(0);
        let per_row =
            ((width - margin + gap) / (tile_width + gap)).min(longest).clamp(1, MAX_TILES_PER_ROW);
        let tile = |tile: &Tile| self.tile(tile, digits, tile_width, height);
        let section = |section: &Section| {
            let mut drawn = Canvas::blank(margin + per_row * (tile_width + gap) - gap, 1);
            let title = sanitize(&section.title);
            drawn.put(0, height / 2, truncate_str(&title, title_width, "…"), self.theme.accent());
            let rows =
                section.tiles.chunks(per_row).map(|it| Canvas::row(it.iter().map(tile), gap));
            drawn.place(margin, 0, Canvas::stack(rows, gap, Align::Left));
            drawn
        };
        let drawn = sections.iter().map(section);
        if sections.len() > MAX_SECTIONS_IN_ONE_COLUMN {
            Canvas::stack(Canvas::flow(drawn, width, 3), gap, Align::Left)
        } else {
            Canvas::stack(drawn, gap, Align::Left)
        }
    }

    /// Draws a row of cards. A label that is too long for large digits is written small.
    fn cards(self, tiles: &[Tile]) -> Canvas {
        let is_crowded = tiles.len() > 4;
        if self.zoom <= Zoom::Small {
            let least = self.zoom.pick(if is_crowded { [5, 7, 0, 0, 0] } else { [7, 9, 0, 0, 0] });
            let width = |tile: &Tile| (width_of(&tile.label) + 3).max(least);
            let gap = usize::from(!is_crowded || self.zoom != Zoom::Tiny);
            return Canvas::row(tiles.iter().map(|tile| self.tile(tile, 0, width(tile), 3)), gap);
        }
        let inner_width =
            self.zoom.pick(if is_crowded { [0, 0, 11, 13, 22] } else { [0, 0, 11, 15, 24] });
        let rows = self.zoom.pick([0, 0, 3, 3, 7]);
        let card = |tile: &Tile| {
            // Large digits cannot be read in reverse, so the focus shows in the frame alone.
            let look = self.theme.look(tile.role);
            let ink = if tile.role == Role::Open { look.edge.patch(look.text) } else { look.text };
            let large = Canvas::row(tile.label.chars().map(|c| self.glyph(c, ink)), 1);
            let label =
                if large.width <= inner_width { large } else { Canvas::text(&tile.label, ink) };
            let mut face = Canvas::filled(' ', inner_width, rows, ink);
            face.centre((rows - label.height) / 2, label);
            let mut card = self.outlined(tile, face);
            let Look { mark, edge, .. } = self.look(tile);
            if mark != ' ' {
                card.put(1, 0, mark, edge);
            }
            self.interactive(tile, card)
        };
        Canvas::row(tiles.iter().map(card), 1)
    }

    fn keys(self, tiles: &[Tile], width: usize) -> Canvas {
        let is_crowded = self.zoom == Zoom::Tiny && tiles.len() > 12;
        let narrowest =
            if is_crowded { widest_label(tiles) + 3 } else { widest_label(tiles).max(3) + 4 };
        let fit = ((width + 1) / (narrowest + 1)).clamp(1, 5);
        let per_row = tiles.len().div_ceil(tiles.len().div_ceil(fit).max(1)).max(1);
        let key_width = ((width + 1) / per_row - 1).max(narrowest);
        let key = |tile: &Tile| match self.zoom {
            Zoom::Tiny | Zoom::Small => {
                let letter = Canvas::text(tile.key.unwrap_or(' '), self.theme.accent());
                self.interactive(
                    tile,
                    Canvas::row([letter, self.bracketed(tile, key_width - 3)], 0),
                )
            }
            _ => self.tile(tile, 0, key_width, self.zoom.pick([1, 1, 3, 3, 5])),
        };
        let rows = tiles.chunks(per_row).map(|row| Canvas::row(row.iter().map(key), 1));
        Canvas::column(rows)
    }

    fn pad(self, tiles: &[Tile], width: usize) -> Canvas {
        let key = |tile: &Tile| {
            let room = width_of(&tile.label)
                + usize::from(self.zoom > Zoom::Tiny || tile.role == Role::Miss);
            self.interactive(tile, self.bracketed(tile, room))
        };
        Canvas::column(Canvas::flow(tiles.iter().map(key), width.min(20), 0))
    }

    fn buttons(self, tiles: &[Tile], width: usize) -> Canvas {
        let button = |tile: &Tile| {
            let label = truncate_str(&sanitize(&tile.label), self.max_width - 6, "…").into_owned();
            let (length, tile) = (width_of(&label), &Tile { label, ..tile.clone() });
            if self.zoom > Zoom::Small {
                return self.tile(tile, 0, length + self.zoom.pick([0, 0, 4, 6, 8]), 3);
            }
            let letter = tile.key.filter(char::is_ascii_alphabetic);
            let letter = letter.map(|letter| Canvas::text(letter, self.theme.accent()));
            let button = Canvas::row(letter.into_iter().chain([self.bracketed(tile, length)]), 0);
            self.interactive(tile, button)
        };
        // The last column of the window is the scroll bar's.
        Canvas::column(Canvas::flow(tiles.iter().map(button), width.min(self.max_width - 2), 1))
    }

    /// Draws the last few weeks as a strip, which ends on today.
    pub(super) fn calendar(self, days: &[(Date, Tile)]) -> Canvas {
        let count = self.zoom.pick([9, 14, 14, 21, 21]).min((self.max_width - 2) / 4);
        let day = |(index, (date, tile)): (usize, &(Date, Tile))| {
            let name =
                if index + 1 == days.len() { self.theme.accent() } else { self.theme.faint() };
            let weekday = Canvas::text(format!(" {:.2}", date.strftime("%a").to_string()), name);
            self.interactive(tile, Canvas::column([weekday, flat(tile, self.look(tile), 2, 4)]))
        };
        let first = days.len().saturating_sub(count);
        let mut months = Canvas::blank(0, 1);
        // A month that is cut to its last day has room only for a short name.
        for month in days[first..].chunk_by(|(a, _), (b, _)| a.month() == b.month()) {
            let name = month[0].0.strftime(if month.len() < 3 { " %b" } else { " %B" });
            let name = Canvas::text(name.to_string(), self.theme.accent());
            months.place(months.width, 0, name.at_least(4 * month.len(), 1));
        }
        Canvas::column([months, Canvas::row(days.iter().enumerate().skip(first).map(day), 0)])
    }

    fn bracketed(self, tile: &Tile, width: usize) -> Canvas {
        let look = self.look(tile);
        let (brackets, edge) =
            if self.has_focus(tile) { (["▸", " "], look.text) } else { (["[", "]"], look.edge) };
        let [left, right] = brackets.map(|bracket| Canvas::text(bracket, edge));
        let mark = if self.has_focus(tile) { ' ' } else { look.mark };
        Canvas::row([left, flat(tile, Look { mark, ..look }, 0, width), right], 0)
    }

    fn legend(self, grid: &Grid, width: usize) -> Canvas {
        let entry =
            |sample, meaning| Canvas::row([sample, Canvas::text(meaning, self.theme.faint())], 1);
        let roles = grid.legend.iter().map(|&(role, meaning)| {
            let look = self.theme.look(role);
            let sample = format!("{}{}", look.mark, look.filler);
            let sample = if look.text.bg.is_some() { sample.as_str() } else { sample.trim_end() };
            entry(Canvas::text(sample, look.text), meaning)
        });
        let star = grid.star_means.map(|it| entry(Canvas::text(STAR, Default::default()), it));
        Canvas::stack(Canvas::flow(roles.chain(star), width, 2), 0, Align::Centre)
    }

    pub(super) fn has_focus(self, tile: &Tile) -> bool {
        match (&tile.action, self.focus) {
            (Some(Action::Line(word)), _) if word == self.typed && !word.is_empty() => true,
            (Some(action), Some(Target::Action(focused))) => action == focused,
            _ => false,
        }
    }

    fn look(self, tile: &Tile) -> Look {
        if self.has_focus(tile) { self.theme.focus() } else { self.theme.look(tile.role) }
    }

    /// Draws a tile, with its label set to the right within `digits` columns so that numbers line
    /// up.
    fn tile(self, tile: &Tile, digits: usize, width: usize, height: usize) -> Canvas {
        let look = self.look(tile);
        if height == 1 {
            return self.interactive(tile, flat(tile, look, digits, width));
        }
        let face = |width| {
            let filler = || Canvas::filled(look.filler, width, (height - 3) / 2, look.text);
            Canvas::column([filler(), flat(tile, look, 0, width), filler()])
        };
        let drawn = match look.text.bg {
            Some(colour) if tile.key.is_none() => {
                let edge = |half| Canvas::filled(half, width, 1, look.edge.fg(colour));
                Canvas::column([edge('▄'), face(width), edge('▀')])
            }
            _ => self.outlined(tile, face(width - 2)),
        };
        self.interactive(tile, drawn)
    }

    /// Puts a border around `face`, with the tile's key in its top edge.
    fn outlined(self, tile: &Tile, face: Canvas) -> Canvas {
        let lines = if self.has_focus(tile) { border::THICK } else { border::ROUNDED };
        let mut outlined = face.framed(lines, self.look(tile).edge);
        let width = outlined.width;
        if let Some(badge) = tile.badge() {
            let name = format!(" {badge} ");
            outlined.put(width.saturating_sub(name.len()) / 2, 0, name, self.theme.accent());
        }
        outlined
    }

    pub(super) fn interactive(self, tile: &Tile, drawn: Canvas) -> Canvas {
        match &tile.action {
            Some(action) => drawn.focusable(Target::Action(action.clone())),
            None => drawn,
        }
        .anchored(tile.is_current)
    }
}

fn widest_label<'a>(tiles: impl IntoIterator<Item = &'a Tile>) -> usize {
    tiles.into_iter().map(|tile| width_of(&tile.label)).max().unwrap_or(0)
}

/// Draws a tile as one row: the mark, the label and any star, with the filler around them.
fn flat(tile: &Tile, look: Look, digits: usize, width: usize) -> Canvas {
    let label = width_of(&tile.label);
    let spare = width.saturating_sub(digits.max(label));
    let after = (spare / 2).max(usize::from(tile.is_starred));
    let before = width.saturating_sub(label + after);
    let fill = |count: usize| std::iter::repeat_n(look.filler, count);
    let star = tile.is_starred.then_some(STAR);
    let text: String = fill(before.saturating_sub(1))
        .chain((before > 0).then_some(look.mark))
        .chain(tile.label.chars())
        .chain(star)
        .chain(fill(after - usize::from(tile.is_starred)))
        .collect();
    Canvas::text(text, look.text)
}
