//! Adds up the stored games. Each set of rules has a board of its own, so that only like is ranked
//! with like, and the levels of a series share one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::{HashMap, HashSet};

use crate::engine::{GameCommand, GameResult, Genre, History, Info, Query, Run, RunScore, Score};
use crate::error::Result;
use crate::games;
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
    /// The index in `names` of the one player to show. The others still count towards their places.
    only: Option<usize>,
}

pub struct Board {
    pub game: &'static Info,
    pub kind: Kind,
    by_player: BTreeMap<usize, Totals>,
}

#[derive(PartialEq, Eq)]
pub enum Kind {
    /// One set of rules, with the command that plays it.
    Rules(GameCommand),
    Series(&'static str),
}

/// What one player has done on one board.
#[derive(Default)]
pub struct Totals {
    pub played: usize,
    pub won: usize,
    pub ranked: usize,
    pub streak: usize,
    pub longest_streak: usize,
    best: Option<Score>,
    best_run: Option<RunScore>,
    /// How many ranked wins took each number of moves.
    pub wins: BTreeMap<u64, usize>,
    /// In a series, the levels won in ranked games.
    levels: HashSet<usize>,
}

/// One row of a board.
pub struct Rank<'a> {
    /// The place, which only a player with a ranked win has.
    pub place: Option<usize>,
    pub player: &'a str,
    pub totals: &'a Totals,
}

impl Tally {
    pub fn read(history: &History, query: Query) -> Result<Self> {
        let mut tally = Self::default();
        history.each_result(query, |game| tally.add(&game))?;
        for game in games::infos().filter(|game| query.game.is_none_or(|name| name == game.name)) {
            let runs =
                history.runs(Query { game: Some(game.name), by_guest: Some(false), ..query });
            for run in runs.iter().filter(|run| run.is_over()) {
                tally.add_run(game.name, &run.player, run.score);
            }
        }
        Ok(tally)
    }

    /// Reads everyone's games, so that the query's player is placed among them and shown alone.
    pub fn read_placed(history: &History, query: Query) -> Result<Self> {
        let mut tally = Self::read(history, Query { player: None, ..query })?;
        tally.only = query.player.map(|name| tally.new_spelling(name));
        Ok(tally)
    }

    /// Changes what each player is called.
    pub fn renamed(self, rename: impl Fn(&str) -> String) -> Self {
        Self { names: self.names.iter().map(|name| rename(name)).collect(), ..self }
    }

    fn add_run(&mut self, game: &str, player: &str, score: RunScore) {
        if let Some((board, player)) = self.indices(&Run::board(game), player)
            && let Some(totals) = self.boards[board].by_player.get_mut(&player)
        {
            totals.best_run = totals.best_run.max(Some(score));
        }
    }

    /// Finds the board that a command is stored under, and a player.
    fn indices(&self, command: &GameCommand, player: &str) -> Option<(usize, usize)> {
        let (_, board) = (*self.commands.get(&command.to_string())?)?;
        Some((board, *self.players.get(&player_key(player))?))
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
        totals.played += 1;
        totals.won += usize::from(is_won);
        if !game.is_ranked {
            return;
        }
        totals.ranked += 1;
        totals.streak = if is_won { totals.streak + 1 } else { 0 };
        totals.longest_streak = totals.longest_streak.max(totals.streak);
        match board.kind {
            Kind::Series(_) => totals.levels.extend(is_won.then_some(level)),
            Kind::Rules(_) => totals.best = totals.best.max(game.score),
        }
        if let Some(moves) =
            game.score.and_then(Score::moves).filter(|_| board.game.genre == Genre::Secret)
        {
            *totals.wins.entry(moves).or_default() += 1;
        }
    }

    /// Registers a stored command, or returns `None` if this version does not have its game.
    fn new_command(&mut self, command: &str) -> Option<(usize, usize)> {
        let level = self.commands.len();
        let numbers = self.board_for(command).map(|index| (level, index));
        self.commands.insert(command.to_owned(), numbers);
        numbers
    }

    /// Returns the index of the command's board, which is new unless the command belongs to a
    /// series.
    fn board_for(&mut self, command: &str) -> Option<usize> {
        let command: GameCommand = command.parse().ok()?;
        let game = games::info(&command.game).ok()?;
        let kind = games::series_of(&command).map_or(Kind::Rules(command), Kind::Series);
        let is_same = |board: &Board| board.kind == kind && board.game.name == game.name;
        if matches!(kind, Kind::Series(_))
            && let Some(index) = self.boards.iter().position(is_same)
        {
            return Some(index);
        }
        self.boards.push(Board { game, kind, by_player: BTreeMap::new() });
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

    /// Counts the player's ranked wins in a row, on the board that this command is stored under.
    pub fn streak(&self, command: &GameCommand, player: &str) -> usize {
        let indices = self.indices(command, player);
        let totals = indices.and_then(|(board, player)| self.boards[board].by_player.get(&player));
        totals.map_or(0, |totals| totals.streak)
    }

    /// Returns the boards that have rows to show, the most played first, each with those rows.
    pub fn boards_of(&self, game: &Info) -> Vec<(&Board, Vec<Rank<'_>>)> {
        let boards = self.boards.iter().filter(|board| board.game.name == game.name);
        let mut boards: Vec<_> = boards.map(|board| (board, self.rows(board))).collect();
        boards.retain(|(_, rows)| !rows.is_empty());
        let played = |rows: &[Rank]| rows.iter().map(|row| row.totals.played).sum::<usize>();
        boards.sort_by_key(|(_, rows)| Reverse(played(rows)));
        boards
    }

    /// Returns a board's rows, with the best player first.
    fn rows<'a>(&'a self, board: &'a Board) -> Vec<Rank<'a>> {
        let mut by_player: Vec<_> = board.by_player.iter().collect();
        by_player.sort_by_key(|&(&player, totals)| (Reverse(totals.order()), &self.names[player]));
        let row = |&(&player, totals): &(&usize, &'a Totals)| {
            let ahead = by_player.partition_point(|(_, other)| other.order() > totals.order());
            let has_place = totals.longest_streak > 0 || totals.best_run.is_some();
            Rank { place: has_place.then_some(ahead + 1), player: &self.names[player], totals }
        };
        let shown =
            by_player.iter().filter(|&&(&player, _)| self.only.is_none_or(|it| it == player));
        shown.map(row).collect()
    }
}

impl Board {
    pub fn name(&self) -> String {
        match &self.kind {
            Kind::Rules(command) => games::name_of(command),
            Kind::Series(name) => (*name).to_owned(),
        }
    }

    /// Whether the board is that of one level, hand or round.
    pub fn is_one_puzzle(&self) -> bool {
        matches!(&self.kind, Kind::Rules(command) if games::is_one_puzzle(command))
    }

    /// Words a player's best, as in "3 guesses", "level 12", "5 levels" or "85 points in 4:10".
    pub fn best_of(&self, totals: &Totals) -> Option<String> {
        match (totals.best_run, totals.levels.len()) {
            (Some(score), _) => Some(score.to_string()),
            (None, 0) => totals.best.map(|best| best.describe(self.game.move_noun)),
            (None, count) => Some(counted(count, "level")),
        }
    }
}

impl Totals {
    /// Returns the key that players are ranked by, in which higher is better.
    fn order(&self) -> impl Ord + use<> {
        (self.best_run, self.ranked > 0, self.levels.len(), self.best, self.longest_streak)
    }
}
