//! The pages under a finger, on a small screen and a bad connection. They need Chromium.

use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::browser::{Browser, COUNTING_LEVEL, Device, PHONE};
use crate::support::relay::{Quality, Relay};

/// A script that ends all animations, so that nothing is measured half-way through one.
const FINISH: &str = "document.getAnimations().forEach((it) => it.finish());";

/// A script that lists which of `shown` cannot be seen whole without scrolling, or are too small to
/// press.
const MISFITS: &str = "
    const misfits = shown.filter((it) => it.offsetParent).filter((it) => {
        const { left, top, right, bottom, width, height } = it.getBoundingClientRect();
        const isInside = left >= 0 && top >= 0 && right <= screen.width && bottom <= screen.height;
        const isOnTop = [top + 4, bottom - 4].every((y) =>
            it.contains(document.elementFromPoint(left + width / 2, y)));
        const isLarge = !it.matches('button:not(.dense *), summary') || Math.min(width, height) >= 43.5;
        return !(isInside && isOnTop && isLarge);
    });
    const { scrollHeight } = document.documentElement;
    return [...misfits.map((it) => it.textContent), ...(scrollHeight > screen.height ? ['page'] : [])];";

fn misfits(page: &Browser, selector: &str) -> Value {
    page.run(&format!(
        "{FINISH} const shown = [...document.querySelectorAll('{selector}')]; {MISFITS}"
    ))
}

