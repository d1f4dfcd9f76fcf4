//! Who gets in: pupils by the short code, the teacher by the long secret.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::extract::{Path, Query, Request};
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};

use super::{Class, pupil, teacher};
use crate::ui::browser::Fields;
use crate::ui::server::cookies::{self, Cookie};
use crate::ui::server::{App, Refusal, State};

/// No vowels, so that no code is a word, and nothing that looks like something else.
const CODE_LETTERS: &[u8] = b"BCDFGHJKMNPRTVWXY3479";
const CODE_LENGTH: usize = 6;

/// Each wrong code holds up the next try from its address by so long.
const PENALTY: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_secs(4);

pub struct Gate {
    pub code: String,
    pub secret: String,
    /// What the code is traded for. It is too long to guess, so a wrong one need not be slowed.
    pass: String,
    next_tries: Mutex<HashMap<IpAddr, Instant>>,
}

impl Gate {
    pub fn new() -> Self {
        let letter = |_| char::from(CODE_LETTERS[rand::random_range(0..CODE_LETTERS.len())]);
        let (secret, pass) = (cookies::new_token(), cookies::new_token());
        Self {
            code: (0..CODE_LENGTH).map(letter).collect(),
            secret,
            pass,
            next_tries: Mutex::default(),
        }
    }

    /// A right code waits its turn too, or trying many at once would find it.
    async fn check(&self, peer: SocketAddr, is_right: bool) -> Result<(), Refusal> {
        let now = Instant::now();
        let turn = {
            let mut next_tries = self.next_tries.lock().unwrap_or_else(PoisonError::into_inner);
            next_tries.retain(|_, next| *next > now);
            let next = next_tries.entry(peer.ip()).or_insert(now);
            if *next > now + MAX_WAIT {
                return Err(Refusal::TooManyCodes);
            }
            *next += if is_right { Duration::ZERO } else { PENALTY };
            *next
        };
        tokio::time::sleep_until(turn.into()).await;
        if is_right { Ok(()) } else { Err(Refusal::WrongCode) }
    }
}

fn holds(app: &App, headers: &HeaderMap, cookie: Cookie, value: &str) -> bool {
    app.cookies.get(cookie, headers).is_some_and(|held| held == value)
}

pub fn routes() -> Router<Arc<App>> {
    let by_link =
        async |app, peer, headers, Path(code): Path<String>| join(app, peer, headers, &code).await;
    let by_form = async |app, peer, headers, Query(form): Query<Fields>| {
        join(app, peer, headers, form.get("code").ok_or(Refusal::NoCode)?).await
    };
    Router::new()
        .route("/join/{code}", get(by_link))
        .route("/join", get(by_form))
        .route("/teacher/{secret}", get(enter_as_teacher))
}

async fn join(
    app: State,
    peer: Extension<SocketAddr>,
    headers: HeaderMap,
    code: &str,
) -> Result<Response, Refusal> {
    let gate = &Class::of(&app)?.gate;
    let code = code.replace([' ', '-'], "");
    // The Back button may lead a pupil who is in already to a code that they mistyped.
    if !holds(&app, &headers, Cookie::Pass, &gate.pass) {
        gate.check(*peer, code.eq_ignore_ascii_case(&gate.code)).await?;
    }
    Ok((app.cookies.set(Cookie::Pass, &gate.pass), Redirect::to(pupil::PATH)).into_response())
}

/// Moves on at once, so that a projector does not show the secret in the address bar.
async fn enter_as_teacher(
    app: State,
    peer: Extension<SocketAddr>,
    Path(secret): Path<String>,
) -> Result<Response, Refusal> {
    let gate = &Class::of(&app)?.gate;
    gate.check(*peer, secret == gate.secret).await?;
    Ok((app.cookies.set(Cookie::Teacher, &secret), Redirect::to(teacher::PATH)).into_response())
}

/// Lets in the teacher and the pupils. A server that is not shared has only its owner.
pub async fn admit(app: State, request: Request, next: Next) -> Response {
    let headers = request.headers();
    let is_known = |gate: &Gate| {
        holds(&app, headers, Cookie::Teacher, &gate.secret)
            || holds(&app, headers, Cookie::Pass, &gate.pass)
    };
    if app.class.as_ref().is_none_or(|class| is_known(&class.gate)) {
        next.run(request).await
    } else {
        Refusal::NoCode.into_response()
    }
}

pub async fn admit_teacher(app: State, request: Request, next: Next) -> Response {
    let is_teacher = |it: &Class| holds(&app, request.headers(), Cookie::Teacher, &it.gate.secret);
    if app.class.as_ref().is_none_or(is_teacher) {
        next.run(request).await
    } else if request.uri().path() == "/" {
        Redirect::to(pupil::PATH).into_response()
    } else {
        Refusal::NotTeacher.into_response()
    }
}
