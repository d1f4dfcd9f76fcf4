//! Pictures that only decorate: one for each game, the runners, and the signs on buttons.

use maud::{Markup, PreEscaped, html};

use super::role_class;
use crate::engine::{Action, Control, Key, Picture, Role};

pub fn picture(picture: Picture) -> Markup {
    html! { span.picture aria-hidden="true" { (PreEscaped(picture.svg)) } }
}

/// Draws a runner on the track. The two sides' runners differ in shape as well as in colour.
pub fn runner(role: Role) -> Markup {
    let body = match role {
        Role::Rival => "M11 1h2v4h5a3 3 0 0 1 3 3v11h-3v4h-4v-4h-4v4H6v-4H3V8a3 3 0 0 1 3-3h5z",
        _ => {
            "M2 11.5a10 10 0 1 1 20 0 10 10 0 0 1-5 8.6l3 2.9h-7v-1.6h-2V23H4l3-2.9a10 10 0 0 1-5-8.6z"
        }
    };
    html! {
        svg.runner data-runner=(role_class(role)) viewBox="0 0 24 24" aria-hidden="true" {
            path d=(body) {}
            path.face d="M8.5 9.5v1m7-1v1M9 14.5q3 2.5 6 0" {}
        }
    }
}

/// Draws a control's icon, or nothing if it has none.
pub fn sign(control: &Control) -> Markup {
    let strokes = match (&control.action, control.key) {
        (Action::Back, _) => "M20 12H5m6-7-7 7 7 7",
        (Action::Help, _) => "M8.5 8.5a3.5 3.5 0 1 1 5.2 3.1c-1.1.7-1.7 1.3-1.7 2.9M12 19v.1",
        (Action::Hint, _) => "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zm1 4h4",
        (_, Key::Enter) => return Markup::default(),
        (Action::Undo(_), _) => "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
        (Action::Restart, _) => "M20 4v5h-5m5 0a8.5 8.5 0 1 0 0 6",
        (Action::Afresh, _) => "M12 5v14m-7-7h14",
        (Action::GiveUp, _) => "M6 21V4h13l-3 4.5 3 4.5H6",
        (Action::Review, _) => "m20 20-5-5m2-4.5a6.5 6.5 0 1 1-13 0 6.5 6.5 0 0 1 13 0",
        (Action::Copy, _) => "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
        (_, Key::Left) => "m15 5-7 7 7 7",
        (_, Key::Right) => "m9 5 7 7-7 7",
        _ => return Markup::default(),
    };
    stroked(strokes)
}

#[cfg(target_family = "wasm")]
pub fn link_sign() -> Markup {
    stroked("m9 15 6-6m-4-3 1.5-1.5a4.9 4.9 0 0 1 7 7L18 13m-5 5-1.5 1.5a4.9 4.9 0 0 1-7-7L6 11")
}

fn stroked(strokes: &str) -> Markup {
    html! { svg.sign viewBox="0 0 24 24" aria-hidden="true" { path d=(strokes) {} } }
}
