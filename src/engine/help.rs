//! The page that `?` opens: what the page under it is about, and what its keys do.

use super::{Action, Control, Key, Message, Part, Report, Tone, View};

pub fn view(page: View, about: Vec<Message>) -> View {
    let mut report = Report::default();
    for message in about {
        let is_paragraph = message.tone != Tone::Item;
        report.extend([message]);
        if is_paragraph {
            report.gap();
        }
    }
    let mut keys = Report::default();
    keys.heading("Keys");
    let how_to_move = page.messages.iter().filter(|message| message.tone == Tone::Aside);
    how_to_move.for_each(|message| keys.say(&message.text));
    for Control { key, label, action } in &page.controls {
        keys.item(format!("{:<6}{}", key.to_string(), explain(action).unwrap_or(label)));
    }
    keys.aside("The arrows move or scroll, and the mouse works on everything.");
    let mut controls = page.controls;
    controls.retain(|control| matches!(control.key, Key::Char(_)));
    controls.push(Control::new(Key::Esc, "back", Action::Back));
    View {
        title: format!("Help: {}", page.title),
        board: vec![Part::Text(report), Part::Text(keys)],
        controls,
        phase: page.phase,
        ..View::default()
    }
}

fn explain(action: &Action) -> Option<&'static str> {
    Some(match action {
        Action::Hint => "show the best move, and why",
        Action::Undo(_) => "take back your last move",
        Action::Restart => "start this game again",
        Action::Afresh => "drop the saved game, and start a new one",
        Action::GiveUp => "give up, and see the answer",
        Action::Review => "see the trick, and each move",
        Action::Help => "open or close this page",
        Action::Back => "go back",
        _ => return None,
    })
}
