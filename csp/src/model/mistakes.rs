//! Says where a mistake is, in the user's names, and finds mistyped labels.

use std::collections::HashSet;

use super::show::{abridged, joined};
use super::value::Symbol;
use super::{Tree, Variables};
use crate::Error;
use crate::store::VarId;

/// A message has no more than this many characters of an expression, and this many domains.
const MOST_CHARACTERS: usize = 120;
const MOST_DOMAINS: usize = 4;

fn quoted(text: &str) -> String {
    match text.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => format!("`{}..`", &text[..end]),
        None => format!("`{text}`"),
    }
}

impl Error {
    /// The same, as a part of `whole`.
    pub(crate) fn within(self, whole: &str) -> Self {
        match self {
            Self::Located { kind, place } => {
                Self::Located { kind, place: format!("{place}, in {whole}") }
            }
            kind => Self::Located { kind: Box::new(kind), place: whole.to_owned() },
        }
    }
}

impl Variables {
    /// Places `mistake` in `tree`, unless it has a closer place already.
    #[cold]
    pub(super) fn locate(&self, mistake: Error, tree: &Tree) -> Error {
        if matches!(mistake, Error::Located { .. }) {
            return mistake;
        }
        let (mut place, mut culprits) = (quoted(&self.show(tree)), Vec::new());
        match (&mistake, tree) {
            (Error::Overflow, _) => self.collect(tree, &mut culprits),
            (Error::IndexOutOfRange { .. }, Tree::Call(call)) => {
                self.collect(&call.args[call.args.len() - 1], &mut culprits);
            }
            _ => {}
        }
        if !culprits.is_empty() {
            // The widest are the likeliest to blame.
            culprits.sort_by_key(|&var| (-self[var].max.max(-self[var].min), var));
            culprits.dedup();
            let domains = culprits.iter().take(MOST_DOMAINS).map(|&it| self.show_declaration(it));
            place = format!("{place} with {}", joined(domains, " and "));
        }
        mistake.within(&place)
    }

    /// Appends the variables in `tree`.
    fn collect(&self, tree: &Tree, found: &mut Vec<VarId>) {
        tree.for_each(&mut |part| {
            if let Tree::Var(handle) = part {
                found.extend(self.resolve(*handle));
            }
        });
    }

    /// Fails if `tree` compares variables with a label that none of them has. One is enough, so that
    /// a label can be counted among variables with different domains.
    pub(super) fn check_labels(&self, tree: &Tree) -> Result<(), Error> {
        if self.symbols.is_empty() {
            return Ok(());
        }
        let (mut known, mut missed) = (Vec::new(), Vec::new());
        tree.for_each(&mut |part| {
            if let Some((var, label)) = self.as_label_test(part) {
                match self.symbols.code(label) {
                    Some(code) if self[var].labels.has_symbol(code) => known.push(label),
                    _ => missed.push((var, label)),
                }
            }
        });
        if !missed.is_empty() {
            let known: HashSet<_> = known.into_iter().collect();
            missed.retain(|(_, label)| !known.contains(label));
        }
        let Some(&(var, label)) = missed.first() else { return Ok(()) };
        let labels = &self[var].labels;
        Err(Error::UnknownLabel {
            variable: self[var].name.to_string(),
            label: format!("{label:?}"),
            labels: abridged(labels.codes().into_iter().flatten().map(|code| labels.show(code))),
        })
    }

    /// The variable and the label, if `tree` compares one with the other.
    fn as_label_test<'t>(&self, tree: &'t Tree) -> Option<(VarId, &'t dyn Symbol)> {
        let Tree::Compare { sum, .. } = tree else { return None };
        match &sum.terms[..] {
            [(_, Tree::Var(handle)), (_, Tree::Symbol(label))]
            | [(_, Tree::Symbol(label)), (_, Tree::Var(handle))] => {
                Some((self.resolve(*handle).ok()?, &**label))
            }
            _ => None,
        }
    }
}
