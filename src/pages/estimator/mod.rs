//! The estimator as a page: change a number, and the rating and its curve follow.

mod file;

use clap::{Args, Command, FromArgMatches};

use super::explain;
use super::form::{self, Form};
use crate::difficulty::level::{
    BITS, LevelRating, Parameter, curve, neighbours, no_keypad, offered_levels, reasons, score,
    verdict,
};
use crate::difficulty::{Skills, describe_chance};
use crate::engine::{
    Action, Address, Block, Context, Control, FieldKind, Flags, GameCommand, Key, Layout, Message,
    Pane, Params, Part, Report, Shape, Tile, Tone, View,
};
use crate::error::{Error, Result};
use crate::games::calc;
use crate::levels::{Entry, LevelArgs};
use crate::rules::calculator::{Level, Solver};
use crate::rules::formula::Goal;
use crate::text::numbers::{decimal, joined};

const ADD_BUTTONS: &str = "Add buttons of your own, such as +5 x2, to see if they solve it.";

const PURPOSE: &str = "Change the start, the target or the presses. The chart shows what the one \
                       that you changed last does to the difficulty.";

const SCORE: &str = "The score looks only at the three numbers. It is easy below 100, medium below \
                     10,000, and hard from there on.";

/// The flag in the address that asks for more than the quick search that follows each key.
const SEARCH: &str = "search";

fn form(values: &Flags, context: &Context) -> Form {
    let at_first = Flags::from_query("start=10&target=50&ops=3");
    let command = LevelArgs::augment_args(Command::new(""));
    Form::new(command, calc::LEVEL_FIELDS, &[values, &at_first], context)
}

/// Returns the level in the form, and any warning about its buttons.
fn read(values: &Flags, context: &Context) -> Result<(Entry, Option<String>)> {
    let matches = form(values, context).parse()?;
    let given = LevelArgs::from_arg_matches(&matches).map_err(Error::bad_input)?;
    Ok((Entry::unnamed(given.goal()?, given.keypad.keypad()?)?, given.keypad.warning()))
}

/// Returns the level without what is half typed: the last button, or else the fields that changed
/// last.
fn readable(mut values: Flags, context: &Context) -> Option<Entry> {
    let buttons = values.get("buttons").unwrap_or_default().into_owned();
    let fewer = values.clone().with("buttons", buttons.rsplit_once(' ').unwrap_or_default().0);
    let mut level = read(&values, context).or_else(|_| read(&fewer, context));
    while level.is_err() {
        let last = values.iter().next_back()?.0.to_owned();
        values.take(&last);
        level = read(&values, context);
    }
    level.ok().map(|(entry, _)| entry)
}

pub(super) fn view(values: Flags, context: &Context) -> Result<View> {
    let mut report = Report::default();
    let is_searching = values.get(SEARCH).is_some();
    let mut solver = if is_searching { Solver::within(&context.limits) } else { Solver::quick() };
    let given = read(&values, context);
    let mut submit = "play".to_owned();
    let mut side = Vec::new();
    if let Ok((Entry { goal, level: None, .. }, _)) = given {
        let levels = offered_levels(goal);
        if let Some(level) = levels.first() {
            submit = format!("play {}", keys(level));
        }
        side = offer(goal, &levels);
    }
    let mut refused_field = None;
    let mut message = match given.and_then(|it| rate(it, &mut solver, &mut report, context)) {
        Ok(message) => message,
        Err(error @ Error::Search(_)) if is_searching => {
            context.check_cancelled()?;
            return Err(error);
        }
        Err(Error::Search(_)) => {
            submit = SEARCH.to_owned();
            Tone::Normal.message("Enter searches further.").on_touch("Search looks further.")
        }
        Err(error) => {
            refused_field = error.faulty_flag();
            let refusal = Tone::Refusal.message(explain(&error, context));
            report.extend([refusal.clone()]);
            refusal
        }
    };
    if values.is_empty() {
        let by_keys = format!("{} The arrows change the numbers.", message.text);
        message = message.tone.message(by_keys).on_touch(message.text);
    }

    let mut form = form(&values, context);
    let mut plot = Report::default();
    if let Some(Entry { goal, level, .. }) = readable(values.clone(), context) {
        let keypad = level.as_ref().map(|level| level.keypad());
        for (parameter, field) in Parameter::ALL.into_iter().zip(&mut form.fields) {
            field.kind = FieldKind::Dial(neighbours(parameter, goal, keypad.is_some()));
        }
        let named = |name: &str| Parameter::ALL.into_iter().find(|it| it.name() == name);
        let last_changed = values.iter().rev().find_map(|(name, _)| named(name));
        let parameter = last_changed.unwrap_or(Parameter::Start);
        let name = super::errors::label(parameter.name()).to_lowercase();
        let curve = curve(parameter, &name, goal, keypad);
        if curve.points.iter().any(|point| point.value().is_some()) {
            plot.blocks.push(Block::Plot(curve));
        } else {
            let [first, last] = curve.labels;
            plot.aside(format!(
                "There is no chart: no solution was found with any {name} from {first} to {last}."
            ));
        }
    }
    side.insert(0, Part::Text(report));
    let has_buttons = values.get("buttons").is_some_and(|list| !list.trim().is_empty());
    let help = [PURPOSE, SCORE, if has_buttons { BITS } else { ADD_BUTTONS }];
    let mut help = help.map(|text| Tone::Normal.message(text)).to_vec();
    help.extend(form.help());
    Ok(View {
        address: Address::Estimator(values),
        title: "Difficulty estimator for calculator puzzles".to_owned(),
        game: Some(&calc::INFO),
        help,
        board: vec![Part::Fields(form.fields), Part::Text(plot)],
        side,
        layout: Layout::Reading { first: Pane::Board, current: Pane::Board },
        messages: vec![message],
        refused_field,
        controls: vec![Control::new(Key::Enter, &submit, Action::Submit)],
        ..View::default()
    })
}

