//! A game as a page: its board, and what the player does on it.

use super::open::OpenGame;
use super::today::{Day, is_daily};
use super::{Site, pick, read_number};
use crate::engine::{
    Action, Address, Choice, Context, Control, Hint, Info, Key, Launch, Layout, Message, Outcome,
    Overlay, PackId, PackKind, Part, Parting, Pending, Phase, Preset, Puzzle, Seed, Session, Shape,
    Source, Stage, Standing, Summary, Tile, Tone, Try, TryId, View,
};
use crate::error::{Error, Result};
use crate::games;
use crate::rules::Grade;
use crate::text::numbers::counted;

impl Site {
    pub(super) fn game(
        &mut self,
        launch: Launch,
        id: Option<TryId>,
        pending: Option<Pending>,
    ) -> Result<View> {
        if let Some(id) = id
            && self.take_up(id)?
        {
            return Ok(self.board(pending));
        }
        if launch.game == PackId::GAME {
            let Choice::Puzzle(puzzle) = games::choose(&launch, None, &mut self.context)? else {
                return self.map(launch);
            };
            self.open_in_set(puzzle)?;
            return Ok(self.board(None));
        }
        let game = games::named(&launch.game)?;
        if game.offers_presets && launch.flags.is_empty() {
            return Ok(presets(game));
        }
        let session = match games::choose(&launch, None, &mut self.context) {
            Ok(Choice::Puzzle(puzzle)) => Session::start(puzzle, &mut self.context)?,
            Ok(Choice::Pack(pack)) if pack.id().is_some() => return self.start_run(&pack),
            Ok(Choice::Pack(pack)) => {
                let first = pack.first_unsolved(&self.context.wins(game));
                let setups: Vec<_> =
                    super::map::around(&pack, first).flat_map(|it| it.setup()).collect();
                // A level that was only looked at does not stand in for the whole pack.
                self.games.retain(|open| open.session.is_begun() || open.map().is_none());
                if self.resume(|saved| setups.contains(&saved.setup)) {
                    return Ok(self.board(None));
                }
                if pack.kind == PackKind::BuiltIn {
                    return self.map(launch);
                }
                pack.begin(first, &mut self.context)?
            }
            Err(error) => return question(game, launch, error),
        };
        self.begin_or_resume(session);
        Ok(self.board(None))
    }

    /// Ends the game in hand if its time is up, and tells whether it did.
    fn check_clock(&mut self) -> bool {
        let (open, context) = self.current();
        let is_up = open.session.check_clock(context).unwrap_or(false);
        if is_up {
            context.messages.clear();
            self.keep();
        }
        is_up
    }

    pub(super) fn board(&mut self, pending: Option<Pending>) -> View {
        self.check_clock();
        let ending = self.ending();
        let onward = self.onward_controls();
        let summary = self.summary();
        let may_review = self.may_review();
        let (OpenGame { session, notes, is_just_resumed, .. }, context) = self.current();
        let shows_answer = session.is_over() && session.may_show_answer();
        let stage = if shows_answer { Stage::Over } else { Stage::Playing };
        let pending = pending.filter(|_| !session.is_over());
        let typed = if let Some(Pending::Typed(keys)) = &pending { keys } else { "" };
        let marks = &session.attempt.marks();
        let overlay =
            Overlay { hinted: session.hinted.as_ref(), typed, marks, ..Overlay::at(stage) };
        let mut view = session.game.view(overlay);
        if let Some(seconds) = session.seconds_left(context) {
            view.side.insert(0, Part::Clock(seconds.max(0) as u32));
        }
        let rewind = [
            Control::new(Key::UNDO, "undo", Action::Undo(1)),
            Control::new(Key::RESTART, "restart", Action::Restart),
        ];
        let rewind = rewind.into_iter().filter(|_| session.may_take_back());
        let allows_help = session.attempt.puzzle.allows_help();
        let hint = allows_help.then(|| Control::new(Key::HINT, "hint", Action::Hint));
        let give_up =
            session.answer().map(|_| Control::new(Key::GIVE_UP, "give up", Action::GiveUp));
        if session.is_over() {
            view.phase = Phase::GameOver;
            view.messages = ending;
            view.controls = onward;
            if may_review {
                let review = Control::new(Key::REVIEW, "review", Action::Review);
                view.controls.insert(view.controls.len().min(1), review);
            }
            view.controls.extend(rewind);
        } else if let Some(Pending::Asked(parting)) = pending {
            // Nothing that was said may stand in place of the question.
            context.messages.clear();
            (view.messages, view.controls) = ask(parting, session);
        } else if session.is_at_dead_end() {
            view.messages = ending;
            view.controls = hint.into_iter().chain(rewind).chain(give_up).chain(onward).collect();
        } else {
            if *is_just_resumed {
                view.controls.push(Control::new(Key::AFRESH, "afresh", Action::Afresh));
            }
            view.controls.extend(hint.into_iter().chain(rewind).chain(give_up));
        }
        if view.phase != Phase::AwaitingPlayer || session.is_at_dead_end() {
            view.freeze();
        }
        let unsaved = if context.settings.player.no_save { " (not saved)" } else { "" };
        // A secret's seed is told at the end, unless the player chose it.
        let puzzle = &session.attempt.puzzle;
        let is_secret = puzzle.info().has_secret && matches!(puzzle.seed, Some(Seed::Random(_)));
        View {
            link: (!puzzle.is_set() && (session.is_over() || !is_secret))
                .then(|| Address::play(puzzle.link())),
            address: session.attempt.address().with_pending(pending),
            title: puzzle.title() + unsaved,
            game: Some(puzzle.info().name),
            notes: notes.iter().cloned().collect(),
            layout: Layout::Game,
            summary,
            ..view
        }
    }

