//! The packs that come with the program.

/// A pack that comes with the program.
pub struct Ready {
    pub name: &'static str,
    /// It starts with its title.
    pub text: &'static str,
}

pub const READY: [Ready; 1] = [Ready { name: "remainders", text: include_str!("remainders.txt") }];

impl Ready {
    pub fn title(&self) -> &str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("Title: ")
    }
}
