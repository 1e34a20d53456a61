//! The choice of a guess, which depends on the position alone.
//!
//! The best guess is in a cell with two candidates and many open cells around it: both branches
//! then fill a cell and strike many candidates. All lanes look for that cell together.

use super::fields::{ALL, Fields, GUARDS, ONES, WIDTH, of_band};
use super::lanes::Lanes;
use super::position::{Board, Position, WORDS};

/// A cell's rank fits in its field: its score, at most 27, above these bits for its word's index.
const WORD_BITS: u32 = 5;
/// Across bands, a rank has these bits for the band below it.
const BAND_BITS: u32 = 2;

/// A digit to try in a cell that has other candidates too.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    /// The word that holds the cell.
    pub(super) word: usize,
    /// The cell's field in that word.
    pub(super) field: u32,
    /// The digit's bit in that word.
    pub(super) digit: u32,
}

impl Guess {
    /// The guess of the lowest of `digits`, which are in the cell's field.
    #[inline(always)]
    fn lowest(word: usize, field: u32, digits: u32) -> Self {
        Self { word, field, digit: digits & digits.wrapping_neg() }
    }
}

/// How many open cells each house has, counted in the fields of the cells that it holds.
struct OpenCells<V> {
    rows: [V; 3],
    columns: [V; 9],
    boxes: [V; 3],
}

/// In each lane, the rank and band of the best cell with two candidates.
pub(super) struct BestPairs<V>(V);

impl<V: Lanes> BestPairs<V> {
    #[inline(always)]
    pub(super) fn of(board: &Board<V>) -> Self {
        let zero = V::splat(0);
        let mut pairs = [zero; WORDS];
        let open = count_open_cells(board, &mut pairs);

        // The maximum of whole words is decided by their top field, so each band takes its turn there.
        let mut best = [zero; 3];
        for column in 0..9 {
            let around = open.columns[column] + open.boxes[column / 3];
            for row in 0..3 {
                let word = 9 * row + column;
                let rank = ((around + open.rows[row]) << WORD_BITS) | V::splat(ONES * word as u32);
                let rank = rank & ((pairs[word] << WIDTH) - pairs[word]);
                best[0] = best[0].max(rank << (32 - WIDTH));
                best[1] = best[1].max(rank << (32 - 2 * WIDTH));
                best[2] = best[2].max(rank << (32 - 3 * WIDTH));
            }
        }
        let mut overall = zero;
        for band in 0..3 {
            let rank = best[band] >> (32 - WIDTH);
            overall = overall.max((rank << BAND_BITS) | V::splat(band as u32));
        }
        Self(overall)
    }

    /// The guess for `lane` of the board that was ranked, unless no cell has two candidates or more.
    #[inline(always)]
    pub(super) fn guess(&self, board: &Board<V>, lane: usize) -> Option<Guess> {
        let best = self.0.words()[lane] as usize;
        let (rank, band) = (best >> BAND_BITS, best % (1 << BAND_BITS));
        if rank == 0 {
            return cell_with_fewest_candidates(&board.get(lane));
        }
        let (word, field) = (rank % (1 << WORD_BITS), of_band(band));
        Some(Guess::lowest(word, field, board.0[word].words()[lane] & field))
    }
}

/// Counts the open cells, and puts 1 in the fields of `pairs` whose cells have two candidates.
#[inline(always)]
fn count_open_cells<V: Lanes>(board: &Board<V>, pairs: &mut [V; WORDS]) -> OpenCells<V> {
    let zero = V::splat(0);
    let mut open = OpenCells { rows: [zero; 3], columns: [zero; 9], boxes: [zero; 3] };
    for stack in 0..3 {
        for column in 3 * stack..3 * stack + 3 {
            let mut triad = zero;
            for row in 0..3 {
                let word = 9 * row + column;
                let rest = board.0[word].without_lowest();
                let two_or_more = rest.one_if_any();
                // Here a field may well be empty, so the guards must stop the borrows.
                let three_or_more =
                    (rest & ((rest | V::splat(GUARDS)) - V::splat(ONES))).one_if_any();
                pairs[word] = two_or_more ^ three_or_more;
                open.rows[row] = open.rows[row] + two_or_more;
                triad = triad + two_or_more;
            }
            open.boxes[stack] = open.boxes[stack] + triad;
            open.columns[column] =
                (triad + triad.next_band() + triad.previous_band()) & V::splat(ALL);
        }
    }
    open
}

/// The lowest candidate of the first open cell with the fewest, for when no cell has just two.
#[cold]
fn cell_with_fewest_candidates(position: &Position) -> Option<Guess> {
    let cells = (0..3).flat_map(|band| (0..WORDS).map(move |word| (word, of_band(band))));
    let size = |&(word, field): &(usize, u32)| (position.0[word] & field).count_ones();
    let (word, field) = cells.filter(|cell| size(cell) > 1).min_by_key(size)?;
    Some(Guess::lowest(word, field, position.0[word] & field))
}
