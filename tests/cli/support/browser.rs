//! Headless Chromium, with a mouse and keys or as a phone.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions, PointerAction, TouchActions};
use fantoccini::wd::WindowHandle;
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::runtime::Runtime;

use super::TIMEOUT;
use super::http::{self, between};

const ENTER: char = '\u{e007}';

/// A pause after which the pages no longer take a second tap for part of a double tap.
const DOUBLE_TAP_PAUSE: Duration = Duration::from_millis(750);

#[derive(Clone, Copy)]
pub enum Device {
    /// A computer with a mouse and keys, and a window of this width.
    Desktop(u32),
    /// A touch screen of this width and height.
    Phone(u32, u32),
}

pub const PHONE: Device = Device::Phone(360, 640);

/// The address of a level on which each press changes the display, and none is wrong.
pub const COUNTING_LEVEL: &str = "/play/calc?start=0&target=9&ops=9&buttons=%2B1";

pub struct Browser {
    /// The start of every URL, to which a path is appended.
    origin: String,
    driver: Child,
    driver_port: u16,
    runtime: Runtime,
    client: Client,
}

pub fn offline_page() -> PathBuf {
    let page = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("numgames.html");
    assert!(page.is_file(), "run `cargo page` first");
    page
}

/// Starts chromedriver, and returns its process and its port, or `None` if it exits at once.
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
    pub fn open(port: u16, path: &str, device: Device) -> Self {
        Self::at(format!("http://127.0.0.1:{port}"), path, device)
    }

    /// Opens the offline page, which `cargo page` must have built.
    pub fn offline(path: &str, device: Device) -> Self {
        Self::at(format!("file://{}#", offline_page().display()), path, device)
    }

    pub fn at(origin: String, path: &str, device: Device) -> Self {
        // The driver picks a port that is free for IPv6, and exits if that one is taken for IPv4.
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
        let options = match device {
            Device::Desktop(_) => json!({ "args": args }),
            Device::Phone(width, height) => {
                let screen = json!({ "width": width, "height": height, "touch": true });
                json!({ "args": args, "mobileEmulation": { "deviceMetrics": screen } })
            }
        };
        let mut builder = ClientBuilder::new(HttpConnector::new());
        builder.capabilities([("goog:chromeOptions".to_owned(), options)].into_iter().collect());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let client = runtime.block_on(builder.connect(&format!("http://127.0.0.1:{port}")));
        let browser = Self {
            origin,
            driver,
            driver_port: port.parse().unwrap(),
            runtime,
            client: client.unwrap(),
        };
        if let Device::Desktop(width) = device {
            browser.runtime.block_on(browser.client.set_window_size(width, 900)).unwrap();
        }
        browser.go(path);
        browser
    }

    pub fn go(&self, path: &str) -> &Self {
        self.runtime.block_on(self.client.goto(&format!("{}{path}", self.origin))).unwrap();
        self
    }

    pub fn back(&self) -> &Self {
        self.runtime.block_on(self.client.back()).unwrap();
        self
    }

    pub fn forward(&self) -> &Self {
        self.runtime.block_on(self.client.forward()).unwrap();
        self
    }

    pub fn reload(&self) -> &Self {
        self.runtime.block_on(self.client.refresh()).unwrap();
        self
    }

    /// Opens another tab, and returns the one that was in front.
    pub fn new_tab(&self, path: &str) -> WindowHandle {
        let tab = self.runtime.block_on(self.client.new_window(true)).unwrap().handle;
        let left = self.switch_to(tab);
        self.go(path);
        left
    }

    /// Brings a tab to the front, and returns the one that was there.
    pub fn switch_to(&self, tab: WindowHandle) -> WindowHandle {
        let left = self.runtime.block_on(self.client.window()).unwrap();
        self.runtime.block_on(self.client.switch_to_window(tab)).unwrap();
        left
    }

    /// Picks a file for the input that has this name.
    #[track_caller]
    pub fn pick(&self, name: &str, file: &Path) -> &Self {
        let selector = format!("[name={name}]");
        let pick = async || {
            let input = self.client.find(Locator::Css(&selector)).await?;
            input.send_keys(file.to_str().unwrap()).await
        };
        self.wait_for(&selector, || self.runtime.block_on(pick()).is_ok())
    }

    #[allow(dead_code, reason = "the benchmark uses it")]
    pub fn throttle(&self, rate: u32) {
        self.devtools("Emulation.setCPUThrottlingRate", json!({ "rate": rate }));
    }

    pub fn set_time_zone(&self, name: &str) -> &Self {
        self.devtools("Emulation.setTimezoneOverride", json!({ "timezoneId": name }));
        self
    }

    pub fn force_colours(&self) -> &Self {
        let features = json!([{ "name": "forced-colors", "value": "active" }]);
        self.devtools("Emulation.setEmulatedMedia", json!({ "features": features }));
        self
    }

    /// Runs the script in each page from now on, before the page's own.
    pub fn preload(&self, script: &str) -> &Self {
        self.devtools("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
        self
    }

    fn devtools(&self, command: &str, params: Value) {
        self.post_to_driver("goog/cdp/execute", json!({ "cmd": command, "params": params }));
    }

    fn post_to_driver(&self, path: &str, body: Value) -> Value {
        let session = self.runtime.block_on(self.client.session_id()).unwrap().unwrap();
        let path = format!("/session/{session}/{path}");
        let answer =
            http::Client::new(self.driver_port).request("POST", &path, &[], &body.to_string());
        assert_eq!(answer.status, 200, "{}", answer.body);
        serde_json::from_str::<Value>(&answer.body).unwrap()["value"].take()
    }

    /// Checks that the console shows no error. The HTTP status of a refused request does not count.
    #[track_caller]
    pub fn assert_no_errors(&self) {
        let log = self.post_to_driver("se/log", json!({ "type": "browser" }));
        let is_error = |entry: &&Value| entry["level"] == "SEVERE" && entry["source"] != "network";
        let errors: Vec<_> = log.as_array().unwrap().iter().filter(is_error).collect();
        assert!(errors.is_empty(), "{errors:?}");
    }

    /// From now on, acts in the page's first frame.
    pub fn enter_frame(&self) -> &Self {
        self.runtime.block_on(self.client.enter_frame(0)).unwrap();
        self
    }

    pub fn text(&self) -> String {
        let script = "return [...document.querySelectorAll('#page, #toast, .banner:not([hidden])')]
            .map((it) => it.innerText).join(' ')";
        self.run(script).as_str().unwrap().to_owned()
    }

    pub fn run(&self, script: &str) -> Value {
        self.runtime.block_on(self.client.execute(script, Vec::new())).unwrap()
    }

    #[track_caller]
    pub fn wait_for(&self, what: &str, is_done: impl Fn() -> bool) -> &Self {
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

    /// Waits for `text`, and checks that the page is no wider than the window.
    #[track_caller]
    pub fn see(&self, text: &str) -> &Self {
        self.wait_for(text, || self.text().contains(text));
        assert_eq!(
            self.run(
                "return document.documentElement.scrollWidth <= document.documentElement.clientWidth"
            ),
            true,
            "{text}"
        );
        self
    }

    /// Clicks the element at `xpath`, and tries again if the page changes under the click.
    #[track_caller]
    pub fn click(&self, xpath: &str) -> &Self {
        self.settle();
        // The driver would not scroll to what is in the window, but under the footer.
        self.run(&format!(
            "document.evaluate({xpath:?}, document).iterateNext()?.scrollIntoView({{ block: 'center' }})"
        ));
        let click = async || self.client.find(Locator::XPath(xpath)).await?.click().await;
        self.wait_for(xpath, || self.runtime.block_on(click()).is_ok())
    }

    #[track_caller]
    pub fn press(&self, label: &str) -> &Self {
        self.click(&button(label))
    }

    /// Waits until no request is pending, and then until a new tap would count as one of its own.
    pub fn settle(&self) -> &Self {
        self.wait_for("answer", || self.run("return !document.querySelector('.busy')") == true);
        sleep(DOUBLE_TAP_PAUSE);
        self
    }

    /// Touches the middle of each button in turn, where it is now, and waits for nothing.
    #[track_caller]
    pub fn tap(&self, labels: &[&str]) -> &Self {
        let mut finger = TouchActions::new("finger".to_owned());
        for label in labels {
            let found = self.runtime.block_on(self.client.find(Locator::XPath(&button(label))));
            let (x, y, width, height) = self.runtime.block_on(found.unwrap().rectangle()).unwrap();
            let (x, y) = (x + width / 2.0, y + height / 2.0);
            finger = finger
                .then(PointerAction::MoveTo { duration: Some(Duration::ZERO), x, y })
                .then(PointerAction::Down { button: 0 })
                .then(PointerAction::Up { button: 0 })
                .then(PointerAction::Pause { duration: Duration::from_millis(60) });
        }
        self.runtime.block_on(self.client.perform_actions(finger)).unwrap();
        self
    }

    #[track_caller]
    pub fn fill(&self, label: &str, text: &str) -> &Self {
        self.click(&format!("//label[text()='{label}']")).keys(text)
    }

    /// Types the keys, without waiting for the page between them. A line break is Enter.
    pub fn keys(&self, keys: &str) -> &Self {
        let keys = keys.chars().map(|key| if key == '\n' { ENTER } else { key });
        let actions = keys.flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        let actions = actions.fold(KeyActions::new("keys".to_owned()), KeyActions::then);
        self.runtime.block_on(self.client.perform_actions(actions)).unwrap();
        self
    }
}

fn button(label: &str) -> String {
    format!(
        "(//button | //a | //summary)[text()='{label}' or .//span[text()='{label}'] or @aria-label='{label}']"
    )
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.runtime.block_on(self.client.clone().close());
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
