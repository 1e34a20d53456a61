//! Random puzzles with every kind of clue: no step is false, and the grader agrees with the steps.

use std::collections::BTreeSet;

use csp::Deadline;
use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::{Clue, Form, Kind, Rules, Value, kinds};
use csp_puzzles::sudoku::{Cell, Grid, Layout, Position, Shape, Solver, Status, Variant};
use csp_strategies::{
    Deduction, Difficulty, Error, Explainer, Grader, Ladder, Rater, Strategy, WhenStuck,
};

fn pick<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}

fn walk(shape: Shape, len: usize, random: &mut Random) -> Vec<Cell> {
    let mut cells = vec![pick(&Vec::from_iter(shape.cells()), random)];
    while cells.len() < len {
        let step = [0; 2].map(|_| random.below(3) as isize - 1);
        // Now and then a line comes back to a cell.
        let next = shape.step(cells[cells.len() - 1], step);
        cells.extend(next.filter(|next| !cells.contains(next) || random.below(20) == 0));
    }
    cells
}

fn random_clue(kind: &'static Kind, shape: Shape, random: &mut Random) -> Option<Clue> {
    let (side, len) = (shape.side(), 2 + random.below(4));
    let cells = walk(shape, len, random);
    let digits = random.shuffled(shape.digits());
    let ray = |steps: [[isize; 2]; 4], random: &mut Random| {
        let [down, right] = pick(&steps, random);
        Some(Vec::from_iter(shape.ray(shape.ray(cells[0], [-down, -right]).last()?, [down, right])))
    };
    let clue = match kind.form {
        Form::Grid | Form::Negative => return None,
        Form::Cell | Form::Indexer => Clue::new(kind, [cells[0]]),
        Form::Candidates => Clue::new(kind, [cells[0]]).with_digits(digits[..len].to_vec()),
        Form::Pair => Clue::new(kind, cells[..2].to_vec()),
        Form::Quadruple => Clue::new(kind, cells).with_digits(digits[..len / 2].to_vec()),
        Form::Group | Form::Line => Clue::new(kind, cells),
        Form::Arrow => Clue::new(kind, [cells[0]]).with_others(cells[1..].to_vec()),
        Form::Clone => Clue::new(kind, cells[..2].to_vec()).with_others(walk(shape, 2, random)),
        Form::Outside => Clue::new(kind, ray([[0, 1], [1, 0], [0, -1], [-1, 0]], random)?),
        Form::Diagonal => Clue::new(kind, ray([[1, 1], [1, -1], [-1, 1], [-1, -1]], random)?),
    };
    let has_value = matches!(kind.value, Value::Required | Value::Optional);
    Some(clue.with_value(has_value.then(|| random.below(3 * side) as u32)))
}

fn under(rules: &Rules, grid: &Grid) -> Grid {
    Grid::from_values(&Layout::new(rules.clone()), grid.values()).unwrap()
}

