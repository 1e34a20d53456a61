//! `csp sudoku strategies`.

use std::io::Write;

use clap::Args;
use csp_strategies::{Ladder, Strategy};
use serde::Serialize;

use super::page::{self, BOLD, DIM, Page};
use crate::output::{self, Exit, Format};
use crate::solving;

#[derive(Args)]
#[command(after_help = "\
Examples:
  csp sudoku strategies               List them all, by group
  csp sudoku strategies basics,wings  List those that `--strategies basics,wings` picks")]
pub struct StrategiesArgs {
    /// List only these names, groups or codes, with commas between them
    #[arg(value_name = "LIST", default_value = "all")]
    ladder: Ladder,

    /// How to show the list [default: grid on a terminal, line in a pipe]
    #[arg(long)]
    format: Option<Format>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    title: &'a str,
    group: &'a str,
    groups: Vec<&'a str>,
    score: u32,
    code: Option<&'a str>,
    /// Whether it is used when no strategies are named.
    default: bool,
    summary: &'a str,
}

impl<'a> Row<'a> {
    fn of(strategy: &'a Strategy) -> Self {
        let groups: Vec<&str> = strategy.groups().filter(|&group| group != "default").collect();
        Self {
            name: strategy.name(),
            title: strategy.title(),
            group: groups.first().copied().unwrap_or_default(),
            groups,
            score: strategy.score(),
            code: strategy.code(),
            default: Ladder::default().strategies().contains(strategy),
            summary: strategy.summary(),
        }
    }
}

impl StrategiesArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let rows: Vec<Row<'_>> = self.ladder.strategies().iter().map(Row::of).collect();
        let mut out = Vec::new();
        match self.format.unwrap_or_else(|| solving::default_format(&[])) {
            Format::Grid => table(&mut out, &rows),
            Format::Line => {
                for Row { name, group, score, code, summary, .. } in rows {
                    let code = code.unwrap_or("-");
                    writeln!(out, "{name}\t{group}\t{score}\t{code}\t{summary}")?;
                }
            }
            Format::Json => {
                for row in rows {
                    page::line(&mut out, serde_json::to_string(&row)?);
                }
            }
        }
        output::results(&out);
        Ok(Exit::Done)
    }
}

/// The rows under their groups, with the groups in the order of their easiest strategies.
fn table(out: &mut Vec<u8>, rows: &[Row<'_>]) {
    let page = Page::new();
    page::line(out, page.paint(DIM, "  Code  Score  Name, and what it looks for"));
    let mut groups = Vec::new();
    for &Row { group, .. } in rows {
        if groups.contains(&group) {
            continue;
        }
        groups.push(group);
        page::line(out, format_args!("\n{}", page.paint(BOLD, group)));
        let members = rows.iter().filter(|row| row.group == group);
        let width = members.clone().map(|row| row.name.len() + 3).max().unwrap_or(0);
        for row in members {
            let name = format!("{}{}", row.name, if row.default { "" } else { "*" });
            let start = format!("  {:4}  {:>5}  {name:width$}", row.code.unwrap_or("-"), row.score);
            out.extend(start.bytes());
            page.wrap(out, start.len(), start.len().min(page.width / 2), row.summary);
        }
    }
    let mut others: Vec<&str> = rows.iter().flat_map(|row| row.groups.clone()).collect();
    others.retain(|group| !groups.contains(group));
    others.extend(["all", "default"]);
    others.sort_unstable();
    others.dedup();
    out.push(b'\n');
    if rows.iter().any(|row| !row.default) {
        page.wrap(out, 0, 2, "* Used only when --strategies names it or one of its groups.");
    }
    page.wrap(out, 0, 2, &format!("Other groups: {}.", others.join(", ")));
}
