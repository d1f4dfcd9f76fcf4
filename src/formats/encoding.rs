//! Guesses the encoding of a user's file, and writes text back in the same one.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// The guess rests on this many bytes, from the first that is not ASCII. Each costs a hundred times
/// what decoding it does.
const SAMPLE_BYTES: usize = 256 << 10;

/// Returns a file's text, in whatever encoding it was saved.
pub fn decode(bytes: &[u8]) -> String {
    decode_as_saved(bytes).0
}

/// Returns a file's text, and a function that encodes new text with the same encoding and byte
/// order mark.
pub fn decode_as_saved(bytes: &[u8]) -> (String, impl Fn(&str) -> Vec<u8> + use<>) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sampled = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES);
    detector.feed(&bytes[..sampled], sampled == bytes.len());
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    let mark = bytes[..Encoding::for_bom(bytes).map_or(0, |(_, length)| length)].to_vec();
    let encode = move |text: &str| {
        let mut bytes = mark.clone();
        if encoding == UTF_16LE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_le_bytes));
        } else if encoding == UTF_16BE {
            bytes.extend(text.encode_utf16().flat_map(u16::to_be_bytes));
        } else {
            bytes.extend(&*encoding.encode(text).0);
        }
        bytes
    };
    (text.into_owned(), encode)
}
