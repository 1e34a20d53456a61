//! `csp sudoku strategies`.

use std::io::Write;

use clap::Args;
use csp_strategies::{Ladder, Se, Strategy};
use serde::{Serialize, Serializer};

use super::ladder::{self, Order};
use super::page::{self, BOLD, DIM, Page};
use crate::output::{self, Exit, Format};
use crate::solving;

#[derive(Args)]
#[command(after_help = "\
A house is a row, a column or a box, or in diagonal sudoku a long diagonal.

Examples:
  csp sudoku strategies               List them all, by group
  csp sudoku strategies basics,wings  List those that `--strategies basics,wings` picks
  csp sudoku strategies --ladder se   List Sudoku Explainer's, in the order that it tries them

Exit status: 0 done, 2 bad usage")]
pub struct StrategiesArgs {
    /// List only these names, groups or codes, with commas between them [default: all]
    #[arg(value_name = "LIST")]
    picked: Option<Ladder>,

    /// The order to list them in; se lists only Sudoku Explainer's
    #[arg(long, value_name = "NAME", default_value = "default")]
    ladder: Order,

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
    /// The least that a use of it rates.
    #[serde(serialize_with = "number")]
    se: Option<Se>,
    code: Option<&'a str>,
    /// Whether it is used when no strategies are named.
    default: bool,
    summary: &'a str,
}

fn number<S: Serializer>(se: &Option<Se>, serializer: S) -> Result<S::Ok, S::Error> {
    se.map(f64::from).serialize(serializer)
}

impl<'a> Row<'a> {
    fn rating(&self) -> String {
        self.se.map_or("-".into(), |se| se.to_string())
    }

    fn of(strategy: &'a Strategy) -> Self {
        let groups: Vec<&str> = strategy.groups().filter(|&group| group != "default").collect();
        Self {
            name: strategy.name(),
            title: strategy.title(),
            group: groups.first().copied().unwrap_or_default(),
            groups,
            score: strategy.score(),
            se: strategy.se(),
            code: strategy.code(),
            default: Ladder::default().strategies().contains(strategy),
            summary: strategy.summary(),
        }
    }
}

impl StrategiesArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let listed = match self.ladder {
            Order::Default => self.picked.unwrap_or_else(|| Strategy::all().collect()),
            Order::Se => ladder::se_among(self.picked.as_ref())?,
        };
        let rows: Vec<Row<'_>> = listed.strategies().iter().map(Row::of).collect();
        let mut out = Vec::new();
        match self.format.unwrap_or_else(|| solving::default_format(&[])) {
            Format::Grid if self.ladder == Order::Se => rungs(&mut out, &rows),
            Format::Grid => table(&mut out, &rows),
            Format::Line => {
                for row @ Row { name, group, score, code, summary, .. } in &rows {
                    let (code, se) = (code.unwrap_or("-"), row.rating());
                    writeln!(out, "{name}\t{group}\t{score}\t{code}\t{summary}\t{se}")?;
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

/// The rows in the order in which they are tried.
fn rungs(out: &mut Vec<u8>, rows: &[Row<'_>]) {
    let page = Page::new();
    page::line(out, page.paint(DIM, "  SE  Name, and what it looks for"));
    let width = rows.iter().map(|row| row.name.len() + 2).max().unwrap_or(0);
    for row in rows {
        let start = format!("{:>4}  {:width$}", row.rating(), row.name);
        out.extend(start.bytes());
        page.wrap(out, start.len(), start.len().min(page.width / 2), row.summary);
    }
    out.push(b'\n');
    page.wrap(
        out,
        0,
        0,
        "Each rating is the least: a longer chain or a larger pattern adds to it.",
    );
}

/// The rows under their groups, with the groups in the order of their easiest strategies.
fn table(out: &mut Vec<u8>, rows: &[Row<'_>]) {
    let page = Page::new();
    page::line(out, page.paint(DIM, "  Code  Score    SE  Name, and what it looks for"));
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
            let (code, score, se) = (row.code.unwrap_or("-"), row.score, row.rating());
            let start = format!("  {code:4}  {score:>5}  {se:>4}  {name:width$}");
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
        page.wrap(out, 0, 2, "* Used only when --strategies or --ladder picks it.");
    }
    page.wrap(out, 0, 2, "A house is a row, a column or a box, or in diagonal sudoku a diagonal.");
    page.wrap(out, 0, 2, &format!("Other groups: {}.", others.join(", ")));
}