#[test]
#[ignore = "needs Chromium"]
fn every_game_fits_both_ways_up_and_says_nothing_of_keys() {
    let twelve = "%2B3+7+Reverse+Mirror+SUM+<Shift+Store+Inv10+12=>34+[%2B]1+Sort>+x^2&portal=4to1";
    let games = [
        ("guess?seed=7", "50\n"),
        ("guess?daily", ""),
        ("guess?seed=7&max=1000000000", "1000000000\n"),
        ("lame?limit=23&max-take=4", "2"),
        ("lame?trial=11", ""),
        ("lame?trial=12", ""),
        ("calc?level=60", ""),
        ("calc?daily", ""),
        ("calc?campaign&level=95", ""),
        (&format!("calc?start=1&target=47&ops=4&buttons={twelve}"), ""),
        ("make24?seed=3", "a+"),
        ("make24?daily", ""),
        ("guess?mode=digits&seed=7", "0123\n4567\n1045\n2356\n9876\n8012\n7023\n"),
        ("lame?trial=20", ""),
        ("calc?campaign&level=139", ""),
        ("countdown?daily", "a+"),
        ("countdown?numbers=100+9+8+7+6+5&target=904&clock", "a*b"),
    ];
    let parts = "button, summary, .messages p, .meter, .steps li, .fact, .badges";
    for device in [PHONE, Device::Phone(640, 360)] {
        // This day's calculator has a portal, and six notes for a newcomer.
        let mut sandbox = Sandbox::new();
        sandbox.time = "2027-01-03T12:00Z".parse().ok();
        let server = sandbox.serve("--no-save");
        let page = Browser::open(server.port, "/", device);
        for (game, moves) in games {
            let check = |expected: &str| {
                let text = page.see(expected).text();
                assert_eq!(misfits(&page, parts), json!([]), "{game}: {text:?}");
                for word in ["Enter", "Type", "type", "arrows", "click", "press n", "numgames "] {
                    assert!(!text.contains(word), "{game}: {text}");
                }
            };
            page.go(&format!("/play/{game}"));
            check("More");
            page.keys(moves).keys("h").wait_for("hint", || {
                page.run("return document.querySelector('.hint') !== null") == true
            });
            check("More");
            page.keys("gy");
            check("Share");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn bulls_and_cows_shows_all_eight_rows_both_ways_up() {
    let count_rows = "
        const isWhole = (it) => {
            const { left, top, width, bottom } = it.getBoundingClientRect();
            return [top + 2, bottom - 2].every((y) => it.contains(document.elementFromPoint(left + width / 2, y)));
        };
        return [...document.querySelectorAll('.guesses li')].filter(isWhole).length";
    let hidden_height = "
        const { scrollHeight, clientHeight } = document.querySelector('.guesses');
        return scrollHeight - clientHeight";
    for device in [PHONE, Device::Phone(640, 360)] {
        let server = Sandbox::new().serve("--no-save");
        let page = Browser::open(server.port, "/play/guess?mode=digits&seed=7", device);
        for (keys, expected, rows) in [
            ("", "Guess 1 of 8", 8),
            ("0123\nh", "Try ", 8),
            ("4567\n1045\n2356\n9876\n8012\n7023\nh", "Guess 8 of 8", 8),
            // The secret follows the last guess.
            ("9012\n", "You lose", 9),
        ] {
            page.keys(keys).see(expected).settle();
            assert_eq!(page.run(&format!("{FINISH}{count_rows}")), rows, "{expected}");
            assert_eq!(page.run(hidden_height), 0, "{expected}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn what_is_behind_more_is_in_reach_and_folds_away_once_it_is_used() {
    for device in [PHONE, Device::Phone(640, 360)] {
        let server = Sandbox::new().serve("--no-save");
        let page = Browser::open(server.port, COUNTING_LEVEL, device);
        for (label, expected) in [("restart", "Took back"), ("give up", "Yes, give up")] {
            assert!(!page.press("+1").see("8 presses left").text().contains("Give up"));
            page.press("More").see("Give up").settle();
            assert_eq!(misfits(&page, ".tucked button"), json!([]));
            page.tap(&[label]).see(expected);
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_days_card_neither_wraps_nor_overflows() {
    let sandbox = Sandbox::new();
    // These two games have the longest rows.
    for game in ["guess", "guess --mode digits"] {
        sandbox.follow_hints(&format!("{game} --date 2025-09-29"));
    }
    for game in ["calc", "make24", "countdown"] {
        sandbox.run(&format!("{game} --date 2025-09-29"), "give up\n");
    }
    sandbox.open_score_file().execute("UPDATE attempts SET seconds = 3599", []).unwrap();
    let server = sandbox.serve("");
    let page = Browser::open(server.port, "/today?date=2025-09-29", PHONE);
    page.see("29 September 2025, late").see("Bulls and Cows 59:59, ");
    let lines = page.run(
        "const card = document.querySelector('#share');
         const range = new Range();
         range.selectNodeContents(card);
         const end = card.getBoundingClientRect().right - parseFloat(getComputedStyle(card).paddingRight);
         const boxes = [...range.getClientRects()];
         return [new Set(boxes.map((it) => it.top)).size, boxes.filter((it) => it.right > end).length]",
    );
    assert_eq!(lines, json!([6, 0]), "the lines, and those that are too long");
}

#[test]
#[ignore = "needs Chromium"]
fn a_double_tap_is_one_move_except_on_a_keypad_and_presses_nothing_on_the_next_page() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let page = Browser::open(server.port, COUNTING_LEVEL, PHONE);
    page.tap(&["+1"; 2]).settle().see("7 presses left");
    page.tap(&["+1"; 16]).settle().see("You win, in 9 presses");

    page.go("/play/guess?seed=7").tap(&["49", "50", "50"]).settle().see("Guess 1 of 5");
    page.tap(&["Guess 50", "Guess 50"]).settle().see("Guess 2 of 5").see("between 14 and 29");
    page.tap(&["15"]).tap(&["Guess 15", "Guess 15"]).settle().see("You win");
    page.tap(&["next game", "next game"]).settle().see("Guess 1 of 5");

    page.go("/play/guess?max=20&seed=7").tap(&["10"]).see("Guess 10").see("Guess 1 of 5");
    let typed = || page.run("return document.querySelector('.guesses .open').textContent.trim()");
    page.go("/play/guess?mode=digits").keys("1234").wait_for("four digits", || typed() == "1234");
    page.settle().tap(&["⌫"; 3]).settle();
    assert_eq!(typed(), "1");

    page.go("/play/make24?numbers=1+2+3+4").tap(&["1", "1", "+", "2"]).see("1 + 2 = 3.");
    page.go("/").tap(&["Calculator", "Calculator"]).settle().see("Tap the keys");
    assert_eq!(sandbox.stored("moves"), json!(["+1 +1 +1 +1 +1 +1 +1 +1 +1", "50 15"]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_controls_keep_their_places_at_a_dead_end() {
    let server = Sandbox::new().serve("--no-save");
    let page = Browser::open(server.port, "/play/calc?level=1", PHONE);
    let places = "return [...document.querySelectorAll('.controls > *')]
        .map((it) => [it.innerText, it.offsetLeft, it.offsetTop])";
    let before = page.run(places);
    page.keys("aa").see("A dead end").see("Restart").see("Skip level");
    assert_eq!(page.run(places), before);
    assert_eq!(misfits(&page, "button, .messages p"), json!([]));
}

#[test]
#[ignore = "needs Chromium"]
fn play_survives_a_stalled_request_a_dropped_one_and_a_lost_answer() {
    let server = Sandbox::new().serve("--no-save");
    let relay = Relay::to(server.port);
    let page = Browser::open(relay.port, COUNTING_LEVEL, PHONE);

    relay.set(Quality::Stalled);
    for label in ["+1", "+1", "hint", "undo"] {
        page.tap(&[label]);
    }
    assert_eq!(page.run("return document.querySelector('.keys .pressed') !== null"), true);
    relay.set(Quality::Good);
    page.settle().see("7 presses left").see("+1 turns 1 into 2.");

    for (quality, expected) in [(Quality::Dead, "2 into 3."), (Quality::LosesAnswers, "3 into 4.")]
    {
        relay.set(quality);
        page.tap(&["+1"]).see("The connection is lost");
        relay.set(Quality::Good);
        let text = page.see(expected).settle().text();
        assert!(!text.contains("connection") && !text.contains("out of date"), "{text}");
    }

    relay.set(Quality::Stalled);
    page.keys("aaa");
    relay.set(Quality::Good);
    page.see("2 presses left");

    // Keys that wait for their turn stay ahead of those that reach the box.
    page.go("/play/guess?seed=7&guesses=9");
    relay.set(Quality::Stalled);
    page.keys("h20\n30\n").run("document.querySelector('#line').focus()");
    page.keys("40\n");
    relay.set(Quality::Good);
    page.see("Guess 4 of 9").see("Not 40.");

    page.go("/difficulty");
    relay.set(Quality::Stalled);
    page.tap(&["Presses down"; 4]);
    relay.set(Quality::Good);
    page.settle().see("Score by presses (▲ 1)");
}

#[test]
#[ignore = "needs Chromium"]
fn an_old_browser_plays_and_shares_by_whatever_means_it_has() {
    let mut sandbox = Sandbox::new();
    sandbox.time = "2027-01-03T12:00Z".parse().ok();
    let server = sandbox.serve("--no-save");
    let page = Browser::open(server.port, "/play/calc?start=0&target=1&ops=1&buttons=%2B1", PHONE);
    page.run(
        "window.FormData = class extends FormData { constructor(form) { super(form) } };
         navigator.share = async ({ text }) => { window.shared = text }",
    );
    page.press("+1").see("You win").press("share");
    assert_eq!(page.run("return window.shared"), "numgames: Calculator\nI won in 0:00 🟩");

    page.run(
        "navigator.share = undefined; delete Navigator.prototype.clipboard;
         document.execCommand = () => false",
    );
    page.press("share").see("I won in 0:00").see("The text is selected");
}

#[test]
#[ignore = "needs Chromium"]
fn the_estimators_curve_and_verdict_are_in_view_with_each_field() {
    let hidden = "
        const isInView = (it) => {
            const { left, top, width, bottom } = it.getBoundingClientRect();
            return [top + 4, bottom - 4].every((y) => it.contains(document.elementFromPoint(left + width / 2, y)));
        };
        const fields = [...document.querySelectorAll('.typed-in input, .offered button')];
        return fields.flatMap((field) => {
            field.scrollIntoView({ block: 'nearest' });
            const parts = [field, document.querySelector('.plot svg'), document.querySelector('.side p')];
            return parts.filter((it) => !isInView(it)).map((it) => `${field.id} ${it.tagName}`);
        });";
    let server = Sandbox::new().serve("--no-save");
    for device in [PHONE, Device::Phone(640, 360)] {
        let page = Browser::open(server.port, "/difficulty?ops=4&buttons=%2B5+x2", device);
        assert_eq!(page.see("spare move").run(hidden), json!([]));
        page.go("/difficulty?buttons=%2B5+x2+zzzz");
        assert_eq!(page.see("zzzz").run(hidden), json!([]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_text_that_scrolls_shows_it_until_its_end() {
    let server = Sandbox::new().serve("--no-save");
    let level =
        "/play/calc?start=1&target=47&ops=4&buttons=7+Reverse+Mirror+SUM+Store+Inv10&portal=4to1";
    let page = Browser::open(server.port, level, PHONE);
    let has_sign = || page.run("return document.querySelector('.notes[data-more=below]') !== null");
    page.wait_for("sign", || has_sign() == true);
    page.run("document.querySelector('.notes').scrollTop = 9999");
    page.wait_for("end", || has_sign() == false);
}
