//! The days on which a player finished a daily game, won or lost.

use std::collections::BTreeSet;
use std::iter::successors;

use jiff::civil::Date;

use super::Part;
use crate::text::numbers::counted;

const DAYS_IN_CALENDAR: usize = 28;

#[derive(Default)]
pub struct Days {
    today: Date,
    played: BTreeSet<Date>,
    /// The names of the games.
    done_today: Vec<String>,
}

impl Days {
    /// From the date and the game of each daily game.
    pub(super) fn new(today: Date, dailies: Vec<(String, String)>) -> Self {
        let mut days = Self { today, ..Self::default() };
        for (day, game) in dailies {
            let Ok(date) = day.parse() else { continue };
            days.played.insert(date);
            days.done_today.extend((date == today).then_some(game));
        }
        days
    }

    pub fn today(&self) -> Date {
        self.today
    }

    pub fn is_done(&self, game: &str) -> bool {
        self.done_today.iter().any(|done| done == game)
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
            0 => "Finish one to start a streak.".to_owned(),
            _ => format!("Streak: {}{record}.", counted(streak, "day")),
        }
    }

    pub fn calendar(&self) -> Part {
        let days = back_from(self.today).take(DAYS_IN_CALENDAR);
        let mut days: Vec<_> = days.map(|date| (date, self.played.contains(&date))).collect();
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
        let dailies = dates.iter().map(|date| (format!("2028-{date}"), "guess".to_owned()));
        Days::new(jiff::civil::date(2028, 3, 2), dailies.collect()).describe_streak()
    }

    #[test]
    fn a_streak_counts_days_and_lasts_until_one_is_missed() {
        assert_eq!(streak_on_march_2(&["03-02", "03-02"]), "Streak: 1 day.");
        assert_eq!(streak_on_march_2(&["02-28", "02-29", "03-01"]), "Streak: 3 days.");
        assert_eq!(streak_on_march_2(&["02-28", "02-29"]), "Streak: 0 days (best 2).");
        assert_eq!(streak_on_march_2(&["02-28", "02-29", "03-02"]), "Streak: 1 day (best 2).");
    }
}
