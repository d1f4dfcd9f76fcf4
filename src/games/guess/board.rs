//! The guessing game's board: a hundred square, or a number line with a close-up.

use super::{clues, guess_of};
use crate::engine::{
    Action, Grid, Meter, NumberLine, Overlay, Part, Range, Role, Shape, Stage, Tile, View, excerpt,
};
use crate::rules::range::{Clue, Hunt, Mode, Span, Turn};

const MAX_TILES: u32 = 100;
const MAX_BARS: usize = 4;

pub fn view(hunt: &Hunt, overlay: Overlay<u32>) -> View {
    let picture = Picture::new(hunt, overlay);
    let rules = hunt.rules();
    if rules.max > MAX_TILES {
        return View { board: picture.lines(), side: side(hunt), ..View::default() };
    }
    let range = Range { all: rules.all_numbers(), open: picture.overlap.told };
    View {
        board: vec![picture.square()],
        side: side(hunt),
        range: (rules.mode != Mode::Blind).then_some(range),
        ..View::default()
    }
}

fn side(hunt: &Hunt) -> Vec<Part> {
    let (made, total) = (hunt.turns().len(), hunt.rules().guesses);
    let label = guess_of(made + usize::from(!hunt.is_over()), total);
    let entry = |turn: &Turn| {
        let told = match turn.clue.map(|clue| clue.told) {
            None if turn.guess == hunt.secret() => "yes!".to_owned(),
            None => "no".to_owned(),
            Some(Span { low, high }) if hunt.rules().mode.gives_ranges() => {
                format!("{low}-{high}")
            }
            Some(side) if turn.guess < side.low => "too low".to_owned(),
            Some(_) => "too high".to_owned(),
        };
        (turn.guess.to_string(), told)
    };
    vec![
        Part::Meter(Meter { label, left: total - made, total }),
        Part::Entry { digits: hunt.rules().max.to_string().len(), verb: "Guess" },
        Part::Log(hunt.turns().iter().map(entry).collect()),
    ]
}

struct Picture<'a> {
    hunt: &'a Hunt,
    overlay: Overlay<'a, u32>,
    /// The clues as they are shown. Before the review they imply no more than they tell, since the
    /// player is meant to discover that the ranges lean.
    clues: Vec<Clue>,
    /// What all the clues have in common.
    overlap: Clue,
}

impl<'a> Picture<'a> {
    fn new(hunt: &'a Hunt, overlay: Overlay<'a, u32>) -> Self {
        let shown = |clue: Clue| match overlay.stage {
            Stage::Review => clue,
            Stage::Playing | Stage::Over => Clue { implied: clue.told, ..clue },
        };
        let clues: Vec<_> = clues(hunt).map(shown).collect();
        let all = hunt.rules().all_numbers();
        let overlap = clues.iter().fold(Clue { told: all, implied: all }, |a, b| Clue {
            told: a.told.overlap(b.told),
            implied: a.implied.overlap(b.implied),
        });
        Self { hunt, overlay, clues, overlap }
    }

    /// Returns the numbers that stand out, with their roles. A later one is drawn over an earlier
    /// one.
    fn points(&self) -> Vec<(u32, Role)> {
        let Overlay { stage, hinted, played, .. } = self.overlay;
        let answer = (stage != Stage::Playing && played.is_none()).then(|| self.hunt.secret());
        let misses = self.hunt.turns().iter().map(|turn| (Some(turn.guess), Role::Miss));
        let others = [(answer, Role::Answer), (hinted, Role::Hinted), (played, Role::Played)];
        misses.chain(others).filter_map(|(number, role)| Some((number?, role))).collect()
    }

    fn shade(&self, number: u32) -> Role {
        // A review is about the lean of the ranges, which further shading would hide.
        let is_in_a_range = self.hunt.rules().mode.gives_ranges()
            && self.overlay.stage != Stage::Review
            && self.clues.iter().any(|clue| clue.told.contains(number));
        if self.clues.is_empty() {
            Role::Plain
        } else if self.overlap.implied.contains(number) {
            Role::Overlap
        } else if self.overlap.told.contains(number) {
            Role::Excluded
        } else if is_in_a_range {
            Role::Shaded
        } else {
            Role::RuledOut
        }
    }

