//! `numgames worksheet`, and the same sheets in the browser.

use crate::support::http::{between, text_of};
use crate::support::{HOMEWORK, PACK, Sandbox, assert_refused, output, run};

fn articles(half: &str) -> Vec<&str> {
    half.split("<article>").skip(1).collect()
}

#[test]
fn every_answer_in_the_key_wins_its_puzzle() {
    for game in ["calc", "make24"] {
        let page = output(&format!("worksheet {game} --count 12 --seed 3"), "");
        assert!(!page.contains("src=") && !page.contains("href=") && !page.contains("url("));
        let (puzzles, key) = page.split_once("<section class=\"answers\">").unwrap();
        assert_eq!((articles(puzzles).len(), articles(key).len()), (12, 12));
        for (puzzle, answer) in articles(puzzles).into_iter().zip(articles(key)) {
            let tiles = text_of(between(puzzle, "<ul class=\"tiles\">", "</ul>").unwrap());
            let flags = match between(puzzle, "<p>Turn ", "</p>") {
                None => format!("--numbers '{tiles}'"),
                Some(task) => {
                    let words: Vec<_> = task.trim_end_matches('.').split(' ').collect();
                    let portal =
                        words.get(7).map(|it| format!("--portal {it}")).unwrap_or_default();
                    let (start, target, ops) = (words[0], words[2], words[4]);
                    let buttons = tiles.replace(" Recall", "");
                    format!(
                        "--start {start} --target {target} --ops {ops} --buttons '{buttons}' {portal}"
                    )
                }
            };
            let answer = text_of(between(answer, "<b>", "</b>").unwrap());
            let played = output(&format!("{game} {flags}"), answer.split(" = ").next().unwrap());
            assert!(played.contains("You win"), "{played}");
        }
    }
}

#[test]
fn a_sheet_names_the_command_that_makes_it_again_and_the_browser_makes_the_same() {
    let page = output("worksheet make24 --grade expert --count 100", "");
    let command = between(&page, "<code>numgames ", "</code>").unwrap();
    assert_eq!(output(command, ""), page);
    assert_eq!(
        articles(&output("worksheet calc --grade expert --count 100 --seed 1", "")).len(),
        200
    );

    let server = Sandbox::new().serve("--no-save");
    let served = server.client().get("/worksheet?field0=Calculator&field1=3&field2=easy&field3=5");
    let written = output("worksheet calc --count 3 --grade easy --seed 5", "");
    let [served_sheet, written_sheet] = [&served.body, &written].map(|page| {
        let each = articles(page).into_iter();
        each.filter_map(|it| it.split("</article>").next()).collect::<Vec<_>>()
    });
    assert_eq!(served_sheet, written_sheet);
    assert!(!served.shows("Sheet number 5").text().contains("numgames worksheet"));
    let dealt = server.client().get("/worksheet?field1=3");
    assert_eq!(articles(&server.client().get(&dealt.path).body), articles(&dealt.body));
    server.client().get("/worksheet?field1=101").shows("Count: the number must be from 1 to 100");
}

#[test]
fn a_packs_names_stay_text_and_its_bad_rows_are_named() {
    let sandbox = Sandbox::new();
    sandbox.write("pack.csv", PACK.replace("Café steps", "<script>é"));
    let run = sandbox.run("worksheet calc --file pack.csv", "");
    assert!(
        run.status == 2 && run.stderr.contains("line 4 (Odd one out): the level cannot be solved"),
        "{run:?}"
    );
    assert!(run.stdout.contains("&lt;script&gt;é") && !run.stdout.contains("<script>"));
    let two = sandbox.run("worksheet calc --file pack.csv --count 2", "").ok();
    assert_eq!(articles(&two).len(), 4);
}

#[test]
fn a_level_that_starts_on_its_target_is_named_and_left_off_the_sheet() {
    let sheet = run("worksheet --file -", "start,target,ops,buttons\n1,4,1,+3\n5,5,1,+3\n");
    assert!(sheet.stderr.contains("line 3: that game is over before"), "{}", sheet.stderr);
    assert!(sheet.stdout.contains("Turn 1 into 4") && !sheet.stdout.contains("Turn 5 into 5"));
}

#[test]
fn a_sheet_that_cannot_be_made_is_refused() {
    assert_refused("worksheet guess", "calc, make24");
    assert_refused("worksheet calc --count 0", "from 1 to 100");
    assert_refused("worksheet", "<GAME>");
    assert_refused("worksheet --file remainders", "none suits paper");
    assert_refused("worksheet calc --file missing.csv", "missing.csv");
}

#[test]
fn a_pack_prints_what_suits_paper_with_school_signs_and_no_grades_for_the_pupils() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "pack.txt",
        format!("{HOMEWORK}calc --start 8 --target 4 --ops 1 --buttons '/2 +/-'"),
    );
    let page = sandbox.run("worksheet --file pack.txt", "").ok();
    let puzzles = text_of(between(&page, "<body>", "<section class=\"answers\">").unwrap());
    for text in [
        "computer: 3 and 4.",
        "2 Doubling",
        "5 Turn 8",
        "×2 +1",
        "÷2 +/-",
        "+ - × and ÷",
        "six digits",
    ] {
        assert!(puzzles.contains(text), "{text}: {puzzles}");
    }
    assert!(!puzzles.contains("easy") && !puzzles.contains("fraction"));
    assert_eq!(articles(&sandbox.run("worksheet make24 --file pack.txt", "").ok()).len(), 2);
}

#[test]
fn a_sheet_is_named_after_a_game_only_if_all_its_puzzles_are_of_that_game() {
    let file = "numbers,target\n3 3 8 8,\n100 9 2,902\n100 9 2,898\n";
    for (game, title) in [("", "Puzzles"), ("make24", "Make 24"), ("countdown", "Countdown")] {
        let sheet = output(&format!("worksheet {game} --file -"), file);
        assert!(sheet.contains(&format!("<h1>{title}</h1>")), "{sheet}");
    }
}

#[test]
fn a_row_has_one_number_on_a_sheet_in_the_report_and_in_play() {
    let sandbox = Sandbox::new();
    let rows = "One,1,3,1,+2\nBad,x,3,1,+2\nname,start,target,ops,buttons\n\nThree,1,6,1,+5\n";
    sandbox.write("gap.csv", format!("name,start,target,ops,buttons\n{rows}"));
    let sheet = text_of(&sandbox.run("worksheet --file gap.csv", "").stdout);
    assert!(sheet.contains("1 One") && sheet.contains("3 Three"), "{sheet}");
    assert!(sandbox.run("difficulty --file gap.csv", "").stdout.contains("3     6  Three"));
    let played = sandbox.run("calc --file gap.csv --level 3", "+5\n").stdout;
    assert!(played.contains("Three") && played.contains("You win"), "{played}");

    sandbox.write("mixed.csv", "name,numbers,target\nHand,3 3 8 8,\nRound,100 9 2,902\n");
    let sheet = text_of(&sandbox.run("worksheet countdown --file mixed.csv", "").ok());
    assert!(sheet.contains("2 Round"), "{sheet}");
    assert!(sandbox.run("difficulty --file mixed.csv", "").ok().contains("2  Round"));
    let played = sandbox.run("play mixed.csv", "8/(3-8/3)\n100x9+2\n").ok();
    assert!(played.contains("2 of 2"), "{played}");
}
