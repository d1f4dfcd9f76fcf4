//! The `console` examples in the docs, run as a reader would run them.

use std::path::Path;
use std::{env, fs};

use crate::support::{BINARY, Sandbox, finish};

#[test]
fn every_example_prints_what_the_docs_show() {
    let inherited = env::var_os("PATH").unwrap();
    let built = Path::new(BINARY).parent().unwrap().to_owned();
    let path = env::join_paths([built].into_iter().chain(env::split_paths(&inherited))).unwrap();
    for page in ["README.md", "docs/levels.md", "docs/hands.md"] {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(page)).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        let examples: Vec<_> = blocks.flat_map(|block| block.split("\n$ ").skip(1)).collect();
        assert!(examples.len() >= 2, "{page}");
        for (command, shown) in examples.iter().map(|example| example.split_once('\n').unwrap()) {
            let sandbox = Sandbox::new();
            let mut shell = sandbox.program("sh");
            shell.args(["-c", command]).env("PATH", &path);
            assert_eq!(finish(shell, "").ok().trim_end(), shown, "{page}: {command}");
        }
    }
}
