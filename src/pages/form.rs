//! Flags as a form. A game's options and the player's settings are such forms.

use std::any::TypeId;
use std::num::NonZeroU64;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::engine::{
    Action, Address, Context, Control, Field, FieldKind, FieldSpec, Flags, GameCommand, Key,
    MAX_VALUE_CHARS, Message, Palette, Part, Settings, Shape, Tile, Tone, View,
};
use crate::error::{Error, FlagFault, Result};
use crate::games::{self, Definition, GAMES, Variant};
use crate::text::names::player_key;
use crate::text::numbers::{self, counted};
use crate::text::{capitalized, sentence};

const ANY: &str = "any";
const NO: &str = "no";
const YES: &str = "yes";

/// The field that picks one of a game's variants.
const VARIANT: &str = "play";

/// This flag makes the player's page ask whether to take over the games without a name.
const TAKE_OVER: &str = "take-over";

const FIRST_PALETTE_NUMBER: u32 = 2;

const PLAYER_FIELDS: &[FieldSpec] = &[
    FieldSpec::new("player", "Your name", "Your scores are kept under it."),
    FieldSpec::new("no-save", "Play as a guest", "A guest's games are not saved."),
    FieldSpec {
        is_for_terminal: true,
        ..FieldSpec::new("review", "Print the review", "When you leave, after your last game.")
    },
];

pub struct Form {
    command: Command,
    pub fields: Vec<Field>,
}

impl Form {
    /// Each field holds its value in the first of `values` that has one.
    pub fn new(
        command: Command,
        specs: &[FieldSpec],
        values: &[&Flags],
        context: &Context,
    ) -> Self {
        let value_of = |name| values.iter().find_map(|it| it.get(name));
        let number = value_of(Palette::NUMBER)
            .and_then(|number| numbers::parse(&number, 0..=Palette::MAX_NUMBER).ok())
            .unwrap_or(FIRST_PALETTE_NUMBER);
        let mut fields = Vec::new();
        for spec in specs.iter().filter(|spec| is_available(spec, context)) {
            let arg = command.get_arguments().find(|arg| arg.get_long() == Some(spec.flag));
            let arg = arg.expect("a field names a flag of its command");
            let mut field = field(spec, arg, value_of(spec.flag).as_deref());
            field.palette = spec.palette.map(|palette| palette(&field.value, number));
            fields.push(field);
        }
        Self { command, fields }
    }

    /// What the fields stand for.
    pub fn flags(&self) -> Flags {
        let mut flags = Flags::default();
        for arg in self.command.get_arguments() {
            if let Some(field) = self.fields.iter().find(|it| Some(&*it.name) == arg.get_long()) {
                let value = if is_switch(arg) && field.value == YES { "" } else { &field.value };
                flags = flags.with_if(field.value.trim() != unset_value(arg), &field.name, value);
            }
        }
        flags
    }

    pub fn parse(&self) -> Result<ArgMatches> {
        self.flags().parse(self.command.clone())
    }

    pub fn help(&self) -> Vec<Message> {
        let how = "Move with the up and down arrows. Type a value, or change a choice with the \
                   left and right arrows.";
        let mut help = vec![Tone::Normal.message(how).keyboard_only()];
        for Field { label, about, palette, .. } in &self.fields {
            if about.is_empty() {
                continue;
            }
            let mut text = format!("{label}: {about}");
            if let Some(palette) = palette {
                text += &format!(" All kinds: {}", palette.offered.join(" "));
            }
            help.push(Tone::Item.message(text));
        }
        help
    }

    /// The fields over a button that submits them, as Enter does.
    fn view(self, address: Address, title: String, submit: &str) -> View {
        let button = Tile::button(capitalized(submit), "", Action::Submit);
        View {
            address,
            title,
            help: self.help(),
            board: vec![Part::Fields(self.fields), Part::grid(Shape::Buttons, [button])],
            controls: vec![Control::new(Key::Enter, submit, Action::Submit)],
            ..View::default()
        }
    }
}

/// The values of a form after an action that is not its `Submit`.
pub fn edited(values: Flags, action: Action) -> Result<Flags> {
    match action {
        Action::SetField { value, .. } if value.chars().count() > MAX_VALUE_CHARS => {
            Err(Error::illegal(format!("A field holds at most {MAX_VALUE_CHARS} characters.")))
        }
        Action::SetField { name, value } => Ok(values.with(&name, value)),
        _ => Ok(values),
    }
}

