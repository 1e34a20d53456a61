//! The constraints as they were written, for a model to display.

use std::fmt;
use std::sync::Arc;

use super::{Constraint, Model, Term, Tree};

/// Once it has this many leaves and operators, the listing only counts. That keeps a large model
/// from taking twice the memory.
const MOST_NODES: usize = 100_000;

#[derive(Clone, Default)]
pub(super) struct Listing {
    entries: Arc<Vec<Arc<Entry>>>,
    nodes: usize,
    /// How many constraints have been added, listed or not.
    pub count: usize,
}

struct Entry {
    name: Option<Arc<str>>,
    constraint: Constraint,
}

impl Listing {
    /// One that only counts from the start.
    pub fn full() -> Self {
        Self { nodes: MOST_NODES, ..Self::default() }
    }

    pub fn push(&mut self, name: Option<Arc<str>>, mut constraint: Constraint) {
        self.count += 1;
        if self.nodes < MOST_NODES {
            self.nodes += forget_meanings(&mut constraint.tree);
            Arc::make_mut(&mut self.entries).push(Arc::new(Entry { name, constraint }));
        }
    }
}

/// Frees what showing `tree` does not need, and returns its number of nodes.
fn forget_meanings(tree: &mut Tree) -> usize {
    1 + match tree {
        Tree::Sum(sum) | Tree::Compare { sum, .. } => {
            sum.terms.iter_mut().map(|term| forget_meanings(&mut term.1)).sum()
        }
        Tree::Any { constraints, .. } => {
            constraints.iter_mut().map(|part| forget_meanings(&mut part.tree)).sum()
        }
        Tree::Call(call) => {
            call.meaning = None;
            call.args.iter_mut().map(forget_meanings).sum()
        }
        _ => 0,
    }
}

impl Model {
    /// A variable, an expression or a constraint as text, in the names that this model has.
    ///
    /// ```
    /// let mut model = csp::Model::new();
    /// let [x, y] = ["x", "y"].map(|name| model.int(name, 0..=9));
    /// assert_eq!(model.show((2 * x + 1).le(y) | x.ne(3)), "2 * x + 1 <= y | x != 3");
    /// ```
    pub fn show(&self, term: impl Term) -> String {
        self.variables.show(&term.to_expr().tree)
    }
}

/// A line for each variable, and then for each constraint. Past the first 100,000 terms, a last line
/// counts the constraints that are left out.
///
/// ```
/// let mut model = csp::Model::new();
/// let (day, guests) = (model.var("day", ["Sat", "Sun"]), model.int("guests", 1..=20));
/// model.add_named("a quiet Sunday", day.ne("Sun") | guests.le(4));
/// assert_eq!(model.to_string(), r#"day in ["Sat", "Sun"]
/// guests in 1..=20
/// a quiet Sunday: day != "Sun" | guests <= 4
/// "#);
/// ```
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for var in self.variables.declared() {
            writeln!(f, "{}", self.variables.show_declaration(var))?;
        }
        for entry in self.listing.entries.iter() {
            if let Some(name) = &entry.name {
                write!(f, "{name}: ")?;
            }
            writeln!(f, "{}", self.variables.show_constraint(&entry.constraint))?;
        }
        match self.listing.count - self.listing.entries.len() {
            0 => Ok(()),
            others => writeln!(f, ".. and {others} more"),
        }
    }
}
