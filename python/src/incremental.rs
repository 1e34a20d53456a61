//! The engine's incremental solver, on the variables that a model had when it was made.

use std::sync::{Arc, Mutex};

use csp::{Assumed, Assumption};
use pyo3::prelude::*;

use crate::mistake;
use crate::model::Model;
use crate::search::{Answer, Event, Settings, end};
use crate::worker::{self, Stop};

#[pyclass(frozen, module = "csp_engine._native")]
pub struct Incremental {
    /// The solver, and its assumptions by their numbers.
    state: Arc<Mutex<(csp::Incremental, Vec<Assumption>)>>,
    /// Once it is raised, as any exception does, the solver is of no more use.
    cancel: csp::Cancel,
}

#[pymethods]
impl Incremental {
    #[new]
    fn new(model: &Model, settings: Settings<'_>) -> PyResult<Self> {
        let stop = Stop::default();
        let solver = model.engine.solver(settings.options(model, &stop)?).incremental();
        let state = Arc::new(Mutex::new((solver.map_err(mistake)?, Vec::new())));
        Ok(Self { state, cancel: stop.cancel })
    }

    /// Adds the `required` constraints, numbers the `optional` ones, and solves under those that
    /// are `assumed`. A `goal` is an objective, and whether to minimise it.
    fn solve(
        &self,
        model: &Bound<'_, Model>,
        required: Vec<Bound<'_, PyAny>>,
        optional: Vec<Bound<'_, PyAny>>,
        assumed: Vec<usize>,
        goal: Option<(Bound<'_, PyAny>, bool)>,
    ) -> PyResult<Event> {
        let (py, model) = (model.py(), model.try_borrow()?);
        let read = |nodes: Vec<_>| -> PyResult<Vec<_>> {
            nodes.iter().map(|node| model.reader().constraint(node)).collect()
        };
        let (required, optional) = (read(required)?, read(optional)?);
        let goal = match goal {
            Some((objective, is_least)) => Some((model.reader().integer(&objective)?, is_least)),
            None => None,
        };
        let (state, variables) = (self.state.clone(), model.variables.clone());
        let stop = Stop { cancel: self.cancel.clone(), ..model.stop() };
        drop(model);
        let answer = worker::run(py, stop, move || {
            let (solver, known) = &mut *state.lock().expect("a solver that failed is dropped");
            for constraint in required {
                solver.add(constraint);
            }
            known.extend(optional.into_iter().map(|constraint| solver.assumption(constraint)));
            let assumptions = Vec::from_iter(assumed.iter().map(|&number| known[number]));
            if let Some((objective, is_least)) = goal {
                let optimum = match is_least {
                    true => solver.minimise(objective, &assumptions)?,
                    false => solver.maximise(objective, &assumptions)?,
                };
                return Ok(variables.optimum(optimum, solver.stats()));
            }
            Ok(match solver.solve(&assumptions)? {
                Assumed::Solved(solution) => {
                    end(None, Some(Answer::Solution(variables.found(&solution, solver.stats()))))
                }
                Assumed::Unsatisfiable(core) => {
                    let blamed = assumed.into_iter().filter(|&at| core.contains(&known[at]));
                    end(None, Some(Answer::Core(blamed.collect())))
                }
                Assumed::Unknown(limit) => end(Some(limit), None),
            })
        });
        answer?.map_err(mistake)
    }
}
