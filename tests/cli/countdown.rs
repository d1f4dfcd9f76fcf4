//! `numgames countdown`, and the rating of its rounds.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{
    Sandbox, assert_refused, hand_in_code, json, lines_starting, output, rating, run,
};
use crate::web::press_all;

const FAMOUS: &str = "countdown --numbers '25 50 75 100 3 6' --target 952";

#[test]
fn a_round_with_slips_hints_and_a_review() {
    let lines = "3-9\n9/4\n4-4\nhint\n75x4\nhint\nundo\n9+1\nhint\nundo\n75x9\nhint\n675+4\n";
    assert_snapshot!(output("countdown --numbers 75,9,4,4,3,1 --target 679 --review", lines));
}

#[test]
fn stopping_scores_the_nearest_number_that_was_made() {
    let round = |target| format!("countdown --numbers '100 9 8 7' --target {target}");
    for (target, lines, ending) in [
        (900, "100x9", "You win! 100 x 9 = 900. 10 points."),
        (900, "100x9+8", "You win! 100 x 9 = 900. 10 points."),
        (901, "100x9\nSTOP", "You lose: 900 is 1 away. 7 points."),
        (885, "100x9-8\nstop", "You lose: 892 is 7 away. 5 points."),
        (907, "100x9\n900x8\n7200x7", "You lose: 900 is 7 away. 5 points."),
        (907, "stop", "You lose: 100 is 807 away. 0 points."),
    ] {
        let played = output(&round(target), format!("{lines}\n"));
        assert_eq!(lines_starting(&played, "You ").last(), Some(&ending), "{played}");
    }
}

#[test]
fn where_the_target_cannot_be_made_the_nearest_on_either_side_wins() {
    assert!(
        output("countdown --numbers '10 4' --target 11", "")
            .contains("nobody can get nearer. 7 points.")
    );
    for sum in ["20+4", "20x4"] {
        let played = output("countdown --numbers '20 4' --target 52", format!("{sum}\n"));
        assert!(played.contains("You win"), "{played}");
    }
    let hinted = Sandbox::new().follow_hints("countdown --numbers '1 1 2 2 3 3' --target 999");
    assert!(hinted.contains("= 81, and nobody can get nearer. 0 points."), "{hinted}");
}

#[test]
fn a_dealt_round_is_one_of_the_show_and_following_hints_wins_it() {
    let sandbox = Sandbox::new();
    for (seed, grade) in (0..20).zip(["easy", "medium", "hard", "expert"].iter().cycle()) {
        let flags = format!("--seed {seed} --large {} --grade {grade}", seed % 5);
        let played = sandbox.follow_hints(&format!("countdown {flags}"));
        assert!(played.contains("10 points.\n"), "{played}");
        let round =
            lines_starting(&played, "Share this round")[0].split_once("countdown").unwrap().1;
        let rating = rating(round);
        let tiles: Vec<_> =
            rating["numbers"].as_array().unwrap().iter().flat_map(|it| it.as_u64()).collect();
        let (large, small) = tiles.split_at(seed % 5);
        assert!(large.is_sorted_by(|a, b| a > b) && large.iter().all(|it| it % 25 == 0), "{round}");
        assert!(
            tiles.len() == 6 && small[0] <= 10 && small.windows(3).all(|it| it[0] != it[2]),
            "{round}"
        );
        assert!((100..=999).contains(&rating["target"].as_u64().unwrap()));
        assert_eq!(rating["grade"], *grade);
        let typed = output(
            &format!("countdown {round}"),
            format!("{}\n", rating["solution"].as_str().unwrap()),
        );
        assert!(typed.contains("You win"), "{typed}");
    }
}

#[test]
fn a_round_past_its_limits_is_refused() {
    for command in ["countdown", "difficulty"] {
        for (flags, cause) in [
            ("--numbers '1 2 3 4 5 6 7' --target 100", "one to six numbers, not 7"),
            ("--numbers '0 2' --target 100", "from 1 to 1000"),
            ("--numbers '1001 2' --target 100", "from 1 to 1000"),
            ("--numbers '1 2' --target 0", "from 1 to 999999"),
        ] {
            assert_refused(&format!("{command} {flags}"), cause);
        }
    }
    assert_refused("countdown --numbers '1 2 3'", "--target");
    assert_refused("countdown --large 5", "from 0 to 4");
    assert_refused("difficulty --numbers '1 2 3' --target 1..9", "not a range");
    let largest = output(
        "countdown --numbers 1000,1000,1000,1000,1000,1000 --target 7 --review",
        "1000x1000x1000x1000x1000\nhint\n1000000000000000x1000\n",
    );
    assert!(largest.contains("= 1000000000000000000."), "{largest}");
}

