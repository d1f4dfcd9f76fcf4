//! The page that asks who is playing an assigned pack, or corrects their name.

use super::form::edited;
use super::{Site, player};
use crate::engine::{
    Action, Address, Control, Field, FieldKind, Flags, Key, PackId, Part, PlayerArgs, Query, Shape,
    Tile, Tone, View,
};
use crate::error::{Error, Result};
use crate::teaching::packs;
use crate::text::names::player_name;

/// The flag of the player's page that makes it this page, for the pack with an id.
const FOR_PACK: &str = "pack";

/// The flag that makes this page correct the player's name.
const CORRECT: &str = "correct";

pub(super) const HELP: &str = "Everyone gets the same puzzles. Play them in any order, and try each as often \
                    as you like.";

/// Returns the page that asks for a name, and then opens this pack.
pub(super) fn address(id: PackId) -> Address {
    Address::Player(Flags::default().with(FOR_PACK, id))
}

pub(super) fn is_asked_for(values: &Flags) -> bool {
    values.get(FOR_PACK).is_some()
}

fn id_in(values: &Flags) -> Result<PackId> {
    values.get(FOR_PACK).unwrap_or_default().parse()
}

impl Site {
    /// Whether to ask for a name first. A code must bear one, and a guest's work would be lost.
    /// Whoever follows a link may not be the last child who used this browser.
    pub(super) fn needs_name(&self, is_by_link: bool) -> bool {
        let is_unsure =
            is_by_link && !self.has_one_player || self.context.settings.player.name.is_none();
        self.context.host.is_browser && is_unsure || self.is_guest_by_choice()
    }

    fn is_guest_by_choice(&self) -> bool {
        self.context.is_guest() && !self.starts_unsaved
    }

    /// Returns the player's name if it can be corrected. A login name cannot, and a guest's
    /// correction would move stored games.
    fn correctable_name(&self) -> Option<&str> {
        self.context
            .settings
            .player
            .name
            .as_deref()
            .filter(|_| !self.context.is_guest())
            .map(str::trim)
    }

    /// Returns the names of those who have played here, the current player's first.
    fn known_names(&self) -> Vec<String> {
        let others = player::other_names(&self.context)
            .into_iter()
            .filter(|it| !self.context.is_unnamed(it));
        self.context.settings.player.name.clone().into_iter().chain(others).collect()
    }

    pub(super) fn name_form(&mut self, values: Flags) -> Result<View> {
        let pack = packs::find(id_in(&values)?, &mut self.context)?;
        let corrected = self.correctable_name().filter(|_| values.get(CORRECT).is_some());
        let names = self.known_names();
        let (label, about) = match corrected {
            Some(name) => {
                ("The right spelling", format!("All that {name} has done gets this name."))
            }
            None if self.is_guest_by_choice() => {
                ("Your name", "You stop being a guest, so that your work is saved.".to_owned())
            }
            None if names.is_empty() => {
                ("Your name", "Your first and last name go with your results.".to_owned())
            }
            None => (
                "Someone else",
                "Type your first and last name. A new name starts afresh.".to_owned(),
            ),
        };
        let field = Field {
            name: "player".to_owned(),
            label: label.to_owned(),
            about,
            kind: FieldKind::Text,
            value: values.get("player").as_deref().or(corrected).unwrap_or_default().to_owned(),
            placeholder: String::new(),
            palette: None,
        };
        let mut board = Vec::from_iter(pack.note().map(Part::text));
        if corrected.is_none() && !names.is_empty() {
            let tile = |name: String| {
                Tile::button(format!("I am {:.24}", name.trim()), "", Action::Line(name))
            };
            board.push(Part::grid(Shape::Buttons, names.into_iter().map(tile)));
        }
        board.push(Part::Fields(vec![field]));
        if let Some(name) = self.correctable_name().filter(|_| corrected.is_none()) {
            let page =
                Address::Player(Flags::default().with(FOR_PACK, id_in(&values)?).with(CORRECT, ""));
            let tile = Tile::button(format!("Is {name:.16} spelt wrong?"), "", Action::Go(page));
            board.push(Part::grid(Shape::Buttons, [tile]));
        }
        let (lead, submit) = if corrected.is_some() {
            ("Correct your name.", "correct it")
        } else {
            ("Who is playing?", "start")
        };
        Ok(View {
            title: pack.title.clone(),
            lead: lead.to_owned(),
            help: vec![Tone::Normal.message(HELP)],
            board,
            controls: vec![Control::new(Key::Enter, submit, Action::Submit)],
            address: Address::Player(values),
            ..View::default()
        })
    }

    pub(super) fn act_on_name(&mut self, values: Flags, action: Action) -> Result<Address> {
        let typed = match action {
            Action::Submit => values.get("player").map(String::from),
            Action::Line(name) if self.known_names().contains(&name) => Some(name),
            _ => return Ok(Address::Player(edited(values, action)?)),
        };
        let corrected = self.correctable_name().filter(|_| values.get(CORRECT).is_some());
        let name = player_name(typed.as_deref().or(corrected).unwrap_or_default().trim());
        let name = name.map_err(|cause| Error::bad_value("player", cause))?;
        if let Some(old) = corrected {
            let history = &self.context.history;
            if !self.context.is_own(&name)
                && history.has(Query { player: Some(&name), ..Query::default() })
            {
                let cause = format!(
                    "someone called {name} has played here; add to your name, so that it differs"
                );
                return Err(Error::bad_value("player", cause));
            }
            history.rename(old, &name);
        }
        let no_save = self.context.is_guest() && self.starts_unsaved;
        self.context.settings.player = PlayerArgs { name: Some(name), no_save };
        Ok(id_in(&values)?.map())
    }
}
