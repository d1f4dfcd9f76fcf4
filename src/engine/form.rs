//! Flags as a form, so that whatever a command line can set can be set without one.

use std::error::Error as _;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgMatches, Command};

use super::{
    Action, Control, Field, FieldKind, Illegal, Key, Message, Part, Shape, Tile, Tone, View,
};
use crate::error::{Error, Result};
use crate::text::capitalized;

pub const MAX_VALUE_CHARS: usize = 1000;
const SWITCH: [&str; 2] = ["no", "yes"];

pub struct Form {
    command: Command,
    /// One for each of the command's arguments that is shown.
    fields: Vec<Field>,
}

impl Form {
    /// The flags with the `hidden` ids cannot be set.
    pub fn new(command: Command, hidden: &[&str]) -> Self {
        let hide =
            |arg: Arg| if hidden.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg };
        let command = command.mut_args(hide);
        let mut form = Self { fields: shown(&command).map(field).collect(), command };
        let abouts: Vec<_> = form.fields.iter().map(|field| form.relabel(&field.about)).collect();
        form.fields.iter_mut().zip(abouts).for_each(|(field, about)| field.about = about);
        form
    }

    pub fn set(&mut self, index: usize, value: String) -> Result<(), Illegal> {
        if value.chars().count() > MAX_VALUE_CHARS {
            return Err(Illegal(format!("A field holds at most {MAX_VALUE_CHARS} characters.")));
        }
        if let Some(field) = self.fields.get_mut(index) {
            field.value = value;
        }
        Ok(())
    }

    pub fn fill(&mut self, long: &str, value: String, placeholder: String) {
        let mut fields = shown(&self.command).zip(&mut self.fields);
        if let Some((_, field)) = fields.find(|(arg, _)| arg.get_long() == Some(long)) {
            (field.value, field.placeholder) = (value, placeholder);
        }
    }

    pub(super) fn fill_switch(&mut self, long: &str, is_on: bool) {
        self.fill(long, SWITCH[usize::from(is_on)].to_owned(), String::new());
    }

    /// Makes a dial of a field.
    pub fn set_neighbours(&mut self, index: usize, neighbours: [Option<String>; 2]) {
        self.fields[index].kind = FieldKind::Dial(neighbours);
    }

    pub fn help(&self) -> Vec<Message> {
        let how = "Move with the up and down arrows. Type a value, or change a choice with the \
                   left and right arrows. Leave empty what you do not need.";
        let about = |field: &Field| Tone::Item.message(format!("{}: {}", field.label, field.about));
        [Tone::Normal.message(how)].into_iter().chain(self.fields.iter().map(about)).collect()
    }

    pub fn fields(&self) -> Vec<Field> {
        let fields = shown(&self.command).zip(&self.fields).map(|(arg, field)| {
            let choices = arg.get_possible_values();
            let meaning =
                choices.iter().find(|it| it.get_name() == field.value).and_then(|it| it.get_help());
            let about =
                meaning.map_or_else(|| field.about.clone(), |meaning| format!("{meaning}."));
            Field { about, ..field.clone() }
        });
        fields.collect()
    }

    /// The fields over a button that submits them, as Enter does.
    pub fn view(&self, title: impl ToString, submit: &'static str) -> View {
        let button = Tile::button(capitalized(submit), "", Action::Submit);
        View {
            title: title.to_string(),
            board: vec![Part::Fields(self.fields()), Part::grid(Shape::Buttons, [button])],
            controls: vec![Control::new(Key::Enter, submit, Action::Submit)],
            ..View::default()
        }
    }

    /// The command line that the fields stand for.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        let fields = shown(&self.command).zip(&self.fields);
        fields.filter(|(arg, field)| field.value.trim() != unset_value(arg)).map(|(arg, field)| {
            match arg.get_action().takes_values() {
                true => format!("{}={}", flag(arg), field.value),
                false => flag(arg),
            }
        })
    }

    pub fn parse(&self) -> Result<ArgMatches> {
        let matches = self.command.clone().no_binary_name(true).try_get_matches_from(self.flags());
        matches.map_err(|error| self.reword(Error::BadInput(explain(&error))))
    }

    /// An error that was written for the command line, in the words of this form.
    pub fn reword(&self, error: Error) -> Error {
        match error {
            Error::BadInput(text) => Error::BadInput(self.relabel(&text)),
            other => other,
        }
    }

    /// The text with the label of each field in place of its flag.
    pub fn relabel(&self, text: &str) -> String {
        let mut names: Vec<_> = shown(&self.command).map(flag).zip(&self.fields).collect();
        // The longest first, since one flag may be the start of another.
        names.sort_by_key(|(flag, _)| std::cmp::Reverse(flag.len()));
        names.iter().fold(text.to_owned(), |text, (flag, field)| text.replace(flag, &field.label))
    }
}

fn shown(command: &Command) -> impl Iterator<Item = &Arg> {
    command.get_arguments().filter(|arg| !arg.is_hide_set())
}

fn flag(arg: &Arg) -> String {
    format!("--{}", arg.get_long().unwrap_or_default())
}

fn default_value(arg: &Arg) -> Option<String> {
    arg.get_default_values().first().map(|value| value.to_string_lossy().into_owned())
}

fn choices(arg: &Arg) -> Vec<String> {
    if !arg.get_action().takes_values() {
        return SWITCH.map(String::from).into();
    }
    arg.get_possible_values().iter().map(|value| value.get_name().to_owned()).collect()
}

/// What a field holds when its flag is not given.
fn unset_value(arg: &Arg) -> String {
    match arg.get_action().takes_values() {
        false => SWITCH[0].to_owned(),
        true if choices(arg).is_empty() => String::new(),
        true => default_value(arg).unwrap_or_else(|| "any".to_owned()),
    }
}

fn field(arg: &Arg) -> Field {
    let (value, mut choices) = (unset_value(arg), choices(arg));
    // The help calls a number by one letter, as in `--max N`.
    let is_number = arg.get_value_names().is_some_and(|names| names[0].len() == 1);
    let kind = if !choices.is_empty() {
        if !choices.contains(&value) {
            choices.insert(0, value.clone());
        }
        FieldKind::Choice(choices)
    } else if is_number {
        FieldKind::Number
    } else {
        FieldKind::Text
    };
    let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    let (about, stated_default) = help.split_once(" [default: ").unwrap_or((&help, ""));
    Field {
        label: capitalized(&arg.get_long().unwrap_or_default().replace('-', " ")),
        about: format!("{about}."),
        kind,
        value,
        placeholder: default_value(arg)
            .unwrap_or_else(|| stated_default.trim_end_matches(']').to_owned()),
    }
}

/// clap's own text is laid out for a command line, with a usage block.
fn explain(error: &clap::Error) -> String {
    let first_flag = |kind| {
        let args = error.get(kind).map(ToString::to_string).unwrap_or_default();
        args.split([' ', ',']).next().unwrap_or_default().to_owned()
    };
    let flag = first_flag(ContextKind::InvalidArg);
    match (error.kind(), error.source()) {
        (_, Some(cause)) => format!("{flag}: {cause}"),
        (ErrorKind::ArgumentConflict, _) => {
            format!(
                "{flag} does not go with {}; clear one of them",
                first_flag(ContextKind::PriorArg)
            )
        }
        (ErrorKind::MissingRequiredArgument, _) => format!("{flag} is needed too"),
        (kind, _) => format!("{flag}: {kind}"),
    }
}
