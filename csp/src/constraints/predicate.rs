//! A user's closure as a constraint.

use std::convert::Infallible;
use std::sync::Arc;

use crate::model::{Application, Call, Labels, Notation, Operator, Parameter, Tree};
use crate::{Constraint, Scope};

/// The constraint that `holds` is true of the values of the variables in `scope`.
///
/// The closure must always give the same answer for the same values. The engine prunes with it by
/// trying values, so it is slower than a built-in constraint that says the same.
///
/// ```
/// use csp::{Model, predicate};
///
/// let mut model = Model::new();
/// let word = model.var("word", ["fig", "pear", "apple"]);
/// let length = model.int("length", 4..=4);
/// model.add(predicate((word, length), |(word, length)| word.len() as i64 == length));
/// assert_eq!(model.solve()?.unwrap().get(word)?, "pear");
/// # Ok::<(), csp::Error>(())
/// ```
pub fn predicate<S, F>(scope: S, holds: F) -> Constraint
where
    S: Scope + Send + Sync + 'static,
    F: Fn(S::Values) -> bool + Send + Sync + 'static,
{
    let args = Tree::variables(&scope);
    let definition = Arc::new((scope, holds));
    let notation = Notation::new("predicate", [Parameter::Rest, Parameter::Omitted]);
    Constraint::new(Call::bound_later(notation, args, move |model, args| {
        let labels = args.iter().map(|arg| model.variables[arg.var].labels.clone()).collect();
        Ok(Application::new(Predicate { definition: Arc::clone(&definition), labels }, args))
    }))
}

struct Predicate<S, F> {
    definition: Arc<(S, F)>,
    labels: Vec<Labels>,
}

impl<S, F> Operator for Predicate<S, F>
where
    S: Scope + Send + Sync + 'static,
    F: Fn(S::Values) -> bool + Send + Sync + 'static,
{
    fn evaluate(&self, args: &[i64]) -> i64 {
        let (scope, holds) = &*self.definition;
        let mut position = 0;
        let Ok(values) = scope.read(&mut |_| {
            position += 1;
            Ok::<_, Infallible>((args[position - 1], &self.labels[position - 1]))
        });
        holds(values).into()
    }
}
