//! Gives the engine a constraint that it lacks, and shows what a propagator saves over a closure.

use csp::Relation::{Ge, Le};
use csp::{Conflict, Constraint, Domains, Model, Options, Propagator, Var, predicate, sum};

/// Each variable is at least twice the one before.
struct Doubling(Vec<Var>);

fn doubles(values: &[i64]) -> bool {
    values.windows(2).all(|pair| pair[1] >= 2 * pair[0])
}

impl Propagator for Doubling {
    fn scope(&self) -> Vec<Var> {
        self.0.clone()
    }

    fn is_satisfied(&self, values: &[i64]) -> bool {
        doubles(values)
    }

    fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
        for later in 1..self.0.len() {
            let (earlier, least, most) = (later - 1, domains.min(later - 1), domains.max(later));
            // A reason is optional. With one, a search learns more from each dead end.
            domains.because([(earlier, Ge, least)]).at_least(later, 2 * least)?;
            domains.because([(later, Le, most)]).at_most(earlier, most.div_euclid(2))?;
        }
        Ok(())
    }
}

/// Counts the ways to split 60 into five prizes that obey `rule`.
fn report(label: &str, rule: impl Fn(Vec<Var>) -> Constraint) -> Result<(), csp::Error> {
    let mut model = Model::new();
    let prizes: Vec<Var> = (1..=5).map(|rank| model.int(format!("prize {rank}"), 1..=60)).collect();
    model.add(sum(&prizes).eq(60));
    model.add(rule(prizes));

    let count = model.solver(Options::new()).count()?;
    println!("{label}: {} solutions in {} nodes", count.solutions, count.stats.nodes);
    Ok(())
}

fn main() -> Result<(), csp::Error> {
    report("As a closure", |prizes| predicate(prizes, |values| doubles(&values)))?;
    report("As a propagator", |prizes| Doubling(prizes).into())
}