/// A minimal puzzle that has `rules`, and up to `count` clues of each of `kinds`.
fn puzzle(mut rules: Rules, kinds: &[&'static Kind], count: usize, random: &mut Random) -> Grid {
    let shape = rules.shape();
    for &kind in kinds.iter().filter(|kind| matches!(kind.form, Form::Grid | Form::Negative)) {
        rules.add(Clue::new(kind, [])).unwrap();
    }
    let solve = |grid: &Grid| Solver::new().solve(grid);
    let mut grid = Grid::empty(&Layout::new(rules.clone()));
    let mut solution = solve(&grid).solutions()[0].clone();
    for cell in random.shuffled(shape.cells()).into_iter().take(shape.side()) {
        grid.set(cell, Some(pick(&Vec::from_iter(grid.candidates(cell)), random)));
        solution = solve(&grid).solutions().first().unwrap_or(&solution).clone();
        grid.set(cell, solution.get(cell));
    }
    for &kind in kinds {
        for _ in 0..500 {
            let mut more = rules.clone();
            if rules.clues_of(kind).len() < count
                && random_clue(kind, shape, random).is_some_and(|clue| more.add(clue).is_ok())
                && under(&more, &solution).is_valid()
            {
                rules = more;
            }
        }
        assert!(!rules.clues_of(kind).is_empty(), "{kind:?}");
    }
    let mut grid = under(&rules, &solution);
    for cell in random.shuffled(shape.cells()) {
        grid.set(cell, None);
        if solve(&grid).status() != Status::Unique {
            grid.set(cell, solution.get(cell));
        }
    }
    grid
}

fn six() -> Rules {
    Rules::new(Shape::with_side(6).unwrap())
}

fn labelled(labels: &str) -> Rules {
    let shape = Shape::latin(labels.len().isqrt()).unwrap();
    Rules::irregular(shape, |cell| Some(labels.as_bytes()[cell.index()]).filter(|&it| it != b'.'))
}

fn jigsaw() -> Rules {
    labelled("aaabbbaacbbdaccbddccedddceefffeeefff")
}

fn windoku() -> Rules {
    let mut rules = Rules::new(Shape::NINE);
    for (top, left) in [(1, 1), (1, 5), (5, 1), (5, 5)] {
        let cells = (0..9).filter_map(|at| Shape::NINE.cell(top + at / 3, left + at % 3));
        rules.add(Clue::new(&kinds::EXTRA_REGION, cells)).unwrap();
    }
    rules
}

/// Explains `puzzle`, lists every deduction now and then, and returns the strategies that had one.
/// The explainer itself holds each deduction to the solution.
fn explain(puzzle: &Grid) -> BTreeSet<String> {
    let mut used = BTreeSet::new();
    let mut note = |deduction: &Deduction| {
        let lines = deduction.argument().iter().map(|line| &line.text[..]);
        for text in lines.chain([deduction.sentence()]) {
            let has_gap = ["  ", " ,", " .", "()"].iter().any(|gap| text.contains(gap));
            assert!(text.ends_with('.') && !has_gap, "{text}");
        }
        assert!(!deduction.pattern().unwrap().cells.is_empty(), "{deduction:?}");
        used.insert(deduction.strategy().name().to_string());
    };
    let is_quick = |it: &Strategy| it.score() < 400 || it.name() == "contradiction";
    let every = Explainer::new().ladder(Strategy::all().filter(is_quick).collect());
    let mut steps = Explainer::new().steps(&Position::new(puzzle)).unwrap();
    let mut is_hard = false;
    for number in 0.. {
        if number % 16 == 8 && puzzle.shape().side() < 9 {
            let hints = every.all_hints(steps.position());
            hints.unwrap_or_else(|error| panic!("{error}: {puzzle:?}")).iter().for_each(&mut note);
        }
        let Some(step) = steps.next() else { break };
        let step = step.unwrap_or_else(|error| panic!("{error}: {puzzle:?}"));
        is_hard |= !step.strategy().groups().any(|it| matches!(it, "basics" | "intersections"));
        note(&step);
    }
    assert!(steps.position().grid().solves(puzzle));
    assert_eq!(Difficulty::of(puzzle) == Difficulty::Hard, is_hard, "{puzzle:?}");
    used
}

#[test]
fn every_kind_is_explained_soundly_and_every_technique_is_used() {
    let seeds = std::env::var("CSP_SEEDS").map_or(1, |count| count.parse().unwrap());
    let mut used = BTreeSet::new();
    for seed in 0..seeds {
        for (index, &kind) in kinds::ALL.iter().enumerate() {
            let random = &mut Random::new(seed, index as u64);
            let is_local = |it: &&Kind| !matches!(it.form, Form::Grid | Form::Negative);
            let other = pick(&Vec::from_iter(kinds::ALL.into_iter().filter(is_local)), random);
            used.extend(explain(&puzzle(six(), &[kind], 6, random)));
            let rules = if is_local(&kind) { jigsaw() } else { six() };
            used.extend(explain(&puzzle(rules, &[kind, other], 3, random)));
        }
        let random = &mut Random::new(seed, 0);
        used.extend(explain(&puzzle(six(), &[&kinds::KILLER_CAGE], 14, random)));
        used.extend(explain(&puzzle(windoku(), &[], 0, random)));
        used.extend(explain(&puzzle(labelled(&".".repeat(25)), &[], 0, random)));
        used.extend(explain(&puzzle(labelled("aab..aabb...bb..........."), &[], 0, random)));
    }
    for strategy in Strategy::all().filter(|it| !it.serves(Variant::Classic)) {
        assert!(used.contains(strategy.name()) || strategy.score() > 700, "{strategy:?}");
    }
    assert!(!used.contains("guess"));
}

#[test]
fn nested_contradictions_are_sound() {
    let explainer = Explainer::new().ladder("nested_contradiction".parse().unwrap());
    let puzzle = (0..).map(|seed| puzzle(six(), &[&kinds::ARROW], 6, &mut Random::new(seed, 0)));
    let mut hints =
        puzzle.take(10).flat_map(|it| explainer.all_hints(&Position::new(&it)).unwrap());
    assert!(hints.any(|hint| hint.argument().iter().any(|line| line.depth == 2)));
}

#[test]
fn the_grader_finishes_only_puzzles_with_one_solution() {
    for seed in 0..10 {
        let mut grid = puzzle(jigsaw(), &[&kinds::KILLER_CAGE], 3, &mut Random::new(seed, 0));
        let (cell, digit) = grid.filled().next().unwrap();
        grid.set(cell, None);
        let grader = Grader::new(grid.layout());
        let left = grader.grade(&Position::new(&grid), Difficulty::Hard, &Deadline::NEVER);
        assert!(left.unwrap_err()[cell.index()].contains(digit));
    }
}

#[test]
fn a_variant_has_a_difficulty_and_minutes_and_no_other_scale() {
    let position = Position::new(&puzzle(jigsaw(), &[], 0, &mut Random::new(0, 0)));
    assert_eq!(Rater::new().difficulty(&position), Ok(Difficulty::of(position.givens())));
    assert!(f64::from(Rater::new().minutes(&position).unwrap()) > 1.0);
    assert_eq!(Rater::new().se(&position), Err(Error::NoSuchScale));
    assert_eq!(Rater::new().score(&position), Err(Error::NoSuchScale));
    assert_eq!(Rater::new().effort(&position), Err(Error::NoSuchScale));
    let unique: Ladder = "uniqueness, forcing".parse().unwrap();
    let explainer = Explainer::new().ladder(unique).when_stuck(WhenStuck::Stop);
    assert_eq!(explainer.steps(&position).unwrap().count(), 0);
}
