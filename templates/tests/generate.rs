//! Generated boards, held to the plain definitions of what was asked.

use std::collections::HashSet;
use std::time::Duration;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Backtracks, Grid, Layout, Position, Shape, Solver, Status, Variant};
use csp_strategies::Difficulty::{self, Easy, Hard, Medium};
use csp_strategies::{Explainer, Ladder, Rater};
use csp_templates::{
    Bank, Board, Impossible, Request, Source, Stopped, Symmetry, Transform, canonical,
};

use Variant::{Classic, Diagonal};

fn fresh(height: usize, width: usize, variant: Variant) -> Request {
    let layout = Layout::of(Shape::new(height, width).unwrap(), variant);
    Request::new().layout(layout).source(Source::Fresh)
}

fn nine() -> Request {
    fresh(3, 3, Classic)
}

fn ladder(names: &str) -> Ladder {
    names.parse().unwrap()
}

/// `count` boards, each checked to have its solution and no other.
fn proper(request: &Request, count: usize) -> Vec<Board> {
    let boards: Vec<Board> = request.generate(count).unwrap().map(Result::unwrap).collect();
    assert_eq!(boards.len(), count);
    for board in &boards {
        assert_eq!(Solver::new().solve(board.puzzle()).solutions(), [board.solution().clone()]);
    }
    boards
}

fn assert_is(difficulty: Difficulty, board: &Board) {
    let backtracks = Backtracks::of(board.puzzle(), Backtracks::CAP);
    let is_in_range = match difficulty {
        Easy => backtracks.get() == 0,
        Medium => (1..50).contains(&backtracks.get()),
        Hard => backtracks.get() > 100,
    };
    assert!(is_in_range && board.backtracks() == backtracks, "{board:?}");
    assert_eq!([Difficulty::of(board.puzzle()), board.difficulty()], [difficulty; 2]);
}

fn has_spare_clue(puzzle: &Grid) -> bool {
    puzzle.filled().any(|(cell, _)| {
        let mut lesser = puzzle.clone();
        lesser.set(cell, None);
        Solver::new().solve(&lesser).status() != Status::Multiple
    })
}

fn kinds(boards: &[Board]) -> usize {
    HashSet::<Grid>::from_iter(boards.iter().map(|it| canonical(it.puzzle()).grid().clone())).len()
}

#[test]
fn every_size_reaches_every_difficulty() {
    for (height, width, count) in [(2, 3, 2), (2, 4, 2), (3, 3, 10), (4, 3, 1), (4, 4, 1)] {
        for variant in [Classic, Diagonal] {
            for difficulty in Difficulty::ALL {
                for board in proper(&fresh(height, width, variant).difficulty(difficulty), count) {
                    assert_is(difficulty, &board);
                    assert!(board.clues() * 100 <= board.puzzle().values().len() * 65);
                }
            }
        }
    }
    assert_is(Hard, &proper(&fresh(5, 5, Classic).difficulty(Hard), 1)[0]);
}

#[test]
fn a_seed_fixes_the_boards_at_any_thread_count_and_length() {
    let auto = nine().source(Source::Auto).difficulty(Medium);
    for (request, count) in [(auto, 40), (nine().difficulty(Hard), 100), (fresh(2, 4, Diagonal), 9)]
    {
        let on = |threads, request: &Request, count| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| proper(request, count))
        };
        let alone = on(1, &request, count);
        assert_eq!(on(3, &request, count), alone);
        assert_eq!(on(2, &request, 5), alone[..5]);
        assert_ne!(on(1, &request.seed(1), 1), alone[..1]);
    }
}

fn minutes(puzzle: &Grid) -> f64 {
    Rater::new().minutes(&Position::new(puzzle)).unwrap().into()
}

