//! Who gets in: pupils by the short code, the teacher by the long secret.

use std::collections::HashMap;
use std::net::{IpAddr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::extract::{Path, Query, Request};
use axum::http::HeaderMap;
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};

use super::{Class, PUPIL_PATH, TEACHER_PATH, has_ended};
use crate::ui::browser::Fields;
use crate::ui::server::cookies::Cookie;
use crate::ui::server::{App, Refusal, State, lock};

/// Each wrong code delays the next attempt from its address by this long.
const PENALTY: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_secs(4);

/// When each address may next try a code.
#[derive(Default)]
pub struct Throttle(Mutex<HashMap<IpAddr, Instant>>);

impl Throttle {
    /// Waits for the address's turn, and refuses a wrong code. A right code waits too, since
    /// otherwise trying many at once would find it.
    async fn check(&self, peer: SocketAddr, is_right: bool) -> Result<(), Refusal> {
        let now = Instant::now();
        let turn = {
            let mut next_attempts = lock(&self.0);
            next_attempts.retain(|_, next| *next > now);
            let next = next_attempts.entry(peer.ip()).or_insert(now);
            if *next > now + MAX_WAIT {
                return Err(Refusal::TooManyCodes);
            }
            if !is_right {
                *next += PENALTY;
            }
            *next
        };
        tokio::time::sleep_until(turn.into()).await;
        if is_right { Ok(()) } else { Err(Refusal::WrongCode) }
    }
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
    let class = Class::of(&app)?;
    let stored = class.room().stored.clone();
    let code = code.replace([' ', '-'], "");
    let cookie = Cookie::Pass { class: stored.id };
    // The Back button may lead a pupil who is in already to a code that they mistyped.
    if !cookie.holds(&stored.pass, &headers) {
        class.throttle.check(*peer, code.eq_ignore_ascii_case(&stored.code)).await?;
    }
    if has_ended(&stored) {
        return Err(Refusal::Ended);
    }
    Ok((cookie.set(&stored.pass), Redirect::to(PUPIL_PATH)).into_response())
}

/// Lets the teacher in and redirects at once, so that a projector does not show the secret in the
/// address bar.
async fn enter_as_teacher(
    app: State,
    peer: Extension<SocketAddr>,
    Path(secret): Path<String>,
) -> Result<Response, Refusal> {
    let class = Class::of(&app)?;
    let stored = class.room().stored.clone();
    class.throttle.check(*peer, secret == stored.secret).await?;
    if has_ended(&stored) {
        return Err(Refusal::EndedForTeacher);
    }
    let cookie = Cookie::Teacher { class: stored.id }.set(&secret);
    Ok((cookie, Redirect::to(TEACHER_PATH)).into_response())
}

/// Returns whether a request is the owner's, as all are on a server that is not shared. A teacher
/// stays the owner after the class has ended.
pub fn is_owner(app: &App, headers: &HeaderMap) -> bool {
    app.class.as_ref().is_none_or(|class| {
        let stored = &class.room().stored;
        Cookie::Teacher { class: stored.id }.holds(&stored.secret, headers)
    })
}

/// Lets in the owner, and the pupils while the class lasts.
pub async fn admit(app: State, request: Request, next: Next) -> Result<Response, Refusal> {
    if !is_owner(&app, request.headers()) {
        let stored = &Class::of(&app)?.room().stored;
        if !(Cookie::Pass { class: stored.id }).holds(&stored.pass, request.headers()) {
            return Err(Refusal::NoCode);
        }
        if has_ended(stored) {
            return Err(Refusal::Ended);
        }
    }
    Ok(next.run(request).await)
}

pub async fn admit_teacher(app: State, request: Request, next: Next) -> Response {
    if is_owner(&app, request.headers()) {
        next.run(request).await
    } else if request.uri().path() == "/" {
        Redirect::to(PUPIL_PATH).into_response()
    } else {
        Refusal::NotTeacher.into_response()
    }
}
