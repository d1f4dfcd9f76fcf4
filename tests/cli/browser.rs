//! The pages and their script in headless Chromium: `cargo test --test cli -- --ignored`.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use fantoccini::actions::{InputSource, KeyAction, KeyActions};
use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::json;
use tokio::runtime::Runtime;

use crate::support::http::{Server, between};
use crate::support::{Sandbox, TIMEOUT};

const ENTER: char = '\u{e007}';

struct Browser {
    driver: Child,
    runtime: Runtime,
    client: Client,
}

/// Gives its port too.
fn start_driver() -> Option<(Child, String)> {
    let mut command = Command::new("chromedriver");
    command.arg("--port=0").stdout(Stdio::piped());
    let mut driver = command.spawn().expect("chromedriver is on PATH");
    let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
    let port = lines.find_map(|it| between(&it, "successfully on port ", ".").map(str::to_owned));
    if port.is_none() {
        driver.wait().unwrap();
    }
    Some(driver).zip(port)
}

impl Browser {
    fn open(server: &Server, path: &str, width: u32) -> Self {
        // It picks a port that is free for IPv6, and exits if that one is taken for IPv4.
        let (driver, port) = (0..5).find_map(|_| start_driver()).expect("chromedriver starts");

        let mut args = vec![
            "--headless",
            "--disable-gpu",
            "--disable-dev-shm-usage",
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ];
        // As root, Chromium will not start with its sandbox.
        #[cfg(unix)]
        args.extend(rustix::process::geteuid().is_root().then_some("--no-sandbox"));
        let screen = json!({ "deviceMetrics": { "width": width, "height": 900, "touch": false } });
        let options = json!({ "args": args, "mobileEmulation": screen });
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([("goog:chromeOptions".to_owned(), options)].into_iter().collect());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}")));
        let browser = Self { driver, runtime, client: client.unwrap() };
        browser.go(server, path);
        browser
    }

    fn go(&self, server: &Server, path: &str) -> &Self {
        self.runtime
            .block_on(self.client.goto(&format!("http://127.0.0.1:{}{path}", server.port)))
            .unwrap();
        self
    }

    fn run(&self, script: &str) -> serde_json::Value {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap()
    }

    #[track_caller]
    fn wait_for(&self, what: &str, is_done: impl Fn() -> bool) -> &Self {
        let deadline = Instant::now() + TIMEOUT;
        while !is_done() {
            assert!(
                Instant::now() < deadline,
                "no {what} in {}",
                self.run("return document.body.innerText")
            );
        }
        self
    }

    /// Also checks that the page is no wider than the window.
    #[track_caller]
    fn see(&self, text: &str) -> &Self {
        let shown = || self.run("return document.querySelector('#page').innerText");
        self.wait_for(text, || shown().as_str().unwrap().contains(text));
        assert_eq!(
            self.run("return document.documentElement.scrollWidth <= screen.width"),
            true,
            "{text}"
        );
        self
    }

    /// Tries again if the page changes under the click.
    #[track_caller]
    fn click(&self, xpath: &str) -> &Self {
        let click = async || self.client.find(Locator::XPath(xpath)).await?.click().await;
        self.wait_for(xpath, || self.runtime.block_on(click()).is_ok())
    }

    #[track_caller]
    fn press(&self, label: &str) -> &Self {
        self.click(&format!("//button[text()='{label}' or span[text()='{label}']]"))
    }

    #[track_caller]
    fn fill(&self, label: &str, text: &str) -> &Self {
        self.click(&format!("//label[text()='{label}']")).keys(text)
    }

    /// Without waiting for the page between them. A line break is Enter.
    fn keys(&self, keys: &str) -> &Self {
        let keys = keys.chars().map(|key| if key == '\n' { ENTER } else { key });
        let actions = keys.flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        let actions = actions.fold(KeyActions::new("keys".to_owned()), KeyActions::then);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
        self
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn every_game_is_played_by_keys_and_by_clicks_without_a_reload() {
    for width in [360, 1280] {
        let sandbox = Sandbox::new();
        let server = sandbox.serve("");
        let page = Browser::open(&server, "/guess", width);
        page.run("window.isFirstLoad = true");

        page.fill("Seed", "7\n")
            .see("Guess 1")
            .keys("50\n")
            .see("Not 50.")
            .press("15")
            .see("You win");
        page.keys("v")
            .see("The ranges")
            .keys("t")
            .see("The trick")
            .keys(&Key::Right)
            .see("(1) 100 numbers");
        page.keys(&Key::Escape).see("You win").keys(&Key::Escape).see("Last game");

        page.press("Got It").see("Your move").keys("1").see("You take").keys("Gy").see("You lose");
        page.press("home").press("Campaign").see("Pick any level").keys("\n").see("Target 30");
        page.keys("abu").see("Took back").press("x5").see("You win").press("map").press("home");
        page.press("Estimator").fill("Buttons", "+5 x2").see("Solvable in 3 presses");
        assert_eq!(page.run("return window.isFirstLoad"), true);

        page.go(&server, "/make24").fill("Numbers", "1 2 3 4\n").see("Pick a number");
        page.keys("a+b+c").see("3 + 3 = 6.");
        page.runtime.block_on(page.client.back()).unwrap();
        page.see("Make 24: options").runtime.block_on(page.client.forward()).unwrap();
        page.see("Pick a number").runtime.block_on(page.client.refresh()).unwrap();
        page.press("6").see("6 ...").press("×").see("6 x ...").press("4").see("You win");
        assert_eq!(sandbox.stored("moves"), json!(["50 15", "1", "+6 x5", "1+2 3+3 6x4"]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn sums_and_labels_are_typed_and_the_days_card_is_copied() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("");
    let page = Browser::open(&server, "/play/make24?numbers=1+11+12+13", 360);
    page.press("12").see("12 ...").keys("13-12").see("13-12").keys(&Key::Backspace).keys("1\n");
    page.see("13 - 11 = 2.").keys("*1*12\n\n").see("You win");
    page.go(&server, "/play/calc?start=1&target=47&ops=2&buttons=%2B3+7");
    page.keys("7+3").see("A dead end").keys("R").see("Took back").keys("+37").see("You win");
    assert_eq!(sandbox.stored("moves"), json!(["13-11 2x1 2x12", "+3 7"]));

    page.go(&server, "/difficulty").see("one of these keypads").fill("Ops", "a").see("Target 50");
    page.go(&server, "/").keys("t");
    for game in ["Find my number, ", "Calculator, ", "Make 24, "] {
        page.see(game).keys("gy").see("You lose").keys("\n");
    }
    page.see("The next games come").keys("c").see("Copied.");
}

#[test]
#[ignore = "needs Chromium"]
fn a_class_of_two_plays_a_round_and_every_page_follows_by_itself() {
    let sandbox = Sandbox::new();
    let server = sandbox.serve("--share");
    let teacher = Browser::open(&server, &server.links[1], 1280);
    let [lucky, wise] = [360, 800].map(|width| Browser::open(&server, &server.links[0], width));
    lucky.fill("Your first name", "Ann\n").see("Hello, Ann!");
    wise.fill("Your first name", "Ann\n").see("Hello, Ann 2!");

    teacher.see("2 pupils so far").fill("Seed, to repeat a game", "7").press("Classic");
    lucky.see("Guess 1").press("15").see("You win");
    teacher.see("1 of 2 have finished");
    wise.see("Guess 1").keys("50\n").see("Not 50.").keys("15\n").see("You win");
    teacher.see("2 of 2 have finished").see("1\tAnn 2\t50%").press("Show the trick");
    lucky.see("the range finder leans").press("review").see("Your 15 was right");
    teacher.click("//button[@aria-label='Remove Ann']").see("1 of 1 have finished");
    lucky.see("Your first name");
}
