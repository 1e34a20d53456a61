//! Boards that are asked for a rating, held to what the rater says of them as they stand.

use std::time::Duration;

use csp_puzzles::sudoku::{Layout, Position, Shape, Variant};
use csp_strategies::{Difficulty, Rater};
use csp_templates::{
    Board, Impossible, Request, SeRange, Seen, Source, Stopped, Symmetry, backtrack_range,
};

use Variant::{Classic, Diagonal};

fn range(text: &str) -> SeRange {
    text.parse().unwrap()
}

fn grid(height: usize, width: usize, variant: Variant) -> Request {
    Request::new().layout(Layout::of(Shape::new(height, width).unwrap(), variant))
}

fn fresh() -> Request {
    Request::new().source(Source::Fresh)
}

/// `count` boards in `range`, each checked to be new and to have the rating that it claims.
fn rated(request: Request, range: SeRange, count: usize) -> Vec<Board> {
    let boards: Vec<_> = request.se(range).generate(count).unwrap().map(Result::unwrap).collect();
    assert_eq!(boards.len(), count);
    let mut seen = Seen::new();
    for board in &boards {
        let rating = Rater::new().se(&Position::new(board.puzzle())).unwrap();
        assert!(range.contains(rating.se) && board.se() == Some(&rating), "{board:?}");
        assert!(board.solution().solves(board.puzzle()) && seen.insert(board.puzzle()));
    }
    boards
}

#[test]
fn the_bank_has_every_level() {
    for level in 1..=9 {
        let boards = rated(Request::new(), SeRange::level(level).unwrap(), 1);
        assert_eq!(boards[0].source(), Source::Template);
    }
}

#[test]
fn fresh_boards_reach_narrow_ranges_at_other_sizes_too() {
    for (request, text) in [
        (fresh(), "3.2"),
        (fresh(), "5.0-5.4"),
        (grid(3, 3, Diagonal).source(Source::Fresh), "1.2"),
        (grid(2, 2, Classic), "1.0"),
        (grid(2, 3, Classic), "4.0-"),
        (grid(3, 4, Classic), "2.6-2.8"),
    ] {
        rated(request, range(text), 1);
    }
}

#[test]
fn a_rating_goes_with_the_other_options() {
    let four = range("4.0-4.9");
    for board in rated(fresh().difficulty(Difficulty::Hard), four, 2) {
        assert!(backtrack_range(Difficulty::Hard).contains(&board.backtracks().get()));
    }
    for board in rated(fresh().symmetry(Symmetry::Mirror).clues(32), four, 2) {
        assert!(Symmetry::Mirror.holds(board.puzzle()) && board.clues() == 32);
    }
    assert_eq!(rated(fresh().clues(21), range("2.0-2.9"), 1)[0].clues(), 21);
}

#[test]
fn threads_change_nothing() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| rated(Request::new().seed(3), range("3.0"), 5))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn the_impossible_is_refused() {
    let refusal = |request: Request, text| request.se(range(text)).generate(1).unwrap_err();
    for text in ["1.1", "3.1", "2.1-2.2", "-0.9", "20-"] {
        assert_eq!(refusal(Request::new(), text), Impossible::NoSuchRating(range(text)));
    }
    for (difficulty, text) in Difficulty::ALL.into_iter().zip(["2.4-", "5.5-", "-3.1"]) {
        let expected = Impossible::RatingAgainstDifficulty { asked: range(text), difficulty };
        assert_eq!(refusal(Request::new().difficulty(difficulty), text), expected);
    }
    let full_houses = Impossible::TooEmptyForFullHouses { most: 25, least: 29 };
    assert_eq!(refusal(Request::new(), "1.0"), full_houses);
}

#[test]
fn a_strategy_of_the_se_ladder_is_needed_on_that_ladder() {
    let nishio: csp_strategies::Ladder = "nishio".parse().unwrap();
    let board = fresh().needs(nishio).generate(1).unwrap().next().unwrap().unwrap();
    assert!(Rater::new().se(&Position::new(board.puzzle())).unwrap().se >= "7.5".parse().unwrap());
}

#[test]
fn a_rating_out_of_reach_stops_at_the_time_limit() {
    for request in [fresh(), grid(4, 4, Classic)] {
        let request = request.se(range("12-")).time_limit(Duration::from_millis(100));
        assert_eq!(Vec::from_iter(request.generate(1).unwrap()), [Err(Stopped::OutOfTime)]);
    }
}
