//! Places queens so that none attacks another: `cargo run --release --example queens -- 100000`.
//!
//! One model serves two methods. Backtracking counts every placement on a small board, and
//! min-conflicts finds one on a large board.

use std::error::Error;
use std::time::Instant;

use csp::{Method, Model, Options, Outcome, Var, all_different};

const MOST_TO_COUNT: i64 = 12;

fn main() -> Result<(), Box<dyn Error>> {
    let n: i64 = std::env::args().nth(1).map_or(Ok(8), |text| text.parse())?;
    let start = Instant::now();

    let mut model = Model::new();
    let queens: Vec<Var> = (1..=n).map(|row| model.int(format!("row {row}"), 1..=n)).collect();
    for slope in [-1, 0, 1] {
        model.add(all_different(queens.iter().zip(0..).map(|(column, row)| column + slope * row)));
    }

    let method = if n <= MOST_TO_COUNT { Method::Backtracking } else { Method::MinConflicts };
    match model.solver(Options::new().method(method)).solve()? {
        Outcome::Solved(solution) => show(&solution.get(&queens)?),
        Outcome::Unsatisfiable => println!("There is no way to place them."),
        Outcome::Unknown(limit) => println!("Stopped at the {limit}."),
    }
    if n <= MOST_TO_COUNT {
        println!("{} solutions", model.solver(Options::new().threads(0)).count()?.solutions);
    }
    println!("{n} queens in {:.2?}", start.elapsed());
    Ok(())
}

fn show(columns: &[i64]) {
    if columns.len() > 40 {
        return println!("The first rows have their queens in columns {:?}.", &columns[..5]);
    }
    for &queen in columns {
        let squares =
            (1..=columns.len() as i64).map(|column| if column == queen { "Q" } else { "." });
        println!("{}", squares.collect::<Vec<_>>().join(" "));
    }
}