#[test]
fn the_difficulties_are_apart_in_minutes() {
    for (difficulty, times) in [(Easy, 0.0..=5.0), (Medium, 6.0..=15.0), (Hard, 18.0..=f64::MAX)] {
        let lone = |seed| proper(&Request::new().difficulty(difficulty).seed(seed), 1);
        let runs = [(nine(), 20), (fresh(3, 3, Diagonal), 1)]
            .map(|(request, count)| proper(&request.difficulty(difficulty), count));
        for board in runs.into_iter().chain((0..5).map(lone)).flatten() {
            assert_is(difficulty, &board);
            assert!(times.contains(&minutes(board.puzzle())), "{board:?}");
        }
    }
}

#[test]
fn an_easy_puzzle_has_clues_enough_for_a_beginner() {
    for (height, width, clues) in [(2, 2, 8), (2, 3, 18), (3, 3, 36), (4, 4, 128)] {
        let request = fresh(height, width, Classic).difficulty(Easy);
        let lone = request.clone().source(Source::Auto).symmetry(Symmetry::Rotational);
        for board in proper(&request, 3).into_iter().chain(proper(&lone, 1)) {
            assert_is(Easy, &board);
            assert!((clues..clues + 2).contains(&board.clues()), "{board:?}");
        }
    }
}

#[test]
fn medium_reaches_from_singles_to_subsets() {
    let se = |board: &Board| Rater::new().se(&Position::new(board.puzzle())).unwrap().se.tenths();
    let ratings = Vec::from_iter(proper(&nine().difficulty(Medium), 50).iter().map(se));
    for tenths in [12..=15, 26..=28, 30..=40] {
        assert!(ratings.iter().filter(|se| tenths.contains(*se)).count() >= 3, "{ratings:?}");
    }
}

#[test]
fn a_time_goes_with_every_other_option() {
    for (request, least, most) in [
        (nine(), 2.5, 3.0),
        (nine(), 60.0, 90.0),
        (nine().source(Source::Auto), 5.0, 8.0),
        (nine().source(Source::Template), 5.0, 8.0),
        (nine().difficulty(Easy), 8.0, 12.0),
        (nine().difficulty(Medium), 4.0, 5.0),
        (nine().difficulty(Hard).symmetry(Symmetry::Rotational), 8.0, 12.0),
        (nine().minimal(), 5.0, 8.0),
        (nine().clues(32), 5.0, 8.0),
        (nine().needs(ladder("naked_pair")), 5.0, 9.0),
        (nine().se("4.2".parse().unwrap()), 8.0, 12.0),
        (fresh(3, 3, Diagonal), 5.0, 8.0),
        (fresh(2, 2, Classic), 0.4, 0.5),
        (fresh(2, 3, Classic), 3.0, 4.0),
        (fresh(3, 4, Classic), 8.0, 10.0),
    ] {
        let request = request.minutes(format!("{least}-{most}").parse().unwrap());
        let board = &proper(&request, 1)[0];
        assert!((least..=most).contains(&minutes(board.puzzle())), "{request:?}");
    }
    let hasty = nine().minutes("-1".parse().unwrap()).generate(1);
    assert!(matches!(hasty, Err(Impossible::TooQuick { .. })));
}

#[test]
fn a_transform_keeps_the_minutes() {
    let mut random = Random::new(1, 0);
    for board in [nine(), fresh(2, 3, Classic)].iter().flat_map(|request| proper(request, 40)) {
        let transform = Transform::random(board.puzzle().layout(), &mut random);
        let ratio = minutes(&transform.apply(board.puzzle())) / f64::from(board.minutes());
        let slack = if board.difficulty() == Hard { 0.2 } else { 0.0 };
        assert!((ratio - 1.0).abs() <= slack, "{ratio}: {board:?}");
    }
}

#[test]
fn the_daily_puzzle_never_changes() {
    let daily = |day| proper(&Request::daily(2026, 3, day), 1).remove(0);
    let digits: String = daily(1).puzzle().values().iter().map(u8::to_string).collect();
    assert_eq!(
        digits,
        "810000000000500000003800000500701403000000091000002070006003004040065008007400302"
    );
    assert_ne!(daily(1), daily(2));
}

