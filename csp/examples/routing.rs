//! Plans the shortest deliveries from a depot, by vans that each hold only so many crates.

use csp::{Model, element, routes, sum};

const VANS: usize = 3;
const CRATES_PER_VAN: i64 = 10;

/// Each place, where it is on a grid of streets, and the crates that it ordered. The depot is first.
const PLACES: [(&str, [i64; 2], i64); 9] = [
    ("depot", [4, 4], 0),
    ("bakery", [0, 1], 3),
    ("school", [2, 0], 4),
    ("hotel", [8, 1], 5),
    ("station", [9, 4], 2),
    ("clinic", [7, 8], 3),
    ("market", [4, 9], 4),
    ("library", [1, 7], 1),
    ("harbour", [0, 5], 4),
];

fn distances_from(place: usize) -> [i64; PLACES.len()] {
    let [x, y] = PLACES[place].1;
    PLACES.map(|(_, [to_x, to_y], _)| (to_x - x).abs() + (to_y - y).abs())
}

fn main() -> Result<(), csp::Error> {
    let mut model = Model::new();
    let mut place = |name: String| model.int(name, 0..PLACES.len() as i64);
    let firsts = Vec::from_iter((1..=VANS).map(|van| place(format!("first stop of van {van}"))));
    let successors =
        Vec::from_iter(PLACES[1..].iter().map(|stop| place(format!("after {}", stop.0))));
    model.add(routes(&firsts, &successors));
    // The vans are alike, so one order of them is enough.
    for pair in firsts.windows(2) {
        model.add(pair[0].ge(pair[1]));
    }

    // A van comes to a stop with the crates for it and for the rest of its route.
    let aboard =
        PLACES.map(|(name, ..)| model.int(format!("crates into {name}"), 0..=CRATES_PER_VAN));
    model.add(aboard[0].eq(0));
    for (stop, next) in (1..).zip(&successors) {
        model.add(aboard[stop].eq(PLACES[stop].2 + element(aboard, next)));
    }

    let legs = firsts.iter().map(|first| (0, first)).chain((1..).zip(&successors));
    let length = sum(legs.map(|(from, to)| element(distances_from(from), to)));
    let plan = model.minimise(&length)?.expect("the vans hold all the crates");

    println!("{} blocks in all.", plan.value(&length)?);
    for first in firsts {
        let (mut route, mut stop) = (vec!["depot"], plan.get(first)? as usize);
        let crates = plan.get(aboard[stop])?;
        while stop != 0 {
            route.push(PLACES[stop].0);
            stop = plan.get(successors[stop - 1])? as usize;
        }
        println!("{crates:2} crates: {}, depot", route.join(", "));
    }
    Ok(())
}
