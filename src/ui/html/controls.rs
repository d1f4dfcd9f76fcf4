//! What can be pressed off the board: the controls, the box for a number, and the result card.

use maud::{Markup, html};

use super::forms::action_value;
use super::{ViewPage, pictures, text};
use crate::engine::{Action, Control, Key, Layout, Part, Phase, Summary, Tone, View};

impl ViewPage<'_> {
    /// Draws the controls at the two ends of the header.
    pub(super) fn corners(self, view: &View) -> [Markup; 2] {
        let corner = |is_left: bool| {
            let controls = view.controls.iter().filter(|it| is_in_header(it, view));
            html! {
                @for it in controls.filter(|it| (it.action == Action::Back) == is_left) {
                    (self.form("corner", control(it, view)))
                }
            }
        };
        [corner(true), corner(false)]
    }

    /// Draws these controls in a row, with those that are tucked away behind one button.
    fn control_row(self, class: &str, controls: Vec<&Control>, view: &View) -> Markup {
        let (tucked, shown): (Vec<_>, Vec<_>) =
            controls.into_iter().partition(|it| it.is_tucked_away);
        let row = html! {
            @for it in shown { (control(it, view)) }
            @if !tucked.is_empty() {
                details.tucked {
                    summary { "More" }
                    div { @for it in tucked { (control(it, view)) } }
                }
            }
        };
        self.form(class, row)
    }

    /// Draws the messages, and every control that is not in the header.
    pub(super) fn footer(self, view: &View, entry: Markup) -> Markup {
        let mut controls: Vec<_> = view.controls.iter().collect();
        controls.retain(|control| !is_in_header(control, view));
        // A code has buttons of its own.
        let has_code = view.parts().any(|part| matches!(part, Part::Code { .. }));
        controls.retain(|control| !(has_code && control.action == Action::Copy));
        if let Some(summary) = &view.summary {
            return self.result_card(view, summary, controls);
        }
        let mut messages = view.messages.clone();
        messages.retain(|message| view.refusal().is_none_or(|(_, text)| message.text != text));
        // Extra controls come and go, so they stand apart and push no others from their places.
        let is_extra = |it: &&Control| {
            view.layout == Layout::Game
                && match it.action {
                    Action::Afresh | Action::Next | Action::Line(_) | Action::Go(_) => true,
                    Action::Restart => !it.is_tucked_away,
                    _ => false,
                }
        };
        let (extras, controls): (Vec<_>, Vec<_>) = controls.into_iter().partition(is_extra);
        html! {
            footer {
                div.feedback {
                    (text::messages(&messages))
                    @for it in extras { (self.form("extra", control(it, view))) }
                }
                (entry)
                (self.control_row("controls", controls, view))
            }
        }
    }

    fn result_card(self, view: &View, summary: &Summary, controls: Vec<&Control>) -> Markup {
        let order = [Key::REVIEW, Key::Enter, Key::COPY];
        let (mut onward, others): (Vec<_>, Vec<_>) =
            controls.into_iter().partition(|control| order.contains(&control.key));
        onward.sort_by_key(|control| order.iter().position(|key| *key == control.key));
        // The verdict's first words are the headline, and the last moves follow all else.
        let mut messages = view.messages.clone();
        messages.sort_by_key(|message| !matches!(message.tone, Tone::Won | Tone::Lost));
        if let Some(verdict) = messages.first_mut()
            && let Some(end) = ["! ", ". "].iter().filter_map(|it| verdict.text.find(it)).min()
        {
            let rest = Tone::Heading.message(verdict.text.split_off(end + 1).trim());
            messages.insert(1, rest);
        }
        html! {
            section #result aria-label="Result" data-outcome=(summary.outcome.name()) {
                (text::messages(&messages))
                @if let Some(fact) = &summary.fact { p.fact { (fact) } }
                @if !summary.badges.is_empty() {
                    ul.badges { @for badge in &summary.badges { li { (badge) } " " } }
                }
                @if let Some(text) = &summary.to_share { p #share hidden { (text) } }
                (self.form("onward", html! { @for it in onward { (control(it, view)) } }))
                (self.control_row("others", others, view))
            }
        }
    }

    /// Draws the box for a number. A tap on a dense board only fills the box, whose button then
    /// makes the move.
    pub(super) fn entry(self, digits: usize, verb: &str, has_pad: bool) -> Markup {
        self.form(
            "entry",
            html! {
                input #line name="line" inputmode="numeric" data-digits autocomplete="off" required
                    size=(digits + 1) maxlength="20" aria-label="Your number";
                button.primary #confirm data-label=(verb) { (verb) }
                @if has_pad {
                    div.pad {
                        @for digit in [1, 2, 3, 4, 5, 6, 7, 8, 9, 0] {
                            button type="button" data-types=(digit) { (digit) }
                        }
                        button type="button" data-types="Backspace" aria-label="Rub out" { "⌫" }
                    }
                }
            },
        )
    }

    /// Draws the button that confirms a tap on a dense board that has no box to type in.
    pub(super) fn confirmation(self) -> Markup {
        let label = "Pick a number";
        self.form(
            "entry needs-script",
            html! {
                input #line type="hidden" name="line";
                button.primary #confirm data-label=(label) { (label) }
            },
        )
    }
}

fn is_in_header(control: &Control, view: &View) -> bool {
    matches!(control.action, Action::Back | Action::Help)
        || view.layout == Layout::Menu && control.key == Key::PLAYER
}

fn control(control: &Control, view: &View) -> Markup {
    let Control { key, label, action, .. } = control;
    let name = match key {
        Key::Esc => "Escape".to_owned(),
        Key::Left => "ArrowLeft".to_owned(),
        Key::Right => "ArrowRight".to_owned(),
        Key::Enter | Key::Backspace | Key::Char(_) => key.to_string(),
    };
    let is_share = *action == Action::Copy;
    let is_next = *key == Key::Enter && view.phase == Phase::GameOver && !view.is_reading();
    html! {
        button.primary[*key == Key::Enter] name="do" value=(action_value(action))
            form=[(*action == Action::Submit).then_some("fields")] aria-keyshortcuts=(name)
            data-next[is_next] data-share[is_share] data-repeats[matches!(action, Action::Step(_))] {
            kbd aria-hidden="true" { (key) }
            (pictures::sign(control))
            span.label { (if is_share { "share" } else { label }) }
        }
    }
}
