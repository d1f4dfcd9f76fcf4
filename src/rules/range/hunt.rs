//! One guessing game: its rules, its clues, and the numbers that they leave possible.

use super::{Span, find};

/// The kind of clue that a miss earns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// A range that leans: the secret is in its lower half.
    Range,
    /// A range in which the secret may be anywhere.
    Fair,
    /// Whether the secret is higher or lower than the guess.
    HighLow,
    /// No clue at all.
    Blind,
}

impl Mode {
    pub(crate) fn gives_ranges(self) -> bool {
        matches!(self, Self::Range | Self::Fair)
    }

    /// Returns how far above the low end of a range this wide the secret can be.
    fn reach(self, width: u32) -> u32 {
        if self == Self::Range { width.div_ceil(2) } else { width }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) mode: Mode,
    pub(crate) max: u32,
    pub(crate) guesses: usize,
    /// The width of each range. The last one repeats.
    pub(crate) widths: Vec<u32>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { mode: Mode::Range, max: 100, guesses: 5, widths: vec![15, 10, 5, 3] }
    }
}

impl Rules {
    pub(crate) fn all_numbers(&self) -> Span {
        Span { low: 1, high: self.max }
    }

    /// Returns the width of the range that follows `earlier` others, before it is cut to fit.
    pub(crate) fn width(&self, earlier: usize) -> u32 {
        self.widths[earlier.min(self.widths.len() - 1)]
    }

    /// Returns a range, and the part of it that can hold the secret, judged from the range alone.
    fn clue(&self, secret: u32, width: u32, offset: u32) -> Clue {
        let range = find(secret, width, offset, self.max).expect("a deal is within its rules");
        let (low, high) = range.into_inner();
        let reach = self.mode.reach(width);
        // Either end may have been cut. An uncut high end gives the true low end away;
        // failing that, the true low end is at most the one told.
        let most = if high < self.max { high - (width - reach) } else { low.saturating_add(reach) };
        Clue { told: Span { low, high }, implied: Span { low, high: high.min(most) } }
    }
}

/// The clue that a miss earns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clue {
    /// The span in which the player is told that the secret lies.
    pub(crate) told: Span,
    /// The part of `told` that can hold the secret, for a player who knows that ranges lean.
    pub(crate) implied: Span,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Turn {
    pub(crate) guess: u32,
    pub(crate) clue: Option<Clue>,
}

/// One guessing game. It is dealt in full before the first guess, so that guesses cannot change it.
#[derive(Debug, Clone)]
pub(crate) struct Hunt {
    rules: Rules,
    secret: u32,
    ranges: Vec<Clue>,
    turns: Vec<Turn>,
}

impl Hunt {
    #[cfg(feature = "app")]
    pub(crate) fn deal(rules: Rules, rng: &mut impl rand::RngExt) -> Self {
        let secret = rng.random_range(1..=rules.max);
        Self::with_offsets(rules, secret, |reach| rng.random_range(0..=reach))
    }

