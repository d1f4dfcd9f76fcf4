//! The `console` examples in the docs, run as a reader would run them.

use std::path::Path;
use std::{env, fs};

use crate::support::{BINARY, Sandbox, finish};

#[test]
fn every_example_prints_what_the_docs_show() {
    let inherited = env::var_os("PATH").unwrap();
    let built = Path::new(BINARY).parent().unwrap().to_owned();
    let path = env::join_paths([built].into_iter().chain(env::split_paths(&inherited))).unwrap();
    for page in ["designing", "hands", "levels", "packs", "rounds", "teaching"]
        .map(|name| format!("docs/{name}.md"))
    {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&page)).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(examples.len() >= 2, "{page}");
        let sandbox = Sandbox::new();
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = sandbox.program("sh");
            shell.args(["-c", command]).env("PATH", &path);
            assert_eq!(finish(shell, "").ok().trim_end(), shown, "{page}: {command}");
        }
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.filter(|path| path.is_file()).chain([root.join("README.md")]) {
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
