//! Why a hand or a round is as hard as it is.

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
