//! The board of Bulls and Cows: the guesses with their clues, and a keypad to cross digits out on.

use super::{Digits, USUAL_GUESSES, read};
use crate::engine::{
    Action, GuessRow, Key, Move, Overlay, Part, Role, Shape, Stage, Tile, Tone, Typing, View,
};
use crate::error::Error;
use crate::games::guess::guess_of;
use crate::rules::digits::{Clue, Code, LENGTH};

/// While the typed text starts with this mark, a digit is crossed out instead of typed.
const CROSS: char = 'x';

pub fn view(game: &Digits, overlay: Overlay<Code>) -> View {
    let clued = |guess: &Code| {
        let Clue { in_place, misplaced } = guess.clue(game.secret);
        let pegs = "●".repeat(in_place.into()) + &"○".repeat(misplaced.into());
        let pegs = if pegs.is_empty() { "none".to_owned() } else { pegs };
        let role = if *guess == game.secret { Role::Answer } else { Role::Plain };
        let words = format!("{in_place} in place, {misplaced} misplaced");
        GuessRow { clue: [pegs, words], ..row(guess, role) }
    };
    let mut rows: Vec<_> = game.guesses.iter().map(clued).collect();
    if overlay.stage != Stage::Playing {
        if let Some(played) = overlay.played {
            rows.push(row(played, Role::Played));
            rows.extend(overlay.hinted.map(|hinted| row(hinted, Role::Hinted)));
        } else if !game.guesses.contains(&game.secret) {
            let clue = ["secret", "the secret"].map(String::from);
            rows.push(GuessRow { clue, ..row(game.secret, Role::Answer) });
        }
        return View { board: vec![Part::Guesses(rows)], ..View::default() };
    }

    let (is_crossing, typed) = split(overlay.typed);
    let turn = guess_of(game.allowed.min(game.guesses.len() + 1), game.allowed);
    rows.push(row(typed, Role::Open));
    rows.resize(rows.len().max(USUAL_GUESSES).min(game.allowed), row("", Role::RuledOut));
    let key = ["● right place", "○ wrong place"].map(|text| Tone::Aside.message(text));
    let status = Part::Text([Tone::Heading.message(turn)].into_iter().chain(key).collect());
    let invitation = if is_crossing {
        Tone::Aside.message("Pick digits to cross out or bring back. Then pick ✗ again.")
    } else {
        Tone::Aside
            .message("Type four digits and Enter. To cross digits out, press x.")
            .on_touch("Pick four digits, and then OK. With ✗ you can cross digits out.")
    };
    View {
        board: vec![Part::Guesses(rows)],
        side: vec![status, keypad(&overlay)],
        messages: vec![invitation],
        takes_typing: true,
        ..View::default()
    }
}

fn row(digits: impl ToString, role: Role) -> GuessRow {
    GuessRow { digits: format!("{:LENGTH$}", digits.to_string()), role, clue: Default::default() }
}

fn keypad(overlay: &Overlay<Code>) -> Part {
    let (is_crossing, typed) = split(overlay.typed);
    let key = |label: &str, about: &str, key: Key, role| Tile {
        role,
        ..Tile::button(label, about, Action::Type(vec![key]))
    };
    let digit = |digit: char| {
        let is_hinted = overlay.hinted.is_some_and(|code| code.to_string().contains(digit));
        let role = if typed.contains(digit) && !is_crossing {
            Role::Yours
        } else if is_hinted && !is_crossing {
            Role::Hinted
        } else if overlay.marks.contains(digit) {
            Role::Miss
        } else {
            Role::Open
        };
        let about = if overlay.marks.contains(digit) { "Crossed out" } else { "" };
        key(&digit.to_string(), about, Key::Char(digit), role)
    };
    let cross_role = if is_crossing { Role::Yours } else { Role::Open };
    let others = [
        key("✗", "Cross digits out", Key::Char(CROSS), cross_role),
        key("⌫", "Rub out", Key::Backspace, Role::Open),
        key("OK", "Make the guess", Key::Enter, Role::Open),
    ];
    Part::grid(Shape::Pad, ('0'..='9').map(digit).chain(others))
}

/// Returns whether digits are being crossed out, and the digits of the guess so far.
fn split(typed: &str) -> (bool, &str) {
    (typed.starts_with(CROSS), typed.trim_start_matches(CROSS))
}

pub fn type_key(game: &Digits, typed: &str, key: Key) -> Typing {
    let (is_crossing, digits) = split(typed);
    let refuse = |cause: &str| Typing::Refused(Error::illegal(cause), digits.to_owned());
    match key {
        Key::Char(CROSS) if is_crossing => Typing::Incomplete(digits.to_owned()),
        Key::Char(CROSS) => Typing::Incomplete(format!("{CROSS}{digits}")),
        Key::Char(digit @ '0'..='9') if is_crossing => Typing::Mark(digit, typed.to_owned()),
        Key::Char(digit @ '0'..='9') if digits.contains(digit) => {
            refuse("The four digits must all be different.")
        }
        Key::Char('0'..='9') if digits.len() >= LENGTH => refuse("A guess has only four digits."),
        Key::Char(digit @ '0'..='9') => Typing::Incomplete(format!("{digits}{digit}")),
        Key::Backspace => {
            let mut rest = digits.to_owned();
            rest.pop();
            Typing::Incomplete(rest)
        }
        Key::Enter if digits.is_empty() => Typing::Incomplete(String::new()),
        Key::Enter => {
            let Ok(guess) = read(digits) else { return refuse("A guess has four digits.") };
            match game.check_untried(guess) {
                Ok(()) => Typing::Whole(vec![Move::new(guess)]),
                Err(repeated) => Typing::Refused(repeated, String::new()),
            }
        }
        _ => Typing::Incomplete(typed.to_owned()),
    }
}
