//! Deals rounds as the show does.

use rand::RngExt;

use super::{LARGE, MAX_TILES, Round, SMALL, TARGETS, Tables, Tiles};
use crate::rules::{Grade, SeededRng, seeded_rng, skill};

/// Several targets are tried on one selection, since most of the work for one serves the next.
const TARGETS_PER_SELECTION: usize = 8;

impl Round {
    /// Draws until a round can be solved, and has the grade if one is wanted. There are at most
    /// four `large` tiles.
    pub(crate) fn deal(large: Option<u8>, wanted: Option<Grade>, mut rng: SeededRng) -> Self {
        let large = large.unwrap_or_else(|| usual_large(&mut rng));
        loop {
            let (tiles, tables) = (draw_tiles(large, &mut rng), &mut Tables::default());
            for _ in 0..TARGETS_PER_SELECTION {
                let round = Self { tiles, target: rng.random_range(TARGETS) };
                if !tiles.contains(&round.target)
                    && let Some(grade) = round.grade_with(tables)
                    && wanted.is_none_or(|wanted| wanted == grade)
                {
                    return round;
                }
            }
        }
    }

    /// Draws `count` tiles and a target up to `max`, whose easiest solution uses `needed` of them.
    pub(crate) fn deal_small(
        count: usize,
        large: u8,
        max: u64,
        needed: usize,
        mut rng: SeededRng,
    ) -> Option<Self> {
        const MAX_DRAWS: usize = 400;
        const LOWEST_TARGET: u64 = 11;
        let draw = |_| {
            let tiles = draw_some_tiles(count, large, &mut rng);
            let round = Self { tiles, target: rng.random_range(LOWEST_TARGET..=max) };
            (round.easiest()?.numbers().len() == needed).then_some(round)
        };
        (0..MAX_DRAWS).find_map(draw)
    }

    /// Draws rounds until one that `is_fresh` accepts has about this difficulty.
    pub(crate) fn deal_near(aim: f64, is_fresh: impl Fn(Self) -> bool, mut rng: SeededRng) -> Self {
        const MAX_SELECTIONS: usize = 3;
        // Low targets are much the easiest, and high ones the hardest.
        let targets = match aim {
            ..-3.5 => 101..=199,
            ..-2.0 => 101..=499,
            ..-0.5 => TARGETS,
            _ => 500..=999,
        };
        let spare = seeded_rng(rng.random());
        let selections = (0..MAX_SELECTIONS).flat_map(|_| {
            let large = if aim < -2.0 { rng.random_range(1..=2) } else { usual_large(&mut rng) };
            let (tiles, mut tables) = (draw_tiles(large, &mut rng), Tables::default());
            let targets = [(); TARGETS_PER_SELECTION].map(|()| rng.random_range(targets.clone()));
            let rounds = targets.map(|target| Self { tiles, target }).into_iter();
            rounds
                .filter(|&round| is_fresh(round) && !round.tiles.contains(&round.target))
                .filter_map(move |round| Some((round, round.difficulty_with(&mut tables)?)))
        });
        skill::nearest(aim, selections).unwrap_or_else(|| Self::deal(None, None, spare))
    }
}

/// Draws how many large tiles to deal. Contestants mostly ask for one or two.
fn usual_large(rng: &mut SeededRng) -> u8 {
    const COUNTS: [u8; 8] = [0, 1, 1, 1, 2, 2, 3, 4];
    COUNTS[usize::from(rng.random_range(0..8_u8))]
}

fn draw_tiles(large: u8, rng: &mut SeededRng) -> Tiles {
    draw_some_tiles(MAX_TILES, large, rng)
}

fn draw_some_tiles(count: usize, large: u8, rng: &mut SeededRng) -> Tiles {
    let mut piles = [LARGE.to_vec(), SMALL.chain(SMALL).collect()];
    Tiles::new((0..count as u8).map(|drawn| {
        let pile = &mut piles[usize::from(drawn >= large)];
        pile.swap_remove(rng.random_range(0..pile.len() as u32) as usize)
    }))
}
