//! The search, event by event.

use serde_json::{Value, json};

use crate::{PUZZLE, SOLUTION, cells, game, index, post};

fn page(query: &str) -> Value {
    post(&format!("game/search?{query}"), &game(PUZZLE)).json()
}

#[test]
fn pages_join_up_and_their_changes_lead_to_the_solution() {
    for search in
        ["pruning=forward-checking&ordering=mrv", "pruning=ac3&ordering=none", "method=learning"]
    {
        let whole = page(search);
        assert_eq!(whole["status"], "solved");
        let (mut events, mut grid) = (Vec::new(), json!(cells(PUZZLE)));
        loop {
            let part = page(&format!("{search}&limit=23&skip={}", events.len()));
            events.extend(part["events"].as_array().unwrap().iter().cloned());
            if part["status"] != "more" {
                break;
            }
        }
        for change in events.iter().flat_map(|event| event["changes"].as_array().unwrap()) {
            grid[index(&change["position"])] = change["value"].clone();
        }
        let end = page(&format!("{search}&skip=1000000"));
        for count in ["nodes", "backtracks", "depth"] {
            assert_eq!(end[count], events.last().unwrap()[count]);
        }
        assert_eq!((json!(events), grid), (whole["events"].clone(), json!(cells(SOLUTION))));
    }
}

#[test]
fn skipping_everything_leaves_the_backtrack_count_of_the_rating() {
    let end = page("pruning=forward-checking&ordering=mrv&skip=1000000000000000");
    assert_eq!((&end["events"], &end["backtracks"]), (&json!([]), &json!(33)));
    assert_eq!(end["grid"], json!(cells(SOLUTION)));
}

#[test]
fn a_search_can_fail_or_be_refused() {
    for line in ["11..............", "12....3.......4."] {
        assert_eq!(post("game/search", &game(line)).json()["status"], "unsolvable");
    }
    post("game/search?limit=5001", &game(PUZZLE)).fails(400, "1 to 5000");
    post("game/search?pruning=ac4", &game(PUZZLE)).fails(400, "ac3 or full");
}
