//! The constraints, one to a module: each has its constructor, its definition and its propagators.

mod absolute;
mod all_different;
mod circuit;
mod clause;
mod count;
mod cumulative;
mod custom;
mod disjunctive;
mod element;
mod extremum;
mod global_cardinality;
mod inverse;
mod journal;
mod lex;
mod linear;
mod predicate;
mod product;
mod table;

pub(crate) use absolute::absolute;
pub use all_different::all_different;
pub use circuit::circuit;
pub(crate) use clause::Clause;
pub use count::count;
pub use cumulative::cumulative;
pub use custom::{Domains, Propagator};
pub use disjunctive::disjunctive;
pub use element::element;
pub use extremum::{max, min};
pub use global_cardinality::global_cardinality;
pub use inverse::inverse;
pub use lex::{lex_less, lex_less_eq};
pub(crate) use linear::{Comparison, Linear, at_most, equal, gcd};
pub use predicate::predicate;
pub(crate) use product::product;
pub use table::table;
