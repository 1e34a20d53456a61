//! Limits, statistics and misuse, through the public API.

use std::time::Duration;

use csp::{
    Error, Limit, MAX_VALUE, Model, Options, Ordering, Pruning, Var, all_different, predicate,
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
    model.add(sea.ne("pink"));
    model.add(sea.ne(sky));
    model.add(predicate((sea, calm), |(sea, calm)| calm == (sea == "green")));
    let found: Vec<String> = model.solutions().unwrap().map(|found| found.to_string()).collect();
    assert_eq!(found, [r#"sky = "blue", sea = "green", calm = true"#]);
}

#[test]
fn the_widest_ranges_are_searched_lazily() {
    let mut model = Model::new();
    let vars = ["x", "y", "z"].map(|name| model.int(name, -MAX_VALUE..=MAX_VALUE));
    model.add(all_different(vars));
    let first = model.solutions().unwrap().next().unwrap();
    assert_eq!(first.get(vars).unwrap(), [0, 1, 2].map(|step| step - MAX_VALUE));
}

#[test]
fn misuse_is_an_error() {
    let mistake = |build: &dyn Fn(&mut Model)| {
        let mut model = Model::new();
        model.int("fine", 0..=1);
        build(&mut model);
        model.solutions().err().unwrap()
    };
    let (other, rows) = queens(4);
    assert_eq!(mistake(&|m| _ = m.var::<i64>("x", [])), Error::EmptyDomain("x".into()));
    assert_eq!(mistake(&|m| _ = m.int("x", 0..=i64::MAX)), Error::DomainTooWide("x".into()));
    assert_eq!(mistake(&|m| m.add(rows[0].ne(1))), Error::ForeignVariable);

    let later = other.clone().int("later", 0..=1);
    let solution = other.solutions().unwrap().next().unwrap();
    assert_eq!(solution.get(later), Err(Error::ForeignVariable));
}
