//! What to give `--columns`, for a file whose titles are not known.

use super::kind::ColumnKind;
use crate::rules::countdown::Round;
use crate::text::cards::{self, Numbers};
use crate::text::puzzle;

/// Stands for a title that the reader must fill in.
const UNKNOWN: &str = "TITLE";

/// Columns with these titles hold numbers that are no part of a puzzle.
const COUNTERS: [&str; 10] =
    ["#", "id", "no", "nr", "number", "index", "level", "rank", "order", "date"];

const MAX_TITLE_CHARS: usize = 60;

/// Returns the pairs that would name the `missing` columns, and after them any that would make this a
/// file of hands. `spare` has the title and a sample of each column that is free. A title is named only if
/// no other could be meant.
pub fn examples(
    missing: &[ColumnKind],
    spare: &[(&str, &str)],
    has_target: bool,
) -> Vec<Vec<(ColumnKind, String)>> {
    let target = has_target.then_some(*Round::ANY_TARGET.end());
    let is_hand = |sample: &str| {
        cards::words(sample).len() > 1
            && puzzle::number(sample).is_err()
            && Numbers::read(sample, target).is_ok()
    };
    let may_be_hands = missing.contains(&ColumnKind::Start) && missing.contains(&ColumnKind::Ops);
    let hands = vec![(ColumnKind::Numbers, only_title(spare, is_hand))];
    let is_figure = |(title, sample): &&(&str, &str)| {
        !title.is_empty() && !is_counter(title) && puzzle::number(sample).is_ok()
    };
    let figures = spare.iter().filter(is_figure).count();
    // With a column to spare for each that a level lacks, a list of numbers may be its buttons.
    if let Some((_, hand)) = spare.iter().find(|(_, sample)| is_hand(sample))
        && may_be_hands
        && figures < missing.len()
    {
        let may_have_target = !has_target && figures > 0 && cards::hand(hand).is_err();
        let target = may_have_target.then(|| (ColumnKind::Target, UNKNOWN.to_owned()));
        return vec![hands.into_iter().chain(target).collect()];
    }
    let hands = vec![(ColumnKind::Numbers, UNKNOWN.to_owned())];
    let levels = match missing {
        [kind] => vec![(*kind, only_title(spare, |sample| puzzle::number(sample).is_ok()))],
        _ => missing.iter().map(|&kind| (kind, UNKNOWN.to_owned())).collect(),
    };
    [levels].into_iter().chain(may_be_hands.then_some(hands)).collect()
}

/// Returns the title of the one column whose sample fits, if it could be meant and the flag can spell it.
fn only_title(spare: &[(&str, &str)], fits: impl Fn(&str) -> bool) -> String {
    let can_be_named = |title: &str| {
        (1..=MAX_TITLE_CHARS).contains(&title.chars().count())
            && !is_counter(title)
            && !title.contains(|c: char| c == '=' || c.is_control())
            && spare.iter().filter(|(other, _)| *other == title).count() == 1
    };
    match spare.iter().filter(|(_, sample)| fits(sample)).collect::<Vec<_>>()[..] {
        [(title, _)] if can_be_named(title) => title,
        _ => UNKNOWN,
    }
    .to_owned()
}

fn is_counter(title: &str) -> bool {
    COUNTERS.iter().any(|it| it.eq_ignore_ascii_case(title.trim_end_matches('.')))
}
