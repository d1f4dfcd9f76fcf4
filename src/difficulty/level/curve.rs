//! A file's levels for people to read: their table, their curve and a summary.

use super::lessons::{Lessons, Material};
use super::parameter::point;
use super::phrases::about_store;
use super::rating::LevelRating;
use super::table::RatingTable;
use crate::difficulty::chance::Skills;
use crate::engine::{Block, Flag, Plot, Point, Report, Tone};
use crate::levels::{Place, Row, Section};
use crate::rules::Grade;
use crate::text::numbers::{counted, joined};
use crate::text::sentence;

/// A chart with fewer bars would show nothing that the table does not.
const MIN_GRADED_FOR_PLOT: usize = 8;

/// A smaller change would print as 0.00 bits.
const MIN_CHANGE: f64 = 0.005;
const CHANGES_NAMED: usize = 3;

/// More chapters than this would not fit under a chart.
const MAX_CHAPTERS: usize = 100;

/// The table, the chart and the summary of a file's levels, in little memory.
#[derive(Default)]
pub struct LevelTable {
    table: RatingTable,
    points: Vec<Point>,
    /// The first level and the latest.
    ends: [Place; 2],
    section: Section,
    chapters: Vec<Flag>,
    new_buttons: Vec<Flag>,
    lessons: Lessons,
    grades: [usize; Grade::ALL.len()],
    ungraded: usize,
    without_buttons: usize,
    unsolvable: usize,
    with_spare_moves: usize,
    /// How many levels have problems. It is `None` without `--lint`.
    with_problems: Option<usize>,
    has_unsolvable_store: bool,
    /// How many rows could not be rated.
    pub left_out: usize,
    latest_bits: Option<f64>,
    rises: Changes,
    falls: Changes,
}

impl LevelTable {
    pub fn new(skills: Option<Skills>) -> Self {
        Self { table: RatingTable::of_file(skills), ..Self::default() }
    }

    /// Adds a level. If the table was full, returns it to be printed, and starts another.
    pub fn push(&mut self, row: &Row, rating: &LevelRating) -> Option<Report> {
        let (full, place) = (self.table.is_full().then(|| self.table.take()), row.place());
        self.table.push(row.number, Some(&place), rating);
        self.flag(row, rating);
        // A score has no place among bits.
        self.points.push(Point::new(rating.bits(), point(rating).mark));
        match (rating.solution(), rating.grade()) {
            (_, Some(grade)) => self.grades[grade as usize] += 1,
            (Some(_), None) => self.ungraded += 1,
            (None, None) if rating.is_unsolvable() => self.unsolvable += 1,
            (None, None) => self.without_buttons += 1,
        }
        self.with_spare_moves += usize::from(rating.spare_moves() > 0);
        self.has_unsolvable_store |= rating.is_unsolvable_with_store();
        if rating.lint.is_some() {
            *self.with_problems.get_or_insert(0) += usize::from(!rating.problems().is_empty());
        }
        if let Some(bits) = rating.bits()
            && let Some(before) = self.latest_bits.replace(bits)
        {
            self.rises.push(bits - before, &place);
            self.falls.push(before - bits, &place);
        }
        if self.points.len() == 1 {
            self.ends[0] = place.clone();
        }
        self.ends[1] = place;
        full
    }

    /// Notes whether the level that is about to be added starts a chapter, or has a new button.
    fn flag(&mut self, row: &Row, rating: &LevelRating) {
        let index = self.points.len();
        if let Some(title) = &row.section.title
            && row.section.title != self.section.title
        {
            self.section = row.section.clone();
            if self.chapters.len() <= MAX_CHAPTERS {
                self.chapters.push(Flag { index, label: title.to_string() });
            }
        }
        let new = Material::of(rating).map(|material| self.lessons.push(material, || row.place()));
        if let Some(kinds) = new.filter(|kinds| !kinds.is_empty()) {
            self.new_buttons.push(Flag { index, label: kinds.to_string() });
        }
    }

    pub fn finish(mut self) -> Report {
        if self.points.is_empty() {
            return Report::from_iter([Tone::Normal.message("There are no levels to show.")]);
        }
        let mut out = self.table.take();
        let tally = self.tally();
        let graded: usize = self.grades.iter().sum();
        if graded >= MIN_GRADED_FOR_PLOT {
            out.blocks.push(Block::Plot(Plot {
                title: "Bits, level by level".to_owned(),
                points: self.points,
                labels: self.ends.map(|place| place.unnamed().to_string()),
                current: None,
                flags: [("chapter", self.chapters), ("new", self.new_buttons)]
                    .into_iter()
                    .filter(|(_, flags)| (1..=MAX_CHAPTERS).contains(&flags.len()))
                    .collect(),
            }));
        }
        out.gap();
        out.say(tally);
        if let Some(rises) = self.rises.describe("rise") {
            out.say(rises);
        }
        match self.falls.describe("fall") {
            Some(falls) => out.say(falls),
            None if graded > 1 => out.say("Each level is at least as hard as the one before."),
            None => {}
        }
        // A few levels are no course of lessons.
        if graded >= MIN_GRADED_FOR_PLOT && !self.lessons.all.is_empty() {
            let lessons = self.lessons.all.iter().map(|it| format!("{} at {}", it.kinds, it.place));
            out.say(format!("New buttons: {}.", joined(lessons, ", ")));
            self.lessons.gaps().iter().for_each(|gap| out.item(sentence(gap)));
        }
        if self.has_unsolvable_store {
            out.extend([about_store("An unsolvable level has Store:")]);
        }
        match self.with_problems {
            Some(0) if self.left_out > 0 => {}
            Some(0) => out.heading("No problems found."),
            Some(count) => out.heading(format!("Problems in {}.", counted(count, "level"))),
            None => {}
        }
        if self.with_problems.is_some() && self.left_out > 0 {
            out.heading(format!("{} could not be rated.", counted(self.left_out, "row")));
        }
        out
    }

    fn tally(&self) -> String {
        let others = [
            (self.ungraded, "with too many ways to grade"),
            (self.without_buttons, "without buttons"),
            (self.unsolvable, "unsolvable"),
        ];
        let counts = self.grades.into_iter().zip(Grade::ALL.map(Grade::name)).chain(others);
        let parts =
            counts.filter(|&(count, _)| count > 0).map(|(count, what)| format!("{count} {what}"));
        let spare = match self.with_spare_moves {
            0 => String::new(),
            count => format!(" Spare moves in {count}."),
        };
        format!("{}: {}.{spare}", counted(self.points.len(), "level"), joined(parts, ", "))
    }
}

/// The rises, or the falls, in bits from one graded level to the next.
#[derive(Default)]
struct Changes {
    count: usize,
    /// The largest changes, each as its bits and the later level.
    sharpest: Vec<(f64, Place)>,
}

impl Changes {
    fn push(&mut self, bits: f64, level: &Place) {
        if bits >= MIN_CHANGE {
            self.count += 1;
            let place = self.sharpest.partition_point(|&(sharper, _)| sharper >= bits);
            if place < CHANGES_NAMED {
                self.sharpest.insert(place, (bits, level.clone()));
                self.sharpest.truncate(CHANGES_NAMED);
            }
        }
    }

    fn describe(&self, noun: &str) -> Option<String> {
        let named = self.sharpest.iter().map(|(bits, level)| format!("{bits:.2} bits at {level}"));
        let lead = if self.count > CHANGES_NAMED { ", the sharpest" } else { "" };
        (self.count > 0)
            .then(|| format!("{}{lead}: {}.", counted(self.count, noun), joined(named, ", ")))
    }
}
