//! The ways that the full screen ends or stops from outside: signals, and a terminal that vanishes.

pub use self::platform::{interrupt, suspend, watch};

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

    use crate::ui::screen::terminal::restore;

    /// A terminal that takes no output must not delay the exit for longer.
    const RESTORE_TIMEOUT: Duration = Duration::from_millis(500);

    /// Watches until the program ends. `on_continue` is called when it goes on after a stop.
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

    /// SIGHUP may never come, and crossterm then reads a closed terminal at full speed for ever.
    fn await_hang_up() {
        let stdin = io::stdin();
        let mut watched = [PollFd::new(&stdin, PollFlags::empty())];
        while poll(&mut watched, None) == Err(Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            die(SIGHUP);
        }
    }

    /// Ctrl-C, which raw mode delivers as a key.
    pub fn interrupt() -> ! {
        die(SIGINT)
    }

    /// Ctrl-Z, likewise. It stops the whole job, as the terminal would.
    pub fn suspend() {
        if has_job_control() {
            // First, since the shell takes the terminal back as soon as its own child stops.
            restore();
            let _ = kill_current_process_group(Signal::TSTP);
        }
    }

    /// In the group that leads the session, no shell is there to bring a stopped program back.
    fn has_job_control() -> bool {
        getsid(None).is_ok_and(|session| session != getpgrp())
    }

    fn die(signal: i32) -> ! {
        let (restored, wait) = mpsc::channel();
        thread::spawn(move || {
            // Never unlocked, so that no frame can follow.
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
        crate::ui::screen::terminal::restore();
        std::process::exit(130)
    }

    pub fn suspend() {}
}
