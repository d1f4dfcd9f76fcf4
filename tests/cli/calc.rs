//! `numgames calc` through pipes.

use std::collections::HashSet;

use insta::assert_snapshot;

use crate::support::{PACK, Sandbox, assert_refused, lines_starting, output, rating};

fn shared_flags(played: &str) -> &str {
    played.lines().find_map(|line| line.strip_prefix("Share this level: numgames calc ")).unwrap()
}

#[test]
fn a_won_game_with_slips_hints_and_undo() {
    let level =
        "calc --start 1 --target 16 --ops 5 --buttons '[+]1 x3 /2 Store' --portal 3to1 --review";
    assert_snapshot!(output(
        level,
        "help\nb /2\nz\nE\nb, B b\nhint\nundo 2\nrestart\nd\nhint\nA\nx3\n*4 x4\n"
    ));
}

#[test]
fn a_lost_game_marks_where_the_level_became_unsolvable() {
    assert_snapshot!(output(
        "calc --start 1 --target 1000 --ops 3 --buttons 'x10 +9' --review",
        "+9 +9\nhint\na a a\n"
    ));
}

#[test]
fn the_game_is_lost_when_no_key_is_legal() {
    let played = output("calc --start 12 --target 3 --ops 5 --buttons '/4 /6' --review", "/6\n");
    assert!(
        played.contains("You lose: no key works any more.")
            && played.contains("unsolvable at press 1")
    );
}

#[test]
fn the_game_is_won_as_soon_as_the_target_shows() {
    let played = output("calc --start 0 --target 2 --ops 9 --buttons '+1 +2'", "a a a b\n");
    assert_eq!(
        lines_starting(&played, "You win"),
        ["You win, in 2 presses! It can even be done in 1."]
    );
    assert_eq!(
        lines_starting(
            &output("calc --start 5 --target 5 --ops 1 --buttons +1 --review", ""),
            "You win"
        )
        .len(),
        1
    );
}

#[test]
fn letters_need_no_spaces_between_them() {
    let level = "calc --start 1 --target 1000 --ops 3 --buttons 'x10 +9'";
    assert_eq!(output(level, "bA\n"), output(level, "b a\n"));
    assert!(output(level, "ba a\n").contains("You win, in 3 presses!"));
    assert!(output(level, "bac\n").contains("There is no key \"bac\""));
}

#[test]
fn a_line_with_a_wrong_key_presses_none_even_past_the_last_press() {
    let level = "calc --start 1 --target 1000 --ops 3 --buttons 'x10 +9'";
    for line in ["b b b zzz", "a a a zzz", "b zzz"] {
        let played = output(level, format!("{line}\nb\n"));
        assert!(played.contains("There is no key \"zzz\""), "{played}");
        assert_eq!(lines_starting(&played, "+9 turns"), ["+9 turns 1 into 10."]);
        assert!(played.contains("2 presses left") && played.contains("left unfinished"));
    }
}

#[test]
fn the_review_proves_by_remainders_which_press_lost() {
    // A search with 13 or 14 presses left would reach its limit.
    let played = output(
        "calc --start 1 --target 7 --ops 15 --buttons '+2 x2 -4 +/- 8 Store' --review",
        format!("x2{}\n", " +2".repeat(14)),
    );
    assert!(played.contains("unsolvable at press 1,"), "{played}");
    assert!(played.contains("Every button keeps the display even, and 7 is odd."));
}

#[test]
fn following_hints_wins_the_first_100_ladder_levels_which_never_change() {
    let sandbox = Sandbox::new();
    let mut ladder = Vec::new();
    let mut met = HashSet::new();
    for number in 1..=100 {
        let played = sandbox.follow_hints(&format!("calc --level {number}"));
        assert_eq!(lines_starting(&played, "You win").len(), 1, "{played}");
        let flags = shared_flags(&played);
        let buttons = flags
            .split('"')
            .nth(1)
            .unwrap()
            .split(' ')
            .chain(flags.contains("--portal").then_some("portal"));
        let new_kinds =
            buttons.filter(|label| met.insert(label.replace(char::is_numeric, ""))).count();
        assert_eq!(
            new_kinds,
            if number == 1 { 2 } else { usize::from(played.contains("New! ")) },
            "{played}"
        );
        assert!(number < 60 || met.len() == 18);
        ladder.push(format!("{number}: {flags}"));
    }
    assert_snapshot!(ladder.join("\n"));
}

