//! A position's candidates, numbered, and the choices that they belong to.

use std::ops::Not;

use csp_puzzles::sudoku::{Candidate, House};

use crate::board::Board;

/// A search by cases keeps a table of this size squared.
const MOST_CANDIDATES: usize = 4096;

/// A candidate's number, in reading order.
pub(super) type Id = u16;
/// The number of a *choice*: a cell's candidates or a digit's places in a house. One of them is true.
pub(super) type Choice = u16;

/// The kinds of choice, in the order in which inferences are drawn from them.
pub(super) const CELL: usize = 0;
pub(super) const BOX: usize = 1;
pub(super) const ROW: usize = 2;
pub(super) const COLUMN: usize = 3;
pub(super) const MAIN: usize = 4;
pub(super) const ANTI: usize = 5;
/// The choice on a diagonal of a candidate that is not on it. It has no options and never runs low.
pub(super) const NOWHERE: Choice = 0;

/// The claim that a candidate is true or false: twice its number, plus 1 if false.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Claim(pub u16);

impl Claim {
    pub fn on(id: Id) -> Self {
        Self(2 * id)
    }

    pub fn off(id: Id) -> Self {
        Self(2 * id + 1)
    }

    pub fn id(self) -> Id {
        self.0 / 2
    }

    pub fn is_on(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Claim {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Open,
    Off,
    On,
}

/// How many options a choice has left, and the exclusive or of their numbers, which names the last.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    pub count: u16,
    pub mix: Id,
}

/// What is settled where a search starts: nothing, or what the assumptions around it imply.
#[derive(Clone)]
pub(super) struct Ground {
    pub signs: Vec<Sign>,
    pub tallies: Vec<Tally>,
}

impl Ground {
    #[inline]
    pub fn has(&self, id: Id) -> bool {
        self.signs[usize::from(id)] != Sign::Off
    }

    #[inline]
    pub fn count(&self, choice: Choice) -> usize {
        self.tallies[usize::from(choice)].count.into()
    }

    /// The option besides `id`, if `choice` has just the two.
    #[inline]
    pub fn partner(&self, choice: Choice, id: Id) -> Option<Id> {
        let Tally { count, mix } = self.tallies[usize::from(choice)];
        (count == 2).then_some(mix ^ id)
    }
}

/// Lists that are built one after another and then only read.
pub(super) struct Lists<T> {
    items: Vec<T>,
    starts: Vec<u32>,
}

impl<T: Copy> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { items: Vec::with_capacity(items), starts }
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    #[inline]
    pub fn extend(&mut self, items: &[T]) {
        self.items.extend(items.iter().copied());
    }

