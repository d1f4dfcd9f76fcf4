//! What the history says of one player: their wins, their saved games, and what their earlier
//! attempts mean for a new one.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;

use super::{
    Attempt, AttemptRow, Context, DEFAULT_PLAYER, Event, GameCommand, Genre, History, Info, Only,
    Outcome, Pack, Past, PuzzleStatus, Query, Record, RoundId, Score, Seed, Source, Tone, Wins,
};
use crate::text::numbers::counted;

impl Context {
    /// Returns a query for the current player's attempts.
    pub fn own_attempts(&self) -> Query<'_> {
        Query { player: Some(self.player()), ..Query::default() }
    }

    /// Returns a query for the attempts that the player can go on from. A guest starts afresh.
    pub fn own_progress(&self) -> Query<'_> {
        Query { by_guest: self.is_guest().then_some(true), ..self.own_attempts() }
    }

    pub fn wins(&self, game: &Info) -> Wins {
        let mut wins = Wins::new();
        for row in self
            .history
            .rows(Query { game: Some(game.name), ..self.own_attempts() }.only(Only::Won))
        {
            let is_unaided = row.help(game).is_none();
            *wins.entry(row.board).or_default() |= is_unaided;
        }
        wins
    }

    /// Returns the player's saved games, the latest first.
    pub fn saved(&self) -> Vec<AttemptRow> {
        self.history.rows(self.own_progress().only(Only::Saved)).into_iter().rev().collect()
    }

    pub fn first_unsolved_level(&self, game: &Info) -> u32 {
        self.history.first_unsolved_level(self.player(), game)
    }

    /// Returns the player's attempts at an assigned pack, oldest first.
    pub fn attempts_at(&self, pack: &Arc<Pack>) -> Vec<Attempt> {
        self.history.attempts_at(pack, self.round, self.own_progress())
    }

    /// Counts the games that were played without a name, if the player may take them over.
    pub fn unnamed_games(&self) -> Option<usize> {
        let may_take_over = !self.is_own(DEFAULT_PLAYER) && !self.is_guest();
        let query =
            Query { player: Some(DEFAULT_PLAYER), by_guest: Some(false), ..Query::default() };
        let rows = may_take_over.then(|| self.history.rows(query))?;
        Some(rows.iter().filter(|row| row.is_begun).count()).filter(|&count| count > 0)
    }

    pub fn take_over_unnamed_games(&mut self) {
        if let Some(count) = self.unnamed_games() {
            self.history.rename(DEFAULT_PLAYER, self.player());
            let text = format!("{} now has the {}.", self.player().trim(), counted(count, "game"));
            self.say([Tone::Normal.message(text)]);
        }
    }

    /// Returns the player's record at each puzzle of an assigned pack.
    pub fn records(&self, pack: &Arc<Pack>) -> Vec<Record> {
        Record::of_each(pack, &self.attempts_at(pack))
    }

    /// Returns the numbers of an assigned pack's unsolved puzzles, with those that were lost at the
    /// end. In a run, a puzzle is played only once.
    pub fn still_to_play(&self, pack: &Arc<Pack>) -> Vec<usize> {
        let is_done = if pack.run().is_some() { Record::has_ended } else { Record::is_done };
        let mut open: Vec<_> =
            (1..).zip(self.records(pack)).filter(|(_, it)| !is_done(it)).collect();
        open.sort_by_key(|(_, record)| record.status() == PuzzleStatus::Failed);
        open.into_iter().map(|(number, _)| number).collect()
    }
}

impl History {
    /// Returns the attempts at an assigned pack that `whose` matches: those of a round, or else
    /// those that were made outside a class.
    pub fn attempts_at(
        &self,
        pack: &Arc<Pack>,
        round: Option<RoundId>,
        whose: Query,
    ) -> Vec<Attempt> {
        let query = match (round, pack.id()) {
            (Some(it), _) => Query { class: Some(it.class), round: Some(it.number), ..whose },
            (None, Some(id)) => Query { pack: Some(id), ..whose },
            (None, None) => return Vec::new(),
        };
        let in_place = |row: AttemptRow| {
            let puzzle = pack.fixed_puzzle(row.place?.number)?;
            (row.round == round).then(|| Attempt::restore(row, puzzle))
        };
        self.rows(query).into_iter().filter_map(in_place).collect()
    }

