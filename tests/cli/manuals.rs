use crate::support::{assert_refused, output};

#[test]
fn completions_know_the_subcommands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = output(&format!("completions {shell}"), "");
        assert!(script.contains("difficulty") && script.contains("last-loses"), "{shell}");
    }
    assert_refused("completions cmd", "possible values");
}

#[test]
fn one_man_page_holds_every_subcommand() {
    let page = output("man", "");
    for part in [
        ".TH numgames 1",
        ".SH \"NUMGAMES GUESS\"",
        ".SH \"NUMGAMES SCORES\"",
        r"\-\-last\-loses",
        r"numgames lame \-\-limit 10",
    ] {
        assert!(page.contains(part), "{part}");
    }
}
