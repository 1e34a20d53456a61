//! Puts the rewritten nodes back together as rules.
//!
//! A definition with one use goes into the rule of that use, and one with none is dropped. One with
//! several becomes a rule of its own, which is half reified if all its uses have one polarity. A
//! clause takes an atom as it is, so that is no use of the atom's auxiliary variable.

use super::{Definitions, Root};
use crate::Limit;
use crate::budget::Budget;
use crate::model::{Node, Rule};
use crate::store::VarId;

const BOTH: [bool; 2] = [true; 2];

#[derive(Clone, Copy, Default)]
struct Uses {
    count: u32,
    /// Whether some use relies on the result where it is 0, and where it is 1.
    polarity: [bool; 2],
    is_emitted: bool,
}

struct Emitter<'d> {
    definitions: &'d Definitions,
    /// For each definition.
    uses: Vec<Uses>,
    rules: Vec<Rule>,
}

/// The rules, in the order of the `originals` and with their names. `kept` is used from outside.
pub(super) fn rules(
    mut roots: Vec<Root>,
    definitions: &Definitions,
    kept: Option<VarId>,
    originals: &[Rule],
    budget: &mut Budget,
) -> Result<Vec<Rule>, Limit> {
    let uses = vec![Uses::default(); definitions.nodes.len()];
    let mut emitter = Emitter { definitions, uses, rules: Vec::with_capacity(roots.len()) };
    let kept = kept.and_then(|var| definitions.position(var));
    if let Some(position) = kept {
        emitter.uses[position] = Uses { count: 2, polarity: BOTH, is_emitted: false };
    }
    for Root { node, .. } in &roots {
        emitter.count_args(node, [0, 1].map(|truth| node.result.offset == truth));
    }
    for (position, node) in definitions.nodes.iter().enumerate().rev() {
        let Uses { count, polarity, .. } = emitter.uses[position];
        if count > 0 {
            emitter.count_args(node, polarity);
        }
    }
    roots.sort_by_key(|root| root.origin);
    let mut shared = Vec::new();
    for Root { origin, node } in roots {
        budget.spend_units(1 + node.args.len())?;
        let original = &originals[origin];
        emitter.push(node, Some(original), &mut shared).by_value = original.by_value;
        emitter.push_shared(&mut shared, Some(original));
    }
    emitter.push_shared(&mut Vec::from_iter(kept), None);
    Ok(emitter.rules)
}

impl<'d> Emitter<'d> {
    /// The definition of `arg`, if that is an atom which `node` takes as it is.
    fn inlined(&self, node: &Node, arg: VarId) -> Option<&'d Node> {
        node.operator.as_clause()?;
        self.definitions.get(arg).filter(|definition| definition.as_atom().is_some())
    }

    fn count_args(&mut self, node: &Node, [if_false, if_true]: [bool; 2]) {
        for (at, arg) in node.args.iter().enumerate() {
            if let Some(atom) = self.inlined(node, arg.var) {
                self.count_args(atom, BOTH);
            } else if let Some(position) = self.definitions.position(arg.var) {
                let needed = match node.operator.as_clause() {
                    Some(wanted) if wanted[at] => [if_false, if_true],
                    Some(_) => [if_true, if_false],
                    None => BOTH,
                };
                let Uses { count, polarity, .. } = &mut self.uses[position];
                *count += 1;
                *polarity = [0, 1].map(|truth| polarity[truth] || needed[truth]);
            }
        }
    }

    /// Adds the rule of `root`, and notes the positions of the `shared` definitions that it uses.
    fn push(&mut self, root: Node, original: Option<&Rule>, shared: &mut Vec<usize>) -> &mut Rule {
        let mut own: Vec<Node> = Vec::new();
        let (mut node, mut visited) = (root.clone(), 0);
        loop {
            for arg in node.args.iter() {
                let Some(position) = self.definitions.position(arg.var) else { continue };
                if self.uses[position].count == 1 || self.inlined(&node, arg.var).is_some() {
                    own.push(self.definitions.nodes[position].clone());
                } else {
                    shared.push(position);
                }
            }
            let Some(next) = own.get(visited) else { break };
            (node, visited) = (next.clone(), visited + 1);
        }
        own.sort_unstable_by_key(|node| node.result.var);
        own.dedup_by_key(|node| node.result.var);
        let last = self.rules.len();
        self.rules.push(Rule::new(original.and_then(|rule| rule.name.clone()), own, root));
        &mut self.rules[last]
    }

    fn push_shared(&mut self, shared: &mut Vec<usize>, original: Option<&Rule>) {
        while let Some(position) = shared.pop() {
            if !std::mem::replace(&mut self.uses[position].is_emitted, true) {
                let (root, uses) = (self.definitions.nodes[position].clone(), self.uses[position]);
                self.push(root, original, shared).polarity = uses.polarity;
            }
        }
    }
}
