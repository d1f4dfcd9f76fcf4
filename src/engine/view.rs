//! What there is to see, as data. Each front end chooses the colours, the widths and the markup.

use jiff::civil::Date;

use super::{
    Action, Address, Control, Field, Info, Key, Message, Outcome, Picture, Report, Tone, Verdict,
};
use crate::rules::range::Span;
use crate::text::table::Table;

#[derive(Debug, Clone, Default)]
pub struct View {
    pub address: Address,
    pub title: String,
    /// The game that the page is about.
    pub game: Option<&'static Info>,
    /// The address that opens the same puzzle for anyone.
    #[cfg_attr(not(target_family = "wasm"), expect(dead_code, reason = "for the offline page"))]
    pub link: Option<Address>,
    /// The rules, in one line.
    pub lead: String,
    /// The rules in full, for the help.
    pub help: Vec<Message>,
    pub board: Vec<Part>,
    /// The parts that stand beside the board, where there is room.
    pub side: Vec<Part>,
    /// The text that stands under the board and the side.
    pub notes: Report,
    pub range: Option<Range>,
    pub layout: Layout,
    pub messages: Vec<Message>,
    /// The name of the field that the refusal among the messages is about.
    pub refused_field: Option<String>,
    /// The result card, once a game is over.
    pub summary: Option<Summary>,
    /// Whether the page marks a win, or the end of a day's games.
    pub is_festive: bool,
    /// Whether the page changes at midnight, so that a front end must open it again.
    pub shows_today: bool,
    pub controls: Vec<Control>,
    /// The tile that has the focus when the page opens.
    pub focus: Option<Action>,
    pub phase: Phase,
    /// Whether a key that is for typing, and has no tile or control, is sent as `Action::Type`.
    pub takes_typing: bool,
    /// Words that people may type on this board, whose letters must not be taken for keys.
    pub words: &'static [&'static str],
    /// The keys to send as `Action::Spell`, whatever tile or control has them.
    pub word_keys: Vec<Key>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Layout {
    /// The board stands in the middle.
    #[default]
    Board,
    /// A game's board, which must be in view whole. The side holds a few short lines about it.
    Game,
    /// The board is mostly lists to choose from.
    Menu,
    /// The board is text that may scroll. It starts at the top, in one size.
    List,
    /// The side is text to read. Where the two do not fit together, `first` comes first and
    /// `current` is brought into view.
    Reading { first: Pane, current: Pane },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Pane {
    Board,
    Side,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    AwaitingPlayer,
    /// The front end is to send `Action::Reply` after a short pause.
    AwaitingReply,
    GameOver,
}

#[derive(Debug, Clone)]
pub enum Part {
    Text(Report),
    Grid(Grid),
    NumberLine(NumberLine),
    Display(Display),
    Meter(Meter),
    /// The seconds that are left. The front end opens the page again when they are up.
    Clock(u32),
    /// A box in which to type a number of up to this many digits, sent as `Action::Line`.
    Entry {
        digits: usize,
        /// The label of the button that sends the number.
        verb: &'static str,
    },
    /// A box with the move that is being typed.
    Typed {
        text: String,
        is_open: bool,
    },
    /// Lines to pass on, which `Action::Copy` copies.
    Share(String),
    /// A hand-in code, which `Action::Copy` copies and a browser can save under this name.
    Code {
        text: String,
        file_name: String,
    },
    /// Moves and what came of them, oldest first.
    Log(Vec<(String, String)>),
    /// The steps of a sum so far, and how many there is room for.
    Steps {
        done: Vec<String>,
        room: usize,
    },
    Guesses(Vec<GuessRow>),
    /// A few large numbers, each with its caption.
    Figures(Vec<(usize, &'static str)>),
    Verdicts(Vec<VerdictRow>),
    Fields(Vec<Field>),
    /// A table with an action for each row.
    Menu(Table, Vec<Action>),
    /// The days up to today.
    Calendar(Vec<(Date, Tile)>),
    /// Short runs of tiles, each under a title.
    Sections(Vec<Section>),
    /// Parts that make one device, such as a calculator.
    Case(Vec<Part>),
}

#[derive(Debug, Clone)]
pub struct Grid {
    pub shape: Shape,
    pub tiles: Vec<Tile>,
    /// What the roles in use mean.
    pub legend: Vec<(Role, &'static str)>,
    pub star_means: Option<&'static str>,
}

#[derive(Debug, Clone)]
pub struct Section {
    pub title: String,
    pub tiles: Vec<Tile>,
}

#[derive(Debug, Clone)]
pub enum Shape {
    /// Equal squares, in rows of the first of these lengths that fits.
    Squares(Vec<usize>),
    /// Squares in order, along which two sides race. Each stands on the last that it took.
    Track,
    /// One row of a few numbers, as large as they can be.
    Cards,
    /// One row of the operations that join cards.
    Signs,
    /// Equal keys that fill their case.
    Keys,
    /// Small keys that stand beside a board.
    Pad,
    /// A row for each tile, with its sentence.
    List,
    /// Buttons that are each as wide as their label.
    Buttons,
}

#[derive(Debug, Clone, Default)]
pub struct Tile {
    pub label: String,
    pub role: Role,
    pub is_starred: bool,
    /// Whether play is at this tile, so that it must be kept in view.
    pub is_current: bool,
    pub key: Option<char>,
    pub action: Option<Action>,
    /// The text to show while the tile has the focus, or is selected.
    pub about: String,
    pub picture: Option<Picture>,
    pub aside: Option<SideAction>,
}

/// A second and lesser action of a tile in a list.
#[derive(Debug, Clone)]
pub struct SideAction {
    /// The word or two on its button.
    pub label: &'static str,
    pub about: &'static str,
    pub action: Action,
}

impl SideAction {
    pub fn new(label: &'static str, about: &'static str, action: Action) -> Self {
        Self { label, about, action }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    /// One of the few that can be chosen now.
    Open,
    Yours,
    Rival,
    /// The number lies within some of the ranges.
    Shaded,
    /// The number lies within all of the ranges.
    Overlap,
    /// The number lies within the ranges, but the trick excludes it.
    Excluded,
    RuledOut,
    Miss,
    Answer,
    Hinted,
    /// Done, but with a hint or an undo.
    Helped,
    /// The move under review.
    Played,
    /// The tile stands out, with no meaning in the game.
    Ornament,
}

#[derive(Debug, Clone)]
pub struct NumberLine {
    pub title: &'static str,
    /// The part of the line to show.
    pub span: Span,
    /// The rows of bars, in each of which later stretches lie over earlier ones. A row may be
    /// empty.
    pub bars: Vec<Vec<(Span, Role)>>,
    /// Stretches of the line itself, later ones over earlier ones.
    pub marks: Vec<(Span, Role)>,
    /// Whether a number can be chosen, as `Action::Line`.
    pub is_open: bool,
}

#[derive(Debug, Clone)]
pub struct Display {
    pub value: i32,
    pub role: Role,
    /// The caption that says what to aim for.
    pub goal: String,
    pub captions: Vec<String>,
    /// An arrow from one digit place to a lower one. Places count from the right, from 1.
    pub arrow: Option<(u32, u32)>,
}

#[derive(Debug, Clone)]
pub struct Meter {
    pub label: String,
    pub left: usize,
    pub total: usize,
}

/// A guess at some digits. The row that is being typed is `Role::Open`.
#[derive(Debug, Clone)]
pub struct GuessRow {
    /// A blank stands for each digit that is still to come.
    pub digits: String,
    pub role: Role,
    /// The clue in signs, and the same in words.
    pub clue: [String; 2],
}

#[derive(Debug, Clone)]
pub struct VerdictRow {
    pub verdict: Verdict,
    pub text: String,
    pub is_current: bool,
    pub action: Action,
}

/// How far the search for a number has closed in.
#[derive(Debug, Clone, Copy)]
pub struct Range {
    pub all: Span,
    pub open: Span,
}

/// How a finished game went.
#[derive(Debug, Clone)]
pub struct Summary {
    pub outcome: Outcome,
    /// One thing that is worth knowing about the game.
    pub fact: Option<String>,
    /// The player's name and streaks, as far as they have any.
    pub badges: Vec<String>,
    /// The result as a text to share, which spoils nothing.
    pub to_share: Option<String>,
}

impl Role {
    /// Whether on a number line the role marks one number rather than a stretch.
    pub fn is_point(self) -> bool {
        !matches!(self, Self::Shaded | Self::Overlap | Self::Excluded)
    }
}

impl Tile {
    pub fn new(label: impl ToString, role: Role) -> Self {
        Self { label: label.to_string(), role, ..Self::default() }
    }

    /// Returns the key to show on the tile. A digit is left out, since it would read as a second number.
    pub fn badge(&self) -> Option<char> {
        self.key.filter(|key| !key.is_ascii_digit())
    }

    pub fn button(label: impl ToString, about: &str, action: Action) -> Self {
        Self { about: about.to_owned(), action: Some(action), ..Self::new(label, Role::Open) }
    }
}

impl Part {
    pub fn text(message: Message) -> Self {
        Self::Text([message].into_iter().collect())
    }

    /// Makes a legend for roles that no one grid has all of.
    pub fn legend(legend: Vec<(Role, &'static str)>) -> Self {
        Self::Grid(Grid { shape: Shape::Buttons, tiles: Vec::new(), legend, star_means: None })
    }

    pub fn grid(shape: Shape, tiles: impl IntoIterator<Item = Tile>) -> Self {
        let tiles = tiles.into_iter().collect();
        Self::Grid(Grid { shape, tiles, legend: Vec::new(), star_means: None })
    }
}

impl View {
    pub fn is_reading(&self) -> bool {
        matches!(self.layout, Layout::Reading { .. })
    }

    /// Whether a move is being typed in a box, into which one can also be pasted.
    pub fn has_box(&self) -> bool {
        self.parts().any(|part| match part {
            Part::Typed { is_open, .. } => *is_open,
            Part::Guesses(rows) => rows.iter().any(|row| row.role == Role::Open),
            _ => false,
        })
    }

    /// Returns every part, including those within a case.
    pub fn parts(&self) -> impl Iterator<Item = &Part> {
        let mut unvisited: Vec<_> = self.board.iter().chain(&self.side).rev().collect();
        std::iter::from_fn(move || {
            let part = unvisited.pop()?;
            if let Part::Case(parts) = part {
                unvisited.extend(parts.iter().rev());
            }
            Some(part)
        })
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.parts().flat_map(|part| match part {
            Part::Grid(grid) => grid.tiles.iter().collect(),
            Part::Sections(sections) => sections.iter().flat_map(|it| &it.tiles).collect(),
            Part::Calendar(days) => days.iter().map(|(_, tile)| tile).collect(),
            _ => Vec::new(),
        })
    }

    /// Returns the action of the control or tile that has this key.
    pub fn action_of(&self, key: Key) -> Option<Action> {
        let control = self.controls.iter().find(|control| control.key == key);
        let tile = || self.tiles().find(|it| it.key.map(Key::Char) == Some(key));
        control.map(|control| control.action.clone()).or_else(|| tile()?.action.clone())
    }

    pub fn fields(&self) -> &[Field] {
        let fields = self.parts().find_map(|part| match part {
            Part::Fields(fields) => Some(&fields[..]),
            _ => None,
        });
        fields.unwrap_or_default()
    }

    /// Returns the name of the field that was refused, and why.
    pub fn refusal(&self) -> Option<(&str, &str)> {
        let field =
            self.fields().iter().find(|it| Some(&it.name) == self.refused_field.as_ref())?;
        let refusal = self.messages.iter().find(|message| message.tone == Tone::Refusal)?;
        Some((&field.name, &refusal.text))
    }

    pub fn to_share(&self) -> Option<&str> {
        let shown = self.parts().find_map(|part| match part {
            Part::Share(text) | Part::Code { text, .. } => Some(text),
            _ => None,
        });
        shown.or_else(|| self.summary.as_ref()?.to_share.as_ref()).map(String::as_str)
    }

    /// Takes away every way to make a move.
    pub fn freeze(&mut self) {
        self.takes_typing = false;
        freeze(&mut self.board);
        freeze(&mut self.side);
    }
}

fn freeze(parts: &mut Vec<Part>) {
    parts.retain(|part| !matches!(part, Part::Entry { .. }));
    for part in parts {
        match part {
            Part::Grid(grid) => {
                for tile in &mut grid.tiles {
                    tile.key = None;
                    tile.action = None;
                }
            }
            Part::NumberLine(NumberLine { is_open, .. }) | Part::Typed { is_open, .. } => {
                *is_open = false;
            }
            Part::Case(parts) => freeze(parts),
            _ => {}
        }
    }
}
