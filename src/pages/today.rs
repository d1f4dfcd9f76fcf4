//! The daily games: one day's pack with the state of each, and its card.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::Site;
use super::calendar::Calendar;
use crate::engine::{
    Action, Address, AttemptRow, Context, Control, GameCommand, Info, Key, Only, Outcome, Part,
    Puzzle, Query, Seed, Shape, Tile, Tone, View,
};
use crate::error::Result;
use crate::games;
use crate::games::daily::{rules_of, rules_of_row};
use crate::text::numbers::{counted, joined};

pub(super) const HELP: [&str; 2] = [
    "The daily games are the same for everyone, and your first try is the one that counts. Finish \
     any of them, won or lost, to keep your streak of days.",
    "Pick a day in the calendar to play its games late. They are not ranked, and mend no streak.",
];

pub(super) const BEGUN: &str = "Begun: go on where you stopped.";

pub(super) struct Day {
    date: Date,
    is_today: bool,
    dailies: Vec<Daily>,
}

struct Daily {
    game: &'static Info,
    command: GameCommand,
    /// The player's first finished attempt.
    result: Option<AttemptRow>,
}

impl Site {
    pub(super) fn day(&self, date: Date) -> Day {
        let context = &self.context;
        let seed = Some(Seed::Daily(date).number());
        let mut results =
            context.history.rows(Query { seed, ..context.own_attempts() }.only(Only::Finished));
        results.retain(|row| row.date() == Some(date));
        let is_today = date == context.today();
        let daily = |(command, game)| {
            let rules = rules_of(&command)?;
            let result = results.iter().find(|row| rules_of_row(row).as_ref() == Some(&rules));
            Some(Daily {
                game,
                command: if is_today { command } else { rules.with("date", date) },
                result: result.cloned(),
            })
        };
        let dailies = games::daily::all().filter_map(daily).collect();
        Day { date, is_today, dailies }
    }

    pub(super) fn day_tiles(&self, day: &Day, unfinished: &[AttemptRow]) -> Vec<Tile> {
        let tile = |daily: &Daily| {
            let is_begun = |saved: &AttemptRow| {
                saved.date() == Some(day.date)
                    && rules_of(&saved.command) == rules_of(&daily.command)
            };
            let (mark, state) = match daily.result.as_ref().and_then(|it| it.outcome) {
                Some(Outcome::Won) => (" ✓", "Won."),
                Some(Outcome::Lost) => (" ✗", "Lost."),
                Some(Outcome::GaveUp) => (" ✗", "Given up."),
                None if unfinished.iter().any(is_begun) => (" …", BEGUN),
                None => ("", "Still to play."),
            };
            let label = format!("{}{mark}", daily.game.title);
            Tile {
                game: Some(daily.game),
                ..Tile::button(label, state, Action::Go(daily.address()))
            }
        };
        day.dailies.iter().map(tile).collect()
    }

    pub(super) fn day_page(&self, chosen: Option<Date>) -> Result<View> {
        let date = chosen.unwrap_or(self.context.today());
        self.context.seed_of_day(date)?;
        let day = self.day(date);
        let calendar = Calendar::read(&self.context);
        let today = if day.is_today { "Today, " } else { "" };
        let mut view = View {
            address: Address::Day(chosen),
            title: format!("{today}{}", date.strftime("%A %F")),
            help: HELP.map(|text| Tone::Normal.message(text)).into(),
            ..View::default()
        };
        if day.is_done() {
            view.board.push(Part::Share(day.card(&calendar, &self.context)));
            view.controls.push(Control::new(Key::COPY, "copy", Action::Copy));
        } else {
            view.focus = Some(Action::Go(day.onward()));
        }
        let note = match (day.is_today, day.is_done()) {
            (true, true) => format!("The next games come in {}.", time_to_midnight(&self.context)),
            (true, false) => format!("{}. {}.", day.progress(), calendar.describe_streak()),
            (false, true) => "Pick another day, or a game to see it again.".to_owned(),
            (false, false) => "A late game is not ranked, and mends no streak.".to_owned(),
        };
        let games = Part::grid(Shape::Buttons, self.day_tiles(&day, &self.saved()));
        view.board.extend([Part::text(Tone::Normal.message(note)), games, calendar.part()]);
        Ok(view)
    }
}

impl Day {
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
    fn card(&self, calendar: &Calendar, context: &Context) -> String {
        let results = self.dailies.iter().filter_map(|daily| {
            let result =
                games::attempt_of(daily.result.clone()?)?.result_to_share(&context.limits)?;
            Some(format!("{}: {result}", daily.game.title))
        });
        let streak = self.is_today.then(|| calendar.describe_streak());
        joined([format!("numgames, {}", self.date)].into_iter().chain(results).chain(streak), "\n")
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
