//! The clickable legend of keys.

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

/// Where the entries outgrow `max_rows`, the last ones lose their labels. Help keeps its own, since
/// it explains the others.
pub fn draw(entries: &[Entry], theme: Theme, width: usize, max_rows: usize) -> Canvas {
    let help = Target::Action(Action::Help);
    let draw = |labelled: usize, gap: usize| {
        let entry = |(index, entry): (usize, &Entry)| {
            let key = Canvas::text(&entry.key, theme.accent());
            let is_labelled = index < labelled || entry.target == help;
            let label = is_labelled.then(|| Canvas::text(entry.label, Style::new()));
            Canvas::row([key].into_iter().chain(label), 1).clickable(entry.target.clone())
        };
        Canvas::flow(entries.iter().enumerate().map(entry), width, gap)
    };
    let all = entries.len();
    let tighter = (0..=all).rev().map(|labelled| (labelled, 1, max_rows));
    let mut tries = [(all, 3, 1), (all, 2, max_rows)].into_iter().chain(tighter);
    let fitting = tries.find_map(|(labelled, gap, max_rows)| {
        Some(draw(labelled, gap)).filter(|rows| rows.len() <= max_rows)
    });
    Canvas::stack(fitting.unwrap_or_else(|| draw(0, 1)), 0, Align::Centre)
}