    /// Draws the numbers as a hundred square.
    fn square(&self) -> Part {
        let points = self.points();
        let current = match points.last() {
            Some(&(number, role)) if role != Role::Miss => number,
            _ if self.clues.is_empty() => 1,
            _ => self.overlap.told.low.midpoint(self.overlap.told.high),
        };
        let tile = |number: u32| {
            let point = points.iter().rfind(|(point, _)| *point == number);
            Tile {
                is_current: number == current,
                action: Some(Action::Line(number.to_string())),
                about: format!("Guess {number}"),
                ..Tile::new(number, point.map_or_else(|| self.shade(number), |(_, role)| *role))
            }
        };
        Part::Grid(Grid {
            shape: Shape::Squares(vec![10]),
            tiles: (1..=self.hunt.rules().max).map(tile).collect(),
            legend: self.legend(),
            star_means: None,
        })
    }

    fn legend(&self) -> Vec<(Role, &'static str)> {
        let miss = (Role::Miss, "miss");
        match self.hunt.rules().mode {
            Mode::Range if self.overlay.stage == Stage::Review => {
                vec![(Role::Overlap, "possible"), (Role::Excluded, "never here"), miss]
            }
            Mode::Range | Mode::Fair => {
                vec![(Role::Overlap, "in every range"), (Role::Shaded, "in some"), miss]
            }
            Mode::HighLow => vec![(Role::Overlap, "still possible"), miss],
            Mode::Blind => vec![miss],
        }
    }

    /// Draws the whole number line, and a close-up of it if the game gives clues.
    fn lines(&self) -> Vec<Part> {
        let rules = self.hunt.rules();
        let stretches = |clue: &Clue, role| vec![(clue.told, Role::Excluded), (clue.implied, role)];
        let overlap = if self.clues.is_empty() {
            Vec::new()
        } else {
            stretches(&self.overlap, Role::Overlap)
        };
        let points = self.points().into_iter().map(|(number, role)| (Span::single(number), role));
        let marks = overlap.iter().copied().chain(points).collect();
        let whole = NumberLine {
            title: "The whole line",
            span: rules.all_numbers(),
            bars: vec![overlap],
            marks,
            is_open: true,
        };
        if rules.mode == Mode::Blind {
            return vec![Part::NumberLine(whole)];
        }

        let rows = if rules.mode.gives_ranges() { MAX_BARS.min(rules.guesses - 1) } else { 0 };
        let latest = &self.clues[excerpt(self.clues.len(), self.clues.len(), rows)];
        let mut bars: Vec<_> = latest.iter().map(|clue| stretches(clue, Role::Shaded)).collect();
        // Empty rows hold the place of ranges to come, so that the lines do not move.
        bars.resize(rows, Vec::new());
        bars.rotate_left(latest.len());
        let close_up =
            NumberLine { title: "Close-up", span: self.window(latest), bars, ..whole.clone() };
        vec![Part::NumberLine(whole), Part::NumberLine(close_up)]
    }

    /// Returns the span of the close-up, which holds the overlap and the ranges that are not far
    /// wider than it.
    fn window(&self, clues: &[Clue]) -> Span {
        let (all, overlap) = (self.hunt.rules().all_numbers(), self.overlap.told);
        let spans = clues.iter().map(|clue| clue.told);
        let hull = spans
            .filter(|span| span.count() <= overlap.count().saturating_mul(8).max(32))
            .fold(overlap, |a, b| Span { low: a.low.min(b.low), high: a.high.max(b.high) });
        let padding = (hull.count() / 8).max(2);
        Span { low: hull.low.saturating_sub(padding), high: hull.high + padding }.overlap(all)
    }
}
