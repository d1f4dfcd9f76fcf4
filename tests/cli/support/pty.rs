//! The binary in a real pseudo-terminal, watched through a terminal emulator.

use std::io::Write;
use std::num::NonZeroU16;
use std::thread::sleep;
use std::time::{Duration, Instant};

use expectrl::process::unix::{Signal, WaitStatus};
use expectrl::session::OsSession;
use rustix::termios::{LocalModes, tcgetattr};

use super::{BINARY, Sandbox, TIMEOUT};

pub const DOWN: &str = "j";
pub const ENTER: &str = "\r";

/// Tall enough that nothing scrolls out of sight.
const ROWS: u16 = 500;

pub struct Pty {
    session: OsSession,
    emulator: vt100::Parser,
    /// The rows above this one have been matched already.
    unread_row: usize,
    pub raw_output: Vec<u8>,
}

impl Pty {
    pub fn open(sandbox: &Sandbox, columns: u16, args: &str) -> Self {
        Self::with_variables(sandbox, columns, "", args)
    }

    pub fn with_variables(sandbox: &Sandbox, columns: u16, variables: &str, args: &str) -> Self {
        // The shell holds the game back until the window has its size.
        let mut shell = sandbox.program("sh");
        shell.args([
            "-c",
            &format!("read ready; stty echo; exec env {variables} \"$0\" {args}"),
            BINARY,
        ]);
        let mut session = OsSession::spawn(shell).unwrap();
        session.get_process_mut().set_window_size(columns, ROWS).unwrap();
        session.write_all(b"\n").unwrap();
        let [rows, columns] = [ROWS, columns].map(|size| NonZeroU16::new(size).unwrap());
        Self {
            session,
            emulator: vt100::Parser::new(rows, columns, 0),
            unread_row: 0,
            raw_output: Vec::new(),
        }
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    #[track_caller]
    fn wait_until<T>(&mut self, what: &str, found: impl Fn(&mut Self) -> Option<T>) -> T {
        let deadline = Instant::now() + TIMEOUT;
        loop {
            self.read_output();
            if let Some(value) = found(self) {
                return value;
            }
            assert!(Instant::now() < deadline, "never saw {what}:\n{}", self.screen());
            sleep(Duration::from_millis(2));
        }
    }

    fn read_output(&mut self) {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = self.session.try_read(&mut buffer) {
            self.emulator.process(&buffer[..count]);
            self.raw_output.extend(&buffer[..count]);
        }
    }

    /// Waits for `text` on a row below the last one matched.
    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        let find = |pty: &mut Self| {
            pty.screen().lines().skip(pty.unread_row).position(|row| row.contains(text))
        };
        self.unread_row += self.wait_until(text, find) + 1;
        self
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.session.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types a line once `question` has been asked in full.
    #[track_caller]
    pub fn answer(&mut self, question: &str, line: &str) -> &mut Self {
        self.expect(question);
        self.wait_until("a prompt", |pty| pty.raw_output.ends_with(b"> ").then_some(()));
        self.send(line).send(ENTER)
    }

    /// Waits until the menu with this title is reading keys.
    #[track_caller]
    pub fn expect_menu(&mut self, title: &str) -> &mut Self {
        self.expect(title);
        self.wait_until("raw mode", |pty| (!pty.has_usual_modes()).then_some(()));
        self
    }

    /// Moves down a menu to the entry that starts with `label`, and picks it.
    #[track_caller]
    pub fn pick(&mut self, title: &str, label: &str) -> &mut Self {
        self.expect_menu(title).read_output();
        let screen = self.screen();
        let entries: Vec<_> = screen.lines().skip(self.unread_row).collect();
        let row = |wanted: &dyn Fn(&str) -> bool| {
            entries.iter().position(|entry| wanted(entry)).expect(&screen)
        };
        let steps = row(&|entry| entry[2..].starts_with(label)) + entries.len()
            - row(&|entry| entry.starts_with('>'));
        // In one write, so that no key arrives while the menu has echo on to redraw.
        self.send(&(DOWN.repeat(steps % entries.len()) + ENTER))
    }

    pub fn signal(&mut self, signal: Signal) {
        self.session.get_process_mut().signal(signal).unwrap();
    }

    fn has_usual_modes(&self) -> bool {
        let modes =
            tcgetattr(self.session.get_process().get_raw_handle().unwrap()).unwrap().local_modes;
        modes.contains(LocalModes::ECHO | LocalModes::ICANON | LocalModes::ISIG)
    }

    #[track_caller]
    pub fn wait(&mut self) -> WaitStatus {
        let ended = |pty: &mut Self| {
            pty.session
                .get_process()
                .status()
                .ok()
                .filter(|status| *status != WaitStatus::StillAlive)
        };
        let status = self.wait_until("the end", ended);
        self.read_output();
        status
    }

    /// Waits for the end, and checks that the terminal was left tidy and nothing ran past its edge.
    #[track_caller]
    pub fn end(&mut self) -> WaitStatus {
        let status = self.wait();
        let screen = self.emulator.screen();
        assert!(!screen.hide_cursor(), "the cursor is hidden");
        assert!(self.has_usual_modes(), "the terminal is raw");
        assert!(!(0..ROWS).any(|row| screen.row_wrapped(row)), "too wide:\n{}", self.screen());
        status
    }

    #[track_caller]
    pub fn end_well(&mut self) -> String {
        let status = self.end();
        assert!(matches!(status, WaitStatus::Exited(_, 0)), "{status:?}:\n{}", self.screen());
        self.screen()
    }
}
