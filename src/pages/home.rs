//! The home screen: the games to go on with, every game with its presets, and the player's days.

use std::collections::BTreeSet;
use std::iter::successors;

use jiff::civil::Date;

use super::{Site, play};
use crate::engine::{
    Action, Address, Context, Flags, Info, Launch, Part, Role, ScoresTab, Shape, Tile, Tone, View,
};
use crate::games::{self, GAMES};
use crate::store::scores::{Saved, ScoreFile};
use crate::text::numbers::counted;

/// So many fit on one row. Any other is resumed by starting it again.
const MAX_TO_CONTINUE: usize = 3;

const DAYS_IN_CALENDAR: usize = 28;

const HELP: [&str; 4] = [
    "Each game hides a trick. Play a few rounds, look for it, and then open the review, which \
         gives it away.",
    "Pick a game with the arrows and Enter, or click it. Options sets its rules.",
    "A game that you leave is saved. Continue it here, or just start the same game again.",
    "A daily game is the same for everyone, and your first try is the one that counts. \
         Finish any of them, won or lost, to keep your streak of days.",
];

impl Site {
    pub(super) fn home(&self, left_by: Option<Action>) -> View {
        let days = Days::read(&self.file, &self.context);
        let last = self.open_games().next().filter(|open| open.session.is_over());
        let last = last.map(|open| {
            let label = format!("Last game: {}", open.session.attempt.puzzle.info().title);
            Tile::button(
                label,
                "See its end and its review again.",
                Action::Go(open.session.attempt.address()),
            )
        });
        let unfinished = self.unfinished();
        let unfinished = &unfinished[..unfinished.len().min(MAX_TO_CONTINUE)];
        let earlier = unfinished.iter().filter_map(|saved| continue_tile(saved, unfinished));
        let earlier: Vec<_> =
            last.clone().into_iter().chain(earlier).take(MAX_TO_CONTINUE).collect();

        let go_on = earlier.first().filter(|_| last.is_none()).and_then(|tile| tile.action.clone());
        let logo = "NUMGAMES".chars().map(|letter| Tile::new(letter, Role::Ornament));
        let mut board = vec![match earlier.is_empty() {
            true => Part::grid(Shape::Squares(vec![8]), logo),
            false => Part::grid(Shape::Buttons, earlier),
        }];
        board.extend(GAMES.iter().map(|game| card(game, &days)));
        let player = format!("Player: {:.16}", self.context.player().trim());
        let pages = [
            (
                "Estimator",
                "See what makes a calculator puzzle hard, and try your own.",
                Address::Estimator(Flags::default()),
            ),
            (
                "Scores",
                "Your progress, the boards, and every past game.",
                Address::Scores(ScoresTab::Progress),
            ),
            (
                &player,
                "Change who is playing, and what is kept.",
                Address::Player(Flags::default()),
            ),
        ];
        let pages = pages.map(|(label, about, page)| Tile::button(label, about, Action::Go(page)));
        board.push(Part::grid(Shape::Buttons, pages));
        let (done, all) = (days.dailies.iter().filter(|it| it.1).count(), days.dailies.len());
        let today = format!("Dailies: {done} of {all} done. {}", days.describe_streak());
        board.extend([Part::text(Tone::Normal.message(today)), days.calendar()]);

        let help = HELP.map(|text| Tone::Normal.message(text)).into();
        let mut view = View { title: "numgames".to_owned(), help, board, ..View::default() };
        let left_by =
            left_by.filter(|it| view.tiles().any(|tile| tile.action.as_ref() == Some(it)));
        let first = play::preset_tile(GAMES[0], &GAMES[0].presets[0]).action;
        // Whoever comes back from another page is still at its button.
        let is_back_from_page =
            !matches!(left_by, None | Some(Action::Go(Address::Play { .. } | Address::Options(_))));
        view.focus = go_on.filter(|_| !is_back_from_page).or(left_by).or(first);
        view
    }
}

fn continue_tile(saved: &Saved, all: &[Saved]) -> Option<Tile> {
    let game = games::named(&saved.launch.game).ok()?;
    let day = saved.day.map(|day| format!(", {day}")).unwrap_or_default();
    let name = games::name_of(&saved.launch) + &day;
    let is_alike = all.iter().filter(|other| other.launch.game == game.name).count() > 1;
    let label = format!("Continue: {:.22}", if is_alike { &name } else { game.title });
    let about = format!("{}: {name}.", game.title);
    Some(Tile::button(label, &about, Action::Go(saved.address())))
}

fn card(game: &Info, days: &Days) -> Part {
    let presets = game.presets.iter().map(|preset| {
        let mut tile = play::preset_tile(game, preset);
        if days.dailies.contains(&(game.launch(preset.flags), true)) {
            tile.label += " ✓";
            tile.about = "Done for today. Another try is not ranked.".to_owned();
        }
        tile
    });
    let form = Action::Go(Address::Options(Launch::bare(game.name)));
    let options = Tile::button("Options", "Set the rules yourself.", form);
    let parts = vec![Part::grid(Shape::Buttons, presets.chain([options]))];
    Part::Card { title: game.title.to_owned(), summary: game.summary, parts }
}

/// The days on which a player finished a daily game, won or lost.
pub(super) struct Days {
    today: Date,
    played: BTreeSet<Date>,
    /// Each of today's games, and whether it is done. One under other rules is another game.
    dailies: Vec<(Launch, bool)>,
}

impl Days {
    pub fn read(file: &ScoreFile, context: &Context) -> Self {
        let (today, mut done) =
            (context.today(), file.dailies(context.player()).unwrap_or_default());
        let real: Vec<_> = games::today().items().map(|item| item.launch).collect();
        done.retain(|(_, launch)| real.contains(launch));
        let dailies =
            real.into_iter().map(|it| (it.clone(), done.contains(&(today, it)))).collect();
        Self { today, played: done.iter().map(|(day, _)| *day).collect(), dailies }
    }

    /// Whether the game has a daily one that the player has not finished today.
    pub fn is_to_play(&self, game: &Info) -> bool {
        self.dailies.iter().any(|(launch, is_done)| launch.game == game.name && !is_done)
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
        let played = dates.iter().map(|date| format!("2028-{date}").parse().unwrap()).collect();
        Days { today: jiff::civil::date(2028, 3, 2), played, dailies: Vec::new() }.describe_streak()
    }

    #[test]
    fn a_streak_counts_days_and_lasts_until_one_is_missed() {
        assert_eq!(streak_on_march_2(&["03-02", "03-02"]), "Streak: 1 day.");
        assert_eq!(streak_on_march_2(&["02-28", "02-29", "03-01"]), "Streak: 3 days.");
        assert_eq!(streak_on_march_2(&["02-28", "02-29"]), "Streak: 0 days (best 2).");
        assert_eq!(streak_on_march_2(&["02-28", "02-29", "03-02"]), "Streak: 1 day (best 2).");
    }
}
