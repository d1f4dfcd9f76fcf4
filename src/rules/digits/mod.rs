//! Bulls and Cows: a secret of four different digits, and clues that count what a guess has right.

mod survey;

use std::cmp::Ordering;
use std::fmt;
use std::sync::LazyLock;

use self::survey::Survey;

pub const LENGTH: usize = 4;

/// Costs in bits that differ by less than this may differ only by rounding.
const ROUNDING: f64 = 1e-5;

/// The number of codes that share the same four digits.
const ARRANGEMENTS: usize = 24;

/// All codes, with those of the same digits together and in rising order.
static BY_DIGITS: LazyLock<Vec<Code>> = LazyLock::new(|| {
    let mut codes: Vec<_> = Code::all().collect();
    codes.sort_by_key(|code| code.set);
    codes
});

/// Four different digits: a secret, or a guess.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
// Aligned, a code is loaded in one piece, and thousands are sifted for each guess.
#[repr(align(8))]
pub struct Code {
    pub digits: [u8; LENGTH],
    /// A bit for each of the code's digits.
    set: u16,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clue {
    pub in_place: u8,
    pub misplaced: u8,
}

impl Code {
    /// Returns the code, or `None` unless the four are different digits.
    pub fn new(digits: [u8; LENGTH]) -> Option<Self> {
        if digits.iter().any(|&digit| digit > 9) {
            return None;
        }
        let set: u16 = digits.iter().fold(0, |set, digit| set | 1 << digit);
        (set.count_ones() as usize == LENGTH).then_some(Self { digits, set })
    }

    /// Returns all 5,040 codes, in rising order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..10_000_u16).filter_map(|number| {
            Self::new([1000, 100, 10, 1].map(|unit| (number / unit % 10) as u8))
        })
    }

    #[inline]
    pub fn clue(self, secret: Self) -> Clue {
        let in_place = (0..LENGTH).map(|at| u8::from(self.digits[at] == secret.digits[at])).sum();
        Clue { in_place, misplaced: (self.set & secret.set).count_ones() as u8 - in_place }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.digits.iter().try_for_each(|digit| write!(f, "{digit}"))
    }
}

/// What a player can know from the clues so far.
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
        let clue = guess.clue(secret);
        let fits = |other: &Code| guess.clue(*other) == clue;
        Self {
            possible: self.possible.iter().copied().filter(fits).collect(),
            tried: self.tried | guess.set,
        }
    }

    /// Returns how many secrets a guess leaves, as a geometric mean over those that are possible.
    pub fn typically_left(&self, guess: Code) -> f64 {
        Survey::new(&self.possible).bits_left(guess).0.exp2()
    }

    /// Returns the guess that reveals most, or the lowest of several that are equally good.
    pub fn best_guess(&self) -> Code {
        let survey = Survey::new(&self.possible);
        // The cost is rounded, so that equal guesses are equal on every machine.
        let cost = |&guess: &Code| (survey.cost(guess) * 1e6).round() as i64;
        let guesses = Code::all().filter(|guess| self.is_canonical(guess));
        guesses.min_by_key(cost).unwrap_or(self.possible[0])
    }

    /// Compares `bits` with how far a guess is behind the best one. That seldom needs the best one
    /// to be found: any guess that is far enough ahead will do, and most sets of digits cannot make
    /// one.
    pub fn compare_lag(&self, guess: Code, bits: f64) -> Ordering {
        let survey = Survey::new(&self.possible);
        let cost = survey.cost(guess);
        let is_ahead = |other: &f64| cost - other > bits - ROUNDING;
        let rival = BY_DIGITS
            .chunks(ARRANGEMENTS)
            .filter(|codes| self.is_canonical(&codes[0]))
            .filter(|codes| is_ahead(&survey.least_cost(codes[0])))
            .flatten()
            .filter(|other| self.is_canonical(other))
            .map(|&other| survey.cost(other))
            .find(is_ahead);
        match rival {
            None => Ordering::Less,
            Some(other) if cost - other > bits + ROUNDING => Ordering::Greater,
            Some(_) => (cost - survey.cost(self.best_guess())).total_cmp(&bits),
        }
    }

    /// Returns whether the guess brings in untried digits in rising order. Those digits are all
    /// alike, so no other guess needs to be considered.
    fn is_canonical(&self, guess: &Code) -> bool {
        let mut used = self.tried;
        guess.digits.iter().all(|&digit| {
            let is_in_order = u32::from(digit) == used.trailing_ones() || used >> digit & 1 == 1;
            used |= 1 << digit;
            is_in_order
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adds to `wins` how many secrets are found with each number of guesses.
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

    /// Works a guess's cost out from each secret's clue.
    fn plain_cost(known: &Knowledge, guess: Code) -> f64 {
        let mut counts = [[0.0_f64; LENGTH + 1]; LENGTH + 1];
        for &secret in &known.possible {
            let Clue { in_place, misplaced } = guess.clue(secret);
            counts[usize::from(in_place)][usize::from(misplaced)] += 1.0;
        }
        let groups = counts.as_flattened().iter().filter(|&&count| count > 1.0);
        let total = known.possible.len() as f64;
        groups.map(|count| count * count.log2()).sum::<f64>() / total
            - counts[LENGTH][0] * 2.0 / total
    }

    #[test]
    fn a_lag_compares_as_it_does_when_every_guess_is_tried() {
        let all: Vec<_> = Code::all().collect();
        let mut picks = (1..).map(|step: usize| all[step * step * 37 % all.len()]);
        for _ in 0..6 {
            let secret = picks.next().unwrap();
            let mut known = Knowledge::default().after(picks.next().unwrap(), secret);
            for guess in picks.by_ref().take(4) {
                let best = plain_cost(&known, known.best_guess());
                assert!(all.iter().all(|&other| plain_cost(&known, other) > best - ROUNDING));
                for guess in [guess, known.possible[0], secret] {
                    let lag = plain_cost(&known, guess) - best;
                    for bits in [0.15, 0.9, lag - 0.01, lag - 1e-9, lag, lag + 1e-9, lag + 0.01] {
                        assert_eq!(Some(known.compare_lag(guess, bits)), lag.partial_cmp(&bits));
                    }
                }
                known = known.after(guess, secret);
            }
        }
    }

    #[test]
    fn a_clue_counts_the_digits_in_place_and_those_elsewhere() {
        let [guess, secret] = [[0, 1, 2, 3], [0, 2, 1, 9]].map(|it| Code::new(it).unwrap());
        assert_eq!(guess.clue(secret), Clue { in_place: 1, misplaced: 2 });
        assert_eq!([[1, 1, 2, 3], [1, 2, 3, 10]].map(Code::new), [None, None]);
    }
}
