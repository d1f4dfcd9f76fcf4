//! Accepts connections until a signal comes. `axum::serve` would wait for a slow client for ever.

use std::io;
use std::net::TcpListener;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio::time::{interval, sleep};

use super::{MAX_REQUEST_BYTES, TIMEOUT};

/// The most open connections, which is below the usual limit of 1,024 open files. Any more wait
/// their turn.
const MAX_CONNECTIONS: usize = 800;

const TIDY_INTERVAL: Duration = Duration::from_secs(60);

/// Serves until a signal comes. `announce` is called once requests and signals are being taken, and
/// `tidy` now and then. Each request carries its peer's `SocketAddr` as an extension.
pub fn run(
    listener: TcpListener,
    router: Router,
    announce: impl FnOnce() -> io::Result<()>,
    tidy: impl Fn(),
) -> io::Result<()> {
    // Games are played on blocking threads, so one thread is enough for the rest.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        listener.set_nonblocking(true)?;
        let mut serving = pin!(accept(tokio::net::TcpListener::from_std(listener)?, router));
        let mut stop = pin!(stop_signal()?);
        let mut ticks = interval(TIDY_INTERVAL);
        announce()?;
        loop {
            tokio::select! {
                () = &mut serving => return Ok(()),
                () = &mut stop => return Ok(()),
                _ = ticks.tick() => tidy(),
            }
        }
    })
}

async fn accept(listener: tokio::net::TcpListener, router: Router) {
    let permits = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    while let Ok(permit) = permits.clone().acquire_owned().await {
        let Ok((stream, peer)) = listener.accept().await else {
            // The process is most likely out of files, until other connections close.
            sleep(Duration::from_millis(100)).await;
            continue;
        };
        let _ = stream.set_nodelay(true);
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request| {
            hyper::Request::extensions_mut(&mut request).insert(peer);
            router.call(request)
        });
        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(TIMEOUT)
            .max_buf_size(MAX_REQUEST_BYTES)
            .serve_connection(TokioIo::new(stream), service);
        tokio::spawn(async move {
            // A connection that breaks is its client's concern.
            let _ = connection.await;
            drop(permit);
        });
    }
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
