//! Completions and printed commands in real shells. Those that need zsh or fish run with `--ignored`.

use crate::support::pty::{Pty, TALL};
use crate::support::{BINARY, Sandbox, lines_starting, run_command};

/// Returns a sandbox that holds a link to the binary, and a level file with a space in its name.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my pack.csv", "start,target,ops,buttons\n0,1,1,+1\n");
    std::os::unix::fs::symlink(BINARY, sandbox.path("numgames")).unwrap();
    sandbox
}

fn run_in(sandbox: &Sandbox, shell: &str, script: &str) -> String {
    let mut command = sandbox.program("sh");
    command.args(["-c", &format!("HOME=$PWD PATH=$PWD:$PATH exec {shell} -c \"$0\""), script]);
    run_command(command, "").ok()
}

fn assert_tab_completes(shell: &str, flags: &str, setup: &str) {
    let sandbox = sandbox();
    // A missing shell fails here at once, and not after a wait for its output.
    run_in(&sandbox, shell, "true");
    let script = format!("HOME=$PWD PATH=$PWD:$PATH exec {shell} {flags}");
    let mut pty = Pty::script(&sandbox, (200, TALL), &script);
    // The function shows how the completed line is split into words.
    pty.send(&format!("{setup}eval \"$(numgames completions {shell})\"\r"));
    pty.send("numgames() { printf '<%s>' \"$@\" | sed 's,=,><,g'; echo; }; echo READ''Y\r")
        .see("READY");
    pty.send("numgames gue\t--mod\th\t\r").see("<guess><--mode><high-low>");
    pty.send("numgames difficulty --file my\t\r").see("<--file><my pack.csv>");
    pty.send("numgames calc --file my\t--gra\tex\t\r").see("<my pack.csv><--grade><expert>");
}

#[test]
fn tab_completes_commands_values_and_files_in_bash() {
    assert_tab_completes("bash", "--norc -i", "");
}

#[test]
#[ignore = "needs zsh"]
fn tab_completes_commands_values_and_files_in_zsh() {
    assert_tab_completes("zsh", "-f -i", "autoload -U compinit; compinit -u -D; ");
}

#[test]
#[ignore = "needs fish"]
fn fish_takes_the_script_and_offers_the_right_values() {
    let offers = |line: &str| {
        let script = format!("numgames completions fish | source; complete -C 'numgames {line}'");
        let offers = run_in(&sandbox(), "fish", &script);
        offers.lines().filter_map(|it| it.split('\t').next()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(offers("guess --mode "), "blind, digits, fair, high-low, range");
    assert_eq!(offers("calc --file my"), "my pack.csv");
    assert_eq!(offers("make"), "make24");
}

fn assert_printed_commands_replay(shell: &str) {
    let sandbox = sandbox();
    for (game, start) in [
        ("guess --hints 20,10 --max 500", "The number was"),
        ("calc --grade expert --seed 4", "Display "),
        ("calc --level 41", "Display "),
        ("make24 --seed 1", "Numbers: "),
    ] {
        let first = sandbox.run(&format!("{game} --no-save"), "").ok();
        let command = &first[first.rfind("numgames ").unwrap()..].lines().next().unwrap();
        let again = run_in(&sandbox, shell, &format!("{command} --no-save"));
        let puzzle = lines_starting(&first, start);
        assert!(!puzzle.is_empty(), "{first}");
        assert_eq!(lines_starting(&again, start), puzzle, "{shell}: {command}");
    }
}

#[test]
fn a_printed_command_gives_the_same_game_in_bash() {
    assert_printed_commands_replay("bash");
}

#[test]
#[ignore = "needs zsh and fish"]
fn a_printed_command_gives_the_same_game_in_zsh_and_fish() {
    assert_printed_commands_replay("zsh");
    assert_printed_commands_replay("fish");
}
