//! `csp flatzinc` and `csp minizinc install`.

use std::fs;
use std::io::Write;
use std::process::{Child, Stdio};

use crate::{Run, csp, pipe, run};

const END: &str = "----------";
const QUEENS: [&str; 2] =
    ["ranks = array1d(1..4, [2, 4, 1, 3]);", "ranks = array1d(1..4, [3, 1, 4, 2]);"];

/// Giving `spare` 1 is easy. To rule out 0 is to show that 40 pigeons do not fit in 39 holes.
fn pigeons(goal: &str) -> String {
    let pairs = (1..=40).flat_map(|i| (1..i).map(move |j| (i, j)));
    let apart = pairs.map(|(i, j)| format!("constraint int_ne_imp(p[{i}], p[{j}], full);\n"));
    format!(
        "array [1..40] of var 1..39: p; var bool: full; var 0..1: spare :: output_var;
         constraint int_eq_reif(spare, 0, full);\n{}\n{goal};",
        apart.collect::<String>()
    )
}

const IMPROVE: &str = "solve :: int_search([spare], input_order, indomain_max) minimize spare";

fn start(arguments: &str, text: &str) -> Child {
    let mut child = csp(arguments).stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    child
}

#[test]
fn the_standard_flags_choose_what_is_printed() {
    let queens = |flags: &str| run(&format!("flatzinc {flags} data/flatzinc/queens.fzn"));
    let all = [QUEENS[0], END, QUEENS[1], END, "=========="];
    queens("").is(0, &all[..2], "");
    queens("-a").is(0, &all, "");
    queens("-n 0 -t 0").is(0, &all, "");
    queens("-n 2").is(0, &all[..4], "");
    queens("-n 3 -r -5 -t 60000 --method backtracking").is(0, &all, "");
    queens("-v").is(0, &all[..2], "1 solution, ");
    assert_eq!(queens("-a -f -p 2 --method learning").out.lines().count(), all.len());

    let stats = queens("-a -s").out;
    assert!(
        stats.contains("\n%%%mzn-stat: solutions=2\n") && stats.ends_with("\n%%%mzn-stat-end\n")
    );
}

#[test]
fn an_optimisation_reports_its_bound_and_settles_for_a_gap() {
    let proved = run("flatzinc -s -v data/flatzinc/knapsack.fzn");
    assert!(proved.out.contains("objective=15\n%%%mzn-stat: objectiveBound=15\n"));
    assert!(proved.err.contains("best 15        bound 15        gap 0.00%"), "{}", proved.err);

    let near = "var 0..2: a; var 0..2: b; var 100..104: x :: output_var;
        constraint int_lin_eq([1, 1, -1], [a, b, x], -100); solve maximize x;";
    pipe("flatzinc --gap 0.02", near).is(3, &["x = 102;", END], "");
    pipe("flatzinc --gap 0", near).is(0, &["x = 104;", END, "=========="], "");
    let open = "var int: x :: output_var; constraint int_le(100, x); solve maximize x;";
    pipe("flatzinc --gap 1", open).is(1, &["=====UNBOUNDED====="], "");
    pipe("flatzinc --gap 5", near).is(2, &[], "such as 0.01 for 1%");
}

#[test]
fn the_exit_status_gives_the_answer_unless_minizinc_is_asking() {
    let none = "var 1..2: x; constraint int_lt(x, 1); solve satisfy;";
    pipe("flatzinc", none).is(1, &["=====UNSATISFIABLE====="], "");
    pipe("flatzinc --exit-zero -", none).is(0, &["=====UNSATISFIABLE====="], "");
    pipe("flatzinc", "var int: x; solve maximize x;").is(1, &["=====UNBOUNDED====="], "");
    let said = "error: stdin: line 2, column 12: unknown constraint `odd`";
    pipe("flatzinc --exit-zero", "var 1..2: x;\nconstraint odd(x);").is(2, &[], said);
}

#[test]
fn a_missing_or_mistaken_file_is_explained() {
    run("flatzinc").is(2, &[], "no model given. Pass a FlatZinc file");
    run("flatzinc nowhere.fzn").is(2, &[], "nowhere.fzn: no such file");
    run("flatzinc model.mzn").is(2, &[], "minizinc --solver csp model.mzn");
}

