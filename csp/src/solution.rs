//! A value for every variable, read back in the user's own types.

use std::fmt;

use crate::model::{Handle, Variables, evaluate};
use crate::{Error, Scope, Term};

/// A value for each variable of a model, which together satisfy its constraints.
///
/// It displays as `x = 1, y = 2`, in declaration order.
#[derive(Clone)]
pub struct Solution {
    variables: Variables,
    /// Indexed by variable. The entries of auxiliary variables mean nothing.
    values: Vec<i64>,
    objective: Option<i64>,
    bound: Option<i64>,
}

impl Solution {
    pub(crate) fn new(variables: &Variables, values: Vec<i64>, objective: Option<i64>) -> Self {
        Self { variables: variables.clone(), values, objective, bound: None }
    }

    pub(crate) fn with_bound(self, bound: Option<i64>) -> Self {
        Self { bound, ..self }
    }

    /// The value of the expression that was minimised or maximised, if one was.
    pub fn objective(&self) -> Option<i64> {
        self.objective
    }

    /// The best that the objective of any solution could be, as far as the search had proved when it
    /// returned this one.
    pub fn bound(&self) -> Option<i64> {
        self.bound
    }

    /// The distance from the [objective](Self::objective) to the [bound](Self::bound), divided by the
    /// size of the objective, or by 1 if that is 0. A gap of 0 proves the solution optimal.
    pub fn gap(&self) -> Option<f64> {
        Some(crate::progress::gap(self.objective?, self.bound?))
    }

    /// The value of a variable, or the values of a tuple, array, slice or vector of variables.
    ///
    /// Fails if a variable was not in the model when it was solved.
    pub fn get<S: Scope>(&self, scope: S) -> Result<S::Values, Error> {
        scope.read(&mut |handle| {
            let var = self.variables.resolve(handle)?;
            Ok((self.values[var.index()], &self.variables[var].labels))
        })
    }

    /// The value of any expression, or whether any constraint holds. It need not be in the model.
    ///
    /// Fails as adding it to the model would, or if it is [undefined](crate::Expr) here.
    ///
    /// ```
    /// let mut model = csp::Model::new();
    /// let [tea, cake] = ["tea", "cake"].map(|name| model.int(name, 1..=3));
    /// let order = model.maximise(cake - tea)?.unwrap();
    /// assert_eq!(order.value(2 * tea + 5 * cake)?, 17);
    /// assert!(order.value(tea.lt(cake))?);
    /// # Ok::<(), csp::Error>(())
    /// ```
    pub fn value<T: Term>(&self, term: T) -> Result<T::Value, Error> {
        evaluate(&term.to_expr(), &self.variables, &self.values)
    }

    /// Each of the user's variables, with the code of its value.
    pub(crate) fn codes(&self) -> impl Iterator<Item = (Handle, i64)> {
        let handles = self.variables.ids().filter_map(|var| self.variables.handle(var));
        handles.map(|handle| (handle, self.values[handle.var.index()]))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (position, var) in self.variables.declared().enumerate() {
            let declaration = &self.variables[var];
            let separator = if position == 0 { "" } else { ", " };
            let value = declaration.labels.show(self.values[var.index()]);
            write!(f, "{separator}{} = {value}", declaration.name)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({self})")
    }
}
