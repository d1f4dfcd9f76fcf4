//! `numgames make24` through pipes, and the rating of its hands.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Sandbox, assert_refused, lines_starting, output, rating, run};

#[test]
fn a_game_with_slips_a_hint_and_a_review() {
    let slips = "7+1\n8+8+8\n3-3+8/(8\n8/(3-3)\n8 3\n8\n2.5x8\n3x8=25\nten\n(3x8))\n3x\n";
    let moves = "3x8\nhint\nundo\n8÷3\nhint\n3-8/3\n8/(1/3)\n";
    assert_snapshot!(output("make24 --numbers '8 3 8 3' --review", format!("{slips}{moves}")));
}

#[test]
fn a_whole_expression_is_read_however_it_is_spelled() {
    for line in [
        "(1+2+3)*4",
        "4 × (3+2+1) = 24",
        "4(1+2+3)",
        "24=1*2*3*4",
        "1x2x3x4=24.0",
        "[1+3]X[2+4]",
        "2x3x4÷1",
        "4x3:(1/2)",
    ] {
        let played = output("make24 --numbers 1,2,3,4", line);
        assert_eq!(lines_starting(&played, "You win").len(), 1, "{played}");
    }
    assert!(
        output("make24 --numbers 1 2 3 4", "1+2+3+4").contains("You lose: 1 + 2 + 3 + 4 is 10.")
    );
}

#[test]
fn negative_numbers_work_on_the_way() {
    let played = output("make24 --numbers '1 4 7 9'", "1-9\nhint\n4-7\n-8x-3");
    assert!(played.contains("Try 4-7: ") && played.contains("You win"), "{played}");
}

#[test]
fn following_hints_wins_a_hand_of_every_grade_and_its_flags_give_it_again() {
    for (seed, grade) in (0..24).zip(["easy", "medium", "hard", "expert"].iter().cycle()) {
        let sandbox = Sandbox::new();
        let game = format!("make24 --grade {grade} --seed {seed}");
        let played = sandbox.follow_hints(&game);
        assert_eq!(lines_starting(&played, "You win").len(), 1, "{played}");
        let stored = sandbox.history().remove(0);
        let numbers = stored["setup"].as_str().unwrap().split('"').nth(1).unwrap();
        assert_eq!(rating(&format!("--numbers {numbers}"))["grade"], *grade);
        let moves = stored["moves"].as_str().unwrap().replace(' ', "\n");
        assert!(output(&format!("make24 --numbers {numbers}"), moves).contains("You win"));
    }
}

#[test]
fn the_review_lists_the_different_solutions_and_blames_the_step_that_lost() {
    assert_snapshot!(output("make24 --numbers '1 2 3 4' --review", "1+2\n3x3\n9+4"));
}

#[test]
fn a_hand_is_rated_in_every_format() {
    let formats = ["text", "json", "csv"];
    let rate =
        |hand| formats.map(|it| output(&format!("difficulty --numbers {hand} --format {it}"), ""));
    assert_snapshot!(["3,3,8,8", "12,6,4,2", "1,1,1,1"].map(rate).concat().concat());
    assert_eq!(rating("--numbers 1,1,1,1")["solvable"], json!(false));
    assert_eq!(run("difficulty --numbers 1,1,1,1 --check", "").status, 1);
}

#[test]
fn a_hand_that_is_none_or_cannot_be_solved_is_refused() {
    for command in ["make24", "difficulty"] {
        assert_refused(&format!("{command} --numbers '1 2 3'"), "four numbers");
        assert_refused(&format!("{command} --numbers ''"), "not 0");
        assert_refused(&format!("{command} --numbers '1 2 3 14'"), "from 1 to 13");
        assert_refused(&format!("{command} --numbers '1 2 3 Z'"), "\"Z\": that is not a number");
    }
    assert_refused("make24 --numbers '1 1 1 1'", "cannot be solved");
    assert_refused("make24 --numbers 1,2,3,4 --seed 1", "cannot be used with");
    assert_refused("make24 --daily --grade easy", "--grade has no effect with --daily");
    assert_refused("difficulty --numbers 1,2,3,4 --start 1", "cannot be used with");
}

#[test]
fn a_hand_in_json_may_have_any_exact_form_of_its_numbers() {
    let hands = r#"[{"numbers": [1e1, 2.000, 3, 4]}]"#;
    assert!(output("difficulty --file -", hands).contains("2 3 4 10"));
}
