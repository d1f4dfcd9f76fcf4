//! The state of one counting game: who took what, and whose turn it is.

use std::ops::RangeInclusive;

use clap::ValueEnum;
use rand::RngExt;

use crate::rules::SeededRng;
use crate::rules::counting::{Ending, Rules, numbers_taken};
use crate::rules::takes::{Cycle, Pattern, Takes};

/// The take that lets the computer start.
pub const PASS: u32 = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Player,
    /// The computer, or the second person at the keyboard.
    Rival,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Rival,
            Self::Rival => Self::Player,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Opponent {
    /// A computer that makes no mistakes
    Perfect,
    /// A computer that slips at times
    Casual,
    /// A second person at the same keyboard
    Friend,
}

#[derive(Debug, Clone, Copy)]
pub struct RaceRules {
    pub rules: Rules,
    /// The allowed takes, if those are not all the numbers up to the largest.
    pub takes: Option<Takes>,
    pub first: Side,
    pub opponent: Opponent,
    /// The trial that this game is, if any. In a trial the player chooses who starts, by taking the
    /// first turn or passing it.
    pub trial: Option<usize>,
}

impl RaceRules {
    /// Returns the terms in which the player starts, against the perfect computer.
    pub fn new(rules: Rules, takes: Option<Takes>) -> Self {
        Self {
            rules: Rules { max_take: takes.map_or(rules.max_take, Takes::largest), ..rules },
            takes: takes.filter(|takes| !takes.has_no_holes()),
            first: Side::Player,
            opponent: Opponent::Perfect,
            trial: None,
        }
    }

    /// Returns the side that must start for the computer to win. Between friends, Player 1 starts.
    pub fn usual_starter(self) -> Side {
        let starter_wins = Keys::of(self).winning_take(0).is_some();
        if starter_wins && !self.is_between_friends() { Side::Rival } else { Side::Player }
    }

    pub fn has_usual_starter(self) -> bool {
        self.first == self.usual_starter()
    }

    /// Returns the allowed takes up to `room`, in rising order.
    pub fn takes_within(self, room: u32) -> Vec<u32> {
        match self.takes {
            Some(takes) => takes.iter().filter(|&take| take <= room).collect(),
            None => (1..=self.rules.max_take.min(room)).collect(),
        }
    }

    pub fn is_between_friends(self) -> bool {
        self.opponent == Opponent::Friend
    }

    pub fn is_computer(self, side: Side) -> bool {
        side == Side::Rival && !self.is_between_friends()
    }

    pub fn name(self, side: Side) -> &'static str {
        match (side, self.is_between_friends()) {
            (Side::Player, false) => "You",
            (Side::Rival, false) => "Computer",
            (Side::Player, true) => "Player 1",
            (Side::Rival, true) => "Player 2",
        }
    }
}

/// The key numbers. A side that stops on one wins with perfect play.
pub struct Keys {
    rules: Rules,
    /// The allowed takes and the pattern that they give, if the game has a list of takes.
    pattern: Option<(Takes, Pattern)>,
}

impl Keys {
    pub fn of(RaceRules { rules, takes, .. }: RaceRules) -> Self {
        Self { rules, pattern: takes.map(|takes| (takes, Pattern::find(takes, rules.goal()))) }
    }

    pub fn contains(&self, number: u32) -> bool {
        let Some((_, pattern)) = &self.pattern else { return self.rules.is_key(number) };
        self.rules.goal().checked_sub(number).is_some_and(|gap| pattern.is_key(gap))
    }

    /// Returns where the key numbers start to repeat, if the game has a list of takes.
    pub fn cycle(&self) -> Option<Cycle> {
        let (_, pattern) = self.pattern.as_ref()?;
        pattern.cycle
    }

    /// Returns the largest take that leads from `count` to a key number.
    pub fn winning_take(&self, count: u32) -> Option<u32> {
        let Some((takes, _)) = &self.pattern else { return self.rules.winning_take(count) };
        takes.iter().rfind(|take| self.contains(count + take))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    pub side: Side,
    /// The count before this turn.
    pub from: u32,
    pub take: u32,
}

impl Turn {
    pub fn numbers(self) -> RangeInclusive<u32> {
        numbers_taken(self.from, self.take)
    }

    pub fn to(self) -> u32 {
        self.from + self.take
    }
}

pub struct Race {
    pub terms: RaceRules,
    pub keys: Keys,
    turns: Vec<Turn>,
    rng: SeededRng,
}

impl Race {
    pub fn start(terms: RaceRules, rng: SeededRng) -> Self {
        Self { terms, keys: Keys::of(terms), turns: Vec::new(), rng }
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn count(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.to())
    }

    /// Returns the takes that are allowed now.
    pub fn choices(&self) -> Vec<u32> {
        self.terms.takes_within(self.terms.rules.limit - self.count())
    }

    pub fn side_to_move(&self) -> Side {
        self.turns.last().map_or(self.terms.first, |turn| turn.side.other())
    }

