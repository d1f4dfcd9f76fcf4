//! The packs that come with the program.

use crate::engine::PackFile;

pub struct BuiltInPack {
    pub name: &'static str,
    /// The text of the pack file, whose first line must be its title.
    pub text: &'static str,
}

pub const BUILT_IN: [BuiltInPack; 1] =
    [BuiltInPack { name: "remainders", text: include_str!("remainders.txt") }];

impl BuiltInPack {
    pub fn title(&self) -> &str {
        PackFile::title_in(self.text).unwrap_or(self.name)
    }
}