    fn summary(&mut self) -> Option<Summary> {
        if self.current().0.summary.is_none() {
            self.current().0.summary = self.summarize(self.in_hand());
        }
        self.current().0.summary.clone()
    }

    /// What is said of the game in hand once no move is left.
    fn ending(&mut self) -> Vec<Message> {
        let (OpenGame { session, .. }, context) = self.current();
        let (info, restarts) = (session.attempt.puzzle.info(), session.attempt.restarts());
        if session.is_at_dead_end() {
            let advice =
                format!("A dead end, and no harm done. Undo a {}, or restart.", info.move_noun);
            return vec![Tone::Hint.message(advice)];
        }
        let mut messages = session.conclusion();
        if restarts > 0 && info.hides_nothing && session.is_over() {
            messages.push(
                Tone::Aside.message(format!("One try, with {}.", counted(restarts, "restart"))),
            );
        }
        if session.is_over() && session.is_begun() {
            messages.extend(session.why_unranked(context));
        }
        if let Source::Pack(pack, _) = &session.attempt.puzzle.source
            && let Some([so_far, _]) = Standing::of(pack, context).map(|it| it.lines())
        {
            messages.push(Tone::Normal.message(so_far));
        }
        if !session.is_practice
            && let Some(line) = session.attempt.share_line(&context.limits)
        {
            messages.push(Tone::Normal.message(format!("To share: {line}")).terminal_only());
        }
        messages
    }

