//! The clickable legend of keys.

use std::iter::once_with;

use ratatui::style::Style;

use super::canvas::{Align, Canvas, Target};
use super::theme::Theme;
use crate::engine::{Action, Control, Key};

pub struct Entry {
    key: String,
    label: &'static str,
    target: Target,
}

/// A text field takes every character, so only the other keys work while one has the focus.
pub fn entries(controls: &[Control], is_typing_text: bool) -> Vec<Entry> {
    let works = |control: &&Control| !(is_typing_text && matches!(control.key, Key::Char(_)));
    let entries = controls.iter().filter(works).map(|control| Entry {
        key: control.key.to_string(),
        label: control.label,
        target: Target::Action(control.action.clone()),
    });
    let quit = if is_typing_text { "Ctrl-D".to_owned() } else { Key::QUIT.to_string() };
    entries.chain([Entry { key: quit, label: "quit", target: Target::Quit }]).collect()
}

/// Where the entries outgrow `max_rows`, the last ones lose their labels, or go if their key is a
/// letter that would say nothing by itself. Help keeps its label, since it lists them all.
pub fn draw(entries: &[Entry], theme: Theme, width: usize, max_rows: usize) -> Canvas {
    let draw = |labelled: usize| {
        let entry = move |(index, entry): (usize, &Entry)| {
            let is_labelled = index < labelled || entry.target == Target::Action(Action::Help);
            let is_well_known = entry.key.len() > 1 || entry.target == Target::Quit;
            let key = Canvas::text(&entry.key, theme.accent());
            let label = is_labelled.then(|| Canvas::text(entry.label, Style::new()));
            let drawn = Canvas::row([key].into_iter().chain(label), 1);
            (is_labelled || is_well_known).then(|| drawn.clickable(entry.target.clone()))
        };
        entries.iter().enumerate().filter_map(entry)
    };
    let (all, half) = (entries.len(), entries.len().div_ceil(2));
    let one_row = |gap| vec![Canvas::row(draw(all), gap)];
    let halves =
        || vec![Canvas::row(draw(all).take(half), 2), Canvas::row(draw(all).skip(half), 2)];
    let mut tries = ([3, 2].into_iter().map(one_row))
        .chain(once_with(halves))
        .chain(once_with(|| Canvas::flow(draw(all), width, 2)))
        .chain((0..=all).rev().map(|labelled| Canvas::flow(draw(labelled), width, 1)));
    let fits =
        |rows: &Vec<Canvas>| rows.len() <= max_rows && rows.iter().all(|row| row.width <= width);
    Canvas::stack(tries.find(fits).unwrap_or_default(), 0, Align::Centre)
}
