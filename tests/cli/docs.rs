//! The transcripts in the manual are what the program prints, apart from times.

use std::fs;
use std::path::Path;

use crate::run;

/// The lines of `text`, without a run's total time or the time that ends a line of statistics.
fn untimed(text: &str) -> Vec<&str> {
    let lines = text.lines().filter(|line| !line.starts_with("1 puzzle in "));
    lines
        .map(|line| match line.rsplit_once(", ") {
            Some((counts, time)) if time.ends_with(" ms") || time.ends_with(" s") => counts,
            _ => line,
        })
        .collect()
}

fn check(page: &Path, transcript: &str) {
    let (command, shown) = transcript.split_once('\n').unwrap();
    // A drawn grid is what a terminal gets by default.
    let format = if shown.contains('┌') { "--format grid" } else { "" };
    let done = run(&format!("{} {format}", command.strip_prefix("csp ").unwrap()));

    // Where notes fall among the results is not fixed, so each stream is checked on its own.
    let notes = untimed(&done.err);
    let (shown_notes, shown_results): (Vec<_>, Vec<_>) =
        untimed(shown).into_iter().partition(|line| notes.contains(line));
    let place = format!("{}: {command}", page.display());
    assert_eq!((shown_results, shown_notes), (untimed(&done.out), notes), "{place}");
}

#[test]
fn every_transcript_is_true() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let mut checked = 0;
    for page in pages.chain([root.join("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        for rest in text.split("```console\n").skip(1) {
            for transcript in rest.split("```").next().unwrap().split("$ ").skip(1) {
                check(&page, transcript);
                checked += 1;
            }
        }
    }
    assert!(checked > 0);
}
