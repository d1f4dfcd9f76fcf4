//! The front end in a browser: a server that draws views as HTML, for one player or for a class.

mod class;
mod cookies;
mod guard;
mod listener;
mod play;
mod refusal;
mod responses;
mod sessions;

use std::net::{IpAddr, Ipv4Addr, TcpListener};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use clap::Args;
use maud::Markup;

use self::class::Class;
use self::refusal::Refusal;
use self::responses::respond;
use self::sessions::BrowserSessions;
use super::browser;
use super::html::assets;
use super::plain::{Console, report_error};
use crate::engine::{Context, History, Host, PlayerArgs, Settings, Store};
use crate::error::{Error, Result};
use crate::pages::Site;
use crate::rules::Limits;
use crate::store;
use crate::store::scores::{Lock, ScoreFile, StoredClass};
use crate::text::numbers;

/// The size limit for the head of a request, and again for its body.
const MAX_REQUEST_BYTES: usize = 32 << 10;

/// The time limit for the head of a request, and again for all the rest.
const TIMEOUT: Duration = Duration::from_secs(10);

const MAX_PLAYERS: usize = 200;

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Options {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 2424,
          value_parser = |text: &str| numbers::parse(text, 0..=u16::MAX))]
    port: u16,

    /// Also let a class join, over the local network
    #[arg(long)]
    share: bool,

    /// Do not open a browser
    #[arg(long)]
    no_browser: bool,
}

/// What every request shares.
struct App {
    /// The player's settings, as the command line gave them.
    player: PlayerArgs,
    score_file: ScoreFile,
    /// This machine's addresses on the network, if it is shared. The likeliest comes first.
    addresses: Vec<Ipv4Addr>,
    port: u16,
    /// The owner's sessions. The pupils' are in `class`.
    sessions: BrowserSessions,
    class: Option<Class>,
    has_past_classes: bool,
}

type State = axum::extract::State<Arc<App>>;

impl App {
    fn context(&self, player: PlayerArgs, limits: Limits) -> Context {
        let host = Host { is_browser: true, open_levels: None, ..store::host() };
        let history = History::new(self.score_file.clone());
        let mut context = Context::new(Settings { player, review: false }, host, history);
        context.limits = limits;
        context
    }

    fn site(&self, player: PlayerArgs, limits: Limits) -> Site {
        let mut site = Site::new(self.context(player, limits), self.score_file.clone());
        site.starts_unsaved = self.player.no_save;
        site.has_one_player = self.player.name.is_some();
        site
    }

    /// Returns the links from the owner's page at `path` to the owner's other pages.
    fn links(&self, path: &str) -> Markup {
        let has_classes = self.class.is_some() || self.has_past_classes;
        browser::links(path, has_classes.then_some((class::TEACHER_PATH, "Class")))
    }
}

/// Locks a mutex even if it is poisoned, since a panic in one request must not lock the others out.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs the server until it is interrupted.
pub fn serve(options: &Options, player: PlayerArgs, console: &Console) -> Result<()> {
    let score_file = ScoreFile::locate();
    let saves_class = options.share && !player.no_save;
    let classes = score_file.classes().unwrap_or_else(|error| {
        // Without a class to save, the file's fault is reported when something is first stored.
        if saves_class {
            report_error(format!(
                "warning: no earlier class can go on, so this is a new one: {error}"
            ));
        }
        Vec::new()
    });
    let has_past_classes = classes.iter().any(|stored| !stored.pupils.is_empty());
    let unfinished =
        if saves_class { claim_unfinished_class(classes, options.port, &score_file) } else { None };
    let (unfinished, claim) = unfinished.unzip();

    let listener = match unfinished.as_ref().filter(|_| options.port == 0) {
        Some(stored) => listen(stored.port, true).or_else(|_| listen(0, true))?,
        None => listen(options.port, options.share)?,
    };
    let port = listener.local_addr()?.port();
    if let Some(stored) = unfinished.as_ref().filter(|stored| stored.port != port) {
        report_error(format!(
            "the class {} goes on, but on port {port} and not {}, so its pupils need the new link",
            stored.code, stored.port
        ));
    }
    let addresses = if options.share { network_addresses()? } else { Vec::new() };
    let file = saves_class.then(|| score_file.clone());
    let class = options.share.then(|| Class::new(&addresses, port, file, unfinished.zip(claim)));

    let mut own_link = format!("http://{}:{port}/", Ipv4Addr::LOCALHOST);
    let mut lines = vec![own_link.clone()];
    if let Some(class) = &class {
        own_link = class.room().teacher_link();
        lines.extend([format!("Pupils: {}", class.join_link()), format!("Teacher: {own_link}")]);
        if addresses.is_empty() {
            report_error("warning: this machine is on no network, so no other can join");
        }
    }
    let announce = || {
        lines.iter().try_for_each(|line| console.line(line))?;
        if console.is_attended() {
            console.line("Ctrl-C stops the server.")?;
            if !options.no_browser {
                // If no browser opens, the address is there to be clicked.
                thread::spawn(move || open::that_detached(own_link));
            }
        }
        Ok(())
    };

    let sessions = BrowserSessions::default();
    let app =
        Arc::new(App { player, score_file, addresses, port, sessions, class, has_past_classes });
    let tidy = || {
        app.sessions.drop_idle(Instant::now());
        if let Some(class) = &app.class {
            class.sessions.drop_idle(Instant::now());
        }
    };
    listener::run(listener, router(&app), announce, tidy)?;
    app.score_file.flush(Duration::MAX).map(drop)
}

