//! `csp man`: one manual page, made from the help of every command.

use std::io;

use clap::{Args, CommandFactory};
use clap_mangen::Man;

use crate::Cli;
use crate::output::{self, Exit};

const DESCRIPTION: &str = "\
An input is a puzzle typed as an argument, a file, or - for standard input. With none named, it is \
what is piped in. Results go to standard output, in input order. Notes, progress and errors go to \
standard error.

People read cells as r1c1. JSON has one object on each line, and counts rows, columns and steps \
from 0.

A file that --out names is written whole or not at all. Every command takes --help.";

const EXIT_STATUS: &str = "\
0: Done, or the reader of standard output closed the pipe.

1: The answer is no: no solution, a mistake, or several solutions where one is needed.

2: Bad input or usage, or output that cannot be written.

3: A limit was reached before the answer was known.

130, 143: Ended by Ctrl-C or by SIGTERM. On these, serve exits with 0, and flatzinc gives its best \
answer as at a time limit.

A batch goes on past a bad record, and exits with the highest status that it met.";

const ENVIRONMENT: &str = "\
NO_COLOR: If it is not empty, nothing is coloured.

CLICOLOR_FORCE: If it is not empty, output is coloured even in a pipe, unless NO_COLOR is.

TMPDIR: Where sudoku convert keeps a large result until it is whole.

CSP_CACHE: The cache folder of dataset fetch.

HF_ENDPOINT, HF_TOKEN: The hub that dataset fetch asks, and the token that it sends.

HTTPS_PROXY, HTTP_PROXY, ALL_PROXY, NO_PROXY: The proxies of dataset fetch.

CSP_PORT, CSP_HOST, CSP_ALLOW_HOST, CSP_ALLOW_ORIGIN, CSP_TIMEOUT, CSP_THREADS, CSP_QUEUE: \
Defaults for the options of serve that have these names. No other command reads them.";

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
        let man = Man::new(root.clone()).title("CSP");
        let mut page = rendered(|out| {
            man.render_title(out)?;
            man.render_name_section(out)?;
            man.render_synopsis_section(out)
        })?;
        page += &section("DESCRIPTION", format!("{DESCRIPTION}\n\n{}", notes(&root)))?;
        page += &section("EXIT STATUS", EXIT_STATUS.into())?;
        page += &section("ENVIRONMENT", ENVIRONMENT.into())?;
        add_commands(&mut page, &root)?;
        output::results(page.as_bytes());
        Ok(Exit::Done)
    }
}

/// Adds a section for each command under `group`, with its options as subsections.
fn add_commands(page: &mut String, group: &clap::Command) -> io::Result<()> {
    for command in group.get_subcommands() {
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        let usage = command.clone().render_usage();
        let about = command.get_about().unwrap_or_default();
        *page += &section(&name, format!("{usage}\n\n{about}.\n\n{}", notes(command)))?;
        let options = rendered(|out| Man::new(command.clone()).render_options_section(out))?;
        *page += &options.replace(".SH ", ".SS ");
        add_commands(page, command)?;
    }
    Ok(())
}

/// What follows the options in the help of `command`, such as its examples.
fn notes(command: &clap::Command) -> String {
    command.get_after_help().unwrap_or_default().to_string()
}

/// clap_mangen has no sections of free text, so this is a description under another heading.
fn section(heading: &str, text: String) -> io::Result<String> {
    let man = Man::new(clap::Command::new("csp").about(text));
    let description = rendered(|out| man.render_description_section(out))?;
    // Indented lines are examples and tables, which must not be justified or hyphenated.
    let description = description.replace("\n  ", "\n.nf\n  ").replace("\n.PP\n", "\n.PP\n.fi\n");
    Ok(description.replacen("DESCRIPTION", &format!("\"{heading}\""), 1))
}

fn rendered(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<String> {
    let mut out = Vec::new();
    render(&mut out)?;
    String::from_utf8(out).map_err(io::Error::other)
}
