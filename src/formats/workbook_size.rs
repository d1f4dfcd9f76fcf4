//! Tells what calamine would set aside for a workbook's XML, which a few bytes can make gigabytes.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Unreadable;

/// What calamine takes for a cell or a string, beside its text.
pub const BYTES_PER_CELL: u64 = 32;

/// Returns the bytes that the XML's counts and repeats stand for. Refuses XML that is cut short, on
/// which calamine can hang.
pub fn expansion(xml: &[u8]) -> Result<u64, Unreadable> {
    let mut reader = Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut table, mut bytes, mut depth) = (Table::default(), 0.0, 0_usize);
    loop {
        match reader.read_event().map_err(Unreadable::damaged)? {
            Event::Start(tag) => {
                depth += 1;
                bytes += table.enter(&tag);
            }
            Event::End(_) => depth = depth.saturating_sub(1),
            Event::Text(text) => bytes += table.copies() * text.len() as f64,
            Event::Eof if depth == 0 => return Ok(bytes as u64),
            Event::Eof => return Err(Unreadable::damaged("a sheet is cut short")),
            _ => {}
        }
    }
}

/// A sheet of an ods file, as far as it has been read. It is held as a whole rectangle. The counts are
/// floats, which cannot overflow.
#[derive(Default)]
struct Table {
    rows: f64,
    row_repeats: f64,
    columns: f64,
    cell_repeats: f64,
    /// The rows and the columns up to the last that hold a value.
    height: f64,
    width: f64,
}

impl Table {
    /// Returns how many cells the latest one stands for, beside itself.
    fn copies(&self) -> f64 {
        (self.row_repeats * self.cell_repeats - 1.0).max(0.0)
    }

    /// Returns the bytes that an element adds.
    fn enter(&mut self, tag: &BytesStart) -> f64 {
        let attribute = |name| tag.try_get_attribute(name).ok().flatten();
        let count =
            |name| attribute(name).and_then(|it| it.value.parse::<u64>().ok()).unwrap_or(1) as f64;
        match tag.local_name().as_ref() {
            "sst" => return count("uniqueCount") * BYTES_PER_CELL as f64,
            "s" => return count("text:c") * (self.copies() + 1.0),
            "table" => *self = Self::default(),
            "table-row" => {
                self.row_repeats = count("table:number-rows-repeated");
                (self.rows, self.columns) = (self.rows + self.row_repeats, 0.0);
            }
            "table-cell" | "covered-table-cell" => {
                self.cell_repeats = count("table:number-columns-repeated");
                self.columns += self.cell_repeats;
                let holds_value = |name: &str| name.contains("value") || name == "table:formula";
                if tag.attributes().flatten().any(|it| holds_value(it.key.as_ref())) {
                    let before = self.height * self.width;
                    (self.height, self.width) = (self.rows, self.width.max(self.columns));
                    let added = (self.height * self.width - before) * BYTES_PER_CELL as f64;
                    return added + self.copies() * tag.len() as f64;
                }
            }
            _ => {}
        }
        0.0
    }
}
