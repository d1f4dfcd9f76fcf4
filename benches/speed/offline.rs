//! The offline page in Chromium, against `numgames web` and against the binary.

use std::fs;

use crate::Bench;
use crate::browser::{Browser, PHONE};
use crate::http::Server;
use crate::measure::{percentile, seconds};

const RUNS: usize = 5;
const TAPS: usize = 4 * FRAME;

const COUNTING_LEVEL: &str = "/play/calc?start=0&target=999&ops=999&buttons=%2B1";

/// The milliseconds from one frame to the next.
const FRAME: usize = 17;

/// Returns the seconds from running a script to the first frame after the page has changed. The script
/// runs `delay` milliseconds after a frame.
fn time(page: &Browser, delay: usize, script: &str) -> f64 {
    let timed = page.run(&format!(
        "const pause = (go) => requestAnimationFrame(() => setTimeout(go, {delay}));
         return new Promise(pause).then(() => new Promise((resolve) => {{
             const started = performance.now();
             const painted = () => setTimeout(() => resolve(performance.now() - started));
             const watcher = new MutationObserver(() => {{
                 if (shownAt < started) return;
                 watcher.disconnect();
                 requestAnimationFrame(painted);
             }});
             watcher.observe(document.body, {{ childList: true, subtree: true }});
             {script};
         }}))"
    ));
    timed.as_f64().unwrap() / 1000.0
}

impl Bench {
    pub fn offline(&mut self) {
        let server = Server::start(self.numgames("web --port 0"));
        let pages = [
            Browser::offline(COUNTING_LEVEL, PHONE),
            Browser::open(server.port, COUNTING_LEVEL, PHONE),
        ];
        // Taps fall anywhere between two frames, as a person's do.
        let tap = |page: &Browser, run: usize| {
            time(page.see("left"), run % FRAME, "document.querySelector('.keys button').click()")
        };
        let (ours, served): (Vec<_>, Vec<_>) =
            (0..TAPS).map(|run| (tap(&pages[0], run), tap(&pages[1], run))).unzip();
        let ratio = percentile(ours, 50) / percentile(served, 50);
        self.report("offline: a tap, in times one through the server", ratio, ..=1.0);

        let [page, _] = pages;
        for (name, more) in [("deep", ""), ("deep, from one end only", " [+]0")] {
            let buttons = format!("+7 -3 x2 x3 /5{more}");
            let flags =
                [("start", "1"), ("target", "999983"), ("ops", "30"), ("buttons", &buttons)];
            let address = format!("/play/calc?{}", serde_urlencoded::to_string(flags).unwrap());
            let level =
                self.level_file("deep.csv", [format!("1,999983,30,{buttons}\n")].into_iter());
            let run = |_| {
                let (started, answered) =
                    ("const started = performance.now()", "performance.now() - started");
                let ours = page.run(&format!(
                    "{started}; return call({{ address: {address:?} }}).then(() => {answered})"
                ));
                (ours.as_f64().unwrap() / 1000.0, seconds(&mut self.rate(&level)))
            };
            let (ours, from_binary): (Vec<_>, Vec<_>) = (0..RUNS).map(run).unzip();
            let ratio = percentile(ours, 50) / percentile(from_binary, 50);
            self.report(&format!("offline: {name}, in times the binary"), ratio, ..=3.0);
        }

        for (slowdown, name) in [(1, "seconds"), (4, "seconds, throttled 4 times")] {
            page.throttle(slowdown);
            let start =
                |_| page.go("/").reload().see("Today").run("return shownAt").as_f64().unwrap();
            let first_screen = percentile((0..RUNS).map(start).collect(), 50) / 1000.0;
            self.report(&format!("offline: the first screen, in {name}"), first_screen, ..);
        }
        let bytes = fs::metadata(crate::browser::offline_page()).unwrap().len();
        self.report("offline: MB", bytes as f64 / 1e6, ..=2.5);
    }
}
