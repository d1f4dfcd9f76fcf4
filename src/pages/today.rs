//! The daily games: one day's pack with the state of each, and its card.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::calendar::{Calendar, describe_streak};
use super::saved;
use crate::engine::{
    Action, Address, AttemptId, AttemptRow, Context, Control, GameCommand, Info, Key, Layout, Only,
    Outcome, Part, Puzzle, Query, Seed, Shape, Tile, Tone, View,
};
use crate::error::Result;
use crate::games::daily::{rules_of, rules_of_row};
use crate::games::{self, Listing};
use crate::text::dates;
use crate::text::numbers::{counted, joined, minutes};

const HELP: [&str; 3] = [
    "The daily games are the same for everyone, and your first go is the one that counts. Finish \
     any of them, won or lost, to keep your streak of days.",
    "Pick a day in the calendar to play its games late. They mend no streak.",
    "On the day's card, ✅ is a win, 💡 a win with help, 🟨 a near miss and ❌ a loss. A dead end \
     is a line of play that you took back.",
];

pub(super) struct Day {
    date: Date,
    is_today: bool,
    dailies: Vec<Daily>,
}

struct Daily {
    game: &'static Info,
    about: &'static str,
    command: GameCommand,
    /// The player's first finished attempt.
    result: Option<AttemptRow>,
}

pub(super) fn view(chosen: Option<Date>, context: &Context) -> Result<View> {
    let date = chosen.unwrap_or(context.today());
    context.seed_of_day(date)?;
    let (day, calendar) = (Day::read(date, context), Calendar::read(context));
    let streak =
        describe_streak(if day.is_today { calendar.streak() } else { calendar.streak_on(date) });
    let mut view = View {
        address: Address::Day(chosen),
        title: if day.is_today {
            format!("Today, {}", dates::day(date))
        } else {
            dates::with_year(date)
        },
        help: HELP.map(|text| Tone::Normal.message(text)).into(),
        layout: Layout::Menu,
        shows_today: true,
        is_festive: day.is_done(),
        ..View::default()
    };
    let heading = match (day.is_today, day.is_done()) {
        (true, true) => format!("All done! New games come in {}.", time_to_midnight(context)),
        (false, true) => "All done!".to_owned(),
        (false, false) => "This day is past, so its games mend no streak.".to_owned(),
        (true, false) => joined([day.progress()].iter().chain(&streak), ". ") + ".",
    };
    view.board.push(Part::text(Tone::Heading.message(heading)));
    if day.is_done() {
        view.board.push(Part::Share(day.card(streak, context)));
        view.controls.push(Control::new(Key::COPY, "copy", Action::Copy));
    } else {
        view.focus = Some(Action::Go(day.onward()));
    }
    // The card has the results, so a day that is done lists its games in short.
    let shape = if day.is_done() { Shape::Buttons } else { Shape::List };
    view.board.push(Part::grid(shape, day.tiles(context)));
    view.board.extend(calendar.parts());
    Ok(view)
}

impl Day {
    pub fn read(date: Date, context: &Context) -> Self {
        let seed = Some(Seed::Daily(date).number());
        let query = Query { seed, ..context.own_attempts() }.only(Only::Finished);
        let mut results = context.history.rows(query);
        results.retain(|row| row.date() == Some(date));
        let is_today = date == context.today();
        let daily = |(command, listing): (_, &Listing)| {
            let rules = rules_of(&command)?;
            let result = results.iter().find(|row| rules_of_row(row).as_ref() == Some(&rules));
            let command = if is_today { command } else { rules.with("date", date) };
            Some(Daily {
                game: listing.info,
                about: listing.about,
                command,
                result: result.cloned(),
            })
        };
        Self { date, is_today, dailies: games::daily::all().filter_map(daily).collect() }
    }

