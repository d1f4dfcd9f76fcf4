//! Adds up the stored games. Each set of rules has a board of its own, so that only like is ranked
//! with like, and the levels of a series share one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::engine::{Info, Launch, Score};
use crate::error::Result;
use crate::games;
use crate::store::scores::{Filter, GameResult, ScoreFile};
use crate::text::names::player_key;
use crate::text::numbers::counted;

#[derive(Default)]
pub struct Tally {
    boards: Vec<Board>,
    /// For each stored command: a number of its own, and the index of its board.
    commands: HashMap<String, Option<(usize, usize)>>,
    /// Each player's name as it was first typed.
    names: Vec<String>,
    /// For each spelling of a name, and for its key, the index in `names`.
    players: HashMap<String, usize>,
    pub unranked: usize,
}

pub struct Board {
    pub game: &'static Info,
    pub kind: Kind,
    pub games: usize,
    standings: BTreeMap<usize, Standing>,
    /// How many ranked wins took each number of moves.
    pub wins: BTreeMap<u64, usize>,
}

#[derive(PartialEq, Eq)]
pub enum Kind {
    /// With the command that plays it.
    Rules(Launch),
    Series(&'static str),
}

#[derive(Default)]
pub struct Standing {
    pub played: usize,
    pub won: usize,
    pub is_ranked: bool,
    pub streak: usize,
    pub longest_streak: usize,
    best: Option<Score>,
    /// In a series, the levels won in ranked games.
    levels: HashSet<usize>,
}

/// One row of a board.
pub struct Rank<'a> {
    /// Only for a player with a ranked win.
    pub place: Option<usize>,
    pub player: &'a str,
    pub standing: &'a Standing,
}

impl Tally {
    pub fn read(file: &ScoreFile, filter: Filter) -> Result<Self> {
        let mut tally = Self::default();
        file.each_result(filter, |game| tally.add(&game))?;
        tally.boards.sort_by_key(|board| Reverse(board.games));
        Ok(tally)
    }

    fn add(&mut self, game: &GameResult) {
        let known = self.commands.get(game.board).copied();
        let Some((level, index)) = known.unwrap_or_else(|| self.new_command(game.board)) else {
            return;
        };
        let known = self.players.get(game.player).copied();
        let player = known.unwrap_or_else(|| self.new_spelling(game.player));
        let (board, is_won) = (&mut self.boards[index], game.is_won);
        let standing = board.standings.entry(player).or_default();
        board.games += 1;
        standing.played += 1;
        standing.won += usize::from(is_won);
        if !game.ranked {
            self.unranked += 1;
            return;
        }
        standing.is_ranked = true;
        standing.streak = if is_won { standing.streak + 1 } else { 0 };
        standing.longest_streak = standing.longest_streak.max(standing.streak);
        match board.kind {
            Kind::Series(_) => standing.levels.extend(is_won.then_some(level)),
            Kind::Rules(_) => standing.best = standing.best.max(game.score),
        }
        if let Some(moves) = game.score.and_then(Score::moves).filter(|_| board.game.has_secret) {
            *board.wins.entry(moves).or_default() += 1;
        }
    }

    /// `None` for a game that this version does not have.
    fn new_command(&mut self, command: &str) -> Option<(usize, usize)> {
        let launch = command.parse::<Launch>().ok();
        let game = launch.as_ref().and_then(|launch| games::named(&launch.game).ok());
        let numbers = launch.zip(game).map(|(launch, game)| {
            let series = games::series_of(&launch).map(Kind::Series);
            let shared = series.as_ref().and_then(|series| {
                let mut boards = self.boards.iter();
                boards.position(|it| it.kind == *series && it.game.name == game.name)
            });
            let index = shared.unwrap_or_else(|| {
                let kind = series.unwrap_or(Kind::Rules(launch));
                let (standings, wins) = Default::default();
                self.boards.push(Board { game, kind, games: 0, standings, wins });
                self.boards.len() - 1
            });
            (self.commands.len(), index)
        });
        self.commands.insert(command.to_owned(), numbers);
        numbers
    }

    fn new_spelling(&mut self, name: &str) -> usize {
        let player = *self.players.entry(player_key(name)).or_insert_with(|| {
            self.names.push(name.trim().to_owned());
            self.names.len() - 1
        });
        self.players.insert(name.to_owned(), player);
        player
    }

    pub fn is_empty(&self) -> bool {
        self.boards.is_empty()
    }

    /// The player's ranked wins in a row, on the board that this command is stored under.
    pub fn streak(&self, command: &Launch, player: &str) -> usize {
        let standing = || {
            let (_, board) = (*self.commands.get(&command.to_string())?)?;
            self.boards[board].standings.get(self.players.get(&player_key(player))?)
        };
        standing().map_or(0, |standing| standing.streak)
    }

    /// The most played first.
    pub fn boards_of(&self, game: &Info) -> Vec<&Board> {
        self.boards.iter().filter(|board| board.game.name == game.name).collect()
    }

    /// The best first.
    pub fn rows<'a>(&'a self, board: &'a Board) -> Vec<Rank<'a>> {
        let mut standings: Vec<_> =
            board.standings.iter().map(|(&player, it)| (&*self.names[player], it)).collect();
        standings.sort_by_key(|(player, standing)| (Reverse(standing.order()), *player));
        let row = |&(player, standing): &(&'a str, &'a Standing)| {
            let ahead = standings.partition_point(|(_, other)| other.order() > standing.order());
            Rank { place: (standing.longest_streak > 0).then_some(ahead + 1), player, standing }
        };
        standings.iter().map(row).collect()
    }
}

impl Board {
    pub fn name(&self) -> String {
        match &self.kind {
            Kind::Rules(command) => games::name_of(command),
            Kind::Series(name) => (*name).to_owned(),
        }
    }

    /// "3 guesses", "level 12" or "5 levels".
    pub fn best_of(&self, standing: &Standing) -> Option<String> {
        match standing.levels.len() {
            0 => standing.best.map(|best| best.describe(self.game.move_noun)),
            count => Some(counted(count, "level")),
        }
    }
}

impl Standing {
    /// Higher is better.
    fn order(&self) -> impl Ord + use<> {
        (self.is_ranked, self.levels.len(), self.best, self.longest_streak)
    }
}
