//! The three routes of existing clients.

use csp_puzzles::sudoku::{Grid, Solver, Status, Variant};
use csp_strategies::Difficulty;
use serde_json::{Value, json};

use crate::{get, grid, post, upload};

fn values(board: &Value) -> Grid {
    let count = board["values"].as_object().unwrap().len();
    grid(
        &(0..count).map(|cell| board["values"][cell.to_string()].clone()).collect(),
        Variant::Classic,
    )
}

fn keys(object: &Value) -> Vec<&String> {
    object.as_object().unwrap().keys().collect()
}

#[test]
fn health_is_ok() {
    assert_eq!(get("health").json(), json!({"status": "ok"}));
}

#[test]
fn a_random_board_is_as_hard_as_asked_and_can_be_solved() {
    use Difficulty::{Easy, Hard, Medium};
    for (size, name, difficulty) in [
        (2, "HARD", Easy),
        (3, "hard", Hard),
        (3, "Easy", Easy),
        (4, "MEDIUM", Medium),
        (5, "easy", Easy),
    ] {
        let board = get(&format!("board/random/{size}/{name}")).json();
        assert!(keys(&board) == ["size", "values"] && board["size"] == size);
        let puzzle = values(&board);
        assert_eq!(Solver::new().solve(&puzzle).status(), Status::Unique);
        assert_eq!(Difficulty::of(&puzzle), difficulty);

        let answer = post("board/solve", &board).json();
        assert!(keys(&answer) == ["solved", "values"] && answer["solved"] == true);
        assert!(values(&answer).solves(&puzzle));
    }
    assert_ne!(get("board/random/3/hard").json(), get("board/random/3/hard").json());
}

#[test]
fn cells_may_be_left_out_and_several_solutions_are_no_error() {
    let answer = post("board/solve", &json!({"values": {"15": 2}, "size": 2, "extra": 1})).json();
    assert!(values(&answer).clash().is_none() && !values(&answer).values().contains(&0));
    assert_eq!(answer["values"]["15"], 2);
}

#[test]
fn clashing_givens_are_echoed() {
    let sent = json!({"0": 5, "1": 5, "7": 0});
    let answer = post("board/solve", &json!({"values": sent, "size": 3})).json();
    assert_eq!(answer, json!({"solved": false, "values": sent}));
}

#[test]
fn what_cannot_be_served_is_a_400_that_says_why() {
    for size in ["1", "6", "99", "-3", "nine"] {
        get(&format!("board/random/{size}/easy")).fails(400, "box sizes are 2 to 5");
    }
    get("board/random/3/fiendish").fails(400, "easy, medium or hard");
    for (values, said) in [
        (json!({"0": 1, "1": 2, "6": 3, "14": 4}), "no solution"),
        (json!({"5": 5}), "values[5], which is r2c2, is not from 0 to 4"),
        (json!({"5": -1}), "not from 0 to 4"),
        (json!({"5": 257}), "not from 0 to 4"),
        (json!({"5": 1.5}), "values.5"),
        (json!({"16": 1}), "no cell 16"),
        (json!({"r1c1": 1}), "not valid"),
    ] {
        post("board/solve", &json!({"values": values, "size": 2})).fails(400, said);
    }
    post("board/solve", &json!({"values": {}})).fails(400, "missing field `size`");
    upload("board/solve", "{\n]").fails(400, "line 2 column 1");
}
