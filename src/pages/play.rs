//! A game as a page: its board, and what the player does on it.

use super::Site;
use super::open::OpenGame;
use crate::engine::{
    Action, Address, Choice, Control, Info, Key, Launch, Message, Outcome, Overlay, PackKind, Part,
    Phase, Picking, Preset, Puzzle, Session, Shape, Source, Stage, Tile, Tone, Try, TryId, View,
};
use crate::error::{Error, Result};
use crate::games;
use crate::text::numbers;

impl Site {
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
        View {
            address: session.attempt.address().with_picked(picked),
            title: session.attempt.puzzle.title(),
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
        let to_share = session.attempt.share_line(&context.limits).filter(|_| !session.is_practice);
        messages.extend(to_share.map(|line| Tone::Normal.message(format!("To share: {line}"))));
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
        let (is_at_start, mut still_picked) = (session.attempt.moves().is_empty(), Vec::new());
        match (action, session.is_over()) {
            (Action::Help, _) => return Ok(Address::Help(Box::new(session.attempt.address()))),
            (Action::Review, true) => {
                return Ok(Address::Review { id, is_listed: false, step: None });
            }
            (Action::Next, true) => return self.next(),
            (Action::Afresh, is_over) if is_over || open.is_just_resumed => return self.afresh(),
            // With no move to take back, they only let go of the tiles.
            (Action::Undo(_) | Action::Restart, false) if is_at_start && !picked.is_empty() => {}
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
        let address = session.attempt.address().with_picked(still_picked);
        open.is_just_resumed &= session.attempt.events.len() == events;
        self.keep();
        if has_ended {
            let ending = self.ending();
            self.context.say(ending);
        }
        Ok(address)
    }

    fn next(&mut self) -> Result<Address> {
        let (open, context) = self.current();
        let puzzle = &open.session.attempt.puzzle;
        let Source::Pack(pack, item) = &puzzle.source else {
            return Ok(next_launch(puzzle).map_or(open.session.attempt.address(), Address::play));
        };
        match pack.first_playable(item.number + 1..=pack.len, context) {
            Err(Error::Reported(_)) => Err(Error::illegal("No further level can be played.")),
            session => Ok(self.begin_or_resume(session?)),
        }
    }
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
