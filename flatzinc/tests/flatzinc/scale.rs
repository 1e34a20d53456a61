//! What keeps a large run within its time and memory.

use csp_flatzinc::{Options, PendingAnswer, Problem};

use crate::{solve, solve_all};

fn pending(answer: &PendingAnswer) -> Option<String> {
    let mut seen = None;
    answer.end_with(|text| seen = String::from_utf8(text.to_vec()).ok());
    seen
}

#[test]
fn a_problem_can_be_solved_again() {
    let text = b"var 1..3: x :: output_var; constraint int_ne(x, 3); solve maximize x;";
    let problem = Problem::read(text).unwrap();
    for _ in 0..2 {
        let (answer, mut out) = (PendingAnswer::default(), Vec::new());
        assert_eq!(pending(&answer).unwrap(), "=====UNKNOWN=====\n");
        problem.solve(&Options::new().pending_answer(&answer), &mut out).unwrap();
        assert_eq!(out, b"x = 2;\n----------\n==========\n");
        assert_eq!(pending(&answer), None);
    }
}

#[test]
fn a_long_permutation_follows_its_annotation() {
    let text = "array [1..4000] of var 1..4000: x; var int: last :: output_var = x[4000];
        constraint fzn_all_different_int(x);
        solve :: int_search(x, input_order, indomain_max, complete) satisfy;";
    assert_eq!(solve(text), "last=1 |");
}

#[test]
fn sets_of_several_words_differ_in_any_one() {
    let text = "var set of 1..70: s; var 0..1: size :: output_var; var bool: same :: output_var;
        constraint set_subset(s, {70}); constraint set_card(s, size);
        constraint set_eq_reif(s, {}, same); solve satisfy;";
    let found = solve_all(text);
    assert_eq!(found.matches('|').count(), 2);
    assert!(found.contains("same=true size=0") && found.contains("same=false size=1"), "{found}");
}
