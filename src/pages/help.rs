//! The help for any page: what it is about, and what its keys and buttons do.

use crate::engine::{Action, Address, Control, Key, Message, Part, Report, Tone, View};
use crate::text::capitalized;

pub(super) fn view(page: View) -> View {
    let mut about = Report::default();
    for message in page.help {
        let is_paragraph = message.tone != Tone::Item;
        about.extend([message]);
        if is_paragraph {
            about.gap();
        }
    }
    let mut controls = page.controls;
    controls.push(Control::new(Key::HELP, "help", Action::Help));
    let back = (page.address != Address::Home).then(|| Control::new(Key::Esc, "", Action::Back));

    let mut keys = Report::default();
    keys.extend([Tone::Heading.message("Keys").keyboard_only()]);
    let how_to_move = page.messages.into_iter().filter(|message| message.tone == Tone::Aside);
    keys.extend(how_to_move.map(|message| Message { tone: Tone::Normal, ..message }));
    keys.extend(controls.iter().chain(&back).map(describe));
    let mouse = "The arrows, or j and k, move or scroll, and the mouse works on everything.";
    keys.extend([Tone::Aside.message(mouse).keyboard_only()]);

    controls.retain(|control| matches!(control.key, Key::Char(_)));
    View {
        address: Address::Help(Box::new(page.address)),
        title: format!("Help: {}", page.title),
        game: page.game,
        board: vec![Part::Text(about), Part::Text(keys)],
        controls,
        phase: page.phase,
        ..View::default()
    }
}

fn describe(Control { key, label, action, .. }: &Control) -> Message {
    let entry = |meaning| Tone::Item.message(format!("{:<6}{meaning}", key.to_string()));
    let meaning = match action {
        Action::Hint => "show the best move, and why",
        Action::Undo(_) => "take back your last move",
        Action::Restart => "start this game again",
        Action::Afresh => "leave this try, and start a new one",
        Action::GiveUp => "give up, and see the answer; it asks first",
        Action::Review => "see the trick, and each move",
        Action::Help => return entry("open or close this page").keyboard_only(),
        Action::Back => return entry("go back").keyboard_only(),
        _ => return entry(label).keyboard_only(),
    };
    entry(meaning).on_touch(format!("{}: {meaning}.", capitalized(label)))
}
