//! What to look for, as FlatZinc's standard flags ask for it.

use csp::Deadline;

use crate::PendingAnswer;

/// What to look for. The default finds one solution, or the best.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    pub(crate) all_solutions: bool,
    pub(crate) intermediate: bool,
    pub(crate) solution_limit: Option<u64>,
    pub(crate) free_search: bool,
    pub(crate) engine: csp::Options,
    pub(crate) deadline: Option<Deadline>,
    pub(crate) pending: Option<PendingAnswer>,
    pub(crate) skip_freeing: bool,
}

impl Options {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Prints every solution, or with an objective, every improvement (`-a`).
    pub fn all_solutions(self) -> Self {
        Self { all_solutions: true, ..self }
    }

    /// With an objective, prints every improvement (`-i`).
    pub fn intermediate(self) -> Self {
        Self { intermediate: true, ..self }
    }

    /// Prints each solution or improvement, and stops after this many (`-n`).
    pub fn solution_limit(self, solutions: u64) -> Self {
        Self { solution_limit: Some(solutions), ..self }
    }

    /// Takes the search annotations as advice only (`-f`).
    pub fn free_search(self) -> Self {
        Self { free_search: true, ..self }
    }

    /// Sets the engine's method, seed and threads.
    pub fn engine(self, options: csp::Options) -> Self {
        Self { engine: options, ..self }
    }

    /// Stops soon after `deadline` has passed, and prints the best solution so far. It takes the
    /// place of any among the [engine's options](Self::engine).
    pub fn deadline(self, deadline: &Deadline) -> Self {
        Self { deadline: Some(deadline.clone()), ..self }
    }

    /// Keeps `answer` up to date, for a thread that may have to end the process.
    pub fn pending_answer(self, answer: &PendingAnswer) -> Self {
        Self { pending: Some(answer.clone()), ..self }
    }

    /// Leaks the engine's model, which saves time in a process that is about to end.
    pub fn skip_freeing(self) -> Self {
        Self { skip_freeing: true, ..self }
    }
}
