//! The scores as a page: a player's progress, the boards, today's games, and every past game.

use jiff::tz::TimeZone;

use super::boards::{self, Extent, NO_GAMES};
use super::tally::Tally;
use super::{first_tries, history};
use crate::engine::{
    Action, Context, Illegal, Layout, Message, Page, Part, Role, Seed, Shape, Tile, Tone,
    Transition, View,
};
use crate::error::Result;
use crate::games;
use crate::store::scores::{Filter, Played, Stored};
use crate::text::table::{Column, Table};

const EXTENT: Extent = Extent { boards: 12, players: 40 };
const BOARDS_AT_A_GLANCE: usize = 3;
const GAMES_PER_PAGE: usize = 50;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Progress,
    Boards,
    Today,
    Games,
}

const TABS: [(Tab, &str, &str); 4] = [
    (Tab::Progress, "Progress", "Your bests and streaks."),
    (Tab::Boards, "Boards", "Everyone's bests, for each set of rules."),
    (Tab::Today, "Today", "Everyone's first try at today's games."),
    (Tab::Games, "Past games", "Open any of them, and step through its moves."),
];

#[derive(Default)]
pub struct ScoresPage {
    tab: Tab,
    parts: Vec<Part>,
    /// Which page of the past games is shown, counted from 0, and its games.
    page: usize,
    games: Vec<Stored>,
    focus: Option<Action>,
    review: Option<Box<dyn Page>>,
}

impl ScoresPage {
    fn show(&mut self, tab: Tab, page: usize, context: &mut Context) -> Result<()> {
        let tally = || Tally::read(context.score_file()?, Filter::default());
        self.parts = match tab {
            Tab::Progress => {
                let days = context.days();
                vec![
                    Part::Text(boards::of_player(&tally()?, &context.player(), BOARDS_AT_A_GLANCE)),
                    Part::text(
                        Tone::Normal.message(format!("Daily games: {}", days.describe_streak())),
                    ),
                    days.calendar(),
                ]
            }
            Tab::Boards => vec![Part::Text(boards::overview(&tally()?, EXTENT))],
            Tab::Today => {
                let seed = Seed::Daily((context.today)());
                let comparisons = first_tries::read(Filter::default(), seed, context)?;
                vec![Part::Text(first_tries::report(&comparisons, seed))]
            }
            Tab::Games => self.list_games(page, context)?,
        };
        (self.tab, self.page) = (tab, page);
        let has_rows = tab == Tab::Games && !self.games.is_empty();
        self.focus = Some(if has_rows { Action::Pick(0) } else { Action::Open(tab as usize) });
        Ok(())
    }

    fn list_games(&mut self, page: usize, context: &Context) -> Result<Vec<Part>> {
        let skipped = page.saturating_mul(GAMES_PER_PAGE);
        self.games = context.score_file()?.latest_games(skipped, GAMES_PER_PAGE + 1)?;
        let has_older = self.games.len() > GAMES_PER_PAGE;
        self.games.truncate(GAMES_PER_PAGE);
        if self.games.is_empty() {
            return Ok(vec![Part::text(Tone::Normal.message(NO_GAMES))]);
        }
        let zone = TimeZone::system();
        let row = |Stored { played, .. }: &Stored| {
            let result = played.outcome.name().to_owned();
            let (player, moves) =
                (played.player.trim().to_owned(), played.move_count().to_string());
            let when = history::local_time(played, &zone, "%d %b %R");
            [when, player, describe(played), result, moves, played.help()]
        };
        let columns = [
            Column::text("when").optional(2),
            Column::name("player"),
            Column::name("game"),
            Column::text("result").optional(3),
            Column::number("moves").optional(1),
            Column::text("help").optional(0),
        ];
        let table = Table::new(columns, self.games.iter().map(row));
        let newer = page.checked_sub(1).map(|page| Tile::button("Newer", "", Action::Step(page)));
        let older = has_older.then(|| Tile::button("Older", "", Action::Step(page + 1)));
        Ok(vec![
            Part::Menu(table, (0..self.games.len()).map(Action::Pick).collect()),
            Part::grid(Shape::Buttons, newer.into_iter().chain(older)),
        ])
    }

    fn review(&mut self, index: usize, context: &mut Context) -> Result<()> {
        let Some(Stored { played, .. }) = self.games.get(index) else { return Ok(()) };
        let unknown = || Illegal("This version does not have that game.".to_owned());
        let (game, days) = (games::named(&played.game).ok_or_else(unknown)?, context.days());
        let todays_seed = Seed::Daily(days.today()).number().to_string();
        if game.info.has_daily()
            && played.seed == Some(todays_seed)
            && !days.is_done(game.info.name)
        {
            return Err(Illegal("That is today's game. Play it yourself first.".to_owned()).into());
        }
        self.review = Some((game.review)(played, context)?);
        self.focus = Some(Action::Pick(index));
        Ok(())
    }
}

/// "calc: Ladder, level 3".
fn describe(played: &Played) -> String {
    let Some(game) = games::named(&played.game) else { return played.game.clone() };
    let level = played.score.filter(|score| score.moves().is_none());
    let level = level.map(|level| format!(", {}", level.describe(""))).unwrap_or_default();
    let name = played
        .day
        .as_ref()
        .map_or_else(|| (game.name_of)(&played.board), |day| format!("Daily, {day}"));
    format!("{}: {name}{level}", game.info.name)
}

impl Page for ScoresPage {
    fn open(&mut self, context: &mut Context) -> Result<()> {
        self.review = None;
        self.show(Tab::Progress, 0, context)
    }

    fn handle(&mut self, action: Action, context: &mut Context) -> Result<Transition> {
        match (action, &mut self.review) {
            (Action::Back, Some(_)) => self.review = None,
            (action, Some(review)) => return review.handle(action, context),
            (Action::Back, None) => return Ok(Transition::Home),
            (Action::Open(tab), None) if tab < TABS.len() => self.show(TABS[tab].0, 0, context)?,
            (Action::Step(page), None) => self.show(Tab::Games, page, context)?,
            (Action::Pick(index), None) => self.review(index, context)?,
            _ => {}
        }
        Ok(Transition::Stay)
    }

    fn view(&self) -> View {
        if let Some(review) = &self.review {
            return review.view();
        }
        let tabs = TABS.map(|(tab, label, about)| Tile {
            role: if tab == self.tab { Role::Ornament } else { Role::Open },
            ..Tile::button(label, about, Action::Open(tab as usize))
        });
        let page = if self.page > 0 { format!(", page {}", self.page + 1) } else { String::new() };
        View {
            title: format!("Scores: {}{page}", TABS[self.tab as usize].1.to_lowercase()),
            board: [Part::grid(Shape::Buttons, tabs)]
                .into_iter()
                .chain(self.parts.clone())
                .collect(),
            layout: Layout::List,
            focus: self.focus.clone(),
            ..View::default()
        }
    }

    fn help(&self) -> Vec<Message> {
        if let Some(review) = &self.review {
            return review.help();
        }
        [
            "Each set of rules has its own board. Players are ordered by their best win, and then \
             by their longest streak of wins.",
            "A game earns no best or streak if it took a hint or an undo, if its seed was chosen \
             or played before, if you had seen or found its answer, or if you jumped up the \
             ladder to it.",
        ]
        .map(|text| Tone::Normal.message(text))
        .into()
    }
}
