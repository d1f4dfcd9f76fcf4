//! Lines in and lines out: questions, messages, reports and progress.

use std::env;
use std::fmt::Display;
use std::io::{self, BufRead, BufReader, BufWriter, IsTerminal, Read, Stdin, Write};
use std::path::Path;
use std::time::Duration;

use console::Term;
use dialoguer::theme::{ColorfulTheme, Theme};

use super::Progress;
use super::printer::Printer;
use super::report_error;
use crate::engine::{Context, Controller, Message, Policy, Report, Tone};
use crate::error::{Error, Result};
use crate::rules::typed::plain;
use crate::store;
use crate::teaching;
use crate::ui::wants_no_colour;

pub struct Console {
    /// Whether plain lines were asked for with `--plain`, or are implied by a dumb terminal.
    plain: bool,
    /// Whether a person is there: stdin and stdout are both terminals.
    attended: bool,
    lines: Lines,
    input: BufReader<Stdin>,
}

impl Console {
    pub fn new(plain: bool) -> Self {
        let plain = plain || env::var_os("TERM").is_some_and(|term| term == "dumb");
        // The `console` crate would let CLICOLOR_FORCE win over NO_COLOR.
        if plain || wants_no_colour() {
            console::set_colors_enabled(false);
            console::set_colors_enabled_stderr(false);
        } else if env::var_os("NO_COLOR").is_some() && io::stdout().is_terminal() {
            // The crate would also turn colours off for an empty NO_COLOR, which should have no
            // effect.
            console::set_colors_enabled(env::var_os("CLICOLOR").is_none_or(|value| value != "0"));
        }
        let attended = io::stdin().is_terminal() && io::stdout().is_terminal();
        Self { plain, attended, lines: Lines::default(), input: BufReader::new(io::stdin()) }
    }

    pub fn is_attended(&self) -> bool {
        self.attended
    }

    /// Makes a controller for whoever is at the other end.
    pub(super) fn controller(&self) -> Controller {
        Controller::new(
            if self.attended { Policy::Person } else { Policy::Program },
            teaching::choose,
        )
    }

    /// Returns whether a person is there who wants drawings, colours and the full screen.
    pub fn is_styled(&self) -> bool {
        self.attended && !self.plain
    }

    /// Returns whether a person reads the output, and wants drawings in it.
    pub fn has_window(&self) -> bool {
        !self.plain && io::stdout().is_terminal()
    }

    /// Prints a game's messages, a line each.
    pub fn print_messages(&self, messages: &[Message]) -> io::Result<()> {
        self.print_in_game(&messages.iter().cloned().collect())
    }

    /// Prints the context's messages, and clears them. Warnings go to stderr.
    pub fn print_pending(&self, context: &mut Context) -> io::Result<()> {
        context.warn_of_trouble();
        for warning in context.warnings.drain(..) {
            report_error(warning.text);
        }
        self.print_messages(&std::mem::take(&mut context.messages))
    }

    /// Prints part of a game, which has no drawings or wrapping unless a person is there to see it.
    pub(super) fn print_in_game(&self, report: &Report) -> io::Result<()> {
        if self.is_styled() { self.report(report) } else { print(Printer::PLAIN, report) }
    }

    /// Prints a tool's result, whose tables and charts are worth having in a file too.
    pub fn report(&self, report: &Report) -> io::Result<()> {
        print(self.printer(), report)
    }

    /// Prints one line unwrapped, so that a command in it can be copied.
    pub fn line(&self, text: &str) -> io::Result<()> {
        print(Printer::PLAIN, &[Tone::Normal.message(text)].into_iter().collect())
    }

    fn printer(&self) -> Printer {
        match (self.plain, io::stdout().is_terminal()) {
            (true, _) => Printer::PLAIN,
            (false, true) => Printer::for_window(window_width()),
            (false, false) => Printer::FOR_FILE,
        }
    }

    pub fn progress(&self, total: usize) -> Progress {
        if self.plain { Progress::default() } else { Progress::start(Some(total)) }
    }

    /// Starts a spinner, for work whose size is not known.
    pub fn spinner(&self) -> Progress {
        if self.plain { Progress::default() } else { Progress::start(None) }
    }

    /// Starts a spinner for reading a file. Stdin gets none, since someone may be pasting there.
    pub fn spinner_for(&self, path: &Path) -> Progress {
        if store::is_stdin(path) { Progress::default() } else { self.spinner() }
    }

    /// Prints the question and reads one answer, trimmed. `quit` comes back as `Error::Quit`.
    pub fn ask(&mut self, question: &str) -> Result<String> {
        self.ask_with_patience(question, Duration::ZERO, || {})
    }

