//! The intersections and subsets that appear under an assumption.

use smallvec::{SmallVec, smallvec};

use crate::Flow;
use crate::board::{for_each_combination, ones};
use crate::search::forcing::graph::{BOX, CELL, Constraint, Id, LinkGraph, OFF_DIAGONAL};
use crate::search::forcing::proof::{Basis, Lemma};
use crate::search::forcing::trail::Trail;
use crate::search::subsets::LARGEST;

/// The constraints of one house.
struct HouseConstraints {
    kind: usize,
    cells: SmallVec<[Constraint; 16]>,
    /// For each digit. One that is placed has the constraint with no options.
    digits: SmallVec<[Constraint; 16]>,
    intersections: Vec<Intersection>,
}

/// Two or more options of `base`, the `shared` bits, that `cover` has too.
struct Intersection {
    base: Constraint,
    cover: Constraint,
    cover_kind: usize,
    shared: u64,
}

pub(super) struct Basics {
    houses: Vec<HouseConstraints>,
    /// For each candidate and kind of constraint, its bit: in a cell its digit, in a house its cell.
    bits: Vec<[u64; 6]>,
    /// For each constraint, the bits of its options in the position, and of those that are left.
    root: Vec<u64>,
    left: Vec<u64>,
}

impl Basics {
    pub fn new(graph: &LinkGraph) -> Self {
        let mut bits = vec![[0; 6]; graph.len()];
        let all = Vec::from_iter(graph.all_constraints().filter(|&c| graph.house(c).is_some()));
        let houses = all.chunk_by(|&a, &b| graph.house(a) == graph.house(b));
        let houses = houses.map(|digits| HouseConstraints::new(graph, digits, &mut bits)).collect();
        let mut root = vec![0; graph.all_constraints().end.into()];
        for (id, bits) in (0..).zip(&mut bits) {
            bits[CELL] = 1 << graph.candidate(id).digit.index();
            for (&constraint, &bit) in graph.constraints(id).iter().zip(&*bits) {
                root[usize::from(constraint)] |= bit;
            }
        }
        Self { houses, bits, left: root.clone(), root }
    }

    /// The patterns that eliminate something: intersections, or else the smallest subsets.
    pub fn find(&mut self, trail: &Trail<'_>, work: &mut usize) -> Vec<Lemma> {
        let Self { houses, bits, root, left } = self;
        left.copy_from_slice(root);
        for &id in &trail.offs[..trail.off_count] {
            for (kind, &constraint) in trail.graph.constraints(id).iter().enumerate() {
                left[usize::from(constraint)] &= !bits[usize::from(id)][kind];
            }
        }
        // A house that has lost no candidate has no pattern that the assumption made.
        let is_changed = |&cell: &Constraint| left[usize::from(cell)] != root[usize::from(cell)];
        let dirty: SmallVec<[_; 32]> =
            houses.iter().filter(|house| house.cells.iter().any(is_changed)).collect();
        // Singles have been propagated.
        for options in left.iter_mut() {
            *options *= u64::from(*options & options.wrapping_sub(1) != 0);
        }
        let mut lemmas = Vec::new();
        for size in 1..=LARGEST {
            *work += size * trail.graph.side * dirty.len();
            for house in &dirty {
                match size {
                    1 => house.locked_candidates(trail, left, &mut lemmas),
                    _ => house.subsets(trail, left, size, &mut lemmas),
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
    /// The house of the constraints `of_digits`. It fills in their options' `bits`.
    fn new(graph: &LinkGraph, of_digits: &[Constraint], bits: &mut [[u64; 6]]) -> Self {
        let options = of_digits.iter().flat_map(|&digit| graph.options(digit));
        let mut cells: SmallVec<[_; 16]> = options.map(|&id| graph.constraint(id, CELL)).collect();
        cells.sort_unstable();
        cells.dedup();
        let of_first = graph.constraints(graph.options(of_digits[0])[0]);
        let kind =
            of_first.iter().position(|&c| c == of_digits[0]).expect("it is an option of that");
        let bit = |id: Id| 1 << cells.partition_point(|&cell| cell < graph.constraint(id, CELL));
        let mut digits: SmallVec<[_; 16]> = smallvec![OFF_DIAGONAL; graph.side];
        let mut intersections: Vec<Intersection> = Vec::new();
        for &base in of_digits {
            let start = intersections.len();
            for &id in graph.options(base) {
                let shared = bit(id);
                digits[graph.candidate(id).digit.index()] = base;
                bits[usize::from(id)][kind] = shared;
                for cover_kind in if kind == BOX { BOX + 1..graph.kinds() } else { BOX..BOX + 1 } {
                    let cover = graph.constraint(id, cover_kind);
                    match intersections[start..].iter_mut().find(|known| known.cover == cover) {
                        Some(known) => known.shared |= shared,
                        None => {
                            intersections.push(Intersection { base, cover, cover_kind, shared })
                        }
                    }
                }
            }
        }
        intersections.retain(|it| it.cover != OFF_DIAGONAL && !it.shared.is_power_of_two());
        Self { kind, cells, digits, intersections }
    }

    fn locked_candidates(&self, trail: &Trail<'_>, left: &[u64], lemmas: &mut Vec<Lemma>) {
        let Trail { graph, current, .. } = trail;
        for &Intersection { base, cover, cover_kind, shared } in &self.intersections {
            let places = left[usize::from(base)];
            if places != 0 && places & !shared == 0 && current.count(cover) > current.count(base) {
                lemmas.push(Lemma::of_pattern(
                    graph,
                    current,
                    (self.kind, &[base]),
                    (cover_kind, &[cover]),
                ));
            }
        }
    }

    fn subsets(&self, trail: &Trail<'_>, left: &[u64], size: usize, lemmas: &mut Vec<Lemma>) {
        // Past half of the open cells, a subset is the rest of a smaller one.
        if self.cells.iter().filter(|&&cell| left[usize::from(cell)] != 0).count() < 2 * size {
            return;
        }
        let options = |side: &[Constraint]| -> SmallVec<[u64; 16]> {
            side.iter().map(|&constraint| left[usize::from(constraint)]).collect()
        };
        let cells = (CELL, &self.cells[..], &options(&self.cells)[..]);
        let digits = (self.kind, &self.digits[..], &options(&self.digits)[..]);
        // Naked subsets, and then hidden ones.
        for ((base_kind, bases, sets), (cover_kind, covers, crossing)) in
            [(cells, digits), (digits, cells)]
        {
            _ = for_each_combination(sets, size, size, |chosen, union| {
                if ones(union).any(|index| crossing[index] & !chosen != 0) {
                    let pick = |side: &[Constraint], bits| -> SmallVec<[_; LARGEST]> {
                        ones(bits).map(|index| side[index]).collect()
                    };
                    let bases = (base_kind, &pick(bases, chosen)[..]);
                    let covers = (cover_kind, &pick(covers, union)[..]);
                    lemmas.push(Lemma::of_pattern(trail.graph, &trail.current, bases, covers));
                }
                Flow::Continue(())
            });
        }
    }
}
