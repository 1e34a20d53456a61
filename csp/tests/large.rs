//! Models so large that quadratic work on them would never end in a test.

use csp::{
    Cancel, Expr, Limit, Method, Model, Options, Ordering, Outcome, Pruning, Restarts, ValueOrder,
    Var, all_different, any, circuit, count, cumulative, disjunctive, inverse,
};

const MANY: usize = 100_000;

fn ints(model: &mut Model, count: usize, end: i64) -> Vec<Var> {
    (0..count).map(|_| model.int("x", 0..end)).collect()
}

#[test]
fn a_long_chain_is_settled_from_both_ends() {
    let mut model = Model::new();
    let vars = ints(&mut model, MANY, MANY as i64);
    vars.windows(2).for_each(|pair| model.add(pair[0].lt(pair[1])));
    model.add(vars.iter().fold(Expr::default(), |rest, x| x + rest).ge(0));
    assert!(model.solve().unwrap().unwrap().get(vars).unwrap().into_iter().eq(0..MANY as i64));
}

#[test]
fn a_long_path_is_coloured() {
    let mut model = Model::new();
    let vars = ints(&mut model, MANY, 3);
    vars.windows(2).for_each(|pair| model.add(pair[0].ne(pair[1])));
    let phased = Options::new().phase(&vars, Ordering::Mrv, ValueOrder::Ascending);
    for options in [Options::new(), phased] {
        let found = model.solver(options).solutions().unwrap().next().unwrap();
        assert!(found.get(&vars).unwrap().windows(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn many_idle_variables_do_not_change_the_choices() {
    let mut model = Model::new();
    let queens = ints(&mut model, 24, 24);
    for slope in [-1, 0, 1] {
        model.add(all_different(queens.iter().zip(0..).map(|(row, column)| row + slope * column)));
    }
    queens.chunks(3).for_each(|rows| model.add((rows[0] + rows[1]).gt(rows[2] + 8)));
    let mut padded = model.clone();
    let idle = ints(&mut padded, 2000, 100);
    for ordering in [Ordering::Mrv, Ordering::DomWdeg] {
        for (pruning, is_phased) in
            [(Pruning::AcFc, false), (Pruning::Full, false), (Pruning::Full, true)]
        {
            let options =
                Options::new().method(Method::Backtracking).ordering(ordering).pruning(pruning);
            let [small, large] = [(&model, &[][..]), (&padded, &idle)].map(|(model, idle)| {
                let mut options = options.clone().restarts(Restarts::Luby(20));
                if is_phased {
                    // Ties go by a phase's own order, and it may list a variable twice.
                    let scope =
                        Vec::from_iter(queens.iter().rev().chain(idle).chain(&queens).copied());
                    options = options.phase(scope, ordering, ValueOrder::Ascending);
                }
                let solver = model.solver(options);
                let mut search = solver.solutions().unwrap();
                (search.next().unwrap().get(&queens), search.stats().backtracks)
            });
            assert!(small.1 > 0);
            assert_eq!(small, large);
        }
    }
}

#[test]
fn cancelling_stops_the_set_up() {
    let (mut model, signal) = (Model::new(), Cancel::new());
    let givens: Vec<_> = (0..MANY as i64).map(|value| model.int("x", value..=value)).collect();
    model.add(all_different(givens));
    signal.cancel();
    let outcome = model.solver(Options::new().cancel_on(&signal)).solve();
    assert!(matches!(outcome, Ok(Outcome::Unknown(Limit::Cancelled))));
}

#[test]
fn min_conflicts_moves_only_what_helps_a_long_count() {
    let mut model = Model::new();
    let vars = ints(&mut model, MANY / 5, 4);
    model.add(count(&vars, 1).eq(7) & any(vars.iter().map(|x| x.eq(2))));
    let options = Options::new().method(Method::MinConflicts).node_limit(10_000);
    let values = model.solver(options).solutions().unwrap().next().unwrap().get(vars).unwrap();
    assert_eq!(values.iter().filter(|&&value| value == 1).count(), 7);
    assert!(values.contains(&2));
}

#[test]
fn a_long_permutation_needs_no_backtracking() {
    const LONG: usize = 5000;
    let (mut distinct, mut inverses) = (Model::new(), Model::new());
    let vars = ints(&mut distinct, LONG, LONG as i64);
    distinct.add(all_different(&vars));
    let [f, g] = [(); 2].map(|()| ints(&mut inverses, LONG, LONG as i64));
    inverses.add(inverse(&f, &g));
    for (model, vars) in [(distinct, vars), (inverses, f)] {
        for (method, order) in [
            (Method::Auto, ValueOrder::Ascending),
            (Method::Backtracking, ValueOrder::Middle),
            (Method::Learning, ValueOrder::Random),
            (Method::Learning, ValueOrder::NotLeast),
        ] {
            let options = Options::new().method(method).value_order(order);
            let mut search = model.solver(options).solutions().unwrap();
            let mut values = search.next().unwrap().get(&vars).unwrap();
            assert_eq!(search.stats().conflicts, 0);
            values.sort_unstable();
            assert!(values.into_iter().eq(0..LONG as i64));
        }
    }
}

#[test]
fn a_long_list_with_too_few_values_is_refuted() {
    let mut model = Model::new();
    let vars = ints(&mut model, 5001, 5000);
    model.add(all_different(vars));
    assert!(model.solve().unwrap().is_none());
}

#[test]
fn a_long_list_keeps_clear_of_a_hall_interval() {
    let mut model = Model::new();
    let (first, crowd) = (model.int("first", 0..9000), ints(&mut model, 4000, 4000));
    model.add(all_different([first].into_iter().chain(crowd)));
    let mut search = model.solver(Options::new().ordering(Ordering::None)).solutions().unwrap();
    assert_eq!(search.next().unwrap().get(first), Ok(4000));
    assert_eq!(search.stats().conflicts, 0);
}

#[test]
fn thousands_of_tasks_are_scheduled() {
    const TASKS: usize = 4000;
    let lengths = Vec::from_iter((0..TASKS as i64).map(|task| 1 + task % 7));
    for capacity in [1, 3] {
        let mut model = Model::new();
        let starts = ints(&mut model, TASKS, 4 * TASKS as i64 / capacity + 7);
        model.add(match capacity {
            1 => disjunctive(&starts, lengths.clone()),
            _ => cumulative(&starts, lengths.clone(), [1; TASKS], capacity),
        });
        let mut loads = vec![0; 5 * TASKS];
        let starts = model.solve().unwrap().unwrap().get(&starts).unwrap();
        for (start, length) in starts.into_iter().zip(&lengths) {
            (start..start + length).for_each(|time| loads[time as usize] += 1);
        }
        assert_eq!(loads.into_iter().max(), Some(capacity));
    }
}

#[test]
fn thousands_of_tasks_with_instants_get_a_makespan() {
    const TASKS: usize = 4000;
    let lengths = Vec::from_iter((0..TASKS as i64).map(|task| task % 7));
    let mut model = Model::new();
    let (end, starts) = (model.int("end", 0..20_000), ints(&mut model, TASKS, 20_000));
    model.add(disjunctive(&starts, lengths.clone()));
    starts.iter().zip(&lengths).for_each(|(start, &length)| model.add((start + length).le(end)));
    let solver = model.solver(Options::new().node_limit(10 * TASKS as u64));
    let first = solver.minimise(end).unwrap().next().unwrap();
    let spans = first.get(&starts).unwrap().into_iter().zip(lengths);
    let mut spans = Vec::from_iter(spans.map(|(start, length)| (start, start + length)));
    spans.sort_unstable();
    assert!(spans.windows(2).all(|pair| pair[0].1 <= pair[1].0));
    assert_eq!(first.objective(), Some(spans[TASKS - 1].1));
}

#[test]
fn thousands_of_nodes_are_toured() {
    const NODES: usize = 4000;
    let mut model = Model::new();
    let next = ints(&mut model, NODES, NODES as i64);
    model.add(circuit(&next));
    let next = model.solve().unwrap().unwrap().get(&next).unwrap();
    let mut tour = std::iter::successors(Some(next[0]), |&node| Some(next[node as usize]));
    assert_eq!(tour.position(|node| node == 0), Some(NODES - 1));
}
