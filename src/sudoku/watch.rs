//! `csp sudoku solve --watch`: the engine's search, drawn on standard error as it goes.
//!
//! Each frame is one write that ends under the picture with no colour set, and every mode of the
//! terminal as it was. So however the program is stopped, there is nothing to put right.

use std::io::{self, IsTerminal};
use std::thread;
use std::time::{Duration, Instant};

use clap::Args;
use csp_api::text::Page;
use csp_api::text::search::Frames;
use csp_puzzles::sudoku::{Alphabet, Answer, Grid, SearchEvent, Solver};

use crate::output;

/// Events that come faster share a frame.
const FRAME: Duration = Duration::from_millis(25);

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
        let mut frames = Frames::new(Page { has_colour, ..output::page() }, puzzle, alphabet);
        let mut screen = Screen { lines: 0 };
        let (mut due, mut next_frame) = (Instant::now(), Instant::now());
        let answer = solver.watch(puzzle, |event, state| {
            let Some(words) = frames.observe(event) else { return };
            if !is_live {
                return output::note(words);
            }
            let is_solution = event == SearchEvent::Solution;
            let now = Instant::now();
            // Time lost to a slow step, or to being suspended, is not made up for.
            due = due.max(now - FRAME) + self.pace * if is_solution { 10 } else { 1 };
            if now >= next_frame || due >= next_frame {
                screen.replace(&Vec::from_iter(frames.draw(event, &words, state).lines()));
                next_frame = due.max(now) + FRAME;
                thread::sleep(due.saturating_duration_since(Instant::now()));
            }
        });
        screen.replace(&[]);
        answer
    }
}

struct Screen {
    /// The height of the frame that is showing.
    lines: usize,
}

impl Screen {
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
