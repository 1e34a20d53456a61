//! Hints and explanations.

use csp_puzzles::sudoku::Variant;
use csp_templates::Seen;
use serde_json::{Value, json};

use crate::{PUZZLE, SOLUTION, cells, game, get, grid, index, post};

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
        post(route, &game("................")).fails(422, "More than one solution");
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

#[test]
fn every_default_technique_has_sound_drills_from_several_puzzles() {
    let listed = get("strategies").json();
    // Drills are on classic and diagonal positions.
    let is_offered = |it: &&serde_json::Value| {
        it["default"] == true && !it["groups"].as_array().unwrap().contains(&json!("variants"))
    };
    let offered = listed["strategies"].as_array().unwrap().iter().filter(is_offered);
    for name in offered.map(|strategy| strategy["name"].as_str().unwrap()) {
        let variant =
            if name.ends_with("_diagonal") { Variant::Diagonal } else { Variant::Classic };
        let mut seen = Seen::new();
        for seed in 0..4 {
            let drill = get(&format!("game/drill?technique={name}&seed={seed}")).json();
            let (puzzle, solution) = (&drill["game"]["givens"], &drill["solution"]);
            assert!(grid(solution, variant).solves(&grid(puzzle, variant)), "{name} {seed}");
            assert!(seen.insert(&grid(puzzle, variant)), "{name} {seed} repeats a puzzle");
            let instances = drill["instances"].as_array().unwrap();
            assert!(!instances.is_empty(), "{name} {seed}");
            for deduction in instances.iter().map(|instance| &instance["deduction"]) {
                assert_eq!(deduction["type"], name);
                if name == "nested_forcing_net" {
                    assert!(deduction["argument"].to_string().contains("Suppose also"), "{seed}");
                }
                let marks = |place| drill["game"]["candidates"][index(place)].as_array().unwrap();
                if deduction["value"].is_number() {
                    assert_eq!(solution[index(&deduction["position"])], deduction["value"]);
                }
                for struck in deduction["eliminations"].as_array().into_iter().flatten() {
                    let digits = struck[1].as_array().unwrap();
                    assert!(digits.iter().all(|digit| marks(&struck[0]).contains(digit)));
                    assert!(!digits.contains(&solution[index(&struck[0])]), "{name} {seed}");
                }
            }
        }
    }
}

#[test]
fn a_drill_is_fixed_by_its_seed_and_needs_a_technique() {
    let drill = |seed| get(&format!("game/drill?technique=x_wing_row&seed={seed}")).json();
    assert_eq!(drill(1), drill(1));
    assert_ne!(drill(1)["game"], drill(7)["game"]);
    let hint = post("game/hint?strategies=x_wing_row", &drill(1)["game"]).json();
    assert_eq!(hint["deductions"][0], drill(1)["instances"][0]["deduction"]);
    get("game/drill?technique=whale").fails(400, "tried by default");
}
