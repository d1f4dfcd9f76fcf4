//! Reads the names of a class list: plain lines, CSV or a workbook.

use std::collections::HashSet;

use super::number_namesakes;
use crate::error::{Error, Result};
use crate::formats::{self, Budget, Unreadable};
use crate::text::names::{folded, player_key, player_name};
use crate::text::numbers::{counted, joined};
use crate::text::table::unguarded;
use crate::text::{is_control, sanitize};

pub const MAX_PUPILS: usize = 500;
const MAX_KIB: usize = 1024;
const MAX_NAME_CHARS: usize = 100;

/// The titles are looked for in this many rows.
const TOP_ROWS: usize = 20;

const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

const ADVICE: &str = "put one name on each line, or give the columns the titles Name, or First \
                      name and Last name";

/// The names in a file, and what the teacher should know about how it was read.
pub struct Names {
    pub names: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Title {
    Whole,
    First,
    Last,
}

struct Row {
    line: usize,
    cells: Vec<String>,
    /// Whether it is typed as "Last, First" is.
    is_like_a_name: bool,
}

/// Reads a class list, which messages name by `label`. Of a workbook, it reads the first sheet that
/// has titles, or else the first that has names.
pub fn read_names(label: &str, bytes: &[u8]) -> Result<Names> {
    let refuse = |cause: Unreadable| Error::BadInput(format!("{label}: {cause}"));
    let budget = &mut Budget::default();
    let Some(mut sheets) = formats::sheets(bytes, budget).map_err(refuse)? else {
        return read_text(label, &formats::decode(bytes));
    };
    sheets.retain(|sheet| !sheet.is_hidden);
    let mut texts = Vec::new();
    for sheet in &sheets {
        let text = sheet.to_csv(budget).map_err(refuse)?;
        texts.extend((!text.is_empty()).then_some((&sheet.name, text)));
    }
    let titled = texts.iter().find(|(_, text)| header(&rows(text, b',')).is_some());
    let Some((name, text)) = titled.or(texts.first()) else { return read_text(label, "") };
    let mut names = read_text(label, text)?;
    if texts.len() > 1 {
        names.notes.push(format!("{label}: read only the sheet \"{:.40}\"", sanitize(name)));
    }
    Ok(names)
}

fn read_text(label: &str, text: &str) -> Result<Names> {
    if text.len() > MAX_KIB << 10 {
        return Err(Error::BadInput(format!("{label}: a class list can be at most {MAX_KIB} KiB")));
    }
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    let tables = SEPARATORS.map(|separator| rows(&text, separator));
    let titled = tables.iter().filter_map(|rows| Some((rows, header(rows)?)));
    let mut notes = Vec::new();
    let lines = match titled.min_by_key(|(rows, at)| (*at, usize::MAX - rows[*at].cells.len())) {
        Some((rows, at)) => {
            if at > 0 {
                notes
                    .push(format!("{label}: passed over {} above the titles", counted(at, "line")));
            }
            under_titles(&rows[at], &rows[at + 1..])
        }
        None => {
            let mut lines = without_titles(label, &text, &tables)?;
            if lines.first().is_some_and(|(_, first)| is_class_name(first)) {
                notes.push(format!(
                    "{label}: passed over the heading \"{:.40}\"",
                    sanitize(&lines.remove(0).1)
                ));
            }
            lines
        }
    };
    let mut names = Vec::new();
    for (line, name) in lines {
        if !name.contains(char::is_alphanumeric) || is_total(&name) {
            notes.push(format!("{label}, line {line}: passed over a row with no name"));
            continue;
        }
        let refuse = |cause| Error::BadInput(format!("{label}, line {line}: {cause}"));
        names.push(check_name(&name).map_err(refuse)?);
    }
    if names.is_empty() {
        return Err(Error::BadInput(format!("{label} has no name; {ADVICE}")));
    } else if names.len() > MAX_PUPILS {
        return Err(Error::BadInput(format!("{label}: a class has at most {MAX_PUPILS} pupils")));
    }
    let mut seen = HashSet::new();
    for name in names.iter().filter(|name| !seen.insert(player_key(name))) {
        notes.push(format!("{label}: {name} stands more than once, so the later one has a number"));
    }
    number_namesakes([].into_iter(), names.iter_mut().collect());
    Ok(Names { names, notes })
}

/// Whether the text counts the pupils, as "Total: 28" does.
fn is_total(text: &str) -> bool {
    text.trim_matches(|c: char| !c.is_alphabetic()).eq_ignore_ascii_case("total")
}

/// Returns a pupil's name as the list holds it, or what is wrong with it.
pub fn check_name(name: &str) -> Result<String, String> {
    if name.contains('\n') {
        return Err("a name runs over several lines; a quote may not be closed".to_owned());
    }
    let name = joined(name.split_whitespace(), " ");
    if name.contains(is_control) {
        Err("that is not text; save the list as CSV or .xlsx".to_owned())
    } else if name.chars().count() > MAX_NAME_CHARS {
        Err(format!("a name has at most {MAX_NAME_CHARS} letters"))
    } else {
        Ok(player_name(&name)?)
    }
}

/// Returns the rows that are not blank.
fn rows(text: &str, separator: u8) -> Vec<Row> {
    let mut reader = csv::ReaderBuilder::new();
    reader.has_headers(false).flexible(true).delimiter(separator);
    let (mut line, mut counted_to) = (1, 0);
    let row = |record: csv::StringRecord| {
        // A record's position lies before the empty lines that lead up to it.
        let before = record.position().map_or(0, |it| it.byte() as usize);
        let start = text.len() - text[before..].trim_start_matches('\n').len();
        line += text[counted_to..start].matches('\n').count();
        counted_to = start;
        let is_like_a_name = record.len() == 2 && record[1].starts_with(' ');
        Row {
            line,
            cells: record.iter().map(|cell| unguarded(cell.trim())).collect(),
            is_like_a_name,
        }
    };
    let rows = reader.from_reader(text.as_bytes()).into_records().flatten().map(row);
    rows.filter(|row| row.cells.iter().any(|cell| !player_key(cell).is_empty())).collect()
}

fn title(cell: &str) -> Option<Title> {
    let cell = cell.split('(').next().unwrap_or_default();
    let letters: String = folded(cell).chars().filter(|c| c.is_alphanumeric()).collect();
    let owners = ["students", "student", "pupils", "pupil", "childs", "children", "child"];
    let owner = owners.iter().chain(&["learner", "legal", "preferred"]);
    let rest = owner.fold(&*letters, |rest, word| rest.strip_prefix(word).unwrap_or(rest));
    match rest.strip_suffix('s').unwrap_or(rest) {
        _ if letters.is_empty() || cell.contains([',', ';', '\t']) && !rest.starts_with("last") => {
            None
        }
        "" | "name" | "fullname" | "nameofpupil" | "nameofstudent" | "lastfirst" => {
            Some(Title::Whole)
        }
        "first" | "firstname" | "forename" | "givenname" | "christianname" => Some(Title::First),
        "last" | "lastname" | "surname" | "familyname" => Some(Title::Last),
        _ => None,
    }
}

/// Returns the position of the row of titles. A word that other rows have too is part of a name.
fn header(rows: &[Row]) -> Option<usize> {
    rows.iter().take(TOP_ROWS).position(|row| {
        let is_title = |(column, cell): (usize, &String)| {
            let has_it =
                |other: &Row| other.cells != row.cells && other.cells.get(column) == Some(cell);
            title(cell).is_some() && !rows.iter().any(has_it)
        };
        // Child and Last are surnames too.
        let is_pupil = row.is_like_a_name
            && row.cells.iter().any(|cell| title(cell).is_none())
            && !row.cells.iter().any(|cell| folded(cell).ends_with("name"));
        row.cells.iter().enumerate().any(is_title) && !is_pupil
    })
}

/// Returns each row's line and name.
fn under_titles(header: &Row, rows: &[Row]) -> Vec<(usize, String)> {
    let column = |wanted| header.cells.iter().position(|cell| title(cell) == Some(wanted));
    let columns = match [Title::First, Title::Last, Title::Whole].map(column) {
        // Beside a surname, "Name" is the first name.
        [Some(first), Some(last), _] | [None, Some(last), Some(first)] => vec![first, last],
        [first, last, whole] => Vec::from_iter(whole.or(first).or(last)),
    };
    let name = |row: &Row| {
        let cell = |&column: &usize| row.cells.get(column).map_or("", String::as_str);
        match (&columns[..], row.cells.len().saturating_sub(header.cells.len())) {
            // "Last, First" without quotes spills into the next cell.
            (&[only], 1) if !cell(&(only + 1)).is_empty() => row.cells[only..=only + 1].join(", "),
            (&[first, last], _)
                if cell(&first).ends_with(&format!(" {}", cell(&last)))
                    && title(&header.cells[first]) == Some(Title::Whole) =>
            {
                cell(&first).to_owned()
            }
            _ => joined(columns.iter().map(cell), " ").trim().to_owned(),
        }
    };
    // A long list may have its titles on every page.
    rows.iter().filter(|row| row.cells != header.cells).map(|row| (row.line, name(row))).collect()
}

/// Returns each row's line and name, if no row has more than a name and numbers.
fn without_titles(label: &str, text: &str, tables: &[Vec<Row>]) -> Result<Vec<(usize, String)>> {
    let has_columns = |rows: &&Vec<Row>| rows.iter().any(|row| row.cells.len() > 1);
    let table = tables.iter().position(|rows| has_columns(&rows)).unwrap_or(SEPARATORS.len() - 1);
    // People put a space after the comma of "Last, First", and spreadsheets put none between cells.
    let has_last_first = SEPARATORS[table] == b',' && text.contains(", ");
    let name = |Row { line, cells, .. }: &Row| {
        let is_name = |cell: &&String| cell.contains(char::is_alphabetic) && !cell.contains('@');
        let parts: Vec<_> = cells.iter().filter(is_name).map(|it| without_bullet(it)).collect();
        if parts.len() > 1 + usize::from(has_last_first) {
            let cause = "it is not clear which column holds which name";
            return Err(Error::BadInput(format!("{label}, line {line}: {cause}; {ADVICE}")));
        }
        Ok((*line, parts.join(", ")))
    };
    tables[table].iter().map(name).collect()
}

fn is_class_name(line: &str) -> bool {
    let words = ["class", "year", "form", "grade", "room"];
    line.split_once(' ').is_some_and(|(first, _)| words.contains(&&*first.to_lowercase()))
}

/// Returns a line without the number or the bullet of a list.
fn without_bullet(line: &str) -> &str {
    let is_bullet = |c: char| c.is_ascii_digit() || ".)-–*•·".contains(c);
    match line.split_once(char::is_whitespace) {
        Some((bullet, name)) if bullet.chars().all(is_bullet) => name.trim_start(),
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> String {
        match read_names("list", text.as_bytes()) {
            Ok(Names { names, notes }) => [names, notes].concat().join("|"),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn a_list_is_read_as_people_type_and_save_it() {
        for text in [
            "Ann Lee\nBo Li",
            "\u{feff}Name\r\n Ann  Lee \r\n\r\nBo Li\r\n",
            "1. Ann Lee\r2) Bo Li",
            "1\tAnn Lee\tann@example.org\n2\tBo Li\t",
            "Surname;Forename;Born\nLee;Ann;2017\nLi;Bo;2018\n;;",
            "Id,Pupil's name,Teacher\n7,Ann Lee,Mr Fox\nId,Pupil's name,Teacher\n8,Bo Li,Mr Fox",
            "Name,Surname\nAnn,Lee\nBo,Li",
            "Full name,Last name\nAnn Lee,Lee\nBo Li,Li",
            "FIRST_NAME\tLAST_NAME\nAnn\tLee\nBo\tLi",
        ] {
            assert_eq!(read(text), "Ann Lee|Bo Li", "{text}");
        }
        for text in [
            "Lee, Ann\nLi, Bo",
            "\"Lee, Ann\"\n\"Li, Bo\"",
            "Name\nLee, Ann\nLi, Bo",
            "\"Name (Last, First)\"\nLee, Ann\nLi, Bo",
            "Student,Form\n\"Lee, Ann\",5B\nLi, Bo,5B",
        ] {
            assert_eq!(read(text), "Lee, Ann|Li, Bo", "{text}");
        }
        assert_eq!(read("One, Pupil\nTwo, Pupil"), "One, Pupil|Two, Pupil");
        assert_eq!(read("Ann Lee\nChild, Emma\nLast, Tom"), "Ann Lee|Child, Emma|Last, Tom");
        assert_eq!(read("Name,Surname\nLiam,Li"), "Liam Li");
        assert_eq!(read("Class 5B\nAnn"), "Ann|list: passed over the heading \"Class 5B\"");
    }

    #[test]
    fn nothing_is_passed_over_or_guessed_in_silence() {
        assert_eq!(
            read("Class 5B\nName,Form\nAnn,5B\n\n,5B\nann,5B"),
            "Ann|ann (2)|list: passed over 1 line above the titles|list, line 5: passed over a row \
             with no name|list: ann stands more than once, so the later one has a number"
        );
        for foot in ["Total: 1", "```"] {
            let passed = "Ann|list, line 2: passed over a row with no name";
            assert_eq!(read(&format!("Ann\n{foot}")), passed);
        }
        for (text, cause) in [
            ("Ann\tLee\nBo\tLi", "line 1: it is not clear"),
            ("Ann,Lee\nBo,Li", "line 1: it is not clear"),
            ("Ann, Bo, Cy", "line 1: it is not clear"),
            ("Ann\n\"Bo\nCy", "line 2: a name runs over"),
            ("Name\n", "has no name"),
            ("%PDF\u{1}x", "not text"),
            (&"Ann\n".repeat(MAX_PUPILS + 1), "at most 500"),
        ] {
            assert!(read(text).contains(cause), "{text}: {}", read(text));
        }
    }
}
