//! The guessing game: the range finder, and what its clues leave possible.

use rand::RngExt;

/// The numbers from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Span {
    pub low: u32,
    pub high: u32,
}

impl Span {
    /// The multiples of the smallest round number whose labels fit in `width` characters.
    pub fn round_numbers(self, width: usize) -> impl Iterator<Item = u32> {
        let needed = u64::from(self.high.ilog10() + 3) * u64::from(self.count());
        let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.find(|step| step * width as u64 >= needed).unwrap_or(u32::MAX.into());
        let multiples = u64::from(self.low).next_multiple_of(step)..=self.high.into();
        multiples.step_by(step as usize).map(|number| number as u32)
    }

    pub fn single(number: u32) -> Self {
        Self { low: number, high: number }
    }

    pub fn contains(self, number: u32) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub fn count(self) -> u32 {
        self.high - self.low + 1
    }

    pub fn overlap(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Mode {
    /// A miss earns a range that holds the secret
    Range,
    /// A miss earns a range, with the secret anywhere in it
    Fair,
    /// A miss tells you only which way to go
    HighLow,
    /// A miss earns nothing
    Blind,
}

impl Mode {
    pub fn gives_ranges(self) -> bool {
        matches!(self, Self::Range | Self::Fair)
    }

    /// How far above the low end of a range this wide the secret can be.
    fn reach(self, width: u32) -> u32 {
        if self == Self::Range { width.div_ceil(2) } else { width }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    pub mode: Mode,
    pub max: u32,
    pub guesses: usize,
    /// The width of each range. The last one repeats.
    pub widths: Vec<u32>,
}

impl Default for Rules {
    fn default() -> Self {
        Self { mode: Mode::Range, max: 100, guesses: 5, widths: vec![15, 10, 5, 3] }
    }
}

impl Rules {
    pub fn all_numbers(&self) -> Span {
        Span { low: 1, high: self.max }
    }

    /// One width for each miss that earns a range.
    fn widths_in_turn(&self) -> impl Iterator<Item = u32> {
        let repeated = self.widths.last().into_iter().cycle();
        self.widths.iter().chain(repeated).copied().take(self.guesses - 1)
    }

    /// The range finder: `width` wide, starting `offset` below the secret.
    fn range(&self, secret: u32, width: u32, offset: u32) -> Clue {
        // Cut, not shifted: shifting would change the odds near the ends.
        let told = Span {
            low: secret.saturating_sub(offset),
            high: secret.saturating_add(width - offset),
        }
        .overlap(self.all_numbers());
        Clue { told, implied: self.possible_part(told, width) }
    }

    /// The part of a range that can hold the secret, judged from the range alone.
    fn possible_part(&self, told: Span, width: u32) -> Span {
        let reach = self.mode.reach(width);
        // Either end may have been cut. An uncut high end gives the true low end away;
        // failing that, the true low end is at most the one told.
        let high = if told.high < self.max {
            told.high - (width - reach)
        } else {
            told.low.saturating_add(reach)
        };
        told.overlap(Span { low: 1, high })
    }
}

/// What a miss earns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clue {
    /// Where the player is told the secret is.
    pub told: Span,
    /// Where a player who knows the lean can tell it is.
    pub implied: Span,
}

#[derive(Debug, Clone, Copy)]
pub struct Turn {
    pub guess: u32,
    pub clue: Option<Clue>,
}

/// One game, dealt in full before the first guess so that guesses cannot change it.
#[derive(Debug, Clone)]
pub struct Round {
    rules: Rules,
    secret: u32,
    ranges: Vec<Clue>,
    turns: Vec<Turn>,
}

impl Round {
    pub fn deal(rules: Rules, rng: &mut impl RngExt) -> Self {
        let secret = rng.random_range(1..=rules.max);
        Self::with_offsets(rules, secret, |reach| rng.random_range(0..=reach))
    }

    fn with_offsets(rules: Rules, secret: u32, mut offset_up_to: impl FnMut(u32) -> u32) -> Self {
        let range = |width| rules.range(secret, width, offset_up_to(rules.mode.reach(width)));
        let ranges = rules.widths_in_turn().map(range).collect();
        Self { rules, secret, ranges, turns: Vec::new() }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn secret(&self) -> u32 {
        self.secret
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn has_tried(&self, number: u32) -> bool {
        self.turns.iter().any(|turn| turn.guess == number)
    }

    pub fn is_won(&self) -> bool {
        self.has_tried(self.secret)
    }

    pub fn is_over(&self) -> bool {
        self.is_won() || self.turns.len() >= self.rules.guesses
    }

    pub fn guess(&mut self, guess: u32) -> Option<Clue> {
        let clue = self.clue_for(guess);
        self.turns.push(Turn { guess, clue });
        clue
    }

    fn clue_for(&self, guess: u32) -> Option<Clue> {
        // The last guess has no range dealt for it, and earns no clue of any kind.
        let range = *self.ranges.get(self.turns.len())?;
        let side = match self.rules.mode {
            _ if guess == self.secret => return None,
            Mode::Blind => return None,
            Mode::Range | Mode::Fair => return Some(range),
            Mode::HighLow if guess < self.secret => Span { low: guess + 1, high: self.rules.max },
            Mode::HighLow => Span { low: 1, high: guess - 1 },
        };
        Some(Clue { told: side, implied: side })
    }

    /// What could be known after the first `turns` turns, all of them misses.
    pub fn possible_after(&self, turns: usize) -> Possible {
        let turns = &self.turns[..turns];
        let clues = turns.iter().filter_map(|turn| turn.clue);
        let span = clues.fold(self.rules.all_numbers(), |span, clue| span.overlap(clue.implied));
        let mut misses: Vec<_> = turns.iter().map(|turn| turn.guess).collect();
        misses.retain(|&miss| span.contains(miss));
        misses.sort_unstable();
        misses.dedup();
        Possible { span, misses }
    }

    pub fn possible(&self) -> Possible {
        self.possible_after(self.turns.len())
    }
}

/// The numbers that can still be the secret: a span with holes, so its size costs nothing.
#[derive(Debug)]
pub struct Possible {
    pub span: Span,
    misses: Vec<u32>,
}

impl Possible {
    pub fn count(&self) -> u32 {
        self.span.count() - self.misses.len() as u32
    }

    /// How many of them lie below `number`, and how many above. `number` must be one of them.
    pub fn split_at(&self, number: u32) -> (u32, u32) {
        let holes = self.misses.partition_point(|&miss| miss < number) as u32;
        let below = number - self.span.low - holes;
        (below, self.count() - 1 - below)
    }

    /// The middle one, or the lower of the middle two.
    pub fn median(&self) -> u32 {
        let ignoring_holes = self.span.low + (self.count() - 1) / 2;
        self.misses.iter().fold(ignoring_holes, |median, &miss| median + u32::from(miss <= median))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::{seeded_cases, seeded_rng};

    fn median_play_wins(mut round: Round) -> bool {
        while !round.is_over() {
            round.guess(round.possible().median());
        }
        round.is_won()
    }

    /// Median play's wins, and the number of games, over every deal of a mode.
    fn wins_over_every_deal(mode: Mode) -> (usize, usize) {
        let rules = Rules { mode, ..Rules::default() };
        let offsets: u32 = rules.widths.iter().map(|&width| mode.reach(width) + 1).product();
        let deals = (1..=100).flat_map(|secret| (0..offsets).map(move |code| (secret, code)));
        let wins = deals.clone().filter(|&(secret, mut code)| {
            median_play_wins(Round::with_offsets(rules.clone(), secret, |reach| {
                let offset = code % (reach + 1);
                code /= reach + 1;
                offset
            }))
        });
        (wins.count(), deals.count())
    }

    #[test]
    fn secret_50_width_15_offset_5_gives_45_to_60() {
        assert_eq!(Rules::default().range(50, 15, 5).told, Span { low: 45, high: 60 });
    }

    #[test]
    fn every_range_holds_the_secret_and_is_cut_to_fit() {
        for secret in 1..=100_i32 {
            for width in 1..=120 {
                for offset in 0..=(width + 1) / 2 {
                    let told =
                        Rules::default().range(secret as u32, width as u32, offset as u32).told;
                    assert!(told.contains(secret as u32));
                    assert_eq!(told.low as i32, (secret - offset).max(1));
                    assert_eq!(told.high as i32, (secret + width - offset).min(100));
                }
            }
        }
    }

    #[test]
    fn a_range_is_read_as_exactly_the_secrets_that_can_give_it() {
        for mode in [Mode::Range, Mode::Fair] {
            let rules = Rules { mode, max: 12, ..Rules::default() };
            for width in 1..=30 {
                let ranges_of =
                    |secret| (0..=mode.reach(width)).map(move |offset| (secret, offset));
                let all: Vec<_> = (1..=12)
                    .flat_map(ranges_of)
                    .map(|(secret, offset)| (secret, rules.range(secret, width, offset)))
                    .collect();
                for (_, clue) in &all {
                    for number in 1..=12 {
                        let can_give_it = all
                            .iter()
                            .any(|(secret, other)| *secret == number && other.told == clue.told);
                        assert_eq!(
                            clue.implied.contains(number),
                            can_give_it,
                            "{number} in {clue:?}"
                        );
                    }
                }
            }
        }
    }

    #[test]
    fn the_median_wins_all_64_800_default_games() {
        assert_eq!(wins_over_every_deal(Mode::Range), (64_800, 64_800));
    }

    #[test]
    fn the_median_wins_86_percent_of_fair_games() {
        let (wins, games) = wins_over_every_deal(Mode::Fair);
        assert_eq!((wins * 100 + games / 2) / games, 86, "{wins} of {games}");
    }

    #[test]
    fn the_median_wins_31_high_low_games_and_5_blind_ones() {
        for (mode, expected) in [(Mode::HighLow, 31), (Mode::Blind, 5)] {
            let deal =
                |secret| Round::with_offsets(Rules { mode, ..Rules::default() }, secret, |_| 0);
            assert_eq!(
                (1..=100).map(deal).filter(|round| median_play_wins(round.clone())).count(),
                expected
            );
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
            let mut round = Round::deal(rules, &mut seeded_rng(seed));
            for guess in guesses.into_iter().map(|guess| guess % max + 1) {
                if guess == round.secret() {
                    continue;
                }
                round.guess(guess);
                let possible = round.possible();
                let listed: Vec<_> = (1..=max).filter(|&n| possible.span.contains(n) && !round.has_tried(n)).collect();
                prop_assert!(listed.contains(&round.secret()));
                prop_assert_eq!(possible.count() as usize, listed.len());
                prop_assert_eq!(possible.median(), listed[(listed.len() - 1) / 2]);
                for (below, &number) in listed.iter().enumerate() {
                    prop_assert_eq!(possible.split_at(number), (below as u32, (listed.len() - 1 - below) as u32));
                }
            }
        }
    }
}
