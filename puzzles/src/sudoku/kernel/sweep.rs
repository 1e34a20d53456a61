//! Propagation in every lane at once, without a branch.
//!
//! Each rule only removes candidates, and only those that are in no solution. A *triad* is the
//! three cells that a box shares with a line.

use super::Variant;
use super::fields::{ALL, Fields, GUARDS, ONES, of_band};
use super::lanes::{LaneSet, Lanes};
use super::position::{Board, word_at};

/// The sweeps in a round. With fewer, choosing and saving guesses takes most of the time; with
/// more, lanes stand idle.
const SWEEPS: usize = 2;

/// The three boxes of a stack, one in each field, by row and column.
type Boxes<V> = [[V; 3]; 3];

/// What a round of sweeps found. A lane in none of the sets is still making progress.
pub(super) struct Verdict {
    /// The lanes whose position has no solution.
    pub(super) failed: LaneSet,
    /// The lanes whose position is a solution.
    pub(super) solved: LaneSet,
    /// The lanes in which the last sweep filled no cell.
    pub(super) stalled: LaneSet,
}

/// What one sweep saw.
#[derive(Clone, Copy)]
struct Survey<V> {
    /// By stack, the digits that have their cell in each box.
    placed: [V; 3],
    /// The digits that still have a place in every box of a band.
    possible: V,
    /// Has a guard bit if a cell has no candidate.
    borrows: V,
}

/// Sweeps every lane [`SWEEPS`] times and says where each stands.
#[inline(always)]
pub(super) fn round<V: Lanes>(board: &mut Board<V>, variant: Variant) -> Verdict {
    let zero = V::splat(0);
    let mut triads = [[zero; 3]; 3];
    // The first stack's triads are not read before it is swept.
    for stack in 1..3 {
        triads[stack] = row_triads(&boxes_of(board, stack));
    }
    let mut survey = Survey { placed: [zero; 3], possible: V::splat(ALL), borrows: zero };
    let mut before = survey.placed;
    for _ in 0..SWEEPS {
        before = survey.placed;
        if variant == Variant::Diagonal {
            lock_diagonal(board, MAIN_DIAGONAL);
            lock_diagonal(board, ANTI_DIAGONAL);
        }
        sweep_stack::<V, 0>(board, &mut triads, &mut survey);
        sweep_stack::<V, 1>(board, &mut triads, &mut survey);
        sweep_stack::<V, 2>(board, &mut triads, &mut survey);
    }

    let [left, middle, right] = survey.placed;
    let alive =
        survey.possible.equals(V::splat(ALL)) & (survey.borrows & V::splat(GUARDS)).equals(zero);
    let full = alive & (left & middle & right).equals(V::splat(ALL));
    // Boxes were checked as they filled, but a later stack may have broken a line.
    let solved = if full.is_empty() { full } else { full & complete_lines(board, variant) };
    let open = alive - full;
    let stalled =
        open & ((left ^ before[0]) | (middle ^ before[1]) | (right ^ before[2])).equals(zero);
    Verdict { failed: LaneSet::first(V::COUNT) - open - solved, solved, stalled }
}

/// Applies every rule to one stack. `triads` has each stack's [`row_triads`], and is kept so.
#[inline(always)]
fn sweep_stack<V: Lanes, const STACK: usize>(
    board: &mut Board<V>,
    triads: &mut [[V; 3]; 3],
    survey: &mut Survey<V>,
) {
    let mut boxes = boxes_of(board, STACK);
    lock_rows(&mut boxes, triads[(STACK + 1) % 3], triads[(STACK + 2) % 3]);
    survey.possible = survey.possible & hidden_singles(&mut boxes);
    survey.placed[STACK] = naked_singles(&mut boxes, &mut survey.borrows);
    lock_columns(&mut boxes);
    triads[STACK] = row_triads(&boxes);
    for row in 0..3 {
        for column in 0..3 {
            board.0[word_at(row, STACK, column)] = boxes[row][column];
        }
    }
}

#[inline(always)]
fn boxes_of<V: Lanes>(board: &Board<V>, stack: usize) -> Boxes<V> {
    let mut boxes = [[V::splat(0); 3]; 3];
    for row in 0..3 {
        for column in 0..3 {
            boxes[row][column] = board.0[word_at(row, stack, column)];
        }
    }
    boxes
}

/// The digits that each row of a box can hold.
#[inline(always)]
fn row_triads<V: Lanes>(&[a, b, c]: &Boxes<V>) -> [V; 3] {
    [any(a), any(b), any(c)]
}

/// The digits that each column of a box can hold.
#[inline(always)]
fn column_triads<V: Lanes>(&[a, b, c]: &Boxes<V>) -> [V; 3] {
    [a[0] | b[0] | c[0], a[1] | b[1] | c[1], a[2] | b[2] | c[2]]
}

/// The digits in at least one of three sets.
#[inline(always)]
fn any<V: Lanes>([a, b, c]: [V; 3]) -> V {
    a | b | c
}

/// The digits in at least two of three sets.
#[inline(always)]
fn several<V: Lanes>([a, b, c]: [V; 3]) -> V {
    (a & b) | ((a | b) & c)
}

