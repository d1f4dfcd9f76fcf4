//! Puts the terminal back when a signal arrives. Menus hide the cursor and switch off echo,
//! and dialoguer undoes neither when it is interrupted.

use std::io;

#[cfg(unix)]
pub fn restore_terminal_on_signal() -> io::Result<()> {
    use std::sync::atomic::{AtomicBool, Ordering};
    use std::{process, thread};

    use rustix::termios::{OptionalActions, tcgetattr, tcsetattr};
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    static WATCHING: AtomicBool = AtomicBool::new(false);
    if WATCHING.swap(true, Ordering::Relaxed) {
        return Ok(());
    }
    let modes = tcgetattr(io::stdin())?;
    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::Builder::new().spawn(move || {
        let Some(first) = signals.forever().next() else {
            return;
        };
        // console answers any interrupted read with a SIGINT of its own, so prefer another signal.
        let signal = std::iter::once(first)
            .chain(signals.pending())
            .find(|&signal| signal != SIGINT)
            .unwrap_or(SIGINT);
        show_cursor_for_good();
        let _ = tcsetattr(io::stdin(), OptionalActions::Now, &modes);
        let _ = emulate_default_handler(signal);
        process::exit(128 + signal);
    })?;
    Ok(())
}

/// Gives up after a moment, since a terminal that takes no output must not delay the exit.
#[cfg(unix)]
fn show_cursor_for_good() {
    let (shown, wait) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        // Never unlocked, so that the menu cannot hide the cursor again.
        let stdout = io::stdout().lock();
        let _ = shown.send(rustix::io::write(&stdout, b"\x1b[?25h\n"));
        wait_for_the_end()
    });
    let _ = wait.recv_timeout(std::time::Duration::from_millis(500));
}

/// Leaves the exit to the signal thread. Racing it would sometimes skip the clean-up.
#[cfg(unix)]
pub fn wait_for_the_end() -> ! {
    loop {
        std::thread::park();
    }
}

#[cfg(not(unix))]
pub fn restore_terminal_on_signal() -> io::Result<()> {
    Ok(())
}

#[cfg(not(unix))]
pub fn wait_for_the_end() -> ! {
    let _ = console::Term::stdout().show_cursor();
    std::process::exit(130)
}
