//! A class of a hundred on loopback, each pupil moving as fast as the server answers.

use std::sync::Barrier;
use std::time::Instant;
use std::{fs, thread};

use crate::Bench;
use crate::http::{self, Client, Server, between};
use crate::measure::percentile;

const PUPILS: usize = 100;
const ROUNDS: [&str; 5] = [
    "guess Classic",
    "lame Race to 20, pupils start",
    "calc Hard",
    "make24 Expert",
    "guess Higher or lower",
];

#[derive(Default)]
struct Times {
    /// The seconds of each move, from sending the post to reading the page that it leads to.
    moves: Vec<f64>,
    style_sheet: Vec<f64>,
    lost_moves: usize,
}

impl Bench {
    pub fn web(&mut self) {
        let folder = self.folder.path().join("web");
        let mut command = self.numgames("web --port 0 --share");
        command.env("NUMGAMES_DATA_DIR", &folder);
        let server = Server::start(command);
        let mut teacher = server.teacher();
        let mut pupils: Vec<_> =
            (0..PUPILS).map(|_| (server.pupil("Pupil"), Times::default())).collect();
        for round in ROUNDS {
            let page = teacher.get("/class");
            teacher.submit(&page, &[("start", round), ("seed", "7")]);
            let start = Barrier::new(PUPILS);
            thread::scope(|scope| {
                for (client, times) in &mut pupils {
                    scope.spawn(|| {
                        start.wait();
                        follow_hints(client, times);
                    });
                }
            });
        }

        let on_board = teacher.get("/class/results.csv").body.matches(",won,").count();
        let file = rusqlite::Connection::open(folder.join("scores.db")).unwrap();
        let stored: u32 = file
            .query_row("SELECT count(*) FROM attempts WHERE outcome NOT NULL", [], |row| row.get(0))
            .unwrap();
        let lost_results = 2 * PUPILS * ROUNDS.len() - on_board - stored as usize;
        let lost_moves: usize = pupils.iter().map(|(_, times)| times.lost_moves).sum();
        self.report(
            "100 pupils: moves and results lost",
            (lost_moves + lost_results) as f64,
            ..=0.0,
        );

        let slowest = |times: fn(&Times) -> &Vec<f64>| {
            percentile(pupils.iter().flat_map(|(_, it)| times(it)).copied().collect(), 99)
        };
        let ratio = slowest(|it| &it.moves) / slowest(|it| &it.style_sheet);
        self.report("a move, in times the style sheet: 99th percentiles", ratio, ..=20.0);
        let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
        let kib: f64 = between(&status, "VmHWM:", "kB").unwrap().trim().parse().unwrap();
        self.report("the server: MiB", kib / 1024.0, ..64.0);
    }
}

fn follow_hints(client: &mut Client, times: &mut Times) {
    let mut page = client.get("/round");
    while !page.body.contains("You win") {
        let hint = between(&page.body, "<p class=\"hint\">Try ", ": ").map(http::text_of);
        let started = Instant::now();
        page = client.submit(&page, &[("line", hint.as_deref().unwrap_or("hint"))]);
        times.moves.push(started.elapsed().as_secs_f64());
        if page.status != 200 || page.body.contains("class=\"refusal\"") {
            times.lost_moves += 1;
            return;
        }
        let started = Instant::now();
        assert_eq!(client.get("/style.css").status, 200);
        times.style_sheet.push(started.elapsed().as_secs_f64());
    }
}
