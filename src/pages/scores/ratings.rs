//! A player's ratings: what each means, its trend, and the latest misses to try again.

use crate::difficulty::chance_in_percent;
use crate::engine::{
    Action, Address, AttemptRow, Block, Context, Info, Mark, Only, Part, Plot, Point, Query,
    Report, Shape, Tile, Tone,
};
use crate::games::{self, GAMES, Rating};
use crate::text::numbers::{counted, listed};

const MAX_MISSES: usize = 3;

/// A shorter trend says nothing that the rating does not.
const MIN_TREND: usize = 4;

pub(super) const HELP: [&str; 2] = [
    "Everyone starts at 1000. A rating rises when you solve a puzzle at your first go without a hint, \
     and by more if it was hard for you and you met few dead ends. It falls when you miss, \
     take a hint, or win only after many dead ends.",
    "Practice deals puzzles that you solve about three times in four.",
];

pub(super) fn board(context: &Context) -> Vec<Part> {
    let (mut board, mut summary) = (Vec::new(), Vec::new());
    for game in GAMES {
        if let Some(rating) = Rating::read_with_trend(game, context).filter(|it| it.attempts() > 0)
        {
            summary.push(format!("{} {}", game.info.title, rating.points()));
            board.push(Part::Text(report(game.info, &rating)));
            board.extend(misses(&rating, context));
        }
    }
    if summary.len() > 1 {
        board.insert(0, Part::text(Tone::Heading.message(summary.join(" · "))));
    } else if summary.is_empty() {
        let text =
            "No rating yet. Play the Calculator, Make 24 or Countdown, and it will show here.";
        board.push(Part::text(Tone::Normal.message(text)));
    }
    board
}

fn report(game: &Info, rating: &Rating) -> Report {
    let mut out = Report::default();
    out.heading(format!("{}: {}", game.title, rating.points()));
    let chances =
        rating.chances().map(|(kind, chance)| format!("{} of {kind}", chance_in_percent(chance)));
    out.say(format!("You should solve about {}.", listed(chances, "and")));
    if !rating.is_settled() {
        let puzzles = counted(rating.attempts(), game.puzzle_noun);
        out.aside(format!("That is still a rough guess, from {puzzles}."));
    }
    out.blocks.extend(trend(game, &rating.trend()).map(Block::Plot));
    out
}

/// Plots the points above the round hundred that lies below them all, so that changes show.
fn trend(game: &Info, points: &[i32]) -> Option<Plot> {
    let floor = (points.iter().min()? - 1).div_euclid(100) * 100;
    let bar = |&points: &i32| Point::new(Some((points - floor).into()), Mark::None);
    (points.len() >= MIN_TREND).then(|| Plot {
        title: format!("{}: your rating above {floor}", game.title),
        points: points.iter().map(bar).collect(),
        labels: [format!("{} puzzles ago", points.len() - 1), "now".to_owned()],
        current: None,
        flags: Vec::new(),
    })
}

/// Offers the latest misses that have not been won since.
fn misses(rating: &Rating, context: &Context) -> Option<Part> {
    let is_won_since = |row: &AttemptRow| {
        let wins = Query { setup: Some(&row.setup), ..context.own_attempts() }.only(Only::Won);
        context.history.sample(wins, 2).iter().any(|win| win.id != row.id)
    };
    let tile = |row: &AttemptRow| {
        let again = Action::Go(Address::play(row.setup.clone()));
        Tile::button(games::name_of(&row.setup), "Try this miss again.", again)
    };
    let open = rating.misses().filter(|row| row.place.is_none() && !is_won_since(row));
    let tiles: Vec<_> = open.take(MAX_MISSES).map(tile).collect();
    (!tiles.is_empty()).then(|| Part::grid(Shape::List, tiles))
}