#[test]
fn a_generated_level_is_of_its_grade_and_replays_from_its_flags_and_its_seed() {
    let after_title = |played: &str| {
        played
            .lines()
            .skip(1)
            .take_while(|line| !line.starts_with("Share"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    for grade in ["easy", "medium", "hard", "expert"] {
        let played = output(&format!("calc --grade {grade}"), "");
        let flags = shared_flags(&played);
        assert!(
            output(&format!("difficulty {flags}"), "").contains(&format!("Grade: {grade}")),
            "{played}"
        );
        assert_eq!(after_title(&output(&format!("calc {flags}"), "")), after_title(&played));
        let (_, replay) = played.split_once("Replay it: numgames ").unwrap();
        assert_eq!(shared_flags(&output(replay, "")), flags);
    }
}

#[test]
fn the_daily_level_has_the_grade_of_its_weekday_and_ends_with_a_line_to_share() {
    let played = Sandbox::new().follow_hints("calc --daily --review");
    let (date, _) = played
        .lines()
        .last()
        .unwrap()
        .strip_prefix("numgames calc --daily, ")
        .unwrap()
        .split_once(": won in")
        .unwrap();
    let weekday = date.parse::<jiff::civil::Date>().unwrap().weekday().to_monday_zero_offset();
    let grade = ["easy", "medium", "medium", "hard", "hard", "expert", "expert"][weekday as usize];
    assert_eq!(rating(shared_flags(&played))["grade"], grade, "{date}");
}

#[test]
fn through_pipes_one_level_of_a_pack_is_played() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", PACK);
    let played = sandbox.run("calc --file pack.csv --level 2", "a a\na\n").ok();
    assert!(played.starts_with("Calculator, level 2 of 7: Café steps"));
    assert_eq!(
        (lines_starting(&played, "You win").len(), lines_starting(&played, "Your move").len()),
        (1, 1)
    );
    for (level, cause) in [
        (3, "line 4 (Odd one out): the level cannot be solved"),
        (7, "): the level has no buttons"),
        (8, "has 7 levels"),
    ] {
        let refused = sandbox.run(&format!("calc --file pack.csv --level {level}"), "");
        assert_eq!((refused.status, refused.stdout.as_str()), (2, ""));
        assert!(refused.stderr.contains(cause), "{}", refused.stderr);
    }
}

#[test]
fn bad_rows_of_a_pack_do_not_stop_the_next_and_only_the_first_thousand_are_named() {
    let sandbox = Sandbox::new();
    sandbox
        .write("pack.csv", format!("start,target,ops,buttons\n{}0,1,1,+1\n", "7\n".repeat(1005)));
    let played = sandbox.run("calc --file pack.csv", "a\n");
    assert_eq!((played.status, played.stderr.lines().count()), (2, 1001));
    assert!(played.stderr.ends_with("pack.csv: trouble in 5 more rows\n"));
    assert!(played.stdout.contains("level 1006 of 1006") && played.stdout.contains("You win"));
}

#[test]
fn a_level_must_be_solvable_and_come_from_one_place() {
    assert_refused("calc --start 0 --target 7 --ops 5 --buttons +2", "cannot be solved");
    assert_refused("calc --start 0 --target 7 --ops 5", "--buttons");
    assert_refused("calc --start 0 --buttons +2", "--target, --ops");
    assert_refused("calc --daily --seed 1", "no effect");
    assert_refused("calc --file -", "save it to a file");
    for flags in [
        "--level 2 --grade easy",
        "--level 2 --start 1",
        "--file a.csv --daily",
        "--seed 1 --buttons +1",
    ] {
        assert_refused(&format!("calc {flags}"), "cannot be used with");
    }
}

#[test]
fn moves_are_spelled_as_freely_as_a_levels_buttons() {
    let level = "calc --start 231 --target -9 --ops 5 --buttons 'Sort > | CUT 2; 1 => 0, x², ±'";
    let played = output(level, "S\nsort > cut 2 1 -> 0 | ^2; negate\n");
    assert!(played.contains("Did you mean Sort>?") && played.contains("You win"), "{played}");
}

#[test]
fn a_hint_works_backwards_and_says_must_only_if_no_other_key_can_come_last() {
    let hint = |level: &str| {
        let played = output(&format!("calc {level}"), "hint\n");
        lines_starting(&played, "Try ").concat()
    };
    assert_eq!(
        hint("--start 8 --target 43 --ops 2 --buttons '+3 x5'"),
        "Try x5: work backwards. +3 must come last, since no other key can make 43; it does so \
         from 40. And x5 makes 40."
    );
    assert_eq!(
        hint("--start 1 --target 16 --ops 3 --buttons '+3 x2'"),
        "Try +3: work backwards. x2 can come last, since it makes 16 from 8. So aim for 8: it is \
         2 presses away, starting with +3."
    );
}
