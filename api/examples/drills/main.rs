//! Finds the positions that the page's drills are made from.
//!
//! ```sh
//! cargo run --release -p csp-api --example drills > drills.txt && mv drills.txt api/src/
//! ```
//!
//! It walks the solutions of seeded puzzles, and looks for each technique at each position. Some
//! techniques are nearly always forestalled by easier ones, so it keeps the positions where the
//! easiest step comes nearest to the technique on the ladder.

mod harder;

use std::cmp::Reverse;
use std::error::Error;
use std::fs::File;

use csp_puzzles::sudoku::{Cell, Grid, Layout, Position, ReadOptions, Shape, Variant};
use csp_strategies::{Detail, Explainer, Ladder, Strategy};
use csp_templates::{Bank, Request, Source};

const RATED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../templates/src/bank/rated.txt");
const KEPT: usize = 6;
/// The puzzles of the climb, and how many at its foot are passed over as hardly harder than its start.
const CLIMB: usize = 17;
const FOOT_OF_CLIMB: usize = 9;
const NESTED_TRIES: usize = 12;
const HARDEST_PUZZLES: usize = 100;
/// So many random puzzles serve every technique. Any more serve only those that still lack positions.
const RANDOM_PUZZLES: usize = 1000;
const MOST_PUZZLES: usize = 20_000;

struct Technique {
    strategy: Strategy,
    finder: Explainer,
    /// The best first, each from a puzzle of its own, with the rung of its easiest step.
    kept: Vec<(usize, Position)>,
}

impl Technique {
    fn new(strategy: Strategy) -> Self {
        let ladder = Ladder::from_iter([strategy.clone()]);
        let finder = Explainer::new().ladder(ladder);
        Self { strategy, finder, kept: Vec::new() }
    }

    fn variant(&self) -> Variant {
        let is_diagonal = self.strategy.name().ends_with("_diagonal");
        if is_diagonal { Variant::Diagonal } else { Variant::Classic }
    }

    /// Keeps the best position of `walk` that shows the technique, if it beats one that is kept.
    fn consider(&mut self, own_rung: usize, singles: usize, walk: &[(usize, Position)]) {
        let least = self.kept.get(KEPT - 1).map_or(own_rung.min(singles), |(rung, _)| rung + 1);
        let mut fitting = walk.iter().filter(|(rung, _)| (least..=own_rung).contains(rung));
        if let Some(best) =
            fitting.find(|(_, position)| matches!(self.finder.hint(position), Ok(Some(_))))
        {
            self.kept.push(best.clone());
            self.kept.sort_by_key(|&(rung, _)| Reverse(rung));
            self.kept.truncate(KEPT);
        }
    }
}

/// The positions on the way through `puzzle`, each with the rung of its step, hardest first.
fn walk(puzzle: &Grid, ladder: &Ladder) -> Result<Vec<(usize, Position)>, Box<dyn Error>> {
    let mut position = Position::new(puzzle);
    let explainer = Explainer::new().ladder(ladder.clone()).detail(Detail::Bare);
    let (mut steps, mut walk) = (explainer.steps(&position)?, Vec::new());
    while let Some(step) = steps.next().transpose()? {
        let rung = ladder.strategies().iter().position(|each| each == step.strategy());
        walk.extend(rung.map(|rung| (rung, position)));
        position = steps.position().clone();
    }
    walk.sort_by_key(|&(rung, _)| Reverse(rung));
    Ok(walk)
}

/// The cells, with letters for entries, and the row, column and digit of each struck candidate.
fn written(position: &Position) -> String {
    let (grid, cells) = (position.grid(), position.layout().cells());
    let symbol = |&cell: &Cell| match (position.givens().get(cell), grid.get(cell)) {
        (Some(given), _) => char::from(b'0' + given.get()),
        (None, Some(entry)) => char::from(b'a' + entry.get() - 1),
        (None, None) => '.',
    };
    let mut line: String = cells.iter().map(symbol).collect();
    for &cell in cells.iter().filter(|&&cell| grid.get(cell).is_none()) {
        for digit in grid.candidates(cell) - position.candidates(cell) {
            line += &format!(" {}{}{}", cell.row() + 1, cell.column() + 1, digit.get());
        }
    }
    line
}

/// Offers each of `puzzles` to the techniques of `variant`, and any after the first `enough` only to
/// those that still lack positions.
fn survey(
    techniques: &mut [Technique],
    variant: Variant,
    puzzles: impl Iterator<Item = Grid>,
    enough: usize,
) -> Result<(), Box<dyn Error>> {
    let singles = "singles".parse::<Ladder>()?.strategies().len();
    for (count, puzzle) in puzzles.enumerate() {
        let is_open = |technique: &Technique| {
            technique.variant() == variant && (count < enough || technique.kept.len() < KEPT)
        };
        let Some(hardest) = techniques.iter().rposition(is_open) else { break };
        let walk = walk(&puzzle, &Ladder::default().into_iter().take(hardest + 1).collect())?;
        for (rung, technique) in techniques.iter_mut().enumerate() {
            if is_open(technique) {
                technique.consider(rung, singles, &walk);
            }
        }
    }
    Ok(())
}

/// Where plain nets are short, the search for a nested net gives one of those. So its positions come
/// from harder puzzles than the others', and are those where its argument does nest.
fn find_nested(
    nested: &mut Technique,
    puzzles: impl Iterator<Item = Grid>,
) -> Result<(), Box<dyn Error>> {
    let plainer = Ladder::default().into_iter().filter(|it| *it != nested.strategy).collect();
    let nests = |(_, position): &(usize, Position)| match nested.finder.hint(position) {
        Ok(Some(found)) => found.argument().iter().any(|remark| remark.depth > 1),
        _ => false,
    };
    for puzzle in puzzles {
        nested.kept.extend(walk(&puzzle, &plainer)?.into_iter().take(NESTED_TRIES).find(nests));
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let ladder = Ladder::default();
    let mut techniques: Vec<Technique> = ladder.clone().into_iter().map(Technique::new).collect();
    let rated = Bank::read(File::open(RATED)?, ReadOptions::new())?;
    // The bank is in order of rating.
    let puzzles = Vec::from_iter(rated.iter().map(|template| template.puzzle()));
    let hardest = Vec::from_iter(puzzles.into_iter().rev().take(HARDEST_PUZZLES));
    let (nested, plainer) = techniques.split_last_mut().ok_or("the ladder is empty")?;
    find_nested(nested, harder::harder(&hardest).take(CLIMB).skip(FOOT_OF_CLIMB))?;
    survey(plainer, Variant::Classic, hardest.into_iter().cloned(), usize::MAX)?;
    for (variant, enough) in [(Variant::Diagonal, 0), (Variant::Classic, RANDOM_PUZZLES)] {
        let request = Request::new().layout(Layout::of(Shape::new(3, 3)?, variant));
        let boards = request.source(Source::Fresh).minimal().seed(1).generate(MOST_PUZZLES)?;
        let puzzles = boards.flatten().map(|board| board.puzzle().clone());
        survey(plainer, variant, puzzles, enough)?;
    }
    for Technique { strategy, kept, .. } in &techniques {
        for (rung, position) in kept {
            eprintln!("{}\t{}", strategy.name(), ladder.strategies()[*rung].name());
            println!("{} {}", strategy.name(), written(position));
        }
    }
    Ok(())
}
