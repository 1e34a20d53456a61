//! A hub, its file store and a proxy, on loopback. The command line's tests use them too.
//!
//! `train.csv` is an LFS file, behind a signed link to the store that works once. `test.csv` is a
//! plain git file, behind a relative redirect.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use ring::digest::{Algorithm, SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};

pub const TRAIN: &str = "question,answer,rating\n123.341221434321,1234341221434321,0\n";
pub const TEST: &str = "question,answer,rating\n1234.41221434321,1234341221434321,1\n";

#[derive(Clone)]
pub enum Fault {
    /// Closes the connection after this many bytes of the body.
    Cut(usize),
    /// Falls silent after this many.
    Stall(usize),
    IgnoreRange,
    /// Sends these bytes in place of the file's.
    Body(String),
    /// A status, and header lines.
    Answer(u16, String),
}

#[derive(Clone, Debug)]
pub struct Request {
    pub is_to_hub: bool,
    pub method: String,
    pub path: String,
    pub headers: HashMap<String, String>,
}

#[derive(Default)]
pub struct State {
    /// The `train.csv` of each commit. Every branch is at the last.
    pub commits: Vec<String>,
    /// A `train.csv` to commit right after the next request.
    pub next_commit: Option<String>,
    /// What befalls the next requests to the hub.
    pub hub_faults: VecDeque<Fault>,
    /// What befalls the next downloads.
    pub faults: VecDeque<Fault>,
    /// Whether the hub refuses a request that has no token.
    pub is_private: bool,
    pub requests: Vec<Request>,
    /// The byte that each download asked to start at.
    pub starts: Vec<usize>,
    signature: Option<usize>,
}

pub struct MockHub {
    pub url: String,
    state: Arc<Mutex<State>>,
}

impl MockHub {
    pub fn start() -> Self {
        let state = Arc::new(Mutex::new(State { commits: vec![TRAIN.into()], ..State::default() }));
        let server = |store: Option<String>| {
            let state = state.clone();
            serve(move |stream| answer(stream, &state, store.as_deref()))
        };
        Self { url: server(Some(server(None))), state }
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap()
    }
}

pub fn commit(index: usize) -> String {
    format!("{index:040x}")
}

fn hash(algorithm: &'static Algorithm, text: &str) -> String {
    digest(algorithm, text.as_bytes()).as_ref().iter().map(|b| format!("{b:02x}")).collect()
}

fn serve(handle: impl Fn(TcpStream) -> io::Result<()> + Clone + Send + 'static) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let handle = handle.clone();
            thread::spawn(move || handle(stream));
        }
    });
    url
}

fn read(stream: &mut TcpStream, is_to_hub: bool) -> io::Result<Request> {
    let (mut head, mut byte) = (String::new(), [0]);
    while !head.ends_with("\r\n\r\n") {
        stream.read_exact(&mut byte)?;
        head.push(byte[0].into());
    }
    let mut words = head.split(' ').map(String::from);
    let headers = head.lines().filter_map(|line| line.split_once(": "));
    let headers = headers.map(|(name, value)| (name.to_lowercase(), value.into())).collect();
    Ok(Request { is_to_hub, method: words.next().unwrap(), path: words.next().unwrap(), headers })
}

fn head(stream: &mut TcpStream, status: u16, lines: &str, length: usize) -> io::Result<()> {
    let lines: String = lines.lines().map(|line| format!("{line}\r\n")).collect();
    let head = format!("HTTP/1.1 {status} X\r\n{lines}Content-Length: {length}\r\n\r\n");
    stream.write_all(head.as_bytes())
}

