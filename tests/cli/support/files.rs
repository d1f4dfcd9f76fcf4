//! Makes mails, zip files and workbooks.

use std::io::{Cursor, Write};

use data_encoding::BASE64_MIME;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Returns a mail with some words, and one attachment in base64.
pub fn mail(sender: &str, kind: &str, attachment: &[u8]) -> String {
    format!(
        "From: {sender}\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\n\
         I had trouble doing Q2 - sorry\n--b\nContent-Type: {kind}\n\
         Content-Transfer-Encoding: base64\n\n{}--b--\n",
        BASE64_MIME.encode(attachment)
    )
}

/// A sheet's name, and its rows with `|` between the cells. A cell that starts with `<` is XML.
pub type Sheet<'a> = (&'a str, &'a str);

fn rows(sheet: &str, row: fn(String) -> String, cell: fn(&str) -> String) -> String {
    let cell = |text: &str| if text.starts_with('<') { text.to_owned() } else { cell(text) };
    sheet.lines().map(|line| row(line.split('|').map(cell).collect())).collect()
}

/// Returns an xlsx file, in which the style 1 is that of a date.
pub fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    const TYPE: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) if !text.starts_with('+') => format!("<c><v>{text}</v></c>"),
        _ => format!("<c t='inlineStr'><is><t>{text}</t></is></c>"),
    };
    let link = |id: &str, kind, target: &str| {
        format!("<Relationship Id='{id}' Type='{TYPE}/{kind}' Target='{target}'/>")
    };
    let (mut listed, mut links, mut files) = (String::new(), String::new(), Vec::new());
    for (index, (name, sheet)) in sheets.iter().enumerate() {
        listed += &format!("<sheet name='{name}' r:id='s{index}'/>");
        links += &link(&format!("s{index}"), "worksheet", &format!("worksheets/{index}.xml"));
        let rows = rows(sheet, |cells| format!("<row>{cells}</row>"), cell);
        let xml = format!("<worksheet><sheetData>{rows}</sheetData></worksheet>");
        files.push((format!("xl/worksheets/{index}.xml"), xml));
    }
    let root = link("w", "officeDocument", "xl/workbook.xml");
    let styles =
        "<styleSheet><cellXfs><xf numFmtId='0'/><xf numFmtId='14'/></cellXfs></styleSheet>";
    files.extend([
        ("_rels/.rels".into(), format!("<Relationships>{root}</Relationships>")),
        (
            "xl/workbook.xml".into(),
            format!("<workbook xmlns:r='{TYPE}'><sheets>{listed}</sheets></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), styles.into()),
    ]);
    zip(&Vec::from_iter(files.iter().map(|(name, xml)| (&**name, xml.as_bytes()))))
}

pub fn ods(sheets: &[Sheet]) -> Vec<u8> {
    let cell = |text: &str| match text.parse::<f64>() {
        Ok(_) if !text.starts_with('+') => format!("<table:table-cell office:value='{text}'/>"),
        _ => format!(
            "<table:table-cell office:value-type='string'><text:p>{text}</text:p></table:table-cell>"
        ),
    };
    let table = |(name, sheet): &Sheet| {
        let rows = rows(sheet, |cells| format!("<table:table-row>{cells}</table:table-row>"), cell);
        format!("<table:table table:name='{name}'>{rows}</table:table>")
    };
    ods_of(&sheets.iter().map(table).collect::<String>())
}

pub fn ods_of(content: &str) -> Vec<u8> {
    zip(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}
