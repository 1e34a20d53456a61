//! A server's settings, and its start and end.

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::num::NonZero;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use axum::extract::DefaultBodyLimit;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use axum::{Router, middleware};
use tokio::sync::oneshot;

use crate::failure::Failure;
use crate::limits::MAX_BODY;
use crate::workers::Workers;
use crate::{Host, Origin, api, connections, host, origin, page, timeout};

/// With fewer, one player's slow request would hold up their next hint.
const FEWEST_THREADS: usize = 4;

/// The settings of a server.
#[derive(Clone, Debug)]
#[must_use]
pub struct Server {
    hosts: Vec<Host>,
    origins: Vec<Origin>,
    time_limit: Duration,
    threads: usize,
    queue: usize,
}

impl Default for Server {
    fn default() -> Self {
        Self {
            hosts: Vec::new(),
            origins: Vec::new(),
            time_limit: Duration::from_secs(10),
            threads: 0,
            queue: 512,
        }
    }
}

impl Server {
    /// The default settings, which allow no other origin.
    pub fn new() -> Self {
        Self::default()
    }

    /// Answers requests for `host` too, as a proxy in front may send. Until one is named, a server
    /// on loopback answers only to loopback's names and addresses, and any other to every host.
    pub fn allow_host(mut self, host: Host) -> Self {
        self.hosts.push(host);
        self
    }

    /// Lets pages of `origin` call the API too.
    pub fn allow_origin(mut self, origin: Origin) -> Self {
        self.origins.push(origin);
        self
    }

    /// Limits the work on each request. The default is ten seconds.
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Sets how many requests are worked on at once. With 0, the default, that is one for each core,
    /// and at least 4.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets how many more may wait their turn, for a second at most. The default is 512.
    pub fn queue(self, queue: usize) -> Self {
        Self { queue, ..self }
    }

    /// Listens on `address`, and serves on threads of its own. Port 0 is any that is free.
    pub fn start(&self, address: SocketAddr) -> io::Result<Running> {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let threads = if self.threads == 0 { cores.max(FEWEST_THREADS) } else { self.threads };
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let address = listener.local_addr()?;
        let workers = Arc::new(Workers::new(threads, self.queue, self.time_limit)?);
        let router = self.router(address, Arc::clone(&workers));

        let runtime = tokio::runtime::Builder::new_multi_thread().enable_all().build()?;
        let listener = {
            let _context = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        let (keep_going, stop) = oneshot::channel();
        let serve = move || runtime.block_on(connections::serve(listener, router, &workers, stop));
        let thread = thread::Builder::new().spawn(serve)?;
        Ok(Running { address, parts: Some((keep_going, thread)) })
    }

    fn router(&self, address: SocketAddr, workers: Arc<Workers>) -> Router {
        let wrong_method = async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        };
        let router = api::router()
            .with_state(workers)
            .fallback(page::file)
            .method_not_allowed_fallback(wrong_method)
            .layer(middleware::from_fn(timeout::as_preferred))
            .layer(DefaultBodyLimit::max(MAX_BODY));
        host::guard(origin::guard(router, &self.origins), address.ip(), &self.hosts)
            .layer(middleware::map_response(common_headers))
    }
}

async fn common_headers(mut response: Response) -> Response {
    let headers = [
        (CONTENT_SECURITY_POLICY, "default-src 'self'; img-src 'self' data:"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // Random boards must differ, and the page's modules must all be of one version.
        (CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, it)| (name, HeaderValue::from_static(it))));
    response
}

/// A server that is answering. Dropping it [stops](Self::stop) it.
#[derive(Debug)]
#[must_use = "the server stops when this is dropped"]
pub struct Running {
    address: SocketAddr,
    /// The thread serves until the sender is dropped.
    parts: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Running {
    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Takes no more connections, gives the requests in hand two seconds to finish, and refuses
    /// those that have not. It returns within a second more.
    pub fn stop(self) {}
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some((keep_going, thread)) = self.parts.take() {
            drop(keep_going);
            // A panic there has been reported already.
            _ = thread.join();
        }
    }
}
