//! The packs that come with the program.

pub struct BuiltInPack {
    pub name: &'static str,
    /// The text of the pack file, whose first line must be its title.
    pub text: &'static str,
}

pub const BUILT_IN: [BuiltInPack; 1] =
    [BuiltInPack { name: "remainders", text: include_str!("remainders.txt") }];

impl BuiltInPack {
    pub fn title(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("Title: ")
    }
}
