//! A watcher's picture of a search is true to the engine's own account of it.

use csp::{Event, Method, Model, Options, Ordering, Pruning, Relation, Restarts, all_different};
use csp_puzzles::sudoku::{Alphabet, Digit, Grid, ReadOptions, SearchEvent, SearchState, Solver};

/// The values left to each cell.
type Domains = Vec<Vec<i64>>;

/// The engine's domains after each event that is no pruning, from a search that nothing watches but
/// this function. With min-conflicts, they are each assignment that differs from the one before.
fn engine_states(puzzle: &Grid, options: Options) -> Vec<Domains> {
    let side = puzzle.shape().side() as i64;
    let range = |&given| if given == 0 { 1..=side } else { i64::from(given)..=i64::from(given) };
    let mut model = Model::new();
    let cells: Vec<_> = puzzle.values().iter().map(|given| model.int("", range(given))).collect();
    for (_, house) in puzzle.layout().houses() {
        model.add(all_different(house.iter().map(|cell| cells[cell.index()])));
    }
    let mut now: Domains = puzzle.values().iter().map(|given| range(given).collect()).collect();
    let (mut earlier, mut states) = (Vec::new(), Vec::new());
    let observer = |event: Event<'_>| {
        match event {
            Event::Decision(_) => earlier.push(now.clone()),
            Event::Backtrack => now = earlier.pop().unwrap(),
            _ => {}
        }
        if let Event::Decision(step) | Event::Pruning { step, .. } | Event::Move(step) = event {
            let value = step.value(cells[step.position()]).unwrap();
            let domain = &mut now[step.position()];
            match event {
                Event::Move(_) if *domain == [value] => return,
                Event::Move(_) => *domain = vec![value],
                _ => domain.retain(|own| match step.relation() {
                    Relation::Eq => *own == value,
                    Relation::Ne => *own != value,
                    Relation::Le => *own <= value,
                    Relation::Ge => *own >= value,
                }),
            }
        }
        if !matches!(event, Event::Pruning { .. }) {
            states.push(now.clone());
        }
    };
    model.solver(options.solution_limit(2)).observe(observer).solutions().unwrap().for_each(drop);
    states
}

/// What a watcher sees in each cell: its digit, or else its candidates.
fn picture(state: &SearchState) -> Domains {
    let number = |digit: Digit| i64::from(digit.get());
    let seen = |cell| match state.grid().get(cell) {
        Some(digit) => vec![number(digit)],
        None => state.candidates(cell).iter().map(number).collect(),
    };
    state.grid().shape().cells().map(seen).collect()
}

/// Whether a 9×9 or smaller board that was `before` now shows what `sentence` says.
fn bears_out(sentence: &str, before: &[u8], state: &SearchState) -> bool {
    let (grid, words) = (state.grid(), sentence.split(' ').collect::<Vec<_>>());
    let [verb, .., name, relation @ ("=" | "!=" | "<=" | ">="), digit] = words[..] else {
        return grid.values() == before;
    };
    let cell = grid.shape().cells().find(|cell| cell.to_string() == name).unwrap();
    let (digit, shown) = (digit.parse::<u8>().unwrap(), grid.values()[cell.index()]);
    let mut left = state.candidates(cell).iter().map(Digit::get);
    match (verb, relation) {
        ("take", _) => shown == 0 && state.tries().iter().all(|tried| tried.cell != cell),
        ("try", "=") => shown == digit && state.tries().last().unwrap().cell == cell,
        (_, "=") => shown == digit && before[cell.index()] != digit,
        (_, "!=") => shown != digit && left.all(|own| own != digit),
        (_, "<=") => left.all(|own| own <= digit),
        _ => left.all(|own| own >= digit),
    }
}

#[test]
fn after_every_event_the_board_shows_the_sentence_and_the_engine_s_domains() {
    use Method::{Auto, Backtracking, Learning, MinConflicts};
    use Pruning::{Ac3, AcFc, ForwardChecking, Full};
    let puzzles = "12....3.......4.\n4.......36..3..5....4..1..24.......5\n\
        001030800000000003007500090400000607078200000060041030005009300090005020800400000";
    let mut searches = Vec::new();
    for method in [Auto, Backtracking, Learning, MinConflicts] {
        for pruning in [Pruning::None, ForwardChecking, AcFc, Ac3, Full] {
            let options = Options::new().method(method).pruning(pruning).node_limit(150);
            let orderings = [Ordering::None, Ordering::Mrv, Ordering::DomWdeg];
            searches.extend(orderings.map(|ordering| options.clone().ordering(ordering)));
            searches.extend([options.clone().restarts(Restarts::Luby(2)), options]);
        }
    }
    let mut kinds = std::collections::HashSet::new();
    for record in ReadOptions::new().read(puzzles.as_bytes()) {
        let puzzle = record.unwrap().puzzle.unwrap().grid;
        for options in &searches {
            let mut expected = engine_states(&puzzle, options.clone()).into_iter();
            let mut before = puzzle.values().to_vec();
            let solver = Solver::new().solution_limit(2).engine(options.clone());
            solver.watch(&puzzle, |event, state| {
                use SearchEvent::{Backjump, Deduce, Eliminate};
                let sentence = event.describe(Alphabet::default(), puzzle.shape());
                assert!(bears_out(&sentence, &before, state), "{sentence} with {options:?}");
                if !matches!(event, Eliminate(_) | Deduce(_) | Backjump(_)) {
                    assert_eq!(Some(picture(state)), expected.next(), "{sentence}, {options:?}");
                }
                before.copy_from_slice(state.grid().values());
                kinds.insert(std::mem::discriminant(&event));
            });
            assert_eq!(expected.next(), None, "{options:?}");
        }
    }
    assert_eq!(kinds.len(), 11, "every kind of event is met");
}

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
            let unwatched = solver.solve(&puzzle);
            let unwatched = unwatched.solutions();
            // Learning under full pruning simplifies the problem only where nobody watches.
            if number == searches.len() - 1 {
                assert_eq!(shown.len(), unwatched.len());
                assert!(shown.len() == 50 || unwatched.iter().all(|grid| shown.contains(grid)));
            } else {
                assert_eq!(shown, unwatched);
            }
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
