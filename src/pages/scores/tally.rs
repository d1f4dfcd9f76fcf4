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
    games: usize,
    by_player: BTreeMap<usize, Totals>,
    /// How many ranked wins took each number of moves.
    pub wins: BTreeMap<u64, usize>,
}

#[derive(PartialEq, Eq)]
pub enum Kind {
    /// With the command that plays it.
    Rules(Launch),
    Series(&'static str),
}

/// What one player has done on one board.
#[derive(Default)]
pub struct Totals {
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
    pub totals: &'a Totals,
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
        let is_won = game.is_won;
        let board = &mut self.boards[index];
        let totals = board.by_player.entry(player).or_default();
        board.games += 1;
        totals.played += 1;
        totals.won += usize::from(is_won);
        if !game.ranked {
            self.unranked += 1;
            return;
        }
        totals.is_ranked = true;
        totals.streak = if is_won { totals.streak + 1 } else { 0 };
        totals.longest_streak = totals.longest_streak.max(totals.streak);
        match board.kind {
            Kind::Series(_) => totals.levels.extend(is_won.then_some(level)),
            Kind::Rules(_) => totals.best = totals.best.max(game.score),
        }
        if let Some(moves) = game.score.and_then(Score::moves).filter(|_| board.game.has_secret) {
            *board.wins.entry(moves).or_default() += 1;
        }
    }

    /// `None` for a game that this version does not have.
    fn new_command(&mut self, command: &str) -> Option<(usize, usize)> {
        let level = self.commands.len();
        let numbers = self.board_for(command).map(|index| (level, index));
        self.commands.insert(command.to_owned(), numbers);
        numbers
    }

    /// The index of the board, which is a new one unless the command belongs to a series.
    fn board_for(&mut self, command: &str) -> Option<usize> {
        let launch: Launch = command.parse().ok()?;
        let game = games::named(&launch.game).ok()?;
        let kind = games::series_of(&launch).map_or(Kind::Rules(launch), Kind::Series);
        let is_same = |board: &Board| board.kind == kind && board.game.name == game.name;
        if matches!(kind, Kind::Series(_))
            && let Some(index) = self.boards.iter().position(is_same)
        {
            return Some(index);
        }
        self.boards.push(Board {
            game,
            kind,
            games: 0,
            by_player: BTreeMap::new(),
            wins: BTreeMap::new(),
        });
        Some(self.boards.len() - 1)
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
        let totals = || {
            let (_, board) = (*self.commands.get(&command.to_string())?)?;
            self.boards[board].by_player.get(self.players.get(&player_key(player))?)
        };
        totals().map_or(0, |totals| totals.streak)
    }

    /// The most played first.
    pub fn boards_of(&self, game: &Info) -> Vec<&Board> {
        self.boards.iter().filter(|board| board.game.name == game.name).collect()
    }

    /// The best first.
    pub fn rows<'a>(&'a self, board: &'a Board) -> Vec<Rank<'a>> {
        let mut by_player: Vec<_> =
            board.by_player.iter().map(|(&player, it)| (&*self.names[player], it)).collect();
        by_player.sort_by_key(|(player, totals)| (Reverse(totals.order()), *player));
        let row = |&(player, totals): &(&'a str, &'a Totals)| {
            let ahead = by_player.partition_point(|(_, other)| other.order() > totals.order());
            Rank { place: (totals.longest_streak > 0).then_some(ahead + 1), player, totals }
        };
        by_player.iter().map(row).collect()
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
    pub fn best_of(&self, totals: &Totals) -> Option<String> {
        match totals.levels.len() {
            0 => totals.best.map(|best| best.describe(self.game.move_noun)),
            count => Some(counted(count, "level")),
        }
    }
}

impl Totals {
    /// Higher is better.
    fn order(&self) -> impl Ord + use<> {
        (self.is_ranked, self.levels.len(), self.best, self.longest_streak)
    }
}
