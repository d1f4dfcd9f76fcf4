//! The daily games: one day's pack with the state of each, its card, and the player's streak.

use std::collections::BTreeSet;
use std::iter::successors;

use jiff::civil::Date;

use super::Site;
use crate::engine::{
    Action, Address, Context, Control, Info, Key, Launch, Outcome, Part, Role, Shape, Tile, Tone,
    Try, View,
};
use crate::error::Result;
use crate::games;
use crate::store::scores::ScoreFile;
use crate::text::numbers::{counted, joined};

const DAYS_IN_CALENDAR: usize = 28;

pub(super) const HELP: [&str; 2] = [
    "The daily games are the same for everyone, and your first try is the one that counts. Finish \
     any of them, won or lost, to keep your streak of days.",
    "Pick a day in the calendar to play its games late. They are not ranked, and mend no streak.",
];

pub(super) struct Day {
    date: Date,
    is_today: bool,
    dailies: Vec<Daily>,
}

struct Daily {
    game: &'static Info,
    launch: Launch,
    is_begun: bool,
    /// The first that was finished.
    result: Option<Try>,
}

/// Whether it asks for one of a day's games. Under other rules it is another game.
pub(super) fn is_daily(launch: &Launch) -> bool {
    launch.flags.iter().map(|(name, _)| name).eq(["daily"])
        || launch.flags.iter().map(|(name, _)| name).eq(["date"])
}

impl Site {
    pub(super) fn day(&self, date: Date) -> Day {
        let context = &self.context;
        // A file that cannot be read gets its warning when a game is stored.
        let mut results = self.file.daily_tries(context.player(), date).unwrap_or_default();
        let recent = context
            .finished
            .iter()
            .filter(|it| context.is_own(it) && it.puzzle.date() == Some(date));
        results.extend(recent.map(|attempt| (attempt.puzzle.launch(), attempt.clone())));
        let mut begun = self.unfinished();
        begun.retain(|saved| {
            saved.day == Some(date)
                && self.open_game(saved.id).is_none_or(|it| it.session.is_begun())
        });
        let is_today = date == context.today();
        let daily = |launch: Launch| {
            let game = games::named(&launch.game).ok()?;
            let is_this = |other: &Launch| other.game == game.name && is_daily(other);
            Some(Daily {
                game,
                launch: if is_today { launch } else { Launch::bare(game.name).with("date", date) },
                is_begun: begun.iter().any(|saved| is_this(&saved.launch)),
                result: results.iter().find(|(launch, _)| is_this(launch)).map(|it| it.1.clone()),
            })
        };
        let dailies = games::today().items().filter_map(|item| daily(item.launch)).collect();
        Day { date, is_today, dailies }
    }

    pub(super) fn day_page(&self, chosen: Option<Date>) -> Result<View> {
        let date = chosen.unwrap_or(self.context.today());
        self.context.seed_of_day(date)?;
        let (day, days) = (self.day(date), Days::read(&self.file, &self.context));
        let mut view = View {
            address: Address::Day(chosen),
            title: format!(
                "{}{}",
                if day.is_today { "Today, " } else { "" },
                date.strftime("%A %F")
            ),
            help: HELP.map(|text| Tone::Normal.message(text)).into(),
            ..View::default()
        };
        if day.is_done() {
            view.board.push(Part::Share(day.card(&days, &self.context)));
            view.controls.push(Control::new(Key::Char('c'), "copy", Action::Copy));
        } else {
            view.focus = Some(Action::Go(day.onward()));
        }
        let note = match (day.is_today, day.is_done()) {
            (true, true) => format!("The next games come in {}.", time_to_midnight(&self.context)),
            (true, false) => format!("{}. {}.", day.progress(), days.describe_streak()),
            (false, true) => "Pick another day, or a game to see it again.".to_owned(),
            (false, false) => "A late game is not ranked, and mends no streak.".to_owned(),
        };
        let games = Part::grid(Shape::Buttons, day.tiles());
        view.board.extend([Part::text(Tone::Normal.message(note)), games, days.calendar()]);
        Ok(view)
    }
}

impl Day {
    pub fn is_done(&self) -> bool {
        self.dailies.iter().all(|daily| daily.result.is_some())
    }

    pub fn is_to_play(&self, game: &Info) -> bool {
        self.dailies.iter().any(|daily| daily.game.name == game.name && daily.result.is_none())
    }

    /// The next game to play, or else the results.
    pub fn onward(&self) -> Address {
        match self.dailies.iter().find(|daily| daily.result.is_none()) {
            Some(next) => next.address(),
            None => Address::Day((!self.is_today).then_some(self.date)),
        }
    }