/// An error as a sentence for a page, which has fields where a command line has flags.
pub fn explain(error: &Error, context: &Context) -> String {
    sentence(&match error {
        Error::Flag { flag, fault, .. } => {
            let field = label(flag);
            match fault {
                FlagFault::Unknown => format!("this game has no setting called \"{flag:.40}\""),
                FlagFault::Missing => format!("{field} must be filled in"),
                FlagFault::BadValue(cause) => format!("{field}: {cause}"),
                FlagFault::Conflict(other) if other == flag => format!("{field} is given twice"),
                FlagFault::Conflict(other) => {
                    format!("{field} does not go with {}; clear one of them", label(other))
                }
            }
        }
        Error::Unclear(advice) => format!("{advice}, or press {}.", Key::HELP),
        Error::Search(_) if context.host.is_browser => format!(
            "that takes a search of more than {} positions, which is the limit in a browser",
            context.limits.max_positions
        ),
        other => other.to_string(),
    })
}

/// What a page calls a flag.
pub(super) fn label(flag: &str) -> String {
    let variants = GAMES.iter().flat_map(|game| game.variants);
    let mut specs = variants.flat_map(|variant| variant.fields).chain(PLAYER_FIELDS);
    match specs.find(|spec| spec.flag == flag) {
        Some(spec) => spec.label.to_owned(),
        None => capitalized(&flag.replace('-', " ")),
    }
}

fn is_available(spec: &FieldSpec, context: &Context) -> bool {
    !(context.host.is_browser && spec.is_for_terminal)
}

/// The form of the variant that the values name, or else of the one that most of them belong to.
/// Gives the flags that the variant sets by itself too.
fn options_form(game: &Definition, values: &Flags, context: &Context) -> (Form, Flags) {
    let is_offered = |it: &&Variant| it.fields.iter().all(|spec| is_available(spec, context));
    let variants: Vec<_> = game.variants.iter().filter(is_offered).collect();
    let named = variants.iter().find(|it| values.get(VARIANT).as_deref() == Some(it.label));
    let nearest = variants.iter().min_by_key(|variant| misfits(variant, values));
    let variant = named.or(nearest).expect("a game has a variant");

    let mut own = Flags::from_query(variant.flags);
    let mut form = Form::new(game.subcommand(), variant.fields, &[values, &own], context);
    let choice = Field {
        name: VARIANT.to_owned(),
        label: "Game".to_owned(),
        about: variant.about.to_owned(),
        kind: FieldKind::Choice(variants.iter().map(|it| it.label.to_owned()).collect()),
        value: variant.label.to_owned(),
        placeholder: String::new(),
        palette: None,
    };
    for field in &mut form.fields {
        // Without its default, the variant would be another.
        if let (Some(_), FieldKind::Choice(choices)) = (own.take(&field.name), &mut field.kind) {
            choices.retain(|choice| choice != ANY);
        }
    }
    form.fields.insert(0, choice);
    (form, own)
}

/// How many of the values the variant has no place for.
fn misfits(variant: &Variant, values: &Flags) -> usize {
    let own = Flags::from_query(variant.flags);
    let has_field = |name| variant.fields.iter().any(|spec| spec.flag == name);
    values
        .iter()
        .filter(|(name, value)| !has_field(*name) && own.get(name).as_ref() != Some(value))
        .count()
}

pub(super) fn options(command: GameCommand, context: &Context) -> Result<View> {
    let game = games::named(&command.game).map_err(|_| Error::NotFound("page"))?;
    let (form, _) = options_form(game, &command.flags, context);
    let view =
        form.view(Address::Options(command), format!("{}: options", game.info.title), "play");
    Ok(View { game: Some(game.info), ..view })
}

pub(super) fn act_on_options(
    command: GameCommand,
    action: Action,
    context: &Context,
) -> Result<Address> {
    let GameCommand { game, flags } = command;
    if action != Action::Submit {
        return Ok(Address::Options(GameCommand { game, flags: edited(flags, action)? }));
    }
    let (form, own) = options_form(games::named(&game)?, &flags, context);
    Ok(Address::play(GameCommand { game, flags: own.and(&form.flags()) }))
}