#[test]
fn rounds_and_selections_are_rated_in_every_format() {
    let file = "name,numbers,target,note\nFamous,25 50 75 100 3 6,952,a\nPlain,100 8 7 5 3 2,807,b\n\
                Low,1 1 2 2 3 3,100,c\nAny,25 50 75 100 3 6,,d\nHand,3 3 8 8,,e\n";
    let single =
        ["'25 50 75 100 3 6' --target 952", "'1 1 2 2 3 3' --target 100", "25 50 75 100 3 6"];
    let inputs =
        single.map(|it| format!("--numbers {it}")).into_iter().chain(["--file -".to_owned()]);
    let rate = |input: String| {
        ["text", "json", "csv"].map(|it| output(&format!("difficulty {input} --format {it}"), file))
    };
    assert_snapshot!(inputs.flat_map(rate).collect::<Vec<_>>().join("\n"));
    let written = output("difficulty --file - --format csv", file);
    assert_eq!(output("difficulty --file - --format csv", &written), written);
    assert_eq!(run("difficulty --file - --check", file).status, 1);
}

#[test]
fn a_round_unlike_the_shows_gets_its_solution_and_no_grade_anywhere() {
    let flags = "--numbers '991 988 959 919 915 914' --target 1";
    let rated = rating(flags);
    assert_eq!(
        ["solvable", "solution", "solved", "grade"].map(|field| rated[field].clone()),
        [json!(true), json!("915 - 914"), json!(null), json!(null)]
    );
    let sandbox = Sandbox::new();
    sandbox.write("odd.csv", "numbers,target\n991 988 959 919 915 914,1\n");
    let code = hand_in_code(&sandbox.run("play odd.csv", "915-914\n").ok());
    for (command, shown) in [
        (&*format!("difficulty {flags}"), "A solution: 915 - 914 = 1."),
        ("difficulty --file odd.csv", "is graded only if"),
        ("difficulty --file odd.csv --format csv", "true,915 - 914,1,,\n"),
        ("worksheet --file odd.csv", "915 - 914 = 1"),
        ("results odd.csv -", "✓"),
    ] {
        let text = sandbox.run(command, &code).ok();
        let text = text.rsplit("</style>").next().unwrap();
        assert!(text.contains(shown), "{text}");
        for claim in ["easy", "medium", "hard", "expert", "show"] {
            assert!(!text.contains(claim), "{claim}: {text}");
        }
    }
}

#[test]
fn the_census_finds_the_known_number_of_targets() {
    let mut selections = vec![Vec::new()];
    for tile in (1..=10).chain([25, 50, 75, 100]) {
        let copies = |taken: Vec<u32>| {
            (0..=1 + usize::from(tile <= 10)).map(move |it| [&taken[..], &vec![tile; it]].concat())
        };
        selections = selections.into_iter().flat_map(copies).filter(|it| it.len() <= 6).collect();
    }
    let rows = selections
        .iter()
        .filter(|it| it.len() == 6)
        .map(|it| format!("{it:?}\n").replace(['[', ']'], ""));
    let rated = output("difficulty --file -", format!("numbers\n{}", rows.collect::<String>()));
    assert!(rated.ends_with("13243 selections: 10871986 of 11918700 targets can be made.\n"));
}

#[test]
fn on_a_board_a_player_with_no_step_left_may_undo_or_stop() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/countdown?numbers=100+9+2&target=902");
    let page = press_all(client, page, &["100", "×", "9", "−", "2"]).shows("No step is left");
    assert!(page.button("undo").is_some() && sandbox.history().is_empty());
    client
        .press(&page, "stop at 900 for 7")
        .shows("900 is 2 away")
        .shows("Close, for 7 points!")
        .shows("The target can be reached exactly.");
    assert_eq!(sandbox.stored("outcome"), json!(["lost"]));
}

#[test]
fn a_round_on_the_clock_tells_the_time_and_is_not_saved() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&format!("{FAMOUS} --clock"), "").ok().contains(" s left)"));
    let server = sandbox.serve("");
    let client = &mut server.client();
    let page = client.get("/play/countdown?numbers=100+9+2&target=902&clock").shows("s left");
    client.submit(&page, &[("line", "100x9")]);
    assert!(!server.client().get("/saved").text().contains("Countdown"));
}

#[test]
fn rounds_are_packs_and_worksheets_and_a_stop_is_a_finished_try() {
    let sandbox = Sandbox::new();
    sandbox.write("rounds.csv", "numbers,target\n100 9 2,902\n100 9 2,898\n");
    let code = hand_in_code(&sandbox.run("play rounds.csv", "100x9+2\n100x9\nstop\n").ok());
    assert!(sandbox.run("results rounds.csv -", &code).ok().contains("✓   ✗"));
    assert_eq!(
        json(&sandbox.run("results rounds.csv - --format json", code).ok())[1]["result"],
        "tried"
    );
    assert!(sandbox.run("worksheet countdown --file rounds.csv", "").ok().contains("Reach 898."));
    assert!(sandbox.run("worksheet make24 --file rounds.csv", "").stderr.contains("has no hand"));
    assert!(
        run("difficulty --file -", "numbers,target\n3 3 8 8,24")
            .stderr
            .contains("a round of Countdown")
    );
    assert_eq!(output("worksheet countdown --count 5 --seed 1", "").matches("Reach ").count(), 5);
}
