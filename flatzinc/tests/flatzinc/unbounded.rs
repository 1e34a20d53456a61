//! Integers without bounds: ordinary models just work, and no claim is made without proof.

use csp_flatzinc::Status;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{brief, solve, solve_all, solve_with};
use csp_flatzinc::Options;

const NONE: &str = "=====UNSATISFIABLE=====";

/// A model of `x` and `y`, which are printed, and of `z` and `w`, which are not.
fn model(constraints: &str, goal: &str) -> String {
    let constraints: String =
        constraints.split(';').map(|it| format!("constraint {it};\n")).collect();
    let declared = "var int: x :: output_var; var int: y :: output_var; var int: z; var int: w;";
    format!("{declared} var bool: b; var bool: c;\n{constraints}solve {goal};")
}

#[test]
fn every_solution_is_found_and_known_to_be_all() {
    for (constraints, expected) in [
        ("int_plus(x, y, 10); int_minus(x, y, 2)", "x=6 y=4 |"),
        ("int_plus(x, y, 1000000000000); int_minus(x, y, 2)", "x=500000000001 y=499999999999 |"),
        ("int_times(x, x, 49); int_abs(x, y)", "x=-7 y=7 | x=7 y=7 |"),
        ("int_times(x, y, 35); int_lt(1, x); int_lt(x, y)", "x=5 y=7 |"),
        ("int_eq(x, 1000000000000); int_times(x, 1000, y)", "x=1000000000000 y=1000000000000000 |"),
        ("int_pow(x, 3, -27); int_pow(2, y, 1024)", "x=-3 y=10 |"),
        ("int_div(x, 7, 3); int_mod(x, 7, 2); int_max(x, 0, y)", "x=23 y=23 |"),
        ("int_eq(y, 0); int_eq_reif(x, 5000, b); bool_eq(b, true)", "x=5000 y=0 |"),
    ] {
        assert_eq!(solve_all(&model(constraints, "satisfy")), format!("{expected} =========="));
    }
}

#[test]
fn a_function_under_a_condition_keeps_the_bounds_of_its_operands() {
    let functions = ["times", "div", "mod", "pow", "min", "max", "plus"];
    let calls = functions.map(|name| (format!("int_{name}"), "x, y, z")).into_iter().chain([
        ("int_abs".into(), "x, y"),
        ("array_var_int_element".into(), "x, [y, 1], z"),
        ("array_int_maximum".into(), "x, [y, z]"),
    ]);
    for ((name, args), ending) in calls.flat_map(|call| [(call.clone(), "reif"), (call, "imp")]) {
        let solutions = |range: &str| {
            let declared = ["x", "y", "z"].map(|it| format!("var {range}: {it} :: output_var;"));
            let bounded = ["x", "y", "z"]
                .map(|it| format!("constraint int_le(-2, {it}); constraint int_le({it}, 2);"));
            let text = format!(
                "{} var bool: b :: output_var; {} constraint {name}_{ending}({args}, b); \
                 solve satisfy;",
                declared.concat(),
                bounded.concat()
            );
            let mut lines =
                Vec::from_iter(solve_all(&text).split('|').map(|it| it.trim().to_owned()));
            lines.sort();
            lines
        };
        assert_eq!(solutions("int"), solutions("-2..2"), "{name}_{ending}");
    }
}

#[test]
fn a_set_without_bounds_gets_them_from_its_constraints() {
    let text = |constraints: &str| {
        let constraints = constraints.replace(';', "; constraint ");
        format!(
            "var set of int: s :: output_var; var set of int: t; var 1..2: i;
             constraint {constraints}; solve satisfy;"
        )
    };
    for (constraints, expected) in [
        ("set_in(3, s); set_union(t, {7}, s); set_symdiff(1..2, 2..3, t)", "{1, 3, 7}"),
        ("set_eq(s, t); set_subset(t, {4, 6}); set_card(s, 2)", "{4, 6}"),
        (
            "array_var_set_element(i, [t, {5, 9}], s); set_diff(1..2, {1}, t); set_in(9, s)",
            "{5, 9}",
        ),
        ("set_intersect(t, {1, 3, 5}, s); set_symdiff(t, 1..2, 2..3)", "{1, 3}"),
    ] {
        assert_eq!(solve_all(&text(constraints)), format!("s={expected} | =========="));
    }
    for constraints in ["set_eq(s, t)", "set_eq(t, {}); set_superset(s, t)"] {
        let error = csp_flatzinc::Problem::read(text(constraints).as_bytes()).err().unwrap();
        assert!(error.to_string().contains("needs a finite set"), "{error}");
    }
}

#[test]
fn declared_bounds_that_could_overflow_are_narrowed_first() {
    let power = "var 0..70: y :: output_var; constraint int_pow(2, y, 1024); solve satisfy;";
    assert_eq!(solve_all(power), "y=10 | ==========");
    let factors = "var 2..2000000000: x :: output_var; var 3..2000000000: y;";
    let product = |value| format!("{factors} constraint int_times(x, y, {value}); solve satisfy;");
    assert_eq!(solve_all(&product(9)), "x=3 | ==========");
    assert_eq!(solve_all(&product(5)), NONE);
}

