//! The pages with a mouse and keys, in headless Chromium: `cargo test --test cli -- --ignored`.

use std::collections::HashSet;

use fantoccini::key::Key;
use serde_json::json;

use crate::support::Sandbox;
use crate::support::browser::{Browser, COUNTING_LEVEL, Device::Desktop, PHONE};

#[test]
#[ignore = "needs Chromium"]
fn every_game_is_played_by_keys_and_by_clicks_without_a_reload() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let page = Browser::open(server.port, "/guess", Desktop(1280));
    page.run("window.isFirstLoad = true");

    page.fill("Game number", "7\n50\n").see("Not 50.").press("15").see("You win");
    page.keys("v").see("The ranges").keys("t").see("The trick");
    page.keys(&Key::Right).see("(1) 100 numbers");
    page.keys(&Key::Escape).see("You win").keys(&Key::Escape).see("Your wins, streak");

    page.press("LameGame: other ways to play").press("Race to 23").see("Your move");
    page.keys("1").see("You take").keys("Gy").see("You lose").press("back").press("home");
    page.press("Calculator: other ways to play").press("Campaign").see("Pick any level");
    page.keys("\n").see("Target 30");
    page.keys("abu")
        .see("Took back")
        .press("x5")
        .see("You win")
        .press("map")
        .press("back")
        .press("home");
    page.press("Estimator").fill("Buttons", "+5 x2").see("Solvable in 3 presses");
    assert_eq!(page.run("return window.isFirstLoad"), true);

    page.go("/make24").click("//span[text()='Your own hand']").see("Four of them");
    page.run("document.querySelector('#field-numbers').value = ''");
    page.fill("Numbers", "1 2 3 4\n").see("Pick a number").keys("a+b+c").see("3 + 3 = 6.");
    page.back().see("Make 24: options").forward().see("Pick a number").reload();
    page.press("6").see("6 ...").press("×").see("6 x ...").press("4").see("You win");
    assert_eq!(sandbox.stored("moves"), json!(["50 15", "1", "+6 x5", "1+2 3+3 6x4"]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_estimators_controls_stay_put_and_act_on_what_is_typed() {
    let server = Sandbox::new().serve("--no-save");
    let page = Browser::open(server.port, "/difficulty", Desktop(1280));
    let places = || {
        page.run(
            "return [...document.querySelectorAll('.step, .offered button')]
                .map((it) => [it.offsetLeft, it.offsetTop])",
        )
    };
    page.keys(&Key::Right).see("Score by start (▲ 11)");
    page.click("//summary[text()='Pick from all the buttons']");
    let before = places();
    page.run(
        "const [, up] = document.querySelectorAll('#field-target-row button');
         document.querySelector('#field-target').value = 200;
         for (const _ of 'abc') up.click()",
    );
    page.see("Score by target (▲ 350)");
    page.press("x2").see("Not solvable").press("Number on new buttons up").press("+3");
    page.press("Remove x2").fill("Portal", "9").see("a portal names");
    assert_eq!(page.run("return document.querySelector('#field-buttons').value"), "+3");
    assert_eq!(places(), before);
}

#[test]
#[ignore = "needs Chromium"]
fn sums_and_labels_are_typed_and_the_days_card_is_copied() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let page = Browser::open(server.port, "/play/make24?numbers=1+11+12+13", Desktop(800));
    page.press("12").see("12 ...").keys("13-12").see("13-12").keys(&Key::Backspace).keys("1\n");
    page.see("13 - 11 = 2.").keys("*1*12\n\n").see("You win");
    page.go("/play/calc?start=1&target=47&ops=2&buttons=%2B3+7");
    page.keys("7+3").see("A dead end").keys("r").see("Took back").keys("+37").see("You win");
    assert_eq!(sandbox.stored("moves"), json!(["13-11 2x1 2x12", "+3 7"]));

    page.go("/difficulty").see("one of these keypads").fill("Presses", "a").see("Target 50");
    page.go("/").keys("t");
    for game in ["Find my number, ", "Bulls and Cows, ", "Calculator, ", "Make 24, ", "Countdown, "]
    {
        page.see(game).keys("gy").see("You lose").settle().keys("\n");
    }
    page.see("New games come in").keys("c").see("Copied.");
}

#[test]
#[ignore = "needs Chromium"]
fn a_label_that_is_a_word_presses_its_key_and_none_of_its_letters_acts() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let level = "/play/calc?start=123&target=5&ops=9&buttons=Reverse+SUM+Inv10+Cut2+%3CShift+-1";
    let page = Browser::open(server.port, level, Desktop(800));
    page.keys("-1r").see("Enter for restart").keys("\n").see("Took back 1 press");
    page.keys("Reverse<shiftInv10undo").see("Took back 1 press").keys("Revrese").see("no key");
    page.keys(&Key::Escape).keys("cut2SUMinv10-1").see("You win");
    let share = page.run("return document.querySelector('#share').textContent").to_string();
    assert_eq!(share.matches('🔄').count(), 1, "{share}");
    assert_eq!(sandbox.stored("moves"), json!(["Reverse <Shift Cut2 SUM Inv10 -1"]));
    assert_eq!(sandbox.stored("used_hint"), json!([false]));
}

