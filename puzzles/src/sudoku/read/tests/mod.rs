//! The reader from text to records, and against the writer.

mod apps;
mod layouts;
mod rules;

use std::io::{self, ErrorKind, Read};

use proptest::prelude::*;
use proptest::sample::select;

use super::ReadOptions;
use crate::sudoku::{Alphabet, Case, Emphasis, Grid, Layout, Shape, Variant};

const NINE: &str =
    ".7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5.";

/// Each record as its line, or as its error.
fn read_with(options: ReadOptions, source: impl Read) -> Vec<String> {
    let records = options.read(source).map(|record| match record.unwrap().puzzle {
        Ok(puzzle) => puzzle.grid.line(puzzle.alphabet).to_string(),
        Err(error) => error.to_string(),
    });
    records.collect()
}

fn read(text: &str) -> Vec<String> {
    read_with(ReadOptions::new(), text.as_bytes())
}

fn rows(line: &str) -> Vec<&str> {
    let side = line.len().isqrt();
    (0..side).map(|row| &line[row * side..][..side]).collect()
}

fn spaced(text: &str) -> String {
    text.chars().flat_map(|character| [character, ' ']).collect()
}

/// A full grid without a clash.
fn full(shape: Shape) -> Grid {
    let (height, width) = (shape.box_height(), shape.box_width());
    let value = |row: usize, column| (row % height * width + row / height + column) % shape.side();
    let values: Vec<u8> = shape.cells().map(|c| value(c.row(), c.column()) as u8 + 1).collect();
    Grid::from_values(Layout::of(shape, Variant::Classic), &values).unwrap()
}

fn sixteen(alphabet: Alphabet) -> String {
    full(Shape::new(4, 4).unwrap()).line(alphabet).to_string()
}

#[test]
fn every_way_to_write_a_puzzle_reads_the_same() {
    let matrix = rows(NINE).join("\n");
    let bands: Vec<String> = rows(NINE).chunks(3).map(|band| band.join("\n")).collect();
    let forms = [
        NINE.into(),
        format!("{NINE} ED=1.5/1.2/1.2"),
        format!("{NINE} multiple"),
        format!("# today's\n\n  {NINE} # hard"),
        spaced(NINE),
        rows(NINE).join(" "),
        spaced(&matrix),
        rows(NINE).join("\n\n"),
        bands.join("\n\n"),
        bands.join("\n-----------\n"),
        format!(
            "-------------------------\n{}\n-------------------------",
            bands.join("\n---+---\n")
        ),
        matrix.replacen('\n', "\n# a remark\n", 4) + "\n",
        matrix,
    ];
    for form in forms {
        for blank in ["0", ".", "-", "_", "*", "x", "X", "?"] {
            for ending in ["\n", "\r\n", "\r"] {
                let text = format!("\u{feff}{form}\n{form}").replace('.', blank);
                assert_eq!(read(&text.replace('\n', ending)), [NINE; 2], "{text}");
            }
        }
    }
}

#[test]
fn a_row_of_dashes_is_empty_cells_where_dashes_mark_them() {
    for empty in [0, 4, 8] {
        let mut rows = rows(NINE);
        rows[empty] = ".........";
        assert_eq!(read(&rows.join("\n").replace('.', "-")), [rows.concat()]);
    }
}

