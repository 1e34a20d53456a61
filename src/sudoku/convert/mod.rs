//! `csp sudoku convert`.

mod format;

use std::env;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use clap::Args;
use csp_puzzles::sudoku::{Loss, Notation, Puzzle, Record, Solver, Status, WriteError, Writer};
use serde_json::json;
use tempfile::SpooledTempFile;

use self::format::FormatName;
use super::args::InputArgs;
use super::play::PlayArgs;
use super::why;
use crate::incoming::Incoming;
use crate::input::Input;
use crate::output::{self, Exit};
use crate::save::{self, Destination};

/// How many bytes of results are gathered before they are passed on.
const CHUNK: usize = 64 * 1024;

/// How long a stated solution is given to prove the only one.
const PROOF_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "\
A game that holds more than the format can is refused, unless --lossy is given. JSON holds every
game. With --out, the file is written only if every puzzle could be.

Examples:
  csp sudoku convert --format sdm puzzle.txt            Write it in another format
  csp sudoku convert --format candidates puzzle.txt     Show the pencil marks
  csp sudoku convert game.txt --out game.json           Save a game in progress
  csp sudoku convert 1.....2..3.....4 r1c2=2 r1c3=34 --format json

Exit status: 0 done, 2 bad input or usage, or a game that the format cannot hold")]
pub struct ConvertArgs {
    /// What to write [default: by the ending of --out, else grid on a terminal and line in a pipe]
    #[arg(long, ignore_case = true)]
    format: Option<FormatName>,

    /// The file to write, whole or not at all [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// Leave out what the format cannot hold, with a note
    #[arg(long)]
    lossy: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    play: PlayArgs,
}

impl ConvertArgs {
    pub fn run(mut self) -> anyhow::Result<Exit> {
        let file = save::file(self.out.as_deref());
        let is_shown = file.is_none() && io::stdout().is_terminal();
        let notation = Notation::from(match (self.format, file) {
            (Some(format), _) => format,
            (None, Some(path)) => FormatName::of_file(path)?,
            (None, None) if is_shown => FormatName::Grid,
            (None, None) => FormatName::Line,
        });
        let notation = match notation {
            Notation::Line if self.format.is_none() => Notation::LineWithRules,
            notation => notation,
        };
        let is_binary = matches!(notation, Notation::SavedBinary | Notation::SavedZstd);
        anyhow::ensure!(!(is_binary && is_shown), "this format is not text; give --out FILE");
        let inputs = self.play.inputs(&mut self.input, |it| it.inputs("convert"))?;
        let destination = file.map(|path| Destination::new(path, &inputs)).transpose()?;
        let inputs = self.play.join(inputs, &mut self.input)?;
        let mut conversion = Conversion {
            args: &self,
            notation,
            writer: Writer::new(notation),
            out: Vec::new(),
            spool: destination.is_some().then(|| SpooledTempFile::new(256 * CHUNK)),
            noted: Vec::new(),
            exit: Exit::Done,
        };
        for input in inputs {
            conversion.convert(&input)?;
        }
        let exit = conversion.exit;
        match (destination, conversion.finish()?, file) {
            (Some(destination), Some(spool), _) if exit == Exit::Done => destination.copy(spool)?,
            (.., Some(path)) => output::note(format_args!("{} was not written", path.display())),
            _ => {}
        }
        Ok(exit)
    }
}

/// Whether `solve` would give back any solution that `puzzle` states.
fn solution_follows(puzzle: &Puzzle) -> bool {
    puzzle.stated_solution().is_none_or(|solution| {
        solution.solves(&puzzle.grid)
            && Solver::new().time_limit(PROOF_TIME).solve(&puzzle.grid).status() == Status::Unique
    })
}

struct Conversion<'a> {
    args: &'a ConvertArgs,
    notation: Notation,
    writer: Writer,
    out: Vec<u8>,
    /// Where the results wait, if they are for a file.
    spool: Option<SpooledTempFile>,
    /// What has been said to be left out, which is said once.
    noted: Vec<String>,
    exit: Exit,
}

