//! A generic constraint-satisfaction engine.
//!
//! Declare variables and constraints in a [`Model`], then search it:
//!
//! ```
//! use csp::{Model, all_different};
//!
//! let mut model = Model::new();
//! let ann = model.var("Ann", ["Monday", "Tuesday"]);
//! let bo = model.var("Bo", ["Monday", "Tuesday", "Friday"]);
//! let cy = model.var("Cy", ["Monday"]);
//! model.add(all_different([ann, bo, cy]));
//!
//! let solution = model.solutions()?.next().expect("there is a roster");
//! assert_eq!(solution.get([ann, bo])?, ["Tuesday", "Friday"]);
//! # Ok::<(), csp::Error>(())
//! ```

mod constraints;
mod error;
mod model;
mod options;
mod propagation;
mod search;
mod solution;
mod solver;
mod store;

pub use constraints::{all_different, predicate};
pub use error::Error;
pub use model::{Constraint, Expr, MAX_VALUE, Model, Scope, Value, Var};
pub use options::{Method, Options, Ordering, Pruning};
pub use search::{Limit, Stats};
pub use solution::Solution;
pub use solver::{Solutions, Solver};
