//! Every way out of the full screen gives the terminal back. `Pty::end` checks that it did.

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::time::{Duration, Instant};

use expectrl::process::unix::{Signal, WaitStatus};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::screen::USUAL_SIZE;
use crate::support::pty::{Pty, THINKING};
use crate::support::{Sandbox, TIMEOUT};

/// The home screen, a game, a question, and a long search.
const PLACES: [(&str, &str); 4] = [
    ("", "Estimator"),
    ("guess", "Guess 1 of 5"),
    ("lame", "Count up to"),
    ("calc --start 2 --target 7 --ops 1000 --buttons '+2 x2 -4 +/- 8 Store 000002=>1'", THINKING),
];

#[test]
fn q_and_ctrl_d_leave_from_everywhere() {
    let sandbox = Sandbox::new();
    for ((args, text), key) in PLACES.into_iter().flat_map(|place| [(place, "q"), (place, "\x04")])
    {
        let left = Pty::open(&sandbox, USUAL_SIZE, args).see(text).send(key).expect_success();
        assert_eq!(left.contains("You left the game unfinished."), args == "guess", "{left}");
    }
}

#[test]
fn ctrl_c_and_signals_end_the_program_by_the_signal() {
    let sandbox = Sandbox::new();
    let signals = [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP].map(Some);
    for (args, text) in PLACES {
        for signal in signals.into_iter().chain([None]) {
            let mut pty = Pty::open(&sandbox, USUAL_SIZE, args);
            pty.see(text);
            match signal {
                Some(signal) => pty.signal(signal),
                None => _ = pty.send("\x03"),
            }
            let (status, expected) = (pty.end(), signal.unwrap_or(Signal::SIGINT));
            assert!(
                matches!(status, WaitStatus::Signaled(_, by, _) if by == expected),
                "{status:?}"
            );
        }
    }
}

#[test]
fn ctrl_z_gives_the_terminal_to_the_shell_and_fg_goes_on_with_the_game() {
    let sandbox = Sandbox::new();
    let script = "set -m; \"$0\" guess --seed 7; echo at the shell; read line; fg";
    let mut pty = Pty::script(&sandbox, USUAL_SIZE, script);
    pty.see("Guess 1").send("50\r").see("Guess 2").send("\x1a").see("at the shell");
    pty.assert_restored();
    pty.send("\n").see("Guess 2").send("15\r").see("You win").send("q").expect_success();
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_bring_the_game_back() {
    let sandbox = Sandbox::new();
    let mut pty = Pty::open(&sandbox, USUAL_SIZE, "guess --seed 7");
    pty.see("Guess 1").send("\x1a15\r").see("You win").send("q").expect_success();
}

#[test]
fn a_terminal_that_vanishes_without_a_signal_ends_the_program() {
    let sandbox = Sandbox::new();
    // This is not the game's controlling terminal, so closing it sends no SIGHUP.
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    rustix::io::fcntl_setfd(&master, rustix::io::FdFlags::CLOEXEC).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let name = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    let open = || File::options().read(true).write(true).open(&name).unwrap();
    let mut game =
        sandbox.command("guess").stdin(open()).stdout(open()).stderr(open()).spawn().unwrap();

    let (mut master, mut output) = (File::from(master), Vec::new());
    // A frame ends by showing or hiding the cursor.
    while !String::from_utf8_lossy(&output).contains("\x1b[?25") {
        let mut buffer = [0; 4096];
        let count = master.read(&mut buffer).unwrap();
        output.extend(&buffer[..count]);
    }
    drop(master);

    let deadline = Instant::now() + TIMEOUT;
    while game.try_wait().unwrap().is_none() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
    game.kill().unwrap();
    let status = game.wait().unwrap();
    // The game may fail to read or write before it notices that the terminal has gone.
    assert!(status.signal() == Some(Signal::SIGHUP as i32) || status.code() == Some(1), "{status}");
}
