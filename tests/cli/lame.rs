//! `numgames lame` through pipes.

use insta::assert_snapshot;

use crate::support::{Sandbox, assert_refused, lines_starting, output};

#[test]
fn the_usual_game_was_lost_before_it_began() {
    assert_snapshot!(output("lame --limit 10 --seed 1 --review", "1\n3\nhint\n2\nundo\n1\n2\n"));
}

#[test]
fn the_review_names_the_move_that_threw_the_win_away() {
    assert_snapshot!(output(
        "lame --limit 9 --max-take 3 --last-loses --first computer --seed 1 --review",
        "hint\n3\n1\n2\n1\n1\n"
    ));
}

#[test]
fn two_friends_end_with_the_winners_name() {
    assert_snapshot!(output("lame --limit 5 --opponent friend --review", "2\nundo\n1\n1\n1\n2\n"));
}

#[test]
fn the_numbers_themselves_can_be_typed() {
    let game = "lame --limit 11 --seed 1";
    assert_eq!(output(game, "3, 4\n6\n9 10\n"), output(game, "2\n1\n2\n"));
    assert!(output(game, "4, 5\n").contains("The next number is 3. Take 1 or 2 in a row"));
}

#[test]
fn seeds_keep_their_games() {
    let setups =
        ["--seed 0 --opponent casual", "--seed 42 --opponent casual", "--seed 42 --first you"];
    let game = |flags| {
        let played = Sandbox::new().follow_hints(&format!("lame --limit 23 --max-take 4 {flags}"));
        let takes = lines_starting(&played, "Computer takes")
            .into_iter()
            .filter_map(|line| line.split('.').next());
        format!("{flags}: {}", takes.collect::<Vec<_>>().join("; "))
    };
    assert_snapshot!(setups.map(game).join("\n"));
}

#[test]
fn following_hints_wins_exactly_when_the_start_allows() {
    let sandbox = Sandbox::new();
    for (rules, winning_start, losing_start) in [
        ("--limit 10", "you", "computer"),
        ("--limit 12", "computer", "you"),
        ("--limit 23 --max-take 4", "you", "auto"),
        ("--limit 21 --max-take 3 --last-loses", "computer", "auto"),
        ("--limit 1 --last-loses", "computer", "you"),
    ] {
        for (first, ending) in [(winning_start, "You win"), (losing_start, "You lose")] {
            let played = sandbox.follow_hints(&format!("lame {rules} --first {first} --review"));
            assert_eq!(
                lines_starting(&played, "You win").len()
                    + lines_starting(&played, "You lose").len(),
                1
            );
            assert_eq!(lines_starting(&played, ending).len(), 1, "{played}");
        }
    }
}

#[test]
fn undo_and_the_same_move_again_give_the_same_game() {
    for seed in 0..10 {
        let game = format!("lame --limit 60 --max-take 5 --opponent casual --seed {seed}");
        let straight = output(&game, "1\n2\n3\n4\n");
        let rewound = output(&game, "1\n2\n5\nundo 2\n2\n3\nundo\n3\n4\n");
        let from_the_last_undo = rewound.rsplit_once("Took back 1 turn.\n").unwrap().1;
        assert_eq!(lines_starting(from_the_last_undo, "Computer takes").len(), 2);
        assert!(straight.ends_with(from_the_last_undo), "{straight}\n{rewound}");
    }
}

#[test]
fn the_review_of_a_long_game_is_short() {
    let played = output("lame --limit 30000 --seed 1 --review", "1\n".repeat(10_000));
    let (_, review) = played.split_once("Review\n").unwrap();
    assert_eq!(review.lines().count(), 10);
    assert!(review.contains("3, 6, 9, ... 30000"));
}

#[test]
fn flags_that_are_wrong_or_would_do_nothing_are_refused() {
    assert_refused("lame", "--limit");
    assert_refused("lame --limit 0", "from 1 to 1000000");
    assert_refused("lame --limit 5 --max-take 101", "from 1 to 100");
    assert_refused("lame --limit 5 --opponent friend --first computer", "no effect");
    assert_refused("lame --limit 5 --opponent friend --seed 1", "no effect");
}

#[test]
fn a_list_of_takes_is_played_and_its_pattern_is_built_backwards() {
    let lines = "2\n5\nhint\n4\nhint\n1\n1\n4\n1\n1\n1\n1\n1\n";
    assert_snapshot!(output("lame --limit 20 --takes 4,1,3 --first you --seed 1 --review", lines));
    assert!(output("lame --limit 9 --takes '1 2 3' --seed 1", "").contains("1 to 3 numbers"));
    for (list, cause) in
        [("2,3", "must have 1"), ("1,2,3,4,5,6,7", "at most 6"), ("1,101", "from 1 to 100")]
    {
        assert_refused(&format!("lame --limit 9 --takes {list}"), cause);
    }
    assert_refused("lame --limit 9 --takes 1,3 --max-take 3", "cannot be used with");
}
