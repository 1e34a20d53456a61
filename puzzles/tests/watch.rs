//! A watcher's picture of a search is true to the engine's own account of it.

use csp::{Method, Options, Pruning, Restarts};
use csp_puzzles::sudoku::{ReadOptions, SearchEvent, Solver};

#[test]
fn the_state_shows_each_solution_and_counts_as_the_engine_does() {
    use Pruning::{Ac3, AcFc, ForwardChecking, Full};
    let prunings = [Pruning::None, ForwardChecking, AcFc, Ac3, Full];
    let searches =
        prunings.map(|pruning| Options::new().method(Method::Backtracking).pruning(pruning));
    let learning = [AcFc, Full].map(|it| Options::new().method(Method::Learning).pruning(it));
    let searches = [&searches[..], &learning].concat();
    let puzzles = "1.....2..3.....4\n1..............1\n4.......36..3..5....4..1..24.......5\n\
        .7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5.";
    for record in ReadOptions::new().read(puzzles.as_bytes()) {
        let puzzle = record.unwrap().puzzle.unwrap().grid;
        let local = Options::new().method(Method::MinConflicts).node_limit(2000);
        for (number, options) in searches.iter().chain([&local]).enumerate() {
            let solver = Solver::new().solution_limit(50).keep(50).engine(options.clone());
            let (mut shown, mut counts) = (Vec::new(), (0, 0));
            let answer = solver.watch(&puzzle, |event, state| {
                counts = (state.nodes(), state.backtracks());
                match event {
                    SearchEvent::Solution => shown.push(state.grid().clone()),
                    SearchEvent::Eliminate(gone) => {
                        assert!(!state.candidates(gone.cell).contains(gone.digit));
                    }
                    _ => {}
                }
            });
            assert_eq!(shown, answer.solutions(), "search {number} of {puzzle:?}");
            assert_eq!(shown, solver.solve(&puzzle).solutions());
            if number < searches.len() {
                assert_eq!(counts, (answer.stats().nodes, answer.stats().backtracks));
            }
        }
    }
}

#[test]
fn only_learning_jumps_and_each_choice_is_taken_back_as_it_was_made() {
    let line = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
    let puzzle = ReadOptions::new().read(line.as_bytes()).next().unwrap().unwrap().puzzle.unwrap();
    for method in [Method::Backtracking, Method::Learning] {
        let (mut jumps, mut restarts) = (0, 0);
        for pruning in [Pruning::ForwardChecking, Pruning::AcFc, Pruning::Full] {
            let options =
                Options::new().method(method).pruning(pruning).restarts(Restarts::Luby(9));
            let (mut undoings, mut failed_at, mut shown) = (Vec::new(), 0, Vec::new());
            let answer = Solver::new().engine(options).watch(&puzzle.grid, |event, state| {
                match event {
                    SearchEvent::Try(tried) => undoings.push(SearchEvent::Backtrack(tried)),
                    SearchEvent::Suppose(it) => undoings.push(SearchEvent::Withdraw(it)),
                    SearchEvent::Backtrack(_) | SearchEvent::Withdraw(_) => {
                        assert_eq!(undoings.pop(), Some(event));
                    }
                    SearchEvent::Conflict => failed_at = state.depth(),
                    SearchEvent::Backjump(choices) => {
                        assert_eq!(state.depth() + choices, failed_at);
                        jumps += 1;
                    }
                    SearchEvent::Restart => {
                        assert_eq!(state.depth(), 0);
                        restarts += 1;
                    }
                    SearchEvent::Solution => shown.push(state.grid().clone()),
                    _ => {}
                }
                assert_eq!(state.depth(), undoings.len());
            });
            assert_eq!((shown.len(), &shown[..]), (1, answer.solutions()));
        }
        assert!(restarts > 0);
        assert_eq!(jumps > 0, method == Method::Learning);
    }
}
