//! The command, the server and the library give the same answer and reason to the same question.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::sync::LazyLock;
use std::time::Duration;

use csp_api::words::sentence;
use csp_api::{Deadline, Error};
use csp_web::{Running, Server};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::{PUZZLE, run};

static SERVER: LazyLock<Running> = LazyLock::new(|| {
    let server = Server::new().time_limit(Duration::from_secs(300)).threads(8);
    server.start(([127, 0, 0, 1], 0).into()).unwrap()
});

/// Each is no puzzle for another reason, of which these are some words.
const IMPROPER: [(&str, &str); 3] = [
    ("1.1.............", "clash"),
    ("12....3...4.....", "r1c3 has no candidate"),
    ("1...............", "more than one solution: r"),
];

/// The status and the body of a route's answer. Without a game, it is a GET.
fn fetch(route: &str, game: &Value) -> (u16, String) {
    let (method, body) =
        if game.is_null() { ("GET", String::new()) } else { ("POST", game.to_string()) };
    let mut stream = TcpStream::connect(SERVER.address()).unwrap();
    let head = format!("Host: localhost\r\nConnection: close\r\nContent-Length: {}", body.len());
    write!(stream, "{method} /api/v1/{route} HTTP/1.1\r\n{head}\r\n\r\n{body}").unwrap();
    let mut reply = String::new();
    stream.read_to_string(&mut reply).unwrap();
    (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.into())
}

fn route(route: &str, game: &Value) -> Value {
    serde_json::from_str(&fetch(route, game).1).unwrap()
}

fn command(arguments: &str) -> Value {
    run(&format!("{arguments} --format json")).json().remove(0)
}

fn library<Q: DeserializeOwned, A: Serialize>(
    ask: fn(Q, &Deadline) -> Result<A, Error>,
    request: Value,
) -> Value {
    json!(ask(serde_json::from_value(request).unwrap(), &Deadline::NEVER).unwrap())
}

fn game(line: &str) -> Value {
    let size = line.len().isqrt().isqrt();
    let givens: Vec<_> = line.chars().map(|symbol| symbol.to_digit(10).unwrap_or(0)).collect();
    json!({"box": [size, size], "givens": givens})
}

/// [`PUZZLE`] with `digit` entered at r1c1.
fn entered(digit: u8) -> Value {
    let mut game = game(PUZZLE);
    game["entries"] = json!(Vec::from_iter((0..81).map(|cell| if cell == 0 { digit } else { 0 })));
    game
}

/// The command's reason as a sentence, without its advice on options.
fn reason(error: &str) -> String {
    sentence(error.trim_end().split("; ").next().unwrap())
}

fn without_puzzle(mut record: Value) -> Value {
    record.as_object_mut().unwrap().remove("puzzle").unwrap();
    record
}

#[test]
fn what_is_no_puzzle_has_one_reason() {
    for (line, words) in IMPROPER {
        let (status, said) = (
            command(&format!("sudoku solve {line}"))["status"].take(),
            run(&format!("sudoku solve {line}")).err,
        );
        assert!(said.contains(words), "{said}");
        let expected = reason(said.split_once(": ").unwrap().1);
        let verdict = route("game/check", &game(line));
        assert_eq!((&verdict["status"], &verdict["detail"]), (&status, &json!(expected)));
        let solved = library(csp_api::solve::solve, json!({"game": game(line)}));
        assert_eq!(reason(solved["reason"].as_str().unwrap()), expected);
        for question in ["hint", "explain", "rate"] {
            let record = command(&format!("sudoku {question} {line}"));
            assert_eq!(record["status"], status);
            assert_eq!(reason(record["error"].as_str().unwrap()), expected);
            assert_eq!(route(&format!("game/{question}"), &game(line))["detail"], expected);
        }
    }
}

