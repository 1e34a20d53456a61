use super::*;
use crate::random::Random;
use crate::search::{CompleteSearch, State};
use crate::store::{Literal, Reason};
use crate::{Model, Options, Var, all_different};

/// A Latin square with about a third of the cells given, so that it has a solution.
fn latin_square(side: usize) -> (Model, Vec<Var>) {
    let (mut model, mut random) = (Model::new(), Random::new(1));
    let cell = |index: usize| {
        let value = ((index / side + index % side) % side) as i64;
        model.int("", if random.one_in(3) { value..=value } else { 0..=side as i64 - 1 })
    };
    let cells: Vec<Var> = (0..side * side).map(cell).collect();
    for line in 0..side {
        model.add(all_different(&cells[line * side..][..side]));
        model.add(all_different(cells[line..].iter().step_by(side)));
    }
    (model, cells)
}

/// A search of `model` that has encoded it and looked for a cover.
fn encoded(model: &Model) -> CdclSearch {
    let options = Options::new();
    let mut search = CdclSearch::new(&model.problem(None), &options, options.budget(), None);
    search.step(&mut Observer::none());
    assert!(search.is_encoded && search.space.propagate(&mut Observer::none()).is_ok());
    search.look_for_cover();
    search
}

fn find_cover(search: &mut CdclSearch, steps: usize) -> Option<Vec<Literal>> {
    let messages = &mut search.beliefs.as_mut().expect("it is an exact cover").messages;
    (0..steps).find_map(|_| messages.step())
}

#[test]
fn a_cover_that_is_found_completes_the_square() {
    // The groups of the larger are too long to be kept as pairs.
    for side in [12, 30] {
        let mut search = encoded(&latin_square(side).0);
        let literals = find_cover(&mut search, 1000).expect("these squares are easy");
        let store = &mut search.space.store;
        store.new_decision_level();
        for literal in literals {
            store.enqueue_atom(store.atom_of(literal), Reason::Branching);
            assert_eq!(store.assigns()[literal.index()], 1);
        }
        assert!(search.space.propagate(&mut Observer::none()).is_ok());
        assert!(search.space.store.assigns().iter().all(|&sign| sign != 0));
    }
}

#[test]
fn a_turn_ends_with_the_cover_as_the_target() {
    let mut search = encoded(&latin_square(12).0);
    search.space.budget.charge(1 << 30);
    while search.propagate_beliefs(&mut Observer::none()).unwrap() {}
    assert!(search.beliefs.is_none());
    assert!((0..search.space.store.bool_var_count()).any(|var| search.target.phase(var).is_some()));
    assert!(search.run_until(u64::MAX, &mut Observer::none()) == State::Solved);
}

#[test]
fn no_cover_is_found_where_there_is_none() {
    // A pandiagonal Latin square has no side that is a multiple of 2 or 3.
    let mut model = Model::new();
    let cells: Vec<Var> = (0..36).map(|_| model.int("", 1..=6)).collect();
    for line in 0..6 {
        model.add(all_different(&cells[6 * line..][..6]));
        for slope in [0, 1, 5] {
            model.add(all_different((0..6).map(|row| cells[6 * row + (line + slope * row) % 6])));
        }
    }
    assert!(find_cover(&mut encoded(&model), 200).is_none());
}

#[test]
fn other_problems_are_left_alone() {
    let (mut with_sum, cells) = latin_square(12);
    with_sum.add(crate::sum(&cells[..6]).eq(30));
    assert!(encoded(&with_sum).beliefs.is_none());

    let mut colouring = Model::new();
    let ring: Vec<Var> = (0..5).map(|_| colouring.int("", 1..=3)).collect();
    (0..5).for_each(|at| colouring.add(ring[at].ne(ring[(at + 1) % 5])));
    assert!(encoded(&colouring).beliefs.is_none());
}