/// Answers as the hub if it is told of a `store`, and otherwise as the store.
fn answer(mut stream: TcpStream, state: &Mutex<State>, store: Option<&str>) -> io::Result<()> {
    let request = read(&mut stream, store.is_some())?;
    let mut state = state.lock().unwrap();
    state.requests.push(request.clone());
    if let Some(Fault::Answer(status, lines)) = store.and_then(|_| state.hub_faults.pop_front()) {
        return head(&mut stream, status, &lines, 0);
    }
    if state.is_private && request.is_to_hub && !request.headers.contains_key("authorization") {
        return head(&mut stream, 401, "", 0);
    }
    let segments: Vec<&str> = request.path.split('/').collect();
    let [_, place @ .., revision, file] = &segments[..] else { panic!("{request:?}") };
    let index = usize::from_str_radix(revision, 16).unwrap_or(state.commits.len() - 1);
    let next = state.next_commit.take();
    state.commits.extend(next);
    let (commit, train) = (commit(index), state.commits[index].clone());

    let (lines, body) = match (place, *file, store) {
        (["datasets", "sapientinc", "sudoku-extreme", "resolve"], "train.csv", Some(store)) => {
            let (signature, size, etag) =
                (state.requests.len(), train.len(), hash(&SHA256, &train));
            state.signature = Some(signature);
            let lines = format!(
                "Location: {store}/{signature}/{commit}/blob\nX-Repo-Commit: {commit}\n\
                 X-Linked-Etag: \"{etag}\"\nX-Linked-Size: {size}"
            );
            return head(&mut stream, 302, &lines, 0);
        }
        (["datasets", "sapientinc", "sudoku-extreme", "resolve"], "test.csv", Some(_)) => {
            return head(&mut stream, 307, &format!("Location: /cache/{commit}/test.csv"), 0);
        }
        (["cache"], "test.csv", Some(_)) => {
            let etag = hash(&SHA1_FOR_LEGACY_USE_ONLY, &format!("blob {}\0{TEST}", TEST.len()));
            (format!("X-Repo-Commit: {commit}\nETag: W/\"{etag}\""), TEST.into())
        }
        ([signature], "blob", None) if signature.parse().ok() == state.signature.take() => {
            ("ETag: \"the store's own\"".into(), train)
        }
        _ => return head(&mut stream, 403, "", 0),
    };
    if request.method == "HEAD" {
        return head(&mut stream, 200, &lines, body.len());
    }
    let range = request.headers.get("range");
    let start = range.map_or(0, |range| range["bytes=".len()..range.len() - 1].parse().unwrap());
    state.starts.push(start);
    let fault = state.faults.pop_front();
    drop(state);
    send(stream, &body, start, fault)
}

fn send(mut stream: TcpStream, body: &str, start: usize, fault: Option<Fault>) -> io::Result<()> {
    let (body, start) = match &fault {
        Some(Fault::Answer(status, lines)) => return head(&mut stream, *status, lines, 0),
        Some(Fault::IgnoreRange) => (body, 0),
        Some(Fault::Body(other)) => (other.as_str(), start),
        _ => (body, start),
    };
    let (size, rest) = (body.len(), &body.as_bytes()[start..]);
    let range = format!("Content-Range: bytes {start}-{}/{size}", size - 1);
    let (status, lines) = if start == 0 { (200, "") } else { (206, range.as_str()) };
    head(&mut stream, status, lines, rest.len())?;
    match fault {
        Some(Fault::Cut(count)) => stream.write_all(&rest[..count]),
        Some(Fault::Stall(count)) => {
            stream.write_all(&rest[..count])?;
            // Returns when the client hangs up.
            stream.read(&mut [0]).map(drop)
        }
        _ => stream.write_all(rest),
    }
}

/// A proxy's address, and the requests for tunnels that it has had.
pub fn proxy() -> (String, Arc<Mutex<Vec<Request>>>) {
    let requests = Arc::new(Mutex::new(Vec::new()));
    let log = requests.clone();
    let url = serve(move |mut client| {
        let request = read(&mut client, false)?;
        assert!(request.method == "CONNECT" && request.path.starts_with("127.0.0.1:"));
        let mut server = TcpStream::connect(&request.path)?;
        log.lock().unwrap().push(request);
        client.write_all(b"HTTP/1.1 200 OK\r\n\r\n")?;
        let (mut from, mut to) = (client.try_clone()?, server.try_clone()?);
        thread::spawn(move || io::copy(&mut from, &mut to));
        io::copy(&mut server, &mut client)?;
        client.shutdown(Shutdown::Both)
    });
    (url, requests)
}
