//! What follows from an assumption, and why.
//!
//! [`Implications`] lays a trail of facts over a board, which it leaves alone. Facts are followed
//! breadth first, so each is reached in the fewest steps, and each remembers its cause. An
//! [`Argument`] is the part of a trail that one conclusion needs.

mod argument;
mod patterns;
mod wording;

use std::ops::Not;

pub(crate) use argument::Argument;
use csp_puzzles::sudoku::{Candidate, Cell, Digit, DigitSet, House};
use patterns::Pattern;

use crate::board::Board;

/// The claim that a candidate is true, or that it is false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Literal {
    On(Candidate),
    Off(Candidate),
}

impl Literal {
    #[inline]
    pub fn candidate(self) -> Candidate {
        let (Self::On(candidate) | Self::Off(candidate)) = self;
        candidate
    }

    #[inline]
    pub fn is_on(self) -> bool {
        matches!(self, Self::On(_))
    }

    /// A number of its own, below [`Self::count`].
    #[inline]
    pub fn index(self, side: usize) -> usize {
        let Candidate { cell, digit } = self.candidate();
        2 * (cell.index() * side + digit.index()) + usize::from(self.is_on())
    }

    pub fn count(side: usize) -> usize {
        2 * side.pow(3)
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::On(candidate) => Self::Off(candidate),
            Self::Off(candidate) => Self::On(candidate),
        }
    }
}

/// Candidates of which exactly one is true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    /// Those of a cell.
    Cell(Cell),
    /// A digit's places in the unit with this index.
    Places(u8, Digit),
}

impl Choice {
    /// Its house, unless it is a cell.
    pub fn house<const W: usize>(self, board: &Board<W>) -> Option<House> {
        match self {
            Self::Cell(_) => None,
            Self::Places(unit, _) => Some(board.units[usize::from(unit)].house),
        }
    }

    pub fn options<const W: usize>(self, board: &Board<W>) -> impl Iterator<Item = Candidate> {
        let (cell, house) = match self {
            Self::Cell(cell) => (Some(cell), None),
            Self::Places(unit, digit) => (None, Some((&board.units[usize::from(unit)], digit))),
        };
        let digits =
            |cell| board.candidates(cell).iter().map(move |digit| Candidate { cell, digit });
        let places = house.into_iter().flat_map(|(unit, digit)| {
            unit.cells_at(board.places(unit, digit)).map(move |cell| Candidate { cell, digit })
        });
        cell.into_iter().flat_map(digits).chain(places)
    }
}

/// Which inferences are drawn. Each kind includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    /// The board's own strong and weak links, so that each fact has one parent.
    Links,
    /// The singles that appear as candidates fall.
    Singles,
    /// Intersections and subsets, wherever singles run out.
    Basics,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Assumed,
    /// It shares a cell, or a house and a digit, with the true candidate at this place on the trail.
    Excluded(u32),
    /// Every other option is off.
    Last(Choice),
    /// The intersection or subset with this number strikes it.
    Pattern(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Fact {
    pub literal: Literal,
    pub cause: Cause,
    /// How many inferences lie on the longest way to it.
    pub depth: u32,
}

const UNKNOWN: u32 = u32::MAX;

pub(crate) struct Implications<'b, const W: usize> {
    board: &'b Board<W>,
    rules: Rules,
    trail: Vec<Fact>,
    /// How many facts have been followed. Only those have changed `digits` and `places`.
    followed: usize,
    /// For each literal, its place on the trail.
    known: Vec<u32>,
    /// For each cell, the candidates that are not off. A cell that is on keeps its own.
    digits: Vec<u64>,
    /// The same for each unit and digit, as slots.
    places: Vec<u64>,
    patterns: Vec<Pattern>,
    work: usize,
}

impl<'b, const W: usize> Implications<'b, W> {
    pub fn new(board: &'b Board<W>, rules: Rules) -> Self {
        Self {
            board,
            rules,
            trail: Vec::with_capacity(256),
            followed: 0,
            known: vec![UNKNOWN; Literal::count(board.side)],
            digits: board
                .layout
                .cells()
                .iter()
                .map(|&cell| board.candidates(cell).bits())
                .collect(),
            places: board.units.iter().flat_map(|unit| board.all_places(unit)).copied().collect(),
            patterns: Vec::new(),
            work: 0,
        }
    }

    /// The facts so far, each after those that it rests on.
    pub fn facts(&self) -> &[Fact] {
        &self.trail
    }

