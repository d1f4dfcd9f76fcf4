//! The counting game's board: a track of who took what.

use std::ops::RangeInclusive;

use super::race::{PASS, Race, Side};
use super::{all_in_words, fate, in_digits, span};
use crate::engine::{Action, Grid, Message, Overlay, Part, Role, Shape, Stage, Tile, Tone};
use crate::rules::counting::{Rules, numbers_taken};
use crate::text::sentence;

/// A track longer than this is cut down to the part around the count.
const MAX_WHOLE_TRACK: u32 = 100;

const MAX_ROW: usize = 12;

/// If no take is larger than this, each has a key of its own on the keyboard.
const MAX_KEY: u32 = 9;

pub fn board(race: &Race, overlay: Overlay<u32>) -> Vec<Part> {
    let (terms, rules, count) = (race.terms, race.terms.rules, race.count());
    let is_review = overlay.stage == Stage::Review;
    let can_move = overlay.stage == Stage::Playing && !race.awaits_computer();
    let choices = if can_move { race.choices() } else { Vec::new() };
    let played = numbers_taken(count, overlay.played.unwrap_or(0));
    let hinted = overlay.hinted.filter(|&take| take != PASS).map(|take| count + take);

    let tile = |number: u32| {
        let take = number.checked_sub(count).filter(|take| choices.contains(take));
        let role = match race.taker_of(number) {
            Some(Side::Player) => Role::Yours,
            Some(Side::Rival) => Role::Rival,
            None if hinted == Some(number) => Role::Hinted,
            None if played.contains(&number) => Role::Played,
            None if take.is_some() => Role::Open,
            None => Role::Plain,
        };
        Tile {
            is_starred: if is_review { race.keys.contains(number) } else { number == rules.limit },
            is_current: number == hinted.unwrap_or(count + 1).min(rules.limit),
            key: take.filter(|_| rules.max_take <= MAX_KEY).and_then(|n| char::from_digit(n, 10)),
            action: take.map(|take| Action::Line(take.to_string())),
            about: take.map(|_| format!("Take {}", span(count + 1..=number))).unwrap_or_default(),
            ..Tile::new(number, role)
        }
    };
    let track = Part::Grid(Grid {
        shape: if is_review { Shape::Squares(row_lengths(race)) } else { Shape::Track },
        tiles: in_view(rules, count).map(tile).collect(),
        legend: vec![
            (Role::Yours, terms.name(Side::Player)),
            (Role::Rival, terms.name(Side::Rival)),
        ],
        star_means: Some(if is_review { "key" } else { fate(rules.ending) }),
    });
    if is_review {
        return vec![track];
    }

    let mut parts = vec![Part::text(status(race, &choices)), track];
    if terms.trial.is_some() {
        // The tile stays after the choice, so that the track keeps its size and place.
        let tile = match race.turns().first() {
            Some(turn) if turn.take == PASS => Tile::new("The computer started", Role::RuledOut),
            Some(_) => Tile::new("You started", Role::RuledOut),
            None => Tile {
                role: if overlay.hinted == Some(PASS) { Role::Hinted } else { Role::Open },
                key: Some('0'),
                ..Tile::button("Let the computer start (0)", "", Action::Line(PASS.to_string()))
            },
        };
        parts.insert(1, Part::grid(Shape::Buttons, [tile]));
    }
    parts
}

/// Says whose turn it is, and what each of their choices takes.
fn status(race: &Race, choices: &[u32]) -> Message {
    let (terms, rules, count) = (race.terms, race.terms.rules, race.count());
    let fate = format!("{} {}", rules.limit, fate(rules.ending));
    let to_take = |take: u32| match take {
        2 => format!("2 to take {} and {}", count + 1, count + 2),
        _ => format!("{take} to take {}", span(numbers_taken(count, take))),
    };
    let keys = match *choices {
        [] => return Tone::Heading.message(format!("The count is {count}. {fate}.")),
        _ if rules.max_take > MAX_KEY => format!("type how many to take: {}", in_digits(choices)),
        [only] => format!("press {}", to_take(only)),
        [_, _, _, ..] => {
            format!("press {} to take that many numbers, from {} on", in_digits(choices), count + 1)
        }
        [first, second] => format!("press {}, or {}", to_take(first), to_take(second)),
    };
    let taps = format!("take {}.", all_in_words(choices));
    let who =
        if terms.is_between_friends() { terms.name(race.side_to_move()) } else { "Your move" };
    Tone::Heading.message(format!("{who}. {}", sentence(&keys))).on_touch(format!("{who}: {taps}"))
}

/// Returns a box to type in, if a take can have more than one digit.
pub fn side(rules: Rules) -> Vec<Part> {
    if rules.max_take > MAX_KEY {
        vec![Part::Entry { digits: 3, verb: "Take" }]
    } else {
        Vec::new()
    }
}

/// Returns the row lengths that a review may use. Where it fits, each is a multiple of the distance
/// at which the key numbers repeat, so that they stand in columns.
fn row_lengths(race: &Race) -> Vec<usize> {
    let rules = race.terms.rules;
    let stride = race.keys.cycle().map_or(rules.stride(), |cycle| cycle.period) as usize;
    if race.terms.takes.is_some() && stride > MAX_ROW {
        return vec![10, 5];
    }
    if rules.limit as usize <= 6 * stride {
        return vec![stride];
    }
    (1..=(MAX_ROW / stride).max(1)).rev().map(|times| times * stride).collect()
}

fn in_view(rules: Rules, count: u32) -> RangeInclusive<u32> {
    if rules.limit <= MAX_WHOLE_TRACK {
        return 1..=rules.limit;
    }
    // The part in view spans whole tens, with room for the last turn and the next.
    let length = (2 * rules.max_take + 20).next_multiple_of(10);
    let latest = rules.limit.next_multiple_of(10).saturating_sub(length);
    let before = (count.saturating_sub(rules.max_take) / 10 * 10).min(latest);
    before + 1..=rules.limit.min(before + length)
}
