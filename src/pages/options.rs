//! A game's options, as a form with a variant to pick.

use super::form::{ANY, Form, edited, is_available};
use crate::engine::{Action, Address, Context, Field, FieldKind, Flags, GameCommand, View};
use crate::error::{Error, Result};
use crate::games::{self, Definition, Variant};

/// The field that picks one of a game's variants.
const VARIANT: &str = "play";

pub(super) fn view(command: GameCommand, context: &Context) -> Result<View> {
    let game = games::named(&command.game).map_err(|_| Error::NotFound("page"))?;
    let (form, _) = options_form(game, &command.flags, context);
    let view =
        form.view(Address::Options(command), format!("{}: options", game.info.title), "play");
    Ok(View { game: Some(game.info), ..view })
}

pub(super) fn act(command: GameCommand, action: Action, context: &Context) -> Result<Address> {
    let GameCommand { game, flags } = command;
    if action != Action::Submit {
        return Ok(Address::Options(GameCommand { game, flags: edited(flags, action)? }));
    }
    let (form, own) = options_form(games::named(&game)?, &flags, context);
    Ok(Address::play(GameCommand { game, flags: own.and(&form.flags()) }))
}

/// Makes the form of the variant that the values name, or else of the one that most of them belong
/// to. It also returns the flags that the variant sets by itself.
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
        // A field that the variant has a default for cannot be left open, or it would be another
        // variant.
        if let (Some(_), FieldKind::Choice(choices)) = (own.take(&field.name), &mut field.kind) {
            choices.retain(|choice| choice != ANY);
        }
    }
    form.fields.insert(0, choice);
    (form, own)
}

/// Counts the values that the variant has no place for.
fn misfits(variant: &Variant, values: &Flags) -> usize {
    let own = Flags::from_query(variant.flags);
    let has_field = |name| variant.fields.iter().any(|spec| spec.flag == name);
    values
        .iter()
        .filter(|(name, value)| !has_field(*name) && own.get(name).as_ref() != Some(value))
        .count()
}
