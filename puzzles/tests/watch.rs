//! A watcher's picture of a search is true to the engine's own account of it.

use csp::{Method, Options, Pruning};
use csp_puzzles::sudoku::{ReadOptions, SearchEvent, Solver};

#[test]
fn the_state_shows_each_solution_and_counts_as_the_engine_does() {
    use Pruning::{Ac3, AcFc, ForwardChecking, Full};
    let prunings = [Pruning::None, ForwardChecking, AcFc, Ac3, Full];
    let searches = prunings.map(|pruning| Options::new().pruning(pruning));
    let puzzles = "1.....2..3.....4\n1..............1\n4.......36..3..5....4..1..24.......5\n\
        .7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5.";
    for record in ReadOptions::new().read(puzzles.as_bytes()) {
        let puzzle = record.unwrap().puzzle.unwrap().grid;
        let local = Options::new().method(Method::MinConflicts).node_limit(2000);
        for (number, options) in searches.iter().chain([&local]).enumerate() {
            let solver = Solver::new().max_solutions(50).keep(50).engine(options.clone());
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
