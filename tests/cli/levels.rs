//! `numgames levels`, checked against the brute-force calculator.

use std::collections::HashSet;

use crate::support::brute_force::Level;
use crate::support::{assert_refused, output, run};

const GRADES: [(&str, std::ops::Range<f64>); 4] = [
    ("easy", 0.0..5.0),
    ("medium", 5.0..8.0),
    ("hard", 8.0..11.0),
    ("expert", 11.0..f64::INFINITY),
];

/// Slack for the enumeration's own rounding, at a level of exactly 5, 8 or 11 bits.
const ROUNDING: f64 = 1e-9;

/// Runs `levels` with these flags, and returns each level with its name.
fn read_pack(flags: &str) -> Vec<(String, Level)> {
    let file = output(&format!("levels {flags}"), "");
    let has_chapters = flags.contains("--chapters");
    let last = if has_chapters { ",chapter" } else { "" };
    assert_eq!(file.lines().next(), Some(&*format!("name,start,target,ops,buttons,portal{last}")));
    let mut rows: Vec<_> = file.lines().skip(1).map(|line| line.split_once(',').unwrap()).collect();
    for (name, row) in rows.iter_mut().filter(|_| has_chapters) {
        let chapter = name.rsplit_once(' ').unwrap().0;
        *row = row.strip_suffix(&format!(",{chapter}")).unwrap();
    }
    assert!(!rows.is_empty(), "{flags}");
    let different: HashSet<_> = rows.iter().map(|(_, row)| row).collect();
    assert_eq!(different.len(), rows.len(), "a level is in the pack twice");
    rows.into_iter().map(|(name, row)| (name.to_owned(), Level::read(row))).collect()
}

/// Returns the levels of a pack with their bits, each checked by enumeration against every
/// guarantee.
fn fair_pack(flags: &str) -> Vec<(Level, f64)> {
    let pack: Vec<_> =
        read_pack(flags).into_iter().map(|(_, level)| (level.clone(), fair_bits(&level))).collect();
    assert!(pack.is_sorted_by(|a, b| a.1 <= b.1 + ROUNDING), "{flags}");
    pack
}

fn fair_bits(level: &Level) -> f64 {
    assert!(level.buttons.len() <= 5 && (2..=8).contains(&level.ops), "{level:?}");
    assert_eq!(level.shortest_solutions()[0].labels.len(), level.ops, "{level:?}");
    assert!(level.unneeded().is_empty(), "{level:?} does not need {:?}", level.unneeded());
    level.bits().unwrap() + ROUNDING
}

#[test]
fn every_level_is_fair_and_of_the_grade_asked_for() {
    for (grade, bits_of_grade) in GRADES {
        for seed in 0..12 {
            let pack = fair_pack(&format!("--grade {grade} --count 10 --seed {seed}"));
            assert_eq!(pack.len(), 10);
            assert!(pack.iter().all(|(_, bits)| bits_of_grade.contains(bits)), "{grade} {seed}");
        }
    }
}

#[test]
fn the_usual_pack_climbs_through_the_grades_with_variety_and_small_numbers() {
    for seed in 0..5 {
        let pack = fair_pack(&format!("--seed {seed}"));
        assert_eq!(
            GRADES.map(|(_, range)| pack.iter().filter(|(_, bits)| range.contains(bits)).count()),
            [5; 4]
        );
        assert!(pack.iter().all(|(level, _)| level.target.abs() <= 9999));
        let kinds: HashSet<_> = pack
            .iter()
            .flat_map(|(level, _)| &level.buttons)
            .map(|label| label.replace(char::is_numeric, ""))
            .collect();
        assert!(kinds.len() >= 15, "{kinds:?}");
    }
}

#[test]
fn a_teacher_can_bound_the_numbers_and_the_buttons() {
    for (flags, bounds) in [("--max 30 --no-negatives", 0..=30), ("--max 12", -12..=12)] {
        for (level, _) in fair_pack(&format!("--buttons '+ -3 x' --grade medium --seed 1 {flags}"))
        {
            assert!(
                level.shortest_solutions()[0]
                    .displays
                    .iter()
                    .all(|display| bounds.contains(display)),
                "{level:?}"
            );
            let is_allowed = |label: &String| {
                label == "-3" || label.starts_with(['+', 'x']) && label[1..].parse::<u32>().is_ok()
            };
            assert!(level.portal.is_none() && level.buttons.iter().all(is_allowed), "{level:?}");
        }
    }
}

#[test]
fn a_pack_climbs_only_as_far_as_its_buttons_allow() {
    let pack = fair_pack("--buttons +1 --seed 1");
    assert_eq!(pack.len(), 20);
    assert!(pack.iter().all(|(level, bits)| level.buttons == ["+1"] && *bits < 5.0));
}

#[test]
fn one_seed_gives_one_pack_and_it_passes_the_check() {
    let pack = output("levels --count 300 --seed 9", "");
    assert_eq!(output("levels --count 300 --seed 9", ""), pack);
    assert_ne!(output("levels --count 300 --seed 10", ""), pack);
    let report = output("difficulty --file - --check --lint", pack);
    assert!(report.contains("300 levels: 75 easy, 75 medium, 75 hard, 75 expert.\n"));
    assert!(
        report.contains("Each level is at least as hard as the one before.\n")
            && report.ends_with("No problems found.\n")
    );
}

#[test]
fn a_request_that_cannot_be_met_ends_with_the_reason() {
    assert_refused("levels --grade expert --buttons +1", "found no expert level");
    assert_refused("levels --buttons +1 --max 3 --no-negatives", "found only 3 different levels");
    assert_refused("levels --buttons sqrt", "whole kinds are");
    assert_refused("levels --buttons portal", "names no button");
    assert_refused("levels --count 10001", "from 1 to 10000");
}

