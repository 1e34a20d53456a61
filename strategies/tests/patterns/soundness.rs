//! No strategy contradicts the solution, on any kind of grid.

use csp_puzzles::sudoku::{Candidate, Grid, House, Position, Variant};
use csp_strategies::{
    Deduction, Difficulty, Error, Explainer, Ladder, Rater, Reason, Strategy, WhenStuck,
};

use crate::samples::{Sample, layout, layouts, puzzle, stuck};

fn assert_sound(Sample { position, solution }: &Sample, deduction: &Deduction) {
    let is_true = |c: &Candidate| solution.get(c.cell) == Some(c.digit);
    let (placed, struck) = (deduction.placement(), deduction.eliminations());
    assert!(placed.iter().all(is_true) && !struck.iter().any(is_true), "{deduction:?}");
    assert!(placed.iter().chain(struck).all(|&changed| position.has(changed)), "{deduction:?}");
    assert_ne!(placed.is_none(), struck.is_empty(), "{deduction:?}");
    assert!(deduction.sentence().starts_with(char::is_uppercase), "{deduction:?}");
    assert!(!deduction.pattern().unwrap().cells.is_empty(), "{deduction:?}");
}

#[test]
fn every_deduction_is_true() {
    for layout in layouts() {
        for (index, sample) in stuck(layout, 40).iter().enumerate() {
            let strategies = if index % 10 == 0 { "all" } else { "default" };
            sample.hints(strategies).iter().for_each(|deduction| assert_sound(sample, deduction));
        }
    }
}

#[test]
fn the_last_houses_of_the_largest_grids_count() {
    for size in [7, 8] {
        let (layout, side) = (layout(size, size, Variant::Classic), size * size);
        let grid = |is_given: &dyn Fn(usize, usize) -> bool| {
            let value = |index: usize| {
                let (row, column) = (index / side, index % side);
                let digit = (row * size + row / size + column) % side + 1;
                if is_given(row, column) { digit as u8 } else { 0 }
            };
            Grid::from_values(layout, &Vec::from_iter((0..side * side).map(value))).unwrap()
        };
        let position = Position::new(&grid(&|row, column| row.min(column) < side - 3));
        let sample = Sample { position, solution: grid(&|_, _| true) };
        let found = sample.hints("singles,intersections,fish,franken_x_wing,template_set");
        found.iter().for_each(|deduction| assert_sound(&sample, deduction));
        let last = House::Box((side - 1).try_into().unwrap());
        assert!(found.iter().any(|it| it.pattern().unwrap().houses.contains(&last)));
        assert_eq!(Rater::new().rate(&sample.position).unwrap().difficulty, Difficulty::Easy);
    }
}

#[test]
fn the_steps_replay_to_the_solution() {
    let wide = (layout(3, 4, Variant::Classic), 2);
    for (layout, puzzles) in layouts().map(|layout| (layout, 40)).into_iter().chain([wide]) {
        for seed in 0..puzzles {
            let puzzle = puzzle(layout, seed);
            let mut position = Position::new(&puzzle);
            for step in Explainer::new().steps(&position).unwrap() {
                let step = step.unwrap();
                step.eliminations().iter().for_each(|&struck| position.eliminate(struck));
                step.placement().into_iter().for_each(|placed| position.place(placed));
            }
            assert!(position.grid().solves(&puzzle));
        }
    }
}

#[test]
fn with_no_strategy_every_step_is_a_guess_or_none_is_taken() {
    let position = Position::new(&puzzle(layouts()[0], 0));
    let explainer = Explainer::new().ladder(Ladder::from_iter([]));
    assert!(
        explainer
            .steps(&position)
            .unwrap()
            .all(|step| *step.unwrap().strategy() == Strategy::GUESS)
    );
    assert!(explainer.hint(&position).unwrap().is_none());
    assert_eq!(explainer.when_stuck(WhenStuck::Stop).steps(&position).unwrap().count(), 0);
}

#[test]
fn mistakes_are_reported_before_any_hint() {
    let Sample { position, solution } = stuck(layouts()[0], 1).remove(0);
    let (cell, digit) =
        solution.filled().find(|&(cell, _)| position.grid().get(cell).is_none()).unwrap();
    let wrong = Candidate::new(cell, (position.candidates(cell) - digit.into()).first().unwrap());
    let (mut entered, mut struck) = (position.clone(), position.clone());
    entered.place(wrong);
    struck.eliminate(Candidate { cell, digit });
    assert_eq!(Explainer::new().hint(&entered).unwrap_err(), Error::WrongEntry(wrong));
    assert_eq!(Explainer::new().hint(&struck).unwrap_err(), Error::WrongElimination(cell));

    let rash = Strategy::new("rash", 1, move |_, found| {
        found.place(wrong, |_| Reason::new("It feels right"))
    });
    let explainer = Explainer::new().ladder(Ladder::from_iter([rash]));
    assert_eq!(explainer.hint(&position).unwrap_err(), Error::Unsound("rash".into()));
}
