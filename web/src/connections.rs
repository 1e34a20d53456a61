//! Accepts connections, and winds them up.
//!
//! `axum::serve` would do, but it lets a client hold a connection for ever without a request.

use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::GracefulShutdown;
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::workers::Workers;

/// How long a connection may take over a request's head, counting the wait for it.
const IDLE: Duration = Duration::from_secs(30);
/// At the end, how long requests get to finish, and then how long their refusals get to go out.
const GRACE: Duration = Duration::from_secs(2);
const LAST_WORDS: Duration = Duration::from_secs(1);

pub async fn serve(
    mut listener: TcpListener,
    router: Router,
    workers: &Workers,
    mut stop: oneshot::Receiver<()>,
) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(IDLE);
    let open = GracefulShutdown::new();
    loop {
        // This `accept` waits out errors, such as too many open files.
        let (stream, _) = tokio::select! {
            accepted = Listener::accept(&mut listener) => accepted,
            _ = &mut stop => break,
        };
        // Failing here costs only latency.
        _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(open.watch(http.serve_connection(TokioIo::new(stream), service)));
    }
    drop(listener);
    let mut all_closed = pin!(open.shutdown());
    if timeout(GRACE, &mut all_closed).await.is_err() {
        workers.close();
        _ = timeout(LAST_WORDS, all_closed).await;
    }
}
