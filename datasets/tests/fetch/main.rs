//! Fetching, against a mock hub.

mod mock;

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, SystemTime};

use csp_datasets::fetch::{Error, Event, Fetch, Hub, Split};
use mock::Fault::{self, Answer, Body, Cut, IgnoreRange, Stall};
use mock::{MockHub, TEST, TRAIN, commit};
use tempfile::TempDir;

const TOKEN: &str = "hf_secret";

struct Setup {
    hub: MockHub,
    cache: TempDir,
}

impl Setup {
    fn new(faults: impl IntoIterator<Item = Fault>) -> Self {
        let hub = MockHub::start();
        hub.state().faults.extend(faults);
        Self { hub, cache: tempfile::tempdir().unwrap() }
    }

    fn answering(status: u16, lines: &str) -> Self {
        let setup = Self::new([]);
        setup.hub.state().hub_faults.push_back(Answer(status, lines.into()));
        setup
    }

    fn fetch(&self) -> Fetch {
        let hub = Hub::new(&self.hub.url).unwrap().token(TOKEN).unwrap();
        Fetch::new(hub, self.cache.path()).back_off(Duration::from_millis(1))
    }

    fn starts(&self) -> Vec<usize> {
        self.hub.state().starts.clone()
    }

    /// The names of the downloads in the cache, whole or not.
    fn downloads(&self) -> Vec<String> {
        let folders = fs::read_dir(self.cache.path().join("sudoku-extreme/files")).unwrap();
        let files = folders.flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap());
        let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
        names.filter(|name| !name.ends_with(".lock")).collect()
    }
}

/// The texts of both files, and the events.
#[track_caller]
fn texts(fetch: &Fetch) -> (Vec<String>, Vec<Event>) {
    let mut events = Vec::new();
    let paths = fetch.run(&Split::ALL, |event| events.push(event)).unwrap();
    (paths.iter().map(|path| fs::read_to_string(path).unwrap()).collect(), events)
}

fn train(fetch: &Fetch) -> Result<PathBuf, Error> {
    Ok(fetch.run(&[Split::Train], |_| {})?.remove(0))
}

#[test]
fn a_second_run_downloads_nothing_and_a_pinned_one_asks_nothing() {
    let setup = Setup::new([]);
    assert_eq!(texts(&setup.fetch()).0, [TRAIN, TEST]);
    assert_eq!(texts(&setup.fetch()).1, Split::ALL.map(Event::Cached));
    assert_eq!(setup.starts(), [0, 0]);
    setup.hub.state().requests.clear();
    assert_eq!(texts(&setup.fetch().revision(commit(0))).0, [TRAIN, TEST]);
    assert!(setup.hub.state().requests.is_empty());
}

#[test]
fn the_token_goes_to_the_hub_alone() {
    let setup = Setup::new([]);
    texts(&setup.fetch());
    let requests = setup.hub.state().requests.clone();
    assert!(requests.iter().any(|request| !request.is_to_hub));
    for request in requests {
        let expected = request.path.contains("/resolve/").then(|| format!("Bearer {TOKEN}"));
        assert_eq!(request.headers.get("authorization"), expected.as_ref());
    }
    assert!(!format!("{:?}", setup.fetch()).contains(TOKEN));
}

#[test]
fn a_private_hub_gets_the_token_after_its_own_redirects() {
    let setup = Setup::new([]);
    setup.hub.state().is_private = true;
    assert_eq!(texts(&setup.fetch().retries(0)).0, [TRAIN, TEST]);
    let requests = setup.hub.state().requests.clone();
    assert!(requests.iter().all(|it| it.is_to_hub || !it.headers.contains_key("authorization")));
}

#[test]
fn an_invalid_redirect_is_not_shown() {
    let setup = Setup::new([]);
    let redirect = Answer(302, "Location: /a b?signature".into());
    setup.hub.state().hub_faults.extend(vec![redirect; 2]);
    let error = train(&setup.fetch().retries(0)).unwrap_err().to_string();
    assert!(error.contains("invalid") && !error.contains("signature"), "{error}");
}

#[test]
fn a_branch_is_encoded_and_asked_for_once() {
    let setup = Setup::new([]);
    setup.hub.state().next_commit = Some("newer".into());
    assert_eq!(texts(&setup.fetch().revision("refs/pr/1")).0, [TRAIN, TEST]);
    let requests = setup.hub.state().requests.clone();
    assert!(requests[0].path.ends_with("/resolve/refs%2Fpr%2F1/train.csv"));
    assert!(requests[1..].iter().all(|request| request.path.contains(&commit(0))));
}

