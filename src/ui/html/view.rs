//! A view's layout, and the forms that send its actions. Every button works without a script.

use maud::{Markup, html};

use super::{drawings, parts};
use crate::engine::{
    Action, Control, FieldKind, Key, Layout, Meter, Pane, Part, Phase, VerdictRow, View,
};
use crate::text::sanitize;

/// A longer meter shows only its words.
const MAX_PIPS: usize = 12;

/// A view's forms post to the page's own address, and say which turn they are good for.
#[derive(Clone, Copy)]
pub struct ViewPage<'a> {
    pub turn: &'a str,
}

impl ViewPage<'_> {
    pub fn draw(self, view: &View) -> Markup {
        let layout = match view.layout {
            Layout::Board if view.has_cards() => "home",
            Layout::Board => "playing",
            Layout::List => "list",
            Layout::Reading { current: Pane::Side, .. } => "reading side-first",
            Layout::Reading { .. } => "reading",
        };
        // What takes typing comes before a hundred tiles, and what grows comes after them.
        let is_early = |part: &&Part| matches!(part, Part::Meter(_) | Part::Entry { .. });
        let (early, late): (Vec<_>, Vec<_>) = view.side.iter().partition(is_early);
        html! {
            main.(layout) data-focus=[view.focus.as_ref().map(encode)] data-typing[view.takes_typing] {
                @if !view.lead.is_empty() { p.lead { (view.lead) } }
                div.panes {
                    @if !early.is_empty() { div.status { (self.parts(early)) } }
                    div.board { (self.parts(&view.board)) }
                    @if !late.is_empty() { div.side { (self.parts(late)) } }
                }
                @if !view.notes.blocks.is_empty() { div.notes { (parts::report(&view.notes)) } }
            }
            footer {
                (parts::messages(&view.messages))
                (self.form("controls", html! {
                    @for control in &view.controls { (self.control(control, view.phase)) }
                }))
            }
        }
    }

    pub fn parts<'p>(self, parts: impl IntoIterator<Item = &'p Part>) -> Markup {
        html! { @for part in parts { (self.part(part)) } }
    }

    fn part(self, part: &Part) -> Markup {
        match part {
            Part::Text(text) => html! { div.text { (parts::report(text)) } },
            // The controls have the same button, and are always in view.
            Part::Grid(grid) if grid.tiles.iter().any(|it| it.action == Some(Action::Submit)) => {
                html! {}
            }
            Part::Grid(grid) => self.grid(grid),
            Part::Sections(sections) => self.sections(sections),
            Part::NumberLine(line) => drawings::number_line(line),
            Part::Display(display) => drawings::display(display),
            Part::Calendar(days) => self.calendar(days),
            Part::Meter(meter) => meter_of(meter),
            Part::Entry { digits } => self.form(
                "entry",
                html! {
                    input #line name="line" inputmode="numeric" data-digits autocomplete="off" required
                        size=(digits + 1) maxlength="20" aria-label="Your number";
                    button.primary { "Go" }
                },
            ),
            Part::Typed { text, is_open } => html! {
                p.typed.open[*is_open] data-spoken=(sanitize(text)) { (sanitize(text)) }
            },
            Part::Share(text) => html! { p #share .panel { (text) } },
            Part::Log(entries) => html! {
                ol.log {
                    @for (chosen, result) in entries {
                        li { span { (chosen) } " " span { (result) } }
                    }
                }
            },
            Part::Verdicts(rows) => {
                self.form("verdicts", html! { @for row in rows { (verdict(row)) } })
            }
            Part::Menu(table, actions) => {
                let open = |row: usize| {
                    Some(html! { button name="do" value=(encode(actions.get(row)?)) { "Open" } })
                };
                self.form("menu", parts::table(table, open))
            }
            Part::Fields(list) => {
                let is_live = list.iter().any(|field| matches!(field.kind, FieldKind::Dial(_)));
                html! {
                    form.panel #fields method="post" data-live[is_live] {
                        input type="hidden" name="turn" value=(self.turn);
                        // Enter presses a form's first button.
                        button.unseen tabindex="-1" aria-hidden="true" name="do"
                            value=(encode(&Action::Submit)) { "Submit" }
                        (parts::fields(list))
                        @if is_live { noscript { button { "Update" } } }
                    }
                }
            }
            Part::Card { title, summary, parts } => html! {
                section.card aria-label=(title) {
                    h2 { (title) } p.aside { (summary) } (self.parts(parts))
                }
            },
            Part::Case(parts) => html! { div.case { (self.parts(parts)) } },
        }
    }

    pub(super) fn form(self, class: &str, content: Markup) -> Markup {
        html! {
            form.(class) method="post" {
                input type="hidden" name="turn" value=(self.turn);
                (content)
            }
        }
    }

    fn control(self, Control { key, label, action }: &Control, phase: Phase) -> Markup {
        let name = match key {
            Key::Esc => "Escape".to_owned(),
            Key::Left => "ArrowLeft".to_owned(),
            Key::Right => "ArrowRight".to_owned(),
            Key::Enter | Key::Backspace | Key::Char(_) => key.to_string(),
        };
        let is_next = *key == Key::Enter;
        html! {
            button.primary[is_next] name="do" value=(encode(action))
                form=[(*action == Action::Submit).then_some("fields")]
                aria-keyshortcuts=(name) data-next[is_next && phase == Phase::GameOver] {
                kbd aria-hidden="true" { (key) } (label)
            }
        }
    }
}

pub(super) fn encode(action: &Action) -> String {
    serde_json::to_string(action).unwrap_or_default()
}

fn meter_of(Meter { label, left, total }: &Meter) -> Markup {
    html! {
        p.meter {
            (label)
            @if *total <= MAX_PIPS {
                span.pips aria-hidden="true" { @for pip in 0..*total { i.full[pip < *left] {} } }
            }
        }
    }
}

fn verdict(VerdictRow { verdict, text, is_current, action }: &VerdictRow) -> Markup {
    html! {
        button name="do" value=(encode(action)) aria-current=[is_current.then_some("step")] {
            b.(verdict.name()) { (verdict.name()) } " " span { (text) }
        }
    }
}
