//! What a release has given stays as it is. The samples and transcripts are in `tests/compat`.

use std::fs;
use std::mem::discriminant;
use std::path::Path;

use serde_json::Value;

use crate::{Run, csp};

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.path() {
            folder if folder.is_dir() => copy(&folder, &to.join(entry.file_name())),
            file => _ = fs::copy(file, to.join(entry.file_name())).unwrap(),
        }
    }
}

/// The fields whose type is kept, but not their value: timings, and words for people.
const FREE: [&str; 5] = ["seconds", "error", "sentence", "summary", "text"];

/// Whether `new` has all that `old` has. It may have more fields.
fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => old.iter().all(|(key, old)| {
            let is_free =
                |new| FREE.contains(&key.as_str()) && discriminant(new) == discriminant(old);
            new.get(key).is_some_and(|new| keeps(new, old) || is_free(new))
        }),
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

/// Runs the commands of a transcript, in a copy of the samples.
fn replay(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat"), folder.path());
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let transcript = read(name);
    let cases = Vec::from_iter(transcript.split("\n$ ").skip(1));
    assert!(!cases.is_empty());
    for case in cases {
        let mut lines = case.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        let command = lines.next().unwrap();
        let done = match command.split_once(' ').unwrap() {
            ("cat", file) => Run { out: read(file), err: String::new(), status: 0 },
            ("cmp", files) => {
                let bytes = |name| fs::read(folder.path().join(name)).unwrap();
                let (old, new) = files.split_once(' ').unwrap();
                let status = i32::from(bytes(old) != bytes(new));
                Run { out: String::new(), err: String::new(), status }
            }
            (_, arguments) => csp(arguments).current_dir(&folder).output().unwrap().into(),
        };
        let (mut results, mut status) = (done.out.lines().filter(|line| !line.is_empty()), 0);
        for old in lines {
            if let Some(ending) = old.strip_prefix("? ") {
                let (number, said) = ending.split_once(' ').unwrap_or((ending, ""));
                assert!(done.err.contains(said), "{command}: {done:?}");
                status = number.parse().unwrap();
                continue;
            }
            let new = results.next().unwrap_or_else(|| panic!("{command}: {done:?}"));
            match (serde_json::from_str(new), serde_json::from_str(old)) {
                (Ok(new), Ok(old @ Value::Object(_))) => {
                    assert!(keeps(&new, &old), "{command}\nwas {old}\n is {new}");
                }
                _ => assert_eq!(new, old, "{command}"),
            }
        }
        assert_eq!((done.status, results.next()), (status, None), "{command}: {done:?}");
    }
}

#[test]
fn every_stored_format_opens_whole() {
    replay("files.txt");
}

#[test]
fn every_json_field_keeps_its_value() {
    replay("json.txt");
}

#[test]
fn every_seed_and_date_gives_what_it_gave() {
    replay("seeds.txt");
}
