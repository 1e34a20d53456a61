//! `csp flatzinc`: the command that MiniZinc runs.

mod printer;
mod watchdog;

use std::ffi::OsString;
use std::io::{Read, Write};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use clap::{Args, ValueEnum};
use csp_flatzinc::{Options, Problem, Report, Status};
use printer::Printer;
use watchdog::Watchdog;

use crate::input::Input;
use crate::output::{self, Exit};

const MAX_BYTES: u64 = 1 << 30;

#[derive(Args)]
#[command(after_help = "\
The short options are those that MiniZinc passes. Ctrl-C stops the search as a time limit does.

Examples:
  csp flatzinc model.fzn                   Print a solution, or with an objective, the best
  csp flatzinc -a -s model.fzn             Print every solution, and statistics
  csp flatzinc --timeout 60 model.fzn      Settle for the best that a minute finds

Exit status: 0 done, 1 no solution, 2 bad input or usage, 3 a limit was reached")]
pub struct Command {
    /// A FlatZinc file, or - for standard input [default: what is piped in]
    file: Option<OsString>,

    /// Print every solution, or with an objective, every improvement
    #[arg(short, long)]
    all_solutions: bool,

    /// With an objective, print every improvement
    #[arg(short, long)]
    intermediate: bool,

    /// Print up to N solutions or improvements; 0 is all
    #[arg(short = 'n', long, value_name = "N")]
    max_solutions: Option<u64>,

    /// Take the search annotations as advice only
    #[arg(short, long)]
    free_search: bool,

    /// How many threads share the search; 0 is one for each core
    #[arg(short = 'p', long, value_name = "N", default_value_t = 1)]
    threads: u8,

    /// The same seed gives the same random choices
    #[arg(short = 'r', long, value_name = "N", default_value_t = 0)]
    #[arg(allow_negative_numbers = true)]
    seed: i128,

    /// Print statistics, as %%%mzn-stat lines
    #[arg(short, long)]
    stats: bool,

    /// As --timeout, in milliseconds; 0 is no limit
    #[arg(short, value_name = "MS")]
    time_limit: Option<u64>,

    /// Stop after this long, reading included, with the best solution so far
    #[arg(long, value_name = "SECONDS", conflicts_with = "time_limit")]
    #[arg(value_parser = crate::engine::seconds)]
    timeout: Option<Duration>,

    /// Settle for a solution that is proved to be this close to the best; 0.01 is 1%
    #[arg(long, value_name = "FRACTION", value_parser = gap)]
    gap: Option<f64>,

    /// Report progress on standard error, with each better solution and bound
    #[arg(short, long)]
    verbose: bool,

    /// How to search
    #[arg(long, default_value = "auto")]
    method: Method,

    /// Exit with 0 whatever the answer, as MiniZinc expects; an error still gives 2
    #[arg(long)]
    exit_zero: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Learn where the search shows that it pays
    Auto,
    /// Depth-first search, without learning
    Backtracking,
    /// Learn a nogood from each conflict
    Learning,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        let start = Instant::now();
        let input = Input::resolve(self.file.as_slice(), |_| false).and_then(|mut all| all.pop());
        let input = input.context("no model given. Pass a FlatZinc file, or pipe one in")?;
        ensure!(
            !input.name().ends_with(".mzn"),
            "{0} is MiniZinc, not FlatZinc: run `csp minizinc install` once, \
             and then `minizinc --solver csp {0}`",
            input.name()
        );
        let limit = self.time_limit.filter(|&limit| limit > 0).map(Duration::from_millis);
        let deadline = limit.or(self.timeout).and_then(|limit| start.checked_add(limit));
        let mut printer = Printer::start()?;
        let watchdog = Watchdog::start(deadline, &printer, self.exit(Status::Unknown))?;
        let options = self.options().deadline(&csp::Deadline::NEVER.cancel_on(&watchdog.cancel));
        let options = options.pending_answer(&watchdog.answer);

        let text = read(&input).with_context(|| input.name())?;
        let problem = Problem::read(&text).with_context(|| input.name())?;
        watchdog.reading_is_done();
        if self.verbose {
            let (size, time) = (text.len() as u64, output::time(start.elapsed()));
            output::note(format_args!("read {} in {time}", output::counted(size, "byte")));
        }

        let report = problem.solve(&options, &mut printer).with_context(|| input.name())?;
        if self.stats {
            printer.write_all(report.statistics(start.elapsed()).as_bytes())?;
        }
        printer.flush()?;
        self.explain(&report);
        std::mem::forget(problem);
        Ok(self.exit(report.status))
    }

    fn options(&self) -> Options {
        let method = match self.method {
            Method::Auto => csp::Method::Auto,
            Method::Backtracking => csp::Method::Backtracking,
            Method::Learning => csp::Method::Learning,
        };
        let mut engine =
            csp::Options::new().method(method).threads(self.threads.into()).seed(self.seed as u64);
        engine = self.gap.into_iter().fold(engine, csp::Options::gap_limit);
        if self.verbose {
            engine = engine.on_progress(output::note);
        }
        let mut options = Options::new().engine(engine).skip_freeing();
        if self.all_solutions || self.max_solutions == Some(0) {
            options = options.all_solutions();
        }
        if self.intermediate {
            options = options.intermediate();
        }
        if self.free_search {
            options = options.free_search();
        }
        self.max_solutions
            .into_iter()
            .filter(|&limit| limit > 0)
            .fold(options, Options::solution_limit)
    }

    fn explain(&self, report: &Report) {
        if report.out_of_memory {
            crate::memory::report();
        }
        if report.out_of_range {
            output::note(
                "the search is incomplete: some integers could take values beyond those that were \
                 tried, and larger ones could overflow; give them bounds well within ±10^18",
            );
        }
        if self.verbose {
            let solutions = output::counted(report.solutions, "solution");
            output::note(format_args!("{solutions}, {}", crate::engine::Stats::from(report.stats)));
        }
    }

    fn exit(&self, status: Status) -> Exit {
        match status {
            _ if self.exit_zero => Exit::Done,
            Status::Satisfied | Status::Complete => Exit::Done,
            Status::Unsatisfiable | Status::Unbounded => Exit::No,
            _ => Exit::Limit,
        }
    }
}

fn gap(text: &str) -> Result<f64, &'static str> {
    let gap = text.parse().ok().filter(|gap| (0.0..=1.0).contains(gap));
    gap.ok_or("give a fraction from 0 to 1, such as 0.01 for 1%")
}

fn read(input: &Input) -> anyhow::Result<Vec<u8>> {
    let too_large = "a FlatZinc file may have 1 GiB at most";
    let size = input.size().unwrap_or(0);
    ensure!(size <= MAX_BYTES, too_large);
    let mut text = Vec::with_capacity(size as usize + 1);
    input.open()?.take(MAX_BYTES + 1).read_to_end(&mut text)?;
    ensure!(text.len() as u64 <= MAX_BYTES, too_large);
    Ok(text)
}
