//! A search of a model, which tells Python of each thing that it finds.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use csp::{Diagnosis, Expr, Limit, Optimum, Options, Solver};
use csp_api::names::Named;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::found::{Found, Stats, stats};
use crate::mistake;
use crate::model::{Model, Variable, Variables};
use crate::worker::{self, Stop, Worker};

/// `csp_engine.Options`, with every key.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Settings<'py> {
    method: Option<String>,
    pruning: Option<String>,
    ordering: Option<String>,
    seed: u64,
    threads: usize,
    time_limit: Option<f64>,
    node_limit: Option<u64>,
    limit: Option<u64>,
    gap_limit: Option<f64>,
    hint: Vec<(Bound<'py, PyAny>, Bound<'py, PyAny>)>,
    distinct_in: Option<Vec<Bound<'py, PyAny>>>,
}

impl Settings<'_> {
    pub fn options(self, model: &Model, stop: &Stop) -> PyResult<Options> {
        let mut options = Options::new().seed(self.seed).threads(self.threads);
        options = set(options, named("method", self.method)?, Options::method);
        options = set(options, named("pruning", self.pruning)?, Options::pruning);
        options = set(options, named("ordering", self.ordering)?, Options::ordering);
        options = set(options, worker::time_limit(self.time_limit)?, Options::time_limit);
        options = set(options, self.node_limit, Options::node_limit);
        options = set(options, self.limit, Options::solution_limit);
        options = set(options, self.gap_limit, Options::gap_limit);
        for (var, value) in &self.hint {
            let value = model.reader().constant(value)?;
            options = match model.variable(var)? {
                Variable::Int(var) => options.hint(var, value),
                Variable::Bool(var) => options.hint(var, value != 0),
            };
        }
        if let Some(scope) = self.distinct_in {
            let mut shown = Variables::default();
            for var in &scope {
                shown.push(model.variable(var)?);
            }
            options = options.distinct_in((shown.ints, shown.bools));
        }
        Ok(options.cancel_on(&stop.cancel))
    }
}

fn set<T>(options: Options, value: Option<T>, setter: fn(Options, T) -> Options) -> Options {
    value.into_iter().fold(options, setter)
}

fn named<T: Named>(key: &str, name: Option<String>) -> PyResult<Option<T>> {
    let unknown = |error| PyValueError::new_err(format!("{key}: {error}"));
    name.map(|name| T::named(&name).map_err(unknown)).transpose()
}