    fn with_offsets(rules: Rules, secret: u32, mut offset_up_to: impl FnMut(u32) -> u32) -> Self {
        let widths = (0..rules.guesses - 1).map(|earlier| rules.width(earlier));
        let range = |width| rules.clue(secret, width, offset_up_to(rules.mode.reach(width)));
        let ranges = widths.map(range).collect();
        Self { rules, secret, ranges, turns: Vec::new() }
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn secret(&self) -> u32 {
        self.secret
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub(crate) fn has_tried(&self, number: u32) -> bool {
        self.turns.iter().any(|turn| turn.guess == number)
    }

    pub(crate) fn is_won(&self) -> bool {
        self.has_tried(self.secret)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_won() || self.turns.len() >= self.rules.guesses
    }

    pub(crate) fn guess(&mut self, guess: u32) -> Option<Clue> {
        let clue = if guess == self.secret { None } else { self.clue_for(guess) };
        self.turns.push(Turn { guess, clue });
        clue
    }

    fn clue_for(&self, guess: u32) -> Option<Clue> {
        // The last guess has no range dealt for it, and earns no clue of any kind.
        let range = *self.ranges.get(self.turns.len())?;
        let side = match self.rules.mode {
            Mode::Blind => return None,
            Mode::Range | Mode::Fair => return Some(range),
            Mode::HighLow if guess < self.secret => Span { low: guess + 1, high: self.rules.max },
            Mode::HighLow => Span { low: 1, high: guess - 1 },
        };
        Some(Clue { told: side, implied: side })
    }

    /// Returns the numbers that were still possible after the first `turns` turns, all of them
    /// misses.
    pub(crate) fn possible_after(&self, turns: usize) -> Possible {
        self.within_clues(turns, |clue| clue.implied)
    }

    /// Returns the numbers that seemed possible after `turns` turns to a player who does not know
    /// that ranges lean.
    pub(crate) fn told_after(&self, turns: usize) -> Possible {
        self.within_clues(turns, |clue| clue.told)
    }

    fn within_clues(&self, turns: usize, read: fn(Clue) -> Span) -> Possible {
        let turns = &self.turns[..turns];
        let clues = turns.iter().filter_map(|turn| turn.clue);
        let span = clues.fold(self.rules.all_numbers(), |span, clue| span.overlap(read(clue)));
        let mut misses: Vec<_> = turns.iter().map(|turn| turn.guess).collect();
        misses.retain(|&miss| span.contains(miss));
        misses.sort_unstable();
        misses.dedup();
        Possible { span, misses }
    }

    pub(crate) fn possible(&self) -> Possible {
        self.possible_after(self.turns.len())
    }
}

/// The numbers that can still be the secret: a span with holes, so its size costs nothing.
#[derive(Debug)]
pub(crate) struct Possible {
    pub(crate) span: Span,
    misses: Vec<u32>,
}

impl Possible {
    pub(crate) fn count(&self) -> u32 {
        self.span.count() - self.misses.len() as u32
    }

    /// Returns the span from the lowest possible number to the highest.
    pub(crate) fn ends(&self) -> Span {
        let mut ends = self.span;
        for &miss in &self.misses {
            ends.low += u32::from(miss == ends.low);
        }
        for &miss in self.misses.iter().rev() {
            ends.high -= u32::from(miss == ends.high);
        }
        ends
    }

    /// Returns how many possible numbers lie below `number`, and how many above. `number` itself
    /// must be possible.
    pub(crate) fn split_at(&self, number: u32) -> (u32, u32) {
        let holes = self.misses.partition_point(|&miss| miss < number) as u32;
        let below = number - self.span.low - holes;
        (below, self.count() - 1 - below)
    }

    /// Returns the middle possible number, or the lower of the middle two.
    pub(crate) fn median(&self) -> u32 {
        let ignoring_holes = self.span.low + (self.count() - 1) / 2;
        self.misses.iter().fold(ignoring_holes, |median, &miss| median + u32::from(miss <= median))
    }
}

#[cfg(all(test, feature = "app"))]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{seeded_cases, seeded_rng};

    /// Returns how many deals of a mode are won by always guessing the median, and how many deals
    /// there are.
    fn wins_over_every_deal(mode: Mode) -> (usize, usize) {
        let rules = Rules { mode, ..Rules::default() };
        let choices = rules.widths.iter().map(|&width| mode.reach(width) + 1);
        let offsets: u32 = if mode.gives_ranges() { choices.product() } else { 1 };
        let deals = (1..=100).flat_map(|secret| (0..offsets).map(move |code| (secret, code)));
        let wins = deals.clone().filter(|&(secret, mut code)| {
            let mut hunt = Hunt::with_offsets(rules.clone(), secret, |reach| {
                let offset = code % (reach + 1);
                code /= reach + 1;
                offset
            });
            while !hunt.is_over() {
                hunt.guess(hunt.possible().median());
            }
            hunt.is_won()
        });
        (wins.count(), deals.count())
    }

    #[test]
    fn the_median_wins_every_default_game_and_fewer_in_the_other_modes() {
        assert_eq!(wins_over_every_deal(Mode::Range), (64_800, 64_800));
        assert_eq!(wins_over_every_deal(Mode::HighLow), (31, 100));
        assert_eq!(wins_over_every_deal(Mode::Blind), (5, 100));
        let (wins, games) = wins_over_every_deal(Mode::Fair);
        assert_eq!((wins * 100 + games / 2) / games, 86, "{wins} of {games}");
    }

    #[test]
    fn a_range_is_read_as_exactly_the_secrets_that_can_give_it() {
        for mode in [Mode::Range, Mode::Fair] {
            let rules = Rules { mode, max: 12, ..Rules::default() };
            for width in 1..=30 {
                let clues = |secret| {
                    let clue = |offset| rules.clue(secret, width, offset);
                    (0..=mode.reach(width)).map(clue).collect::<Vec<_>>()
                };
                for clue in (1..=12).flat_map(clues) {
                    let givers = (1..=12).filter(|&secret| clues(secret).contains(&clue));
                    assert!(givers.eq(clue.implied.low..=clue.implied.high), "{clue:?}");
                }
            }
        }
    }

    proptest! {
        #![proptest_config(seeded_cases(2000))]

        #[test]
        fn the_possible_numbers_hold_the_secret_and_the_median_is_their_middle(
            mode in prop::sample::select(vec![Mode::Range, Mode::Fair, Mode::HighLow, Mode::Blind]),
            max in 2..60_u32,
            widths in prop::collection::vec(prop_oneof![1..130_u32, Just(u32::MAX)], 1..4),
            guesses in prop::collection::vec(0..60_u32, 1..10),
            seed: u64,
        ) {
            let rules = Rules { mode, max, guesses: 12, widths };
            let mut hunt = Hunt::deal(rules, &mut seeded_rng(seed));
            for guess in guesses.into_iter().map(|guess| guess % max + 1) {
                if guess == hunt.secret() {
                    continue;
                }
                hunt.guess(guess);
                let possible = hunt.possible();
                let listed: Vec<_> = (1..=max).filter(|&n| possible.span.contains(n) && !hunt.has_tried(n)).collect();
                prop_assert!(listed.contains(&hunt.secret()));
                prop_assert_eq!(possible.count() as usize, listed.len());
                prop_assert_eq!(possible.ends(), Span { low: listed[0], high: listed[listed.len() - 1] });
                prop_assert_eq!(possible.median(), listed[(listed.len() - 1) / 2]);
                for (below, &number) in listed.iter().enumerate() {
                    prop_assert_eq!(possible.split_at(number), (below as u32, (listed.len() - 1 - below) as u32));
                }
            }
        }
    }
}
