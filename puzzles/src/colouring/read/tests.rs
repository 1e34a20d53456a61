use std::collections::BTreeSet;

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
        let text = "# Borders\nFrom~To\nNew York~Wilkes-Barre # near\n\nWilkes-Barre~\"a \"\"b\"\", c\"\nNo 1";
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
fn doubts_are_warnings_with_a_place() {
    for (text, warning) in [
        ("p edge 2 2\ne 1 1\ne 2 2", "line 2: skipped a self-loop on \"1\" (and 1 more like it)"),
        ("a a", "line 1: skipped a self-loop on \"a\""),
        ("p edge 3 3\ne 1 2", "line 1: 3 edges are declared, but the input lists 1"),
        ("Perú,Chile\nchile,Perú", "read \"Chile\" and \"chile\" as two vertices"),
        ("u v\n1 2\n2 3", "read \"u\" and \"v\" as an edge; if they are a header, put # first"),
        ("Borders\nfrom,to\na,b", "line 1: skipped \"Borders\" as a title"),
        (
            "from,to\nu,v\n1,2\n2,3",
            "read \"u\" and \"v\" as an edge; if they are a header, put # first",
        ),
        ("from,to,km\na,b,1\nTotal,,1", "line 3: read \"Total\" as one vertex with no edges"),
        ("id,from,to\n0,a,b\nc", "line 3: skipped a row with no name"),
        ("1,2.0\n2,3.0", "read \"2\" and \"2.0\" as two vertices"),
        ("4 2\n1 2\n2 3", "line 1: read as an edge; if it counts vertices and edges, put # first"),
        ("1 2 3", "line 1: ignored a weight"),
        ("a,b\nb c", "line 2: read \"b c\" as one vertex with no edges"),
        ("a-b", "line 1: read \"a-b\" as one vertex with no edges"),
        (r#"{"type": "Feature", "geometry": null}"#, "feature 1 has no area, so no borders"),
    ] {
        let warnings: Vec<_> = document(text).warnings.iter().map(Warning::to_string).collect();
        assert_eq!(warnings, [warning]);
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases: [(&[u8], &str); 20] = [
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
        (b"a,b\nfrom,to", "line 1: \"a,b\" is above the header \"from,to\""),
        (b"graph G {\na -- b;\n}", "line 1: DOT, GML and XML are not read"),
        (b"a: b, c", "line 1: expected one edge on each line"),
        (b"a,\"b", "line 1: a quote is not closed"),
        (b"a,b\nb,caf\xe9", "line 2: this is not UTF-8"),
        (b"{\"type\":\n\"Feature", "at line 2 column"),
        (br#"{"type": "Topology"}"#, "not the type \"Topology\""),
        (
            br#"{"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[1]]]}}"#,
            "feature 1: a position needs two numbers",
        ),
    ];
    for (text, expected) in cases {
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

#[test]
fn a_gap_is_a_border_only_within_the_tolerance() {
    let text = map([[0.0, 0.0, 1.0, 1.0], [1.001, 0.0, 2.0, 1.0]].map(corners));
    assert_eq!(outline(&text), "feature 1|feature 2");
    let loose = ReadOptions::new().tolerance(0.01).read(text.as_bytes()).unwrap();
    assert_eq!(loose.graph.edge_count(), 1);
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
