//! A seed or a date gives the same puzzle in every version, since packs and codes rest on that.
//! The moves that a seed gives in `guess` and `lame` are guarded in their own files.

use insta::assert_snapshot;

use crate::support::{lines_starting, output};

fn dealt(game: &str, flags: impl Iterator<Item = String>) -> String {
    let line = |flags| {
        let played = output(&format!("{game} {flags}"), "give up\n");
        let puzzle =
            ["Share this", "The number was"].map(|it| lines_starting(&played, it).concat());
        format!("{flags}: {}\n", puzzle.concat())
    };
    flags.map(line).collect()
}

/// Returns the flags for a week of dates, since the grade follows the weekday.
fn dates() -> impl Iterator<Item = String> {
    (14..=20).map(|day| format!("--date 2026-09-{day}"))
}

fn seeds(flags: &'static [&str]) -> impl Iterator<Item = String> {
    let seeds = [0, 1, 7, 42, 20_261_225, u64::MAX];
    flags.iter().flat_map(move |flags| seeds.map(|seed| format!("{flags} --seed {seed}")))
}

const GRADES: &[&str] = &["", "--grade easy", "--grade medium", "--grade hard", "--grade expert"];

#[test]
fn calc() {
    assert_snapshot!(dealt("calc", seeds(GRADES).chain(dates())));
}

#[test]
fn make24() {
    let decks = seeds(&["--max 6", "--no-fractions", "--max 9 --no-fractions --grade hard"]);
    assert_snapshot!(dealt("make24", seeds(GRADES).chain(dates()).chain(decks)));
}

#[test]
fn guess() {
    assert_snapshot!(dealt("guess", seeds(&["--mode high-low", "--mode blind"]).chain(dates())));
}

#[test]
fn digits() {
    assert_snapshot!(dealt("guess --mode digits", seeds(&[""]).chain(dates())));
}

#[test]
fn countdown() {
    let large = seeds(&["--large 0", "--large 4 --grade easy"]);
    assert_snapshot!(dealt("countdown", seeds(GRADES).chain(dates()).chain(large)));
}
