//! What each button does, in words and by example.

use std::collections::BTreeSet;

use super::INFO;
use crate::engine::{Message, Palette, Tone, Win};
use crate::rules::calculator::generator::Ingredient;
use crate::rules::calculator::{
    Button, Digits, Keypad, MAX_BUTTONS, Portal, Position, Step, fits_display, split_list,
};

/// The labels that begin with a letter, which people also type on a keypad that lacks them.
pub const WORDS: &[&str] =
    &["Cut1", "Inv10", "Mirror", "Recall", "Reverse", "Shift>", "Sort<", "Sort>", "Store", "SUM"];

/// Returns the kinds of button that were pressed in these wins, and the portal if one had it.
pub fn kinds_used(wins: impl Iterator<Item = Win>) -> BTreeSet<Ingredient> {
    let mut kinds = BTreeSet::new();
    // Another game's move, such as the guess 50, may read as a label.
    for Win { setup, moves } in wins.filter(|win| win.setup.game == INFO.name) {
        kinds.extend(moves.split(' ').filter_map(|it| it.parse().ok()).map(Ingredient::kind_of));
        kinds.extend(setup.flags.get("portal").map(|_| Ingredient::Portal));
    }
    kinds
}

/// Explains each key as it is labelled at `position`, and the portal, if its kind is `wanted`.
pub fn explain_kinds(
    keypad: &Keypad,
    position: Position,
    lead: &str,
    wanted: impl Fn(Ingredient) -> bool,
) -> Vec<Message> {
    let keys = keypad.keys().iter().filter(|&&key| wanted(Ingredient::kind_of(key)));
    let portal = keypad.portal().filter(|_| wanted(Ingredient::Portal));
    keys.map(|&key| explain(position.label(key)))
        .chain(portal.map(explain_portal))
        .map(|text| Tone::Item.message(format!("{lead}{text}")))
        .collect()
}

/// Offers every kind of button, with `number` on those that have one.
pub fn palette(list: &str, number: u32) -> Palette {
    let (n, next) = (number, number + 1);
    let all = format!(
        "+{n} -{n} x{n} /{n} {n} x^{n} {n}=>{next} Cut{n} [+]{n} \
         +/- << Reverse SUM <Shift Shift> Mirror Inv10 Sort> Sort< Store"
    );
    let label = |word: &str| word.parse::<Button>().ok().map(|button| button.to_string());
    let latest = split_list(list).last().and_then(|word| word.parse().ok());
    Palette {
        note: latest.map_or("Pick buttons to put them on the calculator.".into(), explain),
        chosen: split_list(list).map(|word| label(word).unwrap_or(word.to_owned())).collect(),
        capacity: MAX_BUTTONS,
        offered: all.split(' ').filter_map(label).collect(),
        number,
    }
}

/// Says what a press did to the display, which showed `before`.
pub fn narrate(before: i32, step: Step) -> String {
    let after = step.after.display();
    match (step.label, step.label.compute(before, step.after.memory())) {
        (Button::Store, _) => format!("Store keeps {after} in memory."),
        (Button::Grow(growth), _) => format!("[+]{growth} grows the keys."),
        (label, Ok(computed)) if computed != after => {
            format!("{label} turns {before} into {computed}, and the portal makes that {after}.")
        }
        (label, _) => format!("{label} turns {before} into {after}."),
    }
}

/// Explains a button by example, as in "Reverse reverses the digits: 123 becomes 321."
pub fn explain(button: Button) -> String {
    let ending_in =
        |digits: Digits| digits.written_after(if digits.value() == 7 { 1 } else { 7 }) as i32;
    let (action, sample) = match button {
        Button::Add(n) => (format!("adds {n}"), 10),
        Button::Subtract(n) => (format!("takes away {n}"), n + 10),
        Button::Multiply(n) => (format!("multiplies by {n}"), 10),
        Button::Divide(n) => (format!("divides by {n}, if nothing is left over"), 4 * n.abs()),
        Button::Power(2) => ("multiplies the number by itself".to_owned(), 5),
        Button::Power(n) => (format!("raises the number to the power {n}"), 2),
        Button::Negate => ("changes the sign".to_owned(), 7),
        Button::Append(digits) => (format!("writes {digits} at the end"), 12),
        Button::Backspace => ("rubs out the last digit".to_owned(), 123),
        Button::Replace(old, new) => (format!("changes every {old} into {new}"), ending_in(old)),
        Button::Reverse => ("reverses the digits".to_owned(), 123),
        Button::Sum => ("adds up the digits".to_owned(), 123),
        Button::ShiftLeft => ("moves the first digit to the end".to_owned(), 123),
        Button::ShiftRight => ("moves the last digit to the front".to_owned(), 123),
        Button::Mirror => ("writes the digits again, backwards".to_owned(), 12),
        Button::Inv10 => ("takes each digit from 10, and leaves a 0 alone".to_owned(), 905),
        Button::SortAscending => ("sorts the digits, smallest first".to_owned(), 231),
        Button::SortDescending => ("sorts the digits, largest first".to_owned(), 231),
        Button::Cut(old) => (format!("rubs out every {old}"), ending_in(old)),
        Button::Grow(n) => {
            return format!(
                "{button} makes the number on every + - x / and digit key grow by {n}: +2 \
                 becomes +{}.",
                2 + n
            );
        }
        Button::Store => {
            return "Store copies the display to the memory: at 12, it keeps 12.".to_owned();
        }
        Button::Recall => {
            return "Recall writes the memory at the end: with 12 kept, 5 becomes 512.".to_owned();
        }
    };

    let own_number = match button {
        Button::Replace(old, _) | Button::Cut(old) => old.value() as i32,
        _ => button.growing_number().unwrap_or(1),
    };
    let mut samples = [sample, own_number, 1, 0].into_iter().filter(|&sample| fits_display(sample));
    let example = samples.find_map(|sample| {
        Some(format!(": {sample} becomes {}", button.compute(sample, None).ok()?))
    });
    format!("{button} {action}{}.", example.unwrap_or_default())
}

pub fn explain_portal(portal: Portal) -> String {
    const PLACES: [&str; 6] =
        ["ones", "tens", "hundreds", "thousands", "ten-thousands", "hundred-thousands"];
    let [entry, exit] = [portal.entry(), portal.exit()].map(|place| PLACES[place as usize - 1]);
    let sample = (1..=portal.entry() as i32).fold(0, |number, digit| number * 10 + digit);
    format!(
        "The portal takes out any digit that lands in the {entry} and adds it to the {exit}: \
         {sample} becomes {}.",
        portal.pass(sample)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn even_the_largest_buttons_have_an_example() {
        for label in [
            "+999999",
            "-999999",
            "x-999999",
            "/999999",
            "x^999999",
            "999999",
            "999999=>1",
            "1=>999999",
            "Cut999999",
        ] {
            let explanation = explain(label.parse().unwrap());
            assert!(
                explanation.starts_with(label) && explanation.contains(" becomes "),
                "{explanation}"
            );
        }
    }
}
