//! `results` on large mailboxes, and on a small zip file that unpacks to gigabytes.

use std::fs::{self, File};
use std::io::{self, Read};
use std::process::Command;

use data_encoding::BASE64_MIME;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::Bench;
use crate::measure::{medians, peak_mib, stdout, time_relative_to_true};

const PACK: &str = include_str!("../../tests/fixtures/homework.txt");
const CODES: &str = include_str!("../../tests/fixtures/codes-v1.txt");

impl Bench {
    /// Writes a mailbox of this size, and returns the command that reads it. Each mail has the codes
    /// among many words, and every tenth has a photo.
    fn mailbox(&self, mib: usize, word: &str) -> impl Fn() -> Command + use<'_> {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let photo = BASE64_MIME.encode(&Vec::from_iter((0..50_000).map(|_| rng.random::<u8>())));
        let words = format!("We did the homework in a {word} after school.\n").repeat(200);
        let mail = |number: usize| {
            format!(
                "From a@example.org Sat Jan  2 09:00:00 2027\nFrom: {number}@example.org\n\
                 Content-Type: multipart/mixed; boundary=b\n\n--b\nContent-Type: text/plain; charset=utf-8\n\n\
                 {words}{CODES}\n--b\nContent-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n{}--b--\n\n",
                if number.is_multiple_of(10) { &photo } else { "" }
            )
        };
        let ten: String = (0..10).map(mail).collect();
        self.results_of(
            &format!("{mib}-{word}.mbox"),
            ten.repeat((mib << 20) / ten.len()).as_bytes(),
        )
    }

    fn results_of(&self, name: &str, bytes: &[u8]) -> impl Fn() -> Command + use<'_> {
        let (pack, file) = (self.folder.path().join("homework.txt"), self.folder.path().join(name));
        fs::write(&pack, PACK).unwrap();
        fs::write(&file, bytes).unwrap();
        move || {
            let mut command = self.numgames("results");
            command.args([&pack, &file]);
            command
        }
    }

    fn zip_of_zeros(&self, gib: u64) -> Vec<u8> {
        let path = self.folder.path().join("zeros");
        let mut zip = ZipWriter::new(File::create(&path).unwrap());
        zip.start_file("zeros", SimpleFileOptions::default()).unwrap();
        io::copy(&mut io::repeat(0).take(gib << 30), &mut zip).unwrap();
        zip.finish().unwrap();
        fs::read(path).unwrap()
    }

    pub fn mail(&mut self) {
        let (accented, plain, small) =
            (self.mailbox(100, "café"), self.mailbox(100, "cafe"), self.mailbox(10, "café"));
        assert_eq!(stdout(accented()), stdout(self.results_of("codes", CODES.as_bytes())()));
        let (with, without) = medians(3, &accented, plain);
        let (larger, smaller) = medians(3, &accented, small);
        let memory = peak_mib(&accented());
        let zeros = self.results_of("zeros.zip", &self.zip_of_zeros(2));
        let refusal = time_relative_to_true(21, 50, |_| zeros());
        drop((accented, zeros));
        self.report("a 100 MiB mailbox with accents, in times one without", with / without, ..=1.5);
        self.report("ten times the mail, in times the time", larger / smaller, ..=12.0);
        self.report("that mailbox: MiB", memory, ..=500.0);
        self.report("refusing a zip of 2 GiB of zeros, in times `true`", refusal, ..=100.0);
    }
}