/// Claims the class to go on with, among those that have not ended and that no other server has.
/// A class with pupils comes first, then one that was on this port, and then the latest.
fn claim_unfinished_class(
    mut classes: Vec<StoredClass>,
    port: u16,
    file: &ScoreFile,
) -> Option<(StoredClass, Lock)> {
    classes.retain(|stored| !class::has_ended(stored));
    classes.sort_by_key(|stored| (stored.pupils.is_empty(), stored.port != port));
    classes.into_iter().find_map(|stored| {
        let claim = file.claim_class(stored.id);
        if claim.is_none() {
            let StoredClass { code, port, .. } = &stored;
            report_error(format!(
                "the class {code} is going on in another numgames, on port {port}"
            ));
        }
        Some((stored, claim?))
    })
}

fn listen(port: u16, share: bool) -> Result<TcpListener> {
    let address = if share { Ipv4Addr::UNSPECIFIED } else { Ipv4Addr::LOCALHOST };
    TcpListener::bind((address, port)).map_err(|error| {
        Error::Failed(match error.kind() {
            io::ErrorKind::AddrInUse => format!(
                "port {port} is in use, perhaps by another numgames; pick another with --port, or \
                 any free one with --port 0"
            ),
            _ => format!("cannot listen on port {port}: {error}; pick another with --port"),
        })
    })
}

fn network_addresses() -> io::Result<Vec<Ipv4Addr>> {
    let mut addresses = Vec::new();
    for interface in if_addrs::get_if_addrs()? {
        if let IpAddr::V4(address) = interface.ip()
            && interface.is_oper_up()
            && !address.is_loopback()
        {
            addresses.push(address);
        }
    }
    // Containers and virtual machines tend to use 172.16.0.0/12.
    addresses.sort_by_key(|it| (it.is_link_local(), !it.is_private(), it.octets()[0] == 172));
    Ok(addresses)
}

fn router(app: &Arc<App>) -> Router {
    static SCRIPT: LazyLock<String> =
        LazyLock::new(|| [assets::SCRIPT, include_str!("transport.js")].concat());
    let asset =
        |kind: &'static str, text: &'static str| get(async move || ([(CONTENT_TYPE, kind)], text));
    let for_anyone_admitted = Router::new()
        .route("/style.css", asset("text/css; charset=utf-8", assets::STYLE))
        .route("/keys.js", asset("text/javascript; charset=utf-8", &SCRIPT))
        .route("/icon.svg", asset("image/svg+xml", assets::ICON))
        .merge(class::pupil_routes());
    let for_the_owner = Router::new()
        .merge(play::routes())
        .merge(class::teacher_routes())
        .route_layer(from_fn_with_state(app.clone(), class::admit_teacher));
    (for_anyone_admitted.merge(for_the_owner))
        .fallback(async || Refusal::NotFound)
        .layer(from_fn_with_state(app.clone(), class::admit))
        .merge(class::gate_routes())
        .layer(from_fn_with_state(app.clone(), guard::guard))
        .with_state(app.clone())
}
