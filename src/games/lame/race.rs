//! The state of one counting game: who took what, and whose turn it is.

use std::ops::RangeInclusive;

use clap::ValueEnum;

use crate::rules::SeededRng;
use crate::rules::counting::{Ending, Rules, Skill, numbers_taken};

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
pub struct Terms {
    pub rules: Rules,
    pub first: Side,
    pub opponent: Opponent,
    /// In a trial the player chooses who starts, by taking the first turn or passing it.
    pub trial: Option<usize>,
}

impl Terms {
    /// The order in which the computer wins. Between friends, Player 1 starts.
    pub fn usual_starter(rules: Rules, opponent: Opponent) -> Side {
        if opponent != Opponent::Friend && rules.starter_wins() {
            Side::Rival
        } else {
            Side::Player
        }
    }

    pub fn has_usual_starter(self) -> bool {
        self.first == Self::usual_starter(self.rules, self.opponent)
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
    pub terms: Terms,
    turns: Vec<Turn>,
    rng: SeededRng,
}

impl Race {
    pub fn start(terms: Terms, rng: SeededRng) -> Self {
        Self { terms, turns: Vec::new(), rng }
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn count(&self) -> u32 {
        self.turns.last().map_or(0, |turn| turn.to())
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
        let is_casual = self.terms.opponent == Opponent::Casual;
        let skill = if is_casual { Skill::Casual } else { Skill::Perfect };
        let take = self.terms.rules.computer_take(self.count(), skill, &mut self.rng);
        self.take(take)
    }

    /// A turn for the side to move. A take of 0 passes.
    pub fn take(&mut self, take: u32) -> Turn {
        let turn = Turn { side: self.side_to_move(), from: self.count(), take };
        self.turns.push(turn);
        turn
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::rules::seeded_rng;

    fn usual_terms(limit: u32, opponent: Opponent) -> Terms {
        let rules = Rules { limit, max_take: 2, ending: Ending::LastWins };
        Terms { rules, first: Terms::usual_starter(rules, opponent), opponent, trial: None }
    }

    fn winner(terms: Terms, seed: u64, mut choose: impl FnMut(u32) -> u32) -> Side {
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
            // One bit for each of the player's turns.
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