#[test]
fn a_mistake_has_one_reason() {
    // The 1 is only wrong, and the 7 also clashes.
    for digit in [1, 7] {
        for question in ["hint", "explain"] {
            let record = command(&format!("sudoku {question} {PUZZLE} r1c1={digit}"));
            let answer = route(&format!("game/{question}"), &entered(digit));
            assert_eq!([&record["status"], &answer["status"]], ["mistake"; 2]);
            assert_eq!(answer["mistake"]["sentence"], reason(record["error"].as_str().unwrap()));
        }
    }
}

#[test]
fn hints_and_steps_are_the_same() {
    for ladder in ["default", "se"] {
        let ask = |question| {
            let record = command(&format!("sudoku {question} {PUZZLE} r1c1=3 --ladder {ladder}"));
            (record, route(&format!("game/{question}?ladder={ladder}"), &entered(3)))
        };
        let (record, answer) = ask("hint");
        assert_eq!(record["status"], "hint");
        assert_eq!(record["deductions"], answer["deductions"]);
        let nudge =
            command(&format!("sudoku hint {PUZZLE} r1c1=3 --ladder {ladder} --nudge where"));
        assert_eq!(nudge["deductions"][0], answer["nudge"]);

        let (record, mut answer) = ask("explain");
        answer.as_object_mut().unwrap().remove("candidates");
        for step in answer["steps"].as_array_mut().unwrap() {
            step.as_object_mut().unwrap().remove("struck");
        }
        assert_eq!(without_puzzle(record), answer);
    }
}

#[test]
fn ratings_are_the_same() {
    let mut answer = route("game/rate", &game(PUZZLE));
    answer["status"] = json!("rated");
    assert_eq!(without_puzzle(command(&format!("sudoku rate {PUZZLE}"))), answer);
}

#[test]
fn a_conversion_keeps_and_loses_the_same() {
    for (format, is_lossy) in [("line", true), ("sdm", true), ("sdk", false), ("json", false)] {
        let ask = |lossy| {
            let option = if lossy { "--lossy" } else { "" };
            let written =
                run(&format!("sudoku convert {PUZZLE} r1c1=3 --format {format} {option}"));
            (written, fetch(&format!("game/convert?format={format}&lossy={lossy}"), &entered(3)))
        };
        let (written, (status, body)) = ask(false);
        assert_eq!((written.status, status), if is_lossy { (2, 409) } else { (0, 200) });
        if is_lossy {
            let expected = reason(written.err.split_once(": ").unwrap().1);
            assert_eq!(body, json!({"detail": expected}).to_string());
        }
        let (written, (_, body)) = ask(true);
        assert_eq!(written.out, body);
    }
}

#[test]
fn a_seed_or_a_day_gives_the_same_puzzle() {
    for query in
        ["seed=5&difficulty=hard", "seed=6&size=2&symmetry=mirror", "daily=2026-03-01&level=3"]
    {
        let record = command(&format!("sudoku generate --{}", query.replace('&', " --")));
        let answer = route(&format!("game/new?{query}"), &Value::Null);
        assert_eq!(answer["game"]["givens"], game(record["puzzle"].as_str().unwrap())["givens"]);
        assert_eq!(answer["difficulty"], record["difficulty"]);
    }
}

#[test]
fn what_has_no_route_is_the_same_in_the_library() {
    use csp_api::{canonical, count, futoshiki, solve, transform};
    let same = |arguments: &str, answer| assert_eq!(without_puzzle(command(arguments)), answer);
    let (request, few) = (json!({"game": game(PUZZLE)}), "1...............");
    same(&format!("sudoku solve {PUZZLE}"), library(solve::solve, request.clone()));
    same(&format!("sudoku canonical {PUZZLE}"), library(canonical::canonical, request));
    same(&format!("sudoku count {few}"), library(count::count, json!({"game": game(few)})));
    let request = json!({"game": game(PUZZLE), "options": {"apply": ["rotate", "rows:1-2"]}});
    let arguments = format!("sudoku transform {PUZZLE} --apply rotate,rows:1-2");
    same(&arguments, library(transform::transform, request));

    let made = library(futoshiki::generate::generate, json!({"size": 4, "seed": 1, "count": 2}));
    assert_eq!(
        json!(run("futoshiki generate --size 4 --seed 1 --count 2 --format json").json()),
        made
    );
    let id = made[0]["puzzle"].as_str().unwrap();
    same(&format!("futoshiki solve {id}"), library(futoshiki::solve::solve, json!({"game": id})));
}

