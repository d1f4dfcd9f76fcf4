//! A game as a page: which try an address means, its board, and what the player does on it.

use super::Site;
use crate::engine::{
    Action, Address, Change, Choice, Context, Control, Info, Keeping, Key, Launch, Message,
    Outcome, Overlay, PackKind, Part, Phase, Picking, Preset, Puzzle, Seed, Session, Shape, Source,
    Stage, Tile, Tone, Try, TryId, Unranked, View,
};
use crate::error::{Error, Result};
use crate::games;
use crate::store::scores::Saved;
use crate::text::numbers;

const MAX_OPEN_GAMES: usize = 16;

pub struct OpenGame {
    pub session: Session,
    /// What is new to the player in this puzzle.
    notes: Vec<Message>,
    is_just_resumed: bool,
}

impl OpenGame {
    pub fn address(&self) -> Address {
        let Try { id, puzzle, .. } = &self.session.attempt;
        Address::Play { launch: puzzle.launch(), id: Some(*id), picked: Vec::new() }
    }

    pub(super) fn map(&self) -> Option<Address> {
        let Source::Pack(_, item) = &self.session.attempt.puzzle.source else { return None };
        Some(Address::Map(item.launch.clone()))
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

    /// The player's tries that can be gone on with, the latest first. Of those with no move yet,
    /// only the game that was opened last.
    pub(super) fn unfinished(&self) -> Vec<Saved> {
        let mut all = Vec::new();
        for (age, OpenGame { session, .. }) in self.open_games().enumerate() {
            let Try { id, puzzle, .. } = &session.attempt;
            if !session.is_over() && !session.is_practice && (age == 0 || session.is_begun()) {
                let (launch, setup) = (puzzle.launch().to_string(), puzzle.to_string());
                let day = puzzle.date().map(|date| date.to_string());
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
        let saved = || self.unfinished().first().and_then(address_of);
        self.open_games().next().map(OpenGame::address).or_else(saved).unwrap_or_default()
    }

    /// Makes the player's try with this id the game in hand, if there is one.
    pub(super) fn take_up(&mut self, id: TryId) -> Result<bool> {
        if self.open_game(id).is_some() {
            self.games.sort_by_key(|game| game.session.attempt.id == id);
            return Ok(true);
        }
        let saved = self.file.saved_try(id).unwrap_or_default();
        let stored = saved.or_else(|| self.file.finished_try(id).unwrap_or_default());
        let Some((mut attempt, Some(launch))) = stored.filter(|it| self.context.is_own(&it.0))
        else {
            return Ok(false);
        };
        // The level's file may be gone, or a seed may give another level in this version.
        if let Ok(Choice::Puzzle(in_place)) =
            games::choose(&launch, attempt.puzzle.seed, &mut self.context)
            && in_place.setup() == attempt.puzzle.setup()
        {
            attempt.puzzle = in_place;
        }
        let session = Session::resume(attempt, &mut self.context)?;
        self.begin(session);
        self.welcome_back();
        self.keep();
        Ok(true)
    }

    /// Opens the player's try with this id, which is begun at `puzzle` if there is none yet.
    pub fn open_try(&mut self, id: TryId, puzzle: &Puzzle) -> Result<()> {
        if !self.take_up(id)? {
            let mut session = Session::start(puzzle.clone(), &mut self.context)?;
            session.attempt.id = id;
            self.begin(session);
        }
        self.go(Address::Latest, None)
    }

    /// Makes a try the game in hand.
    fn begin(&mut self, mut session: Session) {
        let Try { player, puzzle, .. } = &session.attempt;
        let stored = || self.file.setups(player, puzzle.info().name).unwrap_or_default();
        let recent = self.open_games().filter(|game| game.session.is_begun());
        let mut earlier = recent
            .map(|game| game.session.attempt.puzzle.setup())
            .chain(std::iter::once_with(stored).flatten().filter_map(|setup| setup.parse().ok()));
        let notes = puzzle.params.novelties(&mut earlier);
        drop(earlier);

        if !session.is_over() {
            self.context.say(session.game.greeting().filter(|_| !session.is_begun()));
            session.recall(&mut self.context);
            if session.attempt.unranked() == Some(Unranked::Seen) {
                self.context.say(session.why_unranked(&self.context).filter(|_| !self.is_pupil));
            }
        }
        if self.games.len() == MAX_OPEN_GAMES {
            self.games.remove(0);
        }
        self.games.push(OpenGame { session, notes, is_just_resumed: false });
    }

    /// Goes on with an unfinished try at the same puzzle if there is one, and else with this one.
    pub(super) fn begin_or_resume(&mut self, session: Session) -> Address {
        let puzzle = &session.attempt.puzzle;
        let (launch, setup) = (puzzle.launch().to_string(), puzzle.to_string());
        let day = puzzle.date().map(|date| date.to_string());
        let is_any_deal = matches!(puzzle.seed, Some(Seed::Random(_)));
        if !self
            .resume(|it| it.launch == launch && it.day == day && (is_any_deal || it.setup == setup))
        {
            self.begin(session);
        }
        self.current().0.address()
    }

    /// Whether there was such a try. One that is damaged is passed over.
    fn resume(&mut self, is_wanted: impl Fn(&Saved) -> bool) -> bool {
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
        if session.is_begun() && !session.is_over() {
            *is_just_resumed = true;
            let is_first = session.counts_tries() && !session.attempt.past.is_repeat;
            let cost = if is_first { " and give up your first try" } else { "" };
            let text =
                format!("This is where you stopped. To start afresh{cost}, press {}.", Key::AFRESH);
            context.say([Tone::Normal.message(text)]);
        }
    }

    pub(super) fn game(
        &mut self,
        launch: Launch,
        id: Option<TryId>,
        picked: Vec<usize>,
    ) -> Result<View> {
        if id.map_or(Ok(false), |id| self.take_up(id))? {
            return Ok(self.board(picked));
        }
        let game = games::named(&launch.game)?;
        if game.offers_presets && launch.flags.is_empty() {
            return Ok(presets(game));
        }
        let session = match games::choose(&launch, None, &mut self.context) {
            Ok(Choice::Puzzle(puzzle)) => Session::start(puzzle, &mut self.context)?,
            Ok(Choice::Pack(pack)) => {
                let first = pack.first_unsolved(&self.context.wins(game));
                let setups: Vec<_> =
                    super::map::around(&pack, first).flat_map(|it| it.setup()).collect();
                // A level that was only looked at does not stand in for the whole pack.
                self.games.retain(|open| open.session.is_begun() || open.map().is_none());
                if self.resume(|saved| setups.contains(&saved.setup)) {
                    return Ok(self.board(picked));
                }
                if pack.kind == PackKind::BuiltIn {
                    return self.map(launch);
                }
                pack.begin(first, &mut self.context)?
            }
            Err(error) => return question(game, launch, error),
        };
        self.begin_or_resume(session);
        Ok(self.board(picked))
    }

    fn board(&mut self, picked: Vec<usize>) -> View {
        let ending = self.ending();
        let open = self.current().0;
        let OpenGame { session, notes, is_just_resumed } = &*open;
        let stage = if session.is_over() { Stage::Over } else { Stage::Playing };
        let picked = if session.is_over() { Vec::new() } else { picked };
        let overlay =
            Overlay { hinted: session.hinted.as_ref(), picked: &picked, ..Overlay::at(stage) };
        let mut view = session.game.view(overlay);
        if session.is_over() {
            view.phase = Phase::GameOver;
            view.messages = ending;
            view.controls = next_controls(session);
            view.controls.insert(1, Control::new(Key::REVIEW, "review", Action::Review));
        } else {
            if *is_just_resumed {
                view.controls.push(Control::new(Key::AFRESH, "afresh", Action::Afresh));
            }
            view.controls.push(Control::new(Key::HINT, "hint", Action::Hint));
        }
        view.controls.push(Control::new(Key::UNDO, "undo", Action::Undo(1)));
        view.controls.push(Control::new(Key::RESTART, "restart", Action::Restart));
        if !session.is_over() && session.game.answer().is_some() {
            view.controls.push(Control::new(Key::GIVE_UP, "give up", Action::GiveUp));
        }
        if view.phase != Phase::AwaitingPlayer {
            view.freeze();
        }
        let Try { id, puzzle, .. } = &session.attempt;
        View {
            address: Address::Play { launch: puzzle.launch(), id: Some(*id), picked },
            title: puzzle.title(),
            notes: notes.iter().cloned().collect(),
            ..view
        }
    }

    /// What is said of the game in hand once it is over.
    fn ending(&mut self) -> Vec<Message> {
        let tells_rank = !self.is_pupil;
        let (OpenGame { session, .. }, context) = self.current();
        let mut messages = session.conclusion();
        if tells_rank && session.is_over() && session.is_begun() {
            messages.extend(session.why_unranked(context));
        }
        messages.extend(
            session.share_line.iter().map(|line| Tone::Normal.message(format!("To share: {line}"))),
        );
        messages
    }

    pub(super) fn play(
        &mut self,
        id: TryId,
        picked: Vec<usize>,
        action: Action,
    ) -> Result<Address> {
        if !self.take_up(id)? {
            return Err(Error::NotFound("try"));
        }
        let (open, context) = self.current();
        let (session, action) = match action {
            Action::Line(line) => (&mut open.session, Action::typed(&line)),
            action => (&mut open.session, action),
        };
        let (was_over, events) = (session.is_over(), session.attempt.events.len());
        // Whatever the player does next, the computer has its turn first.
        session.reply(context);
        let mut still_picked = Vec::new();
        match (action, session.is_over()) {
            (Action::Help, _) => return Ok(Address::Help(Box::new(open.address()))),
            (Action::Review, true) => {
                return Ok(Address::Review { id, is_listed: false, step: None });
            }
            (Action::Next, true) => return self.next(),
            (Action::Afresh, is_over) if is_over || open.is_just_resumed => return self.afresh(),
            // With no move to take back, they only let go of the tiles.
            (Action::Undo(_) | Action::Restart, false) if events == 0 && !picked.is_empty() => {}
            (Action::Undo(count), _) => session.take_back(Some(count), context)?,
            (Action::Restart, _) => session.take_back(None, context)?,
            (Action::Line(line), false) if !line.is_empty() => {
                session.play(session.game.parse(&line)?, context)?;
            }
            (Action::Pick(tile), false) => match session.game.pick(&picked, tile)? {
                Picking::Part(tiles) => still_picked = tiles,
                Picking::Whole(chosen) => session.play(vec![chosen], context)?,
            },
            (Action::Hint, false) => {
                let hint = session.hint(context)?;
                context.say([hint.message(session.attempt.puzzle.info(), |_| String::new())]);
            }
            (Action::GiveUp, false) => session.give_up()?,
            _ => {}
        }
        let has_ended = session.is_over() && !was_over;
        let Try { id, puzzle, .. } = &session.attempt;
        let address =
            Address::Play { launch: puzzle.launch(), id: Some(*id), picked: still_picked };
        open.is_just_resumed &= session.attempt.events.len() == events;
        self.keep();
        if has_ended {
            let ending = self.ending();
            self.context.say(ending);
        }
        Ok(address)
    }

    /// A game that ends before the player's first move is not stored, so that opening costs nothing.
    fn keep(&mut self) {
        let (OpenGame { session, .. }, context) = self.current();
        if session.is_begun() && session.keep(Keeping::All, context) {
            let (id, line) = (session.attempt.id, session.share_line.clone());
            self.daily_lines.retain(|(other, _)| *other != id);
            self.daily_lines.extend(line.map(|line| (id, line)));
        }
    }

    fn next(&mut self) -> Result<Address> {
        let (open, context) = self.current();
        let puzzle = &open.session.attempt.puzzle;
        let Source::Pack(pack, item) = &puzzle.source else {
            return Ok(next_launch(puzzle).map_or(open.address(), Address::play));
        };
        match pack.first_playable(item.number + 1..=pack.len, context) {
            Err(Error::Reported(_)) => Err(Error::illegal("No further level can be played.")),
            session => Ok(self.begin_or_resume(session?)),
        }
    }

    /// A new try in place of the one in hand, and with a new deal unless the seed is fixed.
    fn afresh(&mut self) -> Result<Address> {
        let (OpenGame { session: old, .. }, context) = self.current();
        let mut puzzle = old.attempt.puzzle.clone();
        if let Some(Seed::Random(_)) = puzzle.seed
            && let Choice::Puzzle(dealt) = games::choose(&puzzle.launch(), None, context)?
        {
            puzzle = dealt;
        }
        let session = Session::start(puzzle, context)?;
        if !old.is_over() {
            context.keep(match old.counts_tries() {
                true => Change::Begin(old.attempt.clone()),
                false => Change::Forget(old.attempt.id),
            });
            self.games.pop();
        }
        self.begin(session);
        Ok(self.current().0.address())
    }
}

pub(super) fn address_of(saved: &Saved) -> Option<Address> {
    Some(Address::Play {
        launch: saved.launch.parse().ok()?,
        id: Some(saved.id),
        picked: Vec::new(),
    })
}

/// What follows a puzzle outside a pack.
fn next_launch(puzzle: &Puzzle) -> Option<Launch> {
    let info = puzzle.info();
    let bare = Launch::bare(info.name);
    match puzzle.source {
        Source::Ladder(number) => Some(bare.with("level", number.checked_add(1)?)),
        Source::Dealt(Some(grade)) => Some(bare.with("grade", grade.name())),
        _ if info.hides_nothing => (!info.offers_presets).then_some(bare),
        _ => Some(puzzle.setup()),
    }
}

/// For a finished try. Enter comes first: it goes on, unless this puzzle is still to be solved.
pub(super) fn next_controls(session: &Session) -> Vec<Control> {
    let Try { puzzle, outcome, .. } = &session.attempt;
    let info = puzzle.info();
    let (noun, is_in_series, has_next) = match &puzzle.source {
        Source::Pack(pack, item) => (pack.noun, true, item.number < pack.len),
        source => {
            (info.puzzle_noun, matches!(source, Source::Ladder(_)), next_launch(puzzle).is_some())
        }
    };
    let is_won = *outcome == Some(Outcome::Won);
    let is_dead_end = *outcome == Some(Outcome::Lost) && info.hides_nothing;
    let tries_again = !is_won && (is_in_series || is_dead_end || !has_next);
    let (label, action) = if tries_again {
        ("try again".to_owned(), Action::Restart)
    } else if !has_next {
        ("play it again".to_owned(), Action::Afresh)
    } else if is_in_series {
        (format!("next {noun}"), Action::Next)
    } else if info.hides_nothing {
        (format!("another {noun}"), Action::Next)
    } else {
        ("play again".to_owned(), Action::Next)
    };
    let mut controls = vec![Control::new(Key::Enter, &label, action)];
    if tries_again && has_next {
        controls.push(Control::new(Key::Char('s'), &format!("skip {noun}"), Action::Next));
    }
    controls.extend(session.game.view(Overlay::at(Stage::Over)).controls);
    controls
}

pub(super) fn preset_tile(game: &Info, preset: &Preset) -> Tile {
    Tile::button(preset.label, preset.about, Action::Go(Address::play(game.launch(preset.flags))))
}

/// For a game whose bare command leaves the choice open.
fn presets(game: &Info) -> View {
    let tiles: Vec<_> = game.presets.iter().map(|preset| preset_tile(game, preset)).collect();
    View {
        address: Address::play(Launch::bare(game.name)),
        title: game.title.to_owned(),
        help: tiles
            .iter()
            .map(|it| Tone::Item.message(format!("{}: {}", it.label, it.about)))
            .collect(),
        focus: tiles.first().and_then(|tile| tile.action.clone()),
        board: vec![
            Part::text(Tone::Heading.message(format!("{}.", game.summary))),
            Part::grid(Shape::Buttons, tiles),
        ],
        ..View::default()
    }
}

/// Asks for the number that a launch lacks, if that is all the `error` says.
fn question(game: &Info, launch: Launch, error: Error) -> Result<View> {
    let question = game.question_for(error)?;
    let choose = |number: &u32| Action::Line(number.to_string());
    let tiles = question.suggestions.iter().map(|number| Tile::button(number, "", choose(number)));
    Ok(View {
        address: Address::play(launch),
        title: game.title.to_owned(),
        help: [&format!("{}.", game.summary), question.text]
            .map(|it| Tone::Normal.message(it))
            .into(),
        board: vec![
            Part::text(Tone::Heading.message(question.text)),
            Part::Entry { digits: question.max.to_string().len() },
            Part::grid(Shape::Buttons, tiles),
        ],
        messages: vec![Tone::Aside.message("Type a number and Enter, or pick one.")],
        focus: question.suggestions.first().map(choose),
        ..View::default()
    })
}

pub(super) fn answer(launch: Launch, line: &str) -> Result<Address> {
    let Some(question) = games::named(&launch.game)?.question.as_ref().filter(|_| !line.is_empty())
    else {
        return Ok(Address::play(launch));
    };
    let number = numbers::parse(line, 1..=question.max);
    let number = number.map_err(|cause| Error::illegal(format!("Sorry, {cause}.")))?;
    Ok(Address::play(launch.with(question.flag, number)))
}
