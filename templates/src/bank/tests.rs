use std::io;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Alphabet, Position, Shape, Variant};
use csp_strategies::Rater;

use super::*;
use crate::calibration::has_backtracks_of;
use crate::{Seen, Symmetry, Transform};

const EASY: &str = "1.....2..3.....4";

fn read(text: &str) -> Result<Bank, BankError> {
    Bank::read(text.as_bytes(), ReadOptions::new())
}

fn layout(size: usize, variant: Variant) -> &'static Layout {
    Layout::of(Shape::new(size, size).unwrap(), variant)
}

fn first(variant: Variant, difficulty: Difficulty) -> &'static Template {
    &Bank::embedded().templates(layout(3, variant), difficulty)[0]
}

#[test]
fn every_embedded_entry_passes_the_checks_and_is_written_back() {
    let checked = read(EMBEDDED).unwrap();
    assert!(checked.iter().eq(Bank::embedded().iter()));
    assert!(checked.to_string().lines().eq(EMBEDDED.lines()));
    assert!(EMBEDDED.len() < 400_000);
}

#[test]
fn the_rated_bank_is_sound_and_its_ratings_are_a_good_guide() {
    let bank = Bank::rated();
    let bare = bank.iter().map(|template| template.clone().with_se(None));
    assert!(read(RATED).unwrap().iter().cloned().eq(bare));
    assert!(bank.to_string().lines().eq(RATED.lines()));
    let is_true = |template: &&Template| {
        Rater::new().se(&Position::new(template.puzzle())).ok().map(|it| it.se) == template.se()
    };
    assert!(bank.iter().step_by(20).take(30).filter(is_true).count() >= 27);
}

#[test]
fn the_embedded_bank_has_inequivalent_templates_of_every_kind() {
    let classic = [(2, 10), (3, 100), (4, 10), (5, 10)].map(|kind| (kind, Variant::Classic));
    let diagonal = [(3, 100), (4, 10)].map(|kind| (kind, Variant::Diagonal));
    for ((size, least), variant) in classic.into_iter().chain(diagonal) {
        for difficulty in Difficulty::ALL {
            let templates = Bank::embedded().templates(layout(size, variant), difficulty);
            let exists = size > 2 || difficulty == Difficulty::Easy;
            assert_eq!(templates.len() >= least, exists, "{size} {variant:?} {difficulty}");
            let mut seen = Seen::default();
            assert!(templates.iter().all(|template| seen.insert(template.puzzle())));
        }
    }
}

#[test]
fn every_embedded_template_comes_into_its_range_under_a_few_transforms() {
    let mut random = Random::new(1, 0);
    for template in Bank::embedded().iter() {
        let (puzzle, difficulty) = (template.puzzle(), template.difficulty());
        let half_turn = Symmetry::Rotational.holds(puzzle);
        let symmetry = if half_turn { Symmetry::Rotational } else { Symmetry::None };
        let stays = |_| {
            let transform = Transform::random_keeping(puzzle.layout(), symmetry, &mut random);
            has_backtracks_of(&transform.apply(puzzle), difficulty)
        };
        assert!((0..100).any(stays), "{template:?}");
    }
}

#[test]
fn a_built_bank_is_sound_and_depends_on_the_seed_alone() {
    let (nine, four) = (layout(3, Variant::Classic), layout(2, Variant::Classic));
    let mut told = Vec::new();
    let bank = Bank::build(7, [nine, four], |template| told.push(template.clone()));
    assert!(bank.iter().eq(&told) && read(&bank.to_string()).unwrap().iter().eq(&told));
    assert_eq!(Difficulty::ALL.map(|it| bank.templates(nine, it).len()), [150; 3]);
    assert!(Bank::build(7, [four], |_| {}).iter().eq(&told[450..]));
    assert!(Bank::build(8, [four], |_| {}).iter().ne(&told[450..]));
}

#[test]
fn a_plain_file_is_sorted_by_difficulty_and_takes_the_options() {
    for variant in [Variant::Classic, Variant::Diagonal] {
        let [easy, medium, hard] = Difficulty::ALL.map(|difficulty| first(variant, difficulty));
        let line = |template: &Template| template.puzzle().line(Alphabet::default()).to_string();
        let drawn = medium.puzzle().boxed(Alphabet::default());
        let text = format!("# mine\n{}\n\n{drawn}\n{}\n", line(hard), line(easy));
        let bank = Bank::read(text.as_bytes(), ReadOptions::new().variant(variant)).unwrap();
        for template in [easy, medium, hard] {
            let section = bank.templates(layout(3, variant), template.difficulty());
            assert_eq!(Vec::from_iter(section), [template]);
        }
    }
}

#[test]
fn the_text_form_is_read_as_editors_save_it_and_as_banks_are_joined() {
    let typed =
        format!("\u{feff}# mine\n\ncsp-bank  1\n [2X2  Classic EASY] # small\n\t{EASY} # first\n");
    for ending in ["\n", "\r\n", "\r"] {
        let bank = read(&typed.repeat(2).replace('\n', ending)).unwrap();
        assert_eq!(bank.templates(layout(2, Variant::Classic), Difficulty::Easy).len(), 2);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let under = |heading: &str, line: &str| format!("csp-bank 1\r\n[{heading}]\r\n\r\n{line}\r\n");
    let easy = |line: &str| under("2x2 classic easy", line);
    let full = first(Variant::Classic, Difficulty::Easy).solution().line(Alphabet::default());
    for (text, message) in [
        ("# nothing\n".into(), "it holds no puzzles"),
        (easy(""), "it holds no puzzles"),
        ("\ncsp-bank 2\n".into(), "line 2: this version of csp reads only"),
        (format!("csp-bank 1\n{EASY}"), "line 2: a heading such as"),
        (under("2x2 easy", EASY), "line 2: expected the box, variant and difficulty"),
        (under("9x9 classic easy", EASY), "line 2: expected the box, variant and difficulty"),
        (under("2x2 classic hard", EASY), "line 4: the puzzle is easy, but its heading says hard"),
        (under("3x3 classic easy", EASY), "line 4: 16 cells, but a 9x9 grid has 81"),
        (easy(&format!("{EASY} =")), "line 4: expected a puzzle on one line"),
        (easy(&format!("{EASY} = 1234341221434321")), "line 4: the grid after = is not"),
        (easy("11.............."), "line 4: the clues at r1c1 and r1c2 clash"),
        (easy("12....3....3...."), "line 4: the puzzle has no solution"),
        (format!("{EASY}\n1..............."), "line 2: the puzzle has several solutions"),
        (format!("{EASY}\n\nmy puzzles"), "line 3: \"my puzzles\" is not a puzzle"),
        (full.to_string(), "line 1: 81 clues, but a generated 9x9 puzzle has at most 52"),
    ] {
        let error = read(&text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

#[test]
fn endless_input_is_refused() {
    assert!(matches!(Bank::read(io::repeat(b'1'), ReadOptions::new()), Err(BankError::TooLarge)));
}