    /// Asks, and calls `meanwhile` if the answer takes longer than `patience`.
    pub(super) fn ask_with_patience(
        &mut self,
        question: &str,
        patience: Duration,
        mut meanwhile: impl FnMut(),
    ) -> Result<String> {
        loop {
            self.print_question(question)?;
            if !self.input.buffer().contains(&b'\n') && !has_input_within(patience) {
                meanwhile();
            }
            let line = self.lines.read(&mut self.input)?;
            match line {
                Typed::Text(text) if is_quit(text.trim()) => return Err(Error::Quit),
                Typed::Text(text) => return Ok(text.trim().to_owned()),
                Typed::TooLong => self.line("That line is too long: the most is 4 KiB.")?,
                Typed::End => {
                    // Ctrl-D leaves the cursor on the line of the question.
                    if self.is_styled() {
                        self.line("")?;
                    }
                    return Err(Error::EndOfInput);
                }
            }
        }
    }

    fn print_question(&self, question: &str) -> io::Result<()> {
        if !self.is_styled() {
            return self.line(question);
        }
        // dialoguer only draws the question: its own readers ignore Ctrl-D, and leave the terminal
        // raw on a signal.
        let mut prompt = String::new();
        let theme = ColorfulTheme::default();
        theme.format_input_prompt(&mut prompt, question, None).map_err(io::Error::other)?;
        let mut stdout = io::stdout().lock();
        stdout.write_all(prompt.as_bytes())?;
        stdout.flush()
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
                Err(cause) => self.print_messages(&[
                    Tone::Refusal.message(format!("Sorry, {cause}. Type quit to leave."))
                ])?,
            }
        }
    }

    /// Asks a question, and returns whether the answer was yes. Any other answer counts as no.
    pub fn confirm(&mut self, question: &str) -> Result<bool> {
        let answer = self.ask(&format!("{question} (yes or no)"))?;
        Ok(["y", "yes"].contains(&answer.to_lowercase().as_str()))
    }
}

#[cfg(unix)]
fn has_input_within(patience: Duration) -> bool {
    use rustix::event::{PollFd, PollFlags, poll};

    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::IN)];
    poll(&mut watched, Some(&patience.try_into().unwrap_or_default())).is_ok()
        && watched[0].revents().contains(PollFlags::IN)
}

#[cfg(not(unix))]
fn has_input_within(_: Duration) -> bool {
    false
}

fn is_quit(answer: &str) -> bool {
    ["quit", "q", "exit"].iter().any(|word| plain(answer).eq_ignore_ascii_case(word))
}

fn window_width() -> usize {
    // Drawings have no narrower form, and a wider one is only harder to read.
    usize::from(Term::stdout().size().1).clamp(40, 120)
}

/// Prints a report and flushes it at once, so that a program can play through pipes.
fn print(printer: Printer, report: &Report) -> io::Result<()> {
    super::progress::suspend(|| {
        let mut out = BufWriter::new(io::stdout().lock());
        printer.print(report, &mut out)?;
        out.flush()
    })
}

const MAX_LINE_BYTES: usize = 4096;

#[derive(Debug, PartialEq, Eq)]
enum Typed {
    Text(String),
    TooLong,
    End,
}

#[derive(Default)]
struct Lines {
    /// Whether the last read stopped inside a long line. The rest is skipped on the next read, so
    /// that the refusal comes at once.
    inside_long_line: bool,
}

impl Lines {
    fn read(&mut self, input: &mut impl BufRead) -> io::Result<Typed> {
        if self.inside_long_line {
            input.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        let most = MAX_LINE_BYTES + "\r\n".len();
        input.take(most as u64).read_until(b'\n', &mut bytes)?;
        self.inside_long_line = bytes.len() == most && !bytes.ends_with(b"\n");
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        Ok(if bytes.is_empty() {
            Typed::End
        } else if line.len() > MAX_LINE_BYTES || self.inside_long_line {
            Typed::TooLong
        } else {
            // Windows shells start piped text with a byte order mark.
            Typed::Text(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_over_4_kib_is_refused_and_costs_no_other_line() {
        let longest = "7".repeat(4096);
        let input = format!("{longest}\r\n{longest}7\n{longest}{longest}{longest}\n\u{feff}last");
        let (mut lines, mut input) = (Lines::default(), input.as_bytes());
        let expected = [
            Typed::Text(longest),
            Typed::TooLong,
            Typed::TooLong,
            Typed::Text("last".into()),
            Typed::End,
        ];
        for line in expected {
            assert_eq!(lines.read(&mut input).unwrap(), line);
        }
    }
}
