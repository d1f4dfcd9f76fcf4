//! The flags that say what new levels are made of, for `levels` and for the maker of a pack.

use clap::Args;

use crate::engine::{FieldSpec, Flags, Params};
use crate::error::{Error, FlagFault, Result};
use crate::games::drawing::{Drawing, Wish};
use crate::rules::calculator::MAX_NUMBER;
use crate::rules::calculator::generator::{self, Ingredient, Recipe};
use crate::text::numbers;

pub const DRAWING: Drawing = Drawing {
    fields: &[
        FieldSpec {
            placeholder: "all kinds",
            ..FieldSpec::new(
                "buttons",
                "Buttons",
                "Kinds such as + - x /, or keys such as +5 and Reverse.",
            )
        },
        FieldSpec::new("max", "Highest number", "On the display, along a shortest solution."),
        FieldSpec::new("no-negatives", "No negative numbers", ""),
    ],
    add_flags: RecipeArgs::augment_args,
    for_ages: ["buttons=%2B+-&max=30&no-negatives", "buttons=%2B+-+x+/&max=100&no-negatives"],
    draw,
};

#[derive(Args)]
pub struct RecipeArgs {
    /// What to choose from: labels such as +5 or Reverse, and the kinds + - x / x^ digits => Cut [+] portal
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub buttons: Option<String>,

    /// Keep the display from -N to N along a shortest solution
    #[arg(long, value_name = "N", value_parser = |text: &str| numbers::parse(text, 1..=MAX_NUMBER))]
    pub max: Option<i32>,

    /// Keep the display from going below 0 along a shortest solution
    #[arg(long)]
    no_negatives: bool,
}

impl RecipeArgs {
    /// Returns the recipe, which has the `usual` ingredients unless the flags name others.
    pub fn recipe(&self, usual: &[Ingredient]) -> Result<Recipe> {
        let pool = self.buttons.as_deref().map_or(Ok(usual.to_vec()), read_pool)?;
        let max = self.max.unwrap_or(MAX_NUMBER);
        Ok(Recipe { pool, displays: if self.no_negatives { 0 } else { -max }..=max })
    }
}

pub fn read_ingredient(item: &str) -> Result<Ingredient> {
    item.parse().map_err(|error| {
        Error::BadInput(format!("{error} (whole kinds are + - x / x^ digits => Cut [+] portal)"))
    })
}

fn read_pool(list: &str) -> Result<Vec<Ingredient>> {
    let mut pool = Vec::new();
    for item in Ingredient::split_list(list) {
        let ingredient = read_ingredient(item)?;
        if !pool.contains(&ingredient) {
            pool.push(ingredient);
        }
    }
    if pool.iter().all(|&ingredient| ingredient == Ingredient::Portal) {
        let cause = "names no button; give labels such as +5, or kinds such as + - x";
        let fault = FlagFault::BadValue(format!("that {cause}"));
        return Err(Error::flag("buttons", fault, format!("--buttons {cause}")));
    }
    Ok(pool)
}

fn draw(wish: &Wish) -> Result<Flags> {
    if wish.settings.is_empty() {
        return Ok(wish.dealt());
    }
    let recipe = wish.parse::<RecipeArgs>()?.recipe(&Ingredient::LADDER)?;
    let mut levels =
        generator::pack(&recipe, Some(wish.grade), 1, wish.seed.rng(), wish.limits, drop)?;
    levels.pop().map(|level| level.flags()).ok_or_else(|| {
        Error::BadInput(format!(
            "found no {} level with those buttons and numbers; allow more, or another difficulty",
            wish.grade.name()
        ))
    })
}
