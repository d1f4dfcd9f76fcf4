//! Worksheets in the browser: the form that asks for one, and the sheet.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, FromArgMatches};
use maud::{Markup, html};

use super::{Reply, Request, SHEETS};
use crate::engine::{Context, FieldSpec, Tone};
use crate::error::{Error, Result};
use crate::games::{Definition, GAMES, WorksheetOptions};
use crate::pages::explain;
use crate::pages::form::Form;
use crate::teaching::Worksheet;
use crate::ui::html::{self, Frame};

const FIELDS: &[FieldSpec] = &[
    FieldSpec::new("game", "Game", ""),
    FieldSpec {
        placeholder: "8",
        ..FieldSpec::new("count", "Count", "How many puzzles, up to 100.")
    },
    FieldSpec { about: "With any, they climb from easy to expert.", ..FieldSpec::GRADE },
    FieldSpec::new("seed", "Sheet number", "The same number always gives the same sheet."),
    FieldSpec::new("max", "Highest number", "Only for Make 24: from 3 to 13."),
    FieldSpec::new("no-fractions", "Whole numbers only", "Only for Make 24."),
];

/// The index of the seed in `FIELDS`.
const SEED: usize = 3;

/// Replies with the sheet if the query is a valid form, and otherwise with the form.
pub fn answer(Request { query, links, .. }: Request, context: &mut Context) -> Reply {
    let mut form = form(context);
    if query.is_empty() {
        return Reply::Page(page(links, &form, None, None));
    }
    for (index, field) in form.fields.iter_mut().enumerate() {
        if let Some(value) = query.get(&html::field_name(index)).or(query.get(&field.name)) {
            field.value = value.into_owned();
        }
    }
    match make(&form, context) {
        // The seed goes into the address, so that a reload still matches the key that was printed.
        Ok(sheet) if form.fields[SEED].value.trim().is_empty() => {
            let query = query.with_some(&html::field_name(SEED), sheet.seed).to_query();
            Reply::Redirect(format!("{SHEETS}{query}"))
        }
        Ok(sheet) => {
            Reply::Sheet { sheet: Worksheet { command: None, ..sheet }, back: SHEETS.to_owned() }
        }
        Err(error) => {
            let cause = explain(&error, context);
            Reply::Refused(page(links, &form, error.faulty_flag().as_deref(), Some(&cause)))
        }
    }
}

fn games() -> impl Iterator<Item = &'static Definition> {
    GAMES.iter().copied().filter(|game| game.worksheet.is_some())
}

fn form(context: &Context) -> Form {
    let game = Arg::new("game")
        .long("game")
        .value_parser(PossibleValuesParser::new(games().map(|game| game.info.title)))
        .default_values(games().next().map(|game| game.info.title));
    Form::new(WorksheetOptions::augment_args(Command::new("").arg(game)), FIELDS, &[], context)
}

fn make(form: &Form, context: &mut Context) -> Result<Worksheet> {
    let matches = form.parse()?;
    let title = matches.get_one::<String>("game").map(String::as_str);
    let game =
        games().find(|game| Some(game.info.title) == title).ok_or(Error::NotFound("game"))?;
    let options = WorksheetOptions::from_arg_matches(&matches).map_err(Error::bad_input)?;
    Worksheet::generate(&options, game, context)
}

fn page(links: Markup, form: &Form, culprit: Option<&str>, cause: Option<&str>) -> Markup {
    let below = cause.filter(|_| culprit.is_none()).map(|it| Tone::Refusal.message(it));
    let frame = Frame { title: "Worksheets", layout: "centred", links, ..Frame::default() };
    frame.around(html! {
        main {
            p.lead { "A page of puzzles to print, with room to work and an answer key." }
            form.panel action=(SHEETS) {
                (html::fields(&form.fields, culprit.zip(cause)))
                (html::messages(below.as_slice()))
                button.primary { "Make the sheet" }
            }
        }
    })
}