#[test]
#[ignore = "needs Chromium"]
fn a_russian_or_greek_keyboard_has_the_same_shortcuts() {
    let server = Sandbox::new().serve("--no-save");
    let page = Browser::open(server.port, COUNTING_LEVEL, Desktop(800));
    for (key, code, expected) in [
        ("ф", "KeyA", "8 presses left"),
        ("Α", "KeyA", "7 presses left"),
        ("θ", "KeyU", "Took back"),
    ] {
        page.run(&format!(
            "document.body.dispatchEvent(
                new KeyboardEvent('keydown', {{ key: '{key}', code: '{code}', bubbles: true }}))"
        ));
        page.see(expected);
    }
}

#[test]
#[ignore = "needs Chromium"]
fn in_forced_colours_no_two_roles_look_alike() {
    let server = Sandbox::new().serve("--no-save");
    let page = Browser::open(server.port, "/play/guess?seed=7", Desktop(800));
    let looks = page.force_colours().run(
        "const tile = document.querySelector('.squares button');
         tile.style.transition = 'none';
         const roles = `plain open yours rival shaded overlap excluded ruledout miss answer hinted
            helped played ornament selected`;
         return roles.split(/\\s+/).map((role) => {
            tile.className = `tile ${role}`;
            const { border, background, outline } = getComputedStyle(tile);
            return [border, background, outline].join();
         })",
    );
    let different: HashSet<_> = looks.as_array().unwrap().iter().collect();
    assert_eq!(different.len(), 15, "{looks}");

    let looks = page.go("/play/guess?mode=digits").run(
        "const row = document.querySelector('.guesses li');
         return ['plain', 'open', 'ruledout', 'answer', 'played', 'hinted'].map((role) => {
            row.className = role;
            const { border, background } = getComputedStyle(row.firstChild);
            return [border, background].join();
         })",
    );
    let different: HashSet<_> = looks.as_array().unwrap().iter().collect();
    assert_eq!(different.len(), 6, "{looks}");
}

#[test]
#[ignore = "needs Chromium"]
fn a_class_of_two_plays_a_round_and_every_page_follows_by_itself() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let teacher = Browser::open(server.port, &server.links[1], Desktop(1280));
    let [lucky, wise] =
        [PHONE, Desktop(800)].map(|it| Browser::open(server.port, &server.links[0], it));
    lucky.fill("Your first name", "Ann\n").see("Hello, Ann!");
    wise.fill("Your first name", "Ann\n").see("Hello, Ann 2!");

    teacher.see("2 pupils so far").fill("Game number", "7").press("Classic");
    lucky.see("Guess 1").press("15").press("Guess 15").see("You win");
    teacher.see("1 of 2 have finished");
    wise.see("Guess 1").keys("50\n").see("Not 50.").keys("15\n").see("You win");
    teacher.see("2 of 2 have finished").see("Ann 2").press("Show the trick");
    lucky.see("the range finder leans").press("review").see("Your 15 was right");
    teacher.press("Remove Ann").see("1 of 1 have finished");
    lucky.see("Your first name");

    teacher.click("//summary[text()='Correct a name']").fill("As it is now", "Nobody");
    teacher.fill("As it should be", "Bo\n").see("No pupil is called Nobody");
    let top = teacher.run("return document.querySelector('.refusal').getBoundingClientRect().top");
    assert!(top.as_f64().unwrap() >= -1.0, "the refusal is at {top}");

    teacher.click("//summary[text()='End the class']").press("Yes, end it");
    wise.see("This class has ended").assert_no_errors();
}
