//! A puzzle to solve on paper, as data.

use crate::rules::Grade;

pub struct Exercise {
    /// The puzzle's name in its pack, or an empty text.
    pub name: String,
    pub grade: Option<Grade>,
    /// The rules, which a sheet prints once however many puzzles share them.
    pub rules: Vec<&'static str>,
    /// A name for each kind of button, and an explanation that starts with the button's label.
    pub explanations: Vec<(String, String)>,
    pub task: String,
    /// The labels of the puzzle's buttons, or its numbers.
    pub tiles: Vec<String>,
    /// How many steps to leave room for.
    pub room: usize,
    /// A solution, step by step.
    pub working: Vec<String>,
    /// The solution on one line.
    pub answer: String,
}