    pub fn may_pass(&self) -> bool {
        self.terms.trial.is_some() && self.turns.is_empty()
    }

    pub fn taker_of(&self, number: u32) -> Option<Side> {
        let index = self.turns.partition_point(|turn| turn.to() < number);
        self.turns.get(index).map(|turn| turn.side)
    }

    pub fn winner(&self) -> Option<Side> {
        let taker = self.taker_of(self.terms.rules.limit)?;
        Some(match self.terms.rules.ending {
            Ending::LastWins => taker,
            Ending::LastLoses => taker.other(),
        })
    }

    pub fn awaits_computer(&self) -> bool {
        self.terms.is_computer(self.side_to_move()) && self.count() < self.terms.rules.limit
    }

    pub fn take_for_computer(&mut self) -> Turn {
        let gap = self.terms.rules.goal() - self.count();
        let best = self.keys.winning_take(self.count());
        let win_is_in_sight = gap <= self.terms.rules.max_take;
        let is_careless =
            self.terms.opponent == Opponent::Casual && !win_is_in_sight && self.rng.random();
        // Even a computer that has lost stops short of a losing limit while it can.
        let choices = self.terms.takes_within(gap.max(1));
        let any = || choices[self.rng.random_range(1..=choices.len() as u32) as usize - 1];
        let take = best.filter(|_| !is_careless).unwrap_or_else(any);
        self.take(take)
    }

    /// Plays a turn for the side to move.
    pub fn take(&mut self, take: u32) -> Turn {
        let turn = Turn { side: self.side_to_move(), from: self.count(), take };
        self.turns.push(turn);
        turn
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::seeded_rng;

    fn usual_terms(limit: u32, opponent: Opponent) -> RaceRules {
        let rules = Rules { limit, max_take: 2, ending: Ending::LastWins };
        let terms = RaceRules { opponent, ..RaceRules::new(rules, None) };
        RaceRules { first: terms.usual_starter(), ..terms }
    }

    fn winner(terms: RaceRules, seed: u64, mut choose: impl FnMut(u32) -> u32) -> Side {
        let mut race = Race::start(terms, seeded_rng(seed));
        loop {
            _ = match race.winner() {
                Some(side) => return side,
                None if race.awaits_computer() => race.take_for_computer(),
                None => race.take(choose(race.count())),
            };
        }
    }

    #[test]
    fn computer_wins_every_limit_against_every_reply() {
        for limit in 1..=30 {
            let terms = usual_terms(limit, Opponent::Perfect);
            assert_eq!(terms.first == Side::Player, limit % 3 == 0);
            // Each bit of `replies` decides one of the player's turns.
            for mut replies in 0..1_u32 << (limit / 3) {
                let reply = |_| {
                    let take = replies % 2 + 1;
                    replies /= 2;
                    take
                };
                assert_eq!(winner(terms, 0, reply), Side::Rival, "limit {limit}");
            }
        }
    }

    #[test]
    fn with_any_list_the_computer_wins_from_its_usual_side_and_moves_legally() {
        let rng = &mut seeded_rng(1);
        for _ in 0..2000 {
            let list: Vec<_> =
                (0..rng.random_range(1..6)).map(|_| rng.random_range(1..=12)).collect();
            let ending = if rng.random() { Ending::LastWins } else { Ending::LastLoses };
            let rules = Rules { limit: rng.random_range(1..=80), max_take: 1, ending };
            let terms = RaceRules::new(rules, Some(Takes::new(&list)));
            let opponent = if rng.random() { Opponent::Perfect } else { Opponent::Casual };
            let mut race = Race::start(
                RaceRules { first: terms.usual_starter(), opponent, ..terms },
                seeded_rng(2),
            );
            while race.winner().is_none() {
                let choices = race.choices();
                let turn = if race.awaits_computer() {
                    race.take_for_computer()
                } else {
                    race.take(choices[rng.random_range(0..choices.len())])
                };
                assert!((turn.take == 1 || list.contains(&turn.take)) && turn.to() <= rules.limit);
            }
            assert!(
                race.winner() == Some(Side::Rival) || opponent == Opponent::Casual,
                "{terms:?}"
            );
        }
    }

    #[test]
    fn computer_beats_random_play_at_large_limits() {
        for limit in [999_998, 999_999, 1_000_000] {
            let mut rng = seeded_rng(limit.into());
            assert_eq!(
                winner(usual_terms(limit, Opponent::Perfect), 0, |_| rng.random_range(1..=2)),
                Side::Rival
            );
        }
    }

    #[test]
    fn the_casual_opponent_can_be_beaten_from_a_lost_start_but_not_always() {
        let terms = usual_terms(10, Opponent::Casual);
        let best = |count| terms.rules.winning_take(count).unwrap_or(1);
        let wins = (0..100).filter(|&seed| winner(terms, seed, best) == Side::Player).count();
        assert!((40..80).contains(&wins), "{wins} wins of 100");
    }
}
