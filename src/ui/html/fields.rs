//! A form's fields. Each has its label, and its explanation or its error.

use maud::{Markup, html};

use super::forms::action_value;
use crate::engine::{Action, Field, FieldKind, MAX_VALUE_CHARS, Palette};
use crate::text::{capitalized, sanitize};

pub fn field_name(index: usize) -> String {
    format!("field{index}")
}

/// Returns whether the form is answered as it changes, in a report beside it.
pub fn is_live(fields: &[Field]) -> bool {
    fields.iter().any(|field| matches!(field.kind, FieldKind::Dial(_)))
}

/// Draws the fields. `refused` is the name of a field, and what is wrong with it.
pub fn fields(fields: &[Field], refused: Option<(&str, &str)>) -> Markup {
    html! {
        @for (index, it) in fields.iter().enumerate() {
            @let error = refused.filter(|(name, _)| *name == it.name).map(|(_, error)| error);
            (field(&field_name(index), it, error, is_live(fields)))
        }
    }
}

fn field(name: &str, field: &Field, error: Option<&str>, is_live: bool) -> Markup {
    let id = format!("field-{}", field.name);
    let about_id = format!("about-{}", field.name);
    let about = html! {
        small.about id=(about_id) {
            // A live form must not move under the finger, so its report shows the error.
            @if let Some(error) = error {
                span.refusal.unseen[is_live] data-spoken { (sanitize(error)) }
            }
            @if error.is_none() || is_live { (field.about) }
        }
    };
    let is_dial = matches!(field.kind, FieldKind::Dial(_));
    let text = html! {
        input id=(id) name=(name) value=(field.value) placeholder=(field.placeholder)
            inputmode=[(field.kind == FieldKind::Number).then_some("numeric")]
            maxlength=(MAX_VALUE_CHARS) aria-describedby=(about_id)
            aria-invalid=[error.map(|_| "true")] autocomplete="off" autocapitalize="off"
            spellcheck="false" data-digits[is_dial];
    };
    let nudge = |forward| {
        let action = Action::Nudge { name: field.name.clone(), forward };
        stepper(&field.label, forward, field.stepped(forward).map(|_| action))
    };
    html! {
        @if let FieldKind::Choice(choices) = &field.kind {
            fieldset.field id=(id) aria-describedby=(about_id) {
                legend { (field.label) }
                div.choices {
                    @for choice in choices {
                        label {
                            input.unseen type="radio" name=(name) value=(choice)
                                checked[*choice == field.value];
                            span { (capitalized(choice)) }
                        }
                    }
                }
                (about)
            }
        } @else {
            div.field.typed-in id={ (id) "-row" } {
                label for=(id) { (field.label) }
                div.value { @if is_dial { (nudge(false)) (text) (nudge(true)) } @else { (text) } }
                (about)
                @if let Some(it) = &field.palette { (palette(&field.name, it)) }
            }
        }
    }
}

/// Draws a plus or minus button, on which each tap counts however soon it follows the last.
fn stepper(label: &str, forward: bool, action: Option<Action>) -> Markup {
    let (sign, word) = if forward { ("+", "up") } else { ("−", "down") };
    html! {
        button.step name="do" value=[action.as_ref().map(action_value)] disabled[action.is_none()]
            aria-label={ (label) " " (word) } data-repeats { (sign) }
    }
}

/// Draws a palette. The numbers of slots and of offered words never change, so that nothing moves.
fn palette(name: &str, palette: &Palette) -> Markup {
    let Palette { chosen, capacity, offered, note, number } = palette;
    let toggle =
        |word: &str| action_value(&Action::Toggle { name: name.into(), word: word.into() });
    let set_number = |number: Option<u32>| {
        let value = number.filter(|&number| number <= Palette::MAX_NUMBER)?.to_string();
        Some(Action::SetField { name: Palette::NUMBER.to_owned(), value })
    };
    let label = "Number on new buttons";
    html! {
        details.palette open[!chosen.is_empty()] {
            summary { "Pick from all the buttons" }
            div.slots role="group" aria-label="Chosen" {
                @for word in chosen.iter().take(*capacity) {
                    button name="do" value=(toggle(word)) aria-label={ "Remove " (word) }
                        title="Remove" { (sanitize(word)) }
                }
                @for _ in chosen.len()..*capacity { span {} }
            }
            div.value {
                span { (label) }
                (stepper(label, false, set_number(number.checked_sub(1))))
                output { (number) }
                (stepper(label, true, set_number(Some(number + 1))))
            }
            div.offered role="group" aria-label="Buttons to add" {
                @for word in offered {
                    @let is_chosen = chosen.contains(word);
                    button name="do" value=(toggle(word)) aria-pressed=(is_chosen)
                        disabled[!is_chosen && chosen.len() >= *capacity] { (word) }
                }
            }
            p.aside { (note) }
        }
    }
}
