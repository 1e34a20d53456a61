//! Solves a futoshiki: a Latin square with inequalities between some neighbours.

use std::array;

use csp::{Model, Var, all_different};

const SIDE: usize = 5;

/// A row and a column, from 0.
type Cell = (usize, usize);

const GIVENS: [(Cell, i64); 3] = [((0, 1), 2), ((2, 2), 3), ((4, 3), 5)];
/// The first cell of each pair holds the lesser number.
const LESS: [(Cell, Cell); 6] = [
    ((0, 1), (0, 0)),
    ((1, 3), (1, 4)),
    ((3, 0), (4, 0)),
    ((3, 2), (4, 2)),
    ((4, 0), (4, 1)),
    ((4, 2), (4, 1)),
];

fn main() -> Result<(), csp::Error> {
    let mut model = Model::new();
    let grid: [[Var; SIDE]; SIDE] = array::from_fn(|row| {
        array::from_fn(|column| model.int(format!("r{}c{}", row + 1, column + 1), 1..=SIDE as i64))
    });
    let at = |(row, column): Cell| grid[row][column];

    for line in 0..SIDE {
        model.add(all_different(grid[line]));
        model.add(all_different(grid.map(|row| row[line])));
    }
    for (cell, number) in GIVENS {
        model.add(at(cell).eq(number));
    }
    for (lesser, greater) in LESS {
        model.add(at(lesser).lt(at(greater)));
    }

    let mut solutions = model.solutions()?;
    for row in solutions.next().expect("the puzzle has a solution").get(grid)? {
        println!("{}", row.map(|number| number.to_string()).join(" "));
    }
    println!(
        "The solution is {}.",
        if solutions.next().is_none() { "unique" } else { "not unique" }
    );
    Ok(())
}
