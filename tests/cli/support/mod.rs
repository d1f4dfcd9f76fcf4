//! Runs the binary with a data folder of its own, so that no test meets the real score file.

pub mod browser;
pub mod brute_force;
pub mod files;
pub mod http;
#[cfg(unix)]
pub mod pty;
pub mod relay;

use std::ffi::OsStr;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;
use std::time::{Duration, Instant};

use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use rusqlite::Connection;
use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_numgames");

/// A timeout far longer than anything takes. It turns a hang into a failure, and measures nothing.
pub const TIMEOUT: Duration = Duration::from_secs(300);

pub const PACK: &str = include_str!("../../fixtures/pack.csv");

pub const HOMEWORK: &str = include_str!("../../fixtures/homework.txt");

/// The lines that win all of `HOMEWORK`.
pub const HOMEWORK_SOLUTION: &str = "1x2x3x4\nx2 x2 x2\n1\n2\n67\n";

/// The flags of a level that cannot be won, although neither a proof nor a search can show that.
pub const UNDECIDABLE_LEVEL: &str =
    "--start 2 --target 7 --ops 1000 --buttons '+2 x2 -4 +/- 8 Store 000002=>1'";

/// Two values of `TZ`, a day apart, each with its date. It is about noon in both, so that no test
/// meets midnight. A `Sandbox` is in the first.
pub static ZONES_AT_NOON: LazyLock<[(String, Date); 2]> = LazyLock::new(|| {
    let now = Timestamp::now();
    let east = (36 - i64::from(TimeZone::UTC.to_datetime(now).hour())) % 24;
    [east, east - 24].map(|hours| {
        let local = TimeZone::UTC.to_datetime(now + SignedDuration::from_hours(hours));
        // POSIX counts hours west of Greenwich.
        (format!("NOON{}", -hours), local.date())
    })
});

pub struct Sandbox {
    folder: TempDir,
    /// The programs' clock stands still at this time in UTC, which also fixes their random deals.
    pub time: Option<Timestamp>,
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), time: None }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn score_file(&self) -> PathBuf {
        self.path("data/scores.db")
    }

    pub fn open_score_file(&self) -> Connection {
        Connection::open(self.score_file()).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.folder.path())
            .env("NUMGAMES_DATA_DIR", self.path("data"))
            .env("NUMGAMES_PLAYER", "ada")
            .env("TZ", &ZONES_AT_NOON[0].0)
            .env("TERM", "xterm");
        if let Some(time) = self.time {
            command.env("NUMGAMES_TEST_TIME", time.to_string()).env("TZ", "UTC0");
        }
        for variable in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            command.env_remove(variable);
        }
        command
    }

    /// Returns a command that runs the binary. `args` is split as a shell would split it.
    pub fn command(&self, args: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(shell_words::split(args).unwrap());
        command
    }

    pub fn run(&self, args: &str, input: impl AsRef<[u8]>) -> Run {
        run_command(self.command(args), input)
    }

    /// Returns the hand-in code that a player gets for `HOMEWORK` after these lines.
    #[track_caller]
    pub fn hand_in(&self, player: &str, input: &str) -> String {
        self.write("homework.txt", HOMEWORK);
        hand_in_code(&self.run(&format!("play homework.txt --player '{player}'"), input).ok())
    }

    pub fn history(&self) -> Vec<Value> {
        json(&self.run("scores --history --format json", "").ok())
    }

    /// Returns one field of every stored game, as an array.
    pub fn stored(&self, field: &str) -> Value {
        self.history().iter().map(|game| game[field].clone()).collect()
    }

    pub fn serve(&self, flags: &str) -> http::Server {
        http::Server::start(self.command(&format!("web --port 0 {flags}")))
    }

    /// Plays through pipes, and returns all that was printed. It asks for a hint before every move
    /// and follows it, or plays 1 if no move wins.
    pub fn follow_hints(&self, args: &str) -> String {
        let mut child =
            self.command(args).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut transcript = String::new();
        let mut advice = None;
        for line in lines.map(Result::unwrap) {
            if let Some(rest) = line.strip_prefix("Try ") {
                advice = rest.split([' ', ':']).next().map(str::to_owned);
            } else if line.starts_with("No move wins") {
                advice = Some("1".to_owned());
            } else if line.starts_with("Guess ") && line.contains(" of ")
                || line.starts_with("Your move")
            {
                let answer = advice.take().unwrap_or_else(|| "hint".to_owned());
                writeln!(child.stdin.as_ref().unwrap(), "{answer}").unwrap();
            }
            transcript += &line;
            transcript.push('\n');
        }
        assert!(child.wait().unwrap().success());
        transcript
    }
}

/// Runs a command to its end, with `input` on stdin.
pub fn run_command(command: Command, input: impl AsRef<[u8]>) -> Run {
    let output = assert_cmd::Command::from_std(command)
        .write_stdin(input.as_ref())
        .timeout(TIMEOUT)
        .output()
        .unwrap();
    Run {
        status: output.status.code().expect("no signal ends a run"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn run(args: &str, input: impl AsRef<[u8]>) -> Run {
    Sandbox::new().run(args, input)
}

/// Returns the output of a run that must succeed with nothing on stderr.
#[track_caller]
pub fn output(args: &str, input: impl AsRef<[u8]>) -> String {
    run(args, input).ok()
}

/// Checks that the arguments are refused with status 2, and that stderr names the cause.
#[track_caller]
pub fn assert_refused(args: &str, cause: &str) {
    let run = run(args, "");
    assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{args}");
    assert!(run.stderr.contains(cause), "{args}: {}", run.stderr);
}

pub fn today() -> Date {
    ZONES_AT_NOON[0].1
}

#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + TIMEOUT;
    while !is_done() {
        assert!(Instant::now() < deadline, "never saw {what}");
        sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn hand_in_code(output: &str) -> String {
    let last = output.trim_end().lines().last().unwrap();
    last.strip_prefix("Hand in: ").unwrap_or_else(|| panic!("{output}")).to_owned()
}

pub fn json(text: &str) -> Vec<Value> {
    serde_json::from_str(text).unwrap()
}

/// Returns one field of each object in a JSON array, as an array.
pub fn column(text: &str, field: &str) -> Value {
    json(text).iter().map(|row| row[field].clone()).collect()
}

/// Returns the JSON that `difficulty` prints for one puzzle.
#[track_caller]
pub fn rating(flags: &str) -> Value {
    serde_json::from_str(&output(&format!("difficulty --format json {flags}"), "")).unwrap()
}

/// Returns the moves that the hints in a game advised.
pub fn hinted_moves(played: &str) -> Vec<&str> {
    played.lines().filter_map(|line| line.strip_prefix("Try ")?.split(':').next()).collect()
}

pub fn lines_starting<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    text.lines().filter(|line| line.starts_with(start)).collect()
}

impl Run {
    /// Checks that the run succeeded with nothing on stderr, and returns its stdout.
    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!((self.status, self.stderr.as_str()), (0, ""));
        self.stdout
    }
}
