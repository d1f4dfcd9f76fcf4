//! How roles and tones look.
//!
//! Text keeps the terminal's own colour, or takes a middle tone that reads on white and on black.
//! A filled tile sets both of its colours. Without colour, marks say the same.

use ratatui_core::style::{Color, Style};

use crate::engine::{Role, Tone, Verdict};

const BLUE: Color = Color::Indexed(32);
const GREY: Color = Color::Indexed(243);
const GREEN: Color = Color::Indexed(28);
const RED: Color = Color::Indexed(167);
const DEEP_RED: Color = Color::Indexed(124);
const AMBER: Color = Color::Indexed(130);
const PURPLE: Color = Color::Indexed(98);
const ORANGE: Color = Color::Indexed(166);
const DEEP_BLUE: Color = Color::Indexed(26);
const YELLOW: Color = Color::Indexed(220);
const WHITE: Color = Color::Indexed(231);
const BLACK: Color = Color::Indexed(16);

#[derive(Clone, Copy, Default)]
pub struct Theme {
    pub has_colour: bool,
}

#[derive(Clone, Copy)]
pub struct Look {
    pub text: Style,
    /// The style of a border or a line.
    pub edge: Style,
    /// The character that stands before the label.
    pub mark: char,
    /// The character that fills the rest of a tile.
    pub filler: char,
}

impl Theme {
    fn ink(self, colour: Color) -> Style {
        if self.has_colour { Style::new().fg(colour) } else { Style::new() }
    }

    fn fill(self, colour: Color) -> Style {
        let text = if colour == YELLOW { BLACK } else { WHITE };
        let style = if self.has_colour { Style::new().fg(text).bg(colour) } else { Style::new() };
        style.bold()
    }

    pub fn accent(self) -> Style {
        self.ink(BLUE).bold()
    }

    pub fn faint(self) -> Style {
        if self.has_colour { self.ink(GREY) } else { Style::new().dim() }
    }

    pub fn focus(self) -> Look {
        Look {
            text: Style::new().reversed().bold(),
            edge: Style::new().bold(),
            mark: '▸',
            filler: ' ',
        }
    }

    pub fn look(self, role: Role) -> Look {
        let inked = |text, edge, mark| Look { text, edge, mark, filler: ' ' };
        let filled = |colour, mark| inked(self.fill(colour), self.ink(colour), mark);
        let if_colourless = |mark| if self.has_colour { ' ' } else { mark };
        let hatched = |look, mark| Look { mark, filler: mark, ..look };
        match role {
            Role::Plain => inked(Style::new(), self.faint(), ' '),
            Role::Open => inked(Style::new().bold(), self.ink(BLUE), ' '),
            Role::Yours => filled(DEEP_BLUE, if_colourless('●')),
            Role::Rival => filled(AMBER, if_colourless('○')),
            Role::Shaded => hatched(inked(self.accent(), self.ink(BLUE), ' '), '░'),
            Role::Overlap => hatched(filled(DEEP_BLUE, ' '), if_colourless('▓')),
            Role::Excluded => hatched(inked(self.ink(ORANGE), self.ink(ORANGE), ' '), '╱'),
            Role::RuledOut => inked(self.faint(), self.faint(), ' '),
            Role::Miss => inked(self.ink(RED).bold(), self.ink(RED), '×'),
            Role::Answer => filled(GREEN, '★'),
            Role::Hinted => Look { edge: self.ink(ORANGE).bold(), ..filled(YELLOW, '»') },
            Role::Helped => filled(AMBER, '☆'),
            Role::Ornament => filled(DEEP_BLUE, ' '),
            Role::Played => filled(PURPLE, '◆'),
        }
    }

    pub fn tone(self, tone: Tone) -> Style {
        match tone {
            Tone::Normal | Tone::Item => Style::new(),
            Tone::Heading => Style::new().bold(),
            Tone::Aside => self.faint(),
            Tone::Hint => self.ink(ORANGE).bold(),
            Tone::Refusal | Tone::Warning => self.ink(RED),
            Tone::Won => self.fill(GREEN),
            Tone::Lost => self.fill(DEEP_RED),
        }
    }

    pub fn verdict(self, verdict: Verdict) -> Style {
        match verdict {
            Verdict::Best => self.ink(GREEN).bold(),
            Verdict::Fair | Verdict::Hopeless | Verdict::Unknown => self.faint(),
            Verdict::Mistake => self.ink(RED).bold(),
        }
    }
}
