//! A colouring as people and scripts read it. Colours count from 1.

use csp_api::text::Format;
use csp_puzzles::colouring::petgraph::graph::{NodeIndex, UnGraph};
use csp_puzzles::colouring::{Answer, Status};
use serde::{Serialize, Serializer};

use crate::engine::{self, Stats};
use crate::output::{self, Exit};

/// The most members of a clique that a note names.
const NAMED: usize = 8;

pub struct Report<'a> {
    pub graph: &'a UnGraph<String, ()>,
    pub answer: &'a Answer<NodeIndex>,
    /// The statistics, if they were asked for.
    pub stats: Option<Stats>,
}

#[derive(Default, Serialize)]
struct Record<'a> {
    status: &'static str,
    colours: Option<usize>,
    lower_bound: usize,
    assignment: Option<Assignment<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stats: Option<Stats>,
}

/// Names and colours, in input order.
struct Assignment<'a>(Vec<(&'a str, usize)>);

impl Serialize for Assignment<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().copied())
    }
}

/// Prints the answer for a graph that was not read in time.
pub fn print_unread(format: Format) {
    Record { status: "unknown", ..Record::default() }.print(format);
}

impl Record<'_> {
    fn print(&self, format: Format) {
        let text = match (format, &self.assignment) {
            (Format::Json, _) => serde_json::to_string(self).expect("its keys are strings") + "\n",
            (_, None) => format!("{}\n", self.status),
            (Format::Line, Some(Assignment(pairs))) => {
                pairs.iter().map(|(name, colour)| format!("{}\t{colour}\n", shown(name))).collect()
            }
            (Format::Grid, Some(Assignment(pairs))) => {
                let mut classes = vec![Vec::new(); self.colours.unwrap_or(0)];
                pairs.iter().for_each(|&(name, colour)| classes[colour - 1].push(listed(name)));
                let line = |(colour, names): (usize, Vec<_>)| {
                    format!("colour {colour}: {}\n", names.join(", "))
                };
                (1..).zip(classes).map(line).collect()
            }
        };
        output::results(text.as_bytes());
    }
}

/// A name that cannot break a line, steer a terminal or be a formula.
fn shown(name: &str) -> String {
    inert(&if name.contains(char::is_control) { format!("{name:?}") } else { name.into() })
}

/// A name among others, with commas between them.
fn listed(name: &str) -> String {
    if name.contains(',') { inert(&format!("{name:?}")) } else { shown(name) }
}

/// `name` with an apostrophe before each part that a spreadsheet would take for a formula. A
/// spreadsheet may start a cell at any comma or semicolon, and drops the quotes around one.
fn inert(name: &str) -> String {
    let parts = name.split_inclusive([',', ';']).flat_map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\''));
        let digits = start.strip_prefix('-').map(|n| n.trim_end_matches([',', ';', ')', ']', '"']));
        let is_number =
            digits.is_some_and(|n| n.starts_with(char::is_numeric) && n.parse::<f64>().is_ok());
        [if start.starts_with(['=', '+', '-', '@']) && !is_number { "'" } else { "" }, part]
    });
    parts.collect()
}

impl Report<'_> {
    /// Prints the result in `format`, if it is wanted, and a note on the input called `name`.
    pub fn print(&self, name: &str, format: Option<Format>) {
        if let Some(format) = format {
            self.record().print(format);
        }
        let is_json = format == Some(Format::Json);
        if !is_json || self.exit() != Exit::Done {
            output::note(format_args!("{name}: {}", self.summary()));
        }
        if let Some(stats) = self.stats.filter(|_| !is_json) {
            output::note(format_args!("{name}: {stats}"));
        }
    }

    pub fn exit(&self) -> Exit {
        match self.answer.status {
            _ if self.answer.limit_reached.is_some() => Exit::Limit,
            Status::Impossible => Exit::No,
            _ => Exit::Done,
        }
    }

    fn record(&self) -> Record<'_> {
        let Self { graph, answer, stats } = *self;
        let pair = |vertex: NodeIndex| (graph[vertex].as_str(), answer.assignment[&vertex] + 1);
        Record {
            status: match answer.status {
                Status::Optimal => "optimal",
                Status::Coloured => "coloured",
                Status::Impossible => "impossible",
                _ => "unknown",
            },
            colours: answer.colours,
            lower_bound: answer.lower_bound,
            assignment: answer
                .colours
                .map(|_| Assignment(graph.node_indices().map(pair).collect())),
            stats,
        }
    }

    fn summary(&self) -> String {
        let Answer { status, colours, lower_bound, ref clique, limit_reached: stopped, .. } =
            *self.answer;
        let colours = output::counted(colours.unwrap_or(0) as u64, "colour");
        let limit = engine::limit_name(stopped);
        match status {
            Status::Optimal => format!("{colours}, the fewest possible"),
            Status::Coloured if stopped.is_none() => colours,
            Status::Coloured => {
                format!("reached {limit} with {colours}; it takes at least {lower_bound}")
            }
            Status::Impossible
                if clique.len() == lower_bound && (2..=NAMED).contains(&lower_bound) =>
            {
                let names: Vec<_> = clique.iter().map(|&v| listed(&self.graph[v])).collect();
                let names = names.join(", ");
                format!(
                    "it takes at least {lower_bound} colours, as these are all neighbours: {names}"
                )
            }
            Status::Impossible => format!("it takes at least {lower_bound} colours"),
            _ => format!("reached {limit} before the answer was known"),
        }
    }
}
