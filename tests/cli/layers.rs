//! Imports point one way, and only the outer layers touch the outside.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::Path;

/// Each may use only those before it.
const LAYERS: [&str; 13] = [
    "rules",
    "error",
    "text",
    "formats",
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

/// A module's path from the crate's root, such as `engine::controller`.
type Module = Vec<String>;

/// Returns the code of each file in `src`.
fn modules() -> BTreeMap<Module, String> {
    fn read(path: &Path, module: Module, all: &mut BTreeMap<Module, String>) {
        for entry in fs::read_dir(path).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let child = module.iter().cloned().chain((name != "mod").then_some(name)).collect();
            if path.is_dir() {
                read(&path, child, all);
            } else if path.extension().is_some_and(|it| it == "rs") {
                all.insert(child, fs::read_to_string(path).unwrap());
            }
        }
    }
    let mut all = BTreeMap::new();
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new(), &mut all);
    all
}

fn code_of(layer: &str) -> String {
    let files = modules().into_iter().filter(|(module, _)| module[0] == layer);
    let code: String = files.map(|(_, code)| code).collect();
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

/// Returns the paths that a module's code names within the crate, from the crate's root.
fn own_paths(module: &Module, code: &str) -> Vec<Module> {
    let from_root = |path: String| {
        let mut segments = path.split("::").filter(|it| !it.is_empty()).map(str::to_owned);
        let start = match segments.next()?.as_str() {
            "crate" => &[],
            "super" => &module[..module.len() - 1],
            "self" => &module[..],
            _ => return None,
        };
        Some(start.iter().cloned().chain(segments).collect())
    };
    paths_in(code).into_iter().filter_map(from_root).collect()
}

/// Returns the modules that each one imports from, through any re-exports. Its own ancestors and
/// descendants are left out, and so are its tests.
fn imports(modules: &BTreeMap<Module, String>) -> BTreeMap<&Module, BTreeSet<&Module>> {
    let mut re_exports = BTreeMap::new();
    for (module, code) in modules {
        for item in code.split("\npub use ").skip(1).filter_map(|rest| rest.split(';').next()) {
            for path in own_paths(module, item) {
                re_exports.insert([&module[..], &path[path.len() - 1..]].concat(), path);
            }
        }
    }
    let home = |mut path: Module| loop {
        if let Some((module, _)) = modules.get_key_value(&path) {
            return Some(module);
        }
        match re_exports.get(&path).filter(|target| **target != path) {
            Some(target) => path.clone_from(target),
            None => _ = path.pop()?,
        }
    };
    let mut imports = BTreeMap::new();
    for (module, code) in modules.iter().filter(|(it, _)| it[it.len() - 1] != "tests") {
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        let homes = own_paths(module, code).into_iter().filter_map(home);
        let is_unrelated = |it: &&Module| !it.starts_with(module) && !module.starts_with(it);
        imports.insert(module, homes.filter(is_unrelated).collect());
    }
    imports
}

/// Returns the modules that lie on a circle of imports, or lead to one.
fn on_circles(modules: &BTreeMap<Module, String>) -> Vec<String> {
    let mut left = imports(modules);
    loop {
        let before: BTreeSet<_> = left.keys().copied().collect();
        left.retain(|_, imported| !imported.is_disjoint(&before));
        if left.len() == before.len() {
            return left.keys().map(|module| module.join("::")).collect();
        }
    }
}

#[test]
fn a_circle_is_seen_through_a_re_export() {
    let modules = |second: &str| {
        let files = [
            ("a", "\npub use self::one::One;\npub use self::two::{Other, Two};"),
            ("a one", "use super::Two;"),
            ("a two", second),
        ];
        files.map(|(path, code)| (path.split(' ').map(String::from).collect(), code.into())).into()
    };
    assert_eq!(on_circles(&modules("use crate::a::{One};")), ["a::one", "a::two"]);
    assert!(on_circles(&modules("use super::Parent;")).is_empty());
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    assert_eq!(on_circles(&modules()), Vec::<String>::new());
}

#[test]
fn the_engine_names_no_game() {
    let engine = modules().into_iter().filter(|(module, _)| module[0] == "engine");
    for (module, code) in engine {
        let paths = paths_in(code.split("#[cfg(test)]").next().unwrap());
        for game in ["lame", "calc", "make24", "countdown", "rules::calculator"] {
            assert!(!uses(&paths, game), "{module:?} names {game}");
        }
    }
}
