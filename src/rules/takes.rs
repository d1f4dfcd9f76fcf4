//! The counting game with a list of allowed takes. Its key numbers are worked out backwards from the
//! end, and fall into a pattern that repeats.

pub const MAX_TAKE: u32 = 100;
pub const MAX_TAKES: usize = 6;

/// A pattern is followed for at least this many gaps, to find where it repeats.
const MIN_GAPS: u32 = 4096;

/// The set of allowed takes. It always holds 1, so that nobody is ever stuck.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Takes(u128);

impl Takes {
    /// Returns the set of these takes, with 1 added if it is missing. Each must be from 1 to
    /// `MAX_TAKE`.
    pub const fn new(takes: &[u32]) -> Self {
        let (mut bits, mut index) = (1, 0);
        while index < takes.len() {
            bits |= 1 << (takes[index] - 1);
            index += 1;
        }
        Self(bits)
    }

    pub fn iter(self) -> impl DoubleEndedIterator<Item = u32> {
        (1..=self.largest()).filter(move |take| self.0 >> (take - 1) & 1 == 1)
    }

    pub const fn largest(self) -> u32 {
        self.0.ilog2() + 1
    }

    /// Returns whether the set has every take up to its largest.
    pub fn has_no_holes(self) -> bool {
        (self.0 + 1).is_power_of_two()
    }
}

/// The pattern of key numbers, by their gap to the goal.
pub struct Pattern {
    /// Whether each gap is that of a key number, from 0 to where the pattern repeats, or else to
    /// the widest gap.
    is_key: Vec<bool>,
    pub cycle: Option<Cycle>,
}

/// The part of a pattern that repeats.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cycle {
    /// The first gap that belongs to the cycle.
    pub start: u32,
    pub period: u32,
}

impl Pattern {
    pub fn find(takes: Takes, widest_gap: u32) -> Self {
        // A number is a key if no take leads to one. So the latest few decide all that follows, and
        // once they come again, the pattern repeats. Brent's method notices that.
        let mut is_key = Vec::new();
        let mut latest = 0_u128;
        let in_reach = (1 << takes.largest()) - 1;
        let mut noted: Option<(u32, u128)> = None;
        for gap in 0..=widest_gap.max(MIN_GAPS) {
            let is_new_key = latest & takes.0 == 0;
            is_key.push(is_new_key);
            latest = (latest << 1 | u128::from(is_new_key)) & in_reach;
            if let Some((noted_gap, noted_latest)) = noted
                && noted_latest == latest
            {
                let period = gap - noted_gap;
                let differs = |&gap: &u32| is_key[gap as usize] != is_key[(gap + period) as usize];
                let start = (0..=noted_gap).rfind(differs).map_or(0, |gap| gap + 1);
                return Self { is_key, cycle: Some(Cycle { start, period }) };
            }
            if gap.is_power_of_two() {
                noted = Some((gap, latest));
            }
        }
        Self { is_key, cycle: None }
    }

    pub fn is_key(&self, gap: u32) -> bool {
        let known = match self.cycle {
            Some(Cycle { start, period }) if gap >= start => start + (gap - start) % period,
            _ => gap,
        };
        self.is_key[known as usize]
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::rules::seeded_cases;

    #[test]
    fn a_pattern_knows_where_it_starts_to_repeat() {
        for (takes, start, period) in
            [(&[3][..], 0, 2), (&[3, 4], 0, 7), (&[6, 9], 10, 5), (&[4, 7, 8], 0, 25)]
        {
            assert_eq!(Pattern::find(Takes::new(takes), 1).cycle, Some(Cycle { start, period }));
        }
    }

    proptest! {
        #![proptest_config(seeded_cases(200))]

        #[test]
        fn it_agrees_with_a_plain_table(
            list in prop::collection::vec(prop_oneof![2..=9_u32, 2..=MAX_TAKE], 0..MAX_TAKES),
            widest_gap in prop_oneof![9 => 0..20_000_u32, 1 => Just(1_000_000)],
        ) {
            let (pattern, mut table) = (Pattern::find(Takes::new(&list), widest_gap), Vec::new());
            for gap in 0..=widest_gap {
                let reaches_key = |&take: &u32| take <= gap && table[(gap - take) as usize];
                table.push(!list.iter().chain(&[1]).any(reaches_key));
                prop_assert!(pattern.is_key(gap) == table[gap as usize], "{gap}");
            }
        }
    }
}
