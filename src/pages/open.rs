//! The games that a site has open: which try is in hand, and how one is begun or taken up again.

use super::Site;
use crate::engine::{
    Address, Change, Choice, Context, Keeping, Key, Message, PackId, Seed, Session, Source,
    Summary, Tone, Try, TryId, Unranked,
};
use crate::error::Result;
use crate::games;
use crate::store::scores::Saved;

const MAX_OPEN_GAMES: usize = 16;

pub struct OpenGame {
    pub session: Session,
    /// What is new to the player in this puzzle.
    pub notes: Vec<Message>,
    pub is_just_resumed: bool,
    /// Kept once it is made, since it reads the score file.
    pub summary: Option<Summary>,
}

impl OpenGame {
    pub(super) fn map(&self) -> Option<Address> {
        let Source::Pack(pack, item) = &self.session.attempt.puzzle.source else { return None };
        Some(pack.id().map_or_else(|| Address::Map(item.launch.clone()), PackId::map))
    }
}

impl Site {
    /// The player's own, the latest first.
    pub fn open_games(&self) -> impl Iterator<Item = &OpenGame> {
        self.games.iter().rev().filter(|game| self.context.is_own(&game.session.attempt))
    }

    pub fn open_game(&self, id: TryId) -> Option<&OpenGame> {
        self.open_games().find(|game| game.session.attempt.id == id)
    }

    /// The latest game in which something happened, or else the one that is waiting for a move.
    pub fn last_played(&mut self) -> Option<(&mut Session, &Context)> {
        let is_played = |open: &&OpenGame| open.session.is_begun() || open.session.is_over();
        let is_on_map = matches!(self.view.address, Address::Map(_));
        let waiting = self.open_games().next().filter(|_| !is_on_map);
        let id = self.open_games().find(is_played).or(waiting)?.session.attempt.id;
        let open = self.games.iter_mut().find(|open| open.session.attempt.id == id)?;
        Some((&mut open.session, &self.context))
    }

    /// The game in hand, which `take_up` or `begin` has just made so.
    pub(super) fn current(&mut self) -> (&mut OpenGame, &mut Context) {
        (self.games.last_mut().expect("a game was opened"), &mut self.context)
    }

    pub(super) fn in_hand(&self) -> &Session {
        &self.games.last().expect("a game was opened").session
    }

    /// The player's tries that can be gone on with, the latest first. Of those with no move that
    /// were not dealt at random, only the game that was opened last.
    pub(super) fn unfinished(&self) -> Vec<Saved> {
        let mut all = Vec::new();
        for (age, OpenGame { session, .. }) in self.open_games().enumerate() {
            let Try { id, puzzle, .. } = &session.attempt;
            if !session.is_over()
                && !session.is_practice
                && (age == 0 || session.is_begun() || session.is_saved)
            {
                let (launch, setup, day) = (puzzle.launch(), puzzle.setup(), puzzle.date());
                all.push(Saved { id: *id, launch, setup, day });
            }
        }
        if !self.context.settings.player.no_save {
            // A file that cannot be read gets its warning when a game is stored.
            let saved = self.file.saved(self.context.player()).unwrap_or_default();
            all.extend(saved.into_iter().filter(|saved| self.open_game(saved.id).is_none()));
        }
        all
    }

    pub(super) fn latest(&self) -> Address {
        match self.open_games().next() {
            Some(open) => open.session.attempt.address(),
            None => self.unfinished().first().map_or(Address::Home, Saved::address),
        }
    }

    /// Makes the player's try with this id the game in hand, if there is one.
    pub(super) fn take_up(&mut self, id: TryId) -> Result<bool> {
        if self.open_game(id).is_some() {
            if self.in_hand().attempt.id != id {
                self.put_down();
                self.games.sort_by_key(|game| game.session.attempt.id == id);
                let (open, context) = self.current();
                open.session.take_up(context);
            }
            let (open, context) = self.current();
            open.session.note_lateness(context);
            return Ok(true);
        }
        let recent = self.context.finished.iter().find(|it| it.id == id).cloned();
        let attempt = recent.or_else(|| self.stored_try(id).or(self.context.pack_try(id).cloned()));
        let Some(attempt) = attempt.filter(|it| self.context.is_own(it)) else { return Ok(false) };
        let session = Session::resume(attempt, &mut self.context)?;
        self.begin(session);
        self.welcome_back();
        self.keep();
        Ok(true)
    }

    /// Counts the time of the game in hand, since what follows may be another's.
    fn put_down(&mut self) {
        if let Some(open) = self.games.last_mut().filter(|open| !open.session.is_over()) {
            open.session.count_time(&self.context);
        }
    }

    /// With its puzzle in its place.
    fn stored_try(&mut self, id: TryId) -> Option<Try> {
        let saved = self.file.saved_try(id).unwrap_or_default();
        let (mut attempt, launch) = saved.or_else(|| self.file.finished_try(id).ok()?)?;
        // The level's file may be gone.
        if let Ok(Choice::Puzzle(in_place)) =
            games::choose(&launch?, attempt.puzzle.seed, &mut self.context)
            && in_place.setup() == attempt.puzzle.setup()
        {
            attempt.puzzle = in_place;
        }
        Some(attempt)
    }