#[test]
fn a_time_limit_prints_the_best_so_far_and_claims_nothing() {
    pipe("flatzinc -t 1000", pigeons(IMPROVE)).is(3, &["spare = 1;", END], "");
    let hopeless = pigeons("constraint int_eq(spare, 0); solve satisfy");
    pipe("flatzinc -t 50", &hopeless).is(3, &["=====UNKNOWN====="], "");
    pipe("flatzinc -t 50 --exit-zero", &hopeless).is(0, &["=====UNKNOWN====="], "");
}

#[test]
fn the_time_limit_covers_reading() {
    let mut child = csp("flatzinc -t 50").stdin(Stdio::piped()).spawn().unwrap();
    let _open = child.stdin.take();
    Run::from(child.wait_with_output().unwrap()).is(3, &["=====UNKNOWN====="], "");
}

#[cfg(target_os = "linux")]
#[test]
fn a_model_that_does_not_fit_is_unknown() {
    // One constraint of millions of clauses, which no check between items can foresee.
    let text = format!(
        "var 1..16: i; var set of 1..300000: a; var set of 1..300000: b;
         constraint array_var_set_element(i, [{}], b); solve satisfy;",
        ["a"; 16].join(", ")
    );
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"ulimit -v 500000; echo "$1" | "$0" flatzinc"#]);
    let output = shell.arg(csp("").get_program()).arg(text).output().unwrap();
    Run::from(output).is(3, &["=====UNKNOWN====="], "out of memory");
}

#[test]
fn values_beyond_the_engine_are_not_ruled_out() {
    let text = "var int: x; constraint int_le_imp(2000000000000000000, x, b); solve satisfy;";
    let text = format!("var bool: b; var bool: c; constraint bool_or(b, b); {text}");
    pipe("flatzinc", text).is(3, &["=====UNKNOWN====="], "give them bounds");
}

#[cfg(unix)]
#[test]
fn a_solution_is_seen_at_once_and_a_signal_ends_the_search() {
    use std::io::{BufRead, BufReader, Read};

    let enumerate = "solve :: int_search([spare], input_order, indomain_max) satisfy";
    for (signal, goal) in [("-INT", IMPROVE), ("-TERM", enumerate)] {
        let mut child = start("flatzinc -a", &pigeons(goal));
        let mut out = BufReader::new(child.stdout.take().unwrap());
        let mut text = String::new();
        out.read_line(&mut text).unwrap();
        let kill = format!("kill {signal} {}", child.id());
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
        out.read_to_string(&mut text).unwrap();
        assert_eq!((child.wait().unwrap().code(), text), (Some(3), format!("spare = 1;\n{END}\n")));
    }
}

#[test]
fn a_closed_pipe_ends_the_search_quietly() {
    let mut child = start("flatzinc -a", "var 0..1000000000000: x :: output_var; solve satisfy;");
    drop(child.stdout.take());
    Run::from(child.wait_with_output().unwrap()).is(0, &[], "");
}

#[test]
fn install_writes_a_configuration_that_runs_this_program() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("a folder/of solvers");
    for _twice in 0..2 {
        let done = csp("minizinc install --dir").arg(&folder).output().unwrap();
        Run::from(done).is(0, &[], "MZN_SOLVER_PATH");
    }
    let text = fs::read_to_string(folder.join("csp.msc")).unwrap();
    let solver: serde_json::Value = serde_json::from_str(&text).unwrap();
    assert!(folder.join(solver["mznlib"].as_str().unwrap()).join("redefinitions.mzn").is_file());
    let command: Vec<String> = serde_json::from_value(solver["executable"].clone()).unwrap();
    let queens = concat!(env!("CARGO_MANIFEST_DIR"), "/data/flatzinc/queens.fzn");
    let done = std::process::Command::new(&command[0]).args(&command[1..]).arg(queens).output();
    Run::from(done.unwrap()).is(0, &[QUEENS[0], END], "");

    if cfg!(unix) {
        let done = csp("minizinc install").env("HOME", home.path()).output().unwrap();
        Run::from(done).is(0, &[], "minizinc --solver csp");
        assert_eq!(
            fs::read_to_string(home.path().join(".minizinc/solvers/csp.msc")).unwrap(),
            text
        );
    }
}
