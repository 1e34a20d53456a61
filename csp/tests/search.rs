//! Limits, statistics, threads and seeds, through the public API.

use std::collections::HashSet;
use std::time::Duration;

use csp::{
    Diagnosis, Event, Limit, Method, Model, Optimum, Options, Ordering, Outcome, Pruning,
    ValueOrder, Var, all_different, predicate, table,
};

fn queens(n: i64) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let rows: Vec<Var> = (0..n).map(|column| model.int(format!("q{column}"), 1..=n)).collect();
    for (i, &a) in rows.iter().enumerate() {
        for (gap, &b) in (1..).zip(&rows[i + 1..]) {
            model.add(predicate([a, b], move |[a, b]| a != b && (a - b).abs() != gap));
        }
    }
    (model, rows)
}

#[test]
fn plain_backtracking_tries_876_squares_for_eight_queens() {
    let (model, rows) = queens(8);
    let options = Options::new().pruning(Pruning::None).ordering(Ordering::None);
    let mut search = model.solver(options).solutions().unwrap();
    assert_eq!(search.next().unwrap().get(&rows).unwrap(), [1, 5, 8, 6, 3, 7, 2, 4]);
    assert_eq!((search.stats().nodes, search.stats().backtracks), (876, 868));
    assert_eq!(search.count(), 91);
}

#[test]
fn each_limit_is_reported() {
    let (model, _) = queens(8);
    for (options, count, limit) in [
        (Options::new(), 92, None),
        (Options::new().solution_limit(5), 5, Some(Limit::Solutions)),
        (Options::new().solution_limit(0), 0, Some(Limit::Solutions)),
        (Options::new().solution_limit(93), 92, None),
        (Options::new().node_limit(2), 0, Some(Limit::Nodes)),
        (Options::new().time_limit(Duration::ZERO), 0, Some(Limit::Time)),
        (Options::new().time_limit(Duration::MAX), 92, None),
    ] {
        let mut search = model.solver(options).solutions().unwrap();
        assert_eq!((search.by_ref().count(), search.limit_reached()), (count, limit));
        assert!(search.next().is_none());
    }
}

#[test]
fn one_model_serves_many_threads() {
    let (model, _) = queens(6);
    std::thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(model.solutions().unwrap().count(), 4));
        }
    });
}

#[test]
fn values_are_compared_and_read_as_themselves() {
    let mut model = Model::new();
    let sky = model.var("sky", ["grey", "blue"]);
    let sea = model.var("sea", ["green", "grey", "blue"]);
    let calm = model.var("calm", [true]);
    model.add(sky.ne("grey"));
    model.add(sea.ne(sky));
    model.add(predicate((sea, calm), |(sea, calm)| calm == (sea == "green")));
    let found: Vec<String> = model.solutions().unwrap().map(|found| found.to_string()).collect();
    assert_eq!(found, [r#"sky = "blue", sea = "green", calm = true"#]);
}

#[test]
fn threads_share_one_limit() {
    let (model, _) = queens(9);
    let options = Options::new().threads(4);
    assert_eq!(model.solver(options.clone()).count().unwrap().solutions, 352);
    let count = model.solver(options.clone().solution_limit(100)).count().unwrap();
    assert_eq!((count.solutions, count.limit_reached), (100, Some(Limit::Solutions)));
    let count = model.solver(options.node_limit(50)).count().unwrap();
    assert_eq!((count.stats.nodes, count.limit_reached), (50, Some(Limit::Nodes)));
}

#[test]
#[should_panic = "from the closure"]
fn a_panic_on_one_thread_stops_the_others() {
    let (model, _) = queens(9);
    _ = model.solver(Options::new().threads(4)).for_each(|_| panic!("from the closure"));
}

#[test]
fn a_limit_is_never_taken_for_a_proof() {
    let (model, rows) = queens(8);
    let solver = |nodes| model.solver(Options::new().node_limit(nodes));
    assert!(matches!(solver(1).solve(), Ok(Outcome::Unknown(Limit::Nodes))));
    assert!(matches!(solver(1).why_not(), Ok(Diagnosis::Unknown(Limit::Nodes))));
    let optimum = |options| model.solver(options).maximise(rows[0]).unwrap().finish();
    assert!(matches!(optimum(Options::new().node_limit(1)), Optimum::Unknown(Limit::Nodes)));
    let first = optimum(Options::new().solution_limit(1));
    assert!(matches!(first, Optimum::BestFound(_, Limit::Solutions)));
    assert!(
        matches!(optimum(Options::new()), Optimum::Proved(best) if best.objective() == Some(8))
    );
}

#[test]
fn a_seed_fixes_the_search() {
    let (model, rows) = queens(10);
    for options in [
        Options::new().value_order(ValueOrder::Random),
        Options::new().method(Method::MinConflicts),
    ] {
        let first = |seed| {
            let mut solutions = model.solver(options.clone().seed(seed)).solutions().unwrap();
            solutions.next().unwrap().get(&rows).unwrap()
        };
        assert_eq!(first(1), first(1));
        assert_ne!(first(1), first(2));
    }
}

#[test]
fn min_conflicts_places_thousands_of_queens() {
    let (n, mut model) = (3000, Model::new());
    let rows: Vec<Var> = (0..n).map(|_| model.int("queen", 1..=n)).collect();
    for slope in [-1, 0, 1] {
        model.add(all_different(rows.iter().zip(0..).map(|(row, column)| row + slope * column)));
    }
    let mut search = model.solver(Options::new().method(Method::MinConflicts)).solutions().unwrap();
    let rows = search.next().unwrap().get(&rows).unwrap();
    for slope in [-1, 0, 1] {
        let lines: HashSet<i64> =
            rows.iter().zip(0..).map(|(row, column)| row + slope * column).collect();
        assert_eq!(lines.len(), rows.len());
    }
    assert!(search.next().is_none());
    assert_eq!(search.limit_reached(), Some(Limit::Solutions));
}

#[test]
fn an_observer_hears_of_values_by_name() {
    let mut model = Model::new();
    let day = model.var("day", ["Mon", "Tue", "Wed", "Thu"]);
    model.add_named("midweek", table(day, ["Wed"]));
    let mut heard = Vec::new();
    let solver = model.solver(Options::new()).observe(|event| {
        if let Event::Pruning { step, constraint: Some("midweek"), .. } = event {
            heard.push(step.to_string());
        }
    });
    solver.solve().unwrap();
    assert_eq!(heard, [r#"day = "Wed""#]);
}
