//! `numgames guess` through pipes.

use insta::assert_snapshot;

use crate::support::{Sandbox, ZONES_AT_NOON, assert_refused, lines_starting, output, run_command};

/// Returns the ranges and the secret, in the words that scripts read.
fn clues(played: &str) -> Vec<&str> {
    let clue = |line| {
        ["lies between ", "The number was "]
            .iter()
            .find_map(|lead| Some(str::split_once(line, lead)?.1))
    };
    played.lines().filter_map(clue).collect()
}

#[test]
fn a_won_game_with_a_hint_and_a_review() {
    assert_snapshot!(output("guess --seed 7 --review", "50\nhelp\n50\n101\nhint\n+22\n 15 \r\n"));
}

#[test]
fn a_lost_high_low_game_with_a_review() {
    assert_snapshot!(output("guess --seed 7 --mode high-low --review", "50\n10\n60\n30\n20\n"));
}

#[test]
fn seeds_keep_their_games() {
    let setups = [
        "--seed 0",
        "--seed 1",
        "--seed 42",
        "--seed 18446744073709551615",
        "--seed 42 --mode fair",
        "--seed 42 --max 1000000000 --hints 5000,40",
    ];
    let game = |flags| {
        format!(
            "{flags}: {}",
            clues(&output(&format!("guess {flags}"), "1\n2\n3\n4\n5\n")).join(" ")
        )
    };
    assert_snapshot!(setups.map(game).join("\n"));
}

#[test]
fn the_ranges_do_not_depend_on_the_guesses() {
    let [low, high] = ["1\n2\n3\n4\n5\n", "99\nhint\n98\n97\n96\n95\n"]
        .map(|guesses| output("guess --seed 7", guesses));
    assert_eq!(clues(&low).len(), 5);
    assert_eq!(clues(&low), clues(&high));
}

#[test]
fn a_game_without_a_seed_says_how_to_replay_it() {
    let guesses = "1\n2\n3\n";
    let first = output("guess --mode fair --max 1,000,000 --guesses 3 --hints 99", guesses);
    let (_, replay) = first.split_once("Replay it: numgames ").unwrap();
    assert_eq!(clues(&output(replay.lines().next().unwrap(), guesses)), clues(&first));
}

#[test]
fn following_hints_finds_one_of_a_billion_numbers_in_30_guesses() {
    let game = "guess --seed 1 --mode high-low --max 1000000000 --guesses 30 --review";
    let played = Sandbox::new().follow_hints(game);
    assert_eq!(lines_starting(&played, "You win").len(), 1, "{played}");
}

#[test]
fn the_review_of_a_long_game_is_short() {
    let guesses: String = (1..=100).map(|guess| format!("{guess}\n")).collect();
    let played = output("guess --seed 1 --max 1000000000 --guesses 100 --review", guesses);
    let (_, review) = played.split_once("Review\n").unwrap();
    assert_eq!(review.lines().count(), 10);
    assert!(review.contains("92 more guesses, 92 of them already ruled out"));
}

#[test]
fn the_daily_game_is_the_game_of_the_local_date_and_ends_with_a_line_to_share() {
    // The zones are a day apart, so at least one of them is not on the date of UTC.
    for (zone, date) in &*ZONES_AT_NOON {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command("guess --daily --guesses 2 --max 1000000000");
        command.env("TZ", zone);
        let daily = run_command(command, "hint\n1\n2\n").ok();
        let rules = "guess --max 1000000000 --guesses 2";
        let shared =
            format!("numgames {rules} --daily, {date}: lost after 2 guesses, with help 💡🟨🟥\n");
        assert!(daily.ends_with(&shared), "{daily}");
        let by_seed = output(&format!("{rules} --seed {}", date.strftime("%Y%m%d")), "1\n2\n");
        assert_eq!((clues(&daily).len(), clues(&daily)), (2, clues(&by_seed)));
    }
}

#[test]
fn flags_that_are_wrong_or_would_do_nothing_are_refused() {
    assert_refused("guess --mode high-low --hints 3", "gives none");
    assert_refused("guess --mode blind --hints 3", "gives none");
    assert_refused("guess --guesses 1 --hints 3", "no effect");
    assert_refused("guess --daily --seed 1", "no effect");
    assert_refused("guess --max 1", "from 2 to 1000000000");
    assert_refused("guess --guesses 101", "from 1 to 100");
    assert_refused("guess --hints 5,0", "from 1 to");
    assert_refused("guess --max -1,000", "from 2 to 1000000000");
    assert_refused("guess --seed -1", "from 0 to");
}
