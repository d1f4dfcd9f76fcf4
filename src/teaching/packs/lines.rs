//! The lines of a pack file as people type them, and the rows of a level file as such lines.

use crate::engine::{Context, Flags, GameCommand, Item, PackFile, PackLine};
use crate::error::{Error, Result, Status};
use crate::games::{self, GAMES, rows};
use crate::levels::{Document, ImportOptions, LevelFile, Row};
use crate::text::cards::is_bare_line;
use crate::text::numbers::{joined, listed};
use crate::text::sanitize;

/// The most characters in a title, a chapter or a name.
const MAX_NAME_CHARS: usize = 100;

/// The character that word processors put in for a line break within a paragraph.
const LINE_SEPARATOR: char = '\u{2028}';

pub struct ParsedPack {
    /// The pack's headings. It has no lines yet, and its title is empty if none is written.
    pub file: PackFile,
    /// Each puzzle's line or its error, after the start of a message that points to it.
    pub lines: Vec<(String, Result<PackLine>)>,
}

/// Returns whether the text is meant as a table or as JSON, rather than as commands.
pub fn is_level_file(text: &str, options: &ImportOptions) -> bool {
    let is_row = |line: &str| {
        line.contains([',', ';', '\t', '|', '{'])
            || line.trim_matches('"').eq_ignore_ascii_case("numbers")
            || is_bare_line(line)
    };
    let mut lines =
        lines_of(text).filter(|line| parse_heading(line).is_none() && !line.starts_with('#'));
    let has_rows = lines.clone().any(|line| is_row(line) && !is_command(line));
    if !lines.any(is_command) {
        return has_rows || !options.columns.is_empty();
    }
    // A level's name or a table's title may look like a command, but no pack has a header.
    has_rows && LevelFile::new(String::new(), text.into(), options).is_ok()
}

fn is_command(line: &str) -> bool {
    let mut words = line.split('#').next().unwrap_or_default().split_whitespace();
    let first = words.next().unwrap_or_default().to_lowercase();
    let is_flag = |word| with_hyphens(word).starts_with("--");
    first == "numgames" || games::named(&first).is_ok() && words.next().is_none_or(is_flag)
}

pub fn read(
    label: &str,
    document: &Document,
    options: &ImportOptions,
    context: &mut Context,
) -> Result<ParsedPack> {
    let mut file = PackFile::new("");
    let lines = if is_level_file(&document.text, options) {
        read_rows(&LevelFile::new(label.to_owned(), document.clone(), options)?, context)
    } else {
        options.check_use(false, false)?;
        read_commands(label, &document.text, &mut file)
    };
    Ok(ParsedPack { file, lines })
}

/// Splits the text at any kind of line end, and trims each line.
fn lines_of(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.split('\n').map(|line| line.strip_suffix('\r').unwrap_or(line));
    lines.flat_map(|line| line.split(['\r', LINE_SEPARATOR])).map(|line| {
        line.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}' || c == '\u{200b}')
    })
}

/// Returns a title, a chapter or a name as a pack file can hold it.
pub fn tidy(name: &str) -> String {
    let name = sanitize(name).replace(LINE_SEPARATOR, " ");
    format!("{:.MAX_NAME_CHARS$}", name.trim()).trim_end().to_owned()
}

/// Returns a note as a pack file can hold it. One that is too long is refused, since its end may be
/// the address to write to.
pub fn tidy_note(note: &str) -> Result<String> {
    let (note, most) = (joined(sanitize(note).split_whitespace(), " "), PackFile::MAX_NOTE_CHARS);
    if note.chars().count() > most {
        return Err(Error::BadInput(format!("a note has at most {most} characters")));
    }
    Ok(note)
}

