//! `csp sudoku solve --watch`: the engine's search, drawn on standard error as it goes.
//!
//! Each frame is one write that ends under the picture with no colour set, and every mode of the
//! terminal as it was. So however the program is stopped, there is nothing to put right.

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use clap::Args;
use csp_puzzles::sudoku::{Alphabet, Answer, Cell, Grid, SearchEvent, SearchState, Solver};

use super::page::{self, BOLD, DIM, Page};
use crate::output;

/// Events that come faster share a frame.
const FRAME: Duration = Duration::from_millis(25);

const TRIED: Style = AnsiColor::Yellow.on_default().bold();
const FORCED: Style = AnsiColor::Cyan.on_default();
const FAILED: Style = AnsiColor::Red.on_default().bold();

#[derive(Args)]
#[command(next_help_heading = "Engine options")]
pub struct WatchArgs {
    /// Animate the engine's search on the terminal, or list its events if there is none
    #[arg(long)]
    watch: bool,

    /// How many events a second to show
    #[arg(long, value_name = "N", default_value = "15", requires = "watch", value_parser = pace)]
    speed: Duration,
}

/// Parses a speed, as the time for one event.
fn pace(text: &str) -> Result<Duration, &'static str> {
    let speed = text.parse().ok().filter(|speed: &f64| (0.01..=1e9).contains(speed));
    let speed = speed.ok_or("expected events a second, 0.01 or more, such as 2 or 500")?;
    Ok(Duration::from_secs_f64(speed.recip()))
}

impl WatchArgs {
    pub fn resolve(&self) -> Option<Watch> {
        self.watch.then_some(Watch { pace: self.speed })
    }
}

#[derive(Clone, Copy)]
pub struct Watch {
    pace: Duration,
}

impl Watch {
    pub fn solve(self, solver: &Solver, puzzle: &Grid, alphabet: Alphabet) -> Answer {
        let is_live = io::stderr().is_terminal() && anstyle_query::term_supports_ansi_color();
        let has_colour =
            anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        let page = Page { has_colour, ..Page::new() };
        let mut screen = Screen { page, puzzle, alphabet, solutions: 0, is_local: false, lines: 0 };
        let (mut due, mut next_frame) = (Instant::now(), Instant::now());
        let answer = solver.watch(puzzle, |event, state| {
            let Some(news) = screen.news(event) else { return };
            if !is_live {
                return output::note(news);
            }
            let is_solution = event == SearchEvent::Solution;
            screen.solutions += u64::from(is_solution);
            screen.is_local |= matches!(event, SearchEvent::Move(_));
            let now = Instant::now();
            // Time lost to a slow step, or to being suspended, is not made up for.
            due = due.max(now - FRAME) + self.pace * if is_solution { 10 } else { 1 };
            if now >= next_frame || due >= next_frame {
                screen.draw(event, &news, state);
                next_frame = due.max(now) + FRAME;
                thread::sleep(due.saturating_duration_since(Instant::now()));
            }
        });
        screen.replace(&[]);
        answer
    }
}

struct Screen<'a> {
    page: Page,
    puzzle: &'a Grid,
    alphabet: Alphabet,
    solutions: u64,
    /// Whether the search is min-conflicts, which neither tries nor deduces.
    is_local: bool,
    /// The height of the frame that is showing.
    lines: usize,
}

impl Screen<'_> {
    /// The words for `event`, unless it changes nothing that is shown.
    fn news(&self, event: SearchEvent) -> Option<String> {
        let is_shown = !matches!(event, SearchEvent::Eliminate(_));
        is_shown.then(|| event.describe(self.alphabet, self.puzzle.shape()))
    }

    fn draw(&mut self, event: SearchEvent, news: &str, state: &SearchState) {
        let mut frame = Vec::new();
        self.write_grid(&mut frame, event, state);
        let (nodes, backtracks) = (state.nodes(), state.backtracks());
        let mut counts = match self.is_local {
            true => output::counted(nodes, "move").to_string(),
            false => format!(
                "{}, {}, depth {}",
                output::counted(nodes, "node"),
                output::counted(backtracks, "backtrack"),
                state.depth()
            ),
        };
        if self.solutions > 0 {
            counts += &format!(", {}", output::counted(self.solutions, "solution"));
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
        page::line(&mut frame, format_args!("{counts}\n{}", self.page.paint(style, news)));
        self.replace(&String::from_utf8_lossy(&frame).lines().collect::<Vec<_>>());
    }

    fn write_grid(&self, out: &mut Vec<u8>, event: SearchEvent, state: &SearchState) {
        let shape = self.puzzle.shape();
        let symbol = |digit| self.alphabet.symbol(digit, shape);
        let width = shape.digits().iter().map(|digit| symbol(digit).len()).max().unwrap_or(1);
        let edge = "─".repeat(shape.box_width() * (width + 2));
        let rule = |joint| vec![edge.as_str(); shape.box_height()].join(joint);
        page::line(out, format_args!("┌{}┐", rule("┬")));
        for (row, cells) in self.puzzle.layout().cells().chunks(shape.side()).enumerate() {
            if row > 0 && row.is_multiple_of(shape.box_height()) {
                page::line(out, format_args!("├{}┤", rule("┼")));
            }
            for &cell in cells {
                let bar = if cell.column().is_multiple_of(shape.box_width()) { "│" } else { "" };
                let ([before, after], style) = self.look(cell, event, state);
                let digit = state.grid().get(cell).map_or(".".into(), symbol);
                let text = format!("{before}{digit:>width$}{after}");
                _ = write!(out, "{bar}{}", self.page.paint(style, text));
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

    /// Draws `frame` over the last one. The cursor cannot go back over lines that wrap or scroll
    /// away, so a window that is too small gets only the counts.
    fn replace(&mut self, mut frame: &[&str]) {
        if let Some((width, height)) = terminal_size::terminal_size_of(io::stderr())
            && let [top, ..] = frame
            && (frame.len() >= height.0.into() || top.chars().count() > width.0.into())
        {
            frame = &frame[frame.len() - 2..];
        }
        if frame.is_empty() && self.lines == 0 {
            return;
        }
        let up = if self.lines > 0 { format!("\x1b[{}A", self.lines) } else { String::new() };
        let lines: String = frame.iter().flat_map(|line| [line, "\x1b[K\n"]).collect();
        // Wrapping is off for the length of the write, in case the counts outgrow the window.
        output::notes(&format!("\r{up}\x1b[?7l{lines}\x1b[?7h\x1b[J"));
        self.lines = frame.len();
    }
}

fn is_failure(event: SearchEvent) -> bool {
    matches!(event, SearchEvent::Conflict | SearchEvent::Backtrack(_) | SearchEvent::Withdraw(_))
}