    /// "1 of 3 done".
    pub fn progress(&self) -> String {
        let done = self.dailies.iter().filter(|daily| daily.result.is_some()).count();
        format!("{done} of {} done", self.dailies.len())
    }

    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.dailies.iter().map(|daily| {
            let (mark, state) = match daily.result.as_ref().and_then(|it| it.outcome) {
                Some(Outcome::Won) => (" ✓", "Won."),
                Some(Outcome::Lost) => (" ✗", "Lost."),
                Some(Outcome::GaveUp) => (" ✗", "Given up."),
                None if daily.is_begun => (" …", "Begun: go on where you stopped."),
                None => ("", "Still to play."),
            };
            Tile::button(format!("{}{mark}", daily.game.title), state, Action::Go(daily.address()))
        })
    }

    /// It spoils nothing.
    fn card(&self, days: &Days, context: &Context) -> String {
        let results = self.dailies.iter().filter_map(|daily| {
            let result = daily.result.as_ref()?.result_to_share(&context.limits)?;
            Some(format!("{}: {result}", daily.game.title))
        });
        let streak = self.is_today.then(|| days.describe_streak());
        joined([format!("numgames, {}", self.date)].into_iter().chain(results).chain(streak), "\n")
    }
}

impl Daily {
    fn address(&self) -> Address {
        let id = self.result.as_ref().map(|attempt| attempt.id);
        Address::Play { launch: self.launch.clone(), id, pending: None }
    }
}

fn time_to_midnight(context: &Context) -> String {
    let now = (context.host.now)().to_zoned_datetime((context.host.zone)());
    let minutes = now.end_of_day().map_or(0, |end| end.duration_since(&now).as_mins()) + 1;
    match (minutes / 60, counted(minutes % 60, "minute")) {
        (0, minutes) => minutes,
        (hours, minutes) => format!("{} {minutes}", counted(hours, "hour")),
    }
}

/// The days on which a player finished a daily game, won or lost.
pub(super) struct Days {
    today: Date,
    played: BTreeSet<Date>,
    /// Those in the calendar whose games were played afterwards.
    late: Vec<Date>,
}

impl Days {
    pub fn read(file: &ScoreFile, context: &Context) -> Self {
        let (player, today) = (context.player(), context.today());
        let done = file.dailies(player).unwrap_or_default().into_iter();
        let played = done.filter(|(_, launch)| is_daily(launch)).map(|(day, _)| day).collect();
        let first = back_from(today).nth(DAYS_IN_CALENDAR).unwrap_or(today);
        Self { today, played, late: file.late_days(player, first, today).unwrap_or_default() }
    }

    /// It stands until the end of the day after the last one played.
    fn streak(&self) -> usize {
        let days = back_from(self.today).skip(usize::from(!self.played.contains(&self.today)));
        days.take_while(|date| self.played.contains(date)).count()
    }

    fn longest_streak(&self) -> usize {
        let dates: Vec<_> = self.played.iter().collect();
        let runs = dates.chunk_by(|a, b| a.tomorrow().ok() == Some(**b));
        runs.map(<[_]>::len).max().unwrap_or(0)
    }

    pub fn describe_streak(&self) -> String {
        let (streak, longest) = (self.streak(), self.longest_streak());
        let record = if longest > streak { format!(" (best {longest})") } else { String::new() };
        match longest {
            0 => "No streak yet".to_owned(),
            _ => format!("Streak: {}{record}", counted(streak, "day")),
        }
    }

    pub fn calendar(&self) -> Part {
        let day = |date: Date| {
            let (role, state) = if self.played.contains(&date) {
                (Role::Answer, "played")
            } else if self.late.contains(&date) {
                (Role::Helped, "played late")
            } else if date == self.today {
                (Role::Open, "today")
            } else {
                (Role::RuledOut, "not played; you can play it late")
            };
            let about = format!("{}: {state}.", date.strftime("%A %-d %B"));
            (
                date,
                Tile {
                    role,
                    ..Tile::button(date.day(), &about, Action::Go(Address::Day(Some(date))))
                },
            )
        };
        let mut days: Vec<_> = back_from(self.today).take(DAYS_IN_CALENDAR).map(day).collect();
        days.reverse();
        Part::Calendar(days)
    }
}

fn back_from(date: Date) -> impl Iterator<Item = Date> {
    successors(Some(date), |date| date.yesterday().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn streak_on_march_2(dates: &[&str]) -> String {
        let played = dates.iter().map(|date| format!("2028-{date}").parse().unwrap()).collect();
        Days { today: jiff::civil::date(2028, 3, 2), played, late: Vec::new() }.describe_streak()
    }

    #[test]
    fn a_streak_counts_days_and_lasts_until_one_is_missed() {
        assert_eq!(streak_on_march_2(&["03-02", "03-02"]), "Streak: 1 day");
        assert_eq!(streak_on_march_2(&["02-28", "02-29", "03-01"]), "Streak: 3 days");
        assert_eq!(streak_on_march_2(&["02-28", "02-29"]), "Streak: 0 days (best 2)");
        assert_eq!(streak_on_march_2(&["02-28", "02-29", "03-02"]), "Streak: 1 day (best 2)");
    }
}
