//! The score file that pages of an earlier version keep in the same storage. This page has copied
//! it once, and leaves it to them, so a name that is erased here may still be in it.

use maud::{Markup, html};

use super::{PATH, describe_scores};
use crate::store::scores::ScoreFile;
use crate::ui::browser::Fields;

#[derive(Default)]
pub struct OldCopy {
    pub bytes: Vec<u8>,
    /// Whether the copy has been cleared here, and the storage has yet to follow.
    pub is_cleared: bool,
}

impl OldCopy {
    /// Clears the copy if the form agrees to exactly what would be lost. An older page may have
    /// added to it since.
    pub fn act(&mut self, form: &Fields) {
        if form.get("clear") == Some(&describe_scores(&self.bytes)) {
            *self = Self { bytes: Vec::new(), is_cleared: true };
        }
    }

    fn holds_anything(&self) -> bool {
        !self.bytes.is_empty() && !ScoreFile::examine(&self.bytes).is_ok_and(|it| it.is_empty())
    }

    /// Returns what to say after something has been erased.
    pub fn reminder(&self) -> Markup {
        html! {
            @if self.holds_anything() {
                p.hint {
                    "An older copy in this browser may still hold those names. "
                    a href=(PATH) { "Clear it under Files" }
                }
            }
        }
    }

    pub fn panel(&self) -> Markup {
        if !self.holds_anything() {
            return html! {};
        }
        let loss = describe_scores(&self.bytes);
        html! {
            section.panel {
                h2 { "The older copy" }
                p {
                    "Homework pages from an earlier version keep a copy of their own, with " (loss)
                    ". Names that you erase or replace here may still be in it."
                }
                details {
                    summary { "Clear it" }
                    form method="post" {
                        p { "Those pages would lose " b { (loss) } ". This page keeps what it has." }
                        button name="clear" value=(loss) { "Yes, clear it" }
                    }
                }
            }
        }
    }
}
