//! The card that ends a game: what there is to celebrate, one fact, and the player's streaks.

use super::calendar::{Calendar, describe_streak};
use super::scores::tally::Tally;
use super::today::Day;
use crate::engine::{
    Attempt, Context, Item, Message, Only, Outcome, Query, Seed, Session, Source, Summary, Tone,
};
use crate::games::Rating;
use crate::games::daily::is_daily;
use crate::rules::Limits;

/// The end of a game must not wait for a long search. A move that needs one gets a blank mark.
const MAX_POSITIONS: usize = 100_000;

/// Returns the result card, once the game is over.
pub(super) fn summarize(session: &Session, context: &Context) -> Option<Summary> {
    let attempt = &session.attempt;
    let outcome = attempt.outcome?;
    // A personal best is news enough, and after help a comparison would flatter.
    let has_fact =
        session.may_show_answer() && !session.is_personal_best && attempt.help().is_none();
    let mut badges = Vec::from_iter(context.given_name().map(str::to_owned));
    if session.is_stored && context.round.is_none() && !context.is_guest() {
        badges.extend(win_streak(attempt, context));
        badges.extend(day_streak(attempt, context));
    }
    // A pupil's card is about the round alone.
    if context.round.is_none() {
        badges.extend(Rating::describe_move(attempt, context));
    }
    Some(Summary {
        outcome,
        fact: has_fact.then(|| session.game.remark()).flatten(),
        badges,
        to_share: (!session.is_unrecorded).then(|| to_share(attempt)).flatten(),
    })
}

/// Announces the chapter or the day that this attempt has finished, if it has.
pub(super) fn milestone(attempt: &Attempt, context: &Context) -> Option<Message> {
    let text = match (&attempt.puzzle.source, attempt.puzzle.date()) {
        (Source::Pack(..), _) => {
            format!("Chapter finished: {}!", finished_chapter(attempt, context)?)
        }
        (_, Some(date)) if Day::read(date, context).is_finished_by(attempt.id) => {
            "That is all of the day's games!".to_owned()
        }
        _ => return None,
    };
    Some(Tone::Won.message(text))
}

/// Returns the chapter's title, if this was the first win at its last unsolved puzzle.
fn finished_chapter<'a>(attempt: &'a Attempt, context: &Context) -> Option<&'a str> {
    let Source::Pack(pack, item) = &attempt.puzzle.source else { return None };
    if attempt.outcome != Some(Outcome::Won) || item.chapter.is_empty() {
        return None;
    }
    let items: Vec<_> = pack.around(item.number).collect();
    let mut chapters = items.chunk_by(|a, b| a.chapter == b.chapter);
    let chapter = chapters.find(|chapter| chapter.iter().any(|it| it.number == item.number))?;
    let is_finished = if attempt.puzzle.is_assigned() {
        let records = context.records(pack);
        let win = |item: &Item| {
            let record = Some(&records[item.number - 1]).filter(|record| record.is_solved())?;
            Some(record.attempts.last()?.id)
        };
        let wins: Vec<_> = chapter.iter().map(win).collect::<Option<_>>()?;
        context.attempts_at(pack).iter().rfind(|it| wins.contains(&it.id))?.id == attempt.id
    } else {
        let wins = |item: &Item| {
            let setup = item.setup();
            let query = Query { setup: setup.as_ref(), ..context.own_attempts() }.only(Only::Won);
            setup.as_ref().map(|_| context.history.sample(query, 2).len())
        };
        wins(item) == Some(1) && chapter.iter().all(|item| wins(item) != Some(0))
    };
    is_finished.then_some(&item.chapter)
}

/// Words the wins in a row on the game's board, if this one made them two or more.
fn win_streak(attempt: &Attempt, context: &Context) -> Option<String> {
    let puzzle = &attempt.puzzle;
    if puzzle.is_assigned() || is_daily(&puzzle.command()) || attempt.unranked().is_some() {
        return None;
    }
    let query = Query { game: Some(puzzle.info().name), ..context.own_attempts() };
    let wins = Tally::read(&context.history, query).ok()?.streak(&puzzle.board(), &attempt.player);
    (wins >= 2).then(|| format!("{wins} wins in a row"))
}

/// Words the streak of days, if this game is one that keeps it.
fn day_streak(Attempt { puzzle, .. }: &Attempt, context: &Context) -> Option<String> {
    let keeps_it = matches!(puzzle.seed, Some(Seed::Daily(_))) && is_daily(&puzzle.command());
    keeps_it.then(|| describe_streak(Calendar::read_streak(context).streak()))?
}

fn to_share(attempt: &Attempt) -> Option<String> {
    // A pupil might send such a text in place of the pack's code.
    if attempt.puzzle.is_assigned() {
        return None;
    }
    let story = attempt.story(&Limits::new(MAX_POSITIONS))?;
    let game = match attempt.puzzle.seed {
        Some(Seed::Chosen(number)) => format!("{}, game {number}", attempt.puzzle.title()),
        _ => attempt.puzzle.title(),
    };
    Some(format!("numgames: {game}\n{story}"))
}
