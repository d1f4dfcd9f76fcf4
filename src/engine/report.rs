//! Text that every front end can show, whether it has a board or only lines.

use std::fmt::Display;

use crate::text::table::{Column, Table};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Message {
    pub tone: Tone,
    pub text: String,
    pub audience: Audience,
}

/// Whom the text of a message suits.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Audience {
    Everyone,
    /// The text speaks of keys. A touch screen shows the other text, or nothing if that is empty.
    Keyboard {
        on_touch: String,
    },
    /// The text names a command. A browser shows the other text, or nothing if that is empty.
    Terminal {
        in_browser: String,
    },
}

/// What a message is for. Each front end decides how that looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Normal,
    Heading,
    /// One entry of a list.
    Item,
    /// Less important than the text around it.
    Aside,
    Hint,
    Refusal,
    Won,
    Lost,
    /// Trouble with a file, which belongs on stderr.
    Warning,
}

impl Tone {
    pub fn message(self, text: impl Display) -> Message {
        Message { tone: self, text: text.to_string(), audience: Audience::Everyone }
    }
}

impl Message {
    pub fn on_touch(self, text: impl Display) -> Self {
        Self { audience: Audience::Keyboard { on_touch: text.to_string() }, ..self }
    }

    pub fn keyboard_only(self) -> Self {
        self.on_touch("")
    }

    pub fn in_browser(self, text: impl Display) -> Self {
        Self { audience: Audience::Terminal { in_browser: text.to_string() }, ..self }
    }

    pub fn terminal_only(self) -> Self {
        self.in_browser("")
    }
}

/// Paragraphs, tables and charts, in reading order.
#[derive(Debug, Clone, Default)]
pub struct Report {
    pub blocks: Vec<Block>,
}

#[derive(Debug, Clone)]
pub enum Block {
    Text(Message),
    Gap,
    Table(Table),
    Chart(Chart),
    Plot(Plot),
}

/// A bar chart, with a bar for each label.
#[derive(Debug, Clone)]
pub struct Chart {
    pub title: String,
    pub bars: Vec<(String, usize)>,
    /// The chart as a sentence, for a reader who cannot see the bars.
    pub description: String,
}

impl Chart {
    /// Returns each bar's label, length and count. No bar is longer than `max_length`.
    pub fn scaled(&self, max_length: usize) -> impl Iterator<Item = (String, usize, usize)> {
        let tallest = self.bars.iter().map(|(_, count)| *count).fold(max_length, usize::max);
        let margin = self.bars.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        self.bars.iter().map(move |(label, count)| {
            (format!("{label:>margin$}"), (count * max_length).div_ceil(tallest), *count)
        })
    }
}

impl Report {
    pub fn say(&mut self, text: impl Display) {
        self.extend([Tone::Normal.message(text)]);
    }

    pub fn heading(&mut self, text: impl Display) {
        self.extend([Tone::Heading.message(text)]);
    }

    pub fn item(&mut self, text: impl Display) {
        self.extend([Tone::Item.message(text)]);
    }

    pub fn aside(&mut self, text: impl Display) {
        self.extend([Tone::Aside.message(text)]);
    }

    pub fn gap(&mut self) {
        self.blocks.push(Block::Gap);
    }

    pub fn table<const N: usize>(
        &mut self,
        columns: [Column; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) {
        self.blocks.push(Block::Table(Table::new(columns, rows)));
    }
}

impl Extend<Message> for Report {
    fn extend<I: IntoIterator<Item = Message>>(&mut self, messages: I) {
        self.blocks.extend(messages.into_iter().map(Block::Text));
    }
}

impl FromIterator<Message> for Report {
    fn from_iter<I: IntoIterator<Item = Message>>(messages: I) -> Self {
        Self { blocks: messages.into_iter().map(Block::Text).collect() }
    }
}

/// How a figure changes along a series of levels.
#[derive(Debug, Clone)]
pub struct Plot {
    pub title: String,
    pub points: Vec<Point>,
    /// The labels of the first point and the last.
    pub labels: [String; 2],
    /// The point to stand out, and its label.
    pub current: Option<(usize, String)>,
    /// The rows of flags under the axis, each with a short title.
    pub flags: Vec<(&'static str, Vec<Flag>)>,
}

/// A label that starts under one point of a plot, and is cut off at the next label.
#[derive(Debug, Clone)]
pub struct Flag {
    pub index: usize,
    pub label: String,
}

/// One point of a plot. It takes only eight bytes, since a level file can have twenty million rows.
#[derive(Debug, Clone, Copy)]
pub struct Point {
    /// The value, or NaN if there is none.
    value: f32,
    pub mark: Mark,
}

/// What is wrong with a point's level. The variants are ordered from the least grave to the most.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    #[default]
    None,
    SpareMoves,
    Unknown,
    Unsolvable,
}

impl Plot {
    /// Returns the title, with the label of the marked point.
    pub fn caption(&self) -> String {
        let marked = self.current.as_ref().map(|(_, label)| format!(" (▲ {label})"));
        format!("{}{}", self.title, marked.unwrap_or_default())
    }
}

impl Point {
    pub fn new(value: Option<f64>, mark: Mark) -> Self {
        Self { value: value.map_or(f32::NAN, |value| value.min(f32::MAX.into()) as f32), mark }
    }

    pub fn value(&self) -> Option<f64> {
        (!self.value.is_nan()).then_some(self.value.into())
    }
}

impl Mark {
    pub const NOTABLE: [Self; 3] = [Self::Unsolvable, Self::SpareMoves, Self::Unknown];

    /// Returns the sign to draw under a bar, and what it means.
    pub fn legend(self) -> (char, &'static str) {
        match self {
            Self::None => (' ', ""),
            Self::SpareMoves => ('+', "spare moves"),
            Self::Unknown => ('?', "not known"),
            Self::Unsolvable => ('!', "unsolvable"),
        }
    }
}
