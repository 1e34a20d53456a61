//! Reads sudoku, and holds the writers to what was read.

use std::io::Read;

use csp_puzzles::sudoku::rules::kinds::PENCIL_MARKS;
use csp_puzzles::sudoku::{Game, Layout, Notation, Puzzle, ReadOptions, Writer};

/// A few packed bytes can stand for gigabytes, which are rightly slow to read.
const MAX_BYTES: u64 = 1 << 18;

/// Each record's puzzle or message, up to the first error of the source.
pub fn read(source: impl Read, options: ReadOptions) -> Vec<Result<Puzzle, String>> {
    let records = options.max_bytes(MAX_BYTES).read(source).map_while(Result::ok);
    records.map(|record| record.puzzle.map_err(|error| error.to_string())).collect()
}

/// `game` without marks that can be worked out again, and with one set of given marks for a cell.
fn own(mut game: Game) -> Game {
    if !game.has_own_marks() {
        game.clear_marks();
    }
    let (layout, shape) = (game.layout(), game.layout().shape());
    let mut rules = layout.rules().clone();
    rules.retain(|clue| clue.kind() != &PENCIL_MARKS);
    for clues in layout.rules().clues_of(&PENCIL_MARKS).chunk_by(|a, b| a.cells() == b.cells()) {
        let is_in_all = |digit: &_| clues.iter().all(|clue| clue.digits().contains(digit));
        let digits = Vec::from_iter(shape.digits().iter().filter(is_in_all));
        if (1..shape.side()).contains(&digits.len()) {
            rules.add(clues[0].clone().with_digits(digits)).unwrap();
        }
    }
    game.under(&Layout::new(rules))
}

/// Checks that the game comes back from `notation`, unless that says it cannot hold it.
pub fn assert_survives(puzzle: &Puzzle, notation: Notation) {
    let (game, mut writer, mut file) = (puzzle.game(), Writer::new(notation), Vec::new());
    if writer.write(&game, puzzle.alphabet, &mut file).is_err()
        || !notation.losses(&game, puzzle.alphabet).is_empty()
    {
        return;
    }
    writer.finish(&mut file);
    let again = read(&file[..], ReadOptions::new());
    let again = Vec::from_iter(again.into_iter().map(|it| it.map(|it| own(it.game()))));
    assert_eq!(again, [Ok(own(game))], "{notation:?}:\n{}", String::from_utf8_lossy(&file));
}
