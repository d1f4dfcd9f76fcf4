//! Takes over the terminal, and gives it back on every way out, signals included.

use std::io::{self, BufWriter, Stdout, Write};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, process};

use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute};
use ratatui_crossterm::CrosstermBackend;

pub use self::platform::{interrupt, suspend, watch};
use super::window::Window;
use crate::engine::{Message, Tone};

/// The size of the output buffer, which is large enough for a frame to go out in one write.
const BUFFER_BYTES: usize = 1 << 18;

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

type Backend = CrosstermBackend<BufWriter<Stdout>>;

/// The terminal in full-screen mode. ratatui's part is never dropped, since its drop prints to
/// stderr, and so panics, if the terminal is gone.
pub struct Terminal(ManuallyDrop<ratatui_core::terminal::Terminal<Backend>>);

impl Terminal {
    pub fn open() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            report(info);
            // A panic on any thread ends the program, since the others would wait for it for ever.
            process::exit(101);
        }));
        let backend = CrosstermBackend::new(BufWriter::with_capacity(BUFFER_BYTES, io::stdout()));
        let terminal = Self(ManuallyDrop::new(ratatui_core::terminal::Terminal::new(backend)?));
        take()?;
        Ok(terminal)
    }

    /// Takes the terminal over again after a stop, during which a shell may have had it.
    pub fn retake(&mut self) -> io::Result<()> {
        restore();
        take()?;
        self.clear()
    }

    pub fn clear(&mut self) -> io::Result<()> {
        // ratatui's `clear` asks the terminal for its cursor, and the input thread takes the answer.
        let area = self.0.size()?.into();
        self.0.resize(area)
    }

    pub fn copy(&mut self, text: &str) -> Message {
        copy(self.0.backend_mut(), text)
    }

    pub fn draw(&mut self, window: &mut Window) -> io::Result<()> {
        if IS_TAKEN.load(Ordering::SeqCst) {
            self.0.draw(|frame| {
                if let Some(cursor) = window.draw(frame.buffer_mut()) {
                    frame.set_cursor_position(cursor);
                }
            })?;
        }
        Ok(())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Copies the text, and returns a message about how that went. A console that has no clipboard is
/// no reason to end the game.
fn copy(out: &mut impl Write, text: &str) -> Message {
    match execute!(out, CopyToClipboard::to_clipboard_from(text)) {
        Ok(()) => Tone::Normal
            .message("Copied, if this terminal allows it. It is also printed when you leave."),
        Err(_) => Tone::Refusal.message("This terminal cannot copy. It is printed when you leave."),
    }
}

fn take() -> io::Result<()> {
    // Stdout stays locked throughout, so that a signal finds the terminal either taken or not.
    let mut out = io::stdout().lock();
    terminal::enable_raw_mode()?;
    IS_TAKEN.store(true, Ordering::SeqCst);
    execute!(out, EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))?;
    execute!(out, EnableMouseCapture)?;
    // An old Windows console has no bracketed paste.
    let _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

/// Gives the terminal back. Errors are ignored, since the terminal may be gone.
fn restore() {
    let mut out = io::stdout().lock();
    if IS_TAKEN.swap(false, Ordering::SeqCst) {
        let _ = execute!(out, DisableBracketedPaste);
        let _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
        // The rest of a paste or a click must not reach the shell.
        #[cfg(unix)]
        let _ = rustix::termios::tcflush(io::stdin(), rustix::termios::QueueSelector::IFlush);
        let _ = terminal::disable_raw_mode();
    }
}

#[cfg(unix)]
mod platform {
    use std::sync::mpsc;
    use std::time::Duration;
    use std::{io, process, thread};

    use crossterm::terminal::disable_raw_mode;
    use rustix::event::{PollFd, PollFlags, poll};
    use rustix::io::Errno;
    use rustix::process::{Signal, getpgrp, getsid, kill_current_process_group};
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGSTOP, SIGTERM, SIGTSTP};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::{emulate_default_handler, raise};

    use super::restore;

    /// The longest that a terminal which takes no output may delay the exit.
    const RESTORE_TIMEOUT: Duration = Duration::from_millis(500);

    /// Handles signals until the program ends. `on_continue` is called when it goes on after a
    /// stop.
    pub fn watch(on_continue: impl Fn() + Send + 'static) -> io::Result<()> {
        let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGCONT])?;
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                match signal {
                    SIGCONT => on_continue(),
                    SIGTSTP if has_job_control() => {
                        restore();
                        let _ = raise(SIGSTOP);
                    }
                    SIGTSTP => {}
                    _ => die(signal),
                }
            }
        })?;
        thread::Builder::new().spawn(await_hang_up).map(drop)
    }

    /// Ends the program when the terminal closes. SIGHUP may never come, and crossterm would then
    /// read the closed terminal at full speed for ever.
    fn await_hang_up() {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            die(SIGHUP);
        }
    }

    /// Acts on Ctrl-C, which raw mode delivers as a key.
    pub fn interrupt() -> ! {
        die(SIGINT)
    }

    /// Acts on Ctrl-Z, which raw mode delivers as a key. It stops the whole job, as the terminal
    /// would.
    pub fn suspend() {
        if has_job_control() {
            // This comes first, since the shell takes the terminal back as soon as its own child
            // stops.
            restore();
            let _ = kill_current_process_group(Signal::TSTP);
        }
    }

    /// Returns whether a shell could bring back a stopped program. In the process group that leads
    /// the session, none can.
    fn has_job_control() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    fn die(signal: i32) -> ! {
        let (restored, wait) = mpsc::channel();
        thread::spawn(move || {
            // Stdout is never unlocked, so that no frame can follow.
            let _stdout = io::stdout().lock();
            restore();
            let _ = restored.send(());
            loop {
                thread::park();
            }
        });
        let _ = wait.recv_timeout(RESTORE_TIMEOUT);
        let _ = disable_raw_mode();
        let _ = emulate_default_handler(signal);
        process::exit(128 + signal)
    }
}

