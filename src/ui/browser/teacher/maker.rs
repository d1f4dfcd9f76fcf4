//! The page for making a pack. The draft is in the address, so that a reload loses nothing, and
//! in the score file, so that leaving does not.

use std::sync::Arc;

use clap::builder::{EnumValueParser, PossibleValuesParser};
use clap::{Arg, Command, ValueEnum};
use maud::{Markup, html};

use super::puzzle_list::puzzle_list;
use super::{Reply, Request, TeacherPages, register_pack};
use crate::engine::{Context, FieldSpec, Flags, Item, Pack, PackFile, PackLine, Tone};
use crate::error::{Error, Result};
use crate::games::{self, Ages, Definition, GAMES, make24};
use crate::pages::Site;
use crate::pages::form::Form;
use crate::rules::Grade;
use crate::teaching::packs::{self, DrawRequest, UNTITLED};
use crate::text::numbers::{self, counted};
use crate::ui::html;

pub const PATH: &str = "/packs/new";

/// The most puzzles that can be added at once, so that the page answers soon.
const MAX_COUNT: usize = 20;

/// The longest address of a draft. It leaves room for the headers within the server's limit.
const MAX_ADDRESS_BYTES: usize = 28 << 10;

const FIELDS: [FieldSpec; 4] = [
    FieldSpec::new(
        "ages",
        "Who is it for?",
        "That sets what stands below, which you can then change.",
    ),
    FieldSpec::new("game", "Game", ""),
    FieldSpec::new("count", "How many", ""),
    FieldSpec { about: "With any, they climb from easy to expert.", ..FieldSpec::GRADE },
];
const CHAPTER: FieldSpec = FieldSpec::new("chapter", "Chapter", "Optional: a heading for these.");

/// The most changes to drafts that can be undone.
const MAX_EDITS: usize = 200;

/// A change to a draft's puzzles. The draft's address names the latest.
pub(super) struct Edit {
    id: String,
    /// The puzzles as they were before this change.
    lines: Vec<PackLine>,
    earlier: Option<String>,
}

/// Returns the address that opens the pack as a draft, or `None` if the pack is too long for one.
pub fn address(file: &PackFile) -> Option<String> {
    let address = format!("{PATH}{}", Flags::default().with("text", file).to_query());
    (address.len() <= MAX_ADDRESS_BYTES).then_some(address)
}

impl TeacherPages {
    pub(super) fn maker(&mut self, request: Request, site: &mut Site) -> Result<Reply> {
        let context = &mut site.context;
        let mut values = request.query.clone();
        let draft = packs::parse_draft(&values.take("text").unwrap_or_default(), context)?;
        let mut latest = values.take("edit");
        let draft_id = values.take("draft").unwrap_or_else(|| context.new_id().to_string());
        let undoable = self.edits.iter().find(|edit| Some(&edit.id) == latest.as_ref());
        let mut form = form(&values, context);
        if request.form.is_none() {
            let can_undo = undoable.is_some();
            let content = page(&draft, &form, can_undo, self.take_messages(context), context)?;
            return Ok(Reply::Page(request.page("Make a pack", content)));
        }

        for (index, field) in form.fields.iter_mut().enumerate() {
            if let Some(value) = request.field(&html::field_name(index)) {
                field.value = value.to_owned();
            }
        }
        if let Some(values) = with_presets(&values, form.flags()) {
            form = self::form(&values, context);
        }
        let mut file = draft.assignment()?.file.clone();
        file.note = packs::tidy_note(request.field("note").unwrap_or_default())?;
        file.title = packs::tidy(request.field("title").unwrap_or_default());
        file.allows_help = request.field("unaided").is_none();
        if let Some(edit) = undoable.filter(|_| request.field("undo").is_some()) {
            (file.lines, latest) = (edit.lines.clone(), edit.earlier.clone());
        } else {
            let before = file.lines.clone();
            match self.edit(&mut file, &draft, &form, &request, context) {
                Ok(Some(saved)) => {
                    if !context.is_guest() {
                        site.file.save_draft(draft_id, None);
                    }
                    return Ok(register_pack(&saved, context));
                }
                Ok(None) => {}
                Err(error) => self.queue_refusal(&error, context),
            }
            if file.lines != before {
                let id = context.new_id().to_string();
                self.edits.push_front(Edit {
                    earlier: latest.replace(id.clone()),
                    id,
                    lines: before,
                });
                self.edits.truncate(MAX_EDITS);
            }
        }
        let has_puzzles = !file.lines.is_empty();
        let flags = form.flags().with("draft", &draft_id).with_some("edit", latest);
        let query = flags.with("text", file).to_query();
        if !context.is_guest() && (has_puzzles || draft.len > 0) {
            site.file.save_draft(draft_id, has_puzzles.then(|| query[1..].to_owned()));
        }
        Ok(Reply::Redirect(format!("{PATH}{query}")))
    }

