//! Runs of ten.

use insta::assert_snapshot;

use crate::support::{Sandbox, assert_refused, lines_starting, output};
use crate::web::press_all;

/// Returns the lines that solve a run of the 24 game.
pub fn solutions(seed: u32) -> Vec<String> {
    let played = output(&format!("make24 --run --seed {seed}"), "give up\n".repeat(10));
    lines_starting(&played, "A solution: ")
        .iter()
        .map(|it| it[12..].trim_end_matches('.').to_owned() + "\n")
        .collect()
}

#[test]
fn a_seed_gives_the_same_ten_in_every_version() {
    let ten = |game| {
        let played = output(&format!("{game} --run --seed 7"), "give up\n".repeat(10));
        let is_relevant =
            |line: &&str| line.contains(", puzzle ") || line.starts_with("A solution");
        played.lines().filter(is_relevant).map(|line| format!("{line}\n")).collect::<String>()
    };
    assert_snapshot!(["calc", "make24", "countdown"].map(ten).concat());
    assert_refused("calc --run --campaign", "cannot be used with");
}

#[test]
fn first_tries_make_one_score_and_the_best_is_remembered() {
    let sandbox = Sandbox::new();
    let mut lines = solutions(1);
    (lines[0], lines[1]) = ("give up\n".to_owned(), format!("hint\n{}", lines[1]));
    assert!(
        sandbox
            .run("make24 --run --seed 1", lines[..4].concat())
            .ok()
            .contains("4 of 10 played, for 25 points.")
    );
    let resumed = sandbox.run("make24 --run", lines[4..].concat()).ok();
    assert!(
        resumed.contains("Your score: 85 points in 0:")
            && resumed.contains("make24 --run --seed 1\n"),
        "{resumed}"
    );
    assert!(
        sandbox
            .run("make24 --run --seed 1", solutions(1).concat())
            .ok()
            .contains("Your score: 85 points")
    );

    let better = sandbox.run("make24 --run --seed 2", solutions(2).concat()).ok();
    assert!(
        better.contains("100 points") && better.contains("New personal best! It was 85 points"),
        "{better}"
    );
    assert!(
        sandbox
            .run("make24 --run", "")
            .ok()
            .contains("0 of 10 played, for 0 points.\nYour personal best: 100 points")
    );
    sandbox.run("make24 --run --seed 3", "give up\n".repeat(10)).ok();
    assert!(sandbox.run("make24 --run --seed 2", "").ok().contains("That is your personal best."));
    sandbox.write("own.txt", "Run: 9\nmake24 --numbers '1 2 3 4'");
    assert!(sandbox.run("play own.txt", "1x2x3x4\n").ok().contains("Hand in: "));
    assert!(!sandbox.run("countdown --run", "").ok().contains("personal best"));
    assert!(!sandbox.serve("").client().get("/packs").text().contains("Run of ten"));
}

#[test]
fn in_a_browser_it_asks_no_name_goes_on_after_a_loss_and_ends_on_its_score() {
    let sandbox = Sandbox::new();
    let (server, lines) = (sandbox.serve(""), solutions(1));
    let mut client = server.client();
    let page = client.get("/play/make24?run&seed=1").shows("puzzle 1 of 10: easy");
    let page = press_all(&mut client, page, &["give up", "yes"]);
    assert!(page.button("try again").is_none());
    server.stop();

    let server = sandbox.serve("");
    let client = &mut server.client();
    client.get("/ways/make24").shows("Run of ten Go on with the run");
    let mut page = client.get("/play/make24?run").shows("puzzle 2 of 10");
    for (line, number) in lines.iter().zip(1..).skip(1) {
        let won = client.submit(&page, &[("line", line)]);
        page = client.press(&won, if number < 10 { "next puzzle" } else { "your score" });
    }
    let page = page.shows("Your score: 90 points").shows("🟥🟩🟩").shows("game number 1");
    let page = client.press(&page, "new run").shows("puzzle 1 of 10");
    let page = press_all(client, page, &["give up", "yes", "map", "Start another run"]);
    let page = press_all(client, page.shows("puzzle 1 of 10"), &["map", "Back to run"]);
    page.shows("puzzle 2 of 10");
    client.get("/play/make24?run").shows("puzzle 2 of 10");
    client.get("/scores/bests").shows("Run of ten 90 points in 0:").shows(" 9 of 11");
}

#[test]
fn a_page_says_that_a_hinted_win_counts_half() {
    let sandbox = Sandbox::new();
    let (server, lines) = (sandbox.serve(""), solutions(1));
    let client = &mut server.client();
    let page = client.get("/play/make24?run&seed=1");
    let won = client.submit(&page, &[("line", &lines[0])]);
    assert!(!won.text().contains("counts half"));
    let page = press_all(client, won, &["next puzzle", "hint"]);
    client.submit(&page, &[("line", &lines[1])]).shows("With help, it counts half.");
}
