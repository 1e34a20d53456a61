//! Runs the engine, and prints what it finds.

use std::collections::HashSet;
use std::io::Write;

use csp::{Deadline, Limit, Optimum, Solution, ValueOrder};

use crate::build::Instance;
use crate::error::{Diagnostic, Parsed};
use crate::program::{Objective, Program, Sense};
use crate::term::Term;
use crate::unbounded::{self, Next, Windows};
use crate::{Error, Options, PendingAnswer, Report, Status, print};

/// Domains wider than this are halved, since trying their values in turn could take for ever.
const WIDE: i128 = 1 << 16;

/// Why a search ended.
#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    Exhausted,
    /// As many solutions were found as were asked for.
    Enough,
    Interrupted,
    Unbounded,
    /// Solutions may lie beyond the values that the engine can hold.
    OutOfRange,
    OutOfMemory,
}

impl From<Limit> for End {
    fn from(limit: Limit) -> Self {
        if limit == Limit::Memory { Self::OutOfMemory } else { Self::Interrupted }
    }
}

pub(crate) fn run(
    text: &[u8],
    mut program: Program,
    options: &Options,
    out: impl Write,
) -> Result<Report, Error> {
    let is_wide = !program.is_unsatisfiable && unbounded::has_wide_variables(&program);
    let mut instance = None;
    if !program.is_unsatisfiable && !is_wide {
        instance = build_bounded(&program, options).map_err(|error| error.of_item_in(text))?;
        // The model has all that is needed of these, and the search can use their memory.
        (program.variables, program.constraints) = Default::default();
    }
    let mut driver = Driver::new(text, &program, options, out);
    let end = match instance {
        Some(instance) => driver.search(instance, options.engine.clone(), None),
        None if is_wide => driver.search_windows(),
        None => Ok(End::Exhausted),
    };
    match end {
        Err(Error::Engine(csp::Error::OutOfMemory)) => driver.finish(End::OutOfMemory),
        end => driver.finish(end?),
    }
}

/// The model of a program whose variables all have bounds, unless they show that it has no solution.
fn build_bounded(program: &Program, options: &Options) -> Parsed<Option<Instance>> {
    let build = |bounds: &[_]| Instance::new(program, bounds, options.deadline.as_ref());
    let declared: Vec<_> = program.variables.iter().map(|v| v.domain.bounds).collect();
    // A product may overflow within the declared bounds, and not within those that it implies.
    match build(&declared) {
        Ok(instance) => Ok(Some(instance)),
        Err(_) => unbounded::infer_all(program).map(|implied| build(&implied)).transpose(),
    }
}

struct Driver<'s, W> {
    text: &'s [u8],
    program: &'s Program,
    options: &'s Options,
    out: W,
    /// The latest solution, as text.
    latest: Vec<u8>,
    /// What was printed, if several windows may find the same solution.
    seen: Option<HashSet<Vec<u8>>>,
    /// The largest magnitude of a printed variable, kept along with `seen`.
    largest: i128,
    report: Report,
}

impl<'s, W: Write> Driver<'s, W> {
    fn new(text: &'s [u8], program: &'s Program, options: &'s Options, out: W) -> Self {
        let report = Report::empty();
        Self { text, program, options, out, latest: Vec::new(), seen: None, largest: 0, report }
    }

    fn finish(mut self, end: End) -> Result<Report, Error> {
        let mut pending = self.options.pending.as_ref().map(PendingAnswer::lock);
        if let Some(pending) = &mut pending {
            **pending = None;
        }
        if self.prints_last_only() {
            self.out.write_all(&self.latest)?;
        }
        self.report.out_of_memory = end == End::OutOfMemory;
        self.report.out_of_range = end == End::OutOfRange;
        if end == End::Exhausted {
            self.report.bound = self.report.objective;
        }
        self.report.status = match (end, self.report.solutions) {
            (End::Unbounded, _) => Status::Unbounded,
            (End::Exhausted, 0) => Status::Unsatisfiable,
            (End::Exhausted, _) => Status::Complete,
            (End::Enough, _) => Status::Satisfied,
            (_, 0) => Status::Unknown,
            (_, _) => Status::Unfinished,
        };
        self.out.write_all(self.report.status.line().as_bytes())?;
        Ok(self.report)
    }

    /// Whether only the last solution is printed.
    fn prints_last_only(&self) -> bool {
        let shows_each = self.options.intermediate || self.options.all_solutions;
        self.program.objective.is_some() && !shows_each && self.limit().is_none()
    }

    fn limit(&self) -> Option<u64> {
        let is_one_enough = self.program.objective.is_none() && !self.options.all_solutions;
        self.options.solution_limit.or(is_one_enough.then_some(1))
    }

    fn search_windows(&mut self) -> Result<End, Error> {
        let Some(mut windows) = Windows::new(self.program) else { return Ok(End::Exhausted) };
        self.seen = self.program.objective.is_none().then(HashSet::new);
        let mut has_searched = false;
        loop {
            let window = windows.current();
            let instance =
                match Instance::new(self.program, &window, self.options.deadline.as_ref()) {
                    Ok(instance) => instance,
                    Err(_) if windows.shrink() => continue,
                    Err(_) if has_searched => return Ok(End::OutOfRange),
                    Err(error) => return Err(error.of_item_in(self.text)),
                };
            let mut options = self.options.engine.clone();
            if !windows.is_whole() {
                options = options.gap_limit(0.0).on_progress(drop);
            }
            if window.iter().any(|range| range.max - range.min > WIDE) {
                options = options.value_order(ValueOrder::LowerHalf);
            }
            match self.search(instance, options, Some(&windows))? {
                End::Exhausted => has_searched = true,
                end => return Ok(end),
            }
            match windows.advance(self.report.objective, self.largest) {
                Next::Done => return Ok(End::Exhausted),
                Next::Stuck => return Ok(End::OutOfRange),
                Next::Wider => {}
            }
        }
    }

