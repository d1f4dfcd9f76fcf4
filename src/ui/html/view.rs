//! Lays out a view as a page, and draws each of its parts.

use maud::{Markup, html};

use super::forms::action_value;
use super::{Frame, ViewPage, drawings, fields, pictures, role_class, text, tiles};
use crate::engine::{
    Action, Address, Grid, GuessRow, Layout, Meter, Part, Role, Shape, Tone, VerdictRow, View,
};
use crate::text::sanitize;

/// A meter with more pips than this shows only its words.
const MAX_PIPS: usize = 12;

const CONFETTI: usize = 18;

impl ViewPage<'_> {
    /// Returns the frame to put around what `draw` returns.
    pub fn frame<'v>(self, view: &'v View) -> Frame<'v> {
        let layout = match view.layout {
            Layout::Game if view.summary.is_some() => "game over",
            Layout::Game => "game",
            Layout::Menu if view.address == Address::Home => "menu home",
            Layout::Menu => "menu",
            Layout::Board => "centred",
            Layout::List => "list",
            Layout::Reading { .. } if view.fields().is_empty() => "reading review",
            Layout::Reading { .. } => "reading explorer",
        };
        Frame {
            title: &view.title,
            layout,
            game: view.game.map(|game| game.name),
            has_links_below: view.address == Address::Home,
            corners: self.corners(view),
            ..Frame::default()
        }
    }

    pub fn draw(self, view: &View) -> Markup {
        // A game's board gets all of its room, and the box for a move goes down to the thumb.
        let is_status = |part: &&Part| {
            view.layout == Layout::Game
                && matches!(part, Part::Text(_) | Part::Grid(Grid { shape: Shape::Buttons, .. }))
        };
        let (status, board): (Vec<_>, Vec<_>) = view.board.iter().partition(is_status);
        let side = view.side.iter().filter(|part| !matches!(part, Part::Entry { .. }));
        let side = status.into_iter().chain(side);
        let word_keys: Vec<_> = view.word_keys.iter().map(ToString::to_string).collect();
        let word_keys = serde_json::to_string(&word_keys).ok().filter(|_| !word_keys.is_empty());
        let contents = BoardContents::of(board.iter().copied());
        let has_box = view.side.iter().any(|part| matches!(part, Part::Entry { .. }));
        let has_hint = view.messages.iter().any(|message| message.tone == Tone::Hint);
        html! {
            main data-focus=[view.focus.as_ref().map(action_value)] data-typing[view.takes_typing]
                data-word-keys=[word_keys] data-pastes[view.has_box()] data-today[view.shows_today]
                data-guesses[contents.has_guesses] data-dense[contents.has_dense_grid] data-crowded[has_box && has_line(view) && has_hint] {
                @if !view.lead.is_empty() {
                    @if let (Layout::Board, Some(game)) = (view.layout, view.game) {
                        (pictures::picture(game.picture))
                    }
                    p.lead { (view.lead) }
                }
                div.board.with-fields[contents.has_fields].with-code[contents.has_code].with-guesses[contents.has_guesses]
                    .with-dense[contents.has_dense_grid]
                    .with-keys[contents.key_rows > 0].with-tall-keys[contents.key_rows > 2] tabindex="-1" {
                    @if let Some(range) = view.range { (drawings::range(range)) }
                    @for part in board { (self.part(part, view)) }
                }
                div.side { @for part in side { (self.part(part, view)) } }
                @if !view.notes.blocks.is_empty() && view.summary.is_none() {
                    div.notes tabindex="0" role="note" { (text::report(&view.notes)) }
                }
                (self.footer(view, self.move_entry(view)))
                @if view.is_festive { div.confetti aria-hidden="true" { @for _ in 0..CONFETTI { i {} } } }
            }
        }
    }

    /// Draws only the board, for people to look at.
    pub fn board(self, view: &View) -> Markup {
        html! { @for part in &view.board { (self.part(part, view)) } }
    }

    fn move_entry(self, view: &View) -> Markup {
        let is_open_and_dense = |part: &Part| match part {
            Part::Grid(it) => tiles::is_dense(it) && it.tiles.iter().any(|it| it.action.is_some()),
            _ => false,
        };
        match view.side.iter().find(|part| matches!(part, Part::Entry { .. })) {
            Some(Part::Entry { digits, verb }) => self.entry(*digits, verb, has_line(view)),
            _ if view.parts().any(is_open_and_dense) => self.confirmation(),
            _ => Markup::default(),
        }
    }

    fn part(self, part: &Part, view: &View) -> Markup {
        let all = |parts: &[Part]| html! { @for part in parts { (self.part(part, view)) } };
        match part {
            Part::Text(report) => html! { div.text { (text::report(report)) } },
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
            Part::Clock(seconds) => html! {
                p.meter role="timer" { b data-clock=(seconds) { (seconds) } " s left" }
            },
            Part::Entry { digits, verb } => self.entry(*digits, verb, false),
            Part::Typed { text, is_open } => html! {
                p.typed.open[*is_open] data-spoken { (sanitize(text)) }
            },
            Part::Share(text) => html! { p #share { (text) } },
            Part::Code { text, file_name } => html! {
                p #share .hand-in { (text) }
                div.buttons.needs-script {
                    button.primary type="button" data-copy { "Copy" }
                    button type="button" data-share { "Share" }
                    button type="button" data-save=(file_name) { "Save as a file" }
                }
            },
            Part::Log(entries) => html! {
                div.log { ol {
                    @for (chosen, result) in entries {
                        li { span { (chosen) } " " b { (result) } }
                    }
                } }
            },
            Part::Verdicts(rows) => {
                self.form("verdicts", html! { @for row in rows { (verdict(row)) } })
            }
            Part::Menu(table, actions) => {
                let open = |row: usize| {
                    Some(
                        html! { button name="do" value=(action_value(actions.get(row)?)) { "Open" } },
                    )
                };
                self.form("menu", text::table(table, open))
            }
            Part::Fields(list) => {
                html! {
                    form.panel #fields method="post" data-live[fields::is_live(list)] {
                        (self.token_field())
                        // Enter presses a form's first button.
                        button.unseen tabindex="-1" aria-hidden="true" name="do"
                            value=(action_value(&Action::Submit)) { "Submit" }
                        (fields::fields(list, view.refusal()))
                        noscript { button { "Update" } }
                    }
                }
            }
            Part::Steps { done, room } => html! {
                ol.steps.many[*room > 3] {
                    @for step in done { li.done { (step) } }
                    @for _ in done.len()..*room { li aria-hidden="true" {} }
                }
            },
            Part::Guesses(rows) => {
                html! { div.guesses { ol { @for row in rows { (guess(row)) } } } }
            }
            Part::Figures(figures) => html! {
                dl.figures {
                    @for (number, caption) in figures { div { dt { (caption) } " " dd { (number) } } " " }
                }
            },
            Part::Case(parts) => html! { div.case { (all(parts)) } },
        }
    }
}