    /// The place of `literal` among the facts.
    #[inline]
    pub fn find(&self, literal: Literal) -> Option<usize> {
        let at = self.known[literal.index(self.board.side)];
        (at != UNKNOWN).then_some(at as usize)
    }

    /// A measure of all the effort spent, in facts followed, for caps that ignore the clock.
    pub fn work(&self) -> usize {
        self.work
    }

    /// Forgets everything, and then assumes `literal`.
    pub fn start(&mut self, literal: Literal) {
        self.forget();
        self.add(literal, Cause::Assumed, 0);
    }

    /// Draws inferences until none is left, or until a choice has lost every option, which is a
    /// contradiction. It may be called again to go on past one.
    pub fn propagate(&mut self) -> Option<Choice> {
        loop {
            while let Some(&Fact { literal, depth, .. }) = self.trail.get(self.followed) {
                self.followed += 1;
                self.work += 1;
                match literal {
                    Literal::On(candidate) => self.follow_on(candidate, depth + 1),
                    Literal::Off(candidate) => {
                        if let Some(emptied) = self.follow_off(candidate, depth + 1) {
                            return Some(emptied);
                        }
                    }
                }
            }
            if self.rules != Rules::Basics || !self.lean_on_patterns() {
                return None;
            }
        }
    }

    /// Everything that `literal` implies. Links are followed past a contradiction, as each chain
    /// stands alone. Other rules would prove anything from there, so they stop.
    pub fn consequences(&mut self, literal: Literal) -> &[Fact] {
        self.start(literal);
        while self.propagate().is_some() && self.rules == Rules::Links {}
        self.facts()
    }

    fn forget(&mut self) {
        let side = self.board.side;
        for (at, fact) in self.trail.drain(..).enumerate() {
            self.known[fact.literal.index(side)] = UNKNOWN;
            if let (Literal::Off(Candidate { cell, digit }), true) =
                (fact.literal, at < self.followed)
            {
                self.digits[cell.index()] |= 1 << digit.index();
                for (unit, slot) in self.board.indexes_of(cell) {
                    self.places[unit * side + digit.index()] |= 1 << slot;
                }
            }
        }
        self.followed = 0;
        self.patterns.clear();
    }

    #[inline]
    fn add(&mut self, literal: Literal, cause: Cause, depth: u32) {
        let known = &mut self.known[literal.index(self.board.side)];
        if *known == UNKNOWN {
            *known = self.trail.len() as u32;
            self.trail.push(Fact { literal, cause, depth });
        }
    }

    #[inline]
    fn follow_on(&mut self, Candidate { cell, digit }: Candidate, depth: u32) {
        let (board, cause) = (self.board, Cause::Excluded(self.followed as u32 - 1));
        for other in board.candidates(cell) - digit.into() {
            self.add(Literal::Off(Candidate::new(cell, other)), cause, depth);
        }
        for peer in board.cells(board.peers(cell) & board.holders(digit)) {
            self.add(Literal::Off(Candidate::new(peer, digit)), cause, depth);
        }
    }

    #[inline]
    fn follow_off(&mut self, Candidate { cell, digit }: Candidate, depth: u32) -> Option<Choice> {
        let (board, by_links) = (self.board, self.rules == Rules::Links);
        let left = &mut self.digits[cell.index()];
        *left &= !(1 << digit.index());
        let mut emptied = (*left == 0).then_some(Choice::Cell(cell));
        let rest = if by_links {
            board.candidates(cell) - digit.into()
        } else {
            DigitSet::from_bits(*left)
        };
        if let Some(last) = rest.single() {
            self.add(
                Literal::On(Candidate::new(cell, last)),
                Cause::Last(Choice::Cell(cell)),
                depth,
            );
        }
        for (unit, slot) in board.units_of(cell) {
            let choice = Choice::Places(unit.index as u8, digit);
            let left = &mut self.places[unit.index * board.side + digit.index()];
            *left &= !(1 << slot);
            emptied = emptied.or((*left == 0).then_some(choice));
            let rest = if by_links { board.places(unit, digit) & !(1 << slot) } else { *left };
            if rest != 0 && rest & (rest - 1) == 0 {
                let last = Candidate::new(unit.cells[rest.trailing_zeros() as usize], digit);
                self.add(Literal::On(last), Cause::Last(choice), depth);
            }
        }
        emptied
    }
}