    /// Does to `file` what the pressed button asks for. Returns the finished pack if that button
    /// was Save.
    fn edit(
        &mut self,
        file: &mut PackFile,
        draft: &Arc<Pack>,
        form: &Form,
        request: &Request,
        context: &mut Context,
    ) -> Result<Option<Arc<Pack>>> {
        let mut taken: Vec<_> = draft.fixed_puzzles().collect();
        let index_in = |button| {
            let named = request.field(button)?;
            draft.items().position(|item| item_key(&item) == named)
        };
        if request.field("save").is_some() {
            return packs::parse("the pack", &file.to_string(), context).map(Some);
        } else if let Some(index) = index_in("remove") {
            file.lines.remove(index);
        } else if let Some(index) = index_in("swap") {
            let line = &mut file.lines[index];
            let old = taken[index].clone();
            let request = request_for(games::named(old.info().name)?, form);
            line.command = packs::redraw((&line.command, &old), &request, &mut taken, context)?;
            line.name.clear();
        } else if request.field("add").is_some() {
            let (wish, count, chapter) = wish(form)?;
            if file.lines.len() + count > PackFile::MAX_PUZZLES {
                let most = PackFile::MAX_PUZZLES;
                return Err(Error::BadInput(format!("a pack holds at most {most} puzzles")));
            }
            let commands = packs::draw(&wish, count, &mut taken, context)?;
            let added = commands.len();
            let line =
                |command| PackLine { chapter: chapter.clone(), name: String::new(), command };
            file.lines.extend(commands.into_iter().map(line));
            if address(file).is_none() {
                file.lines.truncate(draft.len);
                return Err(Error::bad_input("this page cannot hold a longer pack"));
            }
            let why = if added < count { " There are no more of that kind." } else { "" };
            self.queue_message(Tone::Hint, format!("Added {}.{why}", counted(added, "puzzle")));
        }
        Ok(None)
    }
}

/// Returns the text by which a button identifies its puzzle. The number alone would not do, since
/// removing a puzzle renumbers the rest.
fn item_key(item: &Item) -> String {
    format!("{} {}", item.number, item.about)
}

fn chosen_game(values: &Flags) -> &'static Definition {
    let named = GAMES.iter().find(|game| values.get("game").as_deref() == Some(game.info.title));
    named.copied().unwrap_or(&make24::GAME)
}

fn chosen_ages(values: &Flags) -> Ages {
    values.get("ages").and_then(|name| Ages::from_str(&name, true).ok()).unwrap_or(Ages::Older)
}

/// Returns the form's values with the settings that suit its ages and its game, if either is new.
fn with_presets(old: &Flags, new: Flags) -> Option<Flags> {
    let (ages, game) = (chosen_ages(&new), chosen_game(&new));
    let has_new_ages = ages != chosen_ages(old);
    if !has_new_ages && game.info.name == chosen_game(old).info.name {
        return None;
    }
    let mut values = game.drawing.settings_for(ages);
    for FieldSpec { flag, .. } in FIELDS.iter().chain([&CHAPTER]) {
        values = values.with_some(flag, new.get(flag));
    }
    if has_new_ages {
        values.take("grade");
        values = values.with_some("grade", ages.grade().map(Grade::name));
    }
    Some(values)
}

