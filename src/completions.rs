//! `csp completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::output::{self, Exit};

#[derive(Args)]
#[command(after_help = "\
Save the script where the shell looks for it, in a folder that exists, and start a new shell.

Examples:
  csp completions bash > ~/.local/share/bash-completion/completions/csp
  csp completions zsh > ~/.zfunc/_csp    With ~/.zfunc in fpath
  csp completions fish > ~/.config/fish/completions/csp.fish

Exit status: 0 done, 2 bad usage")]
pub struct Command {
    /// The shell that is to read the script
    shell: Shell,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        // The generator panics if a write fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "csp", &mut script);
        output::results(&script);
        Ok(Exit::Done)
    }
}
