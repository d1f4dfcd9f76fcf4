//! The front end of plain lines: for pipes, screen readers and the tools' output.

mod console;
mod menu;
mod pack;
mod play;
mod printer;
mod progress;
mod turns;

use std::fmt::Display;
use std::io::{self, Write};

pub use self::console::Console;
pub use self::menu::menu;
pub use self::pack::{play_pack, print_result};
pub use self::play::{left_unfinished, play};
pub use self::progress::{Progress, Stream};
pub use self::turns::print_review;
use crate::text::sanitize;

/// Writes a message to stderr. If that fails, there is nowhere left to say so.
pub fn report_error(message: impl Display) {
    let line = format!("numgames: {}\n", sanitize(&message.to_string()));
    let _ = progress::suspend(|| io::stderr().write_all(line.as_bytes()));
}
