//! Flags as a form. A game's options and the player's settings are such forms.

use std::any::TypeId;
use std::num::NonZeroU64;

use clap::{Arg, ArgMatches, Command};

use crate::engine::{
    Action, Address, Context, Control, Field, FieldKind, FieldSpec, Flags, Key, MAX_VALUE_CHARS,
    Message, Palette, Part, Shape, Tile, Tone, View,
};
use crate::error::{Error, Result};
use crate::text::capitalized;
use crate::text::numbers;

pub(super) const ANY: &str = "any";
const NO: &str = "no";
pub(super) const YES: &str = "yes";

const FIRST_PALETTE_NUMBER: u32 = 2;

pub struct Form {
    command: Command,
    pub fields: Vec<Field>,
}

impl Form {
    /// Makes a form in which each field holds its value in the first of `values` that has one.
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

    /// Returns the flags that the fields stand for.
    pub fn flags(&self) -> Flags {
        let mut flags = Flags::default();
        // Of two bad fields, the one that is listed first is refused.
        let mut args: Vec<_> = self.command.get_arguments().collect();
        args.sort_by_key(|arg| arg.get_display_order());
        for arg in args {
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

    /// Shows the fields over a button that submits them, as Enter does.
    pub(super) fn view(self, address: Address, title: String, submit: &str) -> View {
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

/// Returns the values of a form after any action other than `Submit`.
pub fn edited(values: Flags, action: Action) -> Result<Flags> {
    match action {
        Action::SetField { value, .. } if value.chars().count() > MAX_VALUE_CHARS => {
            Err(Error::illegal(format!("A field holds at most {MAX_VALUE_CHARS} characters.")))
        }
        Action::SetField { name, value } => Ok(values.with(&name, value)),
        _ => Ok(values),
    }
}

pub(super) fn is_available(spec: &FieldSpec, context: &Context) -> bool {
    !(context.host.is_browser && spec.is_for_terminal)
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

/// Returns what a field holds when its flag is not given.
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
