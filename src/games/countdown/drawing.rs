//! Rounds for a pack that is being made: as on the show, or smaller ones for young players.

use clap::Args;

use super::options::{LARGE, given};
use crate::engine::{FieldSpec, Flags, Params};
use crate::error::{Error, Result};
use crate::games::drawing::{Drawing, Wish};
use crate::rules::countdown::{MAX_TILES, Round, TARGETS};
use crate::text::numbers;

pub const DRAWING: Drawing = Drawing {
    fields: &[
        FieldSpec {
            placeholder: "6",
            ..FieldSpec::new("tiles", "Numbers", "How many to work with: from 3 to 6.")
        },
        LARGE,
        FieldSpec {
            placeholder: "999",
            ..FieldSpec::new("max", "Highest target", "From 20 to 999.")
        },
    ],
    add_flags: Settings::augment_args,
    for_ages: ["tiles=4&large=0&max=30", "tiles=5&large=1&max=200"],
    draw,
};

#[derive(Args)]
struct Settings {
    #[arg(long, value_parser = |text: &str| numbers::parse(text, 3..=MAX_TILES))]
    tiles: Option<usize>,

    #[arg(long, value_parser = |text: &str| numbers::parse(text, 0..=4_u8))]
    large: Option<u8>,

    #[arg(long, value_parser = |text: &str| numbers::parse(text, 20..=*TARGETS.end()))]
    max: Option<u64>,
}

fn draw(wish: &Wish) -> Result<Flags> {
    let Settings { tiles, large, max } = wish.parse()?;
    if tiles.is_none() && max.is_none() {
        return Ok(wish.dealt());
    }
    let (tiles, max) = (tiles.unwrap_or(MAX_TILES), max.unwrap_or(*TARGETS.end()));
    // A round unlike the show's has no grade, so each grade stands for one more number to use.
    let needed = tiles.min(wish.grade as usize + 2);
    let round = Round::deal_small(tiles, large.unwrap_or(0), max, needed, wish.seed.rng());
    round.map(|round| given(round).flags()).ok_or_else(|| {
        let grade = wish.grade.name();
        Error::BadInput(format!("found no {grade} round with those numbers; allow a higher target"))
    })
}