#[test]
fn one_bad_record_is_one_error_and_spares_its_neighbours() {
    let matrix = rows(NINE).join("\n");
    let with_row = |index: usize, row| {
        let mut rows = rows(NINE);
        rows[index] = row;
        rows.join("\n")
    };
    let cases = [
        (NINE[1..].to_owned(), "80 cells, but a 9x9 grid has 81"),
        (format!("{NINE}1"), "82 cells, but a 9x9 grid has 81"),
        (NINE[..40].to_owned(), "40 cells, but a 9x9 grid has 81"),
        (format!("{NINE} {NINE}"), "162 cells"),
        (format!("{NINE},{NINE}"), "columns 1 and 2 both hold a puzzle"),
        (NINE.replacen('2', "l", 1), "\"l\" at r1c4 is not a digit of a 9x9 grid: use 1 to 9"),
        (with_row(0, "12345678"), "row 1 has 8 cells, but needs 9"),
        (with_row(4, "12."), "row 5 has 3 cells, but needs 9"),
        (with_row(8, "123456789."), "row 9 has 10 cells, but needs 9"),
        (with_row(2, ". . . . 10 . . . ."), "\"10\" at r3c5"),
        (format!("\n{}\n", &matrix[10..]), "the grid ends after 8 rows, but needs 9"),
        (["1......"; 7].join("\n"), "a 7x7 grid cannot be divided into boxes"),
        ("unsolvable".into(), "\"unsolvable\" is not a puzzle"),
        ("1".repeat(200_000), "longer than the limit"),
    ];
    for (bad, message) in cases {
        for good in [NINE, &matrix] {
            let records = read(&format!("{good}\n{bad}\n{good}\n"));
            assert!(records[1].contains(message), "{records:?} should say {message}");
            assert_eq!([&records[..1], &records[2..]].concat(), [NINE; 2], "{message}");
        }
    }
}

#[test]
fn an_error_names_the_line_of_its_cell() {
    let message = "line 3: \"5\" at r2c2 is not a digit of a 4x4 grid: use 1 to 4";
    assert!(read("#\n1..4\n.5..\n..2.\n3...")[0].starts_with(message));
}

#[test]
fn sixteen_lines_of_sixteen_are_told_apart() {
    let large = sixteen(Alphabet::default());
    assert_eq!(read(&rows(&large).join("\n")), [large.as_str()]);
    let sparse = format!("12{}G", ".".repeat(253));
    assert_eq!(read(&rows(&sparse).join("\n")), [sparse.as_str()]);
    for small in ["1.3..........1.2", "1.....2..3.....4"] {
        for count in [1, 2, 15, 16, 17, 32] {
            assert_eq!(read(&vec![small; count].join("\n")), vec![small; count]);
        }
    }

    let blank = "................\n".repeat(16);
    assert!(read(&blank)[0].contains("may be one 16x16 grid or a 4x4 grid each"));
    for (size, count) in [(2, 16), (4, 1)] {
        let options = ReadOptions::new().shape(Shape::new(size, size).unwrap());
        assert_eq!(read_with(options, blank.as_bytes()), vec![".".repeat(256 / count); count]);
    }
}

#[test]
fn a_bad_small_puzzle_does_not_turn_its_batch_into_a_matrix() {
    for good in ["1.3..........1.2", "1.....2..3.....4"] {
        for bad in ["1.....5..3.....4", "1.....2..3....4", "1.....2..3......4"] {
            for place in [0, 7, 15] {
                let mut lines = vec![good; 16];
                lines[place] = bad;
                let mut records = read(&lines.join("\n"));
                assert!(records.remove(place).starts_with(&format!("line {}:", place + 1)));
                assert_eq!(records, [good; 15], "{bad} at {place}");
            }
        }
    }
}

#[test]
fn puzzles_cut_short_one_after_another_are_an_error_each() {
    let four = "1.....2..3.....4";
    for (good, lengths) in [(NINE, &[6, 33, 35][..]), (four, &[15, 9]), (four, &[15, 15, 1])] {
        let cut = lengths.iter().map(|&length| &good[..length]);
        let lines: Vec<&str> = [good].into_iter().chain(cut).chain([good]).collect();
        let records = read(&lines.join("\n"));
        assert_eq!(records.len(), lines.len(), "{records:?}");
        for ((record, line), number) in records.iter().zip(lines).zip(1..) {
            let error = format!("line {number}: {} cell", line.len());
            assert!(record.starts_with(if line == good { good } else { &error }), "{record}");
        }
    }
}