/// The digits that a box may put on each of three lines, given the triads of the other two boxes
/// on those lines: the other boxes must take the other two lines, one way round or the other.
/// This covers pointing, claiming, and a filled cell's effect on its line.
#[inline(always)]
fn allowed<V: Lanes>(a: [V; 3], b: [V; 3]) -> [V; 3] {
    [(a[1] & b[2]) | (a[2] & b[1]), (a[0] & b[2]) | (a[2] & b[0]), (a[0] & b[1]) | (a[1] & b[0])]
}

/// Keeps in each row of a box what the row triads of the other two stacks allow.
#[inline(always)]
fn lock_rows<V: Lanes>(boxes: &mut Boxes<V>, second: [V; 3], third: [V; 3]) {
    let allowed = allowed(second, third);
    for row in 0..3 {
        for cell in &mut boxes[row] {
            *cell = *cell & allowed[row];
        }
    }
}

/// Keeps in each column of a box what the other two boxes of its stack allow.
#[inline(always)]
fn lock_columns<V: Lanes>(boxes: &mut Boxes<V>) {
    let [a, b, c] = column_triads(boxes);
    let allowed = allowed(
        [a.next_band(), b.next_band(), c.next_band()],
        [a.previous_band(), b.previous_band(), c.previous_band()],
    );
    for row in boxes {
        for column in 0..3 {
            row[column] = row[column] & allowed[column];
        }
    }
}

/// Gives a cell to a digit that has no other place in the box. After locking, a digit with one
/// place in a line is such a digit too. Returns the digits that had any place.
#[inline(always)]
fn hidden_singles<V: Lanes>(boxes: &mut Boxes<V>) -> V {
    let rows = row_triads(boxes);
    let repeated = several(rows) | several(column_triads(boxes));
    for cell in boxes.as_flattened_mut() {
        let hidden = cell.without(repeated);
        *cell = hidden | (*cell & hidden.all_if_empty());
    }
    any(rows)
}

/// Takes the digit of each cell with one candidate from the rest of its box, and returns those
/// digits. An empty cell sets a guard bit in `borrows`.
#[inline(always)]
fn naked_singles<V: Lanes>(boxes: &mut Boxes<V>, borrows: &mut V) -> V {
    let cells = boxes.as_flattened_mut();
    let mut singles = [V::splat(0); 9];
    let mut placed = V::splat(0);
    for index in 0..9 {
        *borrows = *borrows | (cells[index] - V::splat(ONES));
        singles[index] = cells[index] & cells[index].without_lowest().all_if_empty();
        cells[index] = cells[index].without(placed);
        placed = placed | singles[index];
    }
    for index in 0..8 {
        cells[index] = cells[index].without(placed ^ singles[index]);
    }
    placed
}

/// A diagonal, as the stack that it crosses in each band. The same numbers give the column of a
/// box that it crosses in each row.
type Diagonal = [usize; 3];
const MAIN_DIAGONAL: Diagonal = [0, 1, 2];
const ANTI_DIAGONAL: Diagonal = [2, 1, 0];

/// The digits that each box on `diagonal` can hold on it, and off it.
#[inline(always)]
fn split_by_diagonal<V: Lanes>(board: &Board<V>, diagonal: Diagonal) -> (V, V) {
    let (mut on, mut off) = (V::splat(0), V::splat(0));
    for band in 0..3 {
        let [a, b, c] = boxes_of(board, diagonal[band]);
        let [first, _, last] = diagonal;
        let field = V::splat(of_band(band));
        on = on | (field & (a[first] | b[1] | c[last]));
        off = off | (field & (a[1] | a[last] | b[0] | b[2] | c[first] | c[1]));
    }
    (on, off)
}

/// Pointing and claiming between a diagonal and its three boxes. The singles of a diagonal follow
/// from these and the singles of a box.
#[inline(always)]
fn lock_diagonal<V: Lanes>(board: &mut Board<V>, diagonal: Diagonal) {
    let (on, off) = split_by_diagonal(board, diagonal);
    let pointed = V::splat(ALL).without(off).other_bands();
    let claimed = V::splat(ALL).without(on.other_bands());
    for band in 0..3 {
        let field = V::splat(of_band(band));
        for row in 0..3 {
            for column in 0..3 {
                let lost = if column == diagonal[row] { pointed } else { claimed };
                let cell = &mut board.0[word_at(row, diagonal[band], column)];
                *cell = cell.without(lost & field);
            }
        }
    }
}

/// The lanes in which every row, every column and any diagonal has every digit.
#[inline(always)]
fn complete_lines<V: Lanes>(board: &Board<V>, variant: Variant) -> LaneSet {
    let mut everywhere = V::splat(ALL);
    let mut rows = [V::splat(0); 3];
    for stack in 0..3 {
        let boxes = boxes_of(board, stack);
        let (across, down) = (row_triads(&boxes), column_triads(&boxes));
        for line in 0..3 {
            rows[line] = rows[line] | across[line];
            everywhere = everywhere & (down[line] | down[line].other_bands());
        }
    }
    if variant == Variant::Diagonal {
        for diagonal in [MAIN_DIAGONAL, ANTI_DIAGONAL] {
            let (on, _) = split_by_diagonal(board, diagonal);
            everywhere = everywhere & (on | on.other_bands());
        }
    }
    (everywhere & rows[0] & rows[1] & rows[2]).equals(V::splat(ALL))
}
