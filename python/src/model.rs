//! A model's variables and constraints. Its values are integers, and Python keeps the labels.

use std::collections::HashMap;
use std::sync::Arc;

use csp::{Solution, Var};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{PyTraverseError, PyVisit};

use crate::expr::{Expr, Source};
use crate::memory::{self, Usage};
use crate::worker::{Failure, Stop};
use crate::{ModelError, mistake};

#[derive(Clone, Copy)]
pub enum Variable {
    Int(Var<i64>),
    Bool(Var<bool>),
}

/// Variables of both kinds, in order.
#[derive(Clone, Default)]
pub struct Variables {
    pub all: Vec<Variable>,
    pub ints: Vec<Var<i64>>,
    pub bools: Vec<Var<bool>>,
}

impl Variables {
    pub fn push(&mut self, variable: Variable) {
        self.all.push(variable);
        match variable {
            Variable::Int(var) => self.ints.push(var),
            Variable::Bool(var) => self.bools.push(var),
        }
    }

    /// The values of the two kinds, back in order.
    pub fn merge(&self, (ints, bools): (Vec<i64>, Vec<bool>)) -> Vec<i64> {
        let (mut ints, mut bools) = (ints.into_iter(), bools.into_iter());
        let value = |variable: &Variable| match variable {
            Variable::Int(_) => ints.next(),
            Variable::Bool(_) => bools.next().map(i64::from),
        };
        self.all.iter().filter_map(value).collect()
    }

    pub fn values(&self, solution: &Solution) -> Vec<i64> {
        let (ints, bools) = solution.get((&self.ints, &self.bools)).expect("it is of this model");
        if bools.is_empty() { ints } else { self.merge((ints, bools)) }
    }
}

#[pyclass(module = "csp_engine._native")]
pub struct Model {
    pub engine: csp::Model,
    pub variables: Arc<Variables>,
    by_id: HashMap<u64, Variable>,
    /// The integer that stands for each label.
    pub codes: Py<PyDict>,
    pub failure: Failure,
    pub usage: Usage,
}

#[pymethods]
impl Model {
    #[new]
    fn new(codes: Py<PyDict>) -> Self {
        let (variables, by_id, failure, usage) = Default::default();
        Self { engine: csp::Model::unlisted(), variables, by_id, codes, failure, usage }
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        visit.call(&self.codes)
    }

    fn declare_range(&mut self, id: u64, name: String, low: i64, high: i64) -> PyResult<()> {
        let var = self.engine.int(name, low..=high);
        self.declare(id, Variable::Int(var))
    }

    fn declare_values(&mut self, id: u64, name: String, values: &Bound<'_, PyAny>) -> PyResult<()> {
        let bytes = values.len()?.saturating_mul(memory::CONSTANT);
        self.usage.grow(bytes, bytes)?;
        let values = values.try_iter()?.map(|it| it?.extract()).collect::<PyResult<Vec<i64>>>()?;
        let var = self.engine.var(name, values);
        self.declare(id, Variable::Int(var))
    }

    fn declare_bool(&mut self, id: u64, name: String) -> PyResult<()> {
        let var = self.engine.bool(name);
        self.declare(id, Variable::Bool(var))
    }

    /// The caller must keep `constraint` for as long as the model, or any search of it, is used.
    fn add(&mut self, constraint: &Bound<'_, PyAny>, name: Option<String>) -> PyResult<()> {
        let constraint = self.reader().of_kept_tokens().constraint(constraint)?;
        match name {
            Some(name) => self.engine.add_named(name, constraint),
            None => self.engine.add(constraint),
        }
        self.engine.validate().map_err(mistake)
    }

    /// Whether it has met no mistake and no exception. Either is for good.
    fn is_sound(&self) -> bool {
        self.engine.validate().is_ok() && self.failure.get().is_none()
    }

    /// The value of `expr`, in a model whose variables have one value each.
    fn evaluate(&self, py: Python<'_>, expr: &Bound<'_, PyAny>) -> PyResult<i64> {
        let solution = self.engine.solve().map_err(mistake)?.expect("each variable has a value");
        let value = solution.value(self.reader().integer(expr)?);
        self.failure.get().map_or(value.map_err(mistake), |error| Err(error.clone_ref(py)))
    }
}

impl Model {
    fn declare(&mut self, id: u64, variable: Variable) -> PyResult<()> {
        self.usage.grow(memory::TOKEN, memory::TOKEN)?;
        self.by_id.insert(id, variable);
        Arc::make_mut(&mut self.variables).push(variable);
        self.engine.validate().map_err(mistake)
    }

    /// The engine's variable for a `csp_engine.Var`.
    pub fn variable(&self, var: &Bound<'_, PyAny>) -> PyResult<Variable> {
        let known = match var.cast::<Expr>()?.get().source {
            Source::Id(id) => self.by_id.get(&id).copied(),
            Source::Tokens(_) => None,
        };
        known.ok_or_else(|| {
            ModelError::new_err(format!("variable `{var}` belongs to another model"))
        })
    }

    /// What stops a search of this model. Call it once the search's constraints have been read.
    pub fn stop(&self) -> Stop {
        // Each Python function among the constraints holds a reference.
        let calls_python = Arc::strong_count(&self.failure) > 1;
        Stop { failure: calls_python.then(|| self.failure.clone()), ..Stop::default() }
    }
}