#[test]
fn zero_is_a_digit_only_where_the_grid_says_so() {
    let from_zero = sixteen(Alphabet::FromZero(Case::Upper)).replace('7', ".");
    assert_eq!(read(&from_zero), [from_zero.as_str()]);
    for emptied in [['7', '8'], ['7', 'G']] {
        let from_one = sixteen(Alphabet::default()).replace(emptied, ".");
        assert_eq!(read(&from_one.replace('.', "0")), [from_one]);
    }
    assert!(read(&from_zero.replacen('.', "G", 1))[0].contains("0 at r1c1 may be a digit"));

    let lower = from_zero.to_lowercase();
    let given = ReadOptions::new().alphabet(Alphabet::FromZero(Case::Upper));
    assert_eq!(read_with(given, lower.as_bytes()), [lower.as_str()]);

    let neither = from_zero.replace('0', ".");
    let record = ReadOptions::new().read(neither.as_bytes()).next().unwrap().unwrap();
    assert!(record.puzzle.unwrap().alphabet_assumed);
}

/// Says `TimedOut` once, then `WouldBlock` for ever, like a writer that waits for its answer.
struct Waiting(ErrorKind);

impl Read for Waiting {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(std::mem::replace(&mut self.0, ErrorKind::WouldBlock).into())
    }
}

#[test]
fn a_record_comes_out_as_soon_as_it_is_certain() {
    let is_out = |text: &str, kind| {
        ReadOptions::new().read(text.as_bytes().chain(Waiting(kind))).next().unwrap().is_ok()
    };
    let matrix = rows(NINE).join("\n") + "\n";
    for certain in [&format!("{NINE}\r"), "1.3..........1.2\n"] {
        assert!(is_out(certain, ErrorKind::WouldBlock), "{certain}");
    }
    for doubtful in [&matrix, "1.....2..3.....4\n", &format!("{}\n", &NINE[..40])] {
        assert!(!is_out(doubtful, ErrorKind::WouldBlock) && is_out(doubtful, ErrorKind::TimedOut));
    }
    for unfinished in [&matrix[..30], "1.....2..G.....4\n"] {
        assert!(!is_out(unfinished, ErrorKind::TimedOut), "{unfinished}");
    }
}

/// Grids of any shape that keep their first row, so that every symbol shows.
fn grids() -> impl Strategy<Value = Grid> {
    let shapes = (2..=8usize, 2..=8usize).prop_map(|(h, w)| Shape::new(h, w).unwrap());
    shapes.prop_flat_map(|shape| {
        prop::collection::vec(any::<bool>(), shape.cell_count()).prop_map(move |emptied| {
            let mut grid = full(shape);
            for cell in shape.cells().filter(|cell| cell.row() > 0 && emptied[cell.index()]) {
                grid.set(cell, None);
            }
            grid
        })
    })
}

fn alphabets() -> impl Strategy<Value = Alphabet> {
    let kinds = [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters, |_| Alphabet::Numbers];
    (select(kinds.to_vec()), select(vec![Case::Upper, Case::Lower]))
        .prop_map(|(kind, case)| kind(case))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        max_shrink_iters: 100,
        ..ProptestConfig::default()
    })]

    #[test]
    fn what_is_written_reads_back(grid in grids(), alphabet in alphabets()) {
        let shape = grid.shape();
        let line = grid.line(alphabet).to_string();
        let boxed = grid.boxed(alphabet);
        let marked = |emphasis| boxed.givens(&grid, emphasis);
        let drawings = [boxed, marked(Emphasis::Brackets), marked(Emphasis::Colour)];
        let mut options = ReadOptions::new();
        if shape.side() <= 9 && matches!(alphabet, Alphabet::FromZero(_)) {
            options = options.alphabet(alphabet);
        }
        // A line does not show the boxes, and a drawing does.
        let usual = Shape::with_side(shape.side()) == Ok(shape);
        let for_line = if usual { options } else { options.shape(shape) };
        let texts = drawings.map(|drawing| (drawing.to_string(), options));
        for (text, options) in texts.into_iter().chain([(line, for_line)]) {
            let records: Vec<_> = options.read(text.as_bytes()).map(Result::unwrap).collect();
            prop_assert_eq!(records.len(), 1, "{}", text);
            prop_assert_eq!(records[0].puzzle.as_ref().map(|p| &p.grid), Ok(&grid), "{}", text);
        }
    }

    #[test]
    fn the_short_cut_for_plain_lines_changes_nothing(line in "[0-9.]{40}([0-9.]|[ -~])[0-9.]{40}( ?[ -~]{0,20}| [0-9]{79,82})?") {
        prop_assert_eq!(read(&line), read(&format!(" {line}")));
    }

    #[test]
    fn no_bytes_cause_a_panic_or_disorder(
        text in "(([0-9.]{4}|[1-4.]{16}|[0-9A-Gx@. |+#│é-]{0,20}|([0-9]{1,12} ){4}|-{9}|)\n){0,60}",
        noise in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..20),
        size in prop::option::of(2..5usize),
    ) {
        let mut bytes = text.into_bytes();
        for (place, byte) in noise {
            bytes.insert(place.index(bytes.len() + 1), byte);
        }
        let shape = size.map(|size| Shape::new(size, size).unwrap());
        let options = shape.into_iter().fold(ReadOptions::new(), ReadOptions::shape);
        let lines: Vec<u64> = options.read(bytes.as_slice()).flatten().map(|r| r.line).collect();
        prop_assert!(lines.is_sorted_by(|a, b| a < b), "{:?}", lines);
    }
}

