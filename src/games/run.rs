//! Deals a run of ten.

use std::sync::Arc;

use rand::RngExt;

use super::{Preset, PresetKind, Variant, assemble};
use crate::engine::{
    Choice, Context, FieldSpec, GameCommand, Info, Pack, PackFile, PackLine, Puzzle, Run, Seed,
};
use crate::error::Result;
use crate::games;
use crate::rules::Grade::{self, Easy, Expert, Hard, Medium};

const GRADES: [Grade; Run::LEN] =
    [Easy, Easy, Easy, Medium, Medium, Medium, Hard, Hard, Expert, Expert];

pub const NAME: &str = "Run of ten";
const ABOUT: &str = "Ten that grow harder, for one score.";

pub const PRESET: Preset =
    Preset { label: NAME, about: ABOUT, flags: "run", kind: PresetKind::Run };
pub const VARIANT: Variant =
    Variant { label: NAME, about: ABOUT, flags: "run", fields: &[FieldSpec::SEED] };

/// Returns the seed of the player's latest run, if that is not over.
pub fn unfinished(game: &Info, context: &Context) -> Option<u64> {
    context.runs(game).pop().filter(|run| !run.is_over()).map(|run| run.seed)
}

/// Deals a run. Unless a seed was chosen, an unfinished run goes on instead.
pub fn deal(game: &'static Info, seed: Seed, context: &mut Context) -> Result<Arc<Pack>> {
    let seed = match (seed, unfinished(game, context)) {
        (Seed::Random(_), Some(unfinished)) => unfinished,
        _ => seed.number(),
    };
    let mut file =
        PackFile { run: Some(seed), ..PackFile::new(&format!("{}: {NAME}", game.title)) };
    let (mut rng, mut puzzles) = (Seed::Chosen(seed).rng(), Vec::<Puzzle>::new());
    while let Some(grade) = GRADES.get(puzzles.len()) {
        let command = GameCommand::bare(game.name)
            .with("grade", grade.name())
            .with("seed", rng.random::<u32>());
        if let Choice::Puzzle(dealt) = games::choose(&command, None, context)?
            && puzzles.iter().all(|other| other.setup() != dealt.setup())
        {
            let name = grade.name().to_owned();
            file.lines.push(PackLine {
                chapter: String::new(),
                name,
                command: dealt.exact_command(),
            });
            puzzles.push(Puzzle { seed: None, ..dealt });
        }
    }
    let pack = assemble(file, puzzles, None);
    context.register_pack(&pack);
    Ok(pack)
}
