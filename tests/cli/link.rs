//! The page's share links, on the command line.

use std::collections::BTreeSet;
use std::fs;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{PUZZLE, Run, csp, pipe, run};

const PAGE: &str = "http://127.0.0.1:8000/";
/// The example of the first release's manual.
const RELEASED: &str = "#v=1&box=2x2&variant=classic&givens=1030040220400301\
    &entries=0200000000000000&marks=0008500000000000";

/// A game of any kind, whose digits and marks may clash.
struct Sample {
    side: usize,
    link: String,
    digits: Vec<usize>,
    marks: Vec<u32>,
    is_filled: bool,
}

fn sample(seed: u64) -> Sample {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (height, width) =
        [(2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (4, 4)][random.random_range(..6_usize)];
    let side: usize = height * width;
    let [entered, marked] = [0; 2].map(|_| [0.0, 0.02, 0.4, 1.0][random.random_range(..4_usize)]);
    let (mut givens, mut entries, mut marks) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..side * side {
        let (digit, is_given) = (random.random_range(1..=side), random.random_bool(0.3));
        let (mask, shift) = (random.random_range(1..1_u32 << side), random.random_range(..side));
        let mask = if random.random_bool(0.3) { 1 << shift } else { mask };
        givens.push(if is_given { digit } else { 0 });
        entries.push(if !is_given && random.random_bool(entered) { digit } else { 0 });
        marks.push(if !is_given && random.random_bool(marked) { mask } else { 0 });
    }
    let symbols = |digits: &[usize]| String::from_iter(digits.iter().map(|&it| symbol(it)));
    let [is_diagonal, is_draft, is_filled] = [0.3, 0.2, 0.4].map(|it| random.random_bool(it));
    let masks = marks.iter().map(|mask| format!("{mask:00$x}", side.div_ceil(4)));
    let fields = [
        (true, format!("{PAGE}#v=1&box={height}x{width}")),
        (is_diagonal, "variant=diagonal".into()),
        (!is_diagonal, "variant=classic".into()),
        (is_draft, "draft=1".into()),
        (entries.iter().any(|&it| it > 0), format!("entries={}", symbols(&entries))),
        (is_filled, "filled=1".into()),
        (
            is_filled || marks.iter().any(|&it| it > 0),
            format!("marks={}", String::from_iter(masks)),
        ),
        (true, format!("givens={}", symbols(&givens))),
    ];
    let link = Vec::from_iter(fields.into_iter().filter(|it| it.0).map(|it| it.1)).join("&");
    let digits = givens.iter().zip(entries).map(|(given, entry)| given + entry).collect();
    Sample { side, link, digits, marks, is_filled }
}

fn symbol(digit: usize) -> char {
    char::from_digit(digit as u32, 36).unwrap().to_ascii_uppercase()
}

#[test]
fn any_game_comes_back_from_a_link_and_from_json() {
    let links = String::from_iter((0..200).map(|seed| sample(seed).link + "\n"));
    for format in ["link", "json", "saved-json"] {
        let file = pipe(&format!("sudoku convert --format {format}"), &links).out;
        pipe("sudoku convert --format link", file).is(0, &Vec::from_iter(links.lines()), "");
    }
}

#[test]
fn the_marks_on_paper_are_the_players() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.svg");
    let has_notes = |game: &Sample| !game.is_filled && game.marks.iter().any(|&mask| mask > 0);
    for Sample { side, link, digits, marks, .. } in (0..).map(sample).filter(has_notes).take(20) {
        let mut command = csp(&format!("sudoku print --improper --candidates {link} --out"));
        let done = Run::from(command.arg(&path).output().unwrap());
        assert_eq!(done.status, 0, "{done:?}");
        let svg = fs::read_to_string(&path).unwrap();
        let number = |tag: &str, name: &str| -> f32 {
            let (_, rest) = tag.split_once(&format!(" {name}=\"")).unwrap();
            rest[..rest.find(|c: char| c != '.' && !c.is_ascii_digit()).unwrap()].parse().unwrap()
        };
        // The board has a border of 6, and a heavy line inside that.
        let cell = (number(&svg, "width") - 14.0) / side as f32;
        // Any rules under the board are not centred.
        let symbols = svg.split("<text").filter(|tag| tag.contains("text-anchor"));
        let drawn = BTreeSet::from_iter(symbols.map(|tag| {
            let size = number(tag, "font-size");
            let [column, row] = [number(tag, "x"), number(tag, "y") - 0.36 * size];
            let [column, row] = [column, row].map(|at| ((at - 7.0) / cell) as usize);
            let text = tag.split_once('>').unwrap().1.chars().next().unwrap();
            (row * side + column, text, size < 0.4 * cell)
        }));
        let expected = BTreeSet::from_iter((0..side * side).flat_map(|at| {
            match digits[at] {
                0 => (0..side)
                    .filter(|bit| marks[at] >> bit & 1 == 1)
                    .map(|bit| (at, symbol(bit + 1), true))
                    .collect(),
                digit => vec![(at, symbol(digit), false)],
            }
        }));
        assert_eq!(drawn, expected, "{link}");
    }
}

#[test]
fn a_link_among_words_is_the_shared_game() {
    let link = format!("{PAGE}{RELEASED}");
    let givens = "&givens=1030040220400301";
    let written = link.replace(givens, "") + givens;
    for text in [
        RELEASED.into(),
        format!("Try this\n{link}"),
        format!("try this one!\r\n\r\n{link}\r\n\r\nsee you\r\n"),
        format!("Hi Sam,\nI am stuck, so have a look: {link}.\nThanks, Jo"),
        format!("Puzzle #12 is hard: {link}"),
        format!("puzzle,link\n1.3..4.22.4..3.1,{link}"),
        format!("<{link}>"),
        format!("[my game]({link})"),
        format!("\"{}\"", link.replace('&', "&amp;")),
        format!("# not {}\n{link}", link.replace("classic", "diagonal")),
    ] {
        pipe("sudoku convert --format link", text).is(0, &[&written], "");
    }
    run(&format!("sudoku convert --format hodoku {RELEASED}")).is(
        0,
        &[":0000:x:1+23..4.22.4..3.1::::r1c4=4 r2c1=13"],
        "",
    );
    let wrong = format!("{PAGE}#v=1&box=3x3&variant=classic&givens={}", PUZZLE.replace('.', "0"));
    run(&format!("sudoku hint {wrong}&entries={:0<81}", 1)).is(
        1,
        &["mistake"],
        "1 entered at r1c1",
    );
}

#[test]
fn a_bad_link_is_never_read_in_part() {
    let link = format!("{PAGE}{RELEASED}");
    for (text, said) in [
        (link[..link.len() - 1].into(), "cut short"),
        (link[..link.find("tries").unwrap()].into(), "cut short"),
        (link[..link.find("&marks").unwrap()].to_owned() + "&filled=1", "cut short"),
        (link.replace("givens=1030", "givens=1030\n"), "cut short"),
        (link.replace("entries=0", "entries=2"), "damaged"),
        (link.replace("givens=1", "givens=5"), "damaged"),
        (link.replace("classic", "killer"), "damaged"),
        (link.replace("v=1", "v=3"), "newer version"),
        (format!("{link} or {}", link.replace("classic", "diagonal")), "its own line"),
    ] {
        pipe("sudoku convert --format link", text).is(2, &["invalid"], said);
    }
    pipe("sudoku convert --format link", ".".repeat(625)).is(2, &["invalid"], "25x25");
}