/// What a board holds, for the style sheet, since older browsers cannot select by content.
#[derive(Default)]
struct BoardContents {
    has_fields: bool,
    has_code: bool,
    has_guesses: bool,
    has_dense_grid: bool,
    key_rows: usize,
}

impl BoardContents {
    fn of<'a>(parts: impl Iterator<Item = &'a Part>) -> Self {
        let mut contents = Self::default();
        parts.for_each(|part| contents.add(part));
        contents
    }

    fn add(&mut self, part: &Part) {
        match part {
            Part::Fields(_) => self.has_fields = true,
            Part::Code { .. } => self.has_code = true,
            Part::Guesses(_) => self.has_guesses = true,
            Part::Grid(grid @ Grid { shape: Shape::Keys, .. }) => {
                self.key_rows = grid.tiles.len().div_ceil(tiles::keys_per_row(grid));
            }
            Part::Grid(grid) => self.has_dense_grid |= tiles::is_dense(grid),
            Part::Case(parts) => parts.iter().for_each(|part| self.add(part)),
            _ => {}
        }
    }
}

fn has_line(view: &View) -> bool {
    view.parts().any(|part| matches!(part, Part::NumberLine(_)))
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

fn guess(GuessRow { digits, role, clue: [signs, words] }: &GuessRow) -> Markup {
    let is_open = *role == Role::Open;
    html! {
        li.(role_class(*role)) aria-hidden=[(*role == Role::RuledOut).then_some("true")]
            data-spoken=[is_open.then_some(digits.trim())] {
            @for digit in digits.chars() { b { (digit) } }
            span aria-hidden="true" { (signs) }
            span.unseen { " " (words) }
        }
    }
}

fn verdict(VerdictRow { verdict, text, is_current, action }: &VerdictRow) -> Markup {
    html! {
        button name="do" value=(action_value(action)) aria-current=[is_current.then_some("step")] {
            b.(verdict.name()) { (verdict.name()) } " " span { (text) }
        }
    }
}
