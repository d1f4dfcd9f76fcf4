//! What users keep, and the rest of what the outside gives the engine.

#[cfg(not(target_family = "wasm"))]
mod machine;
pub mod scores;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

#[cfg(not(target_family = "wasm"))]
pub use self::machine::{host, is_stdin, open_levels, read_pack, read_text};

/// A file's text, in whatever encoding it was saved.
pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into_owned()
}
