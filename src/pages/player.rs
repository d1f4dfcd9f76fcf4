//! The page on which a player gives their name, and says what is saved.

use super::form::{Form, YES, edited};
use crate::engine::{
    Action, Address, Context, Control, FieldSpec, Flags, Key, Part, Settings, Shape, Tile, Tone,
    View,
};
use crate::error::{Error, Result};
use crate::text::names::{folded, player_key};
use crate::text::numbers::counted;
use clap::{Args, Command, FromArgMatches};

/// This flag makes the player's page ask whether to take over the games without a name.
const TAKE_OVER: &str = "take-over";

/// Beyond this many players, a name must be typed.
const MAX_LISTED: usize = 40;

pub(super) const FIELDS: &[FieldSpec] = &[
    FieldSpec::new("player", "Your name", "Your scores are kept under it."),
    FieldSpec::new("no-save", "Play as a guest", "A guest's games are not saved."),
    FieldSpec {
        is_for_terminal: true,
        ..FieldSpec::new("review", "Print the review", "When you leave, after your last game.")
    },
];

pub(super) fn view(values: Flags, starts_unsaved: bool, context: &Context) -> View {
    if let Some(count) = context.unnamed_games().filter(|_| values.get(TAKE_OVER).is_some()) {
        return take_over_question(values, count, context);
    }
    let form = settings_form(&values, starts_unsaved, context);
    let mut view = form.view(Address::Player(values), "Who is playing?".to_owned(), "done");
    let others = other_players(context);
    if !others.is_empty() {
        view.board
            .insert(0, Part::text(Tone::Normal.message("Pick a player, or type a new name.")));
        view.board.insert(1, Part::grid(Shape::Buttons, others));
    }
    view.board.extend(take_over(context).map(|tile| Part::grid(Shape::Buttons, [tile])));
    view
}

/// Returns the names of the others who have played here, in the order of the alphabet.
pub(super) fn other_names(context: &Context) -> Vec<String> {
    let mut names = context.history.players();
    names.retain(|name| {
        !context.is_own(name) && (is_login(name, context) || !context.is_unnamed(name))
    });
    names.sort_by_cached_key(|name| folded(name));
    names.truncate(MAX_LISTED);
    names
}

fn is_login(name: &str, context: &Context) -> bool {
    player_key(name) == player_key(&context.host.login)
}

/// Returns a tile for each of the others who have played here. It sends the name as a line.
fn other_players(context: &Context) -> Vec<Tile> {
    let tile = |name: &String| {
        let line = if is_login(name, context) { String::new() } else { name.clone() };
        Tile::button(context.display_name(name), "", Action::Line(line))
    };
    other_names(context).iter().map(tile).collect()
}

pub(super) fn act(
    values: Flags,
    action: Action,
    starts_unsaved: bool,
    context: &mut Context,
) -> Result<Address> {
    let values = match action {
        Action::Submit => values,
        Action::Line(name) => Flags::default().with("player", name),
        _ => return Ok(Address::Player(edited(values, action)?)),
    };
    let matches = settings_form(&values, starts_unsaved, context).parse()?;
    let had_unnamed_games =
        context.given_name().is_none() && context.history.has(context.own_attempts());
    let was_unsaved = context.settings.player.no_save;
    context.settings = Settings::from_arg_matches(&matches).map_err(Error::bad_input)?;
    let saving = match (was_unsaved, context.settings.player.no_save) {
        (_, true) => " Your games are not saved.",
        (true, false) => " Your games are saved.",
        (false, false) => "",
    };
    let name = context.given_name().map(|name| format!(", {name}")).unwrap_or_default();
    let is_left_behind = had_unnamed_games && !name.is_empty() && context.unnamed_games().is_none();
    let earlier = if is_left_behind { " The games so far stay under \"No name\"." } else { "" };
    context.say([Tone::Normal.message(format!("Hello{name}!{saving}{earlier}"))]);
    Ok(Address::Home)
}

/// Makes the form. One player's choice not to save is not passed on to the next.
fn settings_form(values: &Flags, starts_unsaved: bool, context: &Context) -> Form {
    let Settings { review, player } = &context.settings;
    let is_another = values.get("player").is_some_and(|name| {
        let name = if name.trim().is_empty() { &*context.host.login } else { &name };
        player_key(name) != player_key(context.player())
    });
    let no_save = if is_another { starts_unsaved } else { player.no_save };
    let present = Flags::default()
        .with("player", player.name.as_deref().unwrap_or_default())
        .with_if(no_save, "no-save", YES)
        .with_if(*review, "review", YES);
    let command = Settings::augment_args(Command::new(""));
    let mut form = Form::new(command, FIELDS, &[values, &present], context);
    if context.host.is_login_chosen {
        form.fields[0].placeholder.clone_from(&context.host.login);
    }
    form
}

/// Offers the player the games that were played without a name, if there are any.
pub(super) fn take_over(context: &Context) -> Option<Tile> {
    let games = counted(context.unnamed_games()?, "game");
    let ask = Action::Go(Address::Player(Flags::default().with(TAKE_OVER, "")));
    Some(Tile::button("Are these yours?", &format!("Take over {games} without a name."), ask))
}

fn take_over_question(values: Flags, count: usize, context: &Context) -> View {
    let (games, player) = (counted(count, "game"), context.player().trim());
    let question =
        format!("Give {player} the {games} played without a name? This cannot be undone.");
    View {
        address: Address::Player(values),
        title: "Player".to_owned(),
        board: vec![Part::text(Tone::Heading.message(question))],
        controls: vec![
            Control::new(Key::Char('y'), "yes, take them over", Action::TakeOver),
            Control::new(Key::Char('n'), "no", Action::Go(Address::Home)),
        ],
        ..View::default()
    }
}
