//! Imports point one way.

use std::fs;
use std::path::Path;

/// The code under `path`, without the files of tests.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it == "rs") && !path.ends_with("tests.rs") => {
            fs::read_to_string(path).unwrap()
        }
        Err(_) => String::new(),
    }
}

#[test]
fn no_layer_uses_what_it_must_not() {
    let terminal = ["crate::ui", "crate::tools", "std::io", "console::", "ratatui"];
    let above_rules = ["crate::engine", "crate::games", "crate::store", "crate::text"];
    for (layer, forbidden) in [
        ("games", terminal.to_vec()),
        ("engine", [&terminal[..], &["crate::games"]].concat()),
        ("ui", vec!["crate::games", "crate::tools"]),
        ("rules", [&terminal[..], &above_rules].concat()),
    ] {
        let code = source(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(layer));
        assert!(!code.is_empty(), "{layer}");
        for name in forbidden {
            assert!(!code.contains(name), "{layer} uses {name}");
        }
    }
}