    pub(super) fn play(
        &mut self,
        id: TryId,
        pending: Option<Pending>,
        action: Action,
    ) -> Result<Address> {
        if !self.take_up(id)? {
            return Err(Error::NotFound("try"));
        }
        if self.check_clock() {
            return Ok(self.in_hand().attempt.address());
        }
        let (open, context) = self.current();
        let session = &mut open.session;
        let action = match action {
            Action::Line(line) => Action::typed(&line),
            action => action,
        };
        let events = session.attempt.events.len();
        let before = (session.is_over(), session.is_at_dead_end());
        // Whatever the player does next, the computer has its turn first.
        session.reply(context);
        let here = session.attempt.address();
        let (typed, asked) = match pending {
            Some(Pending::Typed(keys)) => (keys, None),
            Some(Pending::Asked(parting)) => (String::new(), Some(parting)),
            None => (String::new(), None),
        };
        let is_costly = session.may_take_back() && is_taking_back_costly(&session.attempt, context);
        let mut pending = None;
        match (action, session.is_over()) {
            (Action::Help, _) => return Ok(Address::Help(Box::new(here))),
            (Action::Review, true) => {
                return Ok(Address::Review { id, is_listed: false, step: None });
            }
            (Action::Next, is_over) if is_over || session.is_at_dead_end() => return self.next(),
            (Action::Afresh, true) => return self.afresh(),
            (Action::Afresh, false) if open.is_just_resumed => {
                pending = Some(Pending::Asked(Parting::Afresh))
            }
            (Action::GiveUp, false) if session.answer().is_some() => {
                pending = Some(Pending::Asked(Parting::GiveUp));
            }
            (Action::Confirm(true), false) => match asked {
                Some(Parting::GiveUp) => session.give_up()?,
                Some(Parting::Afresh) => return self.afresh(),
                Some(Parting::Undo) => session.take_back(Some(1), context)?,
                Some(Parting::Restart) => session.take_back(None, context)?,
                Some(Parting::Dismiss) => {
                    self.dismiss();
                    return Ok(Address::Saved);
                }
                None => {}
            },
            // What is half typed is the first thing to take back.
            (Action::Undo(_), false) if !typed.is_empty() => {}
            (Action::Restart, false) if !typed.is_empty() && session.attempt.moves().is_empty() => {
            }
            (Action::Undo(1), false) if is_costly => pending = Some(Pending::Asked(Parting::Undo)),
            (Action::Restart, false) if is_costly => {
                pending = Some(Pending::Asked(Parting::Restart));
            }
            (Action::Undo(count), _) => session.take_back(Some(count), context)?,
            (Action::Restart, _) => session.take_back(None, context)?,
            (Action::Line(line), false) if !line.is_empty() && !session.is_at_dead_end() => {
                // A label that is whole, and only waited in case it went on, comes first.
                session.type_keys(typed, &[Key::Char(' ')], context)?;
                if session.game.outcome().is_none() {
                    session.play(session.game.parse(&line)?, context)?;
                }
            }
            (Action::Type(keys), false) => {
                pending = Pending::typed(session.type_keys(typed, &keys, context)?)?;
            }
            (Action::Hint, false) => {
                let hint = session.hint(context)?;
                // Anything else that is half typed would turn the hinted keys into another move.
                if matches!(&hint, Hint::Try { best, .. } if best.word.starts_with(&typed)) {
                    pending = Pending::typed(typed)?;
                }
                context.say([hint.on_board(session.attempt.puzzle.info())]);
            }
            _ => {}
        }
        let after = (session.is_over(), session.is_at_dead_end());
        let has_ended = after != before && (session.is_over() || session.is_at_dead_end());
        let address = session.attempt.address().with_pending(pending);
        if session.attempt.events.len() != events {
            open.is_just_resumed = false;
            open.summary = None;
        }
        self.keep();
        if has_ended {
            let ending = self.ending();
            self.context.say(ending);
        }
        Ok(address)
    }

    /// The day to go on with, if the game in hand is one of the daily games.
    fn day_in_hand(&self) -> Option<Day> {
        let puzzle = &self.in_hand().attempt.puzzle;
        let today = is_daily(&puzzle.launch()).then(|| self.day(self.context.today()))?;
        match puzzle.seed {
            // Late games come second, since only today's keep the streak.
            Some(Seed::Late(date)) if today.done() > 0 => Some(self.day(date)),
            _ => Some(today),
        }
    }

    fn next(&mut self) -> Result<Address> {
        if let Some(day) = self.day_in_hand() {
            return Ok(day.onward());
        }
        let (open, context) = self.current();
        let puzzle = &open.session.attempt.puzzle;
        let Source::Pack(pack, item) = &puzzle.source else {
            return Ok(Address::play(next_launch(puzzle)));
        };
        if puzzle.is_set() {
            let here = open.session.attempt.address();
            return Ok(self.after_in_set().map_or(here, |(next, _)| next));
        }
        match pack.first_playable(item.number + 1..=pack.len, context) {
            Err(Error::Reported(_)) => Err(Error::illegal("No further level can be played.")),
            session => Ok(self.begin_or_resume(session?)),
        }
    }

