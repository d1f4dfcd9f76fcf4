//! Designers' files as they are: their own fields, titles, rules, decoys and hands.

use serde_json::{Value, json};

use crate::level_files::AS_JSON;
use crate::support::brute_force::{any_levels, level_file};
use crate::support::{Sandbox, assert_refused, column, json, lines_starting, output, run};

fn field(name: &str, args: &str, file: &str) -> Value {
    column(&run(&format!("{AS_JSON} {args}"), file).stdout, name)
}

#[test]
fn json_keeps_each_levels_other_fields_with_their_types_after_ours() {
    let own = json!({"id": 7, "art": {"tint": [0.5, null], "ops": true}, "hint": "=1"});
    let mut level = json!({"start": 1, "target": 8, "ops": 3, "buttons": ["x2"], "grade": "B"});
    level.as_object_mut().unwrap().extend(own.as_object().unwrap().clone());
    let written = output(AS_JSON, json!([level, {"start": 1, "target": 2, "ops": 1}]).to_string());
    let end = format!(r#""displays":[2,4,8],"grade (input)":"B",{}"#, &own.to_string()[1..]);
    assert!(written.contains(&end), "{written}");
    assert!(json(&written)[1].get("id").is_none());
    assert_eq!(output(AS_JSON, &written), written);
}

#[test]
fn the_values_of_an_object_are_levels_with_its_keys_as_names() {
    let level = |number| {
        format!(r#""L{number}": {{"start": 0, "target": {number}, "ops": 2, "buttons": ["+1"]}}"#)
    };
    let file = format!("{{{}}}", (1..=2000).map(level).collect::<Vec<_>>().join(","));
    let rated = json(&output(AS_JSON, file));
    assert_eq!(
        (rated.len(), &rated[1]["name"], &rated[1]["shortest"]),
        (2000, &json!("L2"), &json!(2))
    );
}

#[test]
fn a_decoy_is_no_fault_unless_it_is_needed() {
    let file = |decoys| format!("start,target,ops,buttons,decoys\n1,8,3,x2 -9,{decoys}\n");
    output("difficulty --file - --lint", file("-9"));
    assert_eq!(field("problems", "--lint", &file("")), json!([["unneeded-button"]]));
    assert_eq!(field("problems", "--lint", &file("×2 −9")), json!([["needed-decoy"]]));
    assert!(run(AS_JSON, file("+5")).stderr.contains("\"+5\" is not among the level's buttons"));
}

#[test]
fn generated_decoys_give_no_second_solution() {
    let [plain, decoyed] =
        ["", "--decoys 2"].map(|it| output(&format!("levels --seed 3 {it}"), ""));
    for name in ["target", "shortest", "ways", "solution"] {
        let sorted = |file| {
            let mut values: Vec<_> =
                field(name, "", file).as_array().unwrap().iter().map(Value::to_string).collect();
            values.sort();
            values
        };
        assert_eq!(sorted(&plain), sorted(&decoyed), "{name}");
    }
    let decoys = field("decoys", "", &decoyed);
    assert!(
        decoys.as_array().unwrap().iter().all(|it| it.as_str().unwrap().contains(' ')),
        "{decoyed}"
    );
    output("difficulty --file - --lint", decoyed);
}

#[test]
fn no_generated_decoy_stands_in_for_the_portal() {
    let chapters = "--chapters '<< Reverse SUM Mirror Inv10 portal'";
    let pack = run(&format!("levels --count 61 --seed 4 --decoys 3 {chapters}"), "").stdout;
    output("difficulty --file - --lint", pack);
}

#[test]
fn columns_says_which_title_is_which_wherever_a_file_is_read() {
    let sandbox = Sandbox::new();
    sandbox.write("own.csv", "Total,Goal,\"Go, go\",Buttons\n1,3,1,+2\n");
    let code = sandbox.run("play own.csv --columns 'start=total,ops=Go, go'", "+2\n").ok();
    for command in ["difficulty --file", "calc --file", "worksheet --file", "play", "results"] {
        let (more, input) = if command == "results" { ("-", &*code) } else { ("", "+2\n") };
        let refused = sandbox.run(&format!("{command} own.csv {more}"), input);
        assert_eq!(refused.status, 2);
        assert!(
            refused.stderr.contains(r#""Total", "Goal", "Go, go" and "Buttons""#),
            "{refused:?}"
        );
        assert!(refused.stderr.contains("--columns"), "{refused:?}");
        sandbox
            .run(&format!("{command} own.csv {more} --columns 'start=Total,ops=Go, go'"), input)
            .ok();
    }
    let wrong = sandbox.run("difficulty --file own.csv --columns start=Sum,ops=Total", "");
    assert!(wrong.status == 2 && wrong.stderr.contains("no column is titled \"Sum\""), "{wrong:?}");
    assert_refused("difficulty --file - --columns Total=start", "comes after the =");
    assert_refused("calc --columns start=Total", "no effect");

    let server = sandbox.serve("");
    let text = ("text", "Total,Goal,Moves,Buttons\n1,3,1,+2");
    server.client().post("/packs", &[text]).shows("as in start=Total");
    server.client().post("/packs", &[text, ("columns", "start=Total")]).shows("1 to 3 with +2");
}

#[test]
fn title_rows_hide_neither_the_header_nor_the_way_to_name_its_columns() {
    assert_eq!(
        field("shortest", "", "Game,Numbers,,\nstart,target,ops,buttons\n1,4,2,x2"),
        json!([2])
    );
    for (file, advice) in [
        (
            "Mein Paket;;;\nAnfang;Ziel;Züge;Tasten\n1;4;2;x2",
            "--columns start=TITLE,target=TITLE,ops=TITLE",
        ),
        ("Name;Cards;Note\nAce;A 2 3 4;", "--columns numbers=Cards"),
    ] {
        assert!(run(AS_JSON, file).stderr.contains(advice), "{file}");
    }
    let linted = run("difficulty --file - --lint", "start,target,ops,buttons\n1,4,2,x2\n1,x,2,x2");
    assert!(
        linted.stdout.ends_with("1 row could not be rated.\n")
            && !linted.stdout.contains("No problems")
    );
}

#[test]
fn a_column_that_looks_like_a_rule_is_warned_of() {
    let rated = run(AS_JSON, "start,target,ops,buttons,Max digits,author\n1,2,1,+1,8,Ann\n");
    assert_eq!((rated.status, rated.stderr.lines().count()), (0, 1));
    assert!(rated.stderr.contains("ignored \"Max digits\", which"), "{}", rated.stderr);
}

#[test]
fn with_a_free_store_the_solver_agrees_with_trying_every_sequence() {
    let mut levels = any_levels(400);
    levels.retain(|level| level.buttons.len() < 4 && !level.buttons.contains(&"Store".to_owned()));
    for (index, level) in levels.iter_mut().enumerate() {
        level.buttons.insert(0, "Store".to_owned());
        (level.start, level.ops) = (level.start % 30, level.ops.min(3));
        level.target =
            level.display_after(&[index / 7, 0, index / 3, 1, index % 2, 1][index % 3..]);
    }
    let found = field("shortest", "--free-store", &level_file(&levels));
    let expected: Vec<_> =
        levels.iter().map(|level| level.fewest_presses_with_free_store()).collect();
    assert_eq!(found, json!(expected));
    let gains =
        levels.iter().zip(expected).filter(|(it, free)| free.is_some() && it.bits().is_none());
    assert!(gains.count() >= 10);
}

#[test]
fn a_free_store_is_in_the_game_the_hints_and_the_command() {
    let sandbox = Sandbox::new();
    let level = "calc --start 1 --target 1111 --ops 2 --buttons Store";
    assert_refused(level, "cannot be solved");
    let played = sandbox.follow_hints(&format!("{level} --free-store"));
    assert!(played.contains("You win, in 2 presses"), "{played}");
    assert!(sandbox.history()[0].to_string().contains("--free-store"));
}

#[test]
fn a_file_of_hands_is_rated_played_and_printed() {
    let sandbox = Sandbox::new();
    let file =
        "Numbers;name;set\na 2 3 4;Ace;1\n\"K, q, J, 1\";Court;2\n1 1 1 1;Ones;3\n1 2 3;Few;4\n";
    let rated = run(AS_JSON, file);
    assert!(rated.status == 2 && rated.stderr.contains("line 5"), "{rated:?}");
    assert_eq!(field("numbers", "", file), json!([[1, 2, 3, 4], [1, 11, 12, 13], [1, 1, 1, 1]]));
    assert_eq!(field("solvable", "", file), json!([true, true, false]));
    assert_eq!(field("set", "", file), json!(["1", "2", "3"]));

    sandbox.write("hands.csv", "numbers\nA 2 3 4\n3,3,8,8\n");
    let played = sandbox.run("play hands.csv", "1x2x3x4\n8/(3-8/3)\n").ok();
    assert_eq!(lines_starting(&played, "You win").len(), 2);
    assert!(sandbox.run("worksheet --file hands.csv", "").ok().contains("8 ÷ (3"));
    assert!(output("make24 --numbers 'j Q k a'", "").contains("1, 11, 12, 13"));
}

#[test]
fn full_width_digits_and_signs_are_the_ordinary_ones_and_names_stay() {
    let file = "name,start,target,ops,buttons,portal\n第１,－３,１９,３,ｘ² ×２ ＋１,３ｔｏ１\n";
    let rated = &json(&output(AS_JSON, file))[0];
    assert_eq!((&rated["name"], &rated["solution"]), (&json!("第１"), &json!(["x^2", "x2", "+1"])));
    for (game, moves) in [
        ("calc --start １ --target ３ --ops ２ --buttons '×２　＋１'", "＊２　＋１"),
        ("make24 --numbers '１　２　３　４'", "（１＋２＋３）＊４"),
        ("guess --seed ７", "１５"),
        ("lame --limit ２ --first you", "２"),
    ] {
        assert!(output(game, format!("{moves}\n")).contains("You win"), "{game}");
    }
}

#[test]
fn a_level_that_is_named_after_a_game_is_no_command() {
    let sandbox = Sandbox::new();
    sandbox.write("own.csv", "name,start,target,ops,buttons\nGuess what,1,8,3,x2 +1\n");
    assert!(sandbox.run("play own.csv", "x2 x2 x2\n").ok().contains("You win"));
    assert!(sandbox.run("worksheet calc --file own.csv", "").ok().contains("Guess what"));
}