#[cfg(not(unix))]
mod platform {
    pub fn watch(_on_continue: impl Fn() + Send + 'static) -> std::io::Result<()> {
        Ok(())
    }

    pub fn interrupt() -> ! {
        super::restore();
        std::process::exit(130)
    }

    pub fn suspend() {}
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;
    use std::{env, thread};

    use expectrl::process::unix::WaitStatus;
    use expectrl::session::OsSession;
    use rustix::termios::{LocalModes, tcgetattr};

    use super::*;

    #[test]
    fn a_copy_that_fails_says_where_the_text_will_be() {
        let (mut working, mut full) = (Vec::new(), &mut [0_u8; 0][..]);
        assert!(copy(&mut working, "won").text.starts_with("Copied"));
        assert!(String::from_utf8_lossy(&working).contains("52;c;d29u"));
        assert!(copy(&mut full, "won").text.contains("cannot copy. It is printed when you leave"));
    }

    /// No input makes the program panic, so this test runs itself again in a pseudo-terminal.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal_and_ends_the_program() {
        if env::var_os("NUMGAMES_TEST_PANIC").is_some() {
            let _terminal = Terminal::open().unwrap();
            let _ = thread::spawn(|| panic!("on purpose")).join();
            return;
        }
        let mut child = process::Command::new(env::current_exe().unwrap());
        child.args(["--nocapture", "a_panic_on_any_thread"]).env("NUMGAMES_TEST_PANIC", "1");
        let mut session = OsSession::spawn(child).unwrap();
        let mut output = Vec::new();
        // Linux ends a pseudo-terminal's output with an error.
        let _ = session.read_to_end(&mut output);

        let output = String::from_utf8_lossy(&output);
        let (_, after) = output.split_once("\x1b[?1049l").expect("it left the alternate screen");
        assert!(after.contains("on purpose"), "{output}");
        let process = session.get_process();
        let modes = tcgetattr(process.get_raw_handle().unwrap()).unwrap().local_modes;
        assert!(modes.contains(LocalModes::ICANON));
        assert!(matches!(process.wait(), Ok(WaitStatus::Exited(_, 101))));
    }
}