#[test]
fn the_sequels_buttons_can_be_asked_for_and_kinds_stay_apart_from_digits() {
    let pack = output("levels --count 40 --seed 1 --buttons 'x 4 Sort > Cut'", "");
    let buttons = || pack.lines().skip(1).flat_map(|row| row.split(',').nth(4).unwrap().split(' '));
    for label in ["x2", "4", "Sort>", "Cut2"] {
        assert!(buttons().any(|button| button == label), "{label}: {pack}");
    }
}

#[test]
fn a_pack_has_about_the_proportions_of_the_published_game() {
    let is_patterned = |level: &&Level| {
        let digits = level.target.abs().to_string().into_bytes();
        let mut sorted = digits.clone();
        sorted.sort_unstable();
        digits.iter().eq(digits.iter().rev())
            || level.target % 100 == 0
            || sorted.windows(2).all(|two| two[0] + 1 == two[1])
            || digits[..2] == digits[2..]
    };
    let is_arithmetic = |label: &String| {
        label.strip_prefix(['+', '-', 'x', '/']).is_some_and(|rest| rest.parse::<i32>().is_ok())
    };
    for seed in 0..3 {
        let pack = read_pack(&format!("--count 199 --seed {seed}"));
        let levels: Vec<_> = pack.iter().map(|(_, level)| level).collect();
        let percent =
            |test: &dyn Fn(&Level) -> bool| 100 * levels.iter().filter(|it| test(it)).count() / 199;
        assert!((15..=45).contains(&percent(&|level| level.start == 0)));
        assert!((12..=40).contains(&percent(&|level| level.start >= 100)));
        assert!((10..=30).contains(&percent(&|level| !level.buttons.iter().any(is_arithmetic))));
        let long = || levels.iter().copied().filter(|level| level.target.abs() >= 100);
        assert!((45..=80).contains(&(100 * long().filter(is_patterned).count() / long().count())));
        let swaps =
            || levels.iter().flat_map(|level| &level.buttons).filter(|label| label.contains("=>"));
        assert!(
            (30..=75).contains(
                &(100 * swaps().filter(|label| label.len() > 4).count() / swaps().count())
            )
        );
    }
}

#[test]
fn levels_share_their_buttons_and_presses_only_once_no_others_are_left() {
    let recipes = |count| {
        let pack = fair_pack(&format!("--buttons '+2 -3' --grade easy --seed 1 --count {count}"));
        let recipe = |(level, _): &(Level, f64)| {
            let mut presses = level.shortest_solutions().remove(0).labels;
            presses.sort();
            presses
        };
        pack.iter().map(recipe).collect::<HashSet<_>>().len()
    };
    assert_eq!(recipes(12), 12);
    assert!((12..60).contains(&recipes(60)));
}

#[test]
fn a_larger_pack_holds_every_level_of_a_smaller_one() {
    let rows = |count| -> HashSet<_> {
        let flags = format!("--buttons '+ - x' --grade expert --max 50 --seed 1 --count {count}");
        read_pack(&flags).iter().map(|(_, level)| level.row()).collect()
    };
    assert!(rows(150).is_subset(&rows(200)));
}

#[test]
fn a_seed_that_was_not_given_is_told_and_gives_the_pack_again() {
    let first = run("levels --count 3", "");
    let seed = first.stderr.trim_end().rsplit_once(", add ").unwrap().1;
    assert_eq!(output(&format!("levels --count 3 {seed}"), ""), first.stdout);
}

#[test]
fn each_chapter_teaches_its_button_and_rises_above_the_last() {
    let lessons = ["<<", "Reverse", "SUM", "Mirror", "Inv10", "portal"];
    for seed in 0..3 {
        let pack =
            read_pack(&format!("--count 60 --seed {seed} --chapters '{}'", lessons.join(" ")));
        let mut last_peak = 0.0;
        for (index, chapter) in pack.chunks(10).enumerate() {
            for ((name, level), number) in chapter.iter().zip(1..) {
                assert_eq!(*name, format!("{} {number}", lessons[index]));
                let is_basic = |label: &&str| {
                    label.trim_start_matches(['+', '-', 'x', '/']).parse::<u32>().is_ok()
                };
                let pieces =
                    level.buttons.iter().map(String::as_str).chain(level.portal.map(|_| "portal"));
                let special: Vec<_> = pieces.filter(|label| !is_basic(label)).collect();
                assert!(special.contains(&lessons[index]), "{level:?}");
                assert!(special.iter().all(|label| lessons[..=index].contains(label)), "{level:?}");
            }
            assert!(chapter[0].1.buttons.len() <= 2 && chapter[0].1.ops <= 3);
            let bits: Vec<_> = chapter.iter().map(|(_, level)| fair_bits(level)).collect();
            assert!(
                bits.windows(2).all(|two| (-ROUNDING..2.5).contains(&(two[1] - two[0]))),
                "{bits:?}"
            );
            assert!(bits[9] > last_peak);
            last_peak = bits[9];
        }
    }
    assert_eq!(read_pack("--count 5 --seed 1 --chapters 'Store [+] Cut'").len(), 5);
    assert_refused("levels --chapters 'SUM sum'", "lists sum twice");
    assert_refused("levels --chapters 'SUM <<' --count 1", "at least 2");
    assert_refused("levels --chapters Mirror --max 5", "too few levels for the chapter Mirror");
}
