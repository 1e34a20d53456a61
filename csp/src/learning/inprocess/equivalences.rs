//! Equivalent literal substitution: the literals of a strongly connected component of the binary
//! implication graph are equivalent (Aspvall, Plass and Tarjan, 1979), so the longer clauses need
//! only one of them. The binary clauses stay, and keep the others in step.

use super::replace;
use crate::propagation::{ClauseDb, ClauseRef};
use crate::search::Space;
use crate::store::{Conflict, Literal};

/// Does nothing if there are more literals than the search has lately done `work`.
pub(super) fn substitute(space: &mut Space, work: u64) -> Result<(), Conflict> {
    let count = 2 * space.store.bool_var_count();
    if count as u64 > work.max(1 << 12) {
        return Ok(());
    }
    space.budget.charge(count as u64 / 4);
    let representatives = representatives(&space.engine.clauses, count);
    if representatives.chunks(2).any(|pair| pair[0] == pair[1]) {
        return Err(Conflict);
    }
    let clauses = &space.engine.clauses;
    let representative = |literal: Literal| representatives[literal.index()];
    let changes = |&cref: &ClauseRef| clauses.literals(cref).any(|l| representative(l) != l);
    for cref in Vec::from_iter(clauses.refs().filter(changes)) {
        let literals = Vec::from_iter(space.engine.clauses.literals(cref).map(representative));
        replace(space, cref, &literals)?;
    }
    Ok(())
}

/// The least literal of each one's component, by Tarjan's algorithm.
fn representatives(clauses: &ClauseDb, count: usize) -> Vec<Literal> {
    const DONE: u32 = u32::MAX;
    let mut representatives = Vec::from_iter((0..count as u32).map(Literal));
    // A low link is a place on the stack plus 1, or 0 for a literal that is yet to be visited.
    let (mut low_links, mut stack) = (vec![0; count], Vec::new());
    // Each literal being explored, with its place on the stack and its next edge.
    let mut path: Vec<(Literal, usize, usize)> = Vec::new();
    for start in (0..count as u32).map(Literal) {
        let mut entering = (low_links[start.index()] == 0).then_some(start);
        loop {
            if let Some(literal) = entering.take() {
                path.push((literal, stack.len(), 0));
                stack.push(literal);
                low_links[literal.index()] = stack.len() as u32;
            }
            let Some((literal, place, edge)) = path.last_mut() else { break };
            if let Some((index, next)) = clauses.implications.implied_by(*literal, *edge).next() {
                if low_links[next.index()] == 0 {
                    // The edge is taken again on the way back.
                    (*edge, entering) = (index, Some(next));
                } else {
                    *edge = index + 1;
                    low_links[literal.index()] =
                        low_links[literal.index()].min(low_links[next.index()]);
                }
                continue;
            }
            if low_links[literal.index()] as usize == *place + 1 {
                let least = stack[*place..].iter().fold(*literal, |least, &other| least.min(other));
                for member in stack.drain(*place..) {
                    (representatives[member.index()], low_links[member.index()]) = (least, DONE);
                }
            }
            path.pop();
        }
    }
    representatives
}