#[test]
fn broken_downloads_go_on_where_they_can() {
    let wrong_range = Answer(206, "Content-Range: bytes 3-9/10".into());
    for (faults, starts) in [
        (vec![Cut(5), Cut(5), Cut(5), Cut(5)], vec![0, 5, 10, 15, 20]),
        (vec![Stall(7)], vec![0, 7]),
        (vec![Cut(5), IgnoreRange], vec![0, 5]),
        (vec![Cut(5), Answer(416, String::new())], vec![0, 5, 0]),
        (vec![Cut(5), wrong_range], vec![0, 5, 0]),
        // The signed link has expired.
        (vec![Cut(5), Answer(403, String::new())], vec![0, 5, 5]),
        (vec![Body(TRAIN.to_uppercase())], vec![0, 0]),
    ] {
        let setup = Setup::new(faults);
        let fetch = setup.fetch().retries(2).stall_timeout(Duration::from_secs(1));
        assert_eq!(fs::read_to_string(train(&fetch).unwrap()).unwrap(), TRAIN);
        assert_eq!((setup.starts(), setup.downloads()), (starts, vec!["train.csv".into()]));
    }
}

#[test]
fn the_next_run_resumes_unless_the_file_has_changed() {
    for (text, start) in [(TRAIN, 9), ("another file altogether", 0)] {
        let setup = Setup::new([Cut(9)]);
        let error = train(&setup.fetch().retries(0)).unwrap_err().to_string();
        assert!(error.contains("train.csv broke off at 9 of"), "{error}");
        assert_eq!(setup.downloads(), [".train.csv.partial"]);
        setup.hub.state().commits.push(text.into());
        assert_eq!(texts(&setup.fetch()).0, [text, TEST]);
        assert_eq!(setup.starts(), [0, start, 0]);
    }
}

#[test]
fn wrong_bytes_are_never_kept() {
    for (split, body, said) in [
        (Split::Train, TRAIN.to_uppercase(), "its hash is"),
        (Split::Test, TEST.to_uppercase(), "its hash is"),
        (Split::Train, TRAIN.repeat(2), "its size is"),
    ] {
        let setup = Setup::new(vec![Body(body); 2]);
        let error = setup.fetch().run(&[split], |_| {}).unwrap_err();
        assert!(matches!(&error, Error::Damaged { cause, .. } if cause.contains(said)), "{error}");
        assert!(setup.downloads().is_empty());
    }
}

#[test]
fn a_cached_file_that_was_edited_is_set_aside() {
    let setup = Setup::new([]);
    fs::write(train(&setup.fetch()).unwrap(), TRAIN.to_uppercase()).unwrap();
    let (found, events) = texts(&setup.fetch());
    assert_eq!(found, [TRAIN, TEST]);
    let Some(Event::SetAside(Split::Train, path)) = events.first() else { panic!("{events:?}") };
    assert_eq!(fs::read_to_string(path).unwrap(), TRAIN.to_uppercase());
}

#[test]
fn waits_double_and_respect_the_server() {
    let setup = Setup::new([]);
    let answers = [
        (500, ""),
        (503, "RateLimit: \"resolvers\";r=9;t=200"),
        (429, "Retry-After: soon"),
        (429, "Retry-After: 1"),
    ];
    setup.hub.state().hub_faults.extend(answers.map(|(code, lines)| Answer(code, lines.into())));
    let waits = texts(&setup.fetch()).1.into_iter().filter_map(|event| match event {
        Event::Retrying { wait, .. } => Some(wait.as_millis()),
        _ => None,
    });
    assert_eq!(waits.collect::<Vec<_>>(), [1, 2, 4, 1000]);
}

#[test]
fn retries_run_out() {
    let setup = Setup::new(vec![Answer(429, String::new()); 9]);
    assert!(matches!(train(&setup.fetch().retries(2)), Err(Error::Unavailable(_))));
    assert_eq!(setup.starts(), [0, 0, 0]);
}

