//! Output on its way to the user, without what its reader cannot use.

use std::fmt::Display;

use console::Style;

use crate::text;
use crate::text::table::{self, Column};

/// Longer lines of prose and wider drawings are harder to read.
const COMFORTABLE_WIDTH: usize = 80;

pub struct Printer {
    /// The width to wrap at, if this goes to a terminal.
    window: Option<usize>,
    takes_drawings: bool,
    text: String,
}

impl Printer {
    pub fn plain() -> Self {
        Self { window: None, takes_drawings: false, text: String::new() }
    }

    pub fn for_file() -> Self {
        Self { takes_drawings: true, ..Self::plain() }
    }

    pub fn for_window(width: usize) -> Self {
        Self { window: Some(width), ..Self::for_file() }
    }

    pub fn into_text(self) -> String {
        self.text
    }

    pub fn say(&mut self, text: impl Display) {
        self.paragraph(&text.to_string(), "", &Style::new());
    }

    /// One entry of a list; its later lines hang under the first.
    pub fn item(&mut self, text: impl Display) {
        self.paragraph(&text.to_string(), "   ", &Style::new());
    }

    pub fn heading(&mut self, text: impl Display) {
        self.paragraph(&text.to_string(), "", &Style::new().bold());
    }

    /// Worth having, but not worth a second look.
    pub fn aside(&mut self, text: impl Display) {
        self.paragraph(&text.to_string(), "", &Style::new().dim());
    }

    pub fn cheer(&mut self, text: impl Display) {
        self.paragraph(&text.to_string(), "", &Style::new().bold().green());
    }

    /// A blank line for the eye. Programs and screen readers get none.
    pub fn gap(&mut self) {
        if self.takes_drawings {
            self.line("");
        }
    }

    /// Adds the rows that `drawing` makes for a given width, unless the output is plain.
    pub fn draw(&mut self, drawing: impl FnOnce(usize) -> Vec<String>) {
        if self.takes_drawings {
            drawing(self.width()).iter().for_each(|row| self.line(row));
        }
    }

    /// Says what a drawing would have shown, if the output is plain.
    pub fn describe(&mut self, text: impl Display) {
        if !self.takes_drawings {
            self.say(text);
        }
    }

    pub fn table<const N: usize>(
        &mut self,
        columns: [Column; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        let mut lines = table::lay_out(columns, rows, self.window);
        let titles = lines.next().unwrap_or_default();
        self.line(&self.styled(&titles, &Style::new().dim()));
        lines.for_each(|line| self.line(&line));
    }

    /// A shell command, broken so that it can still be copied and run.
    pub fn command(&mut self, lead: &str, command: &str) {
        let one_line = format!("{lead} {command}");
        if self.window.is_none_or(|width| one_line.len() <= width) {
            return self.line(&one_line);
        }
        self.say(lead);
        self.line(&text::continued(command, self.width()));
    }

    fn width(&self) -> usize {
        self.window.unwrap_or(COMFORTABLE_WIDTH).min(COMFORTABLE_WIDTH)
    }

    fn paragraph(&mut self, text: &str, indent: &str, style: &Style) {
        let text = text::sanitize(text);
        if self.window.is_none() {
            return self.line(&text);
        }
        for line in text::wrap_indented(&text, self.width(), indent) {
            self.line(&self.styled(&line, style));
        }
    }

    fn styled(&self, text: &str, style: &Style) -> String {
        if self.window.is_some() { style.apply_to(text).to_string() } else { text.to_owned() }
    }

    fn line(&mut self, line: &str) {
        self.text.push_str(line.trim_end());
        self.text.push('\n');
    }
}
