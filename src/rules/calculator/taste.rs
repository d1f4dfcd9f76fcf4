//! What makes a target look chosen: a pattern in its digits, or a likeness to the start.

/// A reason for a person to notice a target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Charm {
    OneDigit,
    Counting,
    Round,
    Palindrome,
    Alternating,
    ShuffledRun,
    Zero,
    StartReversed,
    StartNegated,
    StartShuffled,
    StartRepeated,
    NextToStart,
}

impl Charm {
    /// At most one pattern, and then at most one likeness.
    pub fn of(start: i32, target: i32) -> impl Iterator<Item = Self> {
        pattern(target).into_iter().chain(likeness(start, target))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::OneDigit => "one digit repeated",
            Self::Counting => "digits that count",
            Self::Round => "round number",
            Self::Palindrome => "palindrome",
            Self::Alternating => "two digits in turn",
            Self::ShuffledRun => "a run, shuffled",
            Self::Zero => "zero",
            Self::StartReversed => "the start reversed",
            Self::StartNegated => "the start negated",
            Self::StartShuffled => "the start shuffled",
            Self::StartRepeated => "the start repeated",
            Self::NextToStart => "next to the start",
        }
    }

    fn weight(self) -> i32 {
        match self {
            Self::OneDigit | Self::Counting | Self::StartReversed => 8,
            Self::Round | Self::StartNegated | Self::StartRepeated | Self::NextToStart => 7,
            Self::Palindrome | Self::Alternating | Self::StartShuffled | Self::Zero => 6,
            Self::ShuffledRun => 4,
        }
    }
}

/// Higher is more striking. Among equals, short and positive targets are easier on the eye.
pub fn appeal(start: i32, target: i32) -> i32 {
    let length = digits(target).len() as i32;
    let is_tidy = length == 2 && (target % 10 == 0 || target % 11 == 0);
    Charm::of(start, target).map(Charm::weight).sum::<i32>() + i32::from(is_tidy)
        - (length - 4).max(0)
        - 2 * i32::from(target < 0 && start >= 0)
}

fn pattern(target: i32) -> Option<Charm> {
    let digits = digits(target);
    let steps_by =
        |digits: &[u8], step| digits.windows(2).all(|two| two[1].wrapping_sub(two[0]) == step);
    Some(match digits.len() {
        _ if target == 0 => Charm::Zero,
        1 | 2 => return None,
        _ if steps_by(&digits, 0) => Charm::OneDigit,
        _ if steps_by(&digits, 1) || steps_by(&digits, u8::MAX) => Charm::Counting,
        length if target % 10_i32.pow(2.max(length as u32 - 2)) == 0 => Charm::Round,
        _ if digits.iter().eq(digits.iter().rev()) => Charm::Palindrome,
        4.. if digits.windows(3).all(|three| three[0] == three[2]) => Charm::Alternating,
        _ if steps_by(&sorted(digits), 1) => Charm::ShuffledRun,
        _ => return None,
    })
}

fn likeness(start: i32, target: i32) -> Option<Charm> {
    let (from, to) = (digits(start), digits(target));
    Some(match from.len() {
        _ if start == target || start == 0 => return None,
        _ if start == -target => Charm::StartNegated,
        _ if to.len() > from.len() && to.chunks(from.len()).all(|chunk| chunk == from) => {
            Charm::StartRepeated
        }
        1 => return None,
        _ if from.iter().eq(to.iter().rev()) => Charm::StartReversed,
        _ if start.abs_diff(target) == 1 => Charm::NextToStart,
        _ if sorted(from) == sorted(to) => Charm::StartShuffled,
        _ => return None,
    })
}

fn digits(number: i32) -> Vec<u8> {
    number.unsigned_abs().to_string().into_bytes()
}

fn sorted(mut digits: Vec<u8>) -> Vec<u8> {
    digits.sort_unstable();
    digits
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_noticed_for_its_pattern_and_for_its_likeness_to_the_start() {
        use Charm::*;
        for (start, target, charms) in [
            (6, 3997, &[][..]),
            (2, 40, &[]),
            (2, 123_400, &[]),
            (2, -777, &[OneDigit]),
            (2, 3210, &[Counting]),
            (2, 2500, &[Round]),
            (2, 1331, &[Palindrome]),
            (2, 2435, &[ShuffledRun]),
            (12, 1212, &[Alternating, StartRepeated]),
            (123, 321, &[Counting, StartReversed]),
            (158, 815, &[StartShuffled]),
            (142, 143, &[NextToStart]),
            (7, -7, &[StartNegated]),
        ] {
            assert_eq!(Charm::of(start, target).collect::<Vec<_>>(), charms, "{target}");
        }
    }
}
