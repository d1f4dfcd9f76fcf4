//! An assigned pack for whoever plays it: their name, the map, the way on, and the code to hand in.

use std::sync::Arc;

use super::map::sections;
use super::{Site, pick};
use crate::engine::{
    Action, Address, Control, Field, FieldKind, Flags, Item, Key, Outcome, Pack, PackId, Part,
    PlayerArgs, PuzzleStatus, Record, Role, RunStanding, Shape, Source, Tile, Tone, View,
};
use crate::error::{Error, Result};
use crate::teaching::{HandIn, packs};
use crate::text::names::player_name;

/// The flag of the player's page that makes it ask for a name, and then open this pack.
pub const FOR_PACK: &str = "pack";

const HELP: &str = "Everyone gets the same puzzles. Play them in any order, and try each as often \
                    as you like.";
const CODE_HELP: &str = "The code holds your name and your moves. You can play on afterwards, and \
                         send a new one.";

const LEGEND: [(Role, &str); 3] =
    [(Role::Answer, "solved"), (Role::Helped, "with help"), (Role::Miss, "tried")];

impl Site {
    pub(super) fn assignment_map(&mut self, pack: &Arc<Pack>, id: PackId) -> Result<View> {
        if let Some(standing) = RunStanding::of(pack, &self.context) {
            return self.run_page(pack, &standing);
        }
        let own = HandIn::of_current_player(pack, &self.context);
        let tile = |item: &Item| {
            let role = role_of(&own.records[item.number - 1]);
            let state = LEGEND.iter().find(|it| it.0 == role).map(|it| format!(" ({})", it.1));
            let about = item.label().to_owned() + &state.unwrap_or_default();
            Tile { role, ..Tile::button(item.number, &about, pick(item.number)) }
        };
        let items: Vec<_> = pack.items().collect();
        let latest =
            self.controller.sessions(&self.context).find_map(|it| it.attempt.puzzle.place());
        let from = latest.filter(|place| place.pack == id).map_or(1, |place| place.number);
        let next = next_unsolved(&own, from).or(next_unsolved(&own, 1));

        let mut board = vec![
            Part::text(Tone::Heading.message(match next {
                Some(_) => format!("{}. Pick a puzzle.", own.progress(pack)),
                None => format!("{}. Well done!", own.progress(pack)),
            })),
            Part::Sections(sections(&items, tile)),
            Part::legend(LEGEND.into()),
        ];
        if self.context.is_guest() {
            board.push(Part::text(
                Tone::Aside.message("Nothing is saved, so hand in before you leave."),
            ));
        }
        let mut controls = Vec::new();
        if !self.is_pupil {
            let name = format!("Handing in as {:.16}", own.player.trim());
            let change = Action::Go(name_page(id));
            board.push(Part::grid(Shape::Buttons, [Tile::button(name, "Not you?", change)]));
            controls.push(Control::new(Key::HAND_IN, "hand in", Action::Go(Address::HandIn(id))));
        }
        Ok(View {
            address: id.map(),
            title: pack.title.clone(),
            help: vec![Tone::Normal.message(HELP)],
            board,
            controls,
            focus: Some(pick(next.unwrap_or(from))),
            ..View::default()
        })
    }

    /// Returns where the current attempt's pack leads after its last puzzle, and what to call that.
    pub(super) fn end_of_assignment(&self) -> Option<(Address, &'static str)> {
        let puzzle = &self.controller.current().attempt.puzzle;
        let Source::Pack(pack, _) = &puzzle.source else { return None };
        let id = pack.id()?;
        if puzzle.is_in_run() {
            Some((id.map(), "your score"))
        } else if self.is_pupil {
            (pack.len > 1).then(|| (id.map(), "all puzzles"))
        } else {
            Some((Address::HandIn(id), "hand in"))
        }
    }

