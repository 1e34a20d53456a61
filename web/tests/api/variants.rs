//! What a page needs in order to show a variant, and to follow its play.

use serde_json::{Value, json};

use crate::{PUZZLE, game, post, upload};

/// An empty 9x9 with these clues.
fn variant(clues: Value) -> Value {
    json!({"box": [3, 3], "rules": {"side": 9, "clues": clues}, "givens": vec![0; 81]})
}

#[test]
fn a_layout_has_the_houses_the_peers_and_the_drawings() {
    let classic = post("game/layout", &game(PUZZLE)).json();
    assert_eq!(classic["houses"].as_array().unwrap().len(), 27);
    let first_box = json!([[[5.0, 5.0], [295.0, 5.0], [295.0, 295.0], [5.0, 295.0]]]);
    assert_eq!(classic["houses"][18]["border"], first_box);
    assert_eq!((&classic["houses"][18]["type"], &classic["under"]), (&json!("box"), &json!([])));

    let clues = json!([
        {"kind": "antiknight"},
        {"kind": "odd", "cells": [[8, 8]]},
        {"kind": "killercage", "cells": [[0, 2], [0, 3], [1, 3]], "value": 17},
    ]);
    let layout = post("game/layout", &variant(clues)).json();
    let peers = layout["peers"][2].as_array().unwrap();
    assert!(peers.contains(&json!(12)) && peers.contains(&json!(13)) && peers.len() == 23);
    assert_eq!(layout["allowed"][80], json!([1, 3, 5, 7, 9]));
    assert_eq!(layout["over"][0]["text"], "17");
    assert_eq!(layout["descriptions"][3], "Killer cage of 17 at r1c3, cell 2 of 3.");
    assert_eq!(layout["key"].as_array().unwrap().len(), 4);
}

#[test]
fn a_cage_lists_just_the_sets_that_can_fill_it() {
    let cage = json!({"kind": "killercage", "cells": [[0, 0], [0, 1], [1, 0]]});
    let mut entries = vec![0; 81];
    (entries[5], entries[6], entries[27], entries[28]) = (9, 8, 1, 2);
    for (own, total) in [0, 4].into_iter().flat_map(|own| (5..26).map(move |total| (own, total))) {
        let mut game = variant(json!([cage]));
        entries[1] = own;
        (game["entries"], game["rules"]["clues"][0]["value"]) = (json!(entries), json!(total));
        let seconds = if own == 0 { vec![1, 3, 4, 5, 6, 7] } else { vec![own] };
        let mut sets = Vec::new();
        for (first, &second) in (2..8).flat_map(|it| seconds.iter().map(move |next| (it, next))) {
            let mut set = [first, second, total - first - second];
            let is_open = (2..10).contains(&set[2]);
            set.sort_unstable();
            sets.extend((is_open && set[0] < set[1] && set[1] < set[2]).then_some(set));
        }
        sets.sort_unstable();
        sets.dedup();
        assert_eq!(post("game/progress", &game).json()["cages"][0]["combinations"], json!(sets));
    }
}

#[test]
fn progress_names_a_broken_clue_and_leaves_repeats_to_the_peers() {
    let mut game = variant(json!([
        {"kind": "diagonal-"},
        {"kind": "thermometer", "cells": [[0, 0], [0, 1], [0, 2]]},
    ]));
    let mut entries = vec![0; 81];
    (entries[0], entries[1], entries[2], entries[80]) = (2, 5, 4, 2);
    game["entries"] = json!(entries);
    let broken = json!([{"clue": "thermometer from r1c1 to r1c3", "cells": [[0, 1], [0, 2]]}]);
    let expected = json!({"solved": false, "broken": broken, "cages": []});
    assert_eq!(post("game/progress", &game).json(), expected);
}

#[test]
fn corner_notes_come_back_from_each_format_that_does_not_refuse_them() {
    let mut game = game(PUZZLE);
    game["corners"] = json!(vec![[0; 0]; 81]);
    game["corners"][0] = json!([1, 5]);
    for format in ["saved-json", "json", "link", "fpuzzles"] {
        let file = post(&format!("game/convert?format={format}"), &game).body;
        assert_eq!(upload("game/read", file).json()["records"][0]["game"], game, "{format}");
    }
    for format in ["bin", "line", "hodoku", "opensudoku", "candidates"] {
        post(&format!("game/convert?format={format}"), &game).fails(409, "corner notes");
    }
}
