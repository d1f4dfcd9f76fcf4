//! Completions and printed commands, in the shells that this machine has.

use std::process::Command;

use crate::support::pty::{Pty, TALL};
use crate::support::{BINARY, Sandbox, finish, lines_starting};

fn is_present(shell: &str) -> bool {
    Command::new(shell).arg("--version").output().is_ok()
}

/// With `numgames` on its path, and a level file with a space in its name.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("my pack.csv", "start,target,ops,buttons\n0,1,1,+1\n");
    std::os::unix::fs::symlink(BINARY, sandbox.path("numgames")).unwrap();
    sandbox
}

fn run_in(sandbox: &Sandbox, shell: &str, script: &str) -> String {
    let mut command = sandbox.program("sh");
    command.args(["-c", &format!("HOME=$PWD PATH=$PWD:$PATH exec {shell} -c \"$0\""), script]);
    finish(command, "").ok()
}

#[test]
fn tab_completes_commands_values_and_files_in_bash_and_zsh() {
    let zsh_setup = "autoload -U compinit; compinit -u -D; ";
    for (shell, flags, setup) in [("bash", "--norc -i", ""), ("zsh", "-f -i", zsh_setup)] {
        if !is_present(shell) {
            continue;
        }
        let sandbox = sandbox();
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
}

#[test]
fn fish_takes_the_script_and_offers_the_right_values() {
    if !is_present("fish") {
        return;
    }
    let offers = |line: &str| {
        let script = format!("numgames completions fish | source; complete -C 'numgames {line}'");
        let offers = run_in(&sandbox(), "fish", &script);
        offers.lines().filter_map(|it| it.split('\t').next()).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(offers("guess --mode "), "blind, digits, fair, high-low, range");
    assert_eq!(offers("calc --file my"), "my pack.csv");
    assert_eq!(offers("make"), "make24");
}

#[test]
fn a_printed_command_gives_the_same_game_in_every_shell() {
    let sandbox = sandbox();
    let games = [
        "guess --hints 20,10 --max 500",
        "calc --grade expert --seed 4",
        "calc --level 41",
        "make24 --seed 1",
    ];
    for game in games {
        let first = sandbox.run(&format!("{game} --no-save"), "").ok();
        let command = &first[first.rfind("numgames ").unwrap()..].lines().next().unwrap();
        for shell in ["bash", "zsh", "fish", "pwsh"].into_iter().filter(|it| is_present(it)) {
            let again = run_in(&sandbox, shell, &format!("{command} --no-save"));
            for start in ["The number was", "Display ", "Numbers: "] {
                assert_eq!(
                    lines_starting(&again, start),
                    lines_starting(&first, start),
                    "{shell}: {command}"
                );
            }
        }
    }
}
