//! Random puzzles with every kind of clue come back from each format, or a loss is named.

use csp_puzzles::sudoku::rules::{Clue, Form, Kind, Rules, Value, kinds};
use csp_puzzles::sudoku::{
    Alphabet, Cell, Description, Digit, DigitSet, Game, Grid, Layout, Loss, Notation, Puzzle,
    ReadOptions, Shape, Variant, Writer,
};
use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{read, records, write};

const WHOLE: [Notation; 6] = {
    use Notation::*;
    [Json, SavedJson, Link, FPuzzles, FPuzzlesLink, SudokuPad]
};

fn clue(kind: &'static Kind, shape: Shape, random: &mut ChaCha8Rng) -> Clue {
    let mut cells = Vec::from_iter(shape.cells());
    cells.shuffle(random);
    let (len, digits) =
        (random.random_range(1..=4), shape.digits().iter().choose_multiple(random, 2));
    let ray = |[down, right]: [isize; 2]| -> Vec<Cell> {
        shape.ray(shape.ray(cells[0], [-down, -right]).last().unwrap(), [down, right]).collect()
    };
    let clue = |len: usize| Clue::new(kind, cells[..len].to_vec());
    let clue = match kind.form {
        Form::Grid | Form::Negative => clue(0),
        Form::Cell | Form::Indexer => clue(1),
        Form::Candidates => clue(1).with_digits(digits),
        Form::Pair => clue(2),
        Form::Group | Form::Line => clue(len),
        Form::Quadruple => clue(4).with_digits(digits),
        Form::Arrow => {
            clue(1 + usize::from(shape.side() < 10) * len % 2).with_others(cells[4..8].to_vec())
        }
        Form::Clone => clue(len).with_others(cells[4..4 + len].to_vec()),
        Form::Outside => Clue::new(kind, ray([[0, 1], [1, 0], [0, -1], [-1, 0]][len - 1])),
        Form::Diagonal => Clue::new(kind, ray([[1, 1], [1, -1], [-1, 1], [-1, -1]][len - 1])),
    };
    match kind.value {
        _ if kind == &kinds::XV => clue.with_value(random.random_range(1..=2) * 5),
        Value::None => clue,
        Value::Optional | Value::Default(_) if random.random() => clue,
        _ => clue.with_value(random.random_range(1..8)),
    }
}

/// A game in progress with a clue of `kind`, and a few others.
fn puzzle(kind: &'static Kind, random: &mut ChaCha8Rng) -> Puzzle {
    let shape = Shape::new(random.random_range(2..=3), random.random_range(2..=4)).unwrap();
    let mut rules = match random.random_range(0..6) {
        _ if kind == &kinds::BOX_INDEXER => Rules::new(shape),
        0 => Rules::new(Shape::latin(random.random_range(3..8)).unwrap()),
        1 => Rules::irregular(shape, |_| random.random_range(0..5_u8).checked_sub(1)),
        2 => Rules::irregular(Shape::latin(5).unwrap(), |cell| Some(cell.row())),
        _ => Rules::new(shape),
    };
    let shape = rules.shape();
    rules.add(clue(kind, shape, random)).unwrap();
    for &other in kinds::ALL.choose_multiple(random, 3).filter(|it| it.form != Form::Candidates) {
        // A box indexer needs a whole region.
        _ = rules.add(clue(other, shape, random));
    }
    let mut givens = Grid::empty(&Layout::new(rules));
    let cells = shape.cells().choose_multiple(random, 3);
    givens.set(cells[0], shape.digits().iter().choose(random));
    let mut game = Game::new(&givens);
    game.enter(cells[1], Digit::new(random.random_range(0..3)));
    game.set_marks(cells[2], DigitSet::from_bits(random.random_range(0..4)));
    Puzzle::described(game, Description::default())
}

fn puzzles(each: usize) -> impl Iterator<Item = Puzzle> {
    let mut random = ChaCha8Rng::seed_from_u64(22);
    kinds::ALL.repeat(each).into_iter().map(move |kind| puzzle(kind, &mut random))
}

#[test]
fn every_kind_comes_back_from_the_formats_for_rules() {
    for puzzle in puzzles(5) {
        for notation in WHOLE {
            assert_eq!(notation.losses(&puzzle.game(), puzzle.alphabet), []);
            let text = write(&puzzle, notation);
            assert_eq!(read(&text), puzzle, "{text}");
        }
    }
}

#[test]
fn every_other_format_names_the_loss() {
    use Notation::*;
    let others = [
        Line,
        LineWithRules,
        Matrix,
        Boxed,
        Csv,
        SavedBinary,
        Sdk,
        Sdm,
        Candidates,
        Hodoku,
        OpenSudoku,
        Solo,
    ];
    for puzzle in puzzles(1).filter(|puzzle| puzzle.grid.layout().variant() == Variant::Custom) {
        for notation in others {
            let (game, mut bytes) = (puzzle.game(), Vec::new());
            assert!(notation.losses(&game, puzzle.alphabet).contains(&Loss::Rules), "{notation:?}");
            let is_written =
                Writer::new(notation).write(&game, puzzle.alphabet, &mut bytes).is_ok();
            assert_eq!(is_written, !bytes.is_empty());
        }
    }
}

#[test]
fn a_number_that_fpuzzles_would_misread_is_a_loss() {
    let mut rules = Rules::new(Shape::NINE);
    rules.add(Clue::new(&kinds::WHITE_DOT, Shape::NINE.cells().take(2)).with_value(0)).unwrap();
    let game = Game::new(&Grid::empty(&Layout::new(rules)));
    assert_eq!(Notation::FPuzzles.losses(&game, Alphabet::default()), [Loss::Rules]);
}

/// Set `MUTATIONS` for a longer run.
#[test]
fn damaged_text_gives_an_error_or_a_puzzle_that_comes_back() {
    let count = std::env::var("MUTATIONS").map_or(2000, |count| count.parse().unwrap());
    let mut random = ChaCha8Rng::seed_from_u64(count);
    let texts = puzzles(1).flat_map(|puzzle| WHOLE.map(|notation| write(&puzzle, notation)));
    let mut texts = Vec::from_iter(texts);
    texts.extend(
        [crate::solo::JIGSAW, crate::solo::KILLER].repeat(20).into_iter().map(String::from),
    );
    let words = [
        "0",
        "1",
        "4",
        "64",
        "-1",
        "99999999999",
        "null",
        "[]",
        "{}",
        "\"\"",
        "true",
        "z",
        "_",
        ",",
        "%",
        "é",
        "/",
        " ",
    ];
    for _ in 0..count {
        let mut text = Vec::from_iter(texts.choose(&mut random).unwrap().chars());
        for _ in 0..random.random_range(1..3) {
            // Most other changes only spoil the syntax.
            let digits = (0..text.len()).filter(|&at| text[at].is_ascii_digit());
            let anywhere = random.random_range(..text.len());
            let at =
                digits.choose(&mut random).filter(|_| random.random_bool(0.7)).unwrap_or(anywhere);
            let most = if random.random_bool(0.7) { 3 } else { words.len() };
            text.splice(at..=at, words[random.random_range(..most)].chars());
        }
        let text = String::from_iter(text);
        for puzzle in records(&text, ReadOptions::new()).iter().flatten() {
            for notation in [Notation::Json, Notation::FPuzzles, Notation::Solo] {
                if notation.losses(&puzzle.game(), puzzle.alphabet).is_empty() {
                    assert_eq!(read(&write(puzzle, notation)).grid, puzzle.grid, "{text}");
                }
            }
        }
    }
}
