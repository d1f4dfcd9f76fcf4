//! Flags as a form, so that whatever a command line can set can be set without one. A game's
//! options and the player's settings are such forms.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::engine::{
    Action, Address, Context, Control, Field, FieldKind, Flags, Key, Launch, MAX_VALUE_CHARS,
    Message, Part, Settings, Shape, Tile, Tone, View,
};
use crate::error::{Error, FlagFault, Result};
use crate::games;
use crate::text::names::player_key;
use crate::text::{capitalized, sentence};

const NO: &str = "no";
const YES: &str = "yes";

/// A browser can name no file, and leaves no review in a terminal.
const ONLY_AT_A_TERMINAL: [&str; 2] = ["file", "review"];

pub struct Form {
    command: Command,
    pub fields: Vec<Field>,
}

impl Form {
    /// Each field holds its value in the first of `values` that has one.
    pub fn new(command: Command, values: &[&Flags], context: &Context) -> Self {
        let mut fields = Vec::new();
        for arg in command.get_arguments() {
            let name = arg.get_long().unwrap_or_default();
            if !(context.is_remote() && ONLY_AT_A_TERMINAL.contains(&name)) {
                fields.push(field(arg, values.iter().find_map(|it| it.get(name)).as_deref()));
            }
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
                   left and right arrows. Leave empty what you do not need.";
        let about = |field: &Field| Tone::Item.message(format!("{}: {}", field.label, field.about));
        [Tone::Normal.message(how)].into_iter().chain(self.fields.iter().map(about)).collect()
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
                FlagFault::Missing => format!("{field} is needed too"),
                FlagFault::BadValue(cause) => format!("{field}: {cause}"),
                FlagFault::Conflict(other) if other == flag => format!("{field} is given twice"),
                FlagFault::Conflict(other) => {
                    format!("{field} does not go with {}; clear one of them", label(other))
                }
            }
        }
        Error::Unclear(advice) => format!("{advice}, or press {}.", Key::HELP),
        Error::Search(_) if context.is_remote() => format!(
            "that takes a search of more than {} positions, which is the limit in a browser. The \
             terminal searches further",
            context.limits.max_positions
        ),
        other => other.to_string(),
    })
}

/// What a page calls a flag.
fn label(flag: &str) -> String {
    capitalized(&flag.replace('-', " "))
}

pub(super) fn options(launch: Launch, context: &Context) -> Result<View> {
    let game = games::named(&launch.game).map_err(|_| Error::NotFound("page"))?;
    let form = Form::new(game.command(), &[&launch.flags], context);
    Ok(form.view(Address::Options(launch), format!("{}: options", game.title), "play"))
}

pub(super) fn act_on_options(launch: Launch, action: Action, context: &Context) -> Result<Address> {
    let Launch { game, flags } = launch;
    if action != Action::Submit {
        return Ok(Address::Options(Launch { game, flags: edited(flags, action)? }));
    }
    let flags = Form::new(games::named(&game)?.command(), &[&flags], context).flags();
    Ok(Address::play(Launch { game, flags }))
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
    let mut form =
        Form::new(Settings::augment_args(Command::new("")), &[values, &present], context);
    form.fields[0].placeholder.clone_from(&context.host.login);
    form
}

pub(super) fn player(values: Flags, starts_unsaved: bool, context: &Context) -> View {
    settings_form(&values, starts_unsaved, context).view(
        Address::Player(values),
        "Player".to_owned(),
        "done",
    )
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
        default_value(arg).unwrap_or_else(|| "any".to_owned())
    }
}

fn field(arg: &Arg, value: Option<&str>) -> Field {
    let value = match value {
        Some("") if is_switch(arg) => YES.to_owned(),
        value => value.map_or_else(|| unset_value(arg), str::to_owned),
    };
    let possible = if is_switch(arg) { Vec::new() } else { arg.get_possible_values() };
    let mut choices: Vec<_> = possible.iter().map(|it| it.get_name().to_owned()).collect();
    choices.extend(is_switch(arg).then(|| YES.to_owned()));
    // The help calls a number by one letter, as in `--max N`.
    let is_number = arg.get_value_names().is_some_and(|names| names[0].len() == 1);
    let kind = if choices.is_empty() {
        if is_number { FieldKind::Number } else { FieldKind::Text }
    } else {
        // An address may hold any value, which is refused only when the form is sent.
        for other in [unset_value(arg), value.clone()] {
            if !choices.contains(&other) {
                choices.insert(0, other);
            }
        }
        FieldKind::Choice(choices)
    };
    let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let (about, stated_default) = help.split_once(" [default: ").unwrap_or((&help, ""));
    let meaning = possible.iter().find(|it| it.get_name() == value).and_then(|it| it.get_help());
    let name = arg.get_long().unwrap_or_default();
    Field {
        name: name.to_owned(),
        label: label(name),
        about: format!("{}.", meaning.map_or(about.to_owned(), ToString::to_string)),
        kind,
        value,
        placeholder: default_value(arg)
            .unwrap_or_else(|| stated_default.trim_end_matches(']').to_owned()),
    }
}
