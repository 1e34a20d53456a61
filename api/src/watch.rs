//! The engine's search, event by event.
//!
//! A search can have millions of events, so it comes in pages. It is deterministic, so each page is
//! a replay from the start, and nothing is kept between them.

use csp::{Cancel, Deadline, Limit, Method, Ordering, Pruning};
use csp_puzzles::sudoku::{
    Alphabet, Candidate, Cell, Digit, DigitSet, Grid, SearchEvent, SearchState, Solver, Status,
};
use serde::{Deserialize, Serialize};

use crate::engine::Engine;
use crate::game::{self, Line, Place};
use crate::{Error, names};

const USUAL_EVENTS: usize = 2000;

/// A puzzle whose search is to be shown.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The puzzle.
    pub game: Line,
    /// How to search, and which page to give.
    #[serde(default)]
    pub options: Options,
}

/// How to search, and which page to give.
#[derive(Default, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::IntoParams), into_params(parameter_in = Query))]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The kind of search.
    #[serde(deserialize_with = "names::optional")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Method>))]
    pub method: Option<Method>,
    /// How much is deduced after each choice.
    #[serde(deserialize_with = "names::optional")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Pruning>))]
    pub pruning: Option<Pruning>,
    /// Which cell is chosen next.
    #[serde(deserialize_with = "names::optional")]
    #[cfg_attr(feature = "openapi", param(schema_with = names::schema::<Ordering>))]
    pub ordering: Option<Ordering>,
    /// How many events to pass over. Past the end, the answer has only the totals.
    pub skip: u64,
    /// The most events to give. The default is 2,000.
    #[cfg_attr(feature = "openapi", param(minimum = 1, maximum = 5000))]
    pub limit: Option<usize>,
}

/// A page of a search.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Trace {
    events: Vec<Event>,
    /// `more` if events follow these; or else `solved`, `unsolvable`, or `unknown` if min-conflicts gave up.
    status: &'static str,
    /// The choices or moves made, up to the end of this page.
    nodes: u64,
    /// The choices taken back, up to the end of this page.
    backtracks: u64,
    /// How many choices stand at the end of this page.
    depth: usize,
    /// Every cell at the end of this page.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    grid: Vec<u8>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Event {
    /// `try`, `suppose`, `deduce`, `conflict`, `backtrack`, `withdraw`, `backjump`, `restart`, `move` or `solution`.
    #[serde(rename = "type")]
    kind: &'static str,
    /// The event in a few words.
    sentence: String,
    /// The row and column that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<u32>>))]
    position: Option<Place>,
    /// The digit that it is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u8>,
    nodes: u64,
    backtracks: u64,
    /// How many choices stand.
    depth: usize,
    /// The cells that differ from the event before. At the start, an empty cell has every digit.
    changes: Vec<Change>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Change {
    /// The row and the column.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    position: Place,
    /// Its digit, or 0.
    value: u8,
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    candidates: Vec<u8>,
}

/// A page of the search for a first solution of the givens.
pub fn watch(Request { game, options }: Request, deadline: &Deadline) -> Result<Trace, Error> {
    let Options { method, pruning, ordering, skip, limit } = options;
    let limit = limit.unwrap_or(USUAL_EVENTS);
    if limit == 0 {
        return Err(Error::invalid("the limit must be 1 or more"));
    }
    let options = Engine { method, pruning, ordering, ..Engine::default() }.options();
    let mut recorder = Recorder::new(&game.grid, skip, limit);
    let options = options.unwrap_or_default().cancel_on(&recorder.overflow);
    let solver = Solver::new().solution_limit(1).engine(options).deadline(deadline);
    let answer = solver.watch(&game.grid, |event, state| recorder.record(event, state));
    recorder.trace.status = match (answer.status(), answer.limit_reached()) {
        _ if recorder.overflow.is_cancelled() => "more",
        (Status::Unsolvable, _) => "unsolvable",
        (Status::Unknown, Some(Limit::Nodes)) => "unknown",
        (Status::Unknown, _) => return Err(Error::out_of_time()),
        _ => "solved",
    };
    Ok(recorder.trace)
}

/// Keeps one page of events.
struct Recorder {
    to_skip: u64,
    limit: usize,
    /// Raised by the first event that does not fit.
    overflow: Cancel,
    /// Each cell's candidates at the last event, as `Trace::grid` has its digit.
    candidates: Vec<DigitSet>,
    trace: Trace,
}

impl Recorder {
    fn new(puzzle: &Grid, to_skip: u64, limit: usize) -> Self {
        let (shape, grid) = (puzzle.shape(), puzzle.values().to_vec());
        let at_first = |cell| puzzle.get(cell).map_or(shape.digits(), DigitSet::from);
        Self {
            to_skip,
            limit,
            overflow: Cancel::new(),
            candidates: shape.cells().map(at_first).collect(),
            trace: Trace {
                events: Vec::new(),
                status: "",
                nodes: 0,
                backtracks: 0,
                depth: 0,
                grid,
            },
        }
    }

    fn record(&mut self, event: SearchEvent, state: &SearchState) {
        let Some((kind, subject)) = classify(event) else { return };
        if self.trace.events.len() == self.limit {
            return self.overflow.cancel();
        }
        let (grid, nodes, backtracks) = (state.grid(), state.nodes(), state.backtracks());
        if self.to_skip == 0 {
            let changes = grid.layout().cells().iter().filter_map(|&cell| self.change(cell, state));
            self.trace.events.push(Event {
                changes: changes.collect(),
                kind,
                sentence: event.describe(Alphabet::default(), grid.shape()),
                position: subject.map(|(cell, _)| game::place(cell)),
                value: subject.map(|(_, digit)| digit.get()),
                nodes,
                backtracks,
                depth: state.depth(),
            });
        }
        self.to_skip = self.to_skip.saturating_sub(1);
        if self.to_skip == 0 {
            self.candidates = grid.shape().cells().map(|cell| state.candidates(cell)).collect();
        }
        self.trace.grid.copy_from_slice(grid.values());
        (self.trace.nodes, self.trace.backtracks) = (nodes, backtracks);
        self.trace.depth = state.depth();
    }

    fn change(&self, cell: Cell, state: &SearchState) -> Option<Change> {
        let (index, candidates) = (cell.index(), state.candidates(cell));
        let value = state.grid().values()[index];
        (value != self.trace.grid[index] || candidates != self.candidates[index]).then(|| Change {
            position: game::place(cell),
            value,
            candidates: game::numbers(candidates),
        })
    }
}

/// An event's name and subject. An elimination has none, and shows in the next event's changes.
fn classify(event: SearchEvent) -> Option<(&'static str, Option<(Cell, Digit)>)> {
    let about = |Candidate { cell, digit }| Some((cell, digit));
    Some(match event {
        SearchEvent::Try(tried) => ("try", about(tried)),
        SearchEvent::Suppose(supposed) => ("suppose", Some((supposed.cell, supposed.digit))),
        SearchEvent::Deduce(forced) => ("deduce", about(forced)),
        SearchEvent::Conflict => ("conflict", None),
        SearchEvent::Backtrack(tried) => ("backtrack", about(tried)),
        SearchEvent::Withdraw(supposed) => ("withdraw", Some((supposed.cell, supposed.digit))),
        SearchEvent::Backjump(_) => ("backjump", None),
        SearchEvent::Restart => ("restart", None),
        SearchEvent::Move(moved) => ("move", about(moved)),
        SearchEvent::Solution => ("solution", None),
        _ => return None,
    })
}
