//! A set pack for whoever plays it: their name, the map, the way on, and the code to hand in.

use std::sync::Arc;

use super::map::sections;
use super::{Site, pick};
use crate::engine::{
    Action, Address, Attainment, Context, Control, Field, FieldKind, Flags, HandIn, Item, Key,
    Outcome, Pack, PackId, Part, Puzzle, Record, Role, Session, Shape, Source, Standing, Tile,
    Tone, View,
};
use crate::error::{Error, Result};
use crate::games::packs;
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
    pub(super) fn set_map(&mut self, pack: &Arc<Pack>, id: PackId) -> Result<View> {
        if let Some(standing) = Standing::of(pack, &mut self.context) {
            return self.run_page(pack, &standing);
        }
        // The code must bear a name, and a browser's login is nobody's.
        if self.context.host.is_browser && self.context.settings.player.name.is_none() {
            return name_form(for_pack(id), &mut self.context);
        }
        let own = HandIn::own(pack, &mut self.context);
        let tile = |item: &Item| {
            let role = role_of(&own.records[item.number - 1]);
            let state = LEGEND.iter().find(|it| it.0 == role).map(|it| format!(" ({})", it.1));
            let about = item.label().to_owned() + &state.unwrap_or_default();
            Tile { role, ..Tile::button(item.number, &about, pick(item.number)) }
        };
        let items: Vec<_> = pack.items().collect();
        let latest = self.open_games().find_map(|it| it.session.attempt.puzzle.place_in_set());
        let from = latest.filter(|place| place.0 == id).map_or(1, |(_, number)| number);
        let next = next_unsolved(&own, from).or(next_unsolved(&own, 1));

        let mut board = vec![
            Part::text(Tone::Heading.message(match next {
                Some(_) => format!("{}. Pick a puzzle.", own.progress()),
                None => format!("{}. Well done!", own.progress()),
            })),
            Part::Sections(sections(&items, tile)),
            Part::legend(LEGEND.into()),
        ];
        let mut controls = Vec::new();
        if !self.is_pupil {
            let name = format!("Player: {:.16}", own.player.trim());
            let change = Action::Go(Address::Player(for_pack(id)));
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

    /// The latest try at this puzzle of a set pack, or else the first.
    pub(super) fn open_in_set(&mut self, puzzle: Puzzle) -> Result<()> {
        if let Some(latest) = self.context.latest_try_at(&puzzle)
            && self.take_up(latest.id)?
        {
            return Ok(());
        }
        let session = Session::start(puzzle, &mut self.context)?;
        self.begin(session);
        Ok(())
    }

    /// What follows the game in hand, and what to call it.
    pub(super) fn after_in_set(&mut self) -> Option<(Address, &'static str)> {
        let Source::Pack(pack, item) = self.in_hand().attempt.puzzle.source.clone() else {
            return None;
        };
        let id = pack.id()?;
        if let Some(Standing { points, .. }) = Standing::of(&pack, &mut self.context) {
            let is_open = |number: &usize| *number != item.number && points[number - 1].is_none();
            return Some(match (1..=pack.len).find(is_open) {
                Some(next) => (Address::play(id.launch().with("puzzle", next)), "next puzzle"),
                None => (id.map(), "your score"),
            });
        }
        let own = HandIn::own(&pack, &mut self.context);
        match next_unsolved(&own, item.number + 1) {
            Some(next) => Some((Address::play(id.launch().with("puzzle", next)), "next puzzle")),
            None if !self.is_pupil => Some((Address::HandIn(id), "hand in")),
            None => (pack.len > 1).then(|| (id.map(), "all puzzles")),
        }
    }

    /// Once no move is left. Enter goes on, but after a loss outside a run it starts a new try.
    pub(super) fn onward_in_set(&mut self) -> Vec<Control> {
        let session = self.in_hand();
        let outcome = session.attempt.outcome;
        if outcome.is_none() && !session.is_at_dead_end() {
            return Vec::new();
        }
        let is_run = session.attempt.puzzle.is_in_run();
        let is_lost = matches!(outcome, Some(Outcome::Lost | Outcome::GaveUp)) && !is_run;
        let key = if outcome.is_some() && !is_lost { Key::Enter } else { Key::Char('s') };
        let next = self.after_in_set().map(|(_, label)| Control::new(key, label, Action::Next));
        let again = is_lost.then(|| Control::new(Key::Enter, "try again", Action::Afresh));
        again.into_iter().chain(next).collect()
    }

    pub(super) fn hand_in(&mut self, id: PackId) -> Result<View> {
        let pack = packs::find(id, &mut self.context)?;
        let own = HandIn::own(&pack, &mut self.context);
        let (player, title) = (own.player.trim(), &pack.title);
        let file_name = format!("{title} - {player}.txt");
        Ok(View {
            address: Address::HandIn(id),
            title: format!("Hand in: {title}"),
            help: vec![Tone::Normal.message(CODE_HELP)],
            board: vec![
                Part::text(Tone::Heading.message(format!("{player}: {}.", own.progress()))),
                Part::text(Tone::Normal.message("Send this code to whoever gave you the pack.")),
                Part::Code { text: own.code(id), file_name },
                Part::text(Tone::Aside.message(CODE_HELP)),
            ],
            controls: vec![Control::new(Key::COPY, "copy", Action::Copy)],
            ..View::default()
        })
    }
}

fn role_of(record: &Record) -> Role {
    match record.attainment() {
        Attainment::Untouched => Role::Plain,
        Attainment::Begun | Attainment::Failed => Role::Miss,
        Attainment::Solved if record.is_aided() => Role::Helped,
        Attainment::Solved => Role::Answer,
    }
}

fn next_unsolved(own: &HandIn, from: usize) -> Option<usize> {
    (from..=own.records.len()).find(|number| !own.records[number - 1].is_solved())
}

fn for_pack(id: PackId) -> Flags {
    Flags::default().with(FOR_PACK, id)
}

fn id_in(values: &Flags) -> Result<PackId> {
    values.get(FOR_PACK).unwrap_or_default().parse()
}

pub(super) fn name_form(values: Flags, context: &mut Context) -> Result<View> {
    let pack = packs::find(id_in(&values)?, context)?;
    let field = Field {
        name: "player".to_owned(),
        label: "Your name".to_owned(),
        about: match &context.settings.player.name {
            Some(name) => {
                format!("Another name starts afresh. What {name} has done stays under that name.")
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

pub(super) fn take_name(values: &Flags, context: &mut Context) -> Result<Address> {
    let name = player_name(values.get("player").unwrap_or_default().trim());
    context.settings.player.name = Some(name.map_err(|cause| Error::bad_value("player", cause))?);
    Ok(id_in(values)?.map())
}
