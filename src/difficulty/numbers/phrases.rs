//! Wording that the reports on hands and on rounds share.

use crate::engine::Report;

/// What makes a hand or a round hard, and what helps, each as a clause.
pub struct Reasons {
    pub hard: Vec<String>,
    pub easy: Vec<String>,
}

impl Reasons {
    pub fn describe(&self, out: &mut Report) {
        if self.hard.is_empty() {
            out.say("What makes it hard: nothing in particular.");
        } else {
            out.say(format!("What makes it hard: {}.", self.hard.join("; ")));
        }
        if !self.easy.is_empty() {
            out.say(format!("What helps: {}.", self.easy.join("; ")));
        }
    }
}
pub const NO_GRADE: &str = "A round is graded only if it has six tiles out of 25, 50, 75, 100 and \
                            two each of 1 to 10, and a target from 100 to 999.";

pub fn to_three_places(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

/// Formats an estimated share, which is never certain enough to be 0% or 100%.
pub fn percent(share: f64) -> String {
    format!("{:.0}%", (to_three_places(share) * 100.0).clamp(1.0, 99.0))
}
