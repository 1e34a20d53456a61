//! Hints and explanations.

use serde_json::{Value, json};

use crate::{PUZZLE, SOLUTION, cells, game, get, index, post};

#[test]
fn a_hint_has_a_nudge_and_a_step() {
    let hint = post("game/hint", &game(PUZZLE)).json();
    assert_eq!(
        hint["nudge"],
        json!({"houses": [{"type": "box", "index": 1}], "sentence": "Look at box 2."})
    );
    assert_eq!(
        (&hint["deductions"][0]["position"], &hint["deductions"][0]["value"]),
        (&json!([1, 3]), &json!(7))
    );
    assert_eq!(hint["candidates"][12], json!([7]));
    assert_eq!(post("game/hint?ladder=se", &game(PUZZLE)).json()["deductions"][0]["se"], 1.2);
    assert_eq!(post("game/hint?strategies=bug", &game(PUZZLE)).json(), json!({"status": "stuck"}));
    assert_eq!(post("game/hint", &game(SOLUTION)).json(), json!({"status": "solved"}));
}

#[test]
fn a_mistake_comes_before_any_step() {
    let mut played = game(PUZZLE);
    played["entries"] = json!(cells(&format!("{:.<81}", "1")));
    let mistake =
        json!({"type": "entry", "position": [0, 0], "sentence": "The 1 entered at r1c1 is wrong."});
    for route in ["game/hint", "game/explain"] {
        assert_eq!(post(route, &played).json(), json!({"status": "mistake", "mistake": mistake}));
        post(route, &game("................")).fails(422, "several solutions");
    }
}

#[test]
fn replaying_an_explanation_strikes_each_candidate_once_and_solves() {
    let walk = post("game/explain", &game(PUZZLE)).json();
    let listed = get("strategies").json()["strategies"].take();
    let mut marks: Vec<Vec<Value>> = serde_json::from_value(walk["candidates"].clone()).unwrap();
    let steps = walk["steps"].as_array().unwrap();
    for step in steps {
        let kind = &step["deductions"][0]["type"];
        assert!(listed.as_array().unwrap().iter().any(|strategy| strategy["name"] == *kind));
        for struck in step["struck"].as_array().unwrap() {
            for digit in struck[1].as_array().unwrap() {
                let left = &mut marks[index(&struck[0])];
                left.remove(left.iter().position(|it| it == digit).unwrap());
            }
        }
    }
    assert!(walk["status"] == "solved" && marks.iter().all(Vec::is_empty));
    assert_eq!(steps.last().unwrap()["grid_state"], json!(cells(SOLUTION)));
}
