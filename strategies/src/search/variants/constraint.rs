//! The conditions of a clue that are best looked at together, on a list of cells.

use csp_puzzles::sudoku::rules::{Automaton, Clue, Condition, Relation};
use csp_puzzles::sudoku::{Cell, Digit, DigitSet, Layout};
use smallvec::SmallVec;

use crate::board::ones;

/// The digits that each cell of a constraint may hold, by its place there.
pub(super) type Domains = SmallVec<[DigitSet; 10]>;

type Cliques = SmallVec<[SmallVec<[u16; 8]>; 3]>;

/// The most cells among which peers are heeded, as each has a bit.
const MOST_PLACES: usize = 64;
/// The combinations of a sum are listed up to this side, where there are 58 at most.
const LARGEST_LISTED: usize = 12;
/// The most sums of one clue that are each compared with each.
const MOST_COMPARED: usize = 10;

/// Everything here must hold. Numbers that are not digits are places in `cells`.
#[derive(Clone, Default)]
pub(super) struct Constraint {
    pub cells: SmallVec<[Cell; 8]>,
    /// For each place, those that must differ from it, as bits.
    pub peers: SmallVec<[u64; 8]>,
    pub pairs: Vec<(usize, usize, Relation)>,
    pub sum: Option<Sum>,
    /// The cells differ, and hold one of these.
    pub combinations: Option<SmallVec<[DigitSet; 12]>>,
    pub contains: Vec<(Digit, usize)>,
    pub automaton: Option<Automaton>,
}

#[derive(Clone)]
pub(super) struct Sum {
    pub coefficients: SmallVec<[i64; 8]>,
    pub total: i64,
    /// The places, in groups that have one coefficient and all differ.
    pub cliques: Cliques,
}

impl Constraint {
    fn on(layout: &Layout, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells = SmallVec::from_iter(cells);
        let heeded: &[Cell] = if cells.len() <= MOST_PLACES { &cells } else { &[] };
        let peers_of = |&cell: &Cell| {
            let bit = |&other: &Cell| u64::from(layout.are_peers(cell, other));
            heeded.iter().rev().fold(0, |bits, other| bits << 1 | bit(other))
        };
        Self { peers: cells.iter().map(peers_of).collect(), cells, ..Self::default() }
    }

    /// The constraint that `terms`, which have no cell twice, add up to `total`.
    pub fn sum(layout: &Layout, terms: &[(i64, Cell)], total: i64) -> Self {
        let mut constraint = Self::on(layout, terms.iter().map(|term| term.1));
        let cliques = cliques(layout, terms);
        let side = layout.shape().side();
        if cliques.len() == 1 && terms[0].0 == 1 && side <= LARGEST_LISTED {
            let mut all = SmallVec::new();
            list_combinations((1, side as i64), terms.len() as i64, total, 0, &mut all);
            constraint.combinations = Some(all);
        }
        let coefficients = terms.iter().map(|term| term.0).collect();
        Self { sum: Some(Sum { coefficients, total, cliques }), ..constraint }
    }

    /// The constraint that `cells` hold each digit once, though they need not be peers.
    pub fn house(layout: &Layout, cells: impl IntoIterator<Item = Cell>) -> Self {
        let cells: SmallVec<[Cell; 8]> = cells.into_iter().collect();
        let all = layout.shape().digits();
        let peers = (0..cells.len()).map(|place| all.bits() & !(1 << place)).collect();
        Self { cells, peers, combinations: Some([all].into_iter().collect()), ..Self::default() }
    }

    fn of_pairs(layout: &Layout, pairs: &[([Cell; 2], &Relation)]) -> Self {
        let mut cells = Vec::new();
        let mut place = |cell| {
            cells.iter().position(|&known| known == cell).unwrap_or_else(|| {
                cells.push(cell);
                cells.len() - 1
            })
        };
        let pairs = pairs.iter().map(|&([a, b], relation)| (place(a), place(b), relation.clone()));
        let pairs = pairs.collect();
        Self { pairs, ..Self::on(layout, cells) }
    }

