//! The rules as they are told to players, and a search with no reasoning.

use csp_puzzles::sudoku::rules::{Clue, Kind, Rules, kinds};
use csp_puzzles::sudoku::{Cell, Grid};

/// Each way to fill `puzzle` with no repeat in a row, a column or a region, in order.
pub fn fillings(puzzle: &Grid) -> Vec<Vec<u8>> {
    let (rules, cells) = (puzzle.layout().rules(), puzzle.layout().cells());
    let region = Vec::from_iter(cells.iter().map(|&cell| rules.region_of(cell)));
    let sees = |a: Cell, b: Cell| {
        a.row() == b.row()
            || a.column() == b.column()
            || region[a.index()].is_some() && region[a.index()] == region[b.index()]
    };
    let mut grids = vec![puzzle.values().to_vec()];
    for &cell in cells {
        let seen =
            Vec::from_iter(cells.iter().filter(|&&other| other != cell && sees(cell, other)));
        let mut next = Vec::new();
        for grid in grids {
            for digit in 1..=puzzle.shape().side() as u8 {
                if [0, digit].contains(&grid[cell.index()])
                    && seen.iter().all(|other| grid[other.index()] != digit)
                {
                    next.push(grid.clone());
                    next.last_mut().unwrap()[cell.index()] = digit;
                }
            }
        }
        grids = next;
    }
    grids
}

pub fn keeps_clues(rules: &Rules, values: &[u8]) -> bool {
    rules.clues().iter().all(|clue| holds(clue, rules, values))
}

fn differ(digits: &[i64]) -> bool {
    (1..digits.len()).all(|at| !digits[..at].contains(&digits[at]))
}

fn all_equal(totals: &[i64]) -> bool {
    totals.iter().all(|total| *total == totals[0])
}