    /// Ends the list that is being built.
    #[inline]
    pub fn close(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    #[inline]
    pub fn get(&self, list: u16) -> &[T] {
        let list = usize::from(list);
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

pub(super) struct Web {
    candidates: Vec<Candidate>,
    /// For each candidate, its choice of each kind.
    homes: Vec<[Choice; 6]>,
    pub has_diagonals: bool,
    /// For each choice, its house unless it is a cell, and its options.
    houses: Vec<Option<House>>,
    options: Lists<Id>,
    /// For each candidate, those that it excludes, by kind of choice.
    rivals: Lists<Id>,
    pub ground: Ground,
}

impl Web {
    pub fn new<const W: usize>(board: &Board<W>) -> Option<Self> {
        let candidates: Vec<_> = board.candidates_in(board.empty(), board.digits()).collect();
        let count = Some(candidates.len()).filter(|&count| count <= MOST_CANDIDATES)?;
        let mut web = Self {
            candidates,
            homes: vec![[NOWHERE; 6]; count],
            has_diagonals: !board.diagonals().is_empty(),
            houses: Vec::with_capacity(2 * count),
            options: Lists::with_capacity(2 * count, 4 * count),
            rivals: Lists::with_capacity(count, 10 * count),
            ground: Ground {
                signs: vec![Sign::Open; count],
                tallies: Vec::with_capacity(2 * count),
            },
        };
        web.add_choice(MAIN, None, 0..0);
        web.ground.tallies[usize::from(NOWHERE)].count = u16::MAX;

        let (mut firsts, mut next) = (vec![0; board.layout.cells().len()], 0);
        for cell in board.cells(board.empty()) {
            let first = next;
            (firsts[cell.index()], next) = (first, first + board.candidates(cell).len() as Id);
            web.add_choice(CELL, None, first..next);
        }
        for unit in &board.units {
            let kind = match unit.house {
                House::Box(_) => BOX,
                House::Row(_) => ROW,
                House::Column(_) => COLUMN,
                House::MainDiagonal => MAIN,
                _ => ANTI,
            };
            for (digit, &places) in board.all_places(unit).iter().enumerate() {
                let below =
                    |cell| (board.candidates(cell).bits() & ((1 << digit) - 1)).count_ones();
                let ids =
                    unit.cells_at(places).map(|cell| firsts[cell.index()] + below(cell) as Id);
                if places != 0 {
                    web.add_choice(kind, Some(unit.house), ids);
                }
            }
        }
        web.list_rivals();
        Some(web)
    }

    #[inline]
    fn add_choice(&mut self, kind: usize, house: Option<House>, ids: impl Iterator<Item = Id>) {
        let mut tally = Tally { count: 0, mix: 0 };
        for id in ids {
            self.homes[usize::from(id)][kind] = self.houses.len() as Choice;
            self.options.push(id);
            tally = Tally { count: tally.count + 1, mix: tally.mix ^ id };
        }
        self.options.close();
        self.houses.push(house);
        self.ground.tallies.push(tally);
    }

    fn list_rivals(&mut self) {
        let kinds = self.kinds();
        for (homes, id) in self.homes.iter().zip(0..) {
            for (kind, &choice) in homes[..kinds].iter().enumerate() {
                for &other in self.options.get(choice) {
                    let is_listed = kind > BOX && self.homes[usize::from(other)][BOX] == homes[BOX];
                    if other != id && !is_listed {
                        self.rivals.push(other);
                    }
                }
            }
            self.rivals.close();
        }
    }

    pub fn len(&self) -> usize {
        self.candidates.len()
    }

    /// How many kinds of choice there are.
    #[inline]
    pub fn kinds(&self) -> usize {
        if self.has_diagonals { ANTI + 1 } else { COLUMN + 1 }
    }

    /// The candidates of `ground` whose cells have others too.
    pub fn open(&self, ground: &Ground) -> impl Iterator<Item = Id> + Clone {
        (0..self.len() as Id).filter(|&id| ground.has(id) && ground.count(self.home(id, CELL)) > 1)
    }

    pub fn candidate(&self, id: Id) -> Candidate {
        self.candidates[usize::from(id)]
    }

    #[inline]
    pub fn home(&self, id: Id, kind: usize) -> Choice {
        self.homes[usize::from(id)][kind]
    }

    #[inline]
    pub fn homes(&self, id: Id) -> &[Choice] {
        &self.homes[usize::from(id)][..self.kinds()]
    }

    pub fn house(&self, choice: Choice) -> Option<House> {
        self.houses[usize::from(choice)]
    }

    /// The options of `choice` in the position itself.
    #[inline]
    pub fn options(&self, choice: Choice) -> &[Id] {
        self.options.get(choice)
    }

    /// Those of them that `ground` has.
    #[inline]
    pub fn options_in(&self, ground: &Ground, choice: Choice) -> impl Iterator<Item = Id> + Clone {
        self.options(choice).iter().copied().filter(|&id| ground.has(id))
    }

    /// The candidates that `id` excludes, without those of its cell if only its digit matters.
    #[inline]
    pub fn rivals(&self, id: Id, is_one_digit: bool) -> &[Id] {
        let skipped = if is_one_digit { self.ground.count(self.home(id, CELL)) - 1 } else { 0 };
        &self.rivals.get(id)[skipped..]
    }
}
