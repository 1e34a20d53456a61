//! Finds the orbits of clues that give an ambiguous grid one solution again.
//!
//! A probe gives digits to the first cells of an empty orbit. If no solution is left it is
//! dropped, if one is left it is a repair, and if several are left it grows by the orbit's next
//! cell. Every solution met on the way is a witness, and a probe that two witnesses survive needs
//! no search.

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Answer, Cell, Grid, Status};
use smallvec::SmallVec;

use super::ProperPuzzle;
use super::witnesses::{Clue, Witnesses};

/// The most searches spent on one grid. Only orbits of four cells or more meet it.
const MAX_PROBES: usize = 1024;

/// Clues for the first cells of an orbit.
pub(super) struct Probe {
    orbit: usize,
    clues: SmallVec<[Clue; 4]>,
}

/// The search for the repairs of one grid.
pub(super) struct Repair<'o> {
    base: Grid,
    orbits: &'o [Vec<Cell>],
    pub(super) witnesses: Witnesses,
    open: Vec<Probe>,
    probes_left: usize,
}

impl<'o> Repair<'o> {
    /// Starts on `base`, of which `witnesses` are solutions.
    pub(super) fn new(
        base: Grid,
        orbits: &'o [Vec<Cell>],
        witnesses: Witnesses,
        random: &mut Random,
    ) -> Self {
        let open = Vec::new();
        let mut repair = Self { base, orbits, witnesses, open, probes_left: MAX_PROBES };
        for (orbit, cells) in orbits.iter().enumerate() {
            if repair.base.get(cells[0]).is_none() {
                repair.grow(&Probe { orbit, clues: SmallVec::new() });
            }
        }
        // Probes far apart find solutions that differ widely, and those rule out the most.
        random.shuffle(&mut repair.open);
        repair
    }

    /// The next probe that only a search can settle, with the grid to search.
    pub(super) fn next_probe(&mut self) -> Option<(Probe, Grid)> {
        while self.probes_left > 0 {
            let probe = self.open.pop()?;
            if self.witnesses.survive(&probe.clues) {
                self.grow(&probe);
                continue;
            }
            self.probes_left -= 1;
            let mut grid = self.base.clone();
            probe.clues.iter().for_each(|&(cell, digit)| grid.set(cell, Some(digit)));
            return Some((probe, grid));
        }
        None
    }

    /// Takes in the answer to `probe`, and gives the repaired puzzle if there is one.
    pub(super) fn settle(&mut self, probe: &Probe, answer: &Answer) -> Option<ProperPuzzle> {
        answer.solutions().iter().for_each(|solution| self.witnesses.insert(solution));
        match answer.status() {
            Status::Unique => {
                let (mut puzzle, solution) = (self.base.clone(), answer.solutions()[0].clone());
                for &cell in &self.orbits[probe.orbit] {
                    puzzle.set(cell, solution.get(cell));
                }
                return Some(ProperPuzzle { puzzle, solution });
            }
            Status::Multiple => self.grow(probe),
            Status::Unsolvable | Status::Solved | Status::Unknown => {}
        }
        None
    }

    /// Opens a probe for each digit that fits the next cell of `probe`'s orbit, if it has one.
    fn grow(&mut self, probe: &Probe) {
        let Some(&cell) = self.orbits[probe.orbit].get(probe.clues.len()) else { return };
        let layout = self.base.layout();
        let clashes = |digit| {
            probe.clues.iter().any(|&(other, held)| held == digit && layout.are_peers(cell, other))
        };
        for digit in self.base.candidates(cell).iter().filter(|&digit| !clashes(digit)) {
            let mut clues = probe.clues.clone();
            clues.push((cell, digit));
            self.open.push(Probe { orbit: probe.orbit, clues });
        }
    }
}
