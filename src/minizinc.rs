//! `csp minizinc install`: registers this program as a solver.

use std::path::PathBuf;
use std::{env, fs, io};

use anyhow::Context;
use clap::Subcommand;

use crate::output::{self, Exit};
use crate::save::Destination;

const EXAMPLES: &str = "\
Examples:
  csp minizinc install                 Then run minizinc --solver csp model.mzn
  csp minizinc install --dir solvers   The same, with MZN_SOLVER_PATH=solvers

Exit status: 0 done, 2 bad usage, or a folder that cannot be written";

#[derive(Subcommand)]
#[command(after_help = EXAMPLES)]
pub enum Command {
    /// Register this program and its library, so that `minizinc --solver csp` works
    #[command(after_help = EXAMPLES)]
    Install {
        /// Where to put them, for use with MZN_SOLVER_PATH [default: MiniZinc's per-user folder]
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
    },
}

impl Command {
    pub fn run(self, program: io::Result<PathBuf>) -> anyhow::Result<Exit> {
        let Self::Install { dir } = self;
        let folder = dir.clone().or_else(user_folder).context("no home folder: pass --dir")?;
        let program = program.context("cannot find this program's own path")?;
        let program = program.to_str().context("MiniZinc needs this program's path to be UTF-8")?;
        for (path, text) in csp_flatzinc::minizinc_files(&[program, "flatzinc", "--exit-zero"]) {
            let path = folder.join(path);
            let parent = path.parent().unwrap_or(&folder);
            fs::create_dir_all(parent)
                .with_context(|| format!("cannot create {}", parent.display()))?;
            Destination::new(&path, &[])?.write(text.as_bytes())?;
        }
        let first =
            if dir.is_some() { "Put that folder in MZN_SOLVER_PATH, and run" } else { "Run" };
        output::note(format_args!(
            "Installed in {}\n{first}: minizinc --solver csp model.mzn data.dzn",
            folder.display()
        ));
        Ok(Exit::Done)
    }
}

fn user_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(PathBuf::from(env::var_os("APPDATA")?).join("MiniZinc/solvers"))
    } else {
        Some(env::home_dir()?.join(".minizinc/solvers"))
    }
}
