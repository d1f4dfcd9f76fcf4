//! The binary in a real pseudo-terminal, watched through a terminal emulator.

use std::io::Write;
use std::num::NonZeroU16;
use std::thread::sleep;
use std::time::{Duration, Instant};

use expectrl::process::unix::{Signal, WaitStatus};
use expectrl::session::OsSession;
use rustix::termios::{LocalModes, tcgetattr};

use super::{BINARY, Sandbox, TIMEOUT};

pub const ENTER: &str = "\r";
pub const ESC: &str = "\x1b";
pub const LEFT: &str = "\x1b[D";
pub const RIGHT: &str = "\x1b[C";

pub const THINKING: &str = "Thinking";

/// A number of rows so large that no output scrolls out of sight.
pub const TALL: u16 = 500;

pub struct Pty {
    session: OsSession,
    emulator: vt100::Parser,
    /// The rows above this one have been matched already.
    unread_row: usize,
    pub raw_output: Vec<u8>,
}

impl Pty {
    pub fn open(sandbox: &Sandbox, size: (u16, u16), args: &str) -> Self {
        Self::with_variables(sandbox, size, "", args)
    }

    pub fn with_variables(
        sandbox: &Sandbox,
        size: (u16, u16),
        variables: &str,
        args: &str,
    ) -> Self {
        Self::script(sandbox, size, &format!("exec env {variables} \"$0\" {args}"))
    }

    /// Runs a shell script, in which `$0` is the binary.
    pub fn script(sandbox: &Sandbox, (columns, rows): (u16, u16), script: &str) -> Self {
        // The shell holds the game back until the window has its size.
        let mut shell = sandbox.program("sh");
        shell.args(["-c", &format!("read ready; stty echo; {script}"), BINARY]);
        let mut session = OsSession::spawn(shell).unwrap();
        session.get_process_mut().set_window_size(columns, rows).unwrap();
        session.write_all(b"\n").unwrap();
        let [rows, columns] = [rows, columns].map(|size| NonZeroU16::new(size).unwrap());
        Self {
            session,
            emulator: vt100::Parser::new(rows, columns, 0),
            unread_row: 0,
            raw_output: Vec::new(),
        }
    }

    pub fn resize(&mut self, columns: u16, rows: u16) -> &mut Self {
        self.read_output();
        let size = [rows, columns].map(|size| NonZeroU16::new(size).unwrap());
        self.emulator.screen_mut().set_size(size[0], size[1]);
        self.session.get_process_mut().set_window_size(columns, rows).unwrap();
        self
    }

    pub fn screen(&self) -> String {
        self.emulator.screen().contents()
    }

    #[track_caller]
    pub fn wait_until<T>(&mut self, what: &str, found: impl Fn(&mut Self) -> Option<T>) -> T {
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

    /// Waits for `text` anywhere on the screen. Unless that is what is awaited, it also waits until
    /// the screen is not thinking, since the next key would be lost in cancelling the work.
    #[track_caller]
    pub fn see(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |pty| {
            let screen = pty.screen();
            let is_ready = text == THINKING || !screen.contains(THINKING);
            (pty.is_between_frames() && is_ready && screen.contains(text)).then_some(())
        });
        self
    }

    /// Waits for `text`, and clicks the last place where it stands.
    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let (x, y) = self.wait_until(text, |pty| {
            let rows: Vec<_> = pty.emulator.screen().rows(0, u16::MAX).collect();
            let y = rows.iter().rposition(|row| pty.is_between_frames() && row.contains(text))?;
            Some((rows[y][..rows[y].rfind(text)?].chars().count() + 1, y + 1))
        });
        self.send(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    /// Types a line once `question` has been asked.
    #[track_caller]
    pub fn answer(&mut self, question: &str, line: &str) -> &mut Self {
        self.expect(question).send(line).send(ENTER)
    }

    pub fn signal(&mut self, signal: Signal) {
        self.session.get_process_mut().signal(signal).unwrap();
    }

    /// Returns whether the latest frame is complete, since half of one may show new text above an
    /// old legend. A frame ends by showing or hiding the cursor, and perhaps moving it.
    fn is_between_frames(&self) -> bool {
        let mut tail = self.raw_output.windows(5).rev().take(24);
        !self.emulator.screen().alternate_screen() || tail.any(|code| code == b"\x1b[?25")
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

    #[track_caller]
    pub fn assert_restored(&self) {
        let screen = self.emulator.screen();
        assert!(!screen.alternate_screen(), "the alternate screen is on");
        assert!(!screen.hide_cursor(), "the cursor is hidden");
        assert!(!screen.bracketed_paste(), "pastes are marked");
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
        assert!(self.has_usual_modes(), "the terminal is raw");
    }

    #[track_caller]
    pub fn assert_nothing_wrapped(&self) {
        let screen = self.emulator.screen();
        assert!(!(0..TALL).any(|row| screen.row_wrapped(row)), "too wide:\n{}", self.screen());
    }

    /// Waits for the end, and checks that the terminal was left as it was found.
    #[track_caller]
    pub fn end(&mut self) -> WaitStatus {
        let status = self.wait();
        self.assert_restored();
        status
    }

    /// Waits for a successful exit that restores the terminal, and returns the text left on it.
    #[track_caller]
    pub fn expect_success(&mut self) -> String {
        let status = self.end();
        assert!(matches!(status, WaitStatus::Exited(_, 0)), "{status:?}:\n{}", self.screen());
        self.screen()
    }
}