#[test]
fn every_symmetry_holds() {
    for symmetry in [
        Symmetry::Rotational,
        Symmetry::QuarterTurn,
        Symmetry::Mirror,
        Symmetry::Flip,
        Symmetry::Diagonal,
        Symmetry::AntiDiagonal,
        Symmetry::Dihedral,
    ] {
        for request in [nine().difficulty(Hard), fresh(2, 4, Diagonal), fresh(2, 2, Classic)] {
            let boards = proper(&request.symmetry(symmetry), 2);
            assert!(boards.iter().all(|board| symmetry.holds(board.puzzle())), "{symmetry:?}");
        }
    }
}

#[test]
fn a_minimal_puzzle_has_no_spare_clue() {
    let symmetric = nine().symmetry(Symmetry::Rotational);
    let auto = nine().source(Source::Auto);
    for request in
        [auto, symmetric, nine().difficulty(Easy), fresh(2, 4, Diagonal).difficulty(Medium)]
    {
        assert!(!proper(&request.minimal(), 3).iter().any(|board| has_spare_clue(board.puzzle())));
    }
}

#[test]
fn a_clue_count_is_met_in_every_difficulty() {
    for (request, clues) in [(nine(), 33), (fresh(3, 3, Diagonal), 25), (fresh(3, 4, Classic), 60)]
    {
        for difficulty in Difficulty::ALL {
            let request = request.clone().symmetry(Symmetry::Rotational);
            let board = &proper(&request.difficulty(difficulty).clues(clues), 1)[0];
            assert_eq!(board.puzzle().filled().count(), clues);
            assert_is(difficulty, board);
        }
    }
}

#[test]
fn a_needed_strategy_is_in_the_explanation() {
    for name in ["full_house", "hidden_single_row", "naked_pair", "x_wing_row"] {
        for board in proper(&nine().needs(ladder(name)), 2) {
            let mut steps = Explainer::new().steps(&Position::new(board.puzzle())).unwrap();
            assert!(steps.any(|step| step.unwrap().strategy().name() == name));
        }
    }
}

#[test]
fn a_medium_puzzle_can_need_a_locked_pair() {
    assert_is(Medium, &proper(&nine().difficulty(Medium).needs(ladder("locked_pair")), 1)[0]);
}

#[test]
fn runs_with_different_seeds_share_no_puzzle() {
    let level = csp_templates::SeRange::level(2).unwrap();
    let grid = |size, variant| fresh(size, size, variant).source(Source::Auto);
    for (request, count) in [
        (Request::new(), 100),
        (Request::new().difficulty(Easy), 40),
        (Request::new().se(level), 30),
        (grid(3, Diagonal), 60),
        (grid(4, Classic).difficulty(Easy), 15),
    ] {
        let runs = [1, 2].map(|seed| proper(&request.clone().seed(seed), count));
        assert_eq!(kinds(&runs.concat()), 2 * count, "{request:?}");
        assert!(!request.generate(count).unwrap().may_repeat_other_runs());
    }
    assert_eq!(proper(&Request::new(), 1)[0].source(), Source::Template);
    assert!(grid(2, Classic).generate(5).unwrap().may_repeat_other_runs());
}

