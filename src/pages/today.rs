//! The daily games: one day's pack with the state of each, and its card.

use jiff::civil::Date;

use super::Site;
use super::calendar::Calendar;
use crate::engine::{
    Action, Address, Context, Control, Info, Key, Launch, Outcome, Part, Shape, Tile, Tone, Try,
    View,
};
use crate::error::Result;
use crate::games;
use crate::store::scores::Saved;
use crate::text::numbers::{counted, joined};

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
    /// The first that was finished.
    result: Option<Try>,
}

/// Whether it asks for one of a day's games. Under other rules it is another game.
pub(super) fn is_daily(launch: &Launch) -> bool {
    let names: Vec<_> = launch.flags.iter().map(|(name, _)| name).collect();
    matches!(names[..], ["daily" | "date"])
}

fn is_daily_of(game: &Info, launch: &Launch) -> bool {
    launch.game == game.name && is_daily(launch)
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
        let is_today = date == context.today();
        let daily = |launch: Launch| {
            let game = games::named(&launch.game).ok()?;
            let result = results.iter().find(|(launch, _)| is_daily_of(game, launch));
            Some(Daily {
                game,
                launch: if is_today { launch } else { Launch::bare(game.name).with("date", date) },
                result: result.map(|(_, attempt)| attempt.clone()),
            })
        };
        let dailies = games::today().items().filter_map(|item| daily(item.launch)).collect();
        Day { date, is_today, dailies }
    }

    pub(super) fn day_tiles(&self, day: &Day, unfinished: &[Saved]) -> Vec<Tile> {
        let tile = |daily: &Daily| {
            let is_begun = |saved: &Saved| {
                saved.day == Some(day.date)
                    && is_daily_of(daily.game, &saved.launch)
                    && self.open_game(saved.id).is_none_or(|it| it.session.is_begun())
            };
            let (mark, state) = match daily.result.as_ref().and_then(|it| it.outcome) {
                Some(Outcome::Won) => (" ✓", "Won."),
                Some(Outcome::Lost) => (" ✗", "Lost."),
                Some(Outcome::GaveUp) => (" ✗", "Given up."),
                None if unfinished.iter().any(is_begun) => {
                    (" …", "Begun: go on where you stopped.")
                }
                None => ("", "Still to play."),
            };
            let label = format!("{}{mark}", daily.game.title);
            Tile {
                game: Some(daily.game.name),
                ..Tile::button(label, state, Action::Go(daily.address()))
            }
        };
        day.dailies.iter().map(tile).collect()
    }

    pub(super) fn day_page(&self, chosen: Option<Date>) -> Result<View> {
        let date = chosen.unwrap_or(self.context.today());
        self.context.seed_of_day(date)?;
        let (day, calendar) = (self.day(date), Calendar::read(&self.file, &self.context));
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
        let games = Part::grid(Shape::Buttons, self.day_tiles(&day, &self.unfinished()));
        view.board.extend([Part::text(Tone::Normal.message(note)), games, calendar.part()]);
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

    /// It spoils nothing.
    fn card(&self, calendar: &Calendar, context: &Context) -> String {
        let results = self.dailies.iter().filter_map(|daily| {
            let result = daily.result.as_ref()?.result_to_share(&context.limits)?;
            Some(format!("{}: {result}", daily.game.title))
        });
        let streak = self.is_today.then(|| calendar.describe_streak());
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