pub fn holds(clue: &Clue, rules: &Rules, values: &[u8]) -> bool {
    let (shape, n) = (rules.shape(), rules.shape().side() as i64);
    let at = |cell: Cell| i64::from(values[cell.index()]);
    let read = |cells: &[Cell]| Vec::from_iter(cells.iter().copied().map(at));
    let (cells, v, value) = (clue.cells(), read(clue.cells()), clue.value().map_or(0, i64::from));
    let sum = |digits: &[i64]| digits.iter().sum::<i64>();
    let steps = |holds: &dyn Fn(i64, i64) -> bool| v.windows(2).all(|pair| holds(pair[0], pair[1]));
    // Whether each two cells that are so far apart, squared, are as they should be.
    let apart = |distance: usize, holds: &dyn Fn(Cell, Cell) -> bool| {
        let far = |a: Cell, b: Cell| {
            a.row().abs_diff(b.row()).pow(2) + a.column().abs_diff(b.column()).pow(2)
        };
        shape.cells().all(|a| shape.cells().all(|b| far(a, b) != distance || holds(a, b)))
    };
    let has = |kind: &Kind, cells: &[Cell]| {
        rules
            .clues()
            .iter()
            .any(|it| it.kind() == kind && cells.iter().all(|cell| it.cells().contains(cell)))
    };
    let has_dot = |a, b| has(&kinds::WHITE_DOT, &[a, b]) || has(&kinds::BLACK_DOT, &[a, b]);
    let all = |wanted: &dyn Fn(Cell) -> bool| {
        read(&Vec::from_iter(shape.cells().filter(|&it| wanted(it))))
    };
    let indexes = |wanted: &dyn Fn(Cell) -> bool| {
        let own = shape.cells().filter(|&cell| wanted(cell) && cell <= cells[0]).count();
        all(wanted)[v[0] as usize - 1] == own as i64
    };
    let take_turns = |class: &dyn Fn(i64) -> i64| {
        (0..v.len())
            .all(|start| differ(&Vec::from_iter(v[start..].iter().take(3).map(|&it| class(it)))))
    };
    let visited = || all(&|cell| cells.contains(&cell));
    let (first, last) = (v.first().copied().unwrap_or(0), v.last().copied().unwrap_or(0));
    let inner = v.get(1..v.len().saturating_sub(1)).unwrap_or_default();
    match clue.kind().key {
        "diagonal-" => differ(&all(&|cell| cell.row() == cell.column())),
        "diagonal+" => differ(&all(&|cell| (cell.row() + cell.column()) as i64 == n - 1)),
        "disjointgroups" => (0..shape.side()).all(|place| {
            differ(&all(&|cell| {
                rules.regions().iter().any(|region| region.get(place) == Some(&cell))
            }))
        }),
        "extraregion" => differ(&v),
        "antiknight" => apart(5, &|a, b| at(a) != at(b)),
        "antiking" => apart(2, &|a, b| at(a) != at(b)),
        "givenPencilMarks" => clue.digits().iter().any(|digit| i64::from(digit.get()) == first),
        "odd" => first % 2 == 1,
        "even" => first % 2 == 0,
        "killercage" => differ(&v) && (clue.value().is_none() || sum(&v) == value),
        "arrow" => {
            sum(&read(clue.others())) == v.iter().fold(0, |number, digit| 10 * number + digit)
        }
        "doublearrow" => v.len() < 2 || first + last == sum(inner),
        "thermometer" => steps(&|a, b| a < b),
        "slowthermometer" => steps(&|a, b| a <= b),
        "difference" => (first - last).abs() == value,
        "ratio" => first == value * last || last == value * first,
        "xv" => first + last == value,
        "nonconsecutive" => apart(1, &|a, b| has_dot(a, b) || at(a) + 1 != at(b)),
        "negativeratio" => {
            let ratios =
                Vec::from_iter(rules.clues_of(&kinds::BLACK_DOT).iter().filter_map(Clue::value));
            let ratios = if ratios.is_empty() { vec![2] } else { ratios };
            apart(1, &|a, b| {
                has_dot(a, b) || ratios.iter().all(|&it| at(a) * i64::from(it) != at(b))
            })
        }
        "negativexv" => {
            apart(1, &|a, b| has(&kinds::XV, &[a, b]) || ![5, 10].contains(&(at(a) + at(b))))
        }
        "minimum" => apart(1, &|a, b| a != cells[0] || has(clue.kind(), &[b]) || at(a) < at(b)),
        "maximum" => apart(1, &|a, b| a != cells[0] || has(clue.kind(), &[b]) || at(a) > at(b)),
        "clone" => v == read(clue.others()),
        "palindrome" => v.iter().eq(v.iter().rev()),
        "quadruple" => clue.digits().iter().all(|digit| {
            let listed = clue.digits().iter().filter(|&it| it == digit).count();
            v.iter().filter(|&&it| it == i64::from(digit.get())).count() >= listed
        }),
        "betweenline" => inner.iter().all(|&it| first.min(last) < it && it < first.max(last)),
        "renban" => {
            let v = visited();
            differ(&v) && v.iter().max().unwrap() - v.iter().min().unwrap() == v.len() as i64 - 1
        }
        "nabner" => differ(&visited()) && v.iter().all(|digit| !v.contains(&(digit + 1))),
        "whispers" => steps(&|a, b| (a - b).abs() >= value),
        "entropicline" => take_turns(&|digit| match (n + 1) / 3 {
            outer if digit <= outer => 0,
            outer if digit > n - outer => 2,
            _ => 1,
        }),
        "modularline" => take_turns(&|digit| digit % 3),
        "regionsumline" => {
            let (mut totals, mut previous) = (Vec::new(), None);
            for &cell in cells.iter().filter(|&&cell| rules.region_of(cell).is_some()) {
                if std::mem::replace(&mut previous, rules.region_of(cell)) != rules.region_of(cell)
                {
                    totals.push(0);
                }
                *totals.last_mut().unwrap() += at(cell);
            }
            all_equal(&totals)
        }
        "zipperline" => {
            let total =
                |at: usize| if 2 * at + 1 == v.len() { v[at] } else { v[at] + v[v.len() - 1 - at] };
            all_equal(&Vec::from_iter((0..v.len()).map(total)))
        }
        "littlekillersum" => sum(&v) == value,
        "sandwichsum" => {
            let is_filling = |digit: &&i64| ![1, n].contains(digit);
            v.iter().skip_while(is_filling).skip(1).take_while(is_filling).sum::<i64>() == value
        }
        "xsum" => sum(&v[..first as usize]) == value,
        "skyscraper" => {
            (0..v.len()).filter(|&at| v[..at].iter().all(|&it| it < v[at])).count() as i64 == value
        }
        "rowindexer" => indexes(&|cell| cell.column() == cells[0].column()),
        "columnindexer" => indexes(&|cell| cell.row() == cells[0].row()),
        "boxindexer" => indexes(&|cell| rules.region_of(cell) == rules.region_of(cells[0])),
        other => panic!("{other} needs a plain definition"),
    }
}