    /// Makes a try the game in hand.
    pub(super) fn begin(&mut self, mut session: Session) {
        let Try { player, puzzle, .. } = &session.attempt;
        let stored = || self.file.wins_with_moves(player, puzzle.info().name).unwrap_or_default();
        let recent = self.context.finished.iter().filter(|it| self.context.is_own(it));
        let mut earlier = recent.filter_map(Try::win).chain(std::iter::once_with(stored).flatten());
        let notes = puzzle.params.novelties(&mut earlier);
        drop(earlier);

        if !session.is_over() {
            self.context.say(session.game.greeting().filter(|_| !session.is_begun()));
            session.recall(&mut self.context);
            if session.attempt.unranked() == Some(Unranked::Seen) {
                self.context.say(session.why_unranked(&self.context));
            }
        }
        // Or leaving before the first move would deal another.
        let puzzle = &session.attempt.puzzle;
        let is_dealt = puzzle.info().has_secret || matches!(puzzle.source, Source::Dealt(_));
        if is_dealt && !session.counts_tries() && !session.is_saved && !session.is_over() {
            session.save(Keeping::All, &mut self.context);
        }
        self.context.note(&session.attempt);
        self.put_down();
        if self.games.len() == MAX_OPEN_GAMES {
            self.games.remove(0);
        }
        self.games.push(OpenGame { session, notes, is_just_resumed: false, summary: None });
    }

    /// Goes on with an unfinished try at the same puzzle if there is one, and else with this one.
    pub(super) fn begin_or_resume(&mut self, session: Session) -> Address {
        let puzzle = &session.attempt.puzzle;
        let (launch, setup, day) = (puzzle.launch(), puzzle.setup(), puzzle.date());
        let is_same_deal =
            |it: &Saved| matches!(puzzle.seed, Some(Seed::Random(_))) || it.setup == setup;
        // A daily game that was left on its day is taken up again by its date.
        let is_same_launch = |it: &Saved| day.is_some() || it.launch == launch;
        if !self.resume(|it| is_same_launch(it) && it.day == day && is_same_deal(it)) {
            self.begin(session);
        }
        self.in_hand().attempt.address()
    }

    /// Whether there was such a try. One that is damaged is passed over.
    pub(super) fn resume(&mut self, is_wanted: impl Fn(&Saved) -> bool) -> bool {
        let Some(Saved { id, .. }) = self.unfinished().into_iter().find(is_wanted) else {
            return false;
        };
        let was_open = self.open_game(id).is_some();
        let is_resumed = self.take_up(id).unwrap_or(false);
        if was_open {
            self.welcome_back();
        }
        is_resumed
    }

    fn welcome_back(&mut self) {
        let (OpenGame { session, is_just_resumed, .. }, context) = self.current();
        let is_midway = session.is_begun() && !session.is_over() && !session.is_at_dead_end();
        if is_midway && !session.attempt.puzzle.is_set() {
            *is_just_resumed = true;
            let cost = if session.is_first_try() { " and give up your first try" } else { "" };
            let text = |how| format!("This is where you stopped. To start afresh{cost}, {how}.");
            let by_key = Tone::Normal.message(text(format!("press {}", Key::AFRESH)));
            context.say([by_key.on_touch(text("tap Afresh".to_owned()))]);
        }
    }

    /// A game that ends before the player's first move is not stored, so that opening costs nothing.
    pub(super) fn keep(&mut self) {
        let (OpenGame { session, .. }, context) = self.current();
        if session.is_begun() {
            session.keep(Keeping::All, context);
        }
    }

    /// A new try in place of the one in hand, and with a new deal unless the seed is fixed.
    pub(super) fn afresh(&mut self) -> Result<Address> {
        let (OpenGame { session: old, .. }, context) = self.current();
        let mut puzzle = old.attempt.puzzle.clone();
        if let Some(Seed::Random(_)) = puzzle.seed
            && let Choice::Puzzle(dealt) = games::choose(&puzzle.launch(), None, context)?
        {
            puzzle = dealt;
        }
        let session = Session::start(puzzle, context)?;
        if !old.is_over() {
            self.dismiss();
        }
        self.begin(session);
        Ok(self.in_hand().attempt.address())
    }

    /// Drops the unfinished try in hand.
    pub(super) fn dismiss(&mut self) {
        let (OpenGame { session, .. }, context) = self.current();
        // Or an undo in a trial could be wiped out by leaving it.
        if session.attempt.help().undo {
            session.show_answer(context);
        }
        if session.counts_tries() && session.is_begun() {
            context.keep(Change::Begin(session.attempt.clone()));
        } else {
            context.keep(Change::Forget(session.attempt.id));
        }
        self.games.pop();
        if let Some(below) = self.games.last_mut() {
            below.session.take_up(&self.context);
        }
    }
}
