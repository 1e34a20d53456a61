//! Times `csp sudoku solve` against another solver, as whole processes on the same file.
//!
//! The file is a corpus in random disguises, repeated until the peer has enough work to time.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{self, Command, Stdio};
use std::time::{Duration, Instant};
use std::{array, env};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// The least time that the peer must take.
const ENOUGH_WORK: Duration = Duration::from_millis(500);
/// The most puzzles to write, lest a peer that ignores its input fill the disk.
const MOST_PUZZLES: usize = 20_000_000;

/// Times `csp sudoku solve` against another solver
#[derive(Parser)]
#[command(bin_name = "cargo bench --bench side_by_side --")]
struct Arguments {
    /// A file of classic 9x9 puzzles, one per line
    #[arg(long, value_name = "FILE")]
    puzzles: PathBuf,
    /// The peer's command line, split at spaces. `{}` stands for the file, which is also its standard input
    #[arg(long, value_name = "COMMAND")]
    peer: String,
    /// The options for `csp sudoku solve`, split at spaces
    #[arg(long, value_name = "OPTIONS", default_value = "--threads 1", allow_hyphen_values = true)]
    csp: String,
    /// How often to run each solver. Its fastest run counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The seed of the disguises
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

/// Digits in reading order, with 0 for an empty cell.
type Puzzle = [u8; 81];

fn read_corpus(path: &Path) -> Result<Vec<Puzzle>> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let puzzle = |(line, number): (&str, usize)| {
        let value =
            |symbol: char| if symbol == '.' { Some(0) } else { Some(symbol.to_digit(10)? as u8) };
        let values: Option<Vec<u8>> = line.chars().map(value).collect();
        values
            .and_then(|values| values.try_into().ok())
            .with_context(|| format!("line {number} is not 81 digits and dots"))
    };
    ensure!(!text.is_empty(), "{} is empty", path.display());
    text.lines().zip(1..).map(puzzle).collect()
}

/// The nine rows or columns in a random order that keeps each band or stack together.
fn shuffled_lines(rng: &mut ChaCha8Rng) -> [usize; 9] {
    let mut groups = [[0, 1, 2], [3, 4, 5], [6, 7, 8]];
    groups.shuffle(rng);
    groups.iter_mut().for_each(|group| group.shuffle(rng));
    array::from_fn(|line| groups[line / 3][line % 3])
}

/// `puzzle` as a line of text, under a random symmetry and relabelling.
fn disguise(puzzle: &Puzzle, rng: &mut ChaCha8Rng) -> impl Iterator<Item = u8> + use<> {
    let (rows, columns) = (shuffled_lines(rng), shuffled_lines(rng));
    let (down, across) = if rng.random() { (9, 1) } else { (1, 9) };
    let mut symbols = *b".123456789";
    symbols[1..].shuffle(rng);
    let line: [u8; 81] = array::from_fn(|cell| {
        symbols[usize::from(puzzle[rows[cell / 9] * down + columns[cell % 9] * across])]
    });
    line.into_iter().chain([b'\n'])
}

/// The file that both solvers read, which is removed afterwards.
struct Workload(PathBuf);

impl Workload {
    /// Writes `count` disguised puzzles, spread evenly over `corpus`.
    fn write(&self, corpus: &[Puzzle], count: usize, seed: u64) -> Result<()> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut order: Vec<&Puzzle> = corpus.iter().collect();
        order.shuffle(&mut rng);
        let puzzles = order.into_iter().cycle().take(count);
        let text: Vec<u8> = puzzles.flat_map(|puzzle| disguise(puzzle, &mut rng)).collect();
        fs::write(&self.0, text).with_context(|| format!("cannot write {}", self.0.display()))
    }

    /// Runs the command line `words` to its end, and returns its time and any output.
    fn run(&self, words: &[&str], output: Stdio) -> Result<(Duration, Vec<u8>)> {
        let (program, arguments) = words.split_first().context("the peer's command is empty")?;
        let arguments =
            arguments.iter().map(|&word| if word == "{}" { &self.0 } else { Path::new(word) });
        let mut command = Command::new(program);
        command.args(arguments).stdin(File::open(&self.0)?).stdout(output);
        let start = Instant::now();
        let result = command.output().with_context(|| format!("cannot run {program}"))?;
        let errors = String::from_utf8_lossy(&result.stderr);
        ensure!(result.status.success(), "{program} failed with {}\n{errors}", result.status);
        Ok((start.elapsed(), result.stdout))
    }

    fn time(&self, words: &[&str]) -> Result<Duration> {
        Ok(self.run(words, Stdio::null())?.0)
    }

    /// The lines that a solver prints which are just a solution.
    fn solutions(&self, words: &[&str]) -> Result<Vec<u8>> {
        let (_, output) = self.run(words, Stdio::piped())?;
        let is_solution = |line: &&[u8]| line.len() == 81 && line.iter().all(u8::is_ascii_digit);
        Ok(output.split(|&byte| byte == b'\n').filter(is_solution).flatten().copied().collect())
    }
}

impl Drop for Workload {
    fn drop(&mut self) {
        // At worst a file is left among cargo's temporary ones.
        let _ = fs::remove_file(&self.0);
    }
}

fn main() -> Result<()> {
    // Cargo adds `--bench`, and a bare `cargo bench` passes Criterion's arguments here too.
    let words: Vec<String> = env::args().filter(|word| word != "--bench").collect();
    if !words
        .iter()
        .any(|word| ["--puzzles", "--peer", "--help"].iter().any(|flag| word.starts_with(flag)))
    {
        eprintln!("side_by_side: skipped, as it needs --puzzles FILE and --peer COMMAND");
        return Ok(());
    }
    let arguments = Arguments::parse_from(words);
    let corpus = read_corpus(&arguments.puzzles)?;
    let peer: Vec<&str> = arguments.peer.split_whitespace().collect();
    let mut csp = vec![env!("CARGO_BIN_EXE_csp"), "sudoku", "solve", "{}"];
    csp.extend(arguments.csp.split_whitespace());

    let workload = Workload(
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("puzzles-{}.txt", process::id())),
    );
    let mut count = corpus.len().min(1000);
    loop {
        workload.write(&corpus, count, arguments.seed)?;
        // The margin keeps the peer's fastest run long enough too.
        let shortfall = 1.5 * ENOUGH_WORK.div_duration_f64(workload.time(&peer)?);
        if shortfall <= 1.0 {
            break;
        }
        count = (count as f64 * (1.2 * shortfall).min(20.0)).ceil() as usize;
        ensure!(count <= MOST_PUZZLES, "the peer does not seem to read the puzzles");
    }
    let agree = workload.solutions(&peer)? == workload.solutions(&csp)?;
    println!(
        "{count} puzzles; the solutions printed {}",
        if agree { "are the same" } else { "DIFFER" }
    );

    let (mut theirs, mut ours) = (Duration::MAX, Duration::MAX);
    for _ in 0..arguments.runs {
        theirs = theirs.min(workload.time(&peer)?);
        ours = ours.min(workload.time(&csp)?);
    }
    for (name, time) in [("peer", theirs), ("csp", ours)] {
        let seconds = time.as_secs_f64();
        println!("{name:5} {seconds:7.3} s {:10.0} puzzles/s", count as f64 / seconds);
    }
    println!("ratio {:7.2}", theirs.div_duration_f64(ours));
    Ok(())
}
