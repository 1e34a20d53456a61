//! `csp book`.

use anyhow::{Context, anyhow};
use clap::{Args, Parser};
use csp_api::Deadline;
use csp_api::book::{Kind, Request, Section, book};
use csp_api::print::Design;
use csp_puzzles::Random;
use csp_render::Label;

use crate::batch::BatchArgs;
use crate::output::{self, Exit};
use crate::print::PrinterArgs;
use crate::sudoku::Progress;
use crate::{engine, futoshiki, sudoku};

#[derive(Args)]
#[command(mut_arg("title_page", |arg| arg.hide(true)), mut_arg("rules", |arg| arg.hide(true)))]
#[command(mut_arg("out", |arg| arg.help("The file to write, which ends in .pdf or .svg")))]
#[command(mut_arg("timeout", |arg| arg.help("Give up on the book after this long")))]
#[command(after_help = "\
A section's OPTIONS are one argument: --count [default: 12], its own --label, and the options of
`csp sudoku generate` that say what to make. After the word futoshiki, they are those of
`csp futoshiki generate`. Each section climbs in difficulty. Neighbours with one name are joined.

Examples:
  csp book --title 'Tea Time' --out book.pdf
  csp book --section Quick '--minutes 3-5' --label 'About {minutes} min' --out book.pdf
  csp book --section Small '--size 6x6' --section Signs 'futoshiki --count 8' --out book.pdf

Exit status: 0 done, 1 no such puzzles exist, 2 bad input or usage, 3 a limit was reached")]
pub struct Command {
    /// Add a section [default: Easy, Medium and Hard, with twelve 9x9 sudoku each]
    #[arg(long, num_args = 2, value_names = ["NAME", "OPTIONS"], allow_hyphen_values = true)]
    section: Vec<String>,

    /// The same seed gives the same book [default: a random one, which is shown]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    print: PrinterArgs,

    /// Leave out the page that has only the title
    #[arg(long, conflicts_with = "title_page", help_heading = "Book options")]
    no_title_page: bool,

    /// Leave out the contents
    #[arg(long, help_heading = "Book options")]
    no_contents: bool,

    /// Leave out the rules
    #[arg(long, conflicts_with = "rules", help_heading = "Book options")]
    no_rules: bool,
}

#[derive(Parser)]
#[command(no_binary_name = true, disable_help_flag = true)]
struct SectionArgs<K: Args> {
    #[arg(long, value_parser = engine::positive)]
    count: Option<u64>,

    #[arg(long, allow_hyphen_values = true)]
    label: Option<Label>,

    #[command(flatten)]
    kind: K,
}

#[derive(Args)]
struct SudokuArgs {
    #[command(flatten)]
    kind: sudoku::KindArgs,

    #[command(flatten)]
    setter: sudoku::SetterArgs,
}

impl Command {
    pub fn run(self) -> anyhow::Result<Exit> {
        let read = |[name, options]: &[String; 2]| {
            section(name, options).with_context(|| format!("section {name:?}"))
        };
        let sections = self.section.as_chunks().0.iter().map(read).collect::<Result<_, _>>()?;
        let printer = self.print.printer(&[])?;
        let design = Design {
            title_page: !self.no_title_page,
            contents: !self.no_contents,
            rules: !self.no_rules,
            ..printer.design.clone()
        };
        let seed = self.seed.unwrap_or_else(Random::fresh_seed);
        if self.seed.is_none() {
            output::note(format_args!("seed {seed}"));
        }
        let request = Request { sections, seed, design, time_limit: self.print.timeout };
        let make = |progress: &Progress| book(request, &Deadline::NEVER, &|| progress.advance());
        match self.batch.pool()?.install(|| Progress::during(None, make)) {
            Ok(made) => {
                made.notes.iter().for_each(output::note);
                printer.write(Some(made.document), &output::counted(made.puzzles as u64, "puzzle"))
            }
            Err(error) => {
                output::note(&error);
                printer.write(None, "").map(|_| error.kind.exit())
            }
        }
    }
}

fn section(name: &str, options: &str) -> anyhow::Result<Section> {
    let words = shlex::split(options).context("its options end inside a quotation")?;
    let sudoku = |SudokuArgs { kind, setter }| {
        let request = setter.request(kind.layout(None), &kind.variant, kind.hardness())?;
        Ok(Kind::Sudoku(Box::new(request)))
    };
    let futoshiki =
        |futoshiki::KindArgs { size, difficulty }| Ok(Kind::Futoshiki { size, difficulty });
    match words.first().map(String::as_str) {
        Some("futoshiki") => parse(name, &words[1..], futoshiki),
        Some("sudoku") => parse(name, &words[1..], sudoku),
        _ => parse(name, &words, sudoku),
    }
}

fn parse<K: Args>(
    name: &str,
    words: &[String],
    into_kind: impl FnOnce(K) -> anyhow::Result<Kind>,
) -> anyhow::Result<Section> {
    let SectionArgs { count, label, kind } =
        SectionArgs::try_parse_from(words).map_err(|error| {
            // The rest is the usage of a command that does not exist.
            let text = error.to_string();
            anyhow!(
                "{}",
                text.trim_start_matches("error: ").split("\n\n").next().unwrap_or_default()
            )
        })?;
    let count = count.map_or(Section::USUAL_COUNT, |count| count.try_into().unwrap_or(usize::MAX));
    Ok(Section { name: name.into(), count, kind: into_kind(kind)?, label })
}
