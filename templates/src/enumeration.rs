//! 4x4 puzzles, which are few enough to go through them all. So a request for more than exist is
//! known to be one, and a request for all of them ends.

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::{Grid, Solver, Variant};
use csp_strategies::{Difficulty, Se};

use crate::calibration::calibrated;
use crate::needs::Needs;
use crate::{Board, Request, Seen, Source, Symmetry, Transform};

/// A set of the 16 cells, one bit each.
type Cells = u16;

/// The hardest 4x4 that there is.
pub(crate) fn hardest(variant: Variant) -> Difficulty {
    if variant == Variant::Classic { Difficulty::Easy } else { Difficulty::Medium }
}

/// No 4x4 is rated higher: going through them all finds none, but takes a second or two.
pub(crate) fn max_se(variant: Variant) -> Se {
    Se::from_tenths(if variant == Variant::Classic { 12 } else { 15 })
}

/// Up to `count` boards that fit a 4x4 `request` and are not in `seen`, those of fewest clues
/// first. If they are fewer, there are no more, or `deadline` has passed.
pub(crate) fn boards(
    request: &Request,
    count: usize,
    seen: &mut Seen,
    deadline: &Deadline,
) -> Vec<Board> {
    let needed = request.needs.as_ref().map(Needs::difficulty);
    if count == 0 || needed > Some(hardest(request.layout.variant())) {
        return Vec::new();
    }
    let mut random = Random::new(request.seed, 0);
    let answer = Solver::new().solution_limit(u64::MAX).keep(usize::MAX);
    let answer = answer.solve(&Grid::empty(request.layout));
    let grids = answer.solutions();

    // One solution can stand for its equivalents, unless the transform between them would spoil a
    // symmetry. Then it stands for its relabellings.
    let mut kinds = Seen::new();
    let is_needed = |grid: &&Grid| match request.symmetry {
        Symmetry::None => kinds.insert(grid),
        _ => grid.values()[..4] == [1, 2, 3, 4],
    };
    let mut puzzles = Vec::new();
    for solution in grids.iter().filter(is_needed) {
        puzzles.extend(patterns(request, solution, grids).map(|clues| (solution, clues)));
    }
    random.shuffle(&mut puzzles);
    // Those with too few clues for the grade come last.
    puzzles
        .sort_by_key(|(_, clues)| (clues.count_ones() as usize).wrapping_sub(request.grade.floor));

    let board = |(solution, clues): (&Grid, Cells)| {
        let puzzle = with_clues(solution, clues);
        if !request.symmetry.holds(&puzzle) || seen.contains(&puzzle) {
            return None;
        }
        let transform = Transform::random_keeping(request.layout, request.symmetry, &mut random);
        let mut board =
            Board::new(transform.apply(&puzzle), transform.apply(solution), Source::Fresh);
        if let Some(asked) = request.difficulty {
            board = Some(board).filter(|board| board.difficulty() == asked)?;
            board = calibrated(board, asked, request.symmetry, &mut random)?;
        }
        board = request.admit(board, &Deadline::NEVER).ok()?;
        let fits =
            request.needs.as_ref().is_none_or(|it| it.are_met(&board.puzzle, &Deadline::NEVER));
        (fits && seen.insert(&board.puzzle)).then_some(board)
    };
    puzzles
        .into_iter()
        .take_while(|_| !deadline.has_passed())
        .filter_map(board)
        .take(count)
        .collect()
}

/// The sets of clues that tell `solution` from all other `grids`, and are as few as `request` asks.
fn patterns(request: &Request, solution: &Grid, grids: &[Grid]) -> impl Iterator<Item = Cells> {
    let difference = |other: &Grid| -> Cells {
        let differs = |&cell: &usize| other.values()[cell] != solution.values()[cell];
        (0..16).filter(differs).map(|cell| 1 << cell).sum()
    };
    let all: Vec<Cells> = grids.iter().map(difference).filter(|&cells| cells != 0).collect();
    let is_least = |&set: &Cells| all.iter().all(|&other| other == set || other & !set != 0);
    let unavoidable: Vec<Cells> = all.iter().copied().filter(is_least).collect();
    let is_proper = move |clues: Cells| unavoidable.iter().all(|set| set & clues != 0);
    (1..Cells::MAX).filter(move |&clues| {
        let lesser = (0..16).map(|cell| clues & !(1 << cell)).filter(|&lesser| lesser != clues);
        request.clues.is_none_or(|asked| clues.count_ones() as usize == asked)
            && is_proper(clues)
            && !(request.minimal && lesser.into_iter().any(&is_proper))
    })
}

fn with_clues(solution: &Grid, clues: Cells) -> Grid {
    let mut puzzle = solution.clone();
    let hidden = solution.layout().cells().iter().filter(|cell| clues >> cell.index() & 1 == 0);
    hidden.for_each(|&cell| puzzle.set(cell, None));
    puzzle
}
