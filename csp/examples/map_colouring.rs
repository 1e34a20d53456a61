//! Colours Australia's states and territories so that no two neighbours match.

use csp::Model;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Colour {
    Red,
    Green,
    Blue,
}

fn main() -> Result<(), csp::Error> {
    let mut map = Model::new();
    let [wa, nt, sa, qld, nsw, vic, _tas] = ["WA", "NT", "SA", "QLD", "NSW", "VIC", "TAS"]
        .map(|region| map.var(region, [Colour::Red, Colour::Green, Colour::Blue]));

    for (region, neighbour) in [(wa, nt), (nt, qld), (qld, nsw), (nsw, vic)] {
        map.add(region.ne(neighbour));
    }
    for neighbour in [wa, nt, qld, nsw, vic] {
        map.add(sa.ne(neighbour));
    }

    for colouring in map.solutions()? {
        println!("{colouring}");
    }
    println!("{} solutions", map.count()?);
    Ok(())
}
