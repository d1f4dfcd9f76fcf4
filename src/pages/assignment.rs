//! An assigned pack for whoever plays it: the map, the way on, and the code to hand in.

use std::sync::Arc;

use super::map::sections;
use super::{Site, pack_player, pick};
use crate::engine::{
    Action, Address, Control, Item, Key, Outcome, Pack, PackId, Part, PuzzleStatus, Record, Role,
    RunStanding, Shape, Source, Tile, Tone, View,
};
use crate::error::Result;
use crate::teaching::{HandIn, packs};

const WHERE_TO: &str = "Send this code to whoever gave you the pack.";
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
        // A class has its teacher at hand, and hands nothing in.
        if let Some(note) = pack.note().filter(|_| !self.is_pupil) {
            board.insert(0, Part::text(note));
        }
        if self.context.is_guest() {
            board.push(Part::text(
                Tone::Aside.message("Nothing is saved, so hand in before you leave."),
            ));
        }
        let mut controls = Vec::new();
        if !self.is_pupil {
            let name = format!("Handing in as {:.16}", own.player.trim());
            let change = Action::Go(pack_player::address(id));
            board.push(Part::grid(
                Shape::Buttons,
                [Tile::button(name, "Not you, or misspelt?", change)],
            ));
            controls.push(Control::new(Key::HAND_IN, "hand in", Action::Go(Address::HandIn(id))));
        }
        Ok(View {
            address: id.map(),
            title: pack.title.clone(),
            help: vec![Tone::Normal.message(pack_player::HELP)],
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
                Part::text(pack.note().unwrap_or(Tone::Normal.message(WHERE_TO))),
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
