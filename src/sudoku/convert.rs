//! `csp sudoku convert`.

use std::env;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use csp_api::Kind;
use csp_api::batch::Incoming;
use csp_api::convert::{self, Converter, Options};
use csp_puzzles::sudoku::{Notation, Puzzle, ReadOptions, Record};
use tempfile::SpooledTempFile;

use super::args::InputArgs;
use super::play::PlayArgs;
use super::why;
use crate::input::Input;
use crate::names::named;
use crate::output::{self, Exit};
use crate::save::{self, Destination};

/// How many bytes of results are gathered before they are passed on.
const CHUNK: usize = 64 * 1024;

#[derive(Args)]
#[command(after_help = "\
A game that holds more than the format can is refused, unless --lossy is given. JSON holds every
game. With --out, the file is written only if every puzzle could be.

Examples:
  csp sudoku convert --format sdm puzzle.txt            Write it in another format
  csp sudoku convert --format candidates puzzle.txt     Show the pencil marks
  csp sudoku convert game.txt --out game.json           Save a game in progress
  csp sudoku convert --format sudokupad killer.json     Get a link to play a variant
  csp sudoku convert 1.....2..3.....4 r1c2=2 r1c3=34 --format json

Exit status: 0 done, 2 bad input or usage, or a game that the format cannot hold")]
pub struct ConvertArgs {
    /// What to write [default: by the ending of --out, else grid on a terminal and line in a pipe]
    #[arg(long, ignore_case = true, value_parser = named::<Notation>())]
    format: Option<Notation>,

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
        let format =
            match (self.format, file.filter(|_| self.format.is_none()).map(format_of).transpose()?)
            {
                (Some(format), _) => format,
                (None, None) if is_shown => Notation::Boxed,
                (None, None | Some(Notation::Line)) => Notation::LineWithRules,
                (None, Some(format)) => format,
            };
        let options = Options { format, lossy: self.lossy };
        anyhow::ensure!(
            !(options.is_binary() && is_shown),
            "this format is not text; give --out FILE"
        );
        let inputs = self.play.inputs(&mut self.input, |it| it.inputs("convert"))?;
        let destination = file.map(|path| Destination::new(path, &inputs)).transpose()?;
        let inputs = self.play.join(inputs, &mut self.input)?;
        let mut conversion = Conversion {
            converter: Converter::new(options),
            out: Vec::new(),
            spool: destination.is_some().then(|| SpooledTempFile::new(256 * CHUNK)),
            exit: Exit::Done,
        };
        for input in inputs {
            conversion.convert(&input, self.input.read_options())?;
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

fn format_of(path: &Path) -> anyhow::Result<Notation> {
    convert::format_of(&path.file_name().unwrap_or_default().to_string_lossy()).with_context(|| {
        format!(
            "the ending of {} names no format; use .txt, .csv, .json, .jsonl, .bin, .zst, .sdk, \
             .sdm, .ss or .opensudoku, or give --format",
            path.display()
        )
    })
}

struct Conversion {
    converter: Converter,
    out: Vec<u8>,
    /// Where the results wait, if they are for a file.
    spool: Option<SpooledTempFile>,
    exit: Exit,
}

impl Conversion {
    fn convert(&mut self, input: &Input, options: ReadOptions) -> anyhow::Result<()> {
        let name = input.name();
        let mut reader = match Incoming::open(input, |source| options.read(source)) {
            Ok(reader) => reader,
            Err(error) => return self.fail(&name, &error.to_string()),
        };
        let mut is_empty = true;
        while let Some(record) = reader.next() {
            match record {
                Ok(Record { line, puzzle: Ok(puzzle), .. }) => {
                    self.add(&puzzle, || input.place(line))?
                }
                Ok(Record { puzzle: Err(error), .. }) => {
                    self.converter.keep_place(&error.to_string(), &mut self.out);
                    self.fail(&input.place(error.line), &why::unreadable(&error.kind))?;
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
        let cause = match self.converter.add(puzzle, &mut self.out) {
            Ok(lost) => {
                for part in lost {
                    output::note(format_args!("{}: left out from here on: {part}", place()));
                }
                return Ok(());
            }
            Err(error) if error.kind == Kind::TooLarge => {
                self.flush()?;
                anyhow::bail!("{}: {error}; use .txt, .sdm, .json or .opensudoku", place());
            }
            Err(error) if error.kind == Kind::Lossy => {
                format!("{error}; save it as .json, or give --lossy to do without")
            }
            Err(error) => format!("{error}; save it as .json"),
        };
        self.converter.keep_place(&cause, &mut self.out);
        self.fail(&place(), &cause)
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
        self.converter.finish(&mut self.out);
        self.flush()?;
        self.spool.as_mut().map(Seek::rewind).transpose()?;
        Ok(self.spool)
    }
}
