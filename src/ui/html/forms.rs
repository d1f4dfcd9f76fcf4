//! The forms that post actions, which let every move work without a script.

use maud::{Markup, html};

use crate::engine::Action;

/// Draws a view, whose forms post to the page's own address and carry the form token.
#[derive(Clone, Copy)]
pub struct ViewPage<'a> {
    pub form_token: &'a str,
}

impl ViewPage<'_> {
    pub(super) fn form(self, class: &str, content: Markup) -> Markup {
        html! { form.(class) method="post" { (self.token_field()) (content) } }
    }

    pub(super) fn token_field(self) -> Markup {
        html! { input type="hidden" name="turn" value=(self.form_token); }
    }
}

pub(super) fn action_value(action: &Action) -> String {
    serde_json::to_string(action).unwrap_or_default()
}
