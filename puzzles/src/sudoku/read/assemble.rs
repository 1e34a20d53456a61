//! Assembles a record from a grid and what stands around it: its caption, solution and moves.

use std::collections::VecDeque;
use std::mem;

use super::moves::Moves;
use super::section::MarksSection;
use super::unparsed::{Errors, LineClass, Neighbour, Unparsed};
use super::{Puzzle, ReadError, ReadErrorKind, Record};
use crate::sudoku::{Grid, Shape};

/// The most matrices that are held because no gap parts them.
const MAX_STACK: usize = 1000;

/// What the next grid is to the one before it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Unstated,
    Puzzle,
    /// Simple Sudoku frames the clues and the game so far alike.
    Framed,
    State,
    Solution,
}

#[derive(Default)]
pub(super) struct Assembler {
    ready: VecDeque<Record>,
    /// The last matrix, which the next may go on from, and those that no gap parts from it.
    stack: Vec<Record>,
    /// The stack is the error for a layout that is not read, and later grids are part of it.
    is_unknown_layout: bool,
    /// What has come since the last puzzle.
    unparsed: Unparsed,
    before: Neighbour,
    role: Role,
    moves: Moves,
}

impl Assembler {
    #[inline]
    pub fn pop(&mut self) -> Option<Record> {
        self.ready.pop_front()
    }

    #[inline]
    pub fn holds_nothing(&self) -> bool {
        self.stack.is_empty() && self.unparsed.is_empty() && self.role != Role::Solution
    }

    /// Whether a heading says that the record now at hand is a solution.
    pub fn take_solution_heading(&mut self) -> bool {
        mem::take(&mut self.role) == Role::Solution
    }

    pub fn expect_titles(&mut self) {
        self.unparsed.is_titled = true;
    }

    pub fn frame(&mut self) {
        if self.role == Role::Unstated {
            self.role = Role::Framed;
        }
    }

    /// Takes what `text` says of the next grid. A solution's heading is nothing more than that.
    pub fn takes_heading(&mut self, text: &str) -> bool {
        self.role = match text.trim_matches(|c: char| !c.is_alphabetic()).to_lowercase().as_str() {
            "puzzle" | "grid" => Role::Puzzle,
            "state" => Role::State,
            "solution" | "answer" => Role::Solution,
            _ => return false,
        };
        self.role == Role::Solution
    }

    /// Takes a line that gives no puzzle.
    pub fn push_unparsed(&mut self, class: LineClass, record: Record) {
        if self.unparsed.is_full() {
            self.report(Neighbour::Nothing);
        }
        self.unparsed.push(class, record);
    }

    /// Takes note of a one-line puzzle that went out while nothing was held.
    #[inline]
    pub fn note_line(&mut self) {
        self.before = Neighbour::Line;
    }

    /// A puzzle that stands alone.
    pub fn line(&mut self, record: Record) {
        self.report(Neighbour::Line);
        self.release();
        self.note_line();
        self.ready.push_back(record);
    }

    /// A matrix, which `runs_on` if its first row is just under the last one's.
    pub fn matrix(&mut self, record: Record, runs_on: bool) {
        let kind = if record.puzzle.is_ok() { Neighbour::Grid } else { Neighbour::BadGrid };
        self.report(kind);
        let role = mem::take(&mut self.role);
        if self.is_unknown_layout {
            return;
        }
        if let Some(Record { puzzle: held, .. }) = self.stack.last_mut()
            && let Ok(first) = held
        {
            let is_part = matches!(role, Role::State | Role::Solution);
            match &record.puzzle {
                Ok(next) if join(first, next, role) => return,
                Ok(_) if is_part => return self.fail(record.line, ReadErrorKind::Mismatch),
                Err(error) if is_part => return *held = Err(error.clone()),
                _ => {}
            }
        }
        if !runs_on || self.stack.len() == MAX_STACK {
            self.release();
        }
        (self.before, self.moves) = (kind, Moves::default());
        self.stack.push(record);
    }

