//! The first page of the scores: a few large figures, the way to the tables, and a picture.

use super::boards::NO_GAMES;
use super::tally::{Kind, Tally};
use crate::engine::{
    Action, Address, Block, Chart, Context, Layout, Part, Report, ScoresTab, Shape, Tile, Tone,
    View,
};
use crate::error::Result;
use crate::games;
use crate::pages::calendar::Calendar;
use crate::text::numbers::joined;

const TABLES: [(ScoresTab, &str, &str); 5] = [
    (ScoresTab::Ratings, "Your ratings", "How strong you are, and misses to try again."),
    (ScoresTab::Bests, "Your bests", "Your best in each game."),
    (ScoresTab::OWN_GAMES, "Past games", "Open any of them, and step through its moves."),
    (ScoresTab::Today, "Today", "How everyone here did at today's games."),
    (ScoresTab::Boards, "Everyone", "The best players here, game by game."),
];

const HELP: &str = "These are the games that you have finished on this device.";

pub(super) fn view(left_by: Option<Action>, context: &Context) -> Result<View> {
    let tally = Tally::read(&context.history, context.own_attempts())?;
    let mut games: Vec<_> = games::listings().map(|it| (it.info.title.to_owned(), 0, 0)).collect();
    for (board, rows) in games::infos().flat_map(|game| tally.boards_of(game)) {
        let title = match &board.kind {
            Kind::Rules(command) => games::listed_title(command),
            Kind::Series(_) => board.game.title,
        };
        if let Some((_, played, won)) = games.iter_mut().find(|game| game.0 == title) {
            *played += rows[0].totals.played;
            *won += rows[0].totals.won;
        }
    }
    let (played, won) = games.iter().fold((0, 0), |(a, b), (_, c, d)| (a + c, b + d));
    let figures = match played {
        0 => Part::text(Tone::Normal.message(NO_GAMES)),
        _ => figures(played, won, &Calendar::read(context)),
    };
    let wins = games.into_iter().map(|(title, _, won)| (title, won)).filter(|it| it.1 > 0);
    let tiles = TABLES
        .map(|(tab, label, about)| Tile::button(label, about, Action::Go(Address::Scores(tab))));
    let focus =
        tiles.iter().find(|tile| tile.action == left_by).unwrap_or(&tiles[0]).action.clone();
    // The chart comes last, so that a low window shows the figures with the list.
    let mut board = vec![figures, Part::grid(Shape::List, tiles)];
    board.extend((won > 0).then(|| chart(wins.collect())));
    Ok(View {
        address: Address::Scores(ScoresTab::Overview),
        title: context.given_name().map_or("Scores".to_owned(), |name| format!("Scores · {name}")),
        help: vec![Tone::Normal.message(HELP)],
        board,
        layout: Layout::Menu,
        focus,
        ..View::default()
    })
}

fn figures(played: usize, won: usize, calendar: &Calendar) -> Part {
    let mut figures = vec![(played, "played")];
    figures.extend((won > 0).then_some((won, "won")));
    let (streak, longest) = (calendar.streak(), calendar.longest_streak());
    figures.extend((streak >= 2).then_some((streak, "days in a row")));
    figures.extend((longest >= 2 && longest > streak).then_some((longest, "days at best")));
    Part::Figures(figures)
}

fn chart(wins: Vec<(String, usize)>) -> Part {
    let in_words = joined(wins.iter().map(|(game, count)| format!("{count} in {game}")), ", ");
    let chart =
        Chart { title: "Wins".to_owned(), bars: wins, description: format!("Wins: {in_words}.") };
    Part::Text(Report { blocks: vec![Block::Chart(chart)] })
}
