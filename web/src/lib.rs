//! Serves an HTTP API for sudoku, and a page to play, learn and watch the solver on.
//!
//! ```
//! use csp_web::Server;
//!
//! let running = Server::new().start(([127, 0, 0, 1], 0).into())?;
//! println!("Open http://{}", running.address());
//! running.stop();
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! The routes are described at `/api/v1/openapi.json`. They only translate: the puzzles' logic is
//! in `csp_api`, and it runs on workers, never on the threads that answer connections.

mod api;
mod connections;
mod extract;
mod failure;
mod host;
mod limits;
mod origin;
mod page;
mod server;
mod timeout;
mod workers;

pub use host::{Host, ParseHostError};
pub use origin::{Origin, ParseOriginError};
pub use server::{Running, Server};