    /// Gives the last matrix the pencil marks of `section`.
    pub fn mark(&mut self, section: &MarksSection) {
        let Some(Record { puzzle: held, .. }) = self.stack.last_mut() else {
            return self.push_unparsed(
                LineClass::Damaged,
                Record::refused(section.line, ReadErrorKind::NotPencilMarks),
            );
        };
        if let Ok(puzzle) = held {
            match section.apply(puzzle.game()) {
                Ok(game) => puzzle.set_game(game),
                Err(error) => *held = Err(error),
            }
        }
    }

    /// Whether `text` is a saved move in the last matrix.
    pub fn takes_move(&mut self, line: u64, text: &str) -> bool {
        let Some(held) = self.stack.last_mut().filter(|_| Moves::is_move(text)) else {
            return false;
        };
        match &mut held.puzzle {
            Ok(puzzle) if puzzle.grid.shape() != Shape::NINE => return false,
            Ok(puzzle) => {
                self.moves.play(text, puzzle).unwrap_or_else(|kind| self.fail(line, kind))
            }
            Err(_) => {}
        }
        true
    }

    /// Makes the whole stack one error, if it is still held: a row that is left over at its end
    /// may have shifted any of its grids.
    pub fn fail_stack(&mut self, line: u64, kind: ReadErrorKind) -> bool {
        if self.stack.iter().any(|held| held.puzzle.is_ok()) {
            self.stack.truncate(1);
            self.fail(line, kind);
        }
        !self.stack.is_empty()
    }

    /// Releases all that is held.
    pub fn close(&mut self) {
        self.report(Neighbour::Nothing);
        self.release();
    }

    fn fail(&mut self, line: u64, kind: ReadErrorKind) {
        if let Some(held) = self.stack.last_mut().filter(|_| !self.is_unknown_layout) {
            held.puzzle = Err(ReadError { line, kind });
        }
    }

    fn report(&mut self, after: Neighbour) {
        if self.unparsed.is_empty() {
            return;
        }
        match self.unparsed.report(self.before, after) {
            _ if self.is_unknown_layout => {}
            Errors::PerLine(records) if records.is_empty() => {}
            Errors::PerLine(records) => {
                self.release();
                self.ready.extend(records);
            }
            Errors::UnknownLayout(record) if [self.before, after].contains(&Neighbour::Line) => {
                self.release();
                self.ready.push_back(record);
            }
            Errors::UnknownLayout(record) => {
                (self.stack, self.is_unknown_layout) = (vec![record], true)
            }
        }
    }

    fn release(&mut self) {
        self.ready.extend(self.stack.drain(..));
        self.is_unknown_layout = false;
    }
}

/// Adds `next` to `first` if it is its solution or a later state of it.
fn join(first: &mut Puzzle, next: &Puzzle, role: Role) -> bool {
    // Rules that are stated above a puzzle hold for its solution too.
    let clues = &first.grid;
    let Ok(later) = &Grid::from_values(clues.layout(), next.grid.values()) else { return false };
    if role == Role::Puzzle || clues.filled().any(|(cell, digit)| later.get(cell) != Some(digit)) {
        return false;
    }
    let is_stated = matches!(role, Role::State | Role::Solution);
    if !is_stated && (first.stated_solution().is_some() || clues.filled().next().is_none()) {
        return false;
    }
    if role != Role::State && (is_stated || clues != later) && later.solves(clues) {
        first.edit(|extras| extras.solution = Some(later.clone()));
        return true;
    }
    let adds_marks =
        next.progress().is_some() && (first.progress().is_none() || role == Role::Framed);
    let is_state = match role {
        Role::State => true,
        Role::Solution => false,
        Role::Framed => adds_marks || (first.progress().is_none() && clues != later),
        _ => adds_marks || (next.progress().is_some() && first.position().grid() != clues),
    };
    if is_state {
        first.set_game(next.game().begun_from(clues));
    }
    is_state
}