#[test]
fn titles_names_links_and_solutions_are_no_records() {
    let solution = full(Shape::NINE).line(Alphabet::default()).to_string();
    let line = solution.replace(['1', '5', '6'], ".");
    let [matrix, solved] = [&line, &solution].map(|line| rows(line).join("\n"));
    let barred = |row: &&str| {
        format!("| {}| {}| {}|\n", spaced(&row[..3]), spaced(&row[3..6]), spaced(&row[6..]))
    };
    let id: String =
        line.chars().map(|c| if c == '.' { "a".into() } else { format!("{c}_") }).collect();
    for form in [
        format!("Grid 01\n{matrix}"),
        format!("Monday\n{line}"),
        format!("d32b1 {line} 1.5"),
        format!("{line} {solution}"),
        format!("{matrix}\n\n{solved}\nNumber of Givens: 54"),
        format!("[Puzzle]\n{matrix}\n[State]\n{}", matrix.replacen('.', "1", 1)),
        format!("https://example.org/?bd={line}"),
        format!("3x3:{id}"),
        rows(&line).iter().map(barred).collect::<String>().replace('.', " "),
    ] {
        assert_eq!(read(&format!("{form}\n{form}")), [line.as_str(); 2], "{form}");
    }
    for (text, cause) in [
        (format!("{matrix}\n........."), "has 10 rows"),
        (format!("{NINE} {solution}"), "does not fit"),
        (line.repeat(9), "729 cells"),
        ("3x3#12".into(), "seed"),
    ] {
        let records = read(&text);
        assert!(records.len() == 1 && records[0].contains(cause), "{records:?}");
    }
}

#[test]
fn pencil_marks_keep_their_candidates() {
    let puzzle = |text: &str| {
        ReadOptions::new().read(text.as_bytes()).next().unwrap().unwrap().puzzle.unwrap()
    };
    let mut game = puzzle(NINE).position();
    let cell = Shape::NINE.cell(0, 0).unwrap();
    game.eliminate(crate::sudoku::Candidate::new(cell, game.candidates(cell).first().unwrap()));
    let digits = |cell| game.grid().get(cell).into_iter().chain(game.candidates(cell));
    let words: Vec<String> =
        Shape::NINE.cells().map(|cell| digits(cell).map(|d| d.to_string()).collect()).collect();
    let places =
        words.iter().flat_map(|word| ('1'..='9').map(|d| if word.contains(d) { d } else { '.' }));
    let grid: Vec<String> = words.chunks(9).map(|row| row.join(" ")).collect();
    for text in [places.collect(), grid.join("\n")] {
        let shown = puzzle(&text).position();
        let held = |cell| shown.grid().get(cell).into_iter().chain(shown.candidates(cell));
        assert!(held(cell).eq(digits(cell)), "{text}");
    }
}
