//! The calculator, drawn or described.

use console::{Alignment, measure_text_width, pad_str, style};

use crate::rules::calculator::{Button, Keypad, Level, Position};
use crate::text::numbers::{counted, joined};

/// The room inside the case. The whole calculator fits the narrowest window.
const INSIDE: usize = 32;

/// Letters, because digits are labels.
pub fn lettered(keys: &[Button]) -> impl Iterator<Item = (char, &Button)> {
    ('a'..).zip(keys)
}

pub fn list_keys(keypad: &Keypad, position: Position) -> String {
    joined(
        lettered(keypad.keys()).map(|(letter, &key)| format!("{letter}: {}", position.label(key))),
        ", ",
    )
}

fn memory(keypad: &Keypad, position: Position) -> Option<String> {
    let contents = position.memory().map_or("empty".to_owned(), |stored| stored.to_string());
    keypad.keys().contains(&Button::Store).then(|| format!("Memory {contents}"))
}

pub fn describe(level: &Level, position: Position, presses_left: usize) -> String {
    let keypad = level.keypad();
    let facts = [
        Some(format!(
            "Display {}. Target {}. {} left",
            position.display(),
            level.target(),
            counted(presses_left, "press")
        )),
        memory(keypad, position),
        keypad.portal().map(|portal| format!("Portal {portal}")),
        Some(format!("Keys {}", list_keys(keypad, position))),
    ];
    joined(facts.into_iter().flatten(), ". ")
}

pub fn draw(level: &Level, position: Position, presses_left: usize) -> Vec<String> {
    let keypad = level.keypad();
    let target = format!("Target {}", style(level.target()).bold());
    let presses =
        if presses_left < 1000 { counted(presses_left, "press") } else { presses_left.to_string() };
    // Spaced digits leave room to show where a portal opens.
    let spacing = if keypad.portal().is_some() { " " } else { "" };
    let digits = style(joined(position.display().to_string().chars(), spacing)).bold().cyan();
    let glass = "─".repeat(INSIDE - 2);
    let mut inside = vec![
        apart(&target, &format!("{presses} left"), INSIDE),
        format!("┌{glass}┐"),
        format!(
            "│ {} │",
            apart(&memory(keypad, position).unwrap_or_default(), &digits.to_string(), INSIDE - 4)
        ),
    ];
    if let Some(portal) = keypad.portal() {
        let (span, below) = ((portal.entry() - portal.exit()) as usize, portal.exit() as usize - 1);
        let pipe = format!("▼{}▲{}", "─".repeat(2 * span - 1), "  ".repeat(below));
        inside.push(format!(
            "│ {} │",
            apart(&format!("Portal {portal}"), &style(pipe).magenta().to_string(), INSIDE - 4)
        ));
    }
    inside.push(format!("└{glass}┘"));
    inside.extend(key_rows(keypad, position));

    let edge = "─".repeat(INSIDE + 2);
    let body =
        inside.iter().map(|row| format!("│ {} │", pad_str(row, INSIDE, Alignment::Left, None)));
    [String::new(), format!("╭{edge}╮")]
        .into_iter()
        .chain(body)
        .chain([format!("╰{edge}╯")])
        .collect()
}

fn apart(left: &str, right: &str, width: usize) -> String {
    let gap = width.saturating_sub(measure_text_width(left) + measure_text_width(right));
    format!("{left}{:gap$}{right}", "")
}

fn key_rows(keypad: &Keypad, position: Position) -> Vec<String> {
    let labels: Vec<_> = lettered(keypad.keys())
        .map(|(letter, &key)| (letter, position.label(key).to_string()))
        .collect();
    let widest = labels.iter().map(|(_, label)| label.len()).max().unwrap_or(0).max(4);
    let key = |(letter, label): &(char, String)| {
        format!("{letter} [{}]", style(format!("{label:^widest$}")).bold())
    };
    let per_row = (INSIDE + 1) / (widest + "a []  ".len());
    labels.chunks(per_row).map(|row| format!(" {}", joined(row.iter().map(key), "  "))).collect()
}
