//! After a 24 game: the trick, a verdict on each step, and the really different solutions.

use super::{Make24, easiest};
use crate::engine::{Report, Review, Verdict};
use crate::games::cards::halves;
use crate::rules::arithmetic::Solution;
use crate::rules::make24::solutions;
use crate::text::numbers::counted;

pub fn review(game: &Make24, verdicts: &[Verdict]) -> Review {
    let solutions = solutions(&game.hand.numbers());
    let trick = format!(
        "The trick: look for the last step (mostly 3x8, 4x6, 2x12, or a sum), and make its two \
         halves. {}",
        halves(&solutions[0].expression)
    );
    let mut conclusion = Report::default();
    conclusion.heading(match solutions.len() {
        1 => "There is only one solution:".to_owned(),
        count => format!("{}, easiest first:", counted(count, "really different solution")),
    });
    for Solution { expression, .. } in &solutions {
        let remark = match game.whole().filter(|own| own.is_like(expression)) {
            Some(own) if own.to_string() == expression.to_string() => " (yours)",
            Some(_) => " (yours, written another way)",
            None => "",
        };
        conclusion.item(format!("{expression}{remark}"));
    }
    let moves = game.cards.explain(verdicts, easiest, "24", "part of a solution");
    Review::in_full(trick, moves, conclusion)
}
