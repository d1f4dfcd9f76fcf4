//! After a 24 game: the trick, a verdict on each step, and the really different solutions.

use super::{Make24, equation, in_words};
use crate::engine::{Report, Review, ReviewedMove, Suggestion, Verdict};
use crate::rules::make24::{Expression, Solution, Step};
use crate::text::numbers::counted;

pub fn review(game: &Make24) -> Review {
    let left: Vec<_> = (0..=game.steps.len()).map(|steps| game.solutions_after(steps)).collect();
    let trick = format!(
        "The trick: look for the last step (3x8, 4x6, 2x12, or a sum), and make its two \
         halves. {}",
        halves(&left[0][0])
    );
    let judge = |(&step, left): (&Step, &[Vec<Solution>])| {
        let (verdict, remark) = match (left[0].is_empty(), left[1].is_empty()) {
            (true, _) => (Verdict::Hopeless, "24 was out of reach by then"),
            (false, true) => (Verdict::Mistake, "that put 24 out of reach"),
            (false, false) => (Verdict::Best, "part of a solution"),
        };
        let better = left[0].first().filter(|_| verdict == Verdict::Mistake);
        ReviewedMove {
            verdict,
            text: format!("{}: {remark}.", equation(step)),
            better: better.map(|easiest| Suggestion::new(easiest.steps[0])),
        }
    };
    let moves: Vec<_> = game.steps.iter().zip(left.windows(2)).map(judge).collect();

    let mut conclusion = Report::default();
    conclusion.heading(match left[0].len() {
        1 => "There is only one solution:".to_owned(),
        count => format!("{}, easiest first:", counted(count, "really different solution")),
    });
    for Solution { expression, .. } in &left[0] {
        let remark = match game.whole().filter(|own| own.is_like(expression)) {
            Some(own) if own.to_string() == expression.to_string() => " (yours)",
            Some(_) => " (yours, written another way)",
            None => "",
        };
        conclusion.item(format!("{expression}{remark}"));
    }

    let mut digest = Report::default();
    (1..).zip(&moves).for_each(|(number, it)| digest.item(format!("{number}. {}", it.text)));
    digest.say(&trick);
    digest.blocks.extend(conclusion.blocks.clone());
    Review { trick, moves, conclusion, digest, untold: None }
}

/// "24 is 4 x 6. You have the 4, so make 6 from 1, 2 and 3."
pub fn halves(solution: &Solution) -> String {
    let Expression::Step(last, halves) = &solution.expression else { return String::new() };
    let make = |half: &Expression| format!("{} from {}", half.value(), in_words(&half.numbers()));
    let how = match &**halves {
        [Expression::Number(at_hand), other] | [other, Expression::Number(at_hand)] => {
            format!("You have the {at_hand}, so make {}", make(other))
        }
        [first, second] => format!("Make {}, and {}", make(first), make(second)),
    };
    format!("24 is {}. {how}.", last.spaced())
}