#[test]
fn the_library_colours_as_the_command_does() {
    let text = std::fs::read_to_string("data/colouring/island.geojson").unwrap();
    let graph = csp_puzzles::colouring::ReadOptions::new().read(text.as_bytes()).unwrap().graph;
    let list =
        |vertex| (&graph[vertex], Vec::from_iter(graph.neighbors(vertex).map(|it| &graph[it])));
    let request = json!({"graph": Vec::from_iter(graph.node_indices().map(list))});
    assert_eq!(
        library(csp_api::colour::colour, request),
        command("colour data/colouring/island.geojson")
    );
}

#[test]
fn only_the_server_limits_a_request() {
    let large = json!({"box": [6, 6], "givens": vec![0; 36 * 36]});
    let request = json!({"game": large, "options": {"format": "line"}});
    assert_eq!(
        library(csp_api::convert::convert, request)["bytes"].as_array().unwrap().len(),
        1297
    );
    assert_eq!(fetch("game/convert?format=line", &large).0, 400);
    assert_eq!(fetch("game/print", &json!([large])).0, 400);
    assert_eq!(fetch("game/new?size=6", &Value::Null).0, 400);
    let request = json!({"bytes": format!("{PUZZLE}\n").repeat(101).into_bytes()});
    assert_eq!(library(csp_api::read::read, request)["records"].as_array().unwrap().len(), 101);
}

#[test]
fn a_deadline_that_has_passed_ends_quick_questions_too() {
    use csp_api::{Kind, canonical, convert, read, transform};
    fn late<Q: DeserializeOwned, A>(ask: fn(Q, &Deadline) -> Result<A, Error>, request: Value) {
        let answer =
            ask(serde_json::from_value(request).unwrap(), &Deadline::after(Duration::ZERO));
        assert_eq!(answer.err().map(|error| error.kind), Some(Kind::OutOfTime));
    }
    late(read::read, json!({"bytes": PUZZLE.as_bytes()}));
    late(canonical::canonical, json!({"game": game(PUZZLE)}));
    late(convert::convert, json!({"game": game(PUZZLE), "options": {"format": "line"}}));
    late(transform::transform, json!({"game": game(PUZZLE), "options": {}}));
}

/// Whether each field of `value` is in `schema`, and each that it requires is there.
fn fits(value: &Value, schema: &Value, description: &Value) -> bool {
    let fits = |value, schema| fits(value, schema, description);
    if let Some(path) = schema["$ref"].as_str() {
        return fits(value, description.pointer(&path[1..]).unwrap());
    }
    let mut required = schema["required"].as_array().into_iter().flatten();
    match value {
        Value::Array(items) => items.iter().all(|item| fits(item, &schema["items"])),
        Value::Object(fields) => {
            required.all(|name| fields.contains_key(name.as_str().unwrap()))
                && fields.iter().all(|(name, field)| fits(field, &schema["properties"][name]))
        }
        _ => !schema.is_null(),
    }
}

#[test]
fn a_deduction_fits_its_schema() {
    let description = route("openapi.json", &Value::Null);
    let schema = &description["components"]["schemas"]["Deduction"];
    for technique in ["naked_single", "xy_chain", "als_xz", "nested_forcing_net"] {
        let drill = route(&format!("game/drill?technique={technique}&seed=1"), &Value::Null);
        assert!(fits(&drill["instances"][0]["deduction"], schema, &description), "{drill}");
    }
    for reference in description.to_string().split(r##""$ref":"#"##).skip(1) {
        let path = reference.split('"').next().unwrap();
        assert!(description.pointer(path).is_some(), "{path}");
    }
}
