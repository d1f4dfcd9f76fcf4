//! From a path to text.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const MAX_MIB: u64 = 128;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn read(path: &Path) -> io::Result<String> {
    let input: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let most = MAX_MIB << 20;
    let mut bytes = Vec::new();
    if input.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!(
            "a level file can be at most {MAX_MIB} MiB; split the pack"
        )));
    }
    Ok(decode(bytes))
}

pub fn decode(bytes: Vec<u8>) -> String {
    let encoding = match (Encoding::for_bom(&bytes), &bytes[..]) {
        (Some((marked, _)), _) => marked,
        (None, [_, 0, ..]) => UTF_16LE,
        (None, [0, _, ..]) => UTF_16BE,
        (None, _) => UTF_8,
    };
    if encoding != UTF_8 {
        return encoding.decode(&bytes).0.into_owned();
    }
    String::from_utf8(bytes).unwrap_or_else(|error| {
        // Line by line, so that one stray byte does not garble the other rows.
        let lines = error.as_bytes().split_inclusive(|byte| b"\r\n".contains(byte));
        lines
            .map(|line| {
                str::from_utf8(line).map_or_else(|_| WINDOWS_1252.decode(line).0, Into::into)
            })
            .collect()
    })
}
