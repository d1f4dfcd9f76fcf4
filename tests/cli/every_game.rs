//! What holds for every game and command.

use std::process::Stdio;

use crate::support::{Sandbox, lines_starting, output, run_command};

/// Each game, and how its first question starts.
const GAMES: [(&str, &str); 5] = [
    ("calc --start 1 --target 1000 --ops 3 --buttons x10,+9", "Your move"),
    ("guess --seed 7", "Guess 1 of 5"),
    ("lame --limit 10", "Your move (1 takes 2;"),
    ("make24 --numbers '3 3 8 8'", "Your move"),
    ("countdown --numbers '100 9 8 4' --target 904", "Your move"),
];

#[test]
fn bad_input_is_answered_and_costs_no_turn() {
    let mut junk = b"abc\n\n   \n0\n-1\n2.5\n\xff\xfe\n\x1b[2J\nlies between 1 and 2\n".to_vec();
    junk.extend(format!("{}\n{}\n", "9".repeat(99), "1".repeat(100_000)).bytes());
    for (game, question) in GAMES {
        let played = output(game, &junk);
        assert_eq!(lines_starting(&played, question).len(), 12, "{played}");
        assert!(played.contains("too long"));
        assert!(!played.contains('\x1b') && !played.contains("lies between"));
    }
}

#[test]
fn the_question_is_asked_again_after_each_command() {
    for (game, question) in GAMES {
        let played = output(game, " HELP \r\nHint\nundo\nrestart\nQuit\nnever read\n");
        assert_eq!(lines_starting(&played, question).len(), 5, "{played}");
        assert!(played.contains("You left the game unfinished."));
    }
}

#[test]
fn giving_up_loses_the_game_and_shows_the_answer() {
    let answers = [
        "A solution from 1: x10 gives 10, x10 gives 100, x10 gives 1000.",
        "The number was 15.",
        "10 divided by 3 leaves remainder 1, so to win, go first and take 1.",
        "A solution: 8 / (3 - 8 / 3) = 24.",
        "A solution: 100 x 9 + 4 = 904.",
    ];
    for ((game, _), answer) in GAMES.into_iter().zip(answers) {
        let sandbox = Sandbox::new();
        let played = sandbox.run(&format!("{game} --review"), "Give up\n").ok();
        assert!(
            played.contains(&format!("You lose: you gave up.\n{answer}\nReview\n")),
            "{played}"
        );
        assert!(sandbox.run("scores --history", "").ok().contains("lost"));
    }
    let friends = output("lame --limit 10 --opponent friend", "give up\n");
    assert!(friends.contains("Nobody gives up in this game") && friends.contains("unfinished"));
}

#[test]
fn undo_with_a_count_that_is_none_says_how_to_count() {
    for game in [GAMES[0].0, GAMES[2].0] {
        let played = output(game, "undo 0\nundo -1\nundo all\n");
        assert_eq!(lines_starting(&played, "Nothing was taken back: undo counts from 1").len(), 3);
    }
}

#[test]
fn the_end_of_input_leaves_a_game_unfinished() {
    for (game, _) in GAMES {
        let played = output(game, "");
        assert!(played.contains("left unfinished"));
        assert_eq!(
            lines_starting(&played, "You win").len() + lines_starting(&played, "You lose").len(),
            0
        );
    }
}

#[test]
fn a_closed_stdout_is_a_quiet_exit() {
    let sandbox = Sandbox::new();
    let others = [
        "",
        "--help",
        "man",
        "completions zsh",
        "scores --history --format json",
        "levels --count 500",
        "worksheet make24",
        "difficulty --start 1 --target 2 --ops 1",
    ];
    for args in GAMES.map(|(game, _)| game).into_iter().chain(others) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = sandbox.command(args).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((run.status.code(), run.stderr), (Some(0), vec![]), "{args}");
    }
}

#[test]
fn off_a_terminal_the_bare_command_prints_help_and_every_subcommand_has_an_example() {
    let sandbox = Sandbox::new();
    let short_help = |name: &str| {
        let mut command = sandbox.command(&format!("{name} -h"));
        command.env("COLUMNS", "80");
        let help = run_command(command, "").ok();
        assert!(help.lines().count() <= 24, "{help}");
        help
    };
    let help = output("", "");
    assert!(short_help("").contains("numgames guess"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert_eq!(
        names,
        [
            "guess",
            "lame",
            "calc",
            "make24",
            "countdown",
            "play",
            "web",
            "results",
            "difficulty",
            "levels",
            "worksheet",
            "scores",
            "completions",
            "man"
        ]
    );
    for name in names {
        let help = short_help(name);
        let (_, examples) = help.split_once("Example").unwrap();
        assert!(examples.contains(&format!("numgames {name}")), "{help}");
    }
}

#[test]
fn a_flag_also_goes_by_the_word_that_the_screens_or_another_game_use() {
    for (command, flag, alias) in [
        ("lame --seed 1 --trials FLAG 9", "--trial", "--level"),
        ("lame --seed 1 FLAG 9", "--trial", "--puzzle"),
        ("calc --campaign FLAG 9", "--level", "--puzzle"),
        ("calc --start 1 --target 3 --buttons +1 FLAG 2", "--ops", "--presses"),
        ("difficulty --start 1 --target 3 FLAG 2", "--ops", "--presses"),
        ("guess --seed 7 FLAG 20", "--max", "--limit"),
        ("make24 FLAG 3 3 8 8", "--numbers", "--hand"),
        ("countdown --target 904 FLAG 100 9 8 4", "--numbers", "--tiles"),
    ] {
        let [by_flag, by_alias] =
            [flag, alias].map(|name| output(&command.replace("FLAG", name), "give up\n"));
        assert_eq!(by_alias, by_flag);
    }
}