    /// The ways on from the game in hand. Once it is over, Enter comes first: it goes on, unless a
    /// level of a series is still to be solved.
    pub(super) fn onward_controls(&mut self) -> Vec<Control> {
        if self.in_hand().attempt.puzzle.is_set() {
            return self.onward_in_set();
        }
        let session = self.in_hand();
        let Try { puzzle, outcome, .. } = &session.attempt;
        let info = puzzle.info();
        let (noun, is_in_series, has_next) = match &puzzle.source {
            Source::Pack(pack, item) => (pack.noun, true, item.number < pack.len),
            source => (info.puzzle_noun, matches!(source, Source::Ladder(_)), true),
        };
        let is_unsolved = is_in_series && *outcome != Some(Outcome::Won);
        let skip = (is_unsolved && has_next)
            .then(|| Control::new(Key::Char('s'), &format!("skip {noun}"), Action::Next));
        if !session.is_over() {
            return skip.into_iter().collect();
        }
        let (label, action) = match self.day_in_hand() {
            Some(day) if day.is_done() => ("the day's results".to_owned(), Action::Next),
            Some(_) => ("next daily".to_owned(), Action::Next),
            None if is_unsolved => ("try again".to_owned(), Action::Restart),
            None if !has_next => ("play it again".to_owned(), Action::Afresh),
            None => (format!("next {noun}"), Action::Next),
        };
        let own = session.game.view(Overlay::at(Stage::Over)).controls;
        [Control::new(Key::Enter, &label, action)].into_iter().chain(skip).chain(own).collect()
    }
}

/// The question, and its answers. The key that asked it is never the yes, so a double tap is safe.
fn ask(parting: Parting, session: &Session) -> (Vec<Message>, Vec<Control>) {
    let moves = counted(session.attempt.moves().len(), session.attempt.puzzle.info().move_noun);
    let (question, yes) = match parting {
        Parting::GiveUp => ("Give up, and see the answer?".to_owned(), "yes, give up"),
        Parting::Afresh => {
            (format!("Drop this try, with {moves}, and start afresh?"), "yes, afresh")
        }
        Parting::Undo => ("Undo?".to_owned(), "yes, undo"),
        Parting::Restart => (format!("Restart, and take back {moves}?"), "yes, restart"),
        Parting::Dismiss => (format!("Dismiss this try, with {moves}, for good?"), "yes, dismiss"),
    };
    let answers = vec![
        Control::new(Key::Char('y'), yes, Action::Confirm(true)),
        Control::new(Key::Char('n'), "no", Action::Confirm(false)),
    ];
    let cost = match parting {
        Parting::Undo | Parting::Restart if session.attempt.puzzle.is_set() => {
            " That counts as help."
        }
        Parting::Undo | Parting::Restart => " This try will then not be ranked.",
        Parting::Afresh | Parting::Dismiss if session.is_first_try() && session.is_begun() => {
            " It is your first, and no other will count."
        }
        _ => "",
    };
    (vec![Tone::Hint.message(format!("{question}{cost}"))], answers)
}

/// Whether it would be the first help in a try where that matters.
fn is_taking_back_costly(attempt: &Try, context: &Context) -> bool {
    let counts = if attempt.puzzle.is_set() {
        attempt.help().is_none()
    } else {
        attempt.unranked().is_none() && !context.settings.player.no_save
    };
    counts && !attempt.puzzle.info().hides_nothing && !attempt.moves().is_empty()
}

/// What follows a puzzle outside a pack.
fn next_launch(puzzle: &Puzzle) -> Launch {
    let info = puzzle.info();
    let bare = Launch::bare(info.name);
    match puzzle.source {
        Source::Ladder(number) => bare.with("level", number.saturating_add(1)),
        Source::Dealt(Some(grade)) if puzzle.date().is_some() => bare.with("grade", grade.name()),
        Source::Dealt(_) => puzzle.board(),
        _ if info.offers_presets => bare.with("grade", Grade::Medium.name()),
        _ if info.hides_nothing => bare,
        _ => puzzle.setup(),
    }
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
        game: Some(game.name),
        help: tiles
            .iter()
            .map(|it| Tone::Item.message(format!("{}: {}", it.label, it.about)))
            .collect(),
        focus: tiles.first().and_then(|tile| tile.action.clone()),
        lead: format!("{}.", game.summary),
        board: vec![Part::grid(Shape::Buttons, tiles)],
        ..View::default()
    }
}