fn play(level: &Level) -> Address {
    Address::play(GameCommand::new(calc::INFO.name, level.flags()))
}

fn keys(level: &Level) -> String {
    joined(level.keypad().buttons(), ", ")
}

fn offer(goal: Goal, levels: &[Level]) -> Vec<Part> {
    let tile = |(level, key): (&Level, char)| Tile {
        key: Some(key),
        ..Tile::button(keys(level), "", Action::Go(play(level)))
    };
    let add_buttons = Part::text(Tone::Aside.message(ADD_BUTTONS));
    if levels.is_empty() {
        return vec![Part::text(Tone::Normal.message(no_keypad(goal))), add_buttons];
    }
    vec![
        Part::text(Tone::Normal.message("Play it with one of these keypads:")),
        Part::grid(Shape::Buttons, levels.iter().zip(Key::free_letters()).map(tile)),
        add_buttons,
    ]
}

/// Writes the rating to `report`, and returns it in one sentence.
fn rate(
    (entry, warning): (Entry, Option<String>),
    solver: &mut Solver,
    report: &mut Report,
    context: &Context,
) -> Result<Message> {
    let goal = entry.goal;
    if entry.level.is_none() {
        report.heading(format!("Score: {}", score(goal)));
        report.say(reasons(goal).join(" "));
        return Ok(Tone::Normal.message(describe_change(None, goal)));
    }
    let rating = LevelRating::new(entry, true, solver);
    match &rating {
        Ok(rating) => {
            *report = verdict(rating, solver);
            let chance =
                rating.solution().and_then(|_| Skills::read(context).chance_at_level(rating));
            report
                .extend(chance.map(|chance| Tone::Normal.message(describe_chance("Your", chance))));
        }
        Err(_) => report.heading("A quick search cannot tell."),
    }
    report.extend(warning.map(|warning| Tone::Warning.message(warning)));
    report.gap();
    report.aside(BITS);
    report.aside(format!("The score, which ignores the buttons, is {}.", decimal(goal.score())));
    Ok(Tone::Normal.message(rating?.headline()))
}

pub(super) fn act(mut values: Flags, action: Action, context: &mut Context) -> Result<Address> {
    let before = read(&values, context).map(|(entry, _)| entry);
    if action != Action::Submit {
        values.take(SEARCH);
        values = form::edited(values, action)?;
        if let Ok((Entry { goal, level: None, .. }, _)) = read(&values, context) {
            context
                .say([Tone::Normal.message(describe_change(before.ok().map(|it| it.goal), goal))]);
        }
        return Ok(Address::Estimator(values));
    }
    let entry =
        before.map_err(|_| Error::illegal("The level must be mended before it can be played."))?;
    let Some(level) = entry.level else {
        let best = offered_levels(entry.goal).first().map(play);
        return best.ok_or_else(|| Error::illegal(ADD_BUTTONS));
    };
    if values.get(SEARCH).is_none() && Solver::quick().solve(&level).is_err() {
        return Ok(Address::Estimator(values.with(SEARCH, "")));
    }
    Ok(Address::play(GameCommand::new(calc::INFO.name, form(&values, context).flags())))
}

fn describe_change(before: Option<Goal>, now: Goal) -> String {
    let (score, band) = (decimal(now.score()), now.band().name());
    match before.filter(|before| decimal(before.score()) != score) {
        Some(before) => {
            let verb = if now.score() > before.score() { "rises" } else { "falls" };
            format!("The score {verb} from {} to {score} ({band}).", decimal(before.score()))
        }
        None => format!("The score is {score} ({band})."),
    }
}
