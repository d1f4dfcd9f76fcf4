//! One browser's state: the page that it is on, and the handling of the forms that it posts.

use std::time::Duration;

use maud::Markup;

use super::teacher::TeacherPages;
use super::{Fields, FormToken, posted_action};
use crate::engine::{Action, Address, Confirmation, Pending, Phase, Tone, View};
use crate::error::Result;
use crate::pages::Site;
use crate::text::numbers::counted;
use crate::ui::html::{Frame, ViewPage, field_name};

/// How long a request waits for the score file. A move that has been answered should survive if the
/// program is killed, but a slow disk must not hold it up.
const MAX_SAVE_WAIT: Duration = Duration::from_millis(50);

pub struct BrowserSession {
    pub site: Site,
    pub teacher_pages: TeacherPages,
    /// The number of the round that is open, if this session is a pupil's.
    pub round: u32,
    /// Whether the last form was out of date, and no page has said so yet.
    pub was_stale: bool,
    /// The id that the script gave to the last post that was carried out.
    last_post: Option<String>,
}

impl BrowserSession {
    pub fn new(site: Site) -> Self {
        let mut session = Self {
            site,
            teacher_pages: TeacherPages::default(),
            round: 0,
            was_stale: false,
            last_post: None,
        };
        session.let_computer_reply();
        session
    }

    pub fn visit(&mut self, address: Address) -> Result<()> {
        self.site.visit(address)?;
        self.let_computer_reply();
        // Opening the page may have dealt a game, which must be saved.
        self.site.context.flush(MAX_SAVE_WAIT);
        Ok(())
    }

    /// Carries out a form from the page at `address`, for a player who may go anywhere.
    pub fn post(&mut self, address: Address, form: &Fields) -> Result<()> {
        let form_token = FormToken::posted_in(form);
        self.visit(if let Some(form_token) = form_token {
            form_token.pin(address)
        } else {
            address
        })?;
        self.restore_confirmation(form_token)?;
        let is_current = match (form_token, self.site.address()) {
            // The form that picks a player is valid whoever was playing before.
            (_, Address::Player(_)) => true,
            (Some(form_token), _) => form_token.state == FormToken::of(&self.site).state,
            (None, address) => address.attempt_id().is_none(),
        };
        self.submit(form, is_current, |action| *action != Action::Reply)
    }

    /// Reopens the confirmation that a form answers, which the session forgets if the server
    /// restarts.
    pub fn restore_confirmation(&mut self, form_token: Option<FormToken>) -> Result<()> {
        let Some(FormToken { state, confirmation: Some(question), .. }) = form_token else {
            return Ok(());
        };
        let action = match question {
            Confirmation::GiveUp => Action::GiveUp,
            // The page has one control for undoing, whatever the count.
            Confirmation::Undo(_) => Action::Undo(1),
            Confirmation::Restart => Action::Restart,
            // These two concern a saved game, whose address holds the confirmation.
            Confirmation::Afresh | Confirmation::Dismiss => return Ok(()),
        };
        let is_offered = self.site.view().controls.iter().any(|control| control.action == action);
        if is_offered && state == FormToken::of(&self.site).state {
            self.visit(self.site.address().clone().with_pending(Some(Pending::Asked(question))))?;
        }
        Ok(())
    }

    /// Draws the current page, with the links that the front end gives it.
    pub fn draw(&mut self, links: impl FnOnce(&View) -> Markup) -> Markup {
        let page = ViewPage { form_token: &FormToken::of(&self.site).to_string() };
        let is_stale = self.was_stale;
        let view = self.view();
        Frame { links: links(&view), is_stale, ..page.frame(&view) }.around(page.draw(&view))
    }

    /// Returns whether the form repeats the last one. The script posts again if it gets no answer.
    pub fn is_repeated_post(&self, form: &Fields) -> bool {
        self.last_post.is_some() && self.last_post.as_ref() == form.get("post")
    }

    /// Carries out those actions of a form that `allows` accepts. A form that is not current does
    /// nothing.
    pub fn submit(
        &mut self,
        form: &Fields,
        is_current: bool,
        allows: impl Fn(&Action) -> bool,
    ) -> Result<()> {
        self.was_stale = !is_current;
        if self.was_stale {
            return Ok(());
        }
        let action = posted_action(form)?;
        let before = FormToken::of(&self.site);
        let mut actions = Vec::new();
        for (index, field) in self.site.view().fields().iter().enumerate() {
            if let Some(value) = form.get(&field_name(index)).filter(|new| **new != field.value) {
                actions.push(Action::SetField { name: field.name.clone(), value: value.clone() });
            }
        }
        for action in actions.into_iter().chain(action).filter(allows) {
            self.site.handle(action);
        }
        self.let_computer_reply();
        self.site.context.flush(MAX_SAVE_WAIT);
        // A post whose search was cancelled is not done, so sending it again must carry it out.
        let is_done =
            !self.site.context.limits.is_cancelled() || FormToken::of(&self.site) != before;
        self.last_post = form.get("post").filter(|_| is_done).cloned();
        Ok(())
    }

    fn let_computer_reply(&mut self) {
        if self.site.view().phase == Phase::AwaitingReply {
            self.site.handle(Action::Reply);
        }
    }

    pub fn view(&mut self) -> View {
        let mut view = self.site.view();
        if std::mem::take(&mut self.was_stale) {
            let text = "That page was out of date, so nothing was done. This is how things stand.";
            view.messages.push(Tone::Refusal.message(text));
        }
        // Only the first warning is shown, since a level file can have a thousand and the board
        // must stay in view.
        let mut warnings = self.site.context.warnings.drain(..);
        view.messages.extend(warnings.next());
        if warnings.len() > 0 {
            let more = counted(warnings.len(), "more warning");
            view.messages.push(Tone::Warning.message(format!("And {more}.")));
        }
        view
    }
}
