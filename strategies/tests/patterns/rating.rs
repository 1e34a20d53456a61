//! Each scale against its plain definition.

use std::time::Duration;

use csp::{Method, Options, Ordering, Pruning};
use csp_puzzles::sudoku::{Backtracks, Digit, Grid, Position, Solver, Variant};
use csp_strategies::{Difficulty, Error, Explainer, Minutes, Rater, WhenStuck};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::samples::{layout, layouts, puzzle, read};

fn assert_engine_agrees(grid: &Grid) -> u64 {
    let Backtracks::Exactly(count) = Backtracks::of(grid, 3000) else { return 0 };
    let options = Options::new()
        .method(Method::Backtracking)
        .pruning(Pruning::ForwardChecking)
        .ordering(Ordering::Mrv);
    let answer = Solver::new().engine(options).solution_limit(1).solve(grid);
    assert_eq!(count, answer.stats().backtracks, "{grid:?}");
    assert_eq!(Backtracks::of(grid, count), Backtracks::Exactly(count));
    if let Some(cap) = count.checked_sub(1) {
        assert_eq!(Backtracks::of(grid, cap), Backtracks::MoreThan(cap));
    }
    count
}

#[test]
fn the_backtrack_count_is_the_engines() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    for layout in layouts() {
        let mut total = 0;
        for seed in 0..20 {
            let mut grid = puzzle(layout, seed);
            total += assert_engine_agrees(&grid);
            // One more clue, most often a wrong one.
            let cell = layout.cells()[rng.random_range(0..layout.cells().len())];
            grid.set(cell, grid.candidates(cell).first());
            assert_engine_agrees(&grid);
        }
        assert!(total > 0, "{layout:?}");
    }
}

#[test]
fn the_backtrack_count_is_the_engines_on_large_grids() {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    for (height, width) in [(3, 4), (4, 4), (5, 5), (6, 6), (8, 8)] {
        let layout = layout(height, width, Variant::Classic);
        let dug = |_| {
            let (mut grid, kept) = (Grid::empty(layout), rng.random_range(0.5..0.8));
            for &cell in layout.cells().iter().filter(|_| rng.random_bool(kept)) {
                let shift = cell.row() % height * width + cell.row() / height;
                grid.set(cell, Digit::new(((shift + cell.column()) % (height * width)) as u8 + 1));
            }
            grid
        };
        let takes_some =
            |grid: &Grid| matches!(Backtracks::of(grid, 3000), Backtracks::Exactly(1..));
        let grids = (0..200).map(dug).filter(takes_some).take(2);
        assert!(grids.map(|grid| assert_engine_agrees(&grid)).sum::<u64>() > 0, "{layout:?}");
    }
}

#[test]
fn difficulty_says_which_strategies_finish() {
    let finishes = |strategies: &str, position: &Position| {
        let explainer = Explainer::new().ladder(strategies.parse().unwrap());
        let mut steps = explainer.when_stuck(WhenStuck::Stop).steps(position).unwrap();
        steps.by_ref().for_each(drop);
        steps.position().is_full()
    };
    let mut met = Vec::new();
    for grid in
        layouts().into_iter().flat_map(|layout| (0..30).map(move |seed| puzzle(layout, seed)))
    {
        let position = Position::new(&grid);
        let expected = match (finishes("naked_single", &position), finishes("basics", &position)) {
            (true, _) => Difficulty::Easy,
            (_, true) => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        assert_eq!(Difficulty::of(&grid), expected, "{grid:?}");
        assert_eq!(Rater::new().difficulty(&position), Ok(expected));
        met.push(expected);
    }
    assert!(Difficulty::ALL.iter().all(|difficulty| met.contains(difficulty)));
}

#[test]
fn the_scales_agree_alone_and_together() {
    let rater = Rater::new();
    for position in (0..20).map(|seed| Position::new(&puzzle(layouts()[0], seed))) {
        let rating = rater.rate(&position).unwrap();
        assert_eq!(rater.difficulty(&position), Ok(rating.difficulty));
        assert_eq!(rater.backtracks(&position), Ok(rating.backtracks));
        assert_eq!(rater.minutes(&position), Ok(rating.minutes));
        assert_eq!(rater.effort(&position), Ok(rating.effort));
        assert_eq!(rater.score(&position).as_ref(), Ok(&rating.score));

        let steps = Explainer::new().steps(&position).unwrap();
        let scores: Vec<u32> = steps.map(|step| step.unwrap().strategy().score()).collect();
        assert_eq!(rating.score.total, u64::from(scores.iter().sum::<u32>()));
        assert_eq!(rating.score.hardest.map(|hardest| hardest.score()), scores.into_iter().max());
    }
}

#[test]
fn effort_weighs_each_step_by_what_it_removes() {
    // The naked single r1c1 removes one candidate, so it weighs 2 at a price of 5. Three full
    // houses follow, each of weight 2 at a price of 4.
    let effort = Rater::new().effort(&read("..34..1221434321"));
    assert_eq!(effort, Ok((2.0 * 5.0 + 6.0 * 4.0) / 8.0));
}

#[test]
fn minutes_add_up_entering_and_searching() {
    // Each box of this 16x16 lacks one digit, which is also a hidden single in its row and column,
    // and a naked single. All sixteen are found together.
    let mut grid = Grid::empty(layout(4, 4, Variant::Classic));
    for &cell in grid.layout().cells() {
        let (row, column) = (cell.row(), cell.column());
        let digit = Digit::new(((row % 4 * 4 + row / 4 + column) % 16) as u8 + 1);
        grid.set(cell, digit.filter(|_| column != row % 4 * 4 + row / 4));
    }
    let seconds: f64 = 16.0 * 3.17 + 16.0 * 74.3 * 16.0 / (16.0 * (100.0 + 80.0 + 9.0) + 16.0);
    let expected = Minutes::from_tenths((seconds / 6.0).round() as u32);
    assert_eq!(Rater::new().minutes(&Position::new(&grid)), Ok(expected));
}

#[test]
fn minutes_stop_only_above_a_ceiling() {
    let rater = Rater::new();
    for position in layouts().map(|layout| Position::new(&puzzle(layout, 0))) {
        let exact = rater.minutes(&position).unwrap();
        assert_eq!(rater.minutes_up_to(&position, exact), Ok(exact));
        let ceiling = Minutes::from_tenths(exact.tenths() / 2);
        let bound = rater.minutes_up_to(&position, ceiling).unwrap();
        assert!(ceiling < bound && bound < exact, "{bound} of {exact}");
    }
}

#[test]
fn a_full_grid_takes_nothing() {
    let rating = Rater::new().rate(&read("1234341221434321")).unwrap();
    assert_eq!((rating.difficulty, rating.backtracks), (Difficulty::Easy, Backtracks::Exactly(0)));
    assert_eq!((rating.effort, rating.score.total, rating.score.hardest), (0.0, 0, None));
    assert_eq!(rating.minutes, Minutes::default());
}

#[test]
fn only_a_proper_puzzle_is_rated_and_only_in_time() {
    let open = read("1...............");
    assert!(matches!(Rater::new().rate(&open), Err(Error::SeveralSolutions(_))));
    assert_eq!(Difficulty::of(open.givens()), Difficulty::Hard);
    assert!(matches!(Rater::new().backtracks(&read("11..............")), Err(Error::Clash(_))));
    let hasty = Rater::new().time_limit(Duration::ZERO);
    assert_eq!(hasty.rate(&Position::new(&puzzle(layouts()[0], 0))), Err(Error::OutOfTime));
}
