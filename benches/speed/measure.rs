//! Measures the time and the memory of whole processes.

use std::env;
use std::process::{Command, Stdio};
use std::time::Instant;

pub fn seconds(command: &mut Command) -> f64 {
    let started = Instant::now();
    command.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    started.elapsed().as_secs_f64()
}

pub fn percentile(mut times: Vec<f64>, percent: usize) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() * percent / 100]
}

/// Returns the median times of two commands, run in turns so that both meet the same noise.
pub fn medians(
    runs: usize,
    first: impl Fn() -> Command,
    second: impl Fn() -> Command,
) -> (f64, f64) {
    let (firsts, seconds) =
        (0..runs).map(|_| (seconds(&mut first()), seconds(&mut second()))).unzip();
    (percentile(firsts, 50), percentile(seconds, 50))
}

/// Returns a percentile of a command's times, over the median time of `true`, which is run in turns
/// with it. `command` is given the number of the run.
pub fn time_relative_to_true(
    runs: usize,
    percent: usize,
    command: impl Fn(usize) -> Command,
) -> f64 {
    let (ours, nothing) = (0..runs)
        .map(|run| (seconds(&mut command(run)), seconds(&mut Command::new("true"))))
        .unzip();
    percentile(ours, percent) / percentile(nothing, 50)
}

pub fn seconds_of_true() -> f64 {
    percentile((0..101).map(|_| seconds(&mut Command::new("true"))).collect(), 50)
}

/// Returns what a command prints. The command must succeed.
pub fn stdout(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Returns a command that runs this benchmark in one of its other roles.
pub fn this_program(role: &str) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg(role);
    command
}

/// Returns a command's peak memory in MiB. A separate process measures it, since the system keeps
/// one peak for all children.
pub fn peak_mib(command: &Command) -> f64 {
    let mut measurer = this_program("peak-memory");
    measurer.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let output = measurer.arg(command.get_program()).args(command.get_args()).output().unwrap();
    String::from_utf8(output.stdout).unwrap().parse().unwrap_or(f64::NAN)
}

/// Runs a command, and returns its peak memory in MiB.
#[cfg(unix)]
pub fn run_for_peak_mib(program: &str, args: &[String]) -> f64 {
    use nix::sys::resource::{UsageWho, getrusage};

    seconds(Command::new(program).args(args));
    let units_per_mib = if cfg!(target_os = "macos") { 1 << 20 } else { 1 << 10 };
    getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 / f64::from(units_per_mib)
}

#[cfg(not(unix))]
pub fn run_for_peak_mib(_program: &str, _args: &[String]) -> f64 {
    f64::NAN
}
