//! One moment of the engine's search, as a grid with its counts.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use csp_puzzles::sudoku::{Alphabet, Cell, Grid, SearchEvent, SearchState};

use super::page::{self, BOLD, DIM, Page};
use crate::words::counted;

const TRIED: Style = AnsiColor::Yellow.on_default().bold();
const FORCED: Style = AnsiColor::Cyan.on_default();
const FAILED: Style = AnsiColor::Red.on_default().bold();

/// Draws the search of one puzzle.
pub struct Frames<'a> {
    page: Page,
    puzzle: &'a Grid,
    alphabet: Alphabet,
    solutions: u64,
    /// Whether the search is min-conflicts, which neither tries nor deduces.
    is_local: bool,
}

impl<'a> Frames<'a> {
    /// The frames of a search that has yet to start.
    pub fn new(page: Page, puzzle: &'a Grid, alphabet: Alphabet) -> Self {
        Self { page, puzzle, alphabet, solutions: 0, is_local: false }
    }

    /// Takes note of `event`, and gives its words unless it changes nothing that is shown.
    pub fn observe(&mut self, event: SearchEvent) -> Option<String> {
        self.solutions += u64::from(event == SearchEvent::Solution);
        self.is_local |= matches!(event, SearchEvent::Move(_));
        let is_shown = !matches!(event, SearchEvent::Eliminate(_));
        is_shown.then(|| event.describe(self.alphabet, self.puzzle.shape()))
    }

    /// The frame of `event`. Its last two lines are the counts and the event's `words`.
    pub fn draw(&self, event: SearchEvent, words: &str, state: &SearchState) -> String {
        let mut frame = Vec::new();
        self.write_grid(&mut frame, event, state);
        let (nodes, backtracks) = (state.nodes(), state.backtracks());
        let mut counts = match self.is_local {
            true => counted(nodes, "move").to_string(),
            false => format!(
                "{}, {}, depth {}",
                counted(nodes, "node"),
                counted(backtracks, "backtrack"),
                state.depth()
            ),
        };
        if self.solutions > 0 {
            counts += &format!(", {}", counted(self.solutions, "solution"));
        }
        let given = (BOLD, if self.page.has_colour { "given" } else { "[given]" });
        let key: &[_] = match self.is_local {
            true => &[given, (FORCED, "moved")],
            false => &[given, (TRIED, "(tried)"), (FORCED, "deduced")],
        };
        let key: Vec<_> =
            key.iter().map(|&(style, word)| self.page.paint(style, word).to_string()).collect();
        let style = if is_failure(event) { FAILED } else { Style::new() };
        page::line(&mut frame, key.join("  "));
        page::line(&mut frame, format_args!("{counts}\n{}", self.page.paint(style, words)));
        String::from_utf8_lossy(&frame).into()
    }

    fn write_grid(&self, out: &mut Vec<u8>, event: SearchEvent, state: &SearchState) {
        let shape = self.puzzle.shape();
        let symbol = |digit| self.alphabet.symbol(digit, shape);
        let width = shape.digits().iter().map(|digit| symbol(digit).len()).max().unwrap_or(1);
        let text = |cell| {
            let ([before, after], style) = self.look(cell, event, state);
            let digit = state.grid().get(cell).map_or(".".into(), symbol);
            self.page.paint(style, format!("{before}{digit:>width$}{after}")).to_string()
        };
        if !shape.has_boxes() {
            return out.extend(self.puzzle.layout().walled(width + 2, text).bytes());
        }
        let edge = "─".repeat(shape.box_width() * (width + 2));
        let rule = |joint| vec![edge.as_str(); shape.box_height()].join(joint);
        page::line(out, format_args!("┌{}┐", rule("┬")));
        for (row, cells) in self.puzzle.layout().cells().chunks(shape.side()).enumerate() {
            if row > 0 && row.is_multiple_of(shape.box_height()) {
                page::line(out, format_args!("├{}┤", rule("┼")));
            }
            for &cell in cells {
                let bar = if cell.column().is_multiple_of(shape.box_width()) { "│" } else { "" };
                _ = write!(out, "{bar}{}", text(cell));
            }
            page::line(out, "│");
        }
        page::line(out, format_args!("└{}┘", rule("┴")));
    }

    /// What stands on each side of `cell`, and its style.
    fn look(&self, cell: Cell, event: SearchEvent, state: &SearchState) -> ([char; 2], Style) {
        let latest = match event {
            SearchEvent::Try(one) | SearchEvent::Deduce(one) => Some(one.cell),
            SearchEvent::Move(one) | SearchEvent::Backtrack(one) => Some(one.cell),
            SearchEvent::Suppose(one) | SearchEvent::Withdraw(one) => Some(one.cell),
            SearchEvent::Conflict => state.last_chosen(),
            _ => None,
        };
        let (sides, style) = if self.puzzle.get(cell).is_some() {
            (if self.page.has_colour { [' ', ' '] } else { ['[', ']'] }, BOLD)
        } else if state.tries().iter().any(|tried| tried.cell == cell) {
            (['(', ')'], TRIED)
        } else {
            ([' ', ' '], if state.grid().get(cell).is_some() { FORCED } else { DIM })
        };
        match latest.filter(|latest| *latest == cell) {
            Some(_) if is_failure(event) => (sides, FAILED.invert()),
            Some(_) => (sides, style.invert()),
            None => (sides, style),
        }
    }
}

fn is_failure(event: SearchEvent) -> bool {
    matches!(event, SearchEvent::Conflict | SearchEvent::Backtrack(_) | SearchEvent::Withdraw(_))
}
