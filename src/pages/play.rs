//! A game as a page: its board, and what the player does on it.

use super::today::Day;
use super::{Site, summary};
use crate::engine::{
    Action, Address, Attempt, Confirmation, Control, Effect, Key, Layout, Message, Only, Outcome,
    Overlay, Part, Pending, Phase, Query, RunStanding, Seed, Session, Source, Stage, Summary, Tone,
    View,
};
use crate::error::Result;
use crate::games;
use crate::games::daily::is_daily;
use crate::rules::Grade;

impl Site {
    pub(super) fn board(&mut self, pending: Option<Pending>) -> View {
        let ending = self.ending();
        let onward = self.onward_controls();
        let summary = self.summary();
        let may_review = self.may_review();
        let gentler = self.gentler_start().filter(|_| pending.is_none());
        let (session, context) = (self.controller.current(), &mut self.context);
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
            Control::new(Key::UNDO, "undo", Action::Undo(1)).tucked_away(session.is_over()),
            Control::new(Key::RESTART, "restart", Action::Restart)
                .tucked_away(!session.is_at_dead_end()),
        ];
        let rewind = rewind.into_iter().filter(|_| session.allows(Confirmation::Restart));
        let allows_help = session.attempt.puzzle.allows_help();
        let hint = allows_help.then(|| Control::new(Key::HINT, "hint", Action::Hint));
        let give_up = session
            .allows(Confirmation::GiveUp)
            .then(|| Control::new(Key::GIVE_UP, "give up", Action::GiveUp).tucked_away(true));
        if session.is_over() {
            view.phase = Phase::GameOver;
            view.messages = ending;
            view.controls = onward;
            if may_review {
                let review = Control::new(Key::REVIEW, "review", Action::Review);
                view.controls.insert(view.controls.len().min(1), review);
            }
            if summary.as_ref().is_some_and(|summary| summary.to_share.is_some()) {
                view.controls.push(Control::new(Key::COPY, "copy", Action::Copy));
            }
            view.controls.extend(rewind);
        } else if let Some(Pending::Asked(confirmation)) = pending {
            // Nothing that was said may stand in place of the question.
            context.messages.clear();
            (view.messages, view.controls) = ask(confirmation, session);
        } else if session.is_at_dead_end() {
            view.messages = ending;
            view.controls = hint.into_iter().chain(rewind).chain(give_up).chain(onward).collect();
        } else {
            if session.is_just_resumed {
                view.controls.push(Control::new(Key::AFRESH, "afresh", Action::Afresh));
            }
            if let Some((offer, start)) = gentler {
                view.messages = vec![offer];
                view.controls.push(start);
            }
            view.controls.extend(hint.into_iter().chain(rewind).chain(give_up));
        }
        if view.phase != Phase::AwaitingPlayer || session.is_at_dead_end() {
            view.freeze();
        }
        let unsaved = if context.is_guest() { " (not saved)" } else { "" };
        // A secret's seed is told at the end, unless the player chose it.
        let puzzle = &session.attempt.puzzle;
        let is_secret = puzzle.has_secret() && matches!(puzzle.seed, Some(Seed::Random(_)));
        View {
            link: (!puzzle.is_assigned() && (session.is_over() || !is_secret))
                .then(|| Address::play(puzzle.share_command())),
            address: session.attempt.address().with_pending(pending),
            title: puzzle.title() + unsaved,
            game: Some(puzzle.info()),
            notes: session.notes.iter().cloned().collect(),
            layout: Layout::Game,
            is_festive: session.attempt.outcome == Some(Outcome::Won),
            summary,
            ..view
        }
    }

    /// Offers the first level of a game's series, if the player's first puzzle of it is a hard daily.
    fn gentler_start(&self) -> Option<(Message, Control)> {
        let Session { attempt, game, .. } = self.controller.current();
        let name = attempt.puzzle.info().name;
        let (_, series) = games::named(name).ok()?.series?;
        if attempt.puzzle.date().is_none() || attempt.is_begun() || game.grade()? < Grade::Hard {
            return None;
        }
        let wins = Query { game: Some(name), ..self.context.own_attempts() }.only(Only::Won);
        if self.context.history.has(wins) {
            return None;
        }
        let offer = "This is a hard one to begin with. The first level shows how the keys work.";
        let start = Action::Go(Address::play(series().items().next()?.command));
        Some((Tone::Hint.message(offer), Control::new(Key::Enter, "start at level 1", start)))
    }

    fn summary(&mut self) -> Option<Summary> {
        let session = self.controller.current();
        if self.summary.as_ref().is_none_or(|(id, _)| *id != session.attempt.id) {
            self.summary = Some((session.attempt.id, summary::summarize(session, &self.context)?));
        }
        self.summary.as_ref().map(|(_, summary)| summary.clone())
    }

    /// Returns what is said of the current attempt once no move is left.
    fn ending(&self) -> Vec<Message> {
        let (session, context) = (self.controller.current(), &self.context);
        let info = session.attempt.puzzle.info();
        if session.is_at_dead_end() {
            let advice = format!("A dead end. Undo a {}, or restart.", info.move_noun);
            return vec![Tone::Hint.message(advice)];
        }
        if !session.is_over() {
            return Vec::new();
        }
        let mut messages = session.conclusion();
        if !session.is_unrecorded {
            messages.extend(summary::milestone(&session.attempt, context));
        }
        if session.attempt.outcome == Some(Outcome::Won) || session.is_unrecorded {
            messages.extend(session.why_unranked(context));
        }
        if let Source::Pack(pack, _) = &session.attempt.puzzle.source
            && let Some([so_far, _]) = RunStanding::of(pack, context).map(|it| it.lines())
        {
            messages.push(Tone::Normal.message(so_far));
        }
        messages
    }

    /// Carries out an action in the current attempt, and returns the address that follows.
    pub(super) fn play(&mut self, mut pending: Option<Pending>, action: Action) -> Result<Address> {
        let state = |session: &Session| (session.is_over(), session.is_at_dead_end());
        let session = self.controller.current();
        let (id, before) = (session.attempt.id, state(session));
        let action = match action {
            Action::Line(line) => Action::typed(&line),
            action => action,
        };
        match action {
            Action::Help => return Ok(Address::Help(Box::new(session.attempt.address()))),
            Action::Review if session.is_over() => {
                return Ok(Address::Review { id, is_listed: false, step: None });
            }
            Action::Next if before != (false, false) => {
                if let Some(page) = self.page_after() {
                    return Ok(page);
                }
            }
            _ => {}
        }
        let effect = self.controller.act(action, &mut pending, &mut self.context)?;
        match effect {
            Effect::Dismissed => return Ok(Address::Saved),
            Effect::Hinted(hint) => {
                let game = self.controller.current().attempt.puzzle.info();
                self.context.say([hint.on_board(game)]);
            }
            Effect::Opened => {}
            _ if state(self.controller.current()) == before => {}
            _ => {
                let is_daily = self.controller.current().attempt.puzzle.date().is_some();
                let to_share = self.summary().and_then(|summary| summary.to_share);
                self.share_lines.extend(to_share.filter(|_| is_daily));
                // After a win the board tells the last moves, and the card need not.
                if self.controller.current().attempt.outcome == Some(Outcome::Won) {
                    self.context.messages.clear();
                }
                let ending = self.ending();
                self.context.say(ending);
            }
        }
        Ok(self.arrive().with_pending(pending))
    }

    /// Returns the day to go on with, if the current game is one of the daily games.
    fn current_day(&self) -> Option<Day> {
        let Attempt { id, puzzle, .. } = &self.controller.current().attempt;
        let date = puzzle.date().filter(|_| is_daily(&puzzle.command()))?;
        let [own, today] = [date, self.context.today()].map(|it| Day::read(it, &self.context));
        // Late games come second, since only today's keep the streak.
        let may_stay = matches!(puzzle.seed, Some(Seed::Late(_))) && today.done() > 0;
        Some(if may_stay || own.is_finished_by(*id) { own } else { today })
    }

    /// Returns the page that follows the current attempt, unless that is just the next puzzle.
    fn page_after(&self) -> Option<Address> {
        let attempt = &self.controller.current().attempt;
        if attempt.puzzle.is_assigned()
            && self.controller.next_in_assignment(&self.context).is_none()
        {
            return Some(self.end_of_assignment().map_or(attempt.address(), |(page, _)| page));
        }
        self.current_day().map(|day| day.onward())
    }

    /// Returns the ways on from the current game. Once it is over, Enter comes first: it goes on,
    /// unless a level of a series is still to be solved.
    pub(super) fn onward_controls(&self) -> Vec<Control> {
        if self.controller.current().attempt.puzzle.is_assigned() {
            return self.onward_in_assignment();
        }
        let session = self.controller.current();
        let Attempt { puzzle, outcome, .. } = &session.attempt;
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
        let (label, action) = match self.current_day() {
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

/// Returns the question and its answers. The key that asked is never the yes, so a double tap is
/// safe.
fn ask(confirmation: Confirmation, session: &Session) -> (Vec<Message>, Vec<Control>) {
    let yes = match confirmation {
        Confirmation::GiveUp => "yes, give up",
        Confirmation::Afresh => "yes, afresh",
        Confirmation::Undo(_) => "yes, undo",
        Confirmation::Restart => "yes, restart",
        Confirmation::Dismiss => "yes, dismiss",
    };
    let answers = vec![
        Control::new(Key::Char('y'), yes, Action::Confirm(true)),
        Control::new(Key::Char('n'), "no", Action::Confirm(false)),
    ];
    (vec![Tone::Hint.message(session.question(confirmation))], answers)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicI64, Ordering};

    use jiff::Timestamp;

    use super::*;
    use crate::engine::{Context, History, Host, Only};
    use crate::store::scores::ScoreFile;

    #[test]
    fn taking_back_asks_first_only_where_it_would_cost_the_rank() {
        for (command, lines, is_costly) in [
            ("guess --max 1000000", &["1"][..], true),
            ("lame --limit 20 --first you", &["1"], true),
            ("guess --max 1000000", &[], false),
            ("guess --max 1000000", &["1", "hint", "2"], false),
            ("guess --max 1000000", &["1", "hint"], false),
            ("guess --seed 42", &["1"], false),
            ("make24 --numbers 1,2,3,4", &["1+2"], false),
        ] {
            for action in [Action::Undo(2), Action::Restart] {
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
                    assert_eq!(site.controller.current().attempt.moves().len(), 1, "{command}");
                    site.handle(action);
                    site.handle(Action::Confirm(true));
                }
                assert!(
                    site.controller.current().attempt.moves().is_empty(),
                    "{command}: {lines:?}"
                );
            }
        }
    }

    #[test]
    fn a_hint_drops_a_half_made_move_that_is_not_its_own() {
        let context = Context::default();
        let mut site = Site::new(context, ScoreFile::in_folder(None));
        site.visit(Address::play("make24 --numbers 1,11,12,13".parse().unwrap())).unwrap();
        let untouched = site.address().clone();
        site.handle(Action::Type(vec![Key::Char('c'), Key::Char('+')]));
        assert_ne!(*site.address(), untouched);
        site.handle(Action::Hint);
        assert_eq!(*site.address(), untouched);
    }

    #[test]
    fn thinking_time_counts_until_a_puzzle_is_left_and_time_elsewhere_does_not() {
        static SECONDS: AtomicI64 = AtomicI64::new(0);
        let pass = |seconds| SECONDS.fetch_add(seconds, Ordering::Relaxed);
        let now = || Timestamp::from_second(SECONDS.load(Ordering::Relaxed)).unwrap();
        let history = History::default();
        let open = || {
            let host = Host { now, ..Host::default() };
            let context = Context::new(Default::default(), host, history.clone());
            let mut site = Site::new(context, ScoreFile::in_folder(None));
            site.visit(Address::play("make24 --numbers 1,2,3,4".parse().unwrap())).unwrap();
            site
        };
        let mut site = open();
        pass(40);
        site.handle(Action::Back);
        pass(100);
        let mut site = open();
        pass(2);
        site.handle(Action::Line("1x2x3x4".to_owned()));
        assert_eq!(site.controller.current().attempt.seconds, 42);
    }

    #[test]
    fn a_clock_runs_on_behind_another_game_and_a_late_move_is_not_made() {
        static SECONDS: AtomicI64 = AtomicI64::new(0);
        let now = || Timestamp::from_second(SECONDS.load(Ordering::Relaxed)).unwrap();
        let context =
            Context::new(Default::default(), Host { now, ..Host::default() }, History::default());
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
        assert!(say(site, "900+2").contains("7 points! Time is up, and 900 is 2 away."));
        say(site, "undo");
        assert!(say(site, "900+2").contains("off the clock"));
        assert_eq!(
            site.context.history.rows(site.context.own_attempts().only(Only::Finished)).len(),
            1
        );
    }
}
