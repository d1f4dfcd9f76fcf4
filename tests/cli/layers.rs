//! Imports point one way, and only the outer layers touch the outside.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 12] = [
    "rules",
    "error",
    "text",
    "levels",
    "engine",
    "games",
    "store",
    "difficulty",
    "teaching",
    "pages",
    "ui",
    "cli",
];

/// Parts of the paths that lead to I/O. A glob would hide the others.
const OUTSIDE: [&str; 18] = [
    "std::fs",
    "std::env",
    "std::net",
    "std::os",
    "std::process",
    "std::*",
    "io::stdin",
    "io::stdout",
    "io::stderr",
    "io::*",
    "Instant::now",
    "SystemTime::now",
    "Timestamp::now",
    "Zoned::now",
    "TimeZone::system",
    "rand::random",
    "rand::rng",
    "whoami",
];

const FRONT_ENDS: [&str; 5] = ["ratatui_core", "ratatui_crossterm", "crossterm", "axum", "maud"];

/// Returns every word and path in the code, with groups such as `std::{fs, io}` spelled out.
fn paths_in(code: &str) -> HashSet<String> {
    let ends_path = |c: char| !c.is_alphanumeric() && !"_:*".contains(c);
    let (mut paths, mut groups) = (HashSet::new(), Vec::<String>::new());
    for piece in code.split_inclusive(ends_path) {
        let path = groups.last().cloned().unwrap_or_default() + piece.trim_end_matches(ends_path);
        if piece.ends_with("::{") {
            groups.push(path.clone());
        } else if piece.ends_with('}') {
            groups.pop();
        }
        paths.insert(path);
    }
    paths
}

/// Whether some path has these whole segments in a row.
fn uses(paths: &HashSet<String>, segments: &str) -> bool {
    let segments = format!("::{segments}::");
    paths.iter().any(|path| format!("::{path}::").contains(&segments))
}

#[test]
fn a_path_is_seen_however_it_is_imported() {
    for (code, path) in [
        ("use std::{fs, io};", "std::fs"),
        ("use std::{\n    fmt::{self, Write},\n    io::{Read, stdin},\n};", "io::stdin"),
        ("use std::{fmt::{self}, env as e};", "std::env"),
        ("use crate::{rules, ui::html};", "crate::ui"),
        ("fn f() { ::std::fs::read(path) }", "std::fs"),
    ] {
        assert!(uses(&paths_in(code), path), "{code}");
    }
    assert!(!uses(&paths_in("use std::{fmt}; let fs = rand::random_range;"), "std::fs"));
}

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
        let paths = paths_in(&code_of(layer));
        // Neither of these would show which layer is meant.
        assert!(!uses(&paths, "crate::*") && !uses(&paths, "super::super"), "{layer}");
        for above in &LAYERS[index + 1..] {
            for root in ["crate", "super"] {
                assert!(!uses(&paths, &format!("{root}::{above}")), "{layer} uses {above}");
            }
        }
    }
}

#[test]
fn nothing_below_the_store_does_io_and_only_the_store_speaks_sql() {
    for layer in LAYERS.iter().filter(|layer| !["store", "ui", "cli"].contains(layer)) {
        let paths = paths_in(&code_of(layer));
        for name in OUTSIDE.iter().chain(&FRONT_ENDS) {
            assert!(!uses(&paths, name), "{layer} uses {name}");
        }
    }
    for layer in LAYERS.iter().filter(|layer| **layer != "store") {
        assert!(!code_of(layer).contains("rusqlite"), "{layer}");
    }
}
