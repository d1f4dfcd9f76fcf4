//! Reads the sheets of an xlsx or ods workbook, with each cell as a spreadsheet would save it in CSV.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};

use super::archive::Archive;
use super::workbook_size::{BYTES_PER_CELL, expansion};
use super::{Budget, Unreadable};
use crate::text::table::guarded_labels;

/// How Microsoft's older files start. So does a workbook with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// A spreadsheet keeps fifteen digits of a number.
const DECIMALS: usize = 14;

const MAX_ROWS: u32 = 1 << 20;

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// The cells of each row that has any, by its number from 0.
    rows: BTreeMap<u32, Vec<String>>,
}

/// Returns a workbook's sheets in order, or `None` if the bytes are no workbook.
pub fn sheets(bytes: &[u8], budget: &mut Budget) -> Result<Option<Vec<Sheet>>, Unreadable> {
    if is_old_workbook(bytes) {
        return Err(Unreadable::OldWorkbook);
    } else if !Archive::is_one(bytes) {
        return Ok(None);
    }
    sheets_in(&mut Archive::open(bytes, budget)?, bytes, budget)
}

pub(super) fn is_old_workbook(bytes: &[u8]) -> bool {
    let has_stream = |name: &str| {
        let name: Vec<_> = name.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
        // Each entry of the file's directory has 128 bytes, and starts with its name.
        bytes.chunks(128).any(|entry| entry.starts_with(&name))
    };
    bytes.starts_with(COMPOUND_FILE)
        && ["Workbook", "Book", "EncryptedPackage"].into_iter().any(has_stream)
}

/// Does what `sheets` does, for bytes that are already open as `archive`.
pub(super) fn sheets_in(
    archive: &mut Archive,
    bytes: &[u8],
    budget: &mut Budget,
) -> Result<Option<Vec<Sheet>>, Unreadable> {
    let is_ods = |(name, file): (String, Result<Vec<u8>, _>)| {
        name == "mimetype" && file.is_ok_and(|it| it.ends_with(b".spreadsheet"))
    };
    let read = if archive.has("xl/workbook.xml") {
        read_xlsx
    } else if archive.has("mimetype") && archive.files().any(is_ods) {
        read_ods
    } else {
        return Ok(None);
    };
    for (name, file) in archive.files() {
        let file = file?;
        if name.to_lowercase().ends_with(".xml") {
            budget.spend(expansion(&file)?)?;
        }
    }
    read(bytes, budget).map(Some)
}

fn read_xlsx(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, Unreadable> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(Unreadable::damaged)?;
    let mut sheets = Vec::new();
    let listed = workbook.sheets_metadata().to_vec();
    for listed in listed.into_iter().filter(|it| it.typ == SheetType::WorkSheet) {
        // Cell by cell, one that strays far from the others costs no rectangle of empty ones.
        let mut cells =
            workbook.worksheet_cells_reader(&listed.name).map_err(Unreadable::damaged)?;
        let mut sheet = Sheet::new(listed);
        while let Some(cell) = cells.next_cell_with_formula().map_err(Unreadable::damaged)? {
            let value = match (Data::from(cell.value), cell.formula) {
                // A program may write a formula without working it out.
                (Data::Empty, Some(formula)) => Data::String(format!("={formula}")),
                (value, _) => value,
            };
            sheet.set(cell.pos, &value, budget)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, Unreadable> {
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(Unreadable::damaged)?;
    let mut sheets = Vec::new();
    for listed in workbook.sheets_metadata().to_vec() {
        let range = workbook.worksheet_range(&listed.name).map_err(Unreadable::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let mut sheet = Sheet::new(listed);
        for (row, column, value) in range.used_cells() {
            sheet.set((top + row as u32, left + column as u32), value, budget)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

impl Sheet {
    fn new(listed: calamine::Sheet) -> Self {
        Self {
            name: listed.name,
            is_hidden: listed.visible != SheetVisible::Visible,
            rows: BTreeMap::new(),
        }
    }

    fn set(
        &mut self,
        (row, column): (u32, u32),
        value: &Data,
        budget: &mut Budget,
    ) -> Result<(), Unreadable> {
        let text = cell_text(value);
        if row >= MAX_ROWS {
            return Err(Unreadable::damaged("a cell lies below the last row of a sheet"));
        } else if !text.is_empty() {
            let (cells, column) = (self.rows.entry(row).or_default(), column as usize);
            let width = cells.len().max(column.saturating_add(1));
            budget.spend((width - cells.len()) as u64 * BYTES_PER_CELL + text.len() as u64)?;
            cells.resize(width, String::new());
            cells[column] = text;
        }
        Ok(())
    }

    /// Returns the sheet as CSV, with each row under its own number.
    pub fn to_csv(&self, budget: &mut Budget) -> Result<String, Unreadable> {
        let width = self.rows.values().map(Vec::len).max().unwrap_or(0);
        budget.spend(width as u64 * self.rows.len() as u64)?;
        let quoted = |cell: &String| {
            if cell.contains([',', ';', '\t', '"', '\r', '\n']) {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell.clone()
            }
        };
        self.write(budget, |cells| {
            Vec::from_iter(cells.iter().map(quoted)).join(",") + &",".repeat(width - cells.len())
        })
    }

    /// Returns the sheet with one line for each row.
    pub(super) fn to_lines(&self, budget: &mut Budget) -> Result<String, Unreadable> {
        self.write(budget, |cells| cells.join(", ").replace(['\r', '\n'], " "))
    }

    fn write(
        &self,
        budget: &mut Budget,
        line: impl Fn(&[String]) -> String,
    ) -> Result<String, Unreadable> {
        let count = self.rows.last_key_value().map_or(0, |(last, _)| last + 1);
        budget.spend(count.into())?;
        let line = |row| self.rows.get(&row).map(|cells| line(cells)).unwrap_or_default() + "\n";
        Ok((0..count).map(line).collect())
    }
}

fn cell_text(value: &Data) -> String {
    match value {
        Data::String(text) => guarded_labels(text),
        Data::Float(number) => {
            format!("{number:.DECIMALS$e}").parse().unwrap_or(*number).to_string()
        }
        // A date is stored as a count of days, which must not pass for a number.
        Data::DateTime(time) => match time.to_ymd_hms_milli() {
            (_, _, _, hour, minute, ..) if time.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => {
                format!("{year}-{month:02}-{day:02} {hour}:{minute:02}")
            }
        },
        other => other.to_string(),
    }
}
