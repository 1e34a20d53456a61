//! A real server on loopback, through real connections.

mod board;
mod games;
mod guards;
mod learn;
mod search;
mod variants;

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::LazyLock;
use std::time::Duration;

use csp_puzzles::sudoku::{Grid, Layout, Shape, Variant};
use csp_web::{Running, Server};
use serde_json::{Value, json};

const PUZZLE: &str =
    ".7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5.";
const SOLUTION: &str =
    "379264518865791342241358976618947235592136487734582169156479823483625791927813654";

/// The tests that need no settings share this. It has time and threads to spare on any machine.
static USUAL: LazyLock<Running> =
    LazyLock::new(|| start(Server::new().time_limit(Duration::from_secs(300)).threads(32)));

fn start(server: Server) -> Running {
    server.start(([127, 0, 0, 1], 0).into()).unwrap()
}

#[derive(Debug)]
struct Reply {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Reply {
    fn read(mut stream: TcpStream) -> Self {
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|it| it == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Self { status: head[9..12].parse().unwrap(), head, body }
    }

    #[track_caller]
    fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).unwrap()
    }

    /// Asserts the status, and a part of the `detail`.
    #[track_caller]
    fn fails(&self, status: u16, said: &str) {
        let body: Value = serde_json::from_slice(&self.body).unwrap();
        assert_eq!(self.status, status, "{body}");
        assert!(body["detail"].as_str().unwrap().contains(said), "{body}");
    }
}

/// Sends a request such as `GET /`, with `headers` that each end a line, and does not wait.
fn send(server: &Running, request: &str, headers: &str, body: &[u8]) -> TcpStream {
    let mut stream = TcpStream::connect(server.address()).unwrap();
    let host = if headers.starts_with("Host:") { "" } else { "Host: localhost\r\n" };
    let head = format!(
        "{request} HTTP/1.1\r\n{host}Connection: close\r\nContent-Length: {}\r\n{headers}\r\n",
        body.len()
    );
    stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
    stream
}

fn get(route: &str) -> Reply {
    Reply::read(send(&USUAL, &format!("GET /api/v1/{route}"), "", b""))
}

fn upload(route: &str, body: impl AsRef<[u8]>) -> Reply {
    Reply::read(send(&USUAL, &format!("POST /api/v1/{route}"), "", body.as_ref()))
}

fn post(route: &str, body: &Value) -> Reply {
    upload(route, body.to_string())
}

fn cells(line: &str) -> Vec<u8> {
    line.chars().map(|symbol| symbol.to_digit(36).unwrap_or(0) as u8).collect()
}

fn game(line: &str) -> Value {
    let size = line.len().isqrt().isqrt();
    json!({"box": [size, size], "variant": "classic", "givens": cells(line)})
}

fn grid(values: &Value, variant: Variant) -> Grid {
    let values: Vec<u8> = serde_json::from_value(values.clone()).unwrap();
    let shape = Shape::with_side(values.len().isqrt()).unwrap();
    Grid::from_values(Layout::of(shape, variant), &values).unwrap()
}

/// The index of a `[row, column]` in a 9x9 grid.
fn index(position: &Value) -> usize {
    (position[0].as_u64().unwrap() * 9 + position[1].as_u64().unwrap()) as usize
}
