//! The consistency levels that a search can maintain.

/// What backtracking infers from each value that it tries.
///
/// The first four are the textbook algorithms, with all-different taken as pairwise not-equal. They
/// assign every variable, even one with a single value left, and try all of its values before they
/// go back to the variable before. Variables declared with one value start out assigned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pruning {
    /// Nothing: a constraint is checked once all its variables are assigned.
    None,
    /// A constraint with one variable left to assign removes the values that would break it.
    ForwardChecking,
    /// Forward checking, repeated from every variable left with one value.
    AcFc,
    /// Arc consistency, maintained with a queue.
    Ac3,
    /// Each constraint's own strongest useful propagation. Only open variables are branched on, and
    /// a value that failed is removed and propagated before the next choice.
    #[default]
    Full,
}
