//! High scores. Each set of rules has a board of its own, so that only like is ranked with like.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::histogram;
use crate::engine::{Block, Info, Report};
use crate::games::GAMES;
use crate::store::scores::{Outcome, Played, Score, Stored};
use crate::text::cells::optional_cell;
use crate::text::numbers::counted;
use crate::text::table::Column;

/// With no game named, only the boards that are played most are shown.
const BOARDS_IN_OVERVIEW: usize = 3;

pub const NO_GAMES: &str = "No games yet. Play one, and it will show here.";

#[derive(Default)]
struct Standing {
    played: usize,
    won: usize,
    is_ranked: bool,
    best: Option<Score>,
    streak: usize,
    longest_streak: usize,
}

impl Standing {
    fn of(games: &[&Played]) -> Self {
        let mut standing = Self::default();
        for game in games {
            let is_won = game.outcome == Outcome::Won;
            standing.played += 1;
            standing.won += usize::from(is_won);
            if game.ranked {
                standing.is_ranked = true;
                standing.best = standing.best.max(game.score);
                standing.streak = if is_won { standing.streak + 1 } else { 0 };
                standing.longest_streak = standing.longest_streak.max(standing.streak);
            }
        }
        standing
    }

    /// Higher is better.
    fn order(&self) -> impl Ord + use<> {
        (self.is_ranked, self.best, self.longest_streak)
    }
}

pub fn report(games: &[Stored], shows_all_boards: bool) -> Report {
    let mut out = Report::default();
    if games.is_empty() {
        out.say(NO_GAMES);
    }
    for info in GAMES.iter().map(|game| &game.info) {
        let subcommand = info.name;
        let played =
            games.iter().map(|stored| &stored.played).filter(|played| played.game == subcommand);
        let mut boards: Vec<_> = grouped(played, |played| &played.board).into_iter().collect();
        boards.sort_by_key(|(_, games)| Reverse(games.len()));
        let hidden =
            if shows_all_boards { 0 } else { boards.len().saturating_sub(BOARDS_IN_OVERVIEW) };
        for (board, games) in &boards[..boards.len() - hidden] {
            out.heading(board);
            write_board(games, info, &mut out);
            out.gap();
        }
        if hidden > 0 {
            out.say(format!(
                "To see {}: numgames scores {subcommand}",
                counted(hidden, "more board")
            ));
            out.gap();
        }
    }
    let unranked = games.iter().filter(|stored| !stored.played.ranked).count();
    if unranked > 0 {
        out.aside(format!(
            "Not ranked: {} with a hint, an undo, or a seed that was chosen or played before.",
            counted(unranked, "game")
        ));
    }
    out
}

fn grouped<'a>(
    games: impl Iterator<Item = &'a Played>,
    key: fn(&Played) -> &str,
) -> BTreeMap<&'a str, Vec<&'a Played>> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    games.for_each(|game| groups.entry(key(game)).or_default().push(game));
    groups
}

fn write_board(games: &[&Played], info: &Info, out: &mut Report) {
    let players = grouped(games.iter().copied(), |played| &played.player);
    let mut standings: Vec<_> =
        players.into_iter().map(|(player, games)| (player, Standing::of(&games))).collect();
    standings.sort_by_key(|(_, standing)| Reverse(standing.order()));
    let row = |(player, standing): &(&str, Standing)| {
        let ahead = standings.partition_point(|(_, other)| other.order() > standing.order());
        let if_ranked = |number: usize| optional_cell(standing.is_ranked.then_some(number));
        [
            if_ranked(ahead + 1),
            player.to_string(),
            optional_cell(standing.best.map(|best| best.describe(info.move_noun))),
            format!("{} of {}", standing.won, standing.played),
            if_ranked(standing.streak),
            if_ranked(standing.longest_streak),
        ]
    };
    let columns = [
        Column::number("#"),
        Column::name("player"),
        Column::text("best"),
        Column::number("won"),
        Column::number("streak"),
        Column::number("longest").optional(0),
    ];
    out.table(columns, standings.iter().map(row));
    if info.charts_wins {
        let wins = games.iter().filter(|game| game.ranked).filter_map(|game| game.score?.moves());
        out.blocks
            .extend(histogram::chart(&wins.collect::<Vec<_>>(), info.move_noun).map(Block::Chart));
    }
}