fn form(values: &Flags, context: &Context) -> Form {
    let game = chosen_game(values);
    let flag = |name: &'static str| Arg::new(name).long(name);
    let titles = PossibleValuesParser::new(GAMES.iter().map(|game| game.info.title));
    let count = |text: &str| numbers::parse(text, 1..=MAX_COUNT);
    let command = Command::new("")
        .arg(flag("ages").value_parser(EnumValueParser::<Ages>::new()).default_value("older"))
        .arg(
            flag("game")
                .value_parser(titles)
                .default_value(chosen_game(&Flags::default()).info.title),
        )
        .arg(flag("count").value_name("N").value_parser(count).default_value("5"))
        .arg(flag("grade").value_parser(EnumValueParser::<Grade>::new()))
        .arg(flag("chapter"));
    let specs = [&FIELDS, game.drawing.fields, &[CHAPTER]].concat();
    Form::new((game.drawing.add_flags)(command), &specs, &[values], context)
}

/// Returns the kind of puzzle that the form asks for, how many are wanted, and their chapter.
fn wish(form: &Form) -> Result<(DrawRequest, usize, String)> {
    let matches = form.parse()?;
    let mut flags = form.flags();
    let game = chosen_game(&flags);
    let chapter = flags.take(CHAPTER.flag).unwrap_or_default();
    for spec in FIELDS {
        flags.take(spec.flag);
    }
    let wish = DrawRequest { game, grade: matches.get_one("grade").copied(), settings: flags };
    Ok((wish, matches.get_one("count").copied().unwrap_or(1), packs::tidy(&chapter)))
}

/// Returns what the form asks of a game: its settings if it shows that game, and else those of its ages.
fn request_for(game: &'static Definition, form: &Form) -> DrawRequest {
    let ages = chosen_ages(&form.flags());
    match wish(form) {
        Ok((request, ..)) if request.game.info.name == game.info.name => request,
        other => {
            let grade = other.ok().and_then(|(request, ..)| request.grade);
            DrawRequest { game, grade, settings: game.drawing.settings_for(ages) }
        }
    }
}

fn page(
    draft: &Arc<Pack>,
    form: &Form,
    can_undo: bool,
    messages: Markup,
    context: &Context,
) -> Result<Markup> {
    let file = &draft.assignment()?.file;
    let buttons = |item: &Item| {
        html! {
            button name="swap" value=(item_key(item)) aria-label={ "Swap puzzle " (item.number) } {
                "Swap"
            }
            button name="remove" value=(item_key(item)) title="Remove"
                aria-label={ "Remove puzzle " (item.number) } { "×" }
        }
    };
    Ok(html! {
        form.maker #fields method="post" {
            // Enter presses a form's first button.
            button.unseen tabindex="-1" aria-hidden="true" { "Update" }
            section.panel {
                h2 { "Add puzzles" }
                (html::fields(&form.fields, None))
                button.primary[draft.len == 0] name="add" value="yes" { "Add them" }
                (messages)
            }
            section.panel {
                h2 { "Your pack: " (counted(draft.len, "puzzle")) }
                div.typed-in {
                    label for="title" { "Title" }
                    input #title data-drafted name="title" maxlength="100" autocomplete="off"
                        placeholder=(UNTITLED) value=(if file.title == UNTITLED { "" } else { &file.title });
                }
                div.typed-in {
                    label for="note" { "Note" }
                    input #note data-drafted name="note" maxlength=(PackFile::MAX_NOTE_CHARS) autocomplete="off"
                        value=(file.note) aria-describedby="about-note";
                    small.about #about-note { "Optional: where to send the code, and by when." }
                }
                p.check {
                    input #unaided data-drafted name="unaided" type="checkbox" checked[!file.allows_help];
                    label for="unaided" { "No hints" }
                }
                div { (puzzle_list(draft, context, buttons)) }
                div.buttons {
                    button.primary.grows name="save" value="yes" disabled[draft.len == 0] { "Save the pack" }
                    button name="undo" value="yes" disabled[!can_undo] { "Undo" }
                }
            }
        }
    })
}