    /// Returns the lowest level of the game's ladder that the player has never won.
    fn first_unsolved_level(&self, player: &str, game: &Info) -> u32 {
        let ladder = GameCommand::bare(game.name);
        let query = Query { player: Some(player), board: Some(&ladder), ..Query::default() };
        let solved: BTreeSet<_> = self.rows(query).iter().filter_map(|row| row.score).collect();
        (1..).find(|&level: &u32| !solved.contains(&Score(level.into()))).unwrap_or(1)
    }

    /// Returns what the player's other attempts mean for this one.
    pub(super) fn past(&self, attempt: &Attempt, context: &Context) -> Past {
        let Attempt { player, puzzle, .. } = attempt;
        let (game, setup) = (puzzle.info(), puzzle.setup());
        let own = Query { player: Some(player), game: Some(game.name), ..Query::default() };
        let others = |query| {
            let mut rows = self.rows(query);
            rows.retain(|row| row.is_begun && row.id != attempt.id);
            rows
        };
        let seed = puzzle.seed.map(Seed::number);
        let with_seed = seed.map_or(Vec::new(), |_| others(Query { seed, ..own }));
        let same_setup = Query { setup: Some(&setup), ..own };
        let with_setup = || others(same_setup.only(Only::Finished));
        let is_repeat = with_seed.iter().any(|row| puzzle.params.shares_secret_with(&row.setup));
        let is_retry = with_seed.iter().any(|row| row.setup == setup);

        let is_won = |row: &AttemptRow| row.outcome == Some(Outcome::Won);
        let tells = |row: &AttemptRow| row.outcome.is_some() || row.events.contains(&Event::Hint);
        let has_told = with_seed.iter().any(|row| row.setup == setup && tells(row));
        // A daily level starts afresh if the player last met it on an earlier day.
        let was_last_met_before = |&date: &Date| {
            let tries = others(same_setup);
            let elsewhere = tries.iter().filter(|row| row.date() != Some(date) && tells(row));
            elsewhere.map(|row| row.time).max().is_some_and(|last| context.date_at(last) < date)
        };
        let dealt_again =
            puzzle.date().filter(|_| puzzle.params.is_level()).filter(was_last_met_before);
        let has_found = if dealt_again.is_some() {
            has_told
        } else if game.genre == Genre::Open {
            with_setup().iter().any(|row| is_won(row) || row.events.contains(&Event::Hint))
        } else if puzzle.params.is_level() {
            !with_setup().is_empty()
        } else if let Some(here) = puzzle.place().filter(|_| game.genre == Genre::Duel) {
            // Within one pack, a duel is meant to be lost until its trick is found.
            let is_elsewhere = |row: &&AttemptRow| match context.round {
                Some(_) => row.round != context.round,
                None => row.place.is_some_and(|place| place.pack != here.pack),
            };
            let gives_away = |row: &AttemptRow| {
                let is_same_race = row.seed.map(Seed::number) == seed && row.outcome.is_some();
                is_won(row) || is_same_race || row.events.contains(&Event::Hint)
            };
            others(same_setup).iter().filter(is_elsewhere).any(gives_away)
        } else {
            // Where something is hidden, any end gives it away, as a hint does.
            has_told
        };
        // Under other rules a daily game has the same secret.
        let is_spoiled = puzzle.date().is_some() && is_repeat && !is_retry;
        let answer = dealt_again.map_or_else(|| puzzle.answer_key(), |it| puzzle.answer_key_on(it));
        let was_shown = attempt.past.saw_answer || self.has_seen(player, &answer);
        let has_jumped = match puzzle.source {
            Source::Ladder(number) => number > self.first_unsolved_level(player, game),
            _ => false,
        };
        Past {
            is_repeat: is_repeat || attempt.past.is_repeat,
            is_retry: is_retry || attempt.past.is_retry,
            saw_answer: has_found || is_spoiled || was_shown,
            has_jumped,
        }
    }

    /// Whether a ranked win, which is not recorded yet, beats the player's earlier ones on its board.
    pub(super) fn is_personal_best(&self, win: &AttemptRow) -> bool {
        let own = Query { player: Some(&win.player), board: Some(&win.board), ..Query::default() };
        let has_ranked_from = |score| self.has(own.only(Only::RankedFrom(score)));
        win.is_ranked
            && win.score.is_some_and(|it| has_ranked_from(Score::WORST) && !has_ranked_from(it))
    }
}
