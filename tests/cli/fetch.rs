//! `csp dataset fetch`, against a mock hub.

#[allow(dead_code, reason = "the library's tests use the rest")]
#[path = "../../datasets/tests/fetch/mock.rs"]
mod mock;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use mock::{Fault, MockHub, TEST, TRAIN};

use crate::{Run, csp, run};

/// The command, with none of the user's own endpoint, token, proxies or cache.
fn command(hub: &MockHub, cache: &Path, arguments: &str) -> Command {
    let mut command = csp(&format!("dataset fetch --back-off 0.001 {arguments}"));
    for (name, _) in env::vars_os() {
        let upper = name.to_string_lossy().to_uppercase();
        if upper.starts_with("HF_") || upper.ends_with("_PROXY") {
            command.env_remove(name);
        }
    }
    command.env("HF_ENDPOINT", format!("{}/", hub.url)).env("CSP_CACHE", cache);
    command
}

fn fetch(hub: &MockHub, cache: &Path, arguments: &str, variables: &[(&str, &str)]) -> Run {
    command(hub, cache, arguments).envs(variables.iter().copied()).output().unwrap().into()
}

fn texts(done: &Run) -> Vec<String> {
    assert_eq!(done.status, 0, "{done:?}");
    done.out.lines().map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn the_printed_paths_feed_prepare_with_or_without_the_hub() {
    let (hub, cache) = (MockHub::start(), tempfile::tempdir().unwrap());
    hub.state().faults.push_back(Fault::Cut(9));
    let done = fetch(&hub, cache.path(), "", &[]);
    assert_eq!(texts(&done), [TRAIN, TEST]);
    assert!(done.err.contains("train.csv broke off at 9 of"), "{done:?}");

    let out = cache.path().join("out");
    assert_eq!(run(&format!("dataset prepare {} --out {}", done.out, out.display())).status, 0);
    assert!(out.join("lvl-1-inputs.npy").exists());

    let paths: Vec<&str> = done.out.lines().collect();
    fetch(&hub, cache.path(), "", &[]).is(0, &paths, "test.csv is already in the cache");
    hub.state().hub_faults.push_back(Fault::Answer(502, String::new()));
    fetch(&hub, cache.path(), "", &[]).is(0, &paths, "using the cached files");
}

#[cfg(unix)]
#[test]
fn an_interrupted_download_says_where_it_is_and_goes_on() {
    use std::io::{BufRead, BufReader};

    let (hub, cache) = (MockHub::start(), tempfile::tempdir().unwrap());
    hub.state().faults.push_back(Fault::Stall(9));
    let mut child = command(&hub, cache.path(), "--only train").spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.next().unwrap().starts_with("downloading train.csv"));
    crate::endings::signal("INT", &child);
    let kept = format!("interrupted; {} keeps", cache.path().display());
    assert!(notes.next().unwrap().starts_with(&kept) && !child.wait().unwrap().success());
    // The signal may have come before the stall.
    hub.state().faults.clear();
    assert_eq!(texts(&fetch(&hub, cache.path(), "--only train", &[])), [TRAIN]);
}

#[cfg(unix)]
#[test]
fn a_full_cache_is_named_and_does_no_harm() {
    let (hub, cache) = (MockHub::start(), tempfile::tempdir().unwrap());
    let done = crate::endings::without_room(&command(&hub, cache.path(), ""));
    done.is(2, &[], cache.path().to_str().unwrap());
    assert_eq!(texts(&fetch(&hub, cache.path(), "", &[])), [TRAIN, TEST]);
}

#[test]
fn options_choose_the_file_the_revision_and_the_cache() {
    let (hub, cache) = (MockHub::start(), tempfile::tempdir().unwrap());
    let own = cache.path().join("own");
    let arguments = format!("--only test --revision v1 --cache {}", own.display());
    let done = fetch(&hub, cache.path(), &arguments, &[]);
    assert_eq!(texts(&done), [TEST]);
    assert!(Path::new(&done.out).starts_with(own));
    assert!(hub.state().requests[0].path.ends_with("/v1/test.csv"));
}

#[cfg(unix)]
#[test]
fn the_cache_is_in_the_users_folder_by_default() {
    let (hub, home) = (MockHub::start(), tempfile::tempdir().unwrap());
    let done = fetch(&hub, Path::new(""), "", &[("XDG_CACHE_HOME", home.path().to_str().unwrap())]);
    assert!(Path::new(&done.out).starts_with(home.path().join("csp")), "{done:?}");
}

#[test]
fn the_token_is_sent_but_not_shown() {
    let (hub, cache) = (MockHub::start(), tempfile::tempdir().unwrap());
    hub.state().hub_faults.push_back(Fault::Answer(401, "X-Error-Message: hf_secret?".into()));
    let done = fetch(&hub, cache.path(), "", &[("HF_TOKEN", "hf_secret\n")]);
    done.is(2, &[], "check that the token (HF_TOKEN) is valid");
    assert!(!done.err.contains("hf_secret"));
    assert_eq!(hub.state().requests[0].headers["authorization"], "Bearer hf_secret");
}

#[test]
fn the_proxy_variables_are_honoured() {
    for (name, exceptions, is_used) in [
        ("http_proxy", "", true),
        ("ALL_PROXY", "hub.test", true),
        ("HTTPS_PROXY", "", false),
        ("HTTP_PROXY", "hub.test, 127.0.0.1", false),
    ] {
        let (hub, cache) = (MockHub::start(), tempfile::tempdir().unwrap());
        let (proxy, tunnels) = mock::proxy();
        let done = fetch(&hub, cache.path(), "", &[(name, &proxy), ("NO_PROXY", exceptions)]);
        assert_eq!(texts(&done), [TRAIN, TEST]);
        let expected = if is_used { hub.state().requests.len() } else { 0 };
        assert_eq!(tunnels.lock().unwrap().len(), expected, "{name}");
    }
}
