//! The WebAssembly modules, with their bindings and the banks that they load.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use wasm_bindgen_cli_support::Bindgen;

use crate::files::{self, Files};

const TARGET: &str = "wasm32-unknown-unknown";
/// Where `ask.js` is, which looks for these files beside itself.
const FOLDER: &str = "wasm/js";

/// Compiles them with the Rust that is on the path.
pub fn build(source: &Path) -> Result<Files> {
    let libraries = Command::new("rustc")
        .args(["--print", "target-libdir", "--target", TARGET])
        .current_dir(source)
        .output()
        .context("cannot run rustc")?;
    ensure!(
        Path::new(String::from_utf8(libraries.stdout)?.trim()).is_dir(),
        "Rust cannot build for WebAssembly yet. Run: rustup target add {TARGET}"
    );

    // This program is in the `debug` or `release` folder of cargo's own.
    let program = env::current_exe()?;
    let built = program.ancestors().nth(2).context("this program was not built by cargo")?;
    let status = Command::new("cargo")
        .args(["build", "--locked", "--package=csp-wasm", "--profile=wasm", "--target", TARGET])
        .arg("--target-dir")
        .arg(built)
        .env("CARGO_ENCODED_RUSTFLAGS", flags().join("\x1f"))
        .current_dir(source)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the WebAssembly did not compile");

    let bound = tempfile::tempdir()?;
    for name in ["board.wasm", "solver.wasm", "printer.wasm"] {
        let mut bindgen = Bindgen::new();
        bindgen.input_path(built.join(TARGET).join("wasm").join(name)).web(true)?;
        bindgen.typescript(false).remove_name_section(true).remove_producers_section(true);
        bindgen.reset_state_function(true).generate(&bound)?;
    }
    let mut files = files::read_all(bound.path(), FOLDER)?;
    for (name, text) in banks(&source.join("templates/src/bank"))? {
        files.insert(format!("{FOLDER}/banks/{name}"), text.into());
    }
    Ok(files)
}

fn flags() -> Vec<String> {
    // A native main thread's stack is as large.
    let flags = ["-Ctarget-feature=+simd128", "-Clink-arg=-zstack-size=8388608"].map(String::from);
    // The messages of panics would publish the builder's user name.
    let home = env::var("CARGO_HOME").ok().map(Into::into).or_else(env::home_dir);
    let hidden = home.map(|home| format!("--remap-path-prefix={}=", home.display()));
    flags.into_iter().chain(hidden).collect()
}

/// The files of `csp_templates::Part`.
fn banks(folder: &Path) -> Result<[(&'static str, String); 3]> {
    let embedded = files::read_text(&folder.join("embedded.txt"))?;
    let mut sections = embedded.split('[');
    let version = sections.next().unwrap_or_default();
    let (small, large): (Vec<_>, _) =
        sections.partition(|section| section.starts_with("2x2") || section.starts_with("3x3"));
    let text = |sections| [vec![version], sections].concat().join("[");
    let rated = files::read_text(&folder.join("rated.txt"))?;
    Ok([("small.txt", text(small)), ("large.txt", text(large)), ("rated.txt", rated)])
}
