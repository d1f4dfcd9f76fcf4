//! Daily games, and the comparison of first attempts.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::{Sandbox, hinted_moves, json, output, rating, today};

#[test]
fn an_unfinished_daily_game_keeps_its_secret() {
    for input in ["quit", ""] {
        assert!(!output("guess --daily", input).contains("The number was"));
        assert!(output("guess", input).contains("The number was"));
    }
}

#[test]
fn only_the_first_try_at_a_daily_game_is_ranked_and_a_later_one_says_so() {
    let by_seed = format!("guess --seed {}", today().strftime("%Y%m%d"));
    for (earlier, input, is_first) in [
        ("guess --daily --max 2", "quit", true),
        ("guess --daily --max 2 --player Bo", "1\n2", true),
        ("guess --daily --max 2", "1\n2", false),
        ("guess --daily --max 2", "hint\nquit", false),
        ("guess --daily --max 1000000000", "1\nquit", false),
        (&by_seed, "quit", false),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(earlier, input).ok();
        let played = sandbox.run("guess --daily --max 2", "1\n2").ok();
        let line = played.lines().last().unwrap();
        assert!(line.starts_with("numgames guess --max 2 --daily, "), "{line}");
        assert_eq!(line.contains("not a first try (unranked)"), !is_first, "{earlier}: {input}");
        assert_eq!(sandbox.history().pop().unwrap()["ranked"], is_first, "{earlier}: {input}");
    }
}

#[test]
fn the_line_to_share_shows_moves_that_were_taken_back() {
    let sandbox = Sandbox::new();
    let start = sandbox.run("calc --daily", "").ok();
    let level = start.split_once("Share this level: numgames calc ").unwrap().1;
    let presses = rating(level)["shortest"].as_u64().unwrap() as usize;
    let hints = Sandbox::new().follow_hints(&format!("calc {level}"));
    let keys = hinted_moves(&hints);
    let input = format!("{0}\nundo\n{0}\nrestart\nhint\nhint\n{1}", keys[0], keys.join("\n"));
    let picture = format!("with help 🟩🔙🟩🔄💡{}\n", "🟩".repeat(presses));
    assert!(sandbox.run("calc --daily", &input).ok().ends_with(&picture));
    let peeker = Sandbox::new();
    peeker.run(&format!("calc {level}"), "give up").ok();
    assert!(peeker.run("calc --daily", keys.join("\n")).ok().contains("knowing the answer"));
    assert!(peeker.run("calc --daily", "give up").ok().ends_with("(unranked) 🛑\n"));
    let compared = json(&sandbox.run("scores calc --daily --format json", "").ok());
    assert_eq!((compared.len(), &compared[0]["help"]), (1, &json!("hint")));
}

#[test]
fn first_tries_are_ordered_by_their_share_of_best_moves() {
    let sandbox = Sandbox::new();
    // The secret is 15.
    for (player, rules, input) in [
        ("Lucky", "", "15"),
        ("Quitter", "", "50\ngive up"),
        ("Peeker", "", "quit"),
        ("Peeker", "", "hint\n15"),
        ("Away", "", "50"),
        ("=Wild", "", "1\n2\n3\n4\n5"),
        ("=wild", "", "50\n15"),
        ("Lucky", "--mode high-low", "50\n25\n15"),
        ("Twin", "", "15"),
    ] {
        sandbox.run(&format!("guess --seed 7 {rules} --player {player}"), input).ok();
    }
    let hinted = sandbox.follow_hints("guess --seed 7 --player Helped");
    sandbox.run("guess --seed 7 --player Wise", hinted_moves(&hinted).join("\n")).ok();
    sandbox.run("guess --seed 8 --player Other", "give up").ok();
    sandbox.run("lame --limit 3 --seed 7", "1").ok();
    let commands =
        ["--seed 7", "guess --seed 7 --format csv", "--seed 7 --player twin", "--seed 9"];
    assert_snapshot!(commands.map(|it| sandbox.run(&format!("scores {it}"), "").ok()).join("\n"));
}
