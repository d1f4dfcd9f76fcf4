//! A year's mark book in the server, and one with ten times the packs.

use std::hash::Hasher;
use std::time::Instant;

use data_encoding::BASE32_NOPAD;
use fnv::FnvHasher;
use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec;

use crate::Bench;
use crate::http::{Server, between};
use crate::measure::{percentile, seconds_of_true};
use crate::packs::{PUZZLES, Pupil};

const PUPILS: usize = 35;
const PACKS: usize = 40;
const PUZZLES_PER_PACK: usize = 10;

impl Bench {
    pub fn mark_book(&mut self) {
        let [usual, large] = [PACKS, 10 * PACKS].map(|packs| self.open_book(packs));
        let true_time = seconds_of_true();
        self.report(
            "a mark book of 35 pupils and 40 packs, in times true",
            usual[0] / true_time,
            ..=100.0,
        );
        self.report("400 packs, in times 40", large[0] / usual[0], ..=12.0);
        self.report("one pack's grid, in times true", usual[1] / true_time, ..=100.0);
        self.report("a pupil's 40 packs, in times true", usual[2] / true_time, ..=400.0);
    }

    /// Fills a book, and returns the seconds that a new server takes for the book, a pack and a pupil.
    fn open_book(&self, packs: usize) -> [f64; 3] {
        let serve = || {
            let mut command = self.numgames("web --port 0");
            command.env("NUMGAMES_DATA_DIR", self.folder.path().join(format!("book-{packs}")));
            Server::start(command)
        };
        let names: Vec<_> = (0..PUPILS).map(|number| format!("Zoë{number} Lee")).collect();
        let server = serve();
        let teacher = &mut server.client();
        let book = teacher.post("/marks", &[("class", "5B"), ("names", &names.join("\n"))]).path;
        for week in 0..packs {
            let line = |index| {
                format!(
                    "{} --seed {}\n",
                    PUZZLES[(week + 7 * index) % PUZZLES.len()],
                    100 * week + index
                )
            };
            let text = format!(
                "Title: Week {week}\n{}",
                String::from_iter((0..PUZZLES_PER_PACK).map(line))
            );
            teacher.post("/packs", &[("text", &text)]);
            let play = self.numgames(&format!("play '{}' --no-save", self.file("week.txt", text)));
            let code = Pupil::new(week as u64).hand_in(play);
            let codes: String = names.iter().map(|name| renamed(&code, name)).collect();
            teacher.post(&book, &[("codes", &codes)]).shows("new work from 35");
        }
        let page = teacher.get(&book).body;
        let pack = format!(
            "{book}/{}",
            between(&page, &format!("col\"><a href=\"{book}/"), "\"").unwrap()
        );
        server.stop();
        [book.clone(), pack, format!("{book}/pupils/1")].map(|path| {
            let time = |_| {
                let server = serve();
                let started = Instant::now();
                assert_eq!(server.client().get(&path).status, 200);
                started.elapsed().as_secs_f64()
            };
            percentile(
                (0..if packs == PACKS || path == book { 11 } else { 1 }).map(time).collect(),
                50,
            )
        })
    }
}

/// Returns the code with the same moves under another name.
fn renamed(line: &str, name: &str) -> String {
    let bytes = BASE32_NOPAD.decode(between(line, "NGQ1-", "-").unwrap().as_bytes()).unwrap();
    let text = String::from_utf8(decompress_to_vec(&bytes[..bytes.len() - 4]).unwrap()).unwrap();
    let (pack, attempts) = (text.split(' ').next().unwrap(), text.split_once('\n').unwrap().1);
    let mut bytes = compress_to_vec(format!("{pack} {name}\n{attempts}").as_bytes(), 6);
    let mut hasher = FnvHasher::default();
    hasher.write(&bytes);
    bytes.extend((hasher.finish() as u32).to_be_bytes());
    format!("NGQ1-{}-NGQZ\n", BASE32_NOPAD.encode(&bytes))
}
