//! `numgames levels`: writes a pack of generated levels.

use clap::Args;

use super::export::{Format, Records};
use crate::engine::Seed;
use crate::error::{Error, Result};
use crate::games::calc::recipe::{RecipeArgs, read_ingredient};
use crate::levels::Entry;
use crate::rules::calculator::generator::{self, Ingredient, MAX_PRESSES, Recipe};
use crate::rules::calculator::{Button, Level, Solver};
use crate::rules::{Grade, Limits, SeededRng, seeded_rng};
use crate::text::numbers::{self, counted, joined};
use crate::text::table::{labels_cell, text_cell};
use crate::ui::plain::{Console, report_error};

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// How many levels (1 to 10,000)
    #[arg(long, value_name = "N", default_value_t = 20,
          value_parser = |text: &str| numbers::parse(text, 1..=10_000_usize))]
    count: usize,

    /// Only this grade, instead of all in turn
    #[arg(long, value_enum, ignore_case = true)]
    grade: Option<Grade>,

    #[command(flatten)]
    recipe: RecipeArgs,

    /// A chapter for each of these buttons or kinds, in order, such as "<< Reverse SUM portal"
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, conflicts_with = "grade")]
    chapters: Option<String>,

    /// Give each level so many more buttons (1 to 3), which tempt but are part of no solution
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1",
          value_parser = |text: &str| numbers::parse(text, 1..=3_usize))]
    decoys: Option<usize>,

    /// Write the pack that this seed gives
    #[arg(long, value_name = "N", value_parser = Seed::parse)]
    seed: Option<u64>,
}

pub fn run(args: &Options, console: &Console) -> Result<()> {
    let usual: &[_] =
        if args.chapters.is_some() { &Ingredient::BASICS } else { &Ingredient::LADDER };
    let recipe = args.recipe.recipe(usual)?;
    // A random seed has 32 bits, so that it is short enough to write down.
    let seed = args.seed.unwrap_or_else(|| rand::random::<u32>().into());
    let progress = console.progress(args.count);
    let on_progress = |done| progress.set(done);
    let rng = seeded_rng(seed);
    let chapters = if let Some(list) = &args.chapters {
        design_chapters(list, &recipe, args.count, rng, on_progress)?
    } else {
        let limits = Limits::default();
        let levels = generator::pack(&recipe, args.grade, args.count, rng, &limits, on_progress)?;
        if levels.len() < args.count {
            return Err(Error::BadInput(describe_shortage(levels.len(), args)));
        }
        vec![("Level", levels)]
    };
    drop(progress);
    let mut rng = seeded_rng(seed);
    let progress = console.progress(args.count);
    let mut done = 0;
    let mut add_decoys = |levels: Vec<Level>| match args.decoys {
        Some(count) => easiest_first(levels.into_iter().map(|level| {
            progress.set(done);
            done += 1;
            generator::with_decoys(level, count, &recipe, &mut rng)
        })),
        None => levels.into_iter().map(|level| (level, Vec::new())).collect(),
    };
    let chapters: Vec<_> =
        chapters.into_iter().map(|(title, levels)| (title, add_decoys(levels))).collect();
    drop(progress);
    let extras = [args.decoys.map(|_| "decoys"), args.chapters.as_ref().map(|_| "chapter")];
    let mut table =
        Records::new(Format::Csv, (Entry::columns(), Vec::from_iter(extras.iter().flatten())))?;
    let mut short_of_decoys = 0;
    for (title, levels) in chapters {
        for ((level, decoys), number) in levels.into_iter().zip(1..) {
            short_of_decoys += usize::from(args.decoys.is_some_and(|count| decoys.len() < count));
            let extras = [
                args.decoys.map(|_| labels_cell(&decoys)),
                args.chapters.as_ref().map(|_| text_cell(title).into_owned()),
            ];
            let name = format!("{title} {number}");
            let entry = Entry { name, goal: level.goal(), level: Some(level), decoys };
            table.push(&(), || (entry.cells(), Vec::from_iter(extras.iter().flatten())))?;
        }
    }
    table.finish()?;
    if short_of_decoys > 0 {
        let levels = counted(short_of_decoys, "level");
        report_error(format_args!(
            "warning: found too few decoys for {levels}; try more --buttons"
        ));
    }
    if args.seed.is_none() {
        report_error(format_args!("to get this pack again, add --seed {seed}"));
    }
    Ok(())
}

/// Sorts levels that have been given decoys, since those add bits.
fn easiest_first(levels: impl Iterator<Item = (Level, Vec<Button>)>) -> Vec<(Level, Vec<Button>)> {
    let mut solver = Solver::quick();
    let mut rated = Vec::new();
    for (level, decoys) in levels {
        let bits = solver.solve(&level).ok().flatten().and_then(|solution| solution.bits());
        rated.push((bits.unwrap_or(0.0), (level, decoys)));
    }
    rated.sort_by(|a, b| a.0.total_cmp(&b.0));
    rated.into_iter().map(|(_, level)| level).collect()
}

/// Returns each chapter's title, as it was typed, and its levels.
fn design_chapters<'a>(
    list: &'a str,
    recipe: &Recipe,
    count: usize,
    rng: SeededRng,
    on_progress: impl FnMut(usize),
) -> Result<Vec<(&'a str, Vec<Level>)>> {
    let titles: Vec<_> = Ingredient::split_list(list).collect();
    let lessons = titles.iter().copied().map(read_ingredient).collect::<Result<Vec<_>>>()?;
    if lessons.is_empty() {
        return Err(Error::bad_input(
            "--chapters names no button; list some, as in \"<< Reverse\"",
        ));
    }
    if let Some(twice) = (1..lessons.len()).find(|&at| lessons[..at].contains(&lessons[at])) {
        return Err(Error::BadInput(format!("--chapters lists {} twice", titles[twice])));
    }
    if count < lessons.len() {
        return Err(Error::BadInput(format!(
            "{0} chapters need a --count of at least {0}",
            lessons.len()
        )));
    }
    let limits = Limits::default();
    let chapters = generator::chapters(recipe, &lessons, count, rng, &limits, on_progress)?;
    if let Some(title) = titles.get(chapters.len()) {
        return Err(Error::BadInput(format!(
            "found too few levels for the chapter {title} that rise above the chapter before; try \
             fewer chapters, a lower --count, more --buttons or a higher --max"
        )));
    }
    Ok(titles.into_iter().zip(chapters).collect())
}

fn describe_shortage(found: usize, args: &Options) -> String {
    let grade = args.grade.map(|grade| format!("{} ", grade.name())).unwrap_or_default();
    let trouble = match (found, args.grade) {
        (0, Some(wanted)) if wanted > Grade::Easy => format!(
            "found no {grade}level: that takes {} bits, and these buttons and limits did not \
             give so many in {MAX_PRESSES} presses",
            wanted.min_bits()
        ),
        (0, _) => {
            format!("found no {grade}level of two or more presses with these buttons and limits")
        }
        _ => format!(
            "found only {found} different {grade}levels with these buttons and limits, not {}",
            args.count
        ),
    };
    let remedies = [
        (found > 0).then_some("a lower --count"),
        args.recipe.buttons.is_some().then_some("more --buttons"),
        args.recipe.max.is_some().then_some("a higher --max"),
        args.grade.is_some().then_some("another --grade"),
    ];
    format!("{trouble}; try {}", joined(remedies.into_iter().flatten(), ", or "))
}