    /// The constraints of a clue, but for what houses, peers and the first candidates say already.
    pub fn of_clue(layout: &Layout, clue: &Clue, conditions: &[Condition]) -> Vec<Self> {
        let (mut all, mut pairs, mut sums) = (Vec::<Self>::new(), Vec::new(), Vec::new());
        let on = |cells: &[Cell]| Self::on(layout, cells.iter().copied());
        let has_sum = conditions.iter().any(|condition| matches!(condition, Condition::Sum(..)));
        for condition in conditions {
            match condition {
                Condition::Distinct(cells) if cells.len() > 2 && !has_sum => all.push(on(cells)),
                Condition::Within(..) | Condition::House(..) | Condition::Distinct(_) => {}
                Condition::Pair(cells, relation) => pairs.push((*cells, relation)),
                Condition::Sum(terms, total) => sums.push((&terms[..], *total)),
                Condition::Combination(cells, sets) => {
                    all.push(Self { combinations: Some(sets[..].into()), ..on(cells) });
                }
                Condition::Contains(cells, digit, times) => match all.last_mut() {
                    Some(last) if last.cells[..] == cells[..] => {
                        last.contains.push((*digit, *times));
                    }
                    _ => all.push(Self { contains: vec![(*digit, *times)], ..on(cells) }),
                },
                Condition::Sequence(cells, automaton) => {
                    all.push(Self { automaton: Some(automaton.clone()), ..on(cells) });
                }
            }
        }
        // The pairs of a line go together. Those of a clone, or of the whole grid, do not.
        let is_local = !clue.cells().is_empty() && (1..MOST_PLACES).contains(&pairs.len());
        match is_local.then(|| Self::of_pairs(layout, &pairs)) {
            Some(joint) if joint.cells.len() <= pairs.len() + 1 => all.push(joint),
            _ => all.extend(pairs.chunks(1).map(|pair| Self::of_pairs(layout, pair))),
        }
        for (place, &(terms, total)) in sums.iter().enumerate() {
            all.push(Self::sum(layout, terms, total));
            // Parts that each equal a third equal each other.
            for &(earlier, its) in sums[..place].iter().filter(|_| sums.len() <= MOST_COMPARED) {
                all.push(Self::sum(layout, &difference(terms, earlier), total - its));
            }
        }
        all.retain(|constraint| !constraint.cells.is_empty());
        all
    }

    /// Whether no two of its cells can be equal.
    pub fn is_distinct(&self) -> bool {
        self.peers.iter().all(|&peers| ones(peers).count() + 1 == self.cells.len())
    }
}

/// Large groups of `terms` that have one coefficient and all differ. The larger they are, the
/// tighter are the bounds.
fn cliques(layout: &Layout, terms: &[(i64, Cell)]) -> Cliques {
    let term = |place: u16| terms[usize::from(place)];
    let mut cliques = Cliques::new();
    let mut rest: SmallVec<[u16; 8]> = (0..terms.len() as u16).collect();
    // In a long sum, the houses that have the most of it go first.
    while terms.len() > layout.shape().side() && !rest.is_empty() {
        let memberships = rest.iter().flat_map(|&place| {
            let (coefficient, cell) = term(place);
            layout.houses_of(cell).iter().map(move |&house| (coefficient, house, place))
        });
        let mut memberships = Vec::from_iter(memberships);
        memberships.sort_unstable();
        let houses = memberships.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        let fullest = houses.max_by_key(|members| members.len()).unwrap_or_default();
        rest.retain(|place| fullest.iter().all(|member| member.2 != *place));
        cliques.push(fullest.iter().map(|member| member.2).collect());
    }
    for place in rest {
        let is_alike = |&other: &u16| {
            term(other).0 == term(place).0 && layout.are_peers(term(other).1, term(place).1)
        };
        match cliques.iter_mut().find(|clique| clique.iter().all(is_alike)) {
            Some(clique) => clique.push(place),
            None => cliques.push([place].into_iter().collect()),
        }
    }
    cliques
}

fn difference(these: &[(i64, Cell)], those: &[(i64, Cell)]) -> Vec<(i64, Cell)> {
    let mut terms = these.to_vec();
    for &(coefficient, cell) in those {
        match terms.iter_mut().find(|term| term.1 == cell) {
            Some(term) => term.0 -= coefficient,
            None => terms.push((-coefficient, cell)),
        }
    }
    terms.retain(|term| term.0 != 0);
    terms
}

/// Adds `chosen` with each set of `count` digits from `low` to `high` that has this `total`.
fn list_combinations(
    (low, high): (i64, i64),
    count: i64,
    total: i64,
    chosen: u64,
    all: &mut SmallVec<[DigitSet; 12]>,
) {
    let steps = count * (count - 1) / 2;
    if !(count * low + steps..=count * high - steps).contains(&total) {
        return;
    }
    match count {
        0 => all.push(DigitSet::from_bits(chosen)),
        1 => all.push(DigitSet::from_bits(chosen | 1 << (total - 1))),
        _ => {
            for digit in low..=high.min((total - steps) / count) {
                let chosen = chosen | 1 << (digit - 1);
                list_combinations((digit + 1, high), count - 1, total - digit, chosen, all);
            }
        }
    }
}
