//! A player's days of daily games: the streak, and the calendar to pick a day from.

use std::collections::BTreeSet;
use std::iter::successors;

use jiff::civil::Date;

use crate::engine::{Action, Address, AttemptRow, Context, Only, Part, Query, Role, Seed, Tile};
use crate::games::daily::is_at_daily;
use crate::text::dates;

const DAYS_IN_CALENDAR: usize = 28;

/// This many daily games are read at first, to find a streak.
const FIRST_READ: usize = 32;

/// The days on which a player finished a daily game, won or lost.
pub(super) struct Calendar {
    today: Date,
    played: BTreeSet<Date>,
    /// The days whose games were played afterwards.
    late: BTreeSet<Date>,
}

/// Matches the player's daily games. A guest's keep no streak, since they are gone by tomorrow.
fn dailies(context: &Context) -> Query<'_> {
    Query { by_guest: Some(false), ..context.own_attempts() }.only(Only::Dated)
}

impl Calendar {
    pub fn read(context: &Context) -> Self {
        Self::of(&context.history.rows(dailies(context)), context)
    }

    /// Reads only as far back as the streak goes.
    pub fn read_streak(context: &Context) -> Self {
        let mut count = FIRST_READ;
        loop {
            let rows = context.history.latest(dailies(context), count);
            let calendar = Self::of(&rows, context);
            // The spare days allow for a streak that ended yesterday, and for a change of time zone.
            let reach = back_from(calendar.today).nth(calendar.streak() + 3);
            let oldest = rows.first().map(|row| context.date_at(row.time));
            if rows.len() < count || oldest < reach {
                return calendar;
            }
            count *= 4;
        }
    }

    fn of(rows: &[AttemptRow], context: &Context) -> Self {
        let mut calendar =
            Self { today: context.today(), played: BTreeSet::new(), late: BTreeSet::new() };
        for row in rows.iter().filter(|it| it.outcome.is_some()) {
            match row.seed.filter(|_| is_at_daily(row)) {
                Some(Seed::Daily(date)) => _ = calendar.played.insert(date),
                Some(Seed::Late(date)) => _ = calendar.late.insert(date),
                _ => {}
            }
        }
        calendar
    }

    /// Returns the days played in a row. A streak stands until the end of the day after its last.
    pub fn streak(&self) -> usize {
        back_from(self.today).take(2).map(|date| self.streak_on(date)).max().unwrap_or(0)
    }

    /// Returns the days in a row that end with this one.
    pub fn streak_on(&self, last: Date) -> usize {
        back_from(last).take_while(|date| self.played.contains(date)).count()
    }

    pub fn longest_streak(&self) -> usize {
        let dates: Vec<_> = self.played.iter().collect();
        let runs = dates.chunk_by(|a, b| a.tomorrow().ok() == Some(**b));
        runs.map(<[_]>::len).max().unwrap_or(0)
    }

    /// Returns the calendar and its key.
    pub fn parts(&self) -> [Part; 2] {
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
            let about = format!("{}: {state}.", dates::day(date));
            let open = Action::Go(Address::Day(Some(date)));
            (date, Tile { role, ..Tile::button(date.day(), &about, open) })
        };
        let mut days: Vec<_> = back_from(self.today).take(DAYS_IN_CALENDAR).map(day).collect();
        days.reverse();
        let key = vec![(Role::Answer, "played"), (Role::Helped, "played late")];
        [Part::Calendar(days), Part::legend(key)]
    }
}

/// Words a streak, if it is long enough to speak of.
pub fn describe_streak(days: usize) -> Option<String> {
    (days >= 2).then(|| format!("{days} days in a row"))
}

fn back_from(date: Date) -> impl Iterator<Item = Date> {
    successors(Some(date), |date| date.yesterday().ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the streak on 2 March 2028, and the longest so far.
    fn streaks(dates: &[&str]) -> (usize, usize) {
        let played = dates.iter().map(|date| format!("2028-{date}").parse().unwrap()).collect();
        let today = jiff::civil::date(2028, 3, 2);
        let calendar = Calendar { today, played, late: BTreeSet::new() };
        (calendar.streak(), calendar.longest_streak())
    }

    #[test]
    fn a_streak_counts_days_and_lasts_until_one_is_missed() {
        assert_eq!(streaks(&["03-02", "03-02"]), (1, 1));
        assert_eq!(streaks(&["02-28", "02-29", "03-01"]), (3, 3));
        assert_eq!(streaks(&["02-28", "02-29"]), (0, 2));
        assert_eq!(streaks(&["02-28", "02-29", "03-02"]), (1, 2));
    }
}
