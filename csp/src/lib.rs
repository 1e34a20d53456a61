//! A constraint solver: say what must hold, and it finds the values.
//!
//! ```
//! use csp::{Model, all_different};
//!
//! let mut model = Model::new();
//! let [ann, bo, cy] = ["Ann", "Bo", "Cy"].map(|name| model.var(name, ["Mon", "Tue", "Fri"]));
//! model.add(all_different([ann, bo, cy]));
//! model.add(ann.ne("Mon") & bo.eq("Fri"));
//!
//! let roster = model.solve()?.expect("there is a roster");
//! assert_eq!(roster.get([ann, bo, cy])?, ["Tue", "Fri", "Mon"]);
//! # Ok::<(), csp::Error>(())
//! ```
//!
//! # Modelling
//!
//! | To say | Write |
//! |---|---|
//! | A variable | [`Model::var`] with your own values, [`Model::int`], [`Model::bool`] |
//! | A comparison | [`x.eq(y)`](Var::eq), `ne`, and for integers [`lt`](Var::lt), `le`, `gt`, `ge` |
//! | Arithmetic | `+`, `-`, `*`, `/`, `%`, [`pow`](Var::pow), [`sum`], [`min`], [`max`], [`abs`](Var::abs) |
//! | Logic | `!`, <code>\|</code>, `&`, [`any`], [`all`], [`implies`](Constraint::implies), [`iff`](Constraint::iff) |
//! | No two alike | [`all_different`] |
//! | How many | [`count`], or a sum of [indicators](Constraint::indicator) |
//! | How many of each | [`global_cardinality`] |
//! | A permutation and its inverse | [`inverse`] |
//! | Allowed combinations | [`table`], [`table_of`], [`compressed_table`] |
//! | Allowed sequences | [`regular`] with an [`Automaton`] |
//! | A lookup | [`element`], [`lookup`] |
//! | Tasks that share a machine or a resource | [`disjunctive`], [`cumulative`] |
//! | The same for tasks that may be optional | [`no_overlap`], [`cumulative_of`], with an [`Interval`] for each |
//! | Rectangles that do not overlap | [`no_overlap_2d`] |
//! | Items in bins | [`bin_packing`], [`bin_loads`] |
//! | One tour of all the nodes or of some, or several from a depot | [`circuit`], [`subcircuit`], [`routes`] |
//! | Lists in dictionary order | [`lex_less`], [`lex_less_eq`] |
//! | Interchangeable values, used in order | [`value_precede_chain`] |
//! | Anything else | A closure in [`predicate`], or your own [`Propagator`] |
//!
//! # Solving
//!
//! | To get | Call |
//! |---|---|
//! | One solution, all of them, or their number | [`Model::solve`], [`Model::solutions`], [`Model::count`] |
//! | The best | [`Model::minimise`], [`Model::maximise`] |
//! | The best in the time, and how far off it could be | [`Solver::minimise`], [`Solution::gap`], [`Options::gap_limit`], [`Options::on_progress`] |
//! | The reason that there is none | [`Model::why_not`] |
//! | Many answers under changing assumptions, as the model grows | [`Solver::incremental`] |
//! | A search that starts from values which you suggest | [`Options::hint`] |
//! | Any of these with limits, threads, a chosen [`Method`] or an observer | [`Model::solver`] with [`Options`] |
//!
//! A [`Solution`] gives the values of variables, and [of any expression](Solution::value). A model
//! displays as it was written. Misuse, such as a mistyped label or a sum that could overflow, comes
//! back as an [`Error`] that says where it is.

mod answers;
mod bitwise;
mod budget;
mod constraints;
mod deadline;
mod error;
#[cfg(test)]
mod harness;
mod learning;
mod limit;
mod local;
mod memory;
mod model;
mod observer;
mod options;
mod portfolio;
mod presolve;
mod progress;
mod propagation;
mod random;
mod relaxation;
mod search;
mod solution;
mod solver;
mod store;
mod tuning;

pub use answers::{Assumed, Count, Diagnosis, Optimum, Outcome, Stats};
pub use constraints::{
    Automaton, Domains, Propagator, all_different, bin_loads, bin_packing, circuit,
    compressed_table, count, cumulative, cumulative_of, disjunctive, element, global_cardinality,
    inverse, lex_less, lex_less_eq, lookup, max, min, no_overlap, no_overlap_2d, predicate,
    regular, routes, subcircuit, table, table_of, value_precede_chain,
};
pub use deadline::Deadline;
pub use error::{Error, MAX_VALUE};
pub use limit::{Cancel, Limit};
pub use memory::free_memory;
pub use model::{Constraint, Expr, Interval, Model, Scope, Term, Value, Var, all, any, sum};
pub use observer::{Event, Step};
pub use options::{Method, Options, Ordering, Restarts, ValueOrder};
pub use progress::Progress;
pub use propagation::Pruning;
pub use solution::Solution;
pub use solver::{Assumption, Improvements, Incremental, Solutions, Solver};
pub use store::{Conflict, Relation};

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/modelling.md")]
struct Guide;