/// Asks for the number that a launch lacks, if that is all the `error` says.
fn question(game: &Info, launch: Launch, error: Error) -> Result<View> {
    let question = game.question_for(error)?;
    let choose = |&number: &u32| pick(number as usize);
    let tiles = question.suggestions.iter().map(|number| Tile::button(number, "", choose(number)));
    let lead = format!("{}.", game.summary);
    Ok(View {
        address: Address::play(launch),
        title: game.title.to_owned(),
        game: Some(game.name),
        help: vec![Tone::Normal.message(&lead), Tone::Normal.message(question.text)],
        lead,
        board: vec![
            Part::text(Tone::Heading.message(question.text)),
            Part::Entry { digits: question.max.to_string().len(), verb: "Start" },
            Part::grid(Shape::Buttons, tiles),
        ],
        messages: vec![
            Tone::Aside.message("Type a number and Enter, or pick one.").keyboard_only(),
        ],
        focus: question.suggestions.first().map(choose),
        ..View::default()
    })
}

pub(super) fn answer(launch: Launch, line: &str) -> Result<Address> {
    match &games::named(&launch.game)?.question {
        Some(question) if !line.is_empty() => {
            let number = read_number(line, question.max as usize)?;
            Ok(Address::play(launch.with(question.flag, number)))
        }
        _ => Ok(Address::play(launch)),
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicI64, Ordering};

    use jiff::Timestamp;

    use super::*;
    use crate::engine::Host;
    use crate::store::scores::ScoreFile;

    #[test]
    fn taking_back_asks_first_only_where_it_would_cost_the_rank() {
        for (command, lines, is_costly) in [
            ("guess --max 1000000", &["1"][..], true),
            ("lame --limit 20 --first you", &["1"], true),
            ("guess --max 1000000", &[], false),
            ("guess --max 1000000", &["1", "2", "undo 2", "3"], false),
            ("guess --max 1000000", &["1", "hint"], false),
            ("guess --seed 42", &["1"], false),
            ("make24 --numbers 1,2,3,4", &["1+2"], false),
        ] {
            for action in [Action::Undo(1), Action::Restart] {
                let mut site = Site::new(Context::default(), ScoreFile::in_folder(None));
                site.visit(Address::play(command.parse().unwrap())).unwrap();
                for line in lines {
                    site.handle(Action::Line(line.to_string()));
                }
                site.handle(action.clone());
                let is_asked = site.address().to_string().contains("ask=");
                assert_eq!(is_asked, is_costly, "{command}: {lines:?}");
                if is_costly {
                    site.handle(Action::Confirm(false));
                    assert_eq!(site.in_hand().attempt.moves().len(), 1, "{command}");
                    site.handle(action);
                    site.handle(Action::Confirm(true));
                }
                assert!(site.in_hand().attempt.moves().is_empty(), "{command}: {lines:?}");
            }
        }
    }

    #[test]
    fn a_hint_drops_a_half_made_move_that_is_not_its_own() {
        let context = Context::new(Default::default(), Host::default());
        let mut site = Site::new(context, ScoreFile::in_folder(None));
        site.visit(Address::play("make24 --numbers 1,11,12,13".parse().unwrap())).unwrap();
        let untouched = site.address().clone();
        site.handle(Action::Type(vec![Key::Char('c'), Key::Char('+')]));
        assert_ne!(*site.address(), untouched);
        site.handle(Action::Hint);
        assert_eq!(*site.address(), untouched);
    }

    #[test]
    fn a_clock_runs_on_behind_another_game_and_a_late_move_is_not_made() {
        static SECONDS: AtomicI64 = AtomicI64::new(0);
        let now = || Timestamp::from_second(SECONDS.load(Ordering::Relaxed)).unwrap();
        let context = Context::new(Default::default(), Host { now, ..Host::default() });
        let site = &mut Site::new(context, ScoreFile::in_folder(None));
        let start = |command: &str| Address::play(command.parse().unwrap());
        let say = |site: &mut Site, line: &str| {
            site.handle(Action::Line(line.to_owned()));
            site.view().messages.iter().map(|it| it.text.clone()).collect::<String>()
        };
        site.visit(start("countdown --numbers '100 9 2' --target 902 --clock")).unwrap();
        say(site, "100x9");
        let round = site.address().clone();
        site.visit(start("make24")).unwrap();
        SECONDS.store(30, Ordering::Relaxed);
        site.visit(round).unwrap();
        assert!(site.view().parts().any(|part| matches!(part, Part::Clock(0))));

        SECONDS.store(31, Ordering::Relaxed);
        assert!(say(site, "900+2").contains("time is up, and 900 is 2 away. 7 points."));
        say(site, "undo");
        assert!(say(site, "900+2").contains("off the clock"));
        assert_eq!(site.context.finished.len(), 1);
    }
}
