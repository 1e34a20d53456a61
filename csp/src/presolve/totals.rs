//! Partial totals for long sums, so that a nogood can speak of a total and not of each way to reach
//! it (Abío and Stuckey, "Conflict directed lazy decomposition", 2012).
//!
//! A sum of `n` terms is cut into about `sqrt(n)` parts, of variables that were declared together.
//! Equal parts of different sums share their total.

use super::{Affine, Presolver, Stop};
use crate::MAX_VALUE;
use crate::model::{Application, Comparison, Linear, Structure, gcd};
use crate::store::View;

impl Presolver {
    /// The same application, on partial totals if it is a long sum or a comparison of one.
    pub(super) fn with_partial_totals(&mut self, whole: Application) -> Result<Application, Stop> {
        let structure = whole.operator.structure();
        let is_long = whole.args.len() >= self.least_to_split;
        let Some(sum) = structure.sum().filter(|_| is_long && whole.operator.as_clause().is_none())
        else {
            return Ok(whole);
        };
        let width = |&(a, arg): &(i128, View)| {
            let (min, max) = self.equivalences.variables.bounds(arg);
            a.abs() * (max - min)
        };
        let len = whole.args.len().isqrt();
        let total_width: i128 = sum.terms(&whole.args).map(|term| width(&term)).sum();
        // A term that varies as much as a whole part would, such as the result of an equation,
        // stands by itself.
        let (mut totals, terms): (Vec<_>, Vec<_>) =
            sum.terms(&whole.args).partition(|term| width(term) * len as i128 > total_width);
        let mut constant = i128::from(sum.constant);
        for part in terms.chunks(len) {
            let divisor = part.iter().fold(0, |divisor, term| gcd(divisor, term.0.abs()));
            let factor = divisor * part[0].0.signum();
            let reduced = part.iter().map(|&(a, arg)| (a / factor, arg)).collect();
            let (total, args) = Linear::new(reduced, 0, &self.equivalences.variables)?;
            let (min, max) = self.bounds(&total, &args);
            if args.len() < 2 || max.max(-min) > MAX_VALUE.into() {
                totals.extend(part);
                continue;
            }
            let Affine { scale, var, offset } = self.share(Application::new(total, args), None)?;
            totals.push((factor * i128::from(scale), var.into()));
            constant += factor * i128::from(offset);
        }
        let variables = &self.equivalences.variables;
        Ok(match structure {
            Structure::Comparison(&Comparison { test, .. }) => {
                let (operator, args) =
                    Comparison::new(totals, constant, test, variables, &mut self.comparisons)?;
                Application { operator, args }
            }
            _ => {
                let (sum, args) = Linear::new(totals, constant, variables)?;
                Application::new(sum, args)
            }
        })
    }
}
