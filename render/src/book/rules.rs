//! The rules of a book's puzzles, in words.

use std::ops::RangeInclusive;

use csp_puzzles::sudoku::Variant;

use crate::Sudoku;
use crate::board::Board;

const SUDOKU: &str = "Fill every empty cell so that no digit repeats in a row, a column or an \
    outlined region. Each puzzle has one solution.";
const DIAGONAL: &str = "No digit repeats on either of the two shaded diagonals.";
const FUTOSHIKI: &str = "Fill every empty cell with a digit from 1 to the width of the grid, so that \
    none repeats in a row or a column. A sign between two cells points to the smaller digit.";

/// One rule, or one kind of puzzle.
pub(super) struct Rule {
    name: String,
    pub sentences: Vec<String>,
    /// The numbers of the puzzles that have it.
    puzzles: Vec<RangeInclusive<u64>>,
}

impl Rule {
    /// Its name, and its puzzles unless they are `all`.
    pub fn heading(&self, all: &RangeInclusive<u64>) -> String {
        if self.puzzles == [all.clone()] {
            return self.name.clone();
        }
        format!("{} ({})", self.name, Vec::from_iter(self.puzzles.iter().map(span)).join(", "))
    }
}

/// Such as `1–12`.
pub(super) fn span(numbers: &RangeInclusive<u64>) -> String {
    let (first, last) = (numbers.start(), numbers.end());
    if first == last { first.to_string() } else { format!("{first}–{last}") }
}

/// The rules of numbered `boards`, in the order in which a reader meets them.
pub(super) fn of<'b>(boards: impl Iterator<Item = (u64, &'b Board)>) -> Vec<Rule> {
    let mut rules: Vec<Rule> = Vec::new();
    for (number, board) in boards {
        let own = match board {
            Board::Sudoku(board) => of_sudoku(board),
            Board::Futoshiki(_) => vec![("Futoshiki".into(), FUTOSHIKI.into())],
        };
        for (name, sentence) in own {
            let place = rules.iter().position(|rule| rule.name == name).unwrap_or_else(|| {
                rules.push(Rule { name, sentences: Vec::new(), puzzles: Vec::new() });
                rules.len() - 1
            });
            let Rule { sentences, puzzles, .. } = &mut rules[place];
            if !sentences.contains(&sentence) {
                sentences.push(sentence);
            }
            match puzzles.last_mut() {
                Some(run) if run.end() + 1 >= number => *run = *run.start()..=number,
                _ => puzzles.push(number..=number),
            }
        }
    }
    rules
}

/// Each sentence of a sudoku's rules, with the name that it goes under.
fn of_sudoku(board: &Sudoku) -> Vec<(String, String)> {
    let layout = board.position.layout();
    let (shape, side) = (layout.shape(), layout.shape().side());
    let symbols = Vec::from_iter(shape.digits().iter().map(|it| board.alphabet.symbol(it, shape)));
    let digits = format!("The digits at {side}×{side} are {}.", symbols.join(", "));
    let mut rules = vec![("Sudoku".into(), SUDOKU.into()), ("Sudoku".into(), digits)];
    if layout.variant() == Variant::Diagonal {
        rules.push(("Diagonals".into(), DIAGONAL.into()));
        return rules;
    }
    for kind in layout.rules().clues().chunk_by(|a, b| a.kind() == b.kind()).map(|it| it[0].kind())
    {
        let mut name = kind.name.chars();
        let capital = name.next().into_iter().flat_map(char::to_uppercase);
        rules.push((capital.chain(name).collect(), (kind.rule)(layout.rules())));
    }
    rules
}
