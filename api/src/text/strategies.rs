//! The list of strategies, as a table or as lines.

use super::Format;
use super::page::{self, BOLD, DIM, Page};
use crate::strategies::About;

/// Writes `rows`, in their order if that is Sudoku Explainer's, or else by group.
pub fn list(page: Page, format: Format, rows: &[About], is_se: bool) -> Vec<u8> {
    let mut out = Vec::new();
    match format {
        Format::Grid if is_se => in_order(page, &mut out, rows),
        Format::Grid => by_group(page, &mut out, rows),
        Format::Line => {
            for row @ About { name, group, score, code, summary, .. } in rows {
                let (code, se) = (code.unwrap_or("-"), rating(row));
                page::line(
                    &mut out,
                    format_args!("{name}\t{group}\t{score}\t{code}\t{summary}\t{se}"),
                );
            }
        }
        Format::Json => {
            for row in rows {
                page::line(&mut out, serde_json::to_string(row).expect("a record is plain data"));
            }
        }
    }
    out
}

fn rating(row: &About) -> String {
    row.se.map_or("-".into(), |se| format!("{se:.1}"))
}

/// The rows in the order in which they are tried.
fn in_order(page: Page, out: &mut Vec<u8>, rows: &[About]) {
    page::line(out, page.paint(DIM, "  SE  Name, and what it looks for"));
    let width = rows.iter().map(|row| row.name.len() + 2).max().unwrap_or(0);
    for row in rows {
        let start = format!("{:>4}  {:width$}", rating(row), row.name);
        out.extend(start.bytes());
        page.wrap(out, start.len(), start.len().min(page.width / 2), &row.summary);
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
fn by_group(page: Page, out: &mut Vec<u8>, rows: &[About]) {
    page::line(out, page.paint(DIM, "  Code  Score    SE  Name, and what it looks for"));
    let mut groups = Vec::new();
    for &About { group, .. } in rows {
        if groups.contains(&group) {
            continue;
        }
        groups.push(group);
        page::line(out, format_args!("\n{}", page.paint(BOLD, group)));
        let members = rows.iter().filter(|row| row.group == group);
        let width = members.clone().map(|row| row.name.len() + 3).max().unwrap_or(0);
        for row in members {
            let name = format!("{}{}", row.name, if row.default { "" } else { "*" });
            let (code, score, se) = (row.code.unwrap_or("-"), row.score, rating(row));
            let start = format!("  {code:4}  {score:>5}  {se:>4}  {name:width$}");
            out.extend(start.bytes());
            page.wrap(out, start.len(), start.len().min(page.width / 2), &row.summary);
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
