//! Common subexpression elimination: equal applications get one auxiliary variable.

use std::sync::Arc;

use super::simplify::Simplified;
use super::{Affine, Presolver, Stop};
use crate::model::{Application, Comparison, Function, Linear, Node, Structure, Test};
use crate::store::{VarId, View};

/// Equal keys have equal values.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Key {
    operator: Identity,
    args: Arc<[View]>,
}

#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Function(Function),
    Sum(Linear),
    Comparison(Linear, Test),
}

impl Key {
    /// The key, and whether it stands for the application itself and not for its negation.
    pub fn of(Application { operator, args }: &Application) -> Option<(Self, bool)> {
        let (mut args, mut is_same) = (Arc::clone(args), true);
        let operator = match operator.structure() {
            Structure::Sum(sum) => Identity::Sum(sum.clone()),
            Structure::Comparison(Comparison { sum, test })
                if matches!(*sum.coefficients, [..0, ..]) =>
            {
                is_same = *test == Test::IsZero;
                let coefficients = sum.coefficients.iter().map(|a| -a).collect();
                let constant = i64::from(!is_same) - sum.constant;
                Identity::Comparison(Linear { coefficients, constant }, *test)
            }
            Structure::Comparison(Comparison { sum, test }) => {
                Identity::Comparison(sum.clone(), *test)
            }
            _ => {
                let function = operator.function()?;
                if function.is_commutative() && !args.is_sorted() {
                    Arc::make_mut(&mut args).sort_unstable();
                }
                Identity::Function(function)
            }
        };
        Some((Self { operator, args }, is_same))
    }
}

#[derive(Clone, Copy, Default)]
enum Origin {
    /// No rule defines the variable.
    #[default]
    Given,
    /// It is an auxiliary variable, and another stands for it.
    Replaced,
    /// The node at this position defines it.
    Defined(u32),
}

/// The rewritten definitions of all the rules, each after those that it depends on.
#[derive(Default)]
pub(super) struct Definitions {
    pub nodes: Vec<Node>,
    origins: Vec<Origin>,
}

impl Definitions {
    fn origin(&self, var: VarId) -> Origin {
        self.origins.get(var.index()).copied().unwrap_or_default()
    }

    fn set_origin(&mut self, var: VarId, origin: Origin) {
        self.origins.resize(self.origins.len().max(var.index() + 1), Origin::Given);
        self.origins[var.index()] = origin;
    }

    pub fn is_auxiliary(&self, var: VarId) -> bool {
        !matches!(self.origin(var), Origin::Given)
    }

    pub fn position(&self, var: VarId) -> Option<usize> {
        if let Origin::Defined(position) = self.origin(var) {
            Some(position as usize)
        } else {
            None
        }
    }

    pub fn get(&self, var: VarId) -> Option<&Node> {
        self.position(var).map(|position| &self.nodes[position])
    }

    fn push(&mut self, var: VarId, Application { operator, args }: Application) {
        self.set_origin(var, Origin::Defined(self.nodes.len() as u32));
        self.nodes.push(Node { operator, args, result: var.into() });
    }
}

impl Presolver {
    /// Rewrites the definition of an auxiliary variable, or finds what can stand for it.
    pub(super) fn define(&mut self, node: &Node) -> Result<(), Stop> {
        let var = node.result.var;
        let value = match self.simplify(node)? {
            Simplified::Value(value) => value,
            Simplified::Applied(application) => self.share(application, Some(var))?,
            Simplified::Negated(relation) => !self.share(relation, None)?,
        };
        if value.var != var {
            self.definitions.set_origin(var, Origin::Replaced);
            if !self.equivalences.replace(var, value)? {
                self.definitions.push(var, value.as_sum());
            }
        }
        Ok(())
    }

    /// The value of `application`. If it is the first of its kind, that is `var` or a new variable.
    pub(super) fn share(
        &mut self,
        application: Application,
        var: Option<VarId>,
    ) -> Result<Affine, Stop> {
        let key = Key::of(&application);
        if let Some((key, is_same)) = &key
            && let Some(&value) = self.known.get(key)
        {
            return Ok(self.equivalences.resolve(value.with_truth(*is_same)));
        }
        let bounds = self.bounds(&*application.operator, &application.args);
        let application = self.with_partial_totals(application)?;
        let var = var.unwrap_or_else(|| self.equivalences.auxiliary(bounds));
        self.equivalences.narrow(var.into(), bounds)?;
        self.definitions.push(var, application);
        if let Some((key, is_same)) = key {
            self.known.insert(key, Affine::from(var).with_truth(is_same));
        }
        Ok(var.into())
    }

    /// Sees that `var` has its value, even if another stands for it.
    pub(super) fn keep(&mut self, var: VarId) {
        if let Origin::Replaced = self.definitions.origin(var) {
            let value = self.equivalences.resolve(var);
            self.definitions.push(var, value.as_sum());
        }
    }
}