#[test]
fn auto_uses_each_template_of_a_given_bank_once_and_then_goes_fresh() {
    let mut text = String::new();
    for board in proper(&nine().difficulty(Hard).seed(5), 3) {
        text.extend(board.puzzle().values().iter().map(u8::to_string).chain(["\n".into()]));
    }
    let bank = Bank::read(text.as_bytes(), Default::default()).unwrap();
    // With this seed, the first fresh boards are the templates over again.
    let request = Request::new().difficulty(Hard).seed(5).bank(bank);
    let boards = proper(&request, 6);
    let sources: Vec<Source> = boards.iter().map(Board::source).collect();
    assert_eq!(sources, [[Source::Template; 3], [Source::Fresh; 3]].concat());
    assert_eq!(kinds(&boards), 6);
    boards.iter().for_each(|board| assert_is(Hard, board));

    let request = request.source(Source::Template);
    assert_eq!(request.generate(4).unwrap_err(), Impossible::TooFewTemplates(3));
    let mut lacking = request.needs(ladder("jellyfish_row")).generate(1).unwrap();
    assert_eq!(lacking.next(), Some(Err(Stopped::OutOfTemplates)));
}

#[test]
fn all_4x4_puzzles_can_be_had_and_no_more() {
    for (request, all) in
        [(fresh(2, 2, Classic).minimal(), 36), (fresh(2, 2, Classic).clues(4), 13)]
    {
        for request in [request.clone(), request.source(Source::Auto)] {
            assert_eq!(kinds(&proper(&request, all)), all);
            assert_eq!(request.generate(all + 1).unwrap_err(), Impossible::TooFewPuzzles(all));
        }
    }
}

#[test]
fn a_4x4_is_given_the_hardest_difficulty_there_is() {
    for (variant, hardest) in [(Classic, Easy), (Diagonal, Medium)] {
        let request = fresh(2, 2, variant);
        let Err(Impossible::TooFewPuzzles(all)) = request.generate(usize::MAX) else { panic!() };
        let every = request.generate(all).unwrap().map(|board| board.unwrap().difficulty());
        assert_eq!(every.max(), Some(hardest));

        let mut boards = request.difficulty(Hard).generate(1).unwrap();
        assert_eq!(boards.substitute(), Some(hardest));
        assert_is(hardest, &boards.next().unwrap().unwrap());
    }
    assert_eq!(nine().difficulty(Hard).generate(1).unwrap().substitute(), None);
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    let refusals = [
        (nine().clues(16), "a 9x9 puzzle needs at least 17 clues to have one solution"),
        (nine().clues(usize::MAX), "a generated 9x9 puzzle has at most 52 clues"),
        (
            fresh(4, 4, Classic).clues(101).symmetry(Symmetry::Rotational),
            "no pattern of 101 clues has that symmetry",
        ),
        (
            nine().difficulty(Medium).needs(ladder("fish")),
            "a puzzle that needs that strategy is at least hard, so it cannot be medium",
        ),
        (
            nine().needs(ladder("hidden_single_diagonal")),
            "only a diagonal puzzle can need that strategy",
        ),
        (
            fresh(5, 5, Classic).minimal(),
            "minimal puzzles are made up to 16x16, as the proofs take too long at 25x25",
        ),
        (fresh(2, 2, Classic).minimal().clues(7), "there is no puzzle of that kind"),
        (fresh(2, 2, Classic).needs(ladder("fish")), "there is no puzzle of that kind"),
        (
            fresh(2, 2, Diagonal).difficulty(Medium),
            "there is only one puzzle of that kind, counting equivalent ones once",
        ),
    ];
    for (request, reason) in refusals {
        assert_eq!(request.generate(2).unwrap_err().to_string(), reason);
    }
}

#[test]
fn a_hopeless_request_stops() {
    let run = |request: Request| Vec::from_iter(request.generate(2).unwrap());
    assert_eq!(run(fresh(5, 5, Classic).difficulty(Easy).clues(30)), [Err(Stopped::Fruitless)]);
    let largest = fresh(8, 8, Classic).difficulty(Hard);
    assert_eq!(run(largest.time_limit(Duration::from_millis(10))), [Err(Stopped::OutOfTime)]);
    // Out of time, it is not known that there are none.
    let tiny = fresh(2, 2, Diagonal).needs(ladder("naked_quad"));
    assert_eq!(run(tiny.time_limit(Duration::from_millis(1))), [Err(Stopped::OutOfTime)]);
}
