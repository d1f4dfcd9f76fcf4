//! Bulls and Cows: a secret of four different digits, and clues that count what a guess has right.

use std::fmt;

pub const LENGTH: usize = 4;

/// A guess that may win at once is worth so many bits more, shared among all possible secrets.
const WIN_BONUS: f64 = 2.0;

/// Four different digits: a secret, or a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Code {
    pub digits: [u8; LENGTH],
    /// A bit for each of them.
    set: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clue {
    pub in_place: u8,
    pub misplaced: u8,
}

impl Code {
    /// `None` unless they are four different digits.
    pub fn new(digits: [u8; LENGTH]) -> Option<Self> {
        if digits.iter().any(|&digit| digit > 9) {
            return None;
        }
        let set: u16 = digits.iter().fold(0, |set, digit| set | 1 << digit);
        (set.count_ones() as usize == LENGTH).then_some(Self { digits, set })
    }

    /// All 5,040, in rising order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..10_000_u16).filter_map(|number| {
            Self::new([1000, 100, 10, 1].map(|unit| (number / unit % 10) as u8))
        })
    }

    pub fn clue(self, secret: Self) -> Clue {
        let in_place = self.digits.iter().zip(secret.digits).filter(|(a, b)| *a == b).count() as u8;
        Clue { in_place, misplaced: (self.set & secret.set).count_ones() as u8 - in_place }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.digits.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

/// What a player can know.
#[derive(Clone)]
pub struct Knowledge {
    /// The secrets that fit every clue. There is at least one.
    pub possible: Vec<Code>,
    /// A bit for each digit that has been in a guess.
    tried: u16,
}

impl Default for Knowledge {
    fn default() -> Self {
        Self { possible: Code::all().collect(), tried: 0 }
    }
}

impl Knowledge {
    pub fn after(&self, guess: Code, secret: Code) -> Self {
        let fits = |other: &Code| guess.clue(*other) == guess.clue(secret);
        Self {
            possible: self.possible.iter().copied().filter(fits).collect(),
            tried: self.tried | guess.set,
        }
    }

    /// How many secrets a guess leaves, as a geometric mean over those that are possible.
    pub fn typically_left(&self, guess: Code) -> f64 {
        self.bits_left(guess).0.exp2()
    }

    /// In bits. The lower, the better the guess.
    pub fn cost(&self, guess: Code) -> f64 {
        let (bits, may_win) = self.bits_left(guess);
        bits - f64::from(may_win) * WIN_BONUS / self.possible.len() as f64
    }

    /// With whether the guess may be the secret.
    fn bits_left(&self, guess: Code) -> (f64, bool) {
        let mut counts = [[0_u32; LENGTH + 1]; LENGTH + 1];
        for &secret in &self.possible {
            let Clue { in_place, misplaced } = guess.clue(secret);
            counts[usize::from(in_place)][usize::from(misplaced)] += 1;
        }
        let groups =
            counts.as_flattened().iter().filter(|&&count| count > 1).map(|&count| f64::from(count));
        let bits =
            groups.map(|count| count * count.log2()).sum::<f64>() / self.possible.len() as f64;
        (bits, counts[LENGTH][0] > 0)
    }

    /// The first of those that tell most.
    pub fn best_guess(&self) -> Code {
        // Digits that were never tried are all alike, so it is enough to bring them in in order.
        let is_first_of_its_kind = |guess: &Code| {
            let is_new = |digit: &u8| self.tried >> digit & 1 == 0;
            guess.digits.into_iter().filter(is_new).zip((0..10).filter(is_new)).all(|(a, b)| a == b)
        };
        // Rounded, so that equal guesses are equal on every machine.
        let cost = |&guess: &Code| (self.cost(guess) * 1e6).round() as i64;
        Code::all().filter(is_first_of_its_kind).min_by_key(cost).unwrap_or(self.possible[0])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds how many secrets each number of guesses finds.
    fn count_wins(knowledge: &Knowledge, made: usize, wins: &mut [usize; 9]) {
        let (guess, mut clues) = (knowledge.best_guess(), Vec::new());
        for &secret in &knowledge.possible {
            if secret == guess {
                wins[made + 1] += 1;
            } else if !clues.contains(&guess.clue(secret)) {
                clues.push(guess.clue(secret));
                count_wins(&knowledge.after(guess, secret), made + 1, wins);
            }
        }
    }

    #[test]
    fn the_best_guesses_find_all_5040_secrets_within_eight_and_in_5_25_on_average() {
        let mut wins = [0; 9];
        count_wins(&Knowledge::default(), 0, &mut wins);
        let guesses: usize = wins.iter().enumerate().map(|(guesses, count)| guesses * count).sum();
        assert_eq!(wins.iter().sum::<usize>(), 5040);
        assert!(guesses as f64 / 5040.0 <= 5.25, "{wins:?}");
    }

    #[test]
    fn a_clue_counts_the_digits_in_place_and_those_elsewhere() {
        let [guess, secret] = [[0, 1, 2, 3], [0, 2, 1, 9]].map(|it| Code::new(it).unwrap());
        assert_eq!(guess.clue(secret), Clue { in_place: 1, misplaced: 2 });
        assert_eq!([[1, 1, 2, 3], [1, 2, 3, 10]].map(Code::new), [None, None]);
    }
}
