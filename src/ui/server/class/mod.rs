//! A live class: the pupils' pages, the teacher's, and the wall.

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
use crate::store::scores::{Lock, ScoreFile, StoredClass};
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
    teacher::routes().merge(wall::routes()).merge(export::routes()).merge(past::routes())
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
