//! Annotations, settings and status lines.

use csp::Method;
use csp_flatzinc::Options;
use csp_flatzinc::Status;

use crate::{brief, solve, solve_all, solve_with};

#[test]
fn values_are_tried_in_the_order_asked_for() {
    for (choice, first) in [
        ("indomain", 1),
        ("indomain_min", 1),
        ("indomain_max", 20),
        ("indomain_median", 3),
        ("indomain_middle", 10),
        ("indomain_split", 1),
        ("indomain_reverse_split", 20),
        ("indomain_interval", 1),
        ("outdomain_min", 20),
        ("outdomain_max", 1),
    ] {
        let text = format!(
            "var {{1, 2, 3, 10, 20}}: x :: output_var;
             solve :: int_search([x], input_order, {choice}, complete) satisfy;"
        );
        assert_eq!(solve(&text), format!("x={first} |"), "{choice}");
        assert_eq!(solve_all(&text).matches('|').count(), 5, "{choice}");
    }
}

#[test]
fn variables_are_chosen_in_the_order_asked_for() {
    // Whichever is chosen first gets its greatest value, and the other cannot.
    for (choice, expected) in [
        ("input_order", "x=5 y=8"),
        ("first_fail", "x=4 y=9"),
        ("anti_first_fail", "x=5 y=8"),
        ("smallest", "x=5 y=8"),
        ("largest", "x=4 y=9"),
    ] {
        let text = format!(
            "var 1..5: x :: output_var; var 7..9: y :: output_var;
             constraint int_lin_ne([1, 1], [x, y], 14);
             solve :: int_search([x, y], {choice}, indomain_max, complete) satisfy;"
        );
        assert_eq!(solve(&text), format!("{expected} |"), "{choice}");
    }
}

#[test]
fn stages_run_in_turn_over_booleans_integers_and_sets() {
    let text = "var bool: b; var 0..1: i :: output_var; var 0..1: j :: output_var;
        var 0..1: k :: output_var; var set of 1..4: s :: output_var;
        constraint bool2int(b, i); constraint int_lin_eq([1, 1, 1], [i, j, k], 2);
        constraint set_card(s, 1);
        solve :: seq_search([set_search([s], input_order, indomain_max, complete),
            int_search([k, i, 1, j], input_order, indomain_max, complete)]) satisfy;";
    assert_eq!(solve(text), "i=1 j=0 k=1 s={4} |");
}

#[test]
fn a_warm_start_comes_first() {
    // `y` gives way to `x`, and `b` only names a test.
    let model = "var 1..9: x :: output_var; var 2..10: y; var bool: b; var 1..9: z :: output_var;
        var set of 1..3: s :: output_var;
        constraint int_lin_eq([1, -1], [y, x], 1); constraint int_eq_reif(z, 4, b);";
    let start = "warm_start_array([warm_start([y, 3], array1d(0..1, [7, 5])),
        warm_start([b], [true]), warm_start([s], [{1, 3}]), warm_start([z], [])])";
    let search = "int_search([x, z], input_order, indomain_max, complete)";
    for annotations in [start.to_owned(), format!("seq_search([{search}, {start}])")] {
        let text = format!("{model} solve :: {annotations} satisfy;");
        assert_eq!(solve(&text), "s={1, 3} x=6 z=4 |");
        assert_eq!(solve_all(&text).matches('|').count(), 9 * 9 * 8);
    }
    let mistaken = format!("{model} solve :: warm_start([x], [z]) satisfy;");
    let error = csp_flatzinc::Problem::read(mistaken.as_bytes()).err().unwrap();
    assert!(error.to_string().contains("fixed values"), "{error}");
}

const CLIMB: &str = "var 1..3: x :: output_var;
    solve :: int_search([x], input_order, indomain_min, complete) maximize x;";

#[test]
fn improvements_are_printed_only_when_asked_for() {
    assert_eq!(solve(CLIMB), "x=3 | ==========");
    assert_eq!(solve_all(CLIMB), "x=1 | x=2 | x=3 | ==========");
    assert_eq!(brief(&solve_with(CLIMB, Options::new().intermediate()).0), solve_all(CLIMB));
    assert_eq!(brief(&solve_with(CLIMB, Options::new().solution_limit(2)).0), "x=1 | x=2 |");
}

#[test]
fn a_cancelled_search_claims_nothing() {
    let signal = csp::Cancel::new();
    signal.cancel();
    let (output, report) =
        solve_with(CLIMB, Options::new().deadline(&csp::Deadline::NEVER.cancel_on(&signal)));
    assert_eq!((output.as_str(), report.status), ("=====UNKNOWN=====\n", Status::Unknown));
}

#[test]
fn every_method_finds_the_same_answers() {
    let queens = "array [1..6] of var 1..6: q :: output_array([1..6]); var bool: spare;\n";
    let pairs = (1..=6).flat_map(|i| (1..i).flat_map(move |j| [-1, 0, 1].map(|s| (i, j, s))));
    let attack = |(i, j, slope): (i32, i32, i32)| {
        format!("constraint int_lin_ne([1, -1], [q[{i}], q[{j}]], {});\n", slope * (i - j))
    };
    let queens = queens.to_owned() + &pairs.map(attack).collect::<String>();
    let search = "solve :: restart_luby(1) :: int_search(q, dom_w_deg, indomain_random)";
    for method in [Method::Auto, Method::Backtracking, Method::Learning] {
        for (threads, is_free) in [(1, false), (1, true), (2, false), (2, true)] {
            let report = |goal: &str| {
                let engine = csp::Options::new().method(method).threads(threads);
                let options = Options::new().engine(engine).all_solutions();
                let options = if is_free { options.free_search() } else { options };
                let (_, report) = solve_with(&format!("{queens}{search} {goal};"), options);
                assert_eq!(report.status, Status::Complete);
                report
            };
            assert_eq!(report("satisfy").solutions, 4);
            assert_eq!(report("maximize q[1]").objective, Some(5));
        }
    }
}

#[test]
fn models_with_nothing_to_search_have_answers() {
    assert_eq!(solve_all("solve satisfy;"), "| ==========");
    assert_eq!(solve("solve minimize 3;"), "| ==========");
    for none in ["var 1..0: x;", "var {}: x;", "var 1..2: x = 3;", "var set of 1..2: s = {3};"] {
        assert_eq!(solve(&format!("{none} solve satisfy;")), "=====UNSATISFIABLE=====");
    }
}
