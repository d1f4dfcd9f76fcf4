//! A plain list of what happened, and what the manual says must follow from it.
//!
//! The rules are those of docs/scores.md, docs/games.md and docs/packs.md.

use std::collections::{BTreeMap, BTreeSet};
use std::ptr;

use jiff::civil::{Date, DateTime};

use super::oracle::Deal;
use super::puzzles::{Best, Board, Puzzle, RUN_LEN, RUNS, Run};

pub type Player = &'static str;

pub const PLAYERS: [Player; 3] = ["Ann", "Bo", "Cy"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
    GaveUp,
}

impl Outcome {
    pub fn announcement(self) -> &'static str {
        if self == Self::Won { "You win" } else { "You lose" }
    }
}

#[derive(Debug, Clone)]
pub struct Attempt {
    pub player: Player,
    pub puzzle: Puzzle,
    pub deal: Deal,
    pub begun: Date,
    /// The player means to make these moves, and the first `made` of them stand.
    pub plan: Vec<String>,
    pub made: usize,
    pub took_hint: bool,
    pub took_back: bool,
    pub had_seen_answer: bool,
    /// Whether another attempt had been begun when this one was last played.
    pub is_repeat: bool,
    pub can_be_resumed: bool,
    pub outcome: Option<Outcome>,
    pub is_late: bool,
    pub is_ranked: bool,
}

impl Attempt {
    pub fn is_won(&self) -> bool {
        self.outcome == Some(Outcome::Won)
    }

    /// Returns each kind of help, by its name in a pack's results. A hint stands for `seen` too.
    pub fn help(&self) -> Vec<&'static str> {
        names([
            ("hint", self.took_hint),
            ("undo", self.took_back && self.puzzle.hides_something()),
            ("seen", self.had_seen_answer && !self.took_hint),
        ])
    }

    /// Returns whether this attempt has given the answer away to one at `later`, which has the same
    /// deal.
    fn showed_answer(&self, later: Puzzle) -> bool {
        let any_end_shows_it = match self.puzzle {
            // A race may be lost and tried again only within one pack.
            Puzzle::InPack(..) if later.game() == "lame" => later != self.puzzle,
            _ => self.puzzle.hides_something(),
        };
        match self.outcome {
            Some(Outcome::Won | Outcome::GaveUp) => true,
            Some(Outcome::Lost) if any_end_shows_it => true,
            _ => self.took_hint,
        }
    }
}

