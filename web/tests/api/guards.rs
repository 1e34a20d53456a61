//! What keeps a server standing: limits, the queue, hosts, origins and the shutdown.

use std::net::TcpStream;
use std::thread;
use std::time::{Duration, Instant};

use csp_web::{Host, Origin, Running, Server};

use crate::{Reply, USUAL, game, get, send, start, upload};

const WORK: &str = "GET /api/v1/board/random/2/easy";

fn lone_worker(queue: usize) -> Running {
    let server = Server::new().threads(1).queue(queue);
    start(server.time_limit(Duration::from_secs(3600)))
}

fn ask(server: &Running, request: &str, headers: &str) -> Reply {
    Reply::read(send(server, request, headers, b""))
}

/// Starts a search that meets its contradiction only in the last cell, and so never ends.
fn endless(server: &Running) -> TcpStream {
    let body = game(&format!("{:.>81}", "912345678.")).to_string();
    let route = "POST /api/v1/game/search?pruning=none&ordering=none&skip=1000000000000000";
    send(server, route, "", body.as_bytes())
}

/// Keeps the only worker busy until the stream is dropped.
fn occupy(server: &Running) -> TcpStream {
    loop {
        // The probe can get there first, and have this one refused.
        let stream = endless(server);
        thread::sleep(Duration::from_millis(50));
        if ask(server, WORK, "").status == 503 {
            return stream;
        }
    }
}

#[test]
fn with_every_worker_busy_health_answers_and_work_is_refused_until_the_client_leaves() {
    for queue in [0, 8] {
        let server = lone_worker(queue);
        let client = occupy(&server);
        let refusal = ask(&server, WORK, "");
        refusal.fails(503, "busy");
        assert!(refusal.head.contains("retry-after"));
        assert_eq!(ask(&server, "GET /api/v1/health", "").json()["status"], "ok");

        drop(client);
        let left = Instant::now();
        while ask(&server, WORK, "").status != 200 {
            assert!(left.elapsed().as_secs() < 60, "the abandoned search goes on");
            thread::sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn work_that_outlasts_the_limit_is_a_408_and_never_an_answer() {
    let server = start(Server::new().time_limit(Duration::from_millis(50)));
    Reply::read(endless(&server)).fails(408, "Time ran out");

    let server = start(Server::new().time_limit(Duration::ZERO));
    let empty = game(&".".repeat(256)).to_string();
    for (route, body) in [
        ("board/solve", r#"{"values": {}, "size": 3}"#),
        ("board/solve", r#"{"values": {}, "size": 5}"#),
        ("game/check", &empty),
        ("game/hint", &empty),
        ("game/explain", &empty),
        ("game/rate", &empty),
        ("game/print", &format!("[{empty}]")),
    ] {
        let stream = send(&server, &format!("POST /api/v1/{route}"), "", body.as_bytes());
        Reply::read(stream).fails(408, "ran out before the answer");
    }
    ask(&server, "GET /api/v1/game/new?level=7", "").fails(408, "Time ran out");
    let asked = ask(&server, "GET /api/v1/game/new?level=7", "Prefer: timeout-status=504\r\n");
    asked.fails(504, "Time ran out");
    assert!(asked.head.contains("preference-applied: timeout-status=504"));
}

#[test]
fn a_shutdown_tells_those_still_waiting_and_frees_the_port() {
    let server = lone_worker(0);
    let (address, client) = (server.address(), occupy(&server));
    let _silent = TcpStream::connect(address).unwrap();
    server.stop();
    Reply::read(client).fails(503, "shutting down");
    Server::new().start(address).unwrap().stop();
}

#[test]
fn a_body_is_limited_before_and_after_unpacking() {
    upload("game/read", vec![b'\n'; (1 << 20) + 1]).fails(413, "1 MiB");
    // A zstd frame of blocks that each repeat a newline 131,072 times.
    let blocks = b"\x02\x00\x10\n".repeat(10_000);
    upload("game/read", [b"\x28\xb5\x2f\xfd\x00\x58", &blocks[..]].concat()).fails(413, "1 MiB");
}

#[test]
fn other_hosts_are_answered_only_when_named() {
    let to = |server, request, host| ask(server, request, &format!("Host: {host}\r\n"));
    for host in ["localhost", "LocalHost.:80", "app.localhost", "127.0.0.1:8000", "[::1]:8000"] {
        assert_eq!(to(&USUAL, WORK, host).status, 200, "{host}");
    }
    for host in ["a.example", "localhost.a.example", "127.0.0.1.a.example:80", "mylocalhost"] {
        for request in [WORK, "GET /", "GET /api/v1/health"] {
            to(&USUAL, request, host).fails(403, "--allow-host");
        }
    }
    to(&USUAL, WORK, "a b").fails(400, "Host");

    let named = start(Server::new().allow_host("A.example".parse().unwrap()));
    for (host, status) in [("a.example:8080", 200), ("localhost", 200), ("b.a.example", 403)] {
        assert_eq!(to(&named, WORK, host).status, status, "{host}");
    }
    let open = start(Server::new().allow_host("*".parse().unwrap()));
    assert_eq!(to(&open, WORK, "b.example").status, 200);
    for text in ["https://a.example", "a.example:80", "*.example", "u@a.example", ""] {
        assert!(text.parse::<Host>().is_err(), "{text}");
    }
}

#[test]
fn other_origins_are_allowed_only_when_named() {
    let from = |origin| format!("Origin: {origin}\r\n");
    ask(&USUAL, WORK, &from("https://a.example")).fails(403, "origin");
    ask(&USUAL, WORK, "Sec-Fetch-Site: cross-site\r\n").fails(403, "origin");
    for own in
        [&from("http://localhost"), "Origin: https://proxy\r\nSec-Fetch-Site: same-origin\r\n"]
    {
        let reply = ask(&USUAL, WORK, own);
        assert!(reply.status == 200 && !reply.head.contains("access-control"));
    }

    let server = start(Server::new().allow_origin("HTTPS://A.example:443/".parse().unwrap()));
    let preflight = from("https://a.example") + "Access-Control-Request-Method: POST\r\n";
    for request in [WORK, "OPTIONS /api/v1/board/solve"] {
        let reply = ask(&server, request, &preflight);
        assert!(reply.status == 200 && reply.head.contains("allow-origin: https://a.example"));
    }
    ask(&server, WORK, &from("https://a.example.org")).fails(403, "origin");
    for text in
        ["a.example", "https://a.example/app", "https://*.example", "http://u@a.example", ""]
    {
        assert!(text.parse::<Origin>().is_err(), "{text}");
    }
}

#[test]
fn the_page_is_served_and_other_requests_get_json() {
    let page = ask(&USUAL, "GET /", "");
    assert!(page.head.contains("text/html") && page.head.contains("default-src 'self'"));
    for request in ["GET /api/v1/nothing", "GET /../Cargo.toml", "POST /"] {
        ask(&USUAL, request, "").fails(404, "no such route");
    }
    get("board/solve").fails(405, "method");
}
