//! The commands that are not games.

pub mod difficulty;
pub mod export;
pub mod levels;
pub mod manuals;
pub mod scores;
pub mod worksheet;

use crate::engine::ToolEntry;

/// The tools that the home screen offers.
pub static PAGES: &[ToolEntry] = &[
    ToolEntry {
        name: "difficulty",
        label: "Estimator",
        title: "Rate a puzzle's difficulty",
        about: "See what makes a calculator puzzle hard, and try your own.",
        page: || Box::new(crate::pages::estimator::Explorer::new()),
    },
    ToolEntry {
        name: "scores",
        label: "Scores",
        title: "Scores",
        about: "Your progress, the boards, and every past game.",
        page: || Box::new(scores::ScoresPage::default()),
    },
];
