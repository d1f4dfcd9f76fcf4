//! The `console` examples in the docs, run as a reader would run them.

use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::{BINARY, Sandbox, run_command};

fn pages() -> impl Iterator<Item = PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.is_file()).chain([root.join("README.md")])
}

#[test]
fn every_example_prints_what_the_docs_show() {
    let inherited = env::var_os("PATH").unwrap();
    let built = Path::new(BINARY).parent().unwrap().to_owned();
    let path = env::join_paths([built].into_iter().chain(env::split_paths(&inherited))).unwrap();
    let mut count = 0;
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert_eq!(examples.len(), text.matches("\n$ ").count(), "{page:?}");
        count += examples.len();
        let sandbox = Sandbox::new();
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = sandbox.program("sh");
            shell.args(["-c", command]).env("PATH", &path);
            assert_eq!(run_command(shell, "").ok().trim_end(), shown, "{page:?}: {command}");
        }
    }
    assert!(count > 0);
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let contents = fs::read(&target).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let headings = String::from_utf8_lossy(&contents).to_lowercase().replace(' ', "-");
            assert!(
                anchor.is_empty() || headings.contains(&format!("#-{anchor}\n")),
                "{page:?}: {link}"
            );
        }
    }
}