/// What a search tells. Python gets each as a tuple, which starts with the variant's name.
#[derive(IntoPyObject)]
pub enum Event {
    Solution(&'static str, Found),
    Solutions(&'static str, Vec<Found>),
    Progress(&'static str, (Option<i64>, i64, Option<f64>, &'static str, Stats, String)),
    /// The limit that was reached, and the answer.
    End(&'static str, (Option<String>, Option<Answer>)),
}

#[derive(IntoPyObject)]
pub enum Answer {
    Count(u64),
    Names(Vec<String>),
    Core(Vec<usize>),
    Solution(Found),
}

pub fn end(limit: Option<Limit>, answer: Option<Answer>) -> Event {
    Event::End("end", (limit.map(|limit| limit.to_string()), answer))
}

impl Variables {
    pub fn optimum(&self, optimum: Optimum, work: csp::Stats) -> Event {
        let (best, limit) = match optimum {
            Optimum::Proved(best) => (Some(best), None),
            Optimum::BestFound(best, limit) => (Some(best), Some(limit)),
            Optimum::Unsatisfiable => (None, None),
            Optimum::Unknown(limit) => (None, Some(limit)),
        };
        end(limit, best.map(|best| Answer::Solution(self.found(&best, work))))
    }
}

/// Where a worker sends its events. Once Python has stopped listening, the search is cancelled.
#[derive(Clone)]
struct Events(Sender<PyResult<Event>>);

impl Events {
    fn send(&self, event: Event) {
        _ = self.0.send(Ok(event));
    }
}

/// An enumeration's solutions, which Python collects. To wake it for each would take longer than
/// most take to find.
type Pile = Arc<Mutex<Vec<Found>>>;

#[pyclass(frozen, module = "csp_engine._native")]
pub struct Search {
    worker: Worker<PyResult<Event>>,
    wanted: Sender<usize>,
    pile: Pile,
}

#[pymethods]
impl Search {
    /// Starts on `question`, which is the name of a method of `csp_engine.Model`.
    #[new]
    fn new(
        model: &Model,
        question: String,
        objective: &Bound<'_, PyAny>,
        assumptions: Vec<Bound<'_, PyAny>>,
        settings: Settings<'_>,
    ) -> PyResult<Self> {
        let (mut engine, variables) = (model.engine.clone(), model.variables.clone());
        if !assumptions.is_empty() {
            model.usage.allow_copy()?;
        }
        for assumption in &assumptions {
            engine.add(model.reader().constraint(assumption)?);
        }
        let objective = model.reader().integer(objective)?;
        let (stop, (wanted, requests)) = (model.stop(), mpsc::channel());
        let options = settings.options(model, &stop)?;
        let pile = Pile::default();
        let found = pile.clone();
        let worker = Worker::spawn(stop, move |sender| {
            let events = Events(sender);
            let solver = engine.solver(with_progress(options, events.clone()));
            let last = match &question[..] {
                "solve" => solve(solver, &variables),
                "solutions" => enumerate(solver, &variables, requests, &found, &events),
                "count" => count(solver),
                "why_not" => why_not(solver),
                sense => optimise(solver, sense, objective, &variables, &events),
            };
            _ = events.0.send(last.map_err(mistake));
        })?;
        Ok(Self { worker, wanted, pile })
    }

    /// Lets an enumeration look for so many more solutions.
    fn want(&self, solutions: usize) {
        _ = self.wanted.send(solutions);
    }

    /// Waits a short while for events.
    fn events(&self, py: Python<'_>) -> PyResult<Vec<Event>> {
        let (first, more) = (self.worker.poll(py)?, self.worker.drain());
        // Taken last, the pile has every solution from before these events.
        let found = std::mem::take(&mut *self.pile.lock().expect("it cannot panic"));
        self.worker.check(py)?;
        [Ok(Event::Solutions("solutions", found))].into_iter().chain(first).chain(more).collect()
    }

    fn cancel(&self) {
        self.worker.stop.cancel.cancel();
        // An enumeration may be waiting to be asked, and 0 ends it.
        self.want(0);
    }
}

fn with_progress(options: Options, events: Events) -> Options {
    options.on_progress(move |progress| {
        let csp::Progress { objective, bound, source, .. } = progress;
        let (work, line) = (stats(progress.stats), progress.to_string());
        events.send(Event::Progress(
            "progress",
            (objective, bound, progress.gap(), source, work, line),
        ));
    })
}

fn solve(solver: Solver<'_>, variables: &Variables) -> Result<Event, csp::Error> {
    let mut solutions = solver.solutions()?;
    Ok(match solutions.next() {
        Some(it) => end(None, Some(Answer::Solution(variables.found(&it, solutions.stats())))),
        None => end(solutions.limit_reached(), None),
    })
}

fn enumerate(
    solver: Solver<'_>,
    variables: &Variables,
    requests: Receiver<usize>,
    pile: &Pile,
    events: &Events,
) -> Result<Event, csp::Error> {
    let mut solutions = solver.solutions()?;
    for wanted in requests.iter().take_while(|&wanted| wanted > 0) {
        for _ in 0..wanted {
            let Some(solution) = solutions.next() else {
                return Ok(end(solutions.limit_reached(), None));
            };
            let found = variables.found(&solution, solutions.stats());
            pile.lock().expect("it cannot panic").push(found);
        }
        // This only wakes Python.
        events.send(Event::Solutions("solutions", Vec::new()));
    }
    Ok(end(solutions.limit_reached(), None))
}

fn count(solver: Solver<'_>) -> Result<Event, csp::Error> {
    let count = solver.count()?;
    Ok(end(count.limit_reached, Some(Answer::Count(count.solutions))))
}

fn why_not(solver: Solver<'_>) -> Result<Event, csp::Error> {
    Ok(match solver.why_not()? {
        Diagnosis::Satisfiable(_) => end(None, None),
        Diagnosis::Conflict(names) => end(None, Some(Answer::Names(names))),
        Diagnosis::Unknown(limit) => end(Some(limit), None),
    })
}

fn optimise(
    solver: Solver<'_>,
    sense: &str,
    objective: Expr,
    variables: &Variables,
    events: &Events,
) -> Result<Event, csp::Error> {
    let mut search = if sense == "minimize" {
        solver.minimise(objective)?
    } else {
        solver.maximise(objective)?
    };
    while let Some(better) = search.next() {
        events.send(Event::Solution("solution", variables.found(&better, search.stats())));
    }
    let work = search.stats();
    Ok(variables.optimum(search.finish(), work))
}
