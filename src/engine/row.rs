//! An attempt as the history holds it, and the queries that find such rows.

use jiff::Timestamp;
use jiff::civil::Date;

use super::{
    Address, AttemptId, Event, GameCommand, Help, Info, Outcome, PackId, Past, Place, RoundId,
    Score, Seed,
};
use crate::text::names::player_key;

/// The plain data of an attempt. It has no `Puzzle`, since making one may take a search.
#[derive(Clone)]
pub struct AttemptRow {
    pub id: AttemptId,
    pub player: String,
    /// The command that, with the seed, gives the puzzle.
    pub setup: GameCommand,
    pub seed: Option<Seed>,
    /// The command that is shared by all the attempts that this one is ranked with.
    pub board: GameCommand,
    /// The command that opens the puzzle in its place, such as in the campaign.
    pub command: GameCommand,
    pub place: Option<Place>,
    pub round: Option<RoundId>,
    pub events: Vec<Event>,
    pub seconds: u32,
    /// When the attempt ended, or else when it was last saved.
    pub time: Timestamp,
    pub outcome: Option<Outcome>,
    pub past: Past,
    /// Whether the attempt has been begun. A puzzle that was only looked at spends no first
    /// attempt.
    pub is_begun: bool,
    /// Whether the attempt is unfinished, and starting the same game again goes on with it.
    pub is_saved: bool,
    pub is_ranked: bool,
    pub score: Option<Score>,
    /// What the attempt earned in a run of ten, once it has ended.
    pub points: Option<u32>,
    /// The puzzle's difficulty in log-odds, if it has been worked out.
    pub difficulty: Option<f64>,
}

impl AttemptRow {
    pub fn date(&self) -> Option<Date> {
        self.seed?.date()
    }

    pub fn address(&self) -> Address {
        Address::Play { command: self.command.clone(), id: Some(self.id), pending: None }
    }

    pub fn help(&self, game: &Info) -> Help {
        Help::of(game, &self.events, self.past)
    }

    /// Whether this row may take the place of an earlier row of the same attempt, and lose nothing.
    pub fn continues(&self, earlier: &Self) -> bool {
        earlier.outcome.is_none() && Event::starts_with(&self.events, &earlier.events)
    }

    /// Keeps what may have changed in an earlier row of the same attempt while this one was open:
    /// a corrected name, and time that was spent in another window.
    pub fn carry_over(&mut self, earlier: Self) {
        self.player = earlier.player;
        self.seconds = self.seconds.max(earlier.seconds);
    }
}

/// Says which attempts are wanted. A field that is `None` matches all.
#[derive(Clone, Copy, Default)]
pub struct Query<'a> {
    pub id: Option<AttemptId>,
    pub player: Option<&'a str>,
    pub game: Option<&'a str>,
    pub seed: Option<u64>,
    pub setup: Option<&'a GameCommand>,
    pub board: Option<&'a GameCommand>,
    pub pack: Option<PackId>,
    pub class: Option<u32>,
    pub round: Option<u32>,
    pub only: Option<Only>,
    /// Whether the attempts must be a guest's, which are never stored, or must not be.
    pub by_guest: Option<bool>,
}

#[derive(Clone, Copy)]
pub enum Only {
    Finished,
    Won,
    Saved,
    /// Matches the attempts at daily games, late ones too.
    Dated,
    InRun,
    /// Matches what a rating counts: the first attempt at a puzzle whose answer the player had not
    /// seen, once it has ended, has been dropped or has taken a hint. Only the store can tell which
    /// attempt was the first.
    Rated,
    /// Matches the ranked wins that are at least as good as this.
    RankedFrom(Score),
}

/// Says how many of the matching attempts are wanted.
#[derive(Clone, Copy)]
pub enum Take {
    /// All of them, oldest first, by the time at which they ended or were last saved.
    All,
    /// About this many in no order, which is the fastest.
    Any(u32),
    /// A page of them, newest first.
    Latest { skip: u64, count: u32 },
}

impl Query<'_> {
    pub fn only(self, only: Only) -> Self {
        Self { only: Some(only), ..self }
    }

    /// Returns the query as a test for a row in memory and its player's key.
    pub(super) fn matcher(self) -> impl Fn(&str, &AttemptRow) -> bool {
        let player = self.player.map(player_key);
        move |key, row| {
            player.as_ref().is_none_or(|player| player == key)
                && self.id.is_none_or(|id| id == row.id)
                && self.game.is_none_or(|game| game == row.setup.game)
                && self.seed.is_none_or(|seed| Some(seed) == row.seed.map(Seed::number))
                && self.setup.is_none_or(|setup| *setup == row.setup)
                && self.board.is_none_or(|board| *board == row.board)
                && self.pack.is_none_or(|pack| Some(pack) == row.place.map(|it| it.pack))
                && self.class.is_none_or(|class| Some(class) == row.round.map(|it| it.class))
                && self.round.is_none_or(|round| Some(round) == row.round.map(|it| it.number))
                && self.only.is_none_or(|only| only.matches(row))
        }
    }
}

impl Only {
    fn matches(self, row: &AttemptRow) -> bool {
        match self {
            Self::Finished => row.outcome.is_some(),
            Self::Won => row.outcome == Some(Outcome::Won),
            Self::Saved => row.is_saved,
            Self::Dated => row.date().is_some(),
            Self::InRun => row.place.is_some_and(|place| place.run.is_some()),
            // A hint shows the answer, so such an attempt is marked as having seen it.
            Self::Rated if row.events.contains(&Event::Hint) => true,
            Self::Rated => row.is_begun && !row.past.saw_answer && !row.is_saved,
            Self::RankedFrom(score) => row.is_ranked && row.score >= Some(score),
        }
    }
}
