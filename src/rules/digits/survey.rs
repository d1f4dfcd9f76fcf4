//! Counts the clues that a guess would get, for 64 possible secrets at a time.

use std::sync::LazyLock;

use super::{Code, LENGTH};

/// The bonus in bits for a guess that may win at once. It is divided by the number of possible
/// secrets.
const WIN_BONUS: f64 = 2.0;

/// The logarithm to base 2 of each count of secrets, with 0 for none.
static LOG2: LazyLock<Vec<f64>> =
    LazyLock::new(|| (0..=5040).map(|count| f64::from(count.max(1)).log2()).collect());

/// The possible secrets, laid out as bit sets so that guesses can be rated quickly.
pub struct Survey {
    blocks: Vec<Block>,
    secrets: f64,
}

/// Up to 64 secrets. Each field has a bit for each of them.
#[derive(Default)]
struct Block {
    all: u64,
    /// For each digit, the secrets that have it.
    with: [u64; 10],
    /// For each place and digit, the secrets that have that digit there.
    at: [[u64; 10]; LENGTH],
}

impl Block {
    fn new(secrets: &[Code]) -> Self {
        let mut block = Self::default();
        for (index, secret) in secrets.iter().enumerate() {
            block.all |= 1 << index;
            for (place, digit) in secret.digits.map(usize::from).into_iter().enumerate() {
                block.with[digit] |= 1 << index;
                block.at[place][digit] |= 1 << index;
            }
        }
        block
    }

    /// Sorts the secrets by how many of the guess's digits they have.
    fn by_shared(&self, guess: Code) -> [u64; LENGTH + 1] {
        self.by_count(|place| self.with[usize::from(guess.digits[place])])
    }

    /// Sorts the secrets by how many of the guess's digits they have in place.
    fn by_in_place(&self, guess: Code) -> [u64; LENGTH + 1] {
        self.by_count(|place| self.at[place][usize::from(guess.digits[place])])
    }

    /// Returns the secrets that match at no place, at exactly one, and so on.
    fn by_count(&self, matching_at: impl Fn(usize) -> u64) -> [u64; LENGTH + 1] {
        let mut exactly = [self.all, 0, 0, 0, 0];
        for place in 0..LENGTH {
            let matching = matching_at(place);
            for count in (1..=LENGTH).rev() {
                exactly[count] = exactly[count] & !matching | exactly[count - 1] & matching;
            }
            exactly[0] &= !matching;
        }
        exactly
    }
}

impl Survey {
    pub fn new(possible: &[Code]) -> Self {
        let blocks = possible.chunks(u64::BITS as usize).map(Block::new).collect();
        Self { blocks, secrets: possible.len() as f64 }
    }

    /// Returns the bits that a guess leaves on average, and whether it may be the secret.
    pub fn bits_left(&self, guess: Code) -> (f64, bool) {
        let mut counts = [[0; LENGTH + 1]; LENGTH + 1];
        for block in &self.blocks {
            let (in_place, shared) = (block.by_in_place(guess), block.by_shared(guess));
            for bulls in 0..LENGTH + 1 {
                for cows in 0..LENGTH + 1 - bulls {
                    counts[bulls][cows] += (in_place[bulls] & shared[bulls + cows]).count_ones();
                }
            }
        }
        let log2 = &LOG2[..];
        let bits = |&count: &u32| f64::from(count) * log2[count as usize];
        (counts.as_flattened().iter().map(bits).sum::<f64>() / self.secrets, counts[LENGTH][0] > 0)
    }

    /// Returns the guess's cost in bits, which is lower for a better guess.
    pub fn cost(&self, guess: Code) -> f64 {
        let (bits, may_win) = self.bits_left(guess);
        bits - self.bonus(may_win)
    }

    /// Returns a lower bound on the cost of any order of the guess's digits. At best, the secrets
    /// that share some of those digits are split evenly by how many are in place.
    pub fn least_cost(&self, guess: Code) -> f64 {
        let mut counts = [0; LENGTH + 1];
        for block in &self.blocks {
            for (count, secrets) in counts.iter_mut().zip(block.by_shared(guess)) {
                *count += secrets.count_ones();
            }
        }
        let log2 = &LOG2[..];
        let bits = |(shared, &count): (usize, &u32)| {
            f64::from(count) * (log2[count as usize] - log2[shared + 1]).max(0.0)
        };
        let bits = counts.iter().enumerate().map(bits).sum::<f64>() / self.secrets;
        bits - self.bonus(counts[LENGTH] > 0)
    }

    fn bonus(&self, may_win: bool) -> f64 {
        f64::from(may_win) * WIN_BONUS / self.secrets
    }
}
