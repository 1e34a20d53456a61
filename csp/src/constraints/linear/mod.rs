//! The propagators of weighted sums, and of comparisons between them.

mod bounds;
mod domain;
mod equal;
mod not_equal;
mod post;
mod precedence;
mod strategy;
mod sum;
