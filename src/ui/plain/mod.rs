//! All talk with the user: lines in, pages out, and menus.

mod lines;
mod printer;
mod progress;
mod signals;

use std::env;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use console::{Term, style};
use dialoguer::Select;

use self::lines::{Line, Lines};
pub use self::printer::Printer;
pub use self::progress::Progress;
use crate::error::{Error, Result};
use crate::text;
use crate::text::numbers;
pub use crate::text::table::Column;

/// Room left for the answer on the line of a question.
const ANSWER_COLUMNS: usize = 12;

pub struct Console {
    /// Asked for with `--plain`, or implied by a dumb terminal.
    plain: bool,
    /// Whether a person is there: stdin and stdout are both terminals.
    attended: bool,
    lines: Lines,
}

impl Console {
    pub fn new(plain: bool) -> Self {
        let plain = plain || env::var_os("TERM").is_some_and(|term| term == "dumb");
        // console would let CLICOLOR_FORCE win over NO_COLOR.
        if plain || env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
            console::set_colors_enabled(false);
            console::set_colors_enabled_stderr(false);
        }
        let attended = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { plain, attended, lines: Lines::default() }
    }

    pub fn is_attended(&self) -> bool {
        self.attended
    }

    /// Whether games are drawn, and followed by offers.
    pub fn is_drawn(&self) -> bool {
        self.attended && !self.plain
    }

    /// Shows a piece of a game: drawn for a person, plain lines for anyone else.
    pub fn tell(&self, write: impl FnOnce(&mut Printer)) -> io::Result<()> {
        let out =
            if self.is_drawn() { Printer::for_window(window_width()) } else { Printer::plain() };
        show(out, write)
    }

    /// Shows a result, whose tables and charts are worth having in a file too.
    pub fn report(&self, write: impl FnOnce(&mut Printer)) -> io::Result<()> {
        let out = match (self.plain, io::stdout().is_terminal()) {
            (true, _) => Printer::plain(),
            (false, true) => Printer::for_window(window_width()),
            (false, false) => Printer::for_file(),
        };
        show(out, write)
    }

    pub fn progress(&self, total: usize) -> Progress {
        if self.plain { Progress::default() } else { Progress::start(total) }
    }

    /// Prints the question and reads one answer, trimmed. `quit` comes back as `Error::Quit`.
    pub fn ask(&mut self, question: &str) -> Result<String> {
        loop {
            self.put_question(question)?;
            let line = self.lines.read(&mut io::stdin().lock())?;
            match line {
                Line::Text(text) if is_quit(text.trim()) => return Err(Error::Quit),
                Line::Text(text) => return Ok(text.trim().to_owned()),
                Line::TooLong => {
                    self.tell(|out| out.say("That line is too long: the most is 4 KiB."))?
                }
                Line::End => {
                    // Ctrl-D leaves the cursor on the line of the question.
                    self.tell(Printer::gap)?;
                    return Err(Error::EndOfInput);
                }
            }
        }
    }

    fn put_question(&self, question: &str) -> io::Result<()> {
        if !self.is_drawn() {
            return print(&format!("{question}\n"));
        }
        let width = window_width();
        let lines = text::wrap(question, width);
        let has_room = lines.last().is_some_and(|last| last.len() + ANSWER_COLUMNS <= width);
        let separator = if has_room { " " } else { "\n" };
        print(&format!("{}{separator}> ", style(lines.join("\n")).bold()))
    }

    /// Asks until `read` accepts an answer.
    pub fn ask_for<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T> {
        loop {
            let answer = self.ask(question)?;
            match read(&answer) {
                Ok(value) => return Ok(value),
                Err(_) if answer.is_empty() => {}
                Err(cause) => {
                    self.tell(|out| out.say(format!("Sorry, {cause}. Type quit to leave.")))?
                }
            }
        }
    }

    /// Lets a person pick one of `choices`, or leave with Esc or `q`.
    ///
    /// Labels must be ASCII and fit 40 columns, because dialoguer measures them in bytes.
    pub fn choose<T: Copy>(
        &mut self,
        title: &str,
        choices: &[(&str, T)],
        preselected: usize,
    ) -> Result<T> {
        let labels = choices.iter().map(|(label, _)| label);
        if !self.is_drawn() {
            self.tell(|out| {
                labels.zip(1..).for_each(|(label, number)| out.say(format!("{number}. {label}")))
            })?;
            let question = format!("{title} Type a number, or q.");
            let number =
                self.ask_for(&question, |answer| numbers::parse(answer, 1..=choices.len()))?;
            return Ok(choices[number - 1].1);
        }
        signals::restore_terminal_on_signal()?;
        self.tell(|out| out.heading(title))?;
        let menu = Select::new().items(labels).default(preselected);
        match menu.interact_on_opt(&Term::stdout()).map_err(io::Error::from) {
            Ok(None) => Err(Error::Quit),
            Ok(Some(index)) => {
                let (label, choice) = choices[index];
                self.tell(|out| out.say(format!("> {label}")))?;
                Ok(choice)
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => signals::wait_for_the_end(),
            Err(error) => {
                let _ = Term::stdout().show_cursor();
                Err(error.into())
            }
        }
    }
}

fn is_quit(answer: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|word| answer.eq_ignore_ascii_case(word))
}

/// Writes a message to stderr. If that fails, there is nowhere left to say so.
pub fn report_error(message: impl Display) {
    let line = format!("numgames: {}\n", text::sanitize(&message.to_string()));
    let _ = io::stderr().write_all(line.as_bytes());
}

fn window_width() -> usize {
    // Drawings have no narrower form, and a wider one is only harder to read.
    usize::from(Term::stdout().size().1).clamp(40, 120)
}

fn show(mut out: Printer, write: impl FnOnce(&mut Printer)) -> io::Result<()> {
    write(&mut out);
    print(&out.into_text())
}

/// Flushed at once, so that a program can play through pipes.
fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes())?;
    stdout.flush()
}
