//! What the rows of a matrix show when they are seen together.

use super::row::Row;
use super::symbol::Symbol;

/// Takes the labels off a 9x9 matrix that has one before each row, and perhaps above each column.
pub(super) fn drop_labels(rows: &mut Vec<Row>) {
    let Some(top @ (0 | 1)) = rows.len().checked_sub(9) else { return };
    let (heading, body) = rows.split_at(top);
    let labels = || body.iter().map(|row| row.symbols[0]);
    if body.iter().all(|row| row.len() == 10)
        && heading.iter().all(is_heading)
        && (counts_up(labels()) || labels().all(|label| matches!(label, Symbol::Stray('r' | 'R'))))
    {
        rows.drain(..top);
        for row in rows {
            row.symbols.remove(0);
        }
    }
}

/// Whether `row` may be the labels of nine columns, perhaps after a corner.
pub(super) fn is_heading(row: &Row) -> bool {
    matches!(row.len(), 9 | 10) && counts_up(row.symbols[row.len() - 9..].iter().copied())
}

fn counts_up(labels: impl Iterator<Item = Symbol>) -> bool {
    let labels: String = labels.map(|label| label.to_string().to_uppercase()).collect();
    // Rows are often lettered without I, which looks like 1.
    ["123456789", "012345678", "ABCDEFGHI", "ABCDEFGHJ"].contains(&labels.as_str())
}

/// Whether `rows` are no one sudoku, but perhaps grids side by side or a map of regions: most of
/// them repeat a clue, or a large grid has repeats and no clue past 9.
pub(super) fn is_foreign(rows: &[Row], side: usize) -> bool {
    let clues = || rows.iter().flat_map(|row| &row.symbols).filter(|symbol| symbol.is_clue());
    let repeats = rows.iter().filter(|row| row.repeats()).count();
    let is_small = |clue: &Symbol| matches!(clue, Symbol::Number(..10));
    2 * repeats > rows.len().max(2) || (side >= 18 && repeats > 0 && clues().all(is_small))
}
