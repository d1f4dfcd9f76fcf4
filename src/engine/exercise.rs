//! A puzzle to solve on paper, as data.

use crate::rules::Grade;

pub struct Exercise {
    /// May be empty.
    pub name: String,
    pub grade: Option<Grade>,
    /// Said once on a sheet, however many puzzles share them.
    pub rules: Vec<&'static str>,
    /// What its buttons do, each under a name for its kind. Each starts with its label.
    pub explanations: Vec<(String, String)>,
    pub task: String,
    /// The buttons, or the numbers.
    pub tiles: Vec<String>,
    /// How many steps to leave room for.
    pub room: usize,
    /// A solution, step by step.
    pub working: Vec<String>,
    /// The same in short.
    pub answer: String,
}