#[test]
fn refusals_and_nonsense_are_explained_without_a_retry() {
    let tomorrow = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(86_000));
    for (status, lines, said) in [
        (
            401,
            format!("X-Error-Message: Bad token {TOKEN}"),
            "Bad token ***); check that the token",
        ),
        (403, String::new(), "403 Forbidden"),
        (403, "X-Error-Code: GatedRepo".into(), "accept its terms"),
        (401, "X-Error-Code: RepoNotFound".into(), "no data set"),
        (404, String::new(), "404 Not Found"),
        (404, "X-Error-Code: RevisionNotFound".into(), "no revision `main`"),
        (404, "X-Error-Code: EntryNotFound".into(), "no train.csv at revision `main`"),
        (429, "RateLimit: \"resolvers\";r=0;t=900".into(), "try again in 900 s"),
        (503, format!("Retry-After: {tomorrow}"), "try again in 85"),
        (200, "X-Repo-Commit: ../../up".into(), "no valid commit"),
        (200, format!("X-Repo-Commit: {}\nETag: \"../../up\"", commit(0)), "no valid hash"),
    ] {
        let setup = Setup::answering(status, &lines);
        let error = train(&setup.fetch()).unwrap_err().to_string();
        assert!(error.contains(said), "{error}");
        assert_eq!(setup.hub.state().requests.len(), 1);
        assert_eq!(fs::read_dir(setup.cache.path()).unwrap().count(), 0);
    }
}

#[test]
fn a_redirect_loop_ends() {
    let setup = Setup::new([]);
    setup.hub.state().hub_faults.extend(vec![Answer(307, "Location: again".into()); 100]);
    assert!(train(&setup.fetch()).unwrap_err().to_string().contains("more than 10 times"));
}

#[test]
fn the_cache_serves_in_an_outage_but_never_mixes_commits() {
    let setup = Setup::new([]);
    let fail_once = || setup.hub.state().hub_faults.push_back(Answer(503, String::new()));
    texts(&setup.fetch());
    fail_once();
    let (found, events) = texts(&setup.fetch());
    assert_eq!(found, [TRAIN, TEST]);
    assert!(matches!(events[..], [Event::Offline { .. }]), "{events:?}");

    setup.hub.state().commits.push("newer".into());
    train(&setup.fetch()).unwrap();
    fail_once();
    let outcome = setup.fetch().retries(0).run(&Split::ALL, |_| {});
    assert!(matches!(outcome, Err(Error::Unavailable(_))));
}

#[test]
fn a_second_job_waits_for_the_first() {
    let setup = Setup::new([]);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let second = || setup.fetch().run(&[Split::Train], |event| sender.send(event).unwrap());
        let first = setup.fetch().run(&[Split::Train], |event| {
            if let Event::Started { .. } = event {
                scope.spawn(second);
                let event = receiver.recv_timeout(Duration::from_secs(30));
                assert_eq!(event, Ok(Event::Waiting(Split::Train)));
            }
        });
        first.unwrap();
    });
    assert_eq!((receiver.try_recv(), setup.starts()), (Ok(Event::Cached(Split::Train)), vec![0]));
}

#[test]
fn the_proxy_is_chosen_for_each_hop() {
    let (setup, (proxy, tunnels)) = (Setup::new([]), mock::proxy());
    // The hub and its store are both on loopback, under different names.
    let hub = Hub::new(&setup.hub.url.replace("127.0.0.1", "localhost")).unwrap();
    let hub = hub.proxy(&proxy.replace("//", "//me:pw@")).no_proxy("localhost");
    assert_eq!(texts(&Fetch::new(hub, setup.cache.path())).0, [TRAIN, TEST]);
    let tunnels = tunnels.lock().unwrap();
    assert_eq!(tunnels.len(), 1);
    assert_eq!(tunnels[0].headers["proxy-authorization"], "Basic bWU6cHc=");
}

#[test]
fn bad_settings_are_refused() {
    for endpoint in ["", "hub.test", "ftp://hub.test", "http://me:pw@hub.test", "http://hub.test:x"]
    {
        assert!(matches!(Hub::new(endpoint), Err(Error::Setting(_))), "{endpoint}");
    }
    let setup = Setup::new([]);
    let hub = Hub::new(&setup.hub.url).unwrap();
    assert!(matches!(hub.clone().token("two\nlines"), Err(Error::Setting(_))));
    let socks = Fetch::new(hub.proxy(&setup.hub.url.replace("http", "socks5")), setup.cache.path());
    for fetch in [socks, setup.fetch().revision(".."), setup.fetch().revision("")] {
        assert!(matches!(train(&fetch), Err(Error::Setting(_))));
    }
}