impl Conversion<'_> {
    fn convert(&mut self, input: &Input) -> anyhow::Result<()> {
        let (name, has_lines) = (input.name(), input.has_lines());
        let place = |line| if has_lines { format!("{name}:{line}") } else { name.clone() };
        let options = self.args.input.read_options();
        let mut reader = match Incoming::open(input, |source| options.read(source)) {
            Ok(reader) => reader,
            Err(error) => return self.fail(&name, &error.to_string()),
        };
        let mut is_empty = true;
        while let Some(record) = reader.next() {
            match record {
                Ok(Record { line, puzzle: Ok(puzzle), .. }) => self.add(&puzzle, || place(line))?,
                Ok(Record { puzzle: Err(error), .. }) => {
                    self.keep_place(&error.to_string())?;
                    self.fail(&place(error.line), &why::unreadable(&error.kind))?;
                }
                Err(error) => return self.fail(&name, &error.to_string()),
            }
            is_empty = false;
            if self.out.len() >= CHUNK || !reader.is_ready() {
                self.flush()?;
            }
        }
        if is_empty { self.fail(&name, "no puzzle found") } else { Ok(()) }
    }

    fn add(&mut self, puzzle: &Puzzle, place: impl Fn() -> String) -> anyhow::Result<()> {
        let game = puzzle.game();
        let losses = self.notation.losses(&game, puzzle.alphabet);
        let mut lost: Vec<String> = losses.iter().map(Loss::to_string).collect();
        if !self.notation.holds_stated() && !solution_follows(puzzle) {
            lost.push("the stated solution, which the clues do not settle".into());
        }
        if !self.args.lossy && !lost.is_empty() {
            let lost = lost.join(", or ");
            let cure = "save it as .json, or give --lossy to do without";
            return self.refuse(&place(), &format!("this format cannot hold {lost}; {cure}"));
        }
        match self.writer.write_from(&game, puzzle, &mut self.out) {
            Ok(()) => {}
            Err(error @ WriteError::Full) => {
                self.flush()?;
                anyhow::bail!("{}: {error}; use .txt, .sdm, .json or .opensudoku", place());
            }
            Err(error) => return self.refuse(&place(), &format!("{error}; save it as .json")),
        }
        // A rating is no part of the game, so it is no reason to refuse one.
        if !self.notation.holds_stated()
            && puzzle.stated_rating().is_some()
            && !puzzle.is_rating_own()
        {
            lost.push("the stated rating, which .json keeps".into());
        }
        for part in lost {
            if !self.noted.contains(&part) {
                output::note(format_args!("{}: left out from here on: {part}", place()));
                self.noted.push(part);
            }
        }
        Ok(())
    }

    /// Reports a record that is not written.
    fn refuse(&mut self, place: &str, cause: &str) -> anyhow::Result<()> {
        self.keep_place(cause)?;
        self.fail(place, cause)
    }

    /// Where each record has a line, gives one to a record that is not written.
    fn keep_place(&mut self, cause: &str) -> io::Result<()> {
        match self.notation {
            Notation::Line
            | Notation::LineWithRules
            | Notation::Boxed
            | Notation::Sdm
            | Notation::Hodoku
            | Notation::Solo
            | Notation::Link => {
                self.out.extend(b"invalid\n");
            }
            Notation::Json => {
                writeln!(
                    self.out,
                    "{}",
                    json!({"puzzle": null, "status": "invalid", "error": cause})
                )?;
            }
            _ => {}
        }
        Ok(())
    }

    fn fail(&mut self, place: &str, cause: &str) -> anyhow::Result<()> {
        self.flush()?;
        output::note(format_args!("{place}: {cause}"));
        self.exit = Exit::Invalid;
        Ok(())
    }

    fn flush(&mut self) -> anyhow::Result<()> {
        match &mut self.spool {
            Some(spool) => spool.write_all(&self.out).with_context(|| {
                format!("cannot write a temporary file in {} (TMPDIR)", env::temp_dir().display())
            })?,
            None => output::results(&self.out),
        }
        self.out.clear();
        Ok(())
    }

    /// Ends the results, and gives those that are for a file.
    fn finish(mut self) -> anyhow::Result<Option<SpooledTempFile>> {
        std::mem::replace(&mut self.writer, Writer::new(self.notation)).finish(&mut self.out);
        self.flush()?;
        self.spool.as_mut().map(Seek::rewind).transpose()?;
        Ok(self.spool)
    }
}
