//! The campaign: a level file that is built in.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Calc;
use super::pack::{self, Pack, Source};
use crate::engine::Context;
use crate::error::Result;
use crate::text::levels::LevelFile;

fn pack() -> Result<Pack> {
    let file =
        LevelFile::from_text("the campaign".to_owned(), include_str!("campaign.csv").to_owned())?;
    Ok(Pack { last: file.rows().count(), file, source: Source::Campaign })
}

pub fn open(level: Option<u32>, context: &mut Context) -> Result<Calc> {
    pack::begin(pack()?, level, true, context)
}

/// Where the level with these flags stands in the campaign.
pub fn number_of(flags: &str) -> Option<usize> {
    static NUMBERS: LazyLock<HashMap<String, usize>> = LazyLock::new(|| {
        let numbers =
            |pack: Pack| pack.stops(1).map(|it| (it.flags.join(" "), it.number)).collect();
        pack().map(numbers).unwrap_or_default()
    });
    NUMBERS.get(flags).copied()
}
