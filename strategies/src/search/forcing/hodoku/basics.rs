//! The intersections and subsets that appear under an assumption.

use std::ops::Range;

use smallvec::{SmallVec, smallvec};

use crate::Flow;
use crate::board::{for_each_combination, ones};
use crate::search::forcing::graph::{Assignment, BOX, CELL, Constraint, LinkGraph};
use crate::search::forcing::proof::{Basis, Lemma};
use crate::search::subsets::LARGEST;

/// The constraints of one house.
struct HouseConstraints {
    kind: usize,
    cells: SmallVec<[Constraint; 16]>,
    digits: Range<Constraint>,
}

/// For each cell of a house its digits, and for each digit its cells, as bits. Singles have none.
type Masks = [SmallVec<[u64; 16]>; 2];

pub(super) struct Basics(Vec<HouseConstraints>);

impl Basics {
    pub fn new(graph: &LinkGraph) -> Self {
        let all = Vec::from_iter(graph.all_constraints().filter(|&c| graph.house(c).is_some()));
        let house = |digits: &[Constraint]| {
            let options = digits.iter().flat_map(|&digit| graph.options(digit));
            let mut cells: SmallVec<_> = options.map(|&id| graph.constraint(id, CELL)).collect();
            cells.sort_unstable();
            cells.dedup();
            let kind =
                graph.constraints(graph.options(digits[0])[0]).iter().position(|&c| c == digits[0]);
            let kind = kind.expect("an option belongs to its constraint");
            HouseConstraints { kind, cells, digits: digits[0]..digits[digits.len() - 1] + 1 }
        };
        Self(all.chunk_by(|&a, &b| graph.house(a) == graph.house(b)).map(house).collect())
    }

    /// The patterns that eliminate something: intersections, or else the smallest subsets.
    pub fn find(&self, graph: &LinkGraph, current: &Assignment, work: &mut usize) -> Vec<Lemma> {
        // A house that has lost no candidate has no pattern that the assumption made.
        let is_dirty = |house: &&HouseConstraints| {
            house.digits.clone().any(|digit| current.count(digit) != graph.root.count(digit))
        };
        let dirty: SmallVec<[_; 32]> = self.0.iter().filter(is_dirty).collect();
        let (mut lemmas, mut masks) = (Vec::new(), Vec::new());
        for size in 1..=LARGEST {
            *work += size * graph.side * dirty.len();
            if size == 1 {
                dirty.iter().for_each(|house| house.intersections(graph, current, &mut lemmas));
            } else {
                if masks.is_empty() {
                    masks.extend(dirty.iter().map(|house| house.masks(graph, current)));
                }
                for (house, masks) in dirty.iter().zip(&masks) {
                    house.subsets(graph, current, masks, size, &mut lemmas);
                }
            }
            if !lemmas.is_empty() {
                break;
            }
        }
        // Proofs list candidates in reading order.
        for lemma in &mut lemmas {
            lemma.antecedents.sort_unstable();
            if let Basis::Pattern(pattern) = &mut lemma.basis {
                pattern.eliminated.sort_unstable();
            }
        }
        lemmas
    }
}

impl HouseConstraints {
    fn intersections(&self, graph: &LinkGraph, current: &Assignment, lemmas: &mut Vec<Lemma>) {
        let kinds = if self.kind == BOX { BOX + 1..graph.kinds() } else { BOX..BOX + 1 };
        for base in self.digits.clone().filter(|&base| current.count(base) > 1) {
            let mut options = graph.options_in(current, base);
            let Some(first) = options.next() else { continue };
            for kind in kinds.clone() {
                let cover = graph.constraint(first, kind);
                if graph.house(cover).is_some()
                    && current.count(cover) > current.count(base)
                    && options.clone().all(|id| graph.constraint(id, kind) == cover)
                {
                    lemmas.push(Lemma::of_pattern(
                        graph,
                        current,
                        (self.kind, &[base]),
                        (kind, &[cover]),
                    ));
                }
            }
        }
    }

    fn masks(&self, graph: &LinkGraph, current: &Assignment) -> Masks {
        let mut masks: Masks = [smallvec![0; self.cells.len()], smallvec![0; self.digits.len()]];
        let [digits, places] = masks.each_mut().map(|masks| &mut masks[..]);
        for (slot, &cell) in self.cells.iter().enumerate() {
            for &id in graph.options(cell) {
                let digit = usize::from(graph.constraint(id, self.kind) - self.digits.start);
                digits[slot] |= u64::from(current.has(id)) << digit;
                places[digit] |= u64::from(current.has(id)) << slot;
            }
        }
        for mask in digits.iter_mut().chain(places).filter(|mask| mask.is_power_of_two()) {
            *mask = 0;
        }
        masks
    }

    fn subsets(
        &self,
        graph: &LinkGraph,
        current: &Assignment,
        [digits, places]: &Masks,
        size: usize,
        lemmas: &mut Vec<Lemma>,
    ) {
        // Past half of the open cells, a subset is the rest of a smaller one.
        if digits.iter().filter(|&&mask| mask != 0).count() < 2 * size {
            return;
        }
        for (is_naked, masks, crossing) in [(true, digits, places), (false, places, digits)] {
            _ = for_each_combination(masks, size, size, |chosen, union| {
                if ones(union).any(|index| crossing[index] & !chosen != 0) {
                    let (slots, digits) = if is_naked { (chosen, union) } else { (union, chosen) };
                    let cells: SmallVec<[_; LARGEST]> =
                        ones(slots).map(|slot| self.cells[slot]).collect();
                    let digits: SmallVec<[_; LARGEST]> =
                        ones(digits).map(|digit| self.digits.start + digit as Constraint).collect();
                    let (cells, digits) = ((CELL, &cells[..]), (self.kind, &digits[..]));
                    let (bases, covers) = if is_naked { (cells, digits) } else { (digits, cells) };
                    lemmas.push(Lemma::of_pattern(graph, current, bases, covers));
                }
                Flow::Continue(())
            });
        }
    }
}
