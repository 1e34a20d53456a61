//! Writes the page and its solver into a folder, for any host of static files.

mod files;
mod modules;
mod site;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;

const USAGE: &str = "\
Writes the sudoku page and its solver into DIR, for any host of static files.

Usage: web/build-static DIR

An earlier build in DIR is replaced, and other files are left alone.";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let outcome = match &arguments[..] {
        [flag] if flag == "-h" || flag == "--help" => {
            println!("{USAGE}");
            Ok(())
        }
        [folder] if !folder.is_empty() && !folder.as_encoded_bytes().starts_with(b"-") => {
            build(&PathBuf::from(folder))
        }
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    if let Err(error) = &outcome {
        eprintln!("error: {error:#}");
    }
    ExitCode::from(u8::from(outcome.is_err()))
}

fn build(folder: &Path) -> Result<()> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("it is web/site");
    // Before the minutes of compiling.
    site::check_destination(folder)?;
    let site = site::Site::new(source, modules::build(source)?)?;
    site.write(folder)?;
    eprintln!("Wrote version {} to {}", site.version, folder.display());
    Ok(())
}