enum Heading<'a> {
    Title(&'a str),
    Note(&'a str),
    Chapter(&'a str),
    NoHints,
    Run(u64),
}

fn parse_heading(line: &str) -> Option<Heading<'_>> {
    let (keyword, rest) = line.split_once(':').unwrap_or((line, ""));
    let words = keyword.to_lowercase().replace(['-', '.', '!'], " ");
    match (&words.split_whitespace().collect::<Vec<_>>()[..], rest.trim()) {
        (["title"], title) => Some(Heading::Title(title)),
        (["note" | "notes"], note) => Some(Heading::Note(note)),
        (["chapter"], chapter) => Some(Heading::Chapter(chapter)),
        (["chapter", ..], _) => Some(Heading::Chapter(line)),
        (["no", "hints"], "") => Some(Heading::NoHints),
        (["run"], seed) => seed.parse().ok().map(Heading::Run),
        _ => None,
    }
}

fn read_commands(label: &str, text: &str, file: &mut PackFile) -> Vec<(String, Result<PackLine>)> {
    let (mut lines, mut chapter) = (Vec::new(), String::new());
    for (line, number) in lines_of(text).zip(1..) {
        let (command, name) = line.split_once('#').unwrap_or((line, ""));
        match parse_heading(line) {
            Some(Heading::Title(title)) => file.title = tidy(title),
            Some(Heading::Note(note)) => match tidy_note(&format!("{} {note}", file.note)) {
                Ok(note) => file.note = note,
                Err(error) => lines.push((format!("{label}, line {number}: "), Err(error))),
            },
            Some(Heading::Chapter(title)) => chapter = tidy(title),
            Some(Heading::NoHints) => file.allows_help = false,
            Some(Heading::Run(seed)) => file.run = Some(seed),
            None if command.is_empty() => {}
            None => {
                let (chapter, name) = (chapter.clone(), tidy(name));
                let line = read_command(command).map(|command| PackLine { chapter, name, command });
                lines.push((format!("{label}, line {number}: "), line));
            }
        }
        if lines.len() > PackFile::MAX_PUZZLES {
            break;
        }
    }
    lines
}

/// Reads a command as a shell and the program would, after undoing what a word processor does.
fn read_command(command: &str) -> Result<GameCommand> {
    let straighten = |c: char| match c {
        '“' | '”' | '„' | '«' | '»' => '"',
        '‘' | '’' => '\'',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    let words = shell_words::split(&command.chars().map(straighten).collect::<String>());
    let words = words.map_err(|_| Error::bad_input("a quote is opened, and never closed"))?;
    let mut words = words.iter().skip_while(|word| word.eq_ignore_ascii_case("numgames"));
    let name = words.next().map(|name| name.to_lowercase()).unwrap_or_default();
    let game = games::named(&name).map_err(|_| {
        let names = listed(GAMES.iter().map(|game| game.info.name.to_owned()), "or");
        Error::BadInput(format!(
            "\"{name:.30}\" is not a game; a line starts with {names}, or with Title:, Note:, \
             Chapter: or No hints"
        ))
    })?;
    let parser = game.subcommand().no_binary_name(true).disable_help_flag(true);
    let matches = parser.try_get_matches_from(words.map(|word| with_hyphens(word)));
    let matches = matches.map_err(|error| {
        let text = error.to_string();
        let cause = text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default();
        Error::BadInput(format!("{:.300}", cause.split_whitespace().collect::<Vec<_>>().join(" ")))
    })?;
    Ok(GameCommand::new(game.info.name, Flags::given(&game.subcommand(), &matches)))
}

/// Restores a flag that a word processor changed, by turning its two hyphens into a dash or adding
/// capitals.
fn with_hyphens(word: &str) -> String {
    let flag = word.strip_prefix(['–', '—']).or(word.strip_prefix("--"));
    match flag.filter(|flag| flag.starts_with(char::is_alphabetic)) {
        Some(flag) => {
            let (name, value) = flag.split_at(flag.find('=').unwrap_or(flag.len()));
            format!("--{}{value}", name.to_lowercase())
        }
        None => word.to_owned(),
    }
}

fn read_rows(file: &LevelFile, context: &mut Context) -> Vec<(String, Result<PackLine>)> {
    let first_rows = || file.rows().take(PackFile::MAX_PUZZLES + 1);
    for warning in file.warnings().chain(first_rows().flat_map(|row| row.warnings())) {
        context.warn(warning, Status::Success);
    }
    let line = |row: Row| match rows::params(&row) {
        Err(error) => (String::new(), Err(Error::BadInput(row.locate(&error)))),
        Ok(None) => (row.lead(), Err(Error::bad_input(Item::NO_LEVEL))),
        Ok(Some(params)) => {
            let (chapter, name) = (tidy(&row.chapter()), tidy(&row.name()));
            let command = GameCommand::new(params.info().name, params.flags());
            (row.lead(), Ok(PackLine { chapter, name, command }))
        }
    };
    first_rows().map(line).collect()
}