/// One player's choice not to save is not passed on to the next.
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
    let mut form = Form::new(command, PLAYER_FIELDS, &[values, &present], context);
    form.fields[0].placeholder.clone_from(&context.host.login);
    form
}

pub(super) fn player(values: Flags, starts_unsaved: bool, context: &Context) -> View {
    if let Some(count) = context.unnamed_games().filter(|_| values.get(TAKE_OVER).is_some()) {
        return take_over_question(values, count, context);
    }
    let form = settings_form(&values, starts_unsaved, context);
    let mut view = form.view(Address::Player(values), "Player".to_owned(), "done");
    view.board.extend(take_over(context));
    view
}

/// Offers the player the games that were played without a name, if there are any.
pub(super) fn take_over(context: &Context) -> Option<Part> {
    let label = format!("Take over {} without a name", counted(context.unnamed_games()?, "game"));
    let ask = Action::Go(Address::Player(Flags::default().with(TAKE_OVER, "")));
    Some(Part::grid(
        Shape::Buttons,
        [Tile::button(label, "If they are yours. It asks first.", ask)],
    ))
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

pub(super) fn act_on_player(
    values: Flags,
    action: Action,
    starts_unsaved: bool,
    context: &mut Context,
) -> Result<Address> {
    if action != Action::Submit {
        return Ok(Address::Player(edited(values, action)?));
    }
    let matches = settings_form(&values, starts_unsaved, context).parse()?;
    let was_unsaved = context.settings.player.no_save;
    context.settings = Settings::from_arg_matches(&matches).map_err(Error::bad_input)?;
    let saving = match (was_unsaved, context.settings.player.no_save) {
        (_, true) => " Your games are not saved.",
        (true, false) => " Your games are saved.",
        (false, false) => "",
    };
    context.say([Tone::Normal.message(format!("Hello, {}!{saving}", context.player()))]);
    Ok(Address::Home)
}

fn is_switch(arg: &Arg) -> bool {
    !arg.get_action().takes_values()
}

/// Only such a field gets a phone's pad for numbers, which has no minus and no comma.
fn takes_one_unsigned_number(arg: &Arg) -> bool {
    let unsigned = [
        TypeId::of::<u8>(),
        TypeId::of::<u32>(),
        TypeId::of::<u64>(),
        TypeId::of::<usize>(),
        TypeId::of::<NonZeroU64>(),
    ];
    let parsed = arg.get_value_parser().type_id();
    unsigned.iter().any(|id| parsed == *id) && arg.get_value_delimiter().is_none()
}

fn default_value(arg: &Arg) -> Option<String> {
    arg.get_default_values().first().map(|value| value.to_string_lossy().into_owned())
}

/// What a field holds when its flag is not given.
fn unset_value(arg: &Arg) -> String {
    if is_switch(arg) {
        NO.to_owned()
    } else if arg.get_possible_values().is_empty() {
        String::new()
    } else {
        default_value(arg).unwrap_or_else(|| ANY.to_owned())
    }
}

fn field(spec: &FieldSpec, arg: &Arg, value: Option<&str>) -> Field {
    let value = match value {
        Some("") if is_switch(arg) => YES.to_owned(),
        value => value.map_or_else(|| unset_value(arg), str::to_owned),
    };
    let possible = if is_switch(arg) { Vec::new() } else { arg.get_possible_values() };
    let mut choices: Vec<_> = possible.iter().map(|it| it.get_name().to_owned()).collect();
    if is_switch(arg) {
        choices.push(YES.to_owned());
    }
    let kind = if choices.is_empty() {
        if takes_one_unsigned_number(arg) { FieldKind::Number } else { FieldKind::Text }
    } else {
        // An address may hold any value, which is refused only when the form is sent.
        for other in [unset_value(arg), value.clone()] {
            if !choices.contains(&other) {
                choices.insert(0, other);
            }
        }
        FieldKind::Choice(choices)
    };
    let meaning = possible.iter().find(|it| it.get_name() == value).and_then(|it| it.get_help());
    Field {
        name: spec.flag.to_owned(),
        label: spec.label.to_owned(),
        about: meaning.map_or(spec.about.to_owned(), |meaning| format!("{meaning}.")),
        palette: None,
        kind,
        value,
        placeholder: default_value(arg).unwrap_or_else(|| spec.placeholder.to_owned()),
    }
}