    /// Returns the ways on once no move is left. After a loss outside a run, Enter tries again.
    pub(super) fn onward_in_assignment(&self) -> Vec<Control> {
        let session = self.controller.current();
        let outcome = session.attempt.outcome;
        if outcome.is_none() && !session.is_at_dead_end() {
            return Vec::new();
        }
        let is_run = session.attempt.puzzle.is_in_run();
        let is_lost = matches!(outcome, Some(Outcome::Lost | Outcome::GaveUp)) && !is_run;
        let key = if outcome.is_some() && !is_lost { Key::Enter } else { Key::Char('s') };
        let label = self.controller.next_in_assignment(&self.context).map(|_| "next puzzle");
        let label = label.or_else(|| self.end_of_assignment().map(|(_, label)| label));
        let next = label.map(|label| Control::new(key, label, Action::Next));
        let again = is_lost.then(|| Control::new(Key::Enter, "try again", Action::Afresh));
        again.into_iter().chain(next).collect()
    }

    pub(super) fn hand_in(&mut self, id: PackId) -> Result<View> {
        let pack = packs::find(id, &mut self.context)?;
        let own = HandIn::of_current_player(&pack, &self.context);
        let (player, title) = (own.player.trim(), &pack.title);
        let file_name = format!("{title} - {player}.txt");
        Ok(View {
            address: Address::HandIn(id),
            title: format!("Hand in: {title}"),
            help: vec![Tone::Normal.message(CODE_HELP)],
            board: vec![
                Part::text(Tone::Heading.message(format!("{player}: {}.", own.progress(&pack)))),
                Part::text(Tone::Normal.message("Send this code to whoever gave you the pack.")),
                Part::Code { text: own.code(pack.assignment()?), file_name },
                Part::text(Tone::Aside.message(CODE_HELP)),
            ],
            controls: vec![Control::new(Key::COPY, "copy", Action::Copy)],
            ..View::default()
        })
    }
}

fn role_of(record: &Record) -> Role {
    match record.status() {
        PuzzleStatus::Untouched => Role::Plain,
        PuzzleStatus::Begun | PuzzleStatus::Failed => Role::Miss,
        PuzzleStatus::Solved if record.is_aided() => Role::Helped,
        PuzzleStatus::Solved => Role::Answer,
    }
}

fn next_unsolved(own: &HandIn, from: usize) -> Option<usize> {
    (from..=own.records.len()).find(|number| !own.records[number - 1].is_done())
}

/// Returns the page that asks for a name, and then opens this pack.
pub(super) fn name_page(id: PackId) -> Address {
    Address::Player(Flags::default().with(FOR_PACK, id))
}

fn id_in(values: &Flags) -> Result<PackId> {
    values.get(FOR_PACK).unwrap_or_default().parse()
}

impl Site {
    /// Whether to ask for a name first. A code must bear one, and a guest's work would be lost.
    pub(super) fn needs_name(&self) -> bool {
        let is_unnamed =
            self.context.host.is_browser && self.context.settings.player.name.is_none();
        is_unnamed || self.is_guest_by_choice()
    }

    fn is_guest_by_choice(&self) -> bool {
        self.context.is_guest() && !self.starts_unsaved
    }

    pub(super) fn name_form(&mut self, values: Flags) -> Result<View> {
        let stops_being_guest = self.is_guest_by_choice();
        let context = &mut self.context;
        let pack = packs::find(id_in(&values)?, context)?;
        let field = Field {
            name: "player".to_owned(),
            label: "Your name".to_owned(),
            about: match &context.settings.player.name {
                _ if stops_being_guest => {
                    "You stop being a guest, so that your work is saved.".to_owned()
                }
                Some(name) => {
                    format!(
                        "Another name starts afresh. What {name} has done stays under that name."
                    )
                }
                None => "It goes with your results.".to_owned(),
            },
            kind: FieldKind::Text,
            value: values.get("player").unwrap_or_default().into_owned(),
            placeholder: String::new(),
            palette: None,
        };
        Ok(View {
            address: Address::Player(values),
            title: pack.title.clone(),
            lead: "Who is playing?".to_owned(),
            help: vec![Tone::Normal.message(HELP)],
            board: vec![Part::Fields(vec![field])],
            controls: vec![Control::new(Key::Enter, "start", Action::Submit)],
            ..View::default()
        })
    }

    pub(super) fn take_name(&mut self, values: &Flags) -> Result<Address> {
        let name = player_name(values.get("player").unwrap_or_default().trim());
        let name = Some(name.map_err(|cause| Error::bad_value("player", cause))?);
        self.context.settings.player =
            PlayerArgs { name, no_save: self.context.is_guest() && self.starts_unsaved };
        Ok(id_in(values)?.map())
    }
}
