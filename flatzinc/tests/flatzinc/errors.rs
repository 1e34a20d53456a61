//! Bad input is refused, with its place and its cause.

use csp_flatzinc::{Options, Problem};

use crate::solve;

fn error(text: impl AsRef<[u8]>) -> Option<String> {
    let report = Problem::read(text.as_ref()).and_then(|it| it.solve(&Options::new(), vec![]));
    report.err().map(|error| error.to_string())
}

#[test]
fn each_mistake_has_its_line_and_column() {
    for (second_line, column, said) in [
        ("constraint int_le(x 3);", 21, "expected `,` or `)`, found `3`"),
        ("constraint int_le(x, 3) solve", 25, "expected `;`, found `solve`"),
        ("constraint frobnicate(x);", 12, "unknown constraint `frobnicate`"),
        ("constraint int_lin_zz([1], [x], 1);", 12, "unknown constraint `int_lin_zz`"),
        ("constraint int_le(x, y);", 22, "`y` is not declared"),
        ("constraint int_le(x);", 12, "`int_le` takes 2 arguments, not 1"),
        ("constraint int_le(x, true);", 22, "argument 2 of `int_le` must be an integer"),
        ("constraint int_lin_eq([x], [x], 1);", 23, "must be an array of fixed integers"),
        ("constraint int_lin_eq([1, 2], [x], 1);", 12, "arrays of one length, not of 2 and 1"),
        ("constraint int_le(x[1], 3);", 19, "`x` is not an array"),
        ("array [1..1] of int: a = [5]; int: b = a[0];", 40, "`a` has no item 0"),
        ("array [1..2] of int: a = [5];", 22, "declared with 2 items, but given 1"),
        ("array [0..1] of int: a = [5, 6];", 8, "must be 1..n"),
        ("array [1..1] of var int: a :: output_array([1..2]) = [x];", 43, "do not span"),
        ("var bool: x;", 11, "`x` is already declared"),
        ("var bool: é = 3;", 11, "`é` is given a value of another type"),
        ("var bool: é; vra", 14, "found `vra`"),
        ("var bool: b :: note(\"open);", 21, "not closed"),
        ("var bool: b :: note([1));", 23, "expected `]`"),
        ("var float: f;", 5, "floats are not supported"),
        ("var 0.0..1.0: f;", 5, "floats are not supported"),
        ("constraint float_le(1.0, 2.0);", 12, "floats are not supported"),
        ("var set of int: s;", 17, "needs a finite set"),
        ("var set of 1..1000001: s;", 24, "1000000 elements in all"),
        ("array [1..9000000000] of var bool: a;", 36, "1000000 elements in all"),
        ("int: n = 9223372036854775808;", 10, "overflows 64 bits"),
        ("constraint int_lin_ne([9000000000000000000], [x], 1);", 12, "in `int_lin_ne([9"),
        ("var 2000000000000000000..2000000000000000001: y;", 1, "overflow"),
        ("solve satisfy;", 16, "nothing after the `solve` item"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let message = error(format!("var 1..3: x;{end}{second_line} solve satisfy;")).unwrap();
            let place = format!("line 2, column {column}: ");
            assert!(
                message.starts_with(&place) && message.contains(said),
                "{second_line}: {message}"
            );
        }
    }
}

const VARIED: &str = r#"% Every part of the syntax.
predicate own(array [int] of var int: xs, var 0.0..1.0: y);
int: n = 0x10; int: m = -0o7; bool: yes = true; set of int: odd = {5, 1, 3,};
array [1..2] of set of int: sets = [1..2, {}];
array [1..2] of var 1..2: xs :: output_array([0..0, 3..4]);
array [1..0] of var bool: none :: output_array([1..0]) = [];
var -9..99: 'a b' :: output_var :: mzn_path("a;(\"") = n;
var set of 1..5: s :: output_var; var bool: b ::output_var = yes;
constraint int_lt(xs[2], xs[1]) :: domain :: "why" :: defines_var(xs[1]);
constraint set_eq(s, odd); constraint set_in(xs[1], sets[1]); constraint int_le(m, -7);
solve :: restart_geometric(1.5e0, 100) :: seq_search([warm_start(xs, [1, 2]), own,
    int_search(xs, first_fail, indomain_min, complete), float_search([], 0.1, a, b)]) satisfy;"#;

#[test]
fn the_whole_syntax_is_read() {
    let shown =
        "'a b'=16 b=true none=array1d(1..0, []) s={1, 3, 5} xs=array2d(0..0, 3..4, [2, 1]) |";
    assert_eq!(solve(VARIED), shown);
    assert_eq!(solve(&format!("\u{feff}{}", VARIED.replace('\n', "\r\n"))), shown);
}

#[test]
fn a_file_that_is_cut_short_is_refused_and_a_damaged_one_never_panics() {
    for at in 0..VARIED.len() {
        assert!(error(&VARIED[..at]).is_some(), "{}", &VARIED[..at]);
        for byte in *b"\0 9-[(\"\\\xff" {
            let mut damaged = VARIED.as_bytes().to_vec();
            damaged[at] = byte;
            assert!(error(damaged).is_none_or(|message| message.starts_with("line ")));
        }
    }
}

#[test]
fn constraints_on_sets_are_refused_before_they_fill_the_memory() {
    let one = "constraint set_le(1..1300000, {});";
    // Either of these alone is within the limit.
    let two = "constraint set_ne(1..9, {});\nconstraint set_le(1..1250000, {});";
    for (text, line) in [(one, 1), (two, 2)] {
        let message = error(format!("{text} solve satisfy;")).unwrap();
        assert!(message.starts_with(&format!("line {line},")), "{message}");
        assert!(message.ends_with("10000000 clauses in all"), "{message}");
    }
}

#[test]
fn an_objective_that_could_overflow_has_its_place() {
    let message = error("var bool: b;\nsolve minimize -9223372036854775808;").unwrap();
    assert!(message.starts_with("line 2, column 1: this could overflow"), "{message}");
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str| error(format!("solve :: {}", open.repeat(100_000))).unwrap();
    assert!(deep("seq_search([").contains("nested more than"));
    assert!(deep("other([").contains("the end of the file"));
    assert!(deep("int_search([[").contains("expected a value"));
}
