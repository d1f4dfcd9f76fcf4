//! A live class: the pupils' pages, the teacher's, and the wall.

mod earlier_round;
mod export;
mod gate;
mod names;
mod past;
mod pupil;
mod room;
mod teacher;
mod wall;

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use axum::Router;

use self::gate::Throttle;
pub use self::gate::{admit, admit_teacher, is_owner, routes as gate_routes};
use self::room::Classroom;
pub use self::room::has_ended;
pub use self::teacher::start_button;
use super::sessions::BrowserSessions;
use super::{App, Refusal, lock};
use crate::engine::Store;
use crate::error::Error;
use crate::store::scores::{BookId, Lock, ScoreFile, StoredClass};
use crate::ui::plain::report_error;

/// The address of a pupil's page.
const PUPIL_PATH: &str = "/round";

/// The address of the teacher's page.
pub const TEACHER_PATH: &str = "/class";

/// The longest that a locked score file holds up the class.
const MAX_DISK_WAIT: Duration = Duration::from_secs(3);

pub struct Class {
    /// Where pupils reach this server, as `host:port`. The likeliest comes first.
    hosts: Vec<String>,
    throttle: Throttle,
    room: Mutex<Classroom>,
    /// The lock that keeps another server from going on with the same class.
    claim: Mutex<Option<Lock>>,
    /// The pupils' sessions, keyed by their tokens.
    pub sessions: BrowserSessions,
}

pub fn pupil_routes() -> Router<Arc<App>> {
    pupil::routes().merge(names::routes())
}

pub fn teacher_routes() -> Router<Arc<App>> {
    teacher::routes()
        .merge(wall::routes())
        .merge(export::routes())
        .merge(past::routes())
        .merge(earlier_round::routes())
}

/// Returns the class with this code, or else the current one, or else the latest that had pupils.
fn find_room(app: &App, code: Option<&String>) -> Result<Classroom, Refusal> {
    let current = app.class.as_ref().map(|class| class.room().clone());
    if let Some(room) = current.filter(|room| code.is_none_or(|code| *code == room.stored.code)) {
        return Ok(room);
    }
    let mut classes = app.score_file.classes()?.into_iter();
    let stored = classes.find(|it| code.map_or(!it.pupils.is_empty(), |code| *code == it.code));
    Ok(Classroom::restore(stored.ok_or(Error::NotFound("class"))?, &app.score_file)?)
}

/// Returns the id and the name of the mark book that has a class's rounds now.
fn book_of(class: &StoredClass, app: &App) -> Option<(BookId, String)> {
    app.score_file.book_with_lesson(class.id).ok().flatten()
}

/// Waits for the score file, which must be done before a change to the class is shown. The
/// teacher's page reports any failure.
fn wait_for_disk(app: &App) {
    let _ = app.score_file.flush(MAX_DISK_WAIT);
}

fn new_room(port: u16, file: Option<ScoreFile>) -> (Classroom, Option<Lock>) {
    let room = Classroom::new(port, file);
    let claim = room.file.as_ref().and_then(|file| file.claim_class(room.stored.id));
    (room, claim)
}

impl Class {
    /// Goes on with the `unfinished` class if there is one, and otherwise starts a new one. With no
    /// `file`, the class is not saved.
    pub fn new(
        addresses: &[Ipv4Addr],
        port: u16,
        file: Option<ScoreFile>,
        unfinished: Option<(StoredClass, Lock)>,
    ) -> Self {
        let addresses = if addresses.is_empty() { &[Ipv4Addr::LOCALHOST] } else { addresses };
        let hosts = addresses.iter().map(|address| format!("{address}:{port}")).collect();
        let restored = unfinished.zip(file.as_ref()).and_then(|((stored, claim), file)| {
            let warn =
                |error: &_| report_error(format!("warning: the last class cannot go on: {error}"));
            Some((
                Classroom::restore(StoredClass { port, ..stored }, file).inspect_err(warn).ok()?,
                Some(claim),
            ))
        });
        let (mut room, claim) = restored.unwrap_or_else(|| new_room(port, file));
        room.save_class();
        let (throttle, sessions) = Default::default();
        Self { hosts, throttle, room: room.into(), claim: claim.into(), sessions }
    }

    /// Puts a new class in the place of one that has ended.
    fn start_new_class(&self, room: &mut Classroom) {
        for pupil in &room.stored.pupils {
            self.sessions.remove(&pupil.token);
        }
        (*room, *lock(&self.claim)) = new_room(room.stored.port, room.file.clone());
        room.save_class();
    }

    /// Drops the pupils whom the teacher has erased from a mark book, and so from the score file.
    /// That can only be done once the class has ended.
    pub fn forget_erased_pupils(&self) {
        let mut room = self.room();
        let Some(file) = room.file.clone().filter(|_| has_ended(&room.stored)) else { return };
        let mut classes = file.classes().unwrap_or_default().into_iter();
        if let Some(stored) = classes.find(|stored| stored.id == room.stored.id) {
            room.stored = stored;
        }
    }

    pub fn join_link(&self) -> String {
        format!("http://{}/join/{}", self.hosts[0], self.room().stored.code)
    }

    fn of(app: &App) -> Result<&Self, Refusal> {
        app.class.as_ref().ok_or(Refusal::NotShared)
    }

    pub fn room(&self) -> MutexGuard<'_, Classroom> {
        lock(&self.room)
    }
}
