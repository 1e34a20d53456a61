//! A solution in the engine's integers. Python objects are made only for what is asked of it.

use csp::Solution;
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::model::Variables;

/// The fields of `csp_engine.Stats`.
pub type Stats = (u64, u64, u64, u64, u64, f64);

pub fn stats(work: csp::Stats) -> Stats {
    let csp::Stats { nodes, backtracks, conflicts, nogoods, restarts, elapsed, .. } = work;
    (nodes, backtracks, conflicts, nogoods, restarts, elapsed.as_secs_f64())
}

/// The objective, its bound and their gap.
type Goal = (Option<i64>, Option<i64>, Option<f64>);

#[pyclass(frozen, module = "csp_engine._native")]
pub struct Found {
    codes: Vec<i64>,
    #[pyo3(get)]
    stats: Stats,
    #[pyo3(get)]
    goal: Goal,
}

#[pymethods]
impl Found {
    #[new]
    fn new(codes: Vec<i64>, stats: Stats, goal: Goal) -> Self {
        Self { codes, stats, goal }
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (Vec<i64>, Stats, Goal)) {
        let Self { codes, stats, goal } = this.get();
        (this.get_type(), (codes.clone(), *stats, *goal))
    }

    fn __len__(&self) -> usize {
        self.codes.len()
    }

    /// The value of the variable of this `index`.
    fn code(&self, index: usize) -> PyResult<i64> {
        self.codes.get(index).copied().ok_or_else(|| PyIndexError::new_err(index))
    }

    /// The values by the `names` of the variables, in order.
    fn by_name<'py>(&self, names: &Bound<'py, PyDict>) -> PyResult<Bound<'py, PyDict>> {
        let values = PyDict::new(names.py());
        for (code, name) in self.codes.iter().zip(names.keys()) {
            values.set_item(name, code)?;
        }
        Ok(values)
    }
}

impl Variables {
    pub fn found(&self, solution: &Solution, work: csp::Stats) -> Found {
        let goal = (solution.objective(), solution.bound(), solution.gap());
        Found::new(self.values(solution), stats(work), goal)
    }
}
