//! Making, reading, judging, saving and printing games.

use csp_puzzles::sudoku::{Solver, Status, Variant};
use csp_templates::Request;
use serde_json::{Value, json};

use crate::{PUZZLE, SOLUTION, cells, game, get, grid, post, upload};

/// The sample, with a right entry at r1c1, a wrong one at r1c3, and the true 8 struck from r2c1.
fn played() -> Value {
    let mut played = game(PUZZLE);
    played["entries"] = json!(cells(&format!("{:.<81}", "3.1")));
    played["candidates"] = (0..81).map(|cell| (cell == 9).then(|| json!([5]))).collect();
    played
}

#[test]
fn a_new_game_is_the_generators() {
    let givens = |query| get(&format!("game/new?{query}")).json()["game"]["givens"].take();
    let first = |request: Request| request.generate(1).unwrap().next().unwrap().unwrap();
    assert_eq!(givens("seed=7"), json!(first(Request::new().seed(7)).puzzle().values()));
    assert_eq!(
        givens("daily=2026-03-01"),
        json!(first(Request::daily(2026, 3, 1)).puzzle().values())
    );
    let diagonal = grid(&givens("variant=diagonal&difficulty=medium"), Variant::Diagonal);
    assert_eq!(Solver::new().solve(&diagonal).status(), Status::Unique);

    assert_eq!(get("game/new?size=2&difficulty=hard").json()["difficulty"], "easy");
    assert_eq!(
        post("game/rate", &get("game/new?level=4&seed=1").json()["game"]).json()["level"],
        4
    );
    let steps = post("game/explain", &get("game/new?needs=xy_wing&seed=1").json()["game"]).json();
    assert!(steps.to_string().contains(r#""type":"xy_wing""#));
}

#[test]
fn a_wish_that_cannot_be_met_says_why() {
    for (query, status, said) in [
        ("daily=2026-02-30", 400, "no such day"),
        ("daily=2026-02-03T10:00", 400, "YYYY-MM-DD"),
        ("daily=2026-02-03&seed=1", 400, "no seed"),
        ("daily=2026-02-03&source=fresh", 400, "no source"),
        ("level=10", 400, "1 to 9"),
        ("needs=xwing", 400, "x_wing"),
        ("dificulty=hard", 400, "unknown field `dificulty`"),
        ("difficulty=easy&level=7", 422, "none is rated"),
    ] {
        get(&format!("game/new?{query}")).fails(status, said);
    }
}

#[test]
fn each_record_is_a_game_or_an_error() {
    let read = upload("game/read", format!("{PUZZLE}\n{}<\n", &PUZZLE[1..])).json();
    assert_eq!(read["records"][0], json!({"line": 1, "game": game(PUZZLE)}));
    assert!(read["records"][1]["line"] == 2 && read["records"][1]["error"].is_string());
    assert_eq!(read["more"], false);

    let many = upload("game/read?variant=diagonal", format!("{PUZZLE}\n").repeat(101)).json();
    assert!(many["more"] == true && many["records"][99]["game"]["variant"] == "diagonal");
    assert!(many["records"][100].is_null());
    let large = upload("game/read", ".".repeat(36 * 36)).json();
    assert!(large["records"][0]["error"].as_str().unwrap().contains("25x25"));
    upload("game/read", "\n").fails(400, "no puzzle");
}

#[test]
fn a_saved_game_comes_back_whole() {
    let reread = |format: &str, game: &Value| {
        let file = post(&format!("game/convert?format={format}"), game).body;
        upload("game/read", file).json()["records"][0]["game"].take()
    };
    let mut whole = played();
    whole["candidates"] = post("game/candidates", &whole).json()["candidates"].take();
    assert_eq!((&whole["candidates"][9], &whole["candidates"][0]), (&json!([5]), &json!([])));
    assert_eq!(reread("saved-json", &played()), whole);
    for format in ["bin", "zst", "line"] {
        assert_eq!(reread(format, &game(PUZZLE)), game(PUZZLE));
    }
    post("game/convert?format=bin", &played()).fails(409, "which digits were given");
    assert_eq!(reread("bin&lossy=true", &played())["givens"][2], 1);
    post("game/convert?format=zst", &game("1...............")).fails(400, "4x4");
    post("game/convert?format=doc", &played()).fails(400, "saved-json");
}

#[test]
fn a_check_finds_the_solution_and_the_mistakes() {
    let verdict = post("game/check", &played()).json();
    assert_eq!(
        (&verdict["status"], &verdict["solution"]),
        (&json!("unique"), &json!(cells(SOLUTION)))
    );
    assert_eq!(
        (&verdict["wrong_entries"], &verdict["wrong_candidates"]),
        (&json!([[0, 2]]), &json!([[1, 0]]))
    );
    assert_eq!(post("game/check", &game("1...............")).json()["status"], "multiple");

    let clash = post("game/check", &game(&format!("{:.<256}", "C.C"))).json();
    assert_eq!(clash["status"], "unsolvable");
    assert_eq!(clash["detail"], "The clues clash: C is at both r1c1 and r1c3, in row 1.");
}

#[test]
fn a_rating_has_every_scale() {
    let rating = post("game/rate", &game(PUZZLE)).json();
    let fields = ["difficulty", "backtracks", "score", "hardest", "se", "level"];
    assert_eq!(json!(fields.map(|it| &rating[it])), json!(["hard", 33, 784, "skyscraper", 4.0, 4]));
    post("game/rate", &game("1...............")).fails(422, "More than one solution");
}

#[test]
fn a_game_that_makes_no_sense_is_refused_by_place() {
    for (field, value, said) in [
        ("box", json!([6, 6]), "36x36 grid is too large"),
        ("box", json!([1, 9]), "at least 2"),
        ("box", json!([u64::MAX, u64::MAX]), "largest grid"),
        ("givens", json!([1, 2]), "2 givens, but a 9x9 grid has 81"),
        ("entries", json!(cells(&format!("{:.<81}", ".1"))), "r1c2 covers a given"),
        ("candidates", json!(vec![[10]; 81]), "candidates[0]"),
        ("variant", json!("killer"), "classic or diagonal"),
        ("entires", json!([]), "unknown field"),
    ] {
        let mut wrong = game(PUZZLE);
        wrong[field] = value;
        post("game/check", &wrong).fails(400, said);
    }
}

#[test]
fn games_print_unless_one_is_improper() {
    let pdf = post("game/print?title=Tea&paper=letter", &json!([game(PUZZLE), played()]));
    assert!(pdf.body.starts_with(b"%PDF") && pdf.head.contains("application/pdf"));
    let svg = post("game/print?format=svg&title=%3Cb%3E", &json!([game(PUZZLE)])).body;
    assert!(String::from_utf8(svg).unwrap().contains("&lt;b&gt;"));
    post("game/print", &json!([game(PUZZLE), game("1...............")])).fails(422, "Puzzle 2");
    post("game/print", &json!([])).fails(400, "1 to 100");
}

#[test]
fn an_improper_puzzle_or_a_draft_is_printed_with_a_true_label_and_no_answer() {
    let mut draft = game("1...............");
    draft["draft"] = true.into();
    let games = json!([game("1..............."), game("11.............."), draft, game(PUZZLE)]);
    let svg = post("game/print?format=svg&improper=true", &games).body;
    let svg = String::from_utf8(svg).unwrap();
    let (puzzles, answers) = svg.split_once(">Answers<").unwrap();
    let labels = ["Several solutions", "No solution", "Draft", "Hard"];
    assert!(labels.map(|label| puzzles.find(label).unwrap()).is_sorted());
    // The one answer has its puzzle's number and 81 digits, and the page has a number too.
    let texts = Vec::from_iter(answers.split("<text").skip(1));
    assert!(texts.len() == 83 && texts[0].contains(">4<"), "{answers}");
    assert_eq!(post("game/print", &json!([draft])).status, 200);
}

#[test]
fn complete_candidates_are_taken_as_they_are() {
    let mut sparse = game("1...............");
    sparse["candidates"] =
        (0..16).map(|cell| json!(if cell == 1 { vec![1] } else { vec![] })).collect();
    let reread = |game: &Value| {
        let file = post("game/convert?format=saved-json", game).body;
        upload("game/read", file).json()["records"][0]["game"].take()
    };
    assert_eq!(reread(&sparse)["notes"], sparse["candidates"]);
    sparse["complete"] = true.into();
    assert_eq!(reread(&sparse), sparse);
}