fn names<const N: usize>(flags: [(&'static str, bool); N]) -> Vec<&'static str> {
    flags.into_iter().filter_map(|(name, applies)| applies.then_some(name)).collect()
}

pub struct ResultRow {
    pub result: &'static str,
    pub tries: usize,
    pub help: String,
    /// The mark that stands for the row in the grid, without its dead ends.
    pub mark: String,
    pub may_have_dead_ends: bool,
}

/// One player's row on a board.
#[derive(Debug, Default)]
pub struct Standing {
    pub place: Option<usize>,
    pub best: Option<usize>,
    pub won: usize,
    pub played: usize,
    pub ranked: usize,
    pub streak: usize,
    pub longest: usize,
}

#[derive(Default)]
pub struct Model {
    /// Every attempt, in the order in which they were begun.
    pub attempts: Vec<Attempt>,
    /// The indices of the finished attempts, in the order in which they ended.
    ended: Vec<usize>,
}

impl Model {
    pub fn finished(&self) -> impl Iterator<Item = &Attempt> {
        self.ended.iter().map(|&index| &self.attempts[index])
    }

    pub fn attempts_at(&self, player: Player, puzzle: Puzzle) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(move |it| it.player == player && it.puzzle == puzzle)
    }

    pub fn first_finished(&self, player: Player, puzzle: Puzzle) -> Option<&Attempt> {
        self.finished().find(|it| it.player == player && it.puzzle == puzzle)
    }

    /// Returns the index of the attempt that the player can go on with.
    pub fn saved(&self, player: Player, puzzle: Puzzle) -> Option<usize> {
        self.attempts.iter().rposition(|it| {
            it.player == player && it.puzzle == puzzle && it.can_be_resumed && it.outcome.is_none()
        })
    }

    pub fn has_won(&self, player: Player, puzzle: Puzzle) -> bool {
        self.attempts_at(player, puzzle).any(Attempt::is_won)
    }

    pub fn ladder_level(&self, player: Player) -> usize {
        (1..).find(|&level| !self.has_won(player, Puzzle::Ladder(level))).unwrap()
    }

    /// Returns whether any other attempt of the player's has shown this one's answer.
    fn knows_answer(&self, attempt: &Attempt) -> bool {
        self.attempts.iter().any(|other| {
            let is_same =
                other.player == attempt.player && other.deal.identity == attempt.deal.identity;
            is_same && !ptr::eq(other, attempt) && other.showed_answer(attempt.puzzle)
        })
    }

    /// Notes that an attempt was played at this time, and judges it if it has ended.
    pub fn record(&mut self, index: usize, now: DateTime) {
        let Attempt { player, puzzle, begun, .. } = self.attempts[index];
        let had_seen_answer = self.knows_answer(&self.attempts[index]);
        let is_repeat = self.attempts_at(player, puzzle).count() > 1;
        let is_late = matches!(puzzle, Puzzle::Daily(_, date)
            if begun != date || now > date.tomorrow().unwrap().at(1, 0, 0, 0));
        let counts = match puzzle {
            Puzzle::Daily(..) => !is_late && !is_repeat,
            Puzzle::Ladder(level) => {
                (1..level).all(|below| self.has_won(player, Puzzle::Ladder(below)))
            }
            // A run's seed picks the ten, and is not the seed of any one of them.
            Puzzle::InRun(..) => true,
            _ => !puzzle.command().contains("--seed"),
        };
        let attempt = &mut self.attempts[index];
        (attempt.had_seen_answer, attempt.is_repeat) = (had_seen_answer, is_repeat);
        if attempt.outcome.is_some() {
            attempt.is_late = is_late;
            attempt.is_ranked = counts && attempt.help().is_empty();
            self.ended.push(index);
        }
    }

    /// Returns the days whose daily games the player finished late, or else in time.
    pub fn days_played(&self, player: Player, is_late: bool) -> BTreeSet<Date> {
        let own = self.finished().filter(|it| it.player == player && it.is_late == is_late);
        own.filter_map(|it| if let Puzzle::Daily(_, date) = it.puzzle { Some(date) } else { None })
            .collect()
    }

    /// Returns the streak of days that stands today, and the longest so far.
    pub fn day_streaks(&self, player: Player, today: Date) -> (usize, usize) {
        let mut streak_on = BTreeMap::new();
        for day in self.days_played(player, false) {
            let before = streak_on.get(&day.yesterday().unwrap()).unwrap_or(&0);
            streak_on.insert(day, before + 1);
        }
        let current = streak_on.get(&today).or(streak_on.get(&today.yesterday().unwrap()));
        (*current.unwrap_or(&0), streak_on.into_values().max().unwrap_or(0))
    }

    /// Returns the words that follow a daily game's title on its day's page.
    pub fn tile(&self, player: Player, daily: Puzzle) -> &'static str {
        match self.first_finished(player, daily) {
            Some(attempt) if attempt.is_won() => "✓ Won",
            Some(_) => "Played",
            None if self.saved(player, daily).is_some() => "… Go on",
            None => "",
        }
    }

    /// Returns a puzzle's mark on its map, as the full screen draws it, or else a dot.
    pub fn mark(&self, player: Player, puzzle: Puzzle) -> char {
        let mut wins = self.attempts_at(player, puzzle).filter(|it| it.is_won());
        match puzzle {
            Puzzle::InRun(..) => match self.points(player, puzzle) {
                Some(10) => '★',
                Some(0) => '×',
                Some(_) => '☆',
                None => '·',
            },
            _ if wins.any(|it| it.help().is_empty()) && !self.was_helped_before(player, puzzle) => {
                '★'
            }
            _ if self.has_won(player, puzzle) => '☆',
            Puzzle::InPack(..) if self.attempts_at(player, puzzle).count() > 0 => '×',
            _ => '·',
        }
    }

    /// Returns whether any attempt at a pack's puzzle had help, which marks the puzzle.
    fn was_helped_before(&self, player: Player, puzzle: Puzzle) -> bool {
        puzzle.is_assigned() && self.attempts_at(player, puzzle).any(|it| !it.help().is_empty())
    }

    /// Returns a row of a pack's results, for a player who has just opened all that is unsolved.
    pub fn result(&self, player: Player, puzzle: Puzzle) -> ResultRow {
        let tries: Vec<_> = self.attempts_at(player, puzzle).collect();
        let took = |kind| tries.iter().any(|it| it.help().contains(&kind));
        let had_seen = tries
            .iter()
            .any(|it| it.had_seen_answer || it.outcome.is_none() && self.knows_answer(it));
        let help = names([
            ("hint", took("hint")),
            ("undo", took("undo")),
            ("seen", had_seen && !took("hint")),
            ("retry", puzzle.game() == "lame" && tries.len() > 1 && !had_seen),
        ]);
        let (result, sign) = match tries.last().map(|last| last.outcome) {
            Some(Some(Outcome::Won)) => ("solved", '✓'),
            // A dead end shows as stuck, even where a pipe has ended the attempt there.
            Some(Some(Outcome::Lost)) if !puzzle.hides_something() => ("tried", '…'),
            Some(Some(_)) => ("tried", '✗'),
            Some(None) => ("tried", '…'),
            None => ("untouched", '·'),
        };
        let count = if tries.len() > 1 { tries.len().to_string() } else { String::new() };
        let star = if help.iter().any(|&kind| kind != "retry") { "*" } else { "" };
        let mark = format!("{sign}{count}{star}");
        let may_have_dead_ends = tries.len() > 1 || tries.iter().any(|it| it.took_back);
        ResultRow { result, tries: tries.len(), help: help.join(", "), mark, may_have_dead_ends }
    }

    fn points(&self, player: Player, puzzle: Puzzle) -> Option<usize> {
        let first = self.first_finished(player, puzzle)?;
        Some(match (first.is_won(), first.help().is_empty()) {
            (true, true) => 10,
            (true, false) => 5,
            (false, _) => 0,
        })
    }

    /// Returns how many puzzles of a run have been played, and their points.
    pub fn run_score(&self, player: Player, run: Run) -> (usize, usize) {
        let points = (1..=RUN_LEN).filter_map(|it| self.points(player, Puzzle::InRun(run, it)));
        (points.clone().count(), points.sum())
    }

    pub fn best_run(&self, player: Player, game: &str) -> Option<usize> {
        let runs = RUNS.into_iter().filter(|run| run.game == game);
        let scores = runs.map(|run| self.run_score(player, run));
        scores.filter(|&(played, _)| played == RUN_LEN).map(|(_, points)| points).max()
    }

    /// Returns whether the game that ended last has beaten an earlier best of the player's.
    pub fn is_new_best(&self) -> bool {
        let last = self.finished().last().unwrap();
        let board = last.puzzle.board();
        let is_own = |it: &&Attempt| it.player == last.player && it.puzzle.board() == board;
        let games: Vec<_> = self.finished().filter(is_own).collect();
        let [before, after] =
            [&games[..games.len() - 1], &games].map(|games| self.standing(&board, games).best);
        matches!(board.best, Best::FewestMoves(..) | Best::HighestLevel)
            && before.is_some()
            && after != before
    }

    pub fn boards(&self) -> BTreeMap<Board, BTreeMap<Player, Standing>> {
        let mut games = BTreeMap::<Board, BTreeMap<Player, Vec<&Attempt>>>::new();
        for attempt in self.finished() {
            let board = games.entry(attempt.puzzle.board()).or_default();
            board.entry(attempt.player).or_default().push(attempt);
        }
        let rank = |(board, players): (Board, BTreeMap<Player, Vec<&Attempt>>)| {
            let standing = |(player, games): (_, Vec<_>)| (player, self.standing(&board, &games));
            let mut rows: BTreeMap<_, _> = players.into_iter().map(standing).collect();
            let sign = if matches!(board.best, Best::FewestMoves(..)) { -1 } else { 1 };
            let merit = |row: &Standing| (row.best.map(|best| sign * best as i64), row.longest);
            let merits: Vec<_> = rows.values().map(merit).collect();
            for row in rows.values_mut().filter(|row| row.longest > 0 || row.best.is_some()) {
                row.place = Some(1 + merits.iter().filter(|&&other| other > merit(row)).count());
            }
            (board, rows)
        };
        games.into_iter().map(rank).collect()
    }

    /// Returns a player's standing on a board, given their games on it.
    fn standing(&self, board: &Board, games: &[&Attempt]) -> Standing {
        let ranked: Vec<_> = games.iter().filter(|it| it.is_ranked).collect();
        let streaks: Vec<_> = ranked.split(|it| !it.is_won()).map(<[_]>::len).collect();
        let wins = ranked.iter().filter(|it| it.is_won());
        let level = |attempt: &Attempt| match attempt.puzzle {
            Puzzle::Ladder(level) | Puzzle::Campaign(level) | Puzzle::Trial(level) => level,
            _ => 0,
        };
        let levels: BTreeSet<_> = wins.clone().map(|it| level(it)).collect();
        Standing {
            place: None,
            best: match board.best {
                Best::FewestMoves(..) => wins.map(|it| it.made).min(),
                Best::HighestLevel => levels.last().copied(),
                Best::LevelsWon => Some(levels.len()).filter(|&count| count > 0),
                Best::Run => games.first().and_then(|it| self.best_run(it.player, &board.game)),
                Best::None => None,
            },
            won: games.iter().filter(|it| it.is_won()).count(),
            played: games.len(),
            ranked: ranked.len(),
            streak: *streaks.last().unwrap(),
            longest: *streaks.iter().max().unwrap(),
        }
    }
}
