//! `csp colour`: reads a graph or a map, and colours it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use clap::Args;
use csp_api::Deadline;
use csp_api::colour::{Request, Response, colour};
use csp_api::text::{Format, colouring};
use csp_puzzles::colouring::{Document, ReadOptions};

use crate::engine::{self, EngineArgs};
use crate::input::Input;
use crate::names::named;
use crate::output::{self, Exit};
use crate::save::{self, Destination};

const PROPERTY: &str = "colour";

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp colour borders.txt                            Use the fewest colours
  csp colour graph.col --colours 3                  Use three at most, or prove it impossible
  csp colour map.geojson --out coloured.geojson     Write the colours into a map's features

Exit status: 0 done, 1 too few colours, 2 bad input or usage, 3 a limit was reached")]
pub struct Command {
    /// A DIMACS file, an edge list or GeoJSON, or - for standard input [default: what is piped in]
    #[arg(value_name = "FILE")]
    input: Option<OsString>,

    /// Use at most K colours, or prove that it cannot be done [default: the fewest]
    #[arg(long, short = 'k', alias = "colors", value_name = "K", value_parser = engine::positive)]
    colours: Option<u64>,

    /// How to show the colouring [default: grid on a terminal, line in a pipe]
    #[arg(long, value_parser = named::<Format>())]
    format: Option<Format>,

    /// Stop after this long, with the best colouring so far
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    timeout: Option<Duration>,

    /// How many threads may share a long search [default: one for each core]
    #[arg(long, value_name = "N", value_parser = engine::threads)]
    threads: Option<u16>,

    /// Show the nodes, backtracks and time of the search, and what it learnt
    #[arg(long)]
    stats: bool,

    /// Write the map with each feature's colour to FILE, or with -, in place of the usual output
    #[arg(long, value_name = "FILE", help_heading = "GeoJSON options")]
    out: Option<PathBuf>,

    /// The property that takes the colour [default: colour]
    #[arg(long, value_name = "NAME", requires = "out", help_heading = "GeoJSON options")]
    property: Option<String>,

    /// How far apart the sides of a border may lie, in the map's units [default: automatic]
    #[arg(long, value_name = "DISTANCE", value_parser = distance, help_heading = "GeoJSON options")]
    tolerance: Option<f64>,

    #[command(flatten)]
    engine: EngineArgs,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        let deadline = Deadline::after(self.timeout);
        let inputs = Input::resolve(self.input.as_slice(), |_| false);
        let Some(input) = inputs.and_then(|mut inputs| inputs.pop()) else {
            bail!(
                "no graph given. Pass a DIMACS file, an edge list or a GeoJSON map, or pipe one in"
            );
        };
        let name = input.name();
        let file = save::file(self.out.as_deref());
        let destination =
            file.map(|path| Destination::new(path, std::slice::from_ref(&input))).transpose()?;
        let usual = if io::stdout().is_terminal() { Format::Grid } else { Format::Line };
        let format = (self.out.is_none() || file.is_some()).then(|| self.format.unwrap_or(usual));

        let Some(document) = self.read(input).context(name.clone())? else {
            output::note(format_args!("{name}: reached the time limit (--timeout) while reading"));
            if let Some(format) = format {
                output::results(colouring::result(&Response::UNREAD, format).as_bytes());
            }
            return Ok(Exit::Limit);
        };
        for warning in &document.warnings {
            output::note(format_args!("warning: {name}: {warning}"));
        }
        self.check_out(&document).context(name.clone())?;

        let request = Request {
            graph: document.graph,
            colours: self.colours.map(|colours| colours.try_into().unwrap_or(usize::MAX)),
            threads: self.threads.map(usize::from),
            engine: self.engine.get(),
            stats: self.stats,
        };
        let answer = colour(request, &deadline)?;
        if let (Some(map), Some(_), Some(pairs)) = (&document.map, &self.out, &answer.assignment) {
            let property = self.property.as_deref().unwrap_or(PROPERTY);
            let text = map.with_property(property, |vertex| pairs[vertex.index()].1);
            match destination {
                Some(destination) => destination.write(text.as_bytes())?,
                None => output::results(text.as_bytes()),
            }
        }
        print(&name, &answer, format);
        Ok(answer.exit())
    }

    /// The input's graph, or `None` if time runs out first. It is read on a thread of its own,
    /// as nothing else bounds the wait for a pipe.
    fn read(&self, input: Input) -> anyhow::Result<Option<Document>> {
        let mut options = ReadOptions::new();
        if let Some(tolerance) = self.tolerance {
            options = options.tolerance(tolerance);
        }
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let source = input.open().map_err(Into::into);
            sender.send(source.and_then(|source| options.read(source))).ok()
        });
        match receiver.recv_timeout(self.timeout.unwrap_or(Duration::MAX)) {
            Err(RecvTimeoutError::Timeout) => Ok(None),
            received => Ok(Some(received??)),
        }
    }

    fn check_out(&self, document: &Document) -> anyhow::Result<()> {
        match &document.map {
            _ if self.out.is_none() => Ok(()),
            None => bail!("--out writes colours into GeoJSON, which this is not; redirect with >"),
            Some(map) if self.property.is_none() && map.has_other_use_for(PROPERTY) => {
                bail!("the property \"{PROPERTY}\" is in use; name the one to set with --property")
            }
            Some(_) => Ok(()),
        }
    }
}

/// Prints `answer` in `format`, if it is wanted, and notes on the input called `name`.
fn print(name: &str, answer: &Response, format: Option<Format>) {
    if let Some(format) = format {
        output::results(colouring::result(answer, format).as_bytes());
    }
    let is_json = format == Some(Format::Json);
    if !is_json || answer.exit() != Exit::Done {
        let summary = colouring::summary(answer, engine::limit_name(answer.limit_reached));
        output::note(format_args!("{name}: {summary}"));
    }
    if let Some(stats) = answer.stats.filter(|_| !is_json) {
        output::note(format_args!("{name}: {stats}"));
    }
}

fn distance(text: &str) -> Result<f64, &'static str> {
    let distance = text.parse().ok().filter(|distance| (0.0..=1e15).contains(distance));
    distance.ok_or("expected a distance from 0 to 1e15, such as 0.001")
}