    fn tiles(&self, context: &Context) -> Vec<Tile> {
        let unfinished = saved::all(context);
        let tile = |daily: &Daily| {
            let is_begun = |saved: &AttemptRow| {
                saved.date() == Some(self.date)
                    && rules_of(&saved.command) == rules_of(&daily.command)
            };
            let result = daily.result.as_ref().map(|row| (row.outcome, minutes(row.seconds)));
            let (mark, state) = match result {
                Some((Some(Outcome::Won), time)) => (" ✓", format!("Won in {time}.")),
                Some(_) => ("", "Played.".to_owned()),
                None if unfinished.iter().any(is_begun) => {
                    (" …", "Go on where you stopped.".into())
                }
                None => ("", daily.about.to_owned()),
            };
            let tile = Tile::button(
                format!("{}{mark}", daily.game.title),
                &state,
                Action::Go(daily.address()),
            );
            Tile { picture: (!self.is_done()).then_some(daily.game.picture), ..tile }
        };
        self.dailies.iter().map(tile).collect()
    }

    /// Whether this attempt was the last of the day's results.
    pub fn is_finished_by(&self, id: AttemptId) -> bool {
        let results = self.dailies.iter().filter_map(|daily| daily.result.as_ref());
        let last = results.max_by_key(|row| (row.time, row.id == id));
        self.is_done() && last.is_some_and(|row| row.id == id)
    }

    pub fn is_done(&self) -> bool {
        self.done() == self.dailies.len()
    }

    /// Whether a game that is still to play has the secret or the level of this puzzle.
    pub fn is_to_play(&self, puzzle: &Puzzle) -> bool {
        let mut open = self.dailies.iter().filter(|daily| daily.result.is_none());
        open.any(|daily| {
            daily.game.name == puzzle.info().name
                && puzzle.params.shares_secret_with(&daily.command)
        })
    }

    /// Returns the next game to play, or else the day's results.
    pub fn onward(&self) -> Address {
        match self.dailies.iter().find(|daily| daily.result.is_none()) {
            Some(next) => next.address(),
            None => Address::Day((!self.is_today).then_some(self.date)),
        }
    }

    pub fn done(&self) -> usize {
        self.dailies.iter().filter(|daily| daily.result.is_some()).count()
    }

    /// Words the progress, as in "1 of 3 done".
    pub fn progress(&self) -> String {
        format!("{} of {} done", self.done(), self.dailies.len())
    }

    /// Returns the day's results as a text to share, which spoils nothing.
    fn card(&self, streak: Option<String>, context: &Context) -> String {
        let row = |daily: &Daily| {
            games::attempt_of(daily.result.clone()?)?.card_row(daily.game.title, &context.limits)
        };
        let is_late = |daily: &Daily| {
            matches!(daily.result, Some(AttemptRow { seed: Some(Seed::Late(_)), .. }))
        };
        let late = if self.dailies.iter().any(is_late) { ", late" } else { "" };
        let heading = format!("numgames, {}{late}", dates::with_year(self.date));
        let rows = self.dailies.iter().filter_map(row);
        joined([heading].into_iter().chain(rows).chain(streak.map(|it| format!("🔥 {it}"))), "\n")
    }
}

impl Daily {
    fn address(&self) -> Address {
        let id = self.result.as_ref().map(|attempt| attempt.id);
        Address::Play { command: self.command.clone(), id, pending: None }
    }
}

/// Counts the minutes until the date changes, since the clocks may change before it does.
fn time_to_midnight(context: &Context) -> String {
    const MAX_MINUTES: i64 = 48 * 60;
    let now = (context.host.now)();
    let today = context.date_at(now);
    let is_tomorrow =
        |minutes: &i64| context.date_at(now + SignedDuration::from_mins(*minutes)) > today;
    let minutes = (1..MAX_MINUTES).find(is_tomorrow).unwrap_or(MAX_MINUTES);
    match (minutes / 60, minutes % 60) {
        (0, minutes) => counted(minutes, "minute"),
        (hours, 0) => counted(hours, "hour"),
        (hours, minutes) => format!("{} {}", counted(hours, "hour"), counted(minutes, "minute")),
    }
}
