//! The 24 game: make 24 from four numbers with + - x and /, using each once.

mod expression;
mod hand;
pub mod model;
mod solver;
mod step;

pub use self::expression::Expression;
pub use self::hand::Hand;
pub use self::solver::{Solution, solutions};
pub use self::step::{Number, Operation, Step};

pub const TARGET: Number = Number::new_raw(24, 1);
