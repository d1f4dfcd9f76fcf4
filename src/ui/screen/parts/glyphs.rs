//! Large digits and signs.

use ratatui::style::Style;

use crate::ui::screen::canvas::{Align, Canvas};

/// Three dots wide and five high, a row to each octal digit.
const DIGITS: [u16; 10] =
    [0o75557, 0o26227, 0o71747, 0o71717, 0o55711, 0o74717, 0o74757, 0o71111, 0o75757, 0o75717];

fn dot(c: char, x: usize, y: usize) -> bool {
    let glyph = match c {
        '+' => 0o02720,
        '×' => 0o05250,
        '÷' => 0o20702,
        '/' => 0o11244,
        _ => c.to_digit(10).map_or(0o00700, |digit| DIGITS[digit as usize]),
    };
    y < 5 && glyph >> (3 * (4 - y) + 2 - x) & 1 == 1
}

pub fn half_height(c: char, style: Style) -> Canvas {
    let cell = |x, y: usize| match (dot(c, x, 2 * y), dot(c, x, 2 * y + 1)) {
        (true, true) => '█',
        (true, false) => '▀',
        (false, true) => '▄',
        (false, false) => ' ',
    };
    let row = |y| Canvas::text((0..3).map(|x| cell(x, y)).collect::<String>(), style);
    Canvas::stack((0..3).map(row), 0, Align::Left)
}

pub fn full_height(c: char, style: Style) -> Canvas {
    let cell = |x, y| if dot(c, x, y) { "██" } else { "  " };
    let row = |y| Canvas::text((0..3).map(|x| cell(x, y)).collect::<String>(), style);
    Canvas::stack((0..5).map(row), 0, Align::Left)
}
