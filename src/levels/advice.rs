//! What to give `--columns`, for a file whose titles are not known.

use super::kind::ColumnKind;
use crate::rules::countdown::Round;
use crate::text::cards::{self, Numbers};
use crate::text::puzzle;

/// Stands for a title that the reader must fill in.
const UNKNOWN: &str = "TITLE";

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
    if may_be_hands && spare.iter().any(|(_, sample)| is_hand(sample)) {
        return vec![hands];
    }
    let levels = match missing {
        [kind] => vec![(*kind, only_title(spare, |sample| puzzle::number(sample).is_ok()))],
        _ => missing.iter().map(|&kind| (kind, UNKNOWN.to_owned())).collect(),
    };
    [levels].into_iter().chain(may_be_hands.then_some(hands)).collect()
}

/// Returns the title of the one column whose sample fits, if the flag can spell it.
fn only_title(spare: &[(&str, &str)], fits: impl Fn(&str) -> bool) -> String {
    let can_be_spelled = |title: &str| {
        (1..=MAX_TITLE_CHARS).contains(&title.chars().count())
            && !title.contains(|c: char| c == '=' || c.is_control())
            && spare.iter().filter(|(other, _)| *other == title).count() == 1
    };
    match spare.iter().filter(|(_, sample)| fits(sample)).collect::<Vec<_>>()[..] {
        [(title, _)] if can_be_spelled(title) => title,
        _ => UNKNOWN,
    }
    .to_owned()
}
