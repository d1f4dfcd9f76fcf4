//! Imports point one way, and only the outer layers touch the outside.

use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 10] =
    ["rules", "error", "text", "engine", "games", "store", "pages", "ui", "tools", "cli"];

const OUTSIDE: [&str; 10] = [
    "std::fs",
    "std::env",
    "std::net",
    "std::process",
    "io::std",
    "::now(",
    "::system",
    "rand::random",
    "rand::rng(",
    "whoami",
];

fn code_of(layer: &str) -> String {
    fn read(path: &Path) -> String {
        match fs::read_dir(path) {
            Ok(entries) => entries.map(|entry| read(&entry.unwrap().path())).collect(),
            Err(_) if path.extension().is_some_and(|it| it == "rs") => {
                fs::read_to_string(path).unwrap()
            }
            Err(_) => String::new(),
        }
    }
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer);
    let code = read(&if folder.is_dir() { folder } else { folder.with_extension("rs") });
    assert!(!code.is_empty(), "{layer}");
    code
}

#[test]
fn every_module_is_a_layer_and_uses_only_those_below_it() {
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let name = entry.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned();
        assert!(LAYERS.contains(&&*name) || name == "lib" || name == "main", "{name}");
    }
    for (index, layer) in LAYERS.iter().enumerate() {
        let code = code_of(layer);
        // Neither of these would show which layer is meant.
        assert!(!code.contains("crate::{") && !code.contains("super::super::"), "{layer}");
        for above in &LAYERS[index + 1..] {
            assert!(!code.contains(&format!("crate::{above}")), "{layer} uses {above}");
        }
    }
}

#[test]
fn nothing_below_the_store_does_io_and_only_the_store_speaks_sql() {
    for layer in ["rules", "text", "engine", "games", "pages"] {
        let code = code_of(layer);
        for name in OUTSIDE.iter().chain(&["ratatui", "crossterm", "axum", "maud"]) {
            assert!(!code.contains(name), "{layer} uses {name}");
        }
    }
    for layer in LAYERS.iter().filter(|layer| **layer != "store") {
        assert!(!code_of(layer).contains("rusqlite"), "{layer}");
    }
}
