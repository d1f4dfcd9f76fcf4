//! The fields of a form.

use maud::{Markup, html};

use super::view::encode;
use crate::engine::{Action, Field, FieldKind, MAX_VALUE_CHARS};

pub fn field_name(index: usize) -> String {
    format!("field{index}")
}

pub fn fields(fields: &[Field]) -> Markup {
    html! {
        @for (index, field) in fields.iter().enumerate() {
            @let name = field_name(index);
            div.field {
                label for=(name) { (field.label) }
                div.value { (input(&name, field)) }
                small id={ (name) "-about" } { (field.about) }
            }
        }
    }
}

fn input(name: &str, field: &Field) -> Markup {
    let about = format!("{name}-about");
    let text = html! {
        input id=(name) name=(name) value=(field.value) placeholder=(field.placeholder)
            maxlength=(MAX_VALUE_CHARS) aria-describedby=(about) autocomplete="off"
            autocapitalize="off" spellcheck="false";
    };
    let step = |value: &Option<String>, sign: &str, word: &str| {
        let set = |value| encode(&Action::SetField { name: field.name.clone(), value });
        let action = value.clone().map(set);
        html! {
            button id={ (name) "-" (word) } name="do" value=[&action] disabled[action.is_none()]
                aria-label={ (field.label) " " (word) } { (sign) }
        }
    };
    html! {
        @match &field.kind {
            FieldKind::Number | FieldKind::Text => (text),
            FieldKind::Dial([down, up]) => {
                (step(down, "−", "down")) (text) (step(up, "+", "up"))
            }
            FieldKind::Choice(choices) => select id=(name) name=(name) aria-describedby=(about) {
                @for choice in choices { option selected[*choice == field.value] { (choice) } }
            },
        }
    }
}
