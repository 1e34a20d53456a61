//! Random puzzles that are small enough for brute force.

use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::{Clue, Form, Kind, Rules, Value, kinds};
use csp_puzzles::sudoku::{Cell, Digit, Grid, Layout, Shape};

use crate::plain;

pub struct Setter {
    random: Random,
    rules: Rules,
    /// Most clues are true of these digits, so that most puzzles have a solution.
    planted: Vec<u8>,
}

impl Setter {
    /// A grid of 4x4 to 6x6, with boxes, with irregular regions or with neither.
    pub fn new(seed: u64) -> Self {
        let shapes = [Shape::with_side(4), Shape::latin(4), Shape::latin(5), Shape::with_side(6)];
        let mut setter = Self::of(shapes[(seed / 2 % 4) as usize].clone().unwrap(), seed);
        let (shape, planted, random) = (setter.rules.shape(), &setter.planted, &mut setter.random);
        if !shape.has_boxes() && seed.is_multiple_of(2) {
            // Each digit's cells are dealt out to the regions, of which the last is left out.
            let side = shape.side();
            let shifts = Vec::from_iter((0..=side).map(|_| random.below(2)));
            let region =
                |cell: Cell| (cell.row() + shifts[usize::from(planted[cell.index()])]) % side;
            setter.rules =
                Rules::irregular(shape, |cell| Some(region(cell)).filter(|&it| it + 1 < side));
        }
        setter
    }

    pub fn of(shape: Shape, seed: u64) -> Self {
        let (mut random, side, height) = (Random::new(seed, 0), shape.side(), shape.box_height());
        let digits = random.shuffled(1..=side as u8);
        let shift = |row: usize| row % height * shape.box_width() + row / height;
        let planted =
            shape.cells().map(|cell| digits[(shift(cell.row()) + cell.column()) % side]).collect();
        Self { random, rules: Rules::new(shape), planted }
    }

    /// The clues, with enough givens to leave a few hundred fillings at most.
    pub fn puzzle(mut self) -> Grid {
        let mut puzzle = Grid::empty(&Layout::new(self.rules));
        let side = puzzle.shape().side();
        let givens = 5 * (side - 4) + self.random.below(2);
        for cell in self.random.shuffled(puzzle.shape().cells()).into_iter().take(givens) {
            puzzle.set(cell, Digit::new(self.planted[cell.index()]));
        }
        puzzle
    }

    pub fn mixed(mut self) -> Self {
        for _ in 0..2 + self.random.below(5) {
            let kind = kinds::ALL[self.random.below(kinds::ALL.len())];
            self.add(kind);
        }
        self
    }

    /// Adds a clue that is most often true of the planted digits.
    pub fn add(&mut self, kind: &'static Kind) {
        let tries = if self.random.below(12) == 0 { 1 } else { 60 };
        self.add_in(tries, kind);
    }

    /// Adds a clue that is true of the planted digits, if one of so many `tries` is, or else the last.
    pub fn add_in(&mut self, tries: usize, kind: &'static Kind) {
        for left in (0..tries).rev() {
            let (clue, mut rules) = (self.draw(kind), self.rules.clone());
            if rules.add(clue.clone()).is_ok()
                && (left == 0 || plain::holds(&clue, &rules, &self.planted))
            {
                return self.rules = rules;
            }
        }
    }

    /// Adds every dot, X and V that is true of the planted digits, as a negative rule needs.
    pub fn mark_neighbours(&mut self) {
        let marks =
            [(&kinds::WHITE_DOT, 1), (&kinds::BLACK_DOT, 2), (&kinds::XV, 5), (&kinds::XV, 10)];
        for pair in self.rules.shape().pairs(&[[0, 1], [1, 0]]) {
            for clue in marks.map(|(kind, value)| Clue::new(kind, pair).with_value(value)) {
                if plain::holds(&clue, &self.rules, &self.planted) {
                    self.rules.add(clue).unwrap();
                }
            }
        }
    }

    pub fn cover_with_cages(&mut self) {
        let shape = self.rules.shape();
        let mut left = self.random.shuffled(shape.cells());
        while let Some(first) = left.pop() {
            let mut cage = vec![first];
            for _ in 0..1 + self.random.below(4) {
                let digit = |cell: &Cell| self.planted[cell.index()];
                let touches = |cell: &Cell| shape.neighbours(*cell).any(|it| cage.contains(&it));
                let next = left.iter().position(|cell| {
                    touches(cell) && cage.iter().all(|it| digit(it) != digit(cell))
                });
                cage.extend(next.map(|index| left.swap_remove(index)));
            }
            let total: u32 = cage.iter().map(|cell| u32::from(self.planted[cell.index()])).sum();
            let total =
                (self.random.below(8) > 0).then(|| total + u32::from(self.random.below(60) == 0));
            self.rules.add(Clue::new(&kinds::KILLER_CAGE, cage).with_value(total)).unwrap();
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.below(bound)
    }

    /// A king's walk, which may cross itself.
    fn walk(&mut self, len: usize) -> Vec<Cell> {
        let shape = self.rules.shape();
        let mut cells = Vec::from_iter(shape.cell_at(self.below(shape.cell_count())));
        while cells.len() < len {
            let step = [0, 0].map(|_| self.below(3) as isize - 1);
            cells.extend(shape.step(cells[cells.len() - 1], step).filter(|_| step != [0, 0]));
        }
        cells
    }

    fn draw(&mut self, kind: &'static Kind) -> Clue {
        let (shape, side) = (self.rules.shape(), self.rules.shape().side());
        let len = 1 + self.below(6);
        let mut ray = |steps: [[isize; 2]; 4]| {
            let ([down, right], cell) = (steps[self.below(4)], self.walk(1)[0]);
            Vec::from_iter(
                shape.ray(shape.ray(cell, [-down, -right]).last().unwrap(), [down, right]),
            )
        };
        let cells = match kind.form {
            Form::Outside => ray([[0, 1], [1, 0], [0, -1], [-1, 0]]),
            Form::Diagonal => ray([[1, 1], [1, -1], [-1, 1], [-1, -1]]),
            Form::Grid | Form::Negative => Vec::new(),
            Form::Cell | Form::Indexer | Form::Candidates => self.walk(1),
            Form::Pair => self.walk(2),
            Form::Arrow => self.walk(1 + len / 5),
            Form::Quadruple => self.walk(4),
            Form::Group | Form::Line | Form::Clone => self.walk(len),
        };
        let others = match kind.form {
            Form::Arrow => self.walk(len),
            Form::Clone => self.walk(cells.len()),
            _ => Vec::new(),
        };
        let count = match kind.form {
            Form::Candidates => 2 + self.below(side / 2),
            Form::Quadruple => 1 + self.below(3),
            _ => 0,
        };
        let digits =
            Vec::from_iter((0..count).filter_map(|_| Digit::new(1 + self.below(side) as u8)));
        let value = match kind.value {
            Value::None => None,
            Value::Optional if self.below(4) == 0 => None,
            Value::Default(_) => Some(1 + self.below(3)),
            Value::Optional | Value::Required => Some(self.below(side * (side + 1) / 2 + 1)),
        };
        Clue::new(kind, cells)
            .with_others(others)
            .with_digits(digits)
            .with_value(value.map(|it| it as u32))
    }
}
