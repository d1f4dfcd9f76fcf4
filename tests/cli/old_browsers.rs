//! The styles and the scripts keep to what Safari 15.1, Chrome 97 and Firefox 102 have.
//!
//! The tests cannot run those browsers, so each word that names a feature must be on a list of
//! those that have been looked up. `cargo page` checks the WebAssembly.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const KNOWN: &str = include_str!("../fixtures/old-browsers.txt");

/// Returns the text of every file under the folder that has this extension.
fn sources(folder: &Path, extension: &str) -> String {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let text = paths.map(|path| match path.extension() {
        _ if path.is_dir() => sources(&path, extension),
        Some(own) if own == extension => fs::read_to_string(path).unwrap(),
        _ => String::new(),
    });
    text.collect()
}

fn without(text: &str, start: &str, end: &str) -> String {
    let mut pieces = text.split(start);
    let first = pieces.next().into_iter();
    first.chain(pieces.map(|piece| piece.split_once(end).map_or("", |it| it.1))).collect()
}

/// Returns each word with the text before it and the text after it.
fn words(text: &str, joiner: char) -> impl Iterator<Item = (&str, &str, &str)> {
    let words = text.split(move |it: char| !it.is_ascii_alphanumeric() && it != joiner);
    words.filter(|word| !word.is_empty()).map(move |word| {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        (&text[..start], word, &text[start + word.len()..])
    })
}

/// Finds the pseudo-classes, at-rules, properties, keywords, functions and units.
fn style_features(style: &str) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for piece in without(style, "/*", "*/").split_inclusive(['{', '}', ';']).map(str::trim) {
        let is_selector = piece.ends_with('{') && !piece.starts_with('@');
        let signs = if is_selector { "&" } else { "<>" };
        found.extend(piece.matches(|it| signs.contains(it)).map(str::to_owned));
        for (before, word, _) in words(piece, '-') {
            let name = word.trim_start_matches(|it: char| it.is_ascii_digit() || it == '-');
            let is_own = word.starts_with("--") || before.ends_with('#') || name.is_empty();
            if is_selector && before.ends_with(':') {
                found.insert(format!(":{word}"));
            } else if !is_selector && !is_own {
                found.insert(name.to_owned());
            }
        }
    }
    found
}

/// Finds the members, classes and functions that a script uses but does not define, and newer syntax.
fn script_features(script: &str) -> BTreeSet<String> {
    let script = without(&without(script, "/*", "*/"), "// ", "\n");
    let syntax = ["(?<=", "(?<!", "static {", "/v.", "/v,", "using "];
    let mut found: BTreeSet<_> =
        syntax.into_iter().filter(|it| script.contains(it)).map(str::to_owned).collect();
    let code: String =
        script.lines().flat_map(|line| line.split('"').step_by(2).chain(["\n"])).collect();
    let is_member = |before: &str| before.ends_with('.') && !before.ends_with("...");
    let bare = || words(&code, '_').filter(|(before, ..)| !is_member(before));
    let own: BTreeSet<_> = bare().map(|it| it.1).collect();
    let defines = |before: &str| before.ends_with("function ") || before.ends_with("const ");
    let defined: BTreeSet<_> = bare().filter(|it| defines(it.0)).map(|it| it.1).collect();
    for (before, word, after) in words(&code, '_') {
        let is_call = after.starts_with('(') || after.starts_with("?.(");
        let is_class = word.starts_with(char::is_uppercase) && after.starts_with('.');
        if word.starts_with(|it: char| it.is_ascii_digit()) {
            continue;
        } else if is_member(before) && (is_call || !own.contains(word)) {
            found.insert(format!(".{word}"));
        } else if !is_member(before) && (is_call || is_class) && !defined.contains(word) {
            found.insert(word.to_owned());
        }
    }
    found
}

fn unknown(features: BTreeSet<String>) -> Vec<String> {
    let lines = KNOWN.lines().filter(|line| !line.starts_with('#'));
    let known: BTreeSet<_> = lines.flat_map(str::split_whitespace).collect();
    features.into_iter().filter(|it| !known.contains(&**it)).collect()
}

#[test]
fn every_feature_in_use_has_been_looked_up() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let [style, script] = ["css", "js"].map(|extension| sources(&folder, extension));
    let new = [style_features(&style), script_features(&script)].map(|it| unknown(it).join(" "));
    assert_eq!(new, ["", ""], "look these up as tests/fixtures/old-browsers.txt says");
}

#[test]
fn newer_features_are_noticed() {
    let style =
        "@media (width > 2rem) { a:has(b) { height: 1dvh; & b { overflow-wrap: anywhere; } } }";
    assert_eq!(unknown(style_features(style)), ["&", ":has", ">", "anywhere", "dvh"]);
    let script = "const at = structuredClone(list.at(-1)); /(?<=a)b/.test(event.submitter);";
    assert_eq!(unknown(script_features(script)), ["(?<=", ".at", ".submitter", "structuredClone"]);
}
