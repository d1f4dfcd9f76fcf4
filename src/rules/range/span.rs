//! A stretch of consecutive numbers.

/// The numbers from `low` to `high`, both included.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) low: u32,
    pub(crate) high: u32,
}

impl Span {
    /// Returns the span's multiples of a round number, for the labels of an axis. It takes the
    /// smallest round number whose labels fit in `width` characters.
    pub(crate) fn round_numbers(self, width: usize) -> impl Iterator<Item = u32> {
        let needed = u64::from(self.high.ilog10() + 3) * u64::from(self.count());
        let mut steps = (0..10).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.find(|step| step * width as u64 >= needed).unwrap_or(u32::MAX.into());
        let multiples = u64::from(self.low).next_multiple_of(step)..=self.high.into();
        multiples.step_by(step as usize).map(|number| number as u32)
    }

    pub(crate) fn single(number: u32) -> Self {
        Self { low: number, high: number }
    }

    pub(crate) fn contains(self, number: u32) -> bool {
        (self.low..=self.high).contains(&number)
    }

    pub(crate) fn count(self) -> u32 {
        self.high - self.low + 1
    }

    pub(crate) fn overlap(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }
}