    fn search(
        &mut self,
        mut instance: Instance,
        mut options: csp::Options,
        windows: Option<&Windows>,
    ) -> Result<End, Error> {
        if self.options.deadline.as_ref().is_some_and(Deadline::has_passed) {
            if self.options.skip_freeing {
                std::mem::forget(instance);
            }
            return Ok(End::Interrupted);
        }
        instance.model.validate()?;
        options = options.stop_if_memory_is_short();
        if let Some(deadline) = &self.options.deadline {
            options = options.deadline(deadline);
        }
        for annotation in &self.program.annotations {
            let scope = instance.scope(annotation.terms.iter().copied());
            options = options.phase(scope, annotation.ordering, annotation.values);
        }
        for &(term, value) in &self.program.hint {
            options = instance.hint(options, term, value);
        }
        if self.options.free_search {
            options = options.free_search();
        } else if let Some(restarts) = self.program.restarts {
            options = options.restarts(restarts);
        }
        let end = match self.program.objective {
            Some(objective) => self.optimise(&mut instance, options, objective, windows),
            None => self.enumerate(&instance, options),
        };
        if self.options.skip_freeing && windows.is_none() {
            std::mem::forget(instance);
        }
        end
    }

    fn enumerate(&mut self, instance: &Instance, mut options: csp::Options) -> Result<End, Error> {
        if self.limit() != Some(1) {
            options = options.distinct_in(instance.scope(self.printed_terms()));
        }
        let mut solutions = instance.model.solver(options).solutions()?;
        let end = loop {
            let Some(solution) = solutions.next() else {
                break solutions.limit_reached().map_or(End::Exhausted, End::from);
            };
            if self.on_solution(instance, &solution)? {
                break End::Enough;
            }
        };
        self.report.stats += solutions.stats();
        if self.options.skip_freeing && self.seen.is_none() {
            std::mem::forget(solutions);
        }
        Ok(end)
    }

    fn optimise(
        &mut self,
        instance: &mut Instance,
        options: csp::Options,
        objective: Objective,
        windows: Option<&Windows>,
    ) -> Result<End, Error> {
        let goal = instance.expr(objective.term);
        if let Some(best) = self.report.objective {
            let is_least = objective.sense == Sense::Minimise;
            instance.model.add(if is_least { goal.lt(best) } else { goal.gt(best) });
        }
        let solver = instance.model.solver(options);
        let improvements = match objective.sense {
            Sense::Minimise => solver.minimise(goal),
            Sense::Maximise => solver.maximise(goal),
        };
        let mut improvements = improvements.map_err(|error| match error.kind() {
            csp::Error::Overflow => Diagnostic::overflow(self.program.at).of_item_in(self.text),
            _ => error.into(),
        })?;
        let mut end = None;
        while end.is_none()
            && let Some(solution) = improvements.next()
        {
            let value = instance.read(&solution, objective.term);
            self.report.objective = Some(value);
            if windows.is_some_and(|windows| windows.proves_unbounded(objective, value)) {
                self.latest.clear();
                end = Some(End::Unbounded);
            } else if self.on_solution(instance, &solution)? {
                end = Some(End::Enough);
            }
        }
        self.report.stats += improvements.stats();
        self.report.bound = windows.is_none_or(Windows::is_whole).then(|| improvements.bound());
        Ok(end.unwrap_or_else(|| match improvements.finish() {
            Optimum::Proved(_) | Optimum::Unsatisfiable => End::Exhausted,
            Optimum::BestFound(_, limit) | Optimum::Unknown(limit) => limit.into(),
        }))
    }

    fn printed_terms(&self) -> Vec<Term> {
        let mut terms = Vec::new();
        for output in &self.program.outputs {
            output.value.for_each_term(&mut |term| terms.push(term));
        }
        terms
    }

    /// Prints a solution or holds it back, and says whether it is the last that is wanted.
    fn on_solution(&mut self, instance: &Instance, solution: &Solution) -> Result<bool, Error> {
        self.latest.clear();
        print::solution(&mut self.latest, &self.program.outputs, &|t| instance.read(solution, t));
        if let Some(seen) = &mut self.seen {
            if !seen.insert(self.latest.clone()) {
                return Ok(false);
            }
            let variables = self.printed_terms().into_iter().map(|term| Term::variable(term.var()));
            let sizes = variables.map(|variable| instance.read(solution, variable).abs().into());
            self.largest = sizes.fold(self.largest, i128::max);
        }
        self.report.solutions += 1;
        let mut pending = self.options.pending.as_ref().map(PendingAnswer::lock);
        if let Some(pending) = &mut pending {
            **pending =
                Some(if self.prints_last_only() { self.latest.clone() } else { Vec::new() });
        }
        if !self.prints_last_only() {
            self.out.write_all(&self.latest)?;
            if self.program.objective.is_some() {
                self.out.flush()?;
            }
        }
        Ok(self.limit().is_some_and(|limit| self.report.solutions >= limit))
    }
}
