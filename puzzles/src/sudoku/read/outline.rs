//! What belongs to a puzzle without being one: its title, its solution, and the game so far.

use std::collections::VecDeque;

use super::section::MarksSection;
use super::{Puzzle, ReadError, ReadErrorKind, Record};
use crate::sudoku::Grid;

/// The most lines of words that may stand before a puzzle.
const MAX_TITLES: usize = 100;

/// What `solve` writes in place of a grid. Each stands for a record, so none is a title.
const VERDICTS: [&str; 3] = ["unsolvable", "invalid", "unknown"];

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
pub(super) struct Outline {
    ready: VecDeque<Record>,
    /// The last matrix, which the next may go on from.
    matrix: Option<Record>,
    /// Words, as the errors that they are unless they turn out to be titles.
    titles: Vec<Record>,
    /// The input has had a matrix or an opening title, so words are to be expected.
    is_titled: bool,
    role: Role,
}

impl Outline {
    #[inline]
    pub fn pop(&mut self) -> Option<Record> {
        self.ready.pop_front()
    }

    #[inline]
    pub fn holds_nothing(&self) -> bool {
        self.matrix.is_none() && self.titles.is_empty() && self.role != Role::Solution
    }

    /// Whether a heading says that the record now at hand is a solution.
    pub fn take_solution_heading(&mut self) -> bool {
        std::mem::take(&mut self.role) == Role::Solution
    }

    pub fn expect_titles(&mut self) {
        self.is_titled = true;
    }

    pub fn frame(&mut self) {
        if self.role == Role::Unstated {
            self.role = Role::Framed;
        }
    }

    /// Takes a line of words, and tells whether it stands for a record.
    pub fn words(&mut self, line: u64, text: &str) -> bool {
        let kind = ReadErrorKind::Words { start: text.chars().take(30).collect() };
        let record = Record { line, puzzle: Err(ReadError { line, kind }) };
        let lower = text.to_lowercase();
        if VERDICTS.contains(&text) || may_hold_puzzle(text) {
            self.line(record);
            return true;
        }
        match lower.trim_matches(|c: char| !c.is_alphabetic()) {
            "puzzle" | "grid" => self.role = Role::Puzzle,
            "state" => self.role = Role::State,
            "solution" | "answer" if self.matrix.is_some() => self.role = Role::Solution,
            "solution" | "answer" => {
                self.role = Role::Solution;
                return false;
            }
            _ if is_statistic(&lower) => return false,
            _ => {}
        }
        if self.titles.len() == MAX_TITLES {
            self.close();
        }
        self.titles.push(record);
        false
    }

    /// A record that stands alone.
    pub fn line(&mut self, record: Record) {
        self.close();
        self.role = Role::Unstated;
        self.ready.push_back(record);
    }

    pub fn matrix(&mut self, record: Record) {
        self.titles.clear();
        let role = std::mem::take(&mut self.role);
        if let Some(Record { puzzle: held, .. }) = &mut self.matrix
            && let Ok(first) = held
        {
            let is_part = matches!(role, Role::State | Role::Solution);
            match &record.puzzle {
                Ok(next) if join(first, next, role) => return,
                Ok(_) if is_part => {
                    return *held =
                        Err(ReadError { line: record.line, kind: ReadErrorKind::Mismatch });
                }
                Err(error) if is_part => return *held = Err(error.clone()),
                _ => {}
            }
        }
        self.ready.extend(self.matrix.replace(record));
    }

    /// Gives the last matrix the pencil marks of `section`.
    pub fn mark(&mut self, section: &MarksSection) {
        let Some(Record { puzzle: held, .. }) = &mut self.matrix else {
            let error = ReadError { line: section.line, kind: ReadErrorKind::NotPencilMarks };
            return self.line(Record { line: section.line, puzzle: Err(error) });
        };
        if let Ok(puzzle) = held {
            match section.apply(puzzle.game()) {
                Ok(game) => puzzle.set_game(game),
                Err(error) => *held = Err(error),
            }
        }
    }

    /// Makes the last matrix an error, if it is still held and was none.
    pub fn spoil(&mut self, error: ReadError) -> bool {
        let held = self.matrix.as_mut().filter(|held| held.puzzle.is_ok());
        held.map(|held| held.puzzle = Err(error)).is_some()
    }

    /// Releases all that is held.
    pub fn close(&mut self) {
        self.ready.extend(self.matrix.take());
        let is_titled = self.is_titled;
        self.ready.extend(self.titles.drain(..).filter(|_| !is_titled));
    }

    /// The input has ended, and words after a matrix are its caption.
    pub fn end(&mut self) {
        self.is_titled |= self.matrix.is_some();
        self.close();
    }
}

/// Whether words have so many cells among them that they are more likely a damaged puzzle.
fn may_hold_puzzle(text: &str) -> bool {
    let count = |text: &str, set: &str| text.chars().filter(|&c| set.contains(c)).count();
    let clues = |text: &str| count(text, "123456789");
    let blanks = |text: &str| count(text, ".0-_*?xX");
    let is_long =
        |word: &str| word.len() > 30 && !word.contains("://") && blanks(word) < word.len();
    let is_small_grid = |word: &str| {
        let cells = count(word, "1234") + blanks(word);
        clues(word) >= 3 && blanks(word) >= 6 && cells >= 14 && cells + 1 >= word.len()
    };
    text.split_whitespace().any(|word| is_long(word) || is_small_grid(word))
        || (clues(text) >= 8 && clues(text) + blanks(text) >= 60)
}

/// Whether `text` is one of the lines that qqwing writes after a puzzle.
fn is_statistic(text: &str) -> bool {
    let starts =
        ["number of ", "difficulty: ", "time: ", "the solution to ", "there are ", "there is "];
    starts.iter().any(|start| text.starts_with(start))
        || text.contains(". round: ")
        || (text.contains(" puzzle") && text.ends_with(" seconds."))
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
