//! After a calculator game: the player's presses beside a shortest solution.

use super::game::Calc;
use crate::engine::{Game, Outcome, excerpt};
use crate::rules::calculator::{Button, Step};
use crate::text::cells::optional_cell;
use crate::ui::plain::{Column, Printer};

const PRESSES_SHOWN: usize = 12;

pub fn write(game: &Calc, out: &mut Printer) {
    let best: Vec<_> = game.level.steps(game.solution.keys()).collect();
    let Some(last) = best.last() else {
        return out.say("The start was the target, so there was nothing to press.");
    };
    let fatal = (game.outcome() == Some(Outcome::Lost)).then(|| game.fatal_press());

    let length = best.len().max(game.steps.len());
    let shown = excerpt(length, fatal.unwrap_or(0), PRESSES_SHOWN);
    let cell = |step: Option<&Step>| optional_cell(step.map(describe));
    let row = |index: usize| {
        let mark = if fatal == Some(index + 1) { "!" } else { "" };
        [format!("{mark}{}", index + 1), cell(game.steps.get(index)), cell(best.get(index))]
    };
    out.table(
        [Column::number("#"), Column::name("you"), Column::name("shortest")],
        shown.clone().map(row),
    );
    if length > PRESSES_SHOWN {
        out.say(format!("(Presses {} to {} of {length}.)", shown.start + 1, shown.end));
    }

    out.gap();
    out.heading(match fatal {
        Some(press) => format!(
            "The level became unsolvable at press {press}, marked !: {}.",
            cell(game.steps.get(press - 1))
        ),
        None if game.steps.len() == best.len() => "Nobody can do it in fewer presses.".to_owned(),
        None => format!("You took {} presses where {} would do.", game.steps.len(), best.len()),
    });
    let before_last =
        best.iter().rev().nth(1).map_or(game.level.start(), |step| step.after).display();
    out.say(format!(
        "The trick: work backwards. Ask which key could have made {}. Here {} makes it from \
         {before_last}, so aim for {before_last}, and ask again.",
        last.after.display(),
        last.label
    ));
}

fn describe(step: &Step) -> String {
    match step.label {
        Button::Store => format!("Store keeps {}", step.after.display()),
        Button::Grow(_) => step.label.to_string(),
        label => format!("{label} gives {}", step.after.display()),
    }
}