#[test]
fn contradictions_are_proved() {
    for constraints in [
        "int_lt(x, y); int_lt(y, x)",
        "int_le(0, x); int_lt(x, y); int_lt(y, z); int_lt(z, x)",
        "int_lin_eq([2, -2], [x, y], 1)",
        "int_times(x, x, 50)",
        "int_times(x, x, y); int_lt(y, 0)",
        "int_abs(x, y); int_lt(y, x)",
    ] {
        assert_eq!(solve(&model(constraints, "satisfy")), NONE, "{constraints}");
    }
}

#[test]
fn optima_are_proved() {
    let jobs = "int_le(0, x); int_le(0, y); int_lin_le_imp([1, -1], [x, y], -30000, b); \
                bool_not(b, c); int_lin_le_imp([-1, 1], [x, y], -7, c); \
                int_lin_le([1, -1], [x, z], -30000); int_lin_le([1, -1], [y, z], -8)";
    for (constraints, goal, expected) in [
        (jobs, "minimize z", "x=7 y=0"),
        ("int_le(x, 1000000000000); int_eq(y, 0)", "maximize x", "x=1000000000000 y=0"),
        ("int_lin_le([1, 1], [x, y], 10); int_lin_le([1, -1], [x, y], 4)", "maximize x", "x=7 y=3"),
        ("int_times(x, x, y); int_le(5, x)", "minimize y", "x=5 y=25"),
    ] {
        assert_eq!(solve(&model(constraints, goal)), format!("{expected} | =========="));
    }
}

#[test]
fn an_objective_without_end_is_called_unbounded() {
    for goal in ["maximize x", "minimize y"] {
        assert_eq!(solve(&model("int_lin_le([1, 2], [x, y], 3)", goal)), "=====UNBOUNDED=====");
    }
}

#[test]
fn what_lies_out_of_range_is_not_ruled_out() {
    // Here z is at least 10^24.
    let large = "int_le(1000000, x); int_times(x, x, y); int_times(y, y, z)";
    let text = model(large, "satisfy");
    let problem = csp_flatzinc::Problem::read(text.as_bytes()).unwrap();
    let error = problem.solve(&Default::default(), Vec::new()).unwrap_err();
    assert!(error.to_string().contains("overflow"), "{error}");

    let hidden = "int_le_reif(x, 2000000000000000000, b); int_ne_reif(y, y, b)";
    let (output, report) = solve_with(&model(hidden, "satisfy"), Options::new());
    assert_eq!((brief(&output).as_str(), report.out_of_range), ("=====UNKNOWN=====", true));

    let (_, report) = solve_with(&model("int_times(x, x, y)", "maximize x"), Options::new());
    assert_eq!((report.status, report.out_of_range), (Status::Unfinished, true));
}

#[test]
fn endless_solutions_go_on_past_the_first_window_without_repeats() {
    let text = model("int_eq(y, 0); int_le(0, x)", "satisfy");
    let (output, report) = solve_with(&text, Options::new().solution_limit(3000));
    let distinct: std::collections::HashSet<_> = output.split_terminator("----------\n").collect();
    assert_eq!((distinct.len(), report.status), (3000, Status::Satisfied));
}

/// Bounds that the solver has to infer give the same answers as bounds that it is told.
#[test]
fn inferred_bounds_lose_no_solution() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let functions = ["times", "div", "mod", "pow", "min", "max", "plus"];
    for _ in 0..1500 {
        let mut args = ["a", "b", "c"];
        args[rng.random_range(0..2)] = args[rng.random_range(0..2)];
        let (function, open) = (functions[rng.random_range(0..7)], rng.random_range(0..3));
        let starts: [i64; 3] = std::array::from_fn(|_| rng.random_range(-4..=2));
        let solutions = |range: &str| {
            let declared =
                ["a", "b", "c"].iter().zip(starts).enumerate().map(|(i, (name, min))| {
                    let range =
                        if i == open { range.into() } else { format!("{min}..{}", min + 2) };
                    format!("var {range}: {name} :: output_var;")
                });
            let declared: String = declared.collect();
            let text =
                format!("{declared} constraint int_{function}({}); solve satisfy;", args.join(","));
            let (output, report) = solve_with(&text, Options::new().solution_limit(100));
            let mut lines: Vec<String> = output.split("----------").map(brief).collect();
            lines.sort();
            (text, lines, report.status)
        };
        // A remainder or a power with an open operand has no end, and need not have a proof.
        if open == 2 || !matches!(function, "mod" | "pow" | "div") {
            let (text, lines, status) = solutions("int");
            let (_, expected, expected_status) = solutions("-300..300");
            assert!(
                status == expected_status && (status == Status::Satisfied || lines == expected),
                "{text}"
            );
        }
    }
}
