//! The full screen in a pseudo-terminal: how soon a key is answered, and what waiting costs.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use expectrl::session::OsSession;

/// A frame ends by showing or hiding the cursor.
const END_OF_FRAME: &[u8] = b"\x1b[?25";

pub struct Screen {
    session: OsSession,
    terminal: File,
}

impl Screen {
    /// Starts the command, and gives its screen half a second to settle.
    pub fn open(mut command: Command, columns: u16, rows: u16) -> Self {
        command.env("TERM", "xterm-256color").env_remove("NO_COLOR");
        let mut session = OsSession::spawn(command).unwrap();
        session.get_process_mut().set_window_size(columns, rows).unwrap();
        let terminal = session.get_process().get_raw_handle().unwrap();
        let mut screen = Self { session, terminal };
        for _ in 0..10 {
            screen.settle(Duration::from_millis(50));
        }
        screen
    }

    fn settle(&mut self, pause: Duration) {
        sleep(pause);
        while let Ok(1..) = self.session.try_read(&mut [0; 1 << 16]) {}
    }

    /// Returns the seconds from sending the key to reading the end of the frame that answers it.
    pub fn press(&mut self, key: &str) -> f64 {
        let (mut frame, mut buffer) = (Vec::<u8>::new(), [0; 1 << 16]);
        let started = Instant::now();
        self.terminal.write_all(key.as_bytes()).unwrap();
        while !frame.windows(END_OF_FRAME.len()).rev().any(|end| end == END_OF_FRAME) {
            let count = self.terminal.read(&mut buffer).unwrap();
            frame.extend(&buffer[..count]);
        }
        let seconds = started.elapsed().as_secs_f64();
        self.settle(Duration::from_millis(1));
        seconds
    }

    /// Returns the processor time of all the program's threads over a second in which nothing
    /// happens.
    pub fn idle_milliseconds(&mut self) -> f64 {
        let tasks = format!("/proc/{}/task", self.session.get_process().pid());
        let nanoseconds = || -> f64 {
            let spent = |task: fs::DirEntry| -> f64 {
                let figures = fs::read_to_string(task.path().join("schedstat")).unwrap();
                figures.split(' ').next().unwrap().parse().unwrap()
            };
            fs::read_dir(&tasks).unwrap().map(|task| spent(task.unwrap())).sum()
        };
        // The last moves may still be on their way to the disk.
        self.settle(Duration::from_secs(1));
        let before = nanoseconds();
        sleep(Duration::from_secs(1));
        (nanoseconds() - before) / 1e6
    }
}
