//! `csp book`, read back from its SVG.

use std::collections::HashSet;
use std::fs;

use tempfile::TempDir;

use crate::{Run, csp};

/// A run with these `options` and `sections`, and the lines of text on each page that it made.
fn book(options: &str, sections: &[[&str; 2]]) -> (Run, Vec<Vec<String>>) {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("book.svg");
    let mut command = csp(&format!("book --seed 1 {options} --out"));
    command.arg(&out);
    for section in sections {
        command.arg("--section").args(section);
    }
    let done = command.output().unwrap().into();
    let texts = |page: &str| {
        let lines = page.lines().filter(|line| line.starts_with("<text"));
        lines.map(|line| line.split(['<', '>']).nth(2).unwrap().into()).collect()
    };
    (done, fs::read_to_string(out).unwrap_or_default().split("<rect").skip(1).map(texts).collect())
}

fn labels<'p>(pages: &'p [Vec<String>], ending: &str) -> Vec<&'p str> {
    pages.iter().flatten().filter_map(|text| text.strip_suffix(ending)).collect()
}

#[test]
fn the_usual_book_climbs_from_first_page_to_last() {
    let (done, pages) = book("--label {minutes}min", &[]);
    done.is(0, &[], "36 puzzles on 14 pages");
    let minutes = Vec::from_iter(labels(&pages, "min").iter().map(|it| it.parse::<u32>().unwrap()));
    assert!(minutes.len() == 36 && minutes.is_sorted(), "{minutes:?}");
    assert!(minutes[11] < minutes[12] && minutes[23] < minutes[24], "{minutes:?}");
}

#[test]
fn kinds_mix_and_the_contents_point_to_them() {
    let sections = [
        ["Small <b>", "--size 6x6 --difficulty easy --count 5"],
        [
            "Mixed",
            "sudoku --variant diagonal --minutes 4-6 --count 2 --label 'Cross: {difficulty}'",
        ],
        ["Mixed", "futoshiki --size 4 --difficulty easy --count 1"],
    ];
    let options = "--title Tea --first-number 101 --label {clues}clues";
    let (done, pages) = book(options, &sections);
    done.is(0, &[], "8 puzzles on 8 pages");
    assert_eq!(pages[..2], [vec!["Tea"], vec![]]);
    assert_eq!(
        pages[2].join("|"),
        "Tea|Contents|Rules|4|Small &lt;b&gt;|Puzzles 101–105|5|Mixed|Puzzles 106–108|7|Answers|8|3"
    );
    let rules = pages[3].join(" ");
    for said in ["Sudoku (101–107)", "6×6", "9×9", "Diagonals (106–107)", "Futoshiki (108)"] {
        assert!(rules.contains(said), "{rules}");
    }
    assert_eq!(pages[4][1..4], ["Small &lt;b&gt;", "101", "18clues"]);
    assert_eq!(pages[6][1..3], ["Mixed", "106"]);
    assert!(pages[6][3].starts_with("Cross: ") && pages[6].contains(&"Easy".into()));
    assert_eq!(pages[7][1..3], ["Answers", "101"]);
    assert_eq!(book(&format!("{options} --threads 1"), &sections).1, pages);
}

#[test]
fn a_variant_has_its_rule_and_its_minutes() {
    let killers =
        ["Cages", "--variant killer --size 6x6 --difficulty easy --minutes 1-9 --count 2"];
    let (done, pages) = book("--no-contents --label {minutes}min", &[killers]);
    done.is(0, &[], "2 puzzles on 3 pages");
    assert!(pages[0].contains(&"Killer cage".into()), "{:?}", pages[0]);
    let minutes = labels(&pages, "min");
    assert!(minutes.len() == 2 && minutes.iter().all(|it| it.len() == 1), "{minutes:?}");
}

#[test]
fn long_contents_take_more_pages() {
    let names = Vec::from_iter((0..20).map(|number| format!("Part{number}")));
    let sections = Vec::from_iter(names.iter().map(|name| [name, "--size 6x6 --count 1"]));
    let (_, pages) = book("--paper a5 --no-rules --no-answers", &sections);
    assert_eq!(pages[1][pages[1].len() - 4..], ["Part19", "Puzzle 20", "22", "2"]);
    assert_eq!((pages.len(), &*pages[21][0]), (22, "Part19"));
}

#[test]
fn no_puzzle_comes_twice() {
    // Only thirteen 4x4 have four clues.
    let few = |count| format!("--size 4x4 --clues 4 --count {count}");
    let options = "--no-rules --no-contents --no-answers";
    book(options, &[["A", &few(7)], ["B", &few(6)]]).0.is(0, &[], "13 puzzles");
    book(options, &[["A", &few(7)], ["B", &few(7)]]).0.is(1, &[], "\"B\": there are only 13");
    let (_, pages) =
        book("--no-contents --no-rules --no-answers --per-page 1", &[["A", "--count 1"]; 3]);
    assert_eq!(HashSet::<&[String]>::from_iter(pages.iter().map(|it| &it[3..20])).len(), 3);
}

#[test]
fn whatever_stops_a_book_names_its_cause_and_writes_nothing() {
    for (options, section, status, said) in [
        ("", ["A", "--difficulty fiendish"], 2, "section \"A\": invalid value 'fiendish'"),
        ("", ["A", "futoshiki --minutes 5"], 2, "unexpected argument '--minutes'"),
        ("", ["A", "--label 'open"], 2, "inside a quotation"),
        ("", ["A", "--minutes 1"], 1, "section \"A\": only entering the digits"),
        ("", ["A", "--count 99999999999999"], 2, "at most 2000000 cells"),
        ("", ["数", ""], 2, "lacks '数'"),
        ("--timeout 0.05", ["A", "--minutes 9999-"], 3, "time ran out"),
        ("--label {time}", ["A", ""], 2, "the fields are {difficulty}"),
        ("--font Cargo.toml", ["A", ""], 2, "Cargo.toml: expected a TrueType"),
    ] {
        let (done, pages) = book(options, &[section]);
        done.is(status, &[], said);
        assert!(pages.is_empty());
    }
}
