use std::collections::BTreeSet;
use std::io;

use petgraph::graph::{NodeIndex, UnGraph};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use super::*;

fn document(text: &str) -> Document {
    ReadOptions::new().read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The names, then the edges, as in `a|b|c 0-1 1-2`.
fn outline(text: &str) -> String {
    let graph = document(text).graph;
    let names: Vec<_> = graph.node_weights().map(String::as_str).collect();
    let edges = edges(&graph).into_iter().map(|(a, b)| format!(" {a}-{b}"));
    names.join("|") + &edges.collect::<String>()
}

fn edges(graph: &UnGraph<String, ()>) -> BTreeSet<(usize, usize)> {
    let ends = graph.raw_edges().iter().map(|edge| (edge.source().index(), edge.target().index()));
    ends.map(|(a, b)| (a.min(b), a.max(b))).collect()
}

#[test]
fn dimacs_keeps_isolated_vertices() {
    for text in [
        "c a path\np edge 4 2\ne 1 2\ne 3 2\n",
        "\u{feff}comment\r\n\r\n P  col\t4 4 \r\ne 1 2\r\ne 2 1\r\nc\r\ne 2 3 # last\r\ne 3 2",
        "p edges 4 2\rn 1 7\re 1 2\re 2 3\r",
    ] {
        assert_eq!((&*outline(text), document(text).warnings), ("1|2|3|4 0-1 1-2", vec![]));
    }
}

#[test]
fn edge_lists_take_any_one_separator() {
    for between in [",", " , ", ";", "\t", ",\t", "|", " -- ", "->", " <-> ", " - "] {
        let text =
            "# Borders\nFrom~To\nNew York~Wilkes-Barre\n\nWilkes-Barre~\"a \"\"b\"\", c\"\nNo 1";
        let expected = "New York|Wilkes-Barre|a \"b\", c|No 1 0-1 1-2";
        assert_eq!(outline(&text.replace('~', between)), expected, "{between:?}");
    }
    for (text, expected) in [
        ("c d\ne  c\np\te\n\"x y\"", "c|d|e|p|x y 0-1 0-2 2-3"),
        ("Source,Target,Type\na,b,Undirected\nc,,\n,,\n", "a|b|c 0-1"),
        ("target source\n[a] {b}", "[a]|{b} 0-1"),
        ("[a] {b}", "[a]|{b} 0-1"),
        (",source,target\n0,a,b\n1,b,c", "a|b|c 0-1 1-2"),
        ("weight,to,kind,from\n1,a,x,b\n2,,y,c", "a|b|c 0-1"),
        ("from\tto\tkm\na\t\t0\nb\t\t\tc\t1", "a|b|c 1-2"),
        ("a b\t\tc\nc\td", "a b|c|d 0-1 1-2"),
        ("a,,5\n,b,c", "a|b|c 1-2"),
        ("Borders\nPlaces,,Values\nfrom,to,km\n,,-\na,b,1\nfrom,to,km\nb,c,2", "a|b|c 0-1 1-2"),
        ("(1, 2),\n[2, 3]\n(3), (4)", "1|2|3|(3)|(4) 0-1 1-2 3-4"),
        ("a -- b;\nb -- c;", "a|b|c 0-1 1-2"),
        ("sep=;\na;b;1,5\n", "a|b 0-1"),
        ("0 1 {}\n1 2 {}", "0|1|2 0-1 1-2"),
        ("Washington, D.C.\tMaryland\nMaryland\tOhio", "Washington, D.C.|Maryland|Ohio 0-1 1-2"),
    ] {
        assert_eq!(outline(text), expected);
    }
}

#[test]
fn dimacs_descriptors_are_passed_over() {
    let text =
        "x SEED 1\np edge 3 2\nd 2 L2\nv 0 0\nv 0 1.5\nv 1 1\nx MINLENGTH 0.5\ne 1 2\ne 2 3 9";
    assert_eq!((&*outline(text), document(text).warnings), ("1|2|3 0-1 1-2", vec![]));
}

#[test]
fn a_comment_mark_in_a_table_is_part_of_a_name() {
    for (text, expected) in [
        ("source,target\n#rust,#go\n#go,c\nc,#rust", "#rust|#go|c 0-1 0-2 1-2"),
        ("#rust\t#go\n#go\t%c", "#rust|#go|%c 0-1 1-2"),
        ("Apt # 3,Apt #1\nApt #1,5 % off", "Apt # 3|Apt #1|5 % off 0-1 1-2"),
        ("from;to\n% up;# 2\n# 2;% up\n//a;# 2", "% up|# 2|//a 0-1 1-2"),
        ("#source,target\na,b", "a|b 0-1"),
        ("# Borders, by hand\n#note\na,b\n# b,c\n% end", "a|b 0-1"),
        ("#Nodes: 3, edges: 2\n%x\na b # one, two\nb c\n// c d", "a|b|c 0-1 1-2"),
        ("a -- b # near\n#b -- c", "a|b 0-1"),
        ("from,to,note\na,b,\"one\nor two\"\nb, \"c, d\",", "a|b|c, d 0-1 1-2"),
    ] {
        assert_eq!(outline(text), expected);
    }
}

#[test]
fn a_first_line_is_an_edge_or_a_header_by_the_lines_below() {
    for (text, expected) in [
        ("Haiti,Cuba", "Haiti|Cuba 0-1"),
        ("Peru,Chile\nMali,Niger\nChile,Bolivia", "Peru|Chile|Mali|Niger|Bolivia 0-1 1-4 2-3"),
        ("a b\nc d", "a|b|c|d 0-1 2-3"),
        ("1-2\n3-4", "1|2|3|4 0-1 2-3"),
        ("Ann,Bob,2\nCy,Di,3", "Ann|Bob|Cy|Di 0-1 2-3"),
        ("node1,node2\nnode2,node3", "node1|node2|node3 0-1 1-2"),
        ("node1,node2\nnode3,node4", "node1|node2|node3|node4 0-1 2-3"),
        ("node1,node2\na,b", "a|b 0-1"),
        ("from,to\nsource,target\ntarget,a", "source|target|a 0-1 1-2"),
        ("from,to\nu,v\n1,2", "u|v|1|2 0-1 2-3"),
        ("u v\n1 2\n2 3", "1|2|3 0-1 1-2"),
        ("3 3\n1 2\n2 3\n3 1", "1|2|3 0-1 0-2 1-2"),
    ] {
        assert_eq!(outline(text), expected);
    }
}

#[test]
fn names_that_look_alike_are_one_vertex_unless_case_is_meant() {
    assert_eq!(outline("a1 A1"), "a1|A1 0-1");
    assert_eq!(outline("Ann,ANN\nANN,Bo\nBo,BO\nAnn\nANN"), "Ann|ANN|Bo|BO 0-1 1-2 2-3");
    assert_eq!(outline("1,2.0\n2,3.0"), "1|2.0|3.0 0-1 1-2");
    assert_eq!(outline("a,El  Per\u{fa}\nEl\u{a0}Peru\u{301},b"), "a|El  Per\u{fa}|b 0-1 1-2");
}

#[test]
fn titles_and_markdown_are_no_vertices() {
    for text in [
        "```text\n1 2\n2 3\n```",
        "Graph\n=====\n1 2\n2 3",
        "| from | to |\n|:---|---|\n| 1 | 2 |\n| 2 | 3 |",
        "1\t2\t# near\n2\t3",
    ] {
        assert_eq!(outline(text), "1|2|3 0-1 1-2", "{text}");
    }
    assert_eq!(outline("\"Cuba\"\nPeru,Chile"), "Cuba|Peru|Chile 1-2");
    assert_eq!(outline("Cuba\nPeru\nPeru,Chile"), "Cuba|Peru|Chile 1-2");
    assert_eq!(outline("c\na,b"), "c|a|b 1-2");
}

#[test]
fn doubts_are_warnings_with_a_place() {
    for (text, warning) in [
        ("p edge 2 2\ne 1 1\ne 2 2", "line 2: skipped a self-loop on \"1\" (and 1 more like it)"),
        ("a a", "line 1: skipped a self-loop on \"a\""),
        ("u v\n1 2\n2 3", "line 1: took \"u\" and \"v\" for a header"),
        ("Borders\nfrom,to\na,b", "line 1: skipped \"Borders\" as a title"),
        ("from,to,km\na,b,1\nTotal,,1", "line 3: read \"Total\" as one vertex with no edges"),
        ("id,from,to\n0,a,b\nc", "line 3: skipped a row with no name"),
        ("1 2 3", "line 1: took the third column for weights"),
        ("a,b\nNew Zealand", "line 2: read \"New Zealand\" as one vertex with no edges"),
        ("My map\n1,2", "line 1: skipped \"My map\" as a title"),
        (r#"{"type": "Feature", "geometry": null}"#, "feature 1 has no area, so no borders"),
    ] {
        let warnings: Vec<_> = document(text).warnings.iter().map(Warning::to_string).collect();
        assert_eq!(warnings, [warning]);
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases: &[(&[u8], &str)] = &[
        (b"p edge 3 3\ne 1 2", "line 1: 3 edges are declared, but the input lists 1"),
        (b"land,next\nAlta,Brea\nBrea,Cusa", "line 1: \"land\" and \"next\" may be an edge, or a"),
        (b"\n\nwife,husband\nAnn,Bob\nDi,Cy", "line 3: \"wife\" and \"husband\" may be an edge"),
        (b"source,target\nsource,a", "a header above them with the titles from and to"),
        (b"Borders\nPeru,Chile", "line 1: \"Borders\" may be a vertex with no edges, or a title"),
        (b"3\n0 1\n1 2", "line 1: \"3\" may be a vertex with no edges, or a title"),
        (b"a,b\n#b,c\nc,a", "line 2: this may be a comment, or a row"),
        (b"4 2\n1 2\n2 3", "may be an edge, or the numbers of vertices and edges"),
        (b"from,to\na,b\n# c,a", "line 3: this may be a comment, or a row"),
        (b"a,b # near\nb,c\nc,a", "\"b # near\" may be a name, or \"b\" with a comment"),
        (b"Peru,Chile\nchile,Peru", "\"Chile\" and \"chile\" may be one vertex, or two"),
        (b"1,02\n2,1", "\"02\" and \"2\" may be one vertex, or two"),
        (b"from,to\na,b\n#c", "line 3: this may be a comment, or a row"),
        (b"a,b\n% up,a", "line 2: this may be a comment, or a row"),
        (b"a,b\nb,c\nc a", "line 3: \"c a\" looks like an edge"),
        (b"1 2 3\n2 3\n3 4", "line 1: the third number may be a weight, or a neighbour"),
        (b"from,to,note\n\na,b,\"x\nb,c,y", "line 3: a quote is not closed"),
        (b"// a map\n{\"type\": 1}", "line 2: GeoJSON must have nothing before"),
        (b"# nothing\n", "there is no graph"),
        (b"p edge 2 1\ne 1 3", "line 2: vertex \"3\" is not among 1 to 2"),
        (b"p edge 2 1\ne 0 1", "line 2: vertex \"0\" is not among 1 to 2"),
        (b"p edge 2 1\ne 1 x", "line 2: \"x\" is not a whole number"),
        (b"p edge 2 1\ne 1", "line 2: expected \"e A B\""),
        (b"c cut\ne 1 2", "line 2: expected \"p edge"),
        (b"p cnf 2 1\n1 2 0", "line 1: expected \"p edge"),
        (b"p edge 1 0\np edge 1 0", "line 2: a second p line"),
        (b"p edge 99999999999999999999999 0", "line 1: the limit is 5000000 vertices"),
        (b"a b\nNew York Ohio", "line 2: expected one or two names"),
        (b"from\tto\n0\t1\t2", "line 2: this line has more columns than the header"),
        (b"a,b\nfrom,to", "line 1: \"a,b\" is above the header"),
        (b"graph G {\na -- b;\n}", "line 1: DOT, GML and XML are not read"),
        (b"a: b, c", "line 1: expected one edge on each line"),
        (b"a,\"b", "line 1: a quote is not closed"),
        (b"{\"type\": \"Feature\",\n\"id\": \"caf\xe9\"}", "line 2: this is not UTF-8"),
        (b"a,b\nb,caf\xe9", "line 2: this is not UTF-8"),
        (b"{\"type\":\n\"Feature", "at line 2 column"),
        (br#"{"type": "Topology"}"#, "not the type \"Topology\""),
        (
            br#"{"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[1]]]}}"#,
            "feature 1: a position needs two numbers",
        ),
    ];
    for &(text, expected) in cases {
        let error = ReadOptions::new().read(text).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
    assert!(ReadOptions::new().read(io::repeat(b'a')).is_err());
}

fn map(rings: impl IntoIterator<Item = Vec<[f64; 2]>>) -> String {
    let feature =
        |ring| json!({"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [ring]}});
    let features: Vec<Value> = rings.into_iter().map(feature).collect();
    json!({"type": "FeatureCollection", "features": features}).to_string()
}

fn corners([left, bottom, right, top]: [f64; 4]) -> Vec<[f64; 2]> {
    vec![[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom]]
}

/// Rows of bricks meet in T-junctions and at corners, and are then turned and rounded.
#[test]
fn borders_are_those_of_the_exact_map() {
    let mut random = ChaCha8Rng::seed_from_u64(3);
    for case in 0..60 {
        let mut bricks = Vec::new();
        for row in 0..6 {
            let cuts: Vec<i32> = (0..12).filter(|_| random.random()).collect();
            bricks.extend(cuts.windows(2).map(|cut| (row, cut[0], cut[1])));
        }
        let pairs = (0..bricks.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
        let expected = pairs.filter(|&(a, b)| {
            let (a, b) = (bricks[a], bricks[b]);
            let overlap = a.2.min(b.2) - a.1.max(b.1);
            (a.0 == b.0 && overlap == 0) || (a.0 + 1 == b.0 && overlap > 0)
        });
        let (sin, cos) = f64::sin_cos(f64::from(case) * 0.1);
        let (size, scale) =
            [(0.0123, 1e6), (0.7312, 1e4), (311.1234, 1e2), (1.0, 1e13)][case as usize % 4];
        let place = |[x, y]: [f64; 2]| {
            [x * cos - y * sin, x * sin + y * cos]
                .map(|z| ((z + 7.1) * size * scale).round() / scale)
        };
        let rings = bricks.iter().map(|&(row, left, right)| {
            corners([left, row, right, row + 1].map(f64::from)).into_iter().map(place).collect()
        });
        assert_eq!(edges(&document(&map(rings)).graph), expected.collect(), "case {case}");
    }
}

fn pairs(rings: impl IntoIterator<Item = Vec<[f64; 2]>>) -> Vec<(usize, usize)> {
    Vec::from_iter(edges(&document(&map(rings)).graph))
}

#[test]
fn slivers_and_overlaps_join_and_straits_and_corners_part_in_any_units() {
    for (other, are_neighbours) in [
        ([1.004, 0.1, 2.0, 1.1], true),
        ([0.99, 0.1, 2.0, 1.1], true),
        ([0.5, 0.5, 1.5, 1.5], true),
        ([0.4, 0.4, 0.41, 0.41], true),
        ([0.0, 0.0, 1.0, 1.0], true),
        ([1.0, 0.99, 2.0, 2.0], true),
        ([1.03, 0.0, 2.0, 1.0], false),
        ([1.005, 0.99, 2.0, 2.0], false),
        ([1.004, 0.5, 1.014, 0.51], false),
        ([1.0, 1.0, 2.0, 2.0], false),
        ([1.0, 0.9999, 2.0, 2.0], false),
        ([0.995, 0.995, 2.0, 2.0], false),
    ] {
        for (scale, origin) in [(1.0, 0.0), (0.001, 52.3), (3e4, 5.2e6)] {
            let rings =
                [[0.0, 0.0, 1.0, 1.0], other].map(|r| corners(r.map(|x| x * scale + origin)));
            assert_eq!(pairs(rings).len(), usize::from(are_neighbours), "{other:?} by {scale}");
        }
    }
}

#[test]
fn a_thin_region_or_a_finely_drawn_river_parts_its_banks() {
    let strip = [[0.0, 0.0, 1.0, 1.0], [1.0, 0.0, 1.005, 1.0], [1.005, 0.0, 2.0, 1.0]];
    assert_eq!(pairs(strip.map(corners)), [(0, 1), (1, 2)]);
    let bank = |x: f64, back: f64| {
        let shore =
            (0..=500).map(|i| f64::from(i) / 500.0).map(|y| [x + (y * 9.0).sin() / 50.0, y]);
        shore.chain([[back, 1.0], [back, 0.0]]).collect()
    };
    assert_eq!(pairs([bank(1.0, 0.0), bank(1.005, 2.0)]), []);
}

/// Each cell of a grid with wavy lines keeps its own choice of the points along them.
#[test]
fn borders_that_were_simplified_on_each_side_are_found() {
    let mut random = ChaCha8Rng::seed_from_u64(5);
    let rings = (0..64).map(|cell| {
        let (x, y) = (f64::from(cell % 8), f64::from(cell / 8));
        let square = corners([x, y, x + 1.0, y + 1.0]);
        let kept = (0..200).filter(|i| i % 50 == 0 || random.random_ratio(1, 8));
        let place = |i: usize| {
            let (a, b, t) = (square[i / 50], square[i / 50 + 1], (i % 50) as f64 / 50.0);
            let [x, y] = [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * t);
            [x + (y * 7.0).sin() / 20.0, y + (x * 5.0).sin() / 20.0]
        };
        kept.map(place).collect()
    });
    let all = (0..64).flat_map(|a| (a..64).map(move |b| (a, b)));
    let expected = all.filter(|(a, b)| b - a == 8 || b - a == 1 && b % 8 != 0);
    assert_eq!(pairs(rings), Vec::from_iter(expected));
}

/// Each cell of a grid is drawn by hand: smaller than it should be, and with its corners off.
#[test]
fn a_loosely_drawn_map_has_wide_gaps_and_corners_that_are_off() {
    let mut random = ChaCha8Rng::seed_from_u64(7);
    for (inset, error) in [(0.0, 0.004), (0.008, 0.006)] {
        let rings = (0..400).map(|cell| {
            let (x, y) = (f64::from(cell % 20), f64::from(cell / 20));
            let square = corners([x + inset, y + inset, x + 1.0 - inset, y + 1.0 - inset]);
            let mut off = |z: f64| z + random.random_range(-error..error);
            square[..4].iter().map(|point| point.map(&mut off)).collect()
        });
        let all = (0..400).flat_map(|a| (a..400).map(move |b| (a, b)));
        let expected = all.filter(|(a, b)| b - a == 20 || b - a == 1 && b % 20 != 0);
        assert_eq!(pairs(rings), Vec::from_iter(expected));
    }
}

#[test]
fn the_world_is_round() {
    for scale in [1.0, 111_319.490_793] {
        let pairs =
            |boxes: [[f64; 4]; 2]| pairs(boxes.map(|b| corners(b.map(|x| x * scale)))).len();
        assert_eq!(pairs([[178.0, 0.0, 180.0, 2.0], [-180.0, 1.0, -178.0, 3.0]]), 1);
        assert_eq!(pairs([[178.0, 0.0, 190.0, 2.0], [-170.0, 1.0, -160.0, 3.0]]), 1);
        assert_eq!(pairs([[178.0, 0.0, 180.0, 2.0], [-179.0, 0.0, -178.0, 2.0]]), 0);
        // A ring that jumps across the meridian does not cover the world, but a band does.
        assert_eq!(pairs([[178.0, 0.0, -178.0, 2.0], [10.0, 1.0, 12.0, 3.0]]), 0);
        assert_eq!(pairs([[178.0, 0.0, -178.0, 2.0], [-178.0, 1.0, -170.0, 3.0]]), 1);
    }
    assert_eq!(pairs([[-180.0, 0.0, 180.0, 2.0], [10.0, 2.0, 12.0, 3.0]].map(corners)), [(0, 1)]);
}

#[test]
fn a_tolerance_sets_the_widest_gap() {
    for (gap, tolerance, count) in [(0.05, 0.06, 1), (0.05, 0.04, 0), (0.001, 0.0, 0)] {
        let text = map([[0.0, 0.0, 1.0, 1.0], [1.0 + gap, 0.0, 2.0, 1.0]].map(corners));
        let document = ReadOptions::new().tolerance(tolerance).read(text.as_bytes()).unwrap();
        assert_eq!(document.graph.edge_count(), count, "{gap} within {tolerance}");
    }
}

#[test]
fn colours_go_into_the_features_and_every_other_byte_stays() {
    let collection = |features: [&str; 5]| {
        let features = features.map(|members| format!("{{\"type\": \"Feature\"{members} }}"));
        format!(
            "{{\"z\":1.10,\"features\":[{}],\"type\":\"FeatureCollection\"}}\r\n",
            features.join(",\n")
        )
    };
    let before = collection([
        r#", "id": 12345678901234567890123"#,
        r#", "properties": null"#,
        r#", "properties": { }"#,
        r#", "properties": {"name": "\u00e9", "a": 1e400 }"#,
        r#", "properties": {"c": 9, "name": "é"}"#,
    ]);
    let after = collection([
        r#", "id": 12345678901234567890123, "properties": {"c": 0}"#,
        r#", "properties": {"c": 1}"#,
        r#", "properties": {"c": 2}"#,
        r#", "properties": {"name": "\u00e9", "a": 1e400, "c": 3 }"#,
        r#", "properties": {"c": 4, "name": "é"}"#,
    ]);
    assert_eq!(outline(&before), "12345678901234567890123|feature 2|feature 3|é|é (feature 5)");
    let map = document(&before).map.unwrap();
    assert_eq!(map.with_property("c", NodeIndex::index), after);
    assert!(map.has_other_use_for("name") && !map.has_other_use_for("c"));
}
