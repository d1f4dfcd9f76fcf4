//! The completion scripts and the man page.

use crate::support::{assert_refused, output};

#[test]
fn there_is_a_completion_script_for_each_shell() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(output(&format!("completions {shell}"), "").contains("last-loses"), "{shell}");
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
        r"[\fB\-\-max\-take\fR\ \fIK\fR]",
        ".SH \"EXIT STATUS\"",
        ".B NUMGAMES_DATA_DIR",
        r"numgames lame \-\-limit 10",
    ] {
        assert!(page.contains(part), "{part}");
    }
}
