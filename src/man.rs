//! `csp man`: one manual page, made from the help of every command.

use std::io;

use clap::{Args, CommandFactory};
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::Cli;
use crate::output::{self, Exit};

const DESCRIPTION: &str = "\
An input is a puzzle typed as an argument, a file, or - for standard input. With none named, it is \
what is piped in. Results go to standard output, in input order. Notes, progress and errors go to \
standard error.

People read cells as r1c1. JSON has one object on each line, and counts rows, columns and steps \
from 0.

A file that --out names is written whole or not at all. Every command takes --help.";

const STATUSES: &[(&str, &str)] = &[
    ("0", "Done, or the reader of standard output closed the pipe."),
    ("1", "The answer is no: no solution, a mistake, or several solutions where one is needed."),
    ("2", "Bad input or usage, or output that cannot be written."),
    ("3", "A limit was reached before the answer was known."),
    (
        "130, 143",
        "Ended by Ctrl-C or by SIGTERM. On these, serve exits with 0, and flatzinc gives its best \
         answer as at a time limit.",
    ),
];

const ENVIRONMENT: &[(&str, &str)] = &[
    ("NO_COLOR", "If it is not empty, nothing is coloured."),
    (
        "CLICOLOR_FORCE",
        "If it is not empty, output is coloured even in a pipe, unless NO_COLOR is.",
    ),
    ("TMPDIR", "Where sudoku convert keeps a large result until it is whole."),
    ("CSP_CACHE", "The cache folder of dataset fetch."),
    ("HF_ENDPOINT, HF_TOKEN", "The hub that dataset fetch asks, and the token that it sends."),
    ("HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY", "The proxies of dataset fetch."),
    (
        "CSP_PORT, CSP_HOST, CSP_ALLOW_ORIGIN, CSP_TIMEOUT, CSP_THREADS, CSP_QUEUE",
        "Defaults for the options of serve that have these names. No other command reads them.",
    ),
];

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp man > csp.1                           Then read it with man -l csp.1
  csp man > ~/.local/share/man/man1/csp.1   Install it, for man csp

Exit status: 0 done, 2 bad usage")]
pub struct Command {}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut root = Cli::command().disable_help_subcommand(true).disable_help_flag(true);
        root.build();
        let mut page = Page::default();
        let man = Man::new(root.clone()).title("CSP");
        page.add(|out| man.render_title(out))?;
        page.add(|out| man.render_name_section(out))?;
        page.add(|out| man.render_synopsis_section(out))?;

        let mut roff = Roff::new();
        roff.control("SH", ["DESCRIPTION"]);
        paragraphs(&mut roff, &root, DESCRIPTION);
        list(&mut roff, "EXIT STATUS", STATUSES);
        roff.control("PP", []);
        roff.text([roman("A batch goes on past a bad record, and exits with the highest it met.")]);
        list(&mut roff, "ENVIRONMENT", ENVIRONMENT);
        page.add(|out| roff.to_writer(out))?;

        root.get_subcommands().try_for_each(|command| page.add_command(command))?;
        output::results(page.0.as_bytes());
        Ok(Exit::Done)
    }
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn add(&mut self, render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
        self.0 += &self.part(render)?;
        Ok(())
    }

    /// What `render` writes. Each part opens with the same definitions, which a page needs once.
    fn part(&self, render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
        let mut out = Vec::new();
        render(&mut out)?;
        let text = String::from_utf8_lossy(&out);
        let repeated = if self.0.is_empty() { String::new() } else { Roff::new().render() };
        Ok(text.strip_prefix(&repeated).unwrap_or(&text).into())
    }

    /// Adds a section for `command`, and one for each command under it.
    fn add_command(&mut self, command: &clap::Command) -> io::Result<()> {
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        let usage = command.clone().render_usage().to_string();
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let mut roff = Roff::new();
        roff.control("SH", [name.as_str()]).text([bold(usage.trim_start_matches("Usage: "))]);
        paragraphs(&mut roff, command, &format!("{about}."));
        self.add(|out| roff.to_writer(out))?;
        let options = self.part(|out| Man::new(command.clone()).render_options_section(out))?;
        self.0 += &options.replace(".SH ", ".SS ");
        command.get_subcommands().try_for_each(|command| self.add_command(command))
    }
}

/// Adds `opening`, then the notes and examples of `command`. Tables keep their layout.
fn paragraphs(roff: &mut Roff, command: &clap::Command, opening: &str) {
    let notes = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for paragraph in opening.split("\n\n").chain(notes.split("\n\n")) {
        let is_table = paragraph.contains("\n  ");
        roff.control("PP", []).control(if is_table { "nf" } else { "fi" }, []);
        paragraph.lines().for_each(|line| _ = roff.text([roman(line)]));
    }
    roff.control("fi", []);
}

fn list(roff: &mut Roff, heading: &str, entries: &[(&str, &str)]) {
    roff.control("SH", [heading]);
    for &(name, meaning) in entries {
        roff.control("TP", []).text([bold(name)]).text([roman(meaning)]);
    }
}
