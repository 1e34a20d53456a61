//! Sums that follow from the clues' sums: innies and outies, and the totals of clues that crowd the
//! same houses.
//!
//! There are hundreds, and most would only cost time. Those are kept that have few terms and little
//! slack, which is how far the total is from the least or the greatest that distinct digits allow.

use std::collections::BTreeSet;
use std::iter::successors;

use crate::sudoku::rules::Condition;
use crate::sudoku::{Cell, House, Layout, Shape};

/// How many are kept for each digit.
const KEPT_PER_SIDE: usize = 4;
const MOST_TERMS: usize = 24;
/// A sum's slack and length may come to this much for each digit.
const MOST_COST_PER_SIDE: i64 = 4;
/// The most regions in an area, up to 9x9.
const MOST_REGIONS: usize = 4;
/// Two sums are worth joining only if that saves more slack than this.
const NEGLIGIBLE: i64 = 2;
/// With more clues than this, the pairs of them are not tried.
const MOST_TO_PAIR: usize = 64;

/// Cells, each added or subtracted, and their total. The cells are in order, and the first is added.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Equation {
    terms: Vec<(i64, Cell)>,
    total: i64,
}

/// An equation that is being put together.
#[derive(Clone)]
struct Draft<'l> {
    layout: &'l Layout,
    coefficients: Vec<i64>,
    total: i64,
}

impl<'l> Draft<'l> {
    fn new(layout: &'l Layout) -> Self {
        Self { layout, coefficients: vec![0; layout.cells().len()], total: 0 }
    }

    fn add(&mut self, sign: i64, Equation { terms, total }: &Equation) {
        terms.iter().for_each(|&(a, cell)| self.coefficients[cell.index()] += sign * a);
        self.total += sign * total;
    }

    /// Adds or subtracts `equation`, if that leaves fewer terms.
    fn shorten(&mut self, equation: &Equation) {
        let saved = |sign: i64| -> i64 {
            let each = equation.terms.iter().map(|&(a, cell)| (self.coefficients[cell.index()], a));
            each.map(|(own, a)| own.abs() - (own + sign * a).abs()).sum()
        };
        if let Some(sign) = [-1, 1].into_iter().find(|&sign| saved(sign) > 0) {
            self.add(sign, equation);
        }
    }

    /// Subtracts the `parts` that reach into an area and do not overlap, the deepest first, and
    /// returns the others.
    fn cover<'e>(&mut self, parts: &[&'e Equation]) -> Vec<&'e Equation> {
        let area = self.coefficients.clone();
        let depth = |part: &Equation| {
            part.terms.iter().map(|&(a, cell)| a * area[cell.index()]).sum::<i64>()
        };
        let mut parts = Vec::from_iter(parts.iter().map(|&part| (depth(part), part)));
        parts.sort_by_key(|part| -part.0);
        parts.retain(|&(depth, part)| {
            let is_clear =
                |(_, cell): &(i64, Cell)| self.coefficients[cell.index()] == area[cell.index()];
            let fits = depth > 0 && part.terms.iter().all(is_clear);
            if fits {
                self.add(-1, part);
            }
            !fits
        });
        parts.into_iter().map(|part| part.1).collect()
    }

    /// The equation, unless it is too long.
    fn finish(self) -> Option<Equation> {
        (self.coefficients.iter().filter(|&&a| a != 0).count() <= MOST_TERMS).then_some(())?;
        let terms = self.coefficients.into_iter().zip(self.layout.cells().iter().copied());
        Equation::new(terms.filter(|term| term.0 != 0).collect(), self.total)
    }
}

impl Equation {
    /// `None` if a coefficient is not 1 or -1, or if it says only that 0 is 0.
    fn new(mut terms: Vec<(i64, Cell)>, total: i64) -> Option<Self> {
        let sign = terms.first().map(|term| term.0).or((total != 0).then_some(1))?;
        terms.iter().all(|term| term.0.abs() == 1).then_some(())?;
        terms.iter_mut().for_each(|term| term.0 *= sign);
        Some(Self { terms, total: sign * total })
    }

    /// The sum of both, if they have no cell in common and it is not too long.
    fn join(&self, other: &Self) -> Option<Self> {
        let mut terms = [&self.terms[..], &other.terms].concat();
        terms.sort_by_key(|term| term.1);
        let fits = terms.len() <= MOST_TERMS && terms.windows(2).all(|pair| pair[0].1 != pair[1].1);
        Self::new(Some(terms).filter(|_| fits)?, self.total + other.total)
    }

    fn of_house(cells: &[Cell]) -> Self {
        let side = cells.len() as i64;
        Self { terms: cells.iter().map(|&cell| (1, cell)).collect(), total: side * (side + 1) / 2 }
    }
}

/// Measures the slack of equations.
struct Gauge {
    side: usize,
    /// For each cell: its row, its column, and its region or else its row.
    houses: Vec<[usize; 3]>,
}

impl Gauge {
    fn new(layout: &Layout) -> Self {
        let side = layout.shape().side();
        let mut houses =
            Vec::from_iter(layout.cells().iter().map(|it| [it.row(), it.column(), it.row()]));
        for (region, number) in layout.rules().regions().iter().zip(side..2 * side) {
            region.iter().for_each(|cell| houses[cell.index()][2] = number);
        }
        Self { side, houses }
    }

    /// The least that rows, columns or regions leave.
    fn slack(&self, Equation { terms, total }: &Equation) -> i64 {
        let by_kind = |kind: usize| {
            let (mut counts, mut low, mut high) = ([[0_u8; 2]; 2 * Shape::MAX_SIDE], 0, 0);
            for &(a, cell) in terms {
                let count = &mut counts[self.houses[cell.index()][kind]][usize::from(a > 0)];
                *count = count.saturating_add(1);
                let ends = [a * i64::from(*count), a * (self.side as i64 + 1 - i64::from(*count))];
                let [least, most] = if a > 0 { ends } else { [ends[1], ends[0]] };
                (low, high) = (low + least, high + most);
            }
            (total - low).min(high - total)
        };
        by_kind(0).min(by_kind(1)).min(by_kind(2))
    }

    fn cost(&self, equation: &Equation) -> i64 {
        self.slack(equation) + equation.terms.len() as i64
    }
}

/// The most useful of the sums that the clues of `layout` imply.
pub(super) fn sums(layout: &Layout) -> Vec<Condition> {
    let as_equation = |condition: &Condition| match condition {
        Condition::Sum(terms, total) => Equation::new(terms.clone(), *total),
        _ => None,
    };
    let clues = Vec::from_iter(layout.clues().flat_map(|clue| clue.1).filter_map(as_equation));
    if clues.is_empty() {
        return Vec::new();
    }
    let (gauge, side) = (Gauge::new(layout), layout.shape().side());
    let houses = Vec::from_iter(layout.houses().map(|house| Equation::of_house(house.1)));
    // A diagonal or an extra region has a total as a clue does.
    let extra = layout.houses().zip(&houses).filter(|it| is_extra(it.0.0)).map(|it| it.1);
    let parts = Vec::from_iter(clues.iter().chain(extra));
    let mut found = Vec::new();
    for area in areas(layout) {
        let mut innies = Draft::new(layout);
        area.iter().for_each(|&house| innies.add(1, &houses[house]));
        let mut outies = innies.clone();
        let unused = outies.cover(&parts);
        for (mut draft, parts) in [(innies, &parts), (outies, &unused)] {
            parts.iter().for_each(|part| draft.shorten(part));
            found.extend(draft.finish());
        }
    }
    found.extend(unions(&clues, &gauge, layout));

    let mut found = Vec::from_iter(found.into_iter().map(|it| (gauge.cost(&it), it)));
    found.retain(|it| it.0 <= MOST_COST_PER_SIDE * side as i64);
    found.sort_unstable();
    found.dedup();
    let mut kept = Vec::new();
    for (cost, equation) in found {
        let mut known = clues.iter().chain(&houses).chain(&kept);
        if kept.len() < KEPT_PER_SIDE * side
            && !known.any(|it| is_covered(&equation, cost, it, &gauge))
        {
            kept.push(equation);
        }
    }
    kept.into_iter().map(|Equation { terms, total }| Condition::Sum(terms, total)).collect()
}

/// Whether `known` is part of `equation`, and it or the rest is the cheaper to enforce.
fn is_covered(equation: &Equation, cost: i64, known: &Equation, gauge: &Gauge) -> bool {
    let coefficient = |cell: Cell| {
        equation
            .terms
            .binary_search_by_key(&cell, |term| term.1)
            .map_or(0, |at| equation.terms[at].0)
    };
    let sign = known.terms.first().map_or(1, |term| coefficient(term.1));
    if sign == 0 || known.terms.iter().any(|&(a, cell)| coefficient(cell) != sign * a) {
        return false;
    }
    let mut rest = equation.terms.clone();
    rest.retain(|term| known.terms.iter().all(|other| other.1 != term.1));
    let Some(rest) = Equation::new(rest, equation.total - sign * known.total) else { return true };
    // Distinct digits may tighten the whole more than they do its parts.
    let is_tighter = gauge.slack(equation) + NEGLIGIBLE < gauge.slack(known) + gauge.slack(&rest);
    !is_tighter && !rest.terms.is_empty() && gauge.cost(known).min(gauge.cost(&rest)) <= cost
}

fn is_extra(house: House) -> bool {
    !matches!(house, House::Row(_) | House::Column(_) | House::Box(_) | House::Region(_))
}

/// Sets of houses with no cell in common: runs of rows or of columns, a few regions that touch, and
/// each other house.
fn areas(layout: &Layout) -> Vec<Vec<usize>> {
    let (shape, houses) = (layout.shape(), Vec::from_iter(layout.houses().map(|house| house.1)));
    let side = shape.side();
    let runs = |first: usize| {
        (first..first + side).flat_map(move |start| {
            (start..first + side).map(move |end| Vec::from_iter(start..=end))
        })
    };
    let mut areas = Vec::from_iter(runs(0).chain(runs(side)));
    let names = Vec::from_iter(layout.houses().map(|house| house.0));
    let (others, regions): (Vec<_>, Vec<_>) =
        (2 * side..houses.len()).partition(|&it| is_extra(names[it]));
    areas.extend(others.into_iter().map(|house| vec![house]));

    let mut owners = vec![None; layout.cells().len()];
    for (index, &region) in regions.iter().enumerate() {
        houses[region].iter().for_each(|cell| owners[cell.index()] = Some(index));
    }
    // Sets of regions are words, as there are no more regions than digits.
    let mut touching = vec![0_u64; regions.len()];
    for [a, b] in shape.pairs(&[[0, 1], [1, -1], [1, 0], [1, 1]]) {
        if let (Some(a), Some(b)) = (owners[a.index()], owners[b.index()]) {
            (touching[a], touching[b]) = (touching[a] | 1 << b, touching[b] | 1 << a);
        }
    }
    let members = |set: u64| (0..regions.len()).filter(move |index| set >> index & 1 != 0);
    let mut layer = BTreeSet::from([0]);
    for _ in 0..if side <= 9 { MOST_REGIONS } else { 2 } {
        let joins = |set: u64, next: usize| set == 0 || touching[next] & set != 0;
        let grown =
            |set: u64| members(!set).filter(move |&it| joins(set, it)).map(move |it| set | 1 << it);
        layer = layer.into_iter().flat_map(grown).collect();
        areas.extend(layer.iter().map(|&set| members(set).map(|index| regions[index]).collect()));
    }
    areas
}

/// Clues added together, where distinct digits leave the whole less slack than its parts have.
fn unions(clues: &[Equation], gauge: &Gauge, layout: &Layout) -> Vec<Equation> {
    let is_spread = |clue: &&Equation| {
        clue.terms.iter().skip(1).any(|term| !layout.are_peers(clue.terms[0].1, term.1))
    };
    let spread =
        Vec::from_iter(clues.iter().filter(is_spread).map(|clue| (gauge.slack(clue), clue)));
    let tightest_union = |union: &Equation| {
        let own = gauge.slack(union);
        let joined = spread.iter().filter_map(|&(other, clue)| {
            let joined = union.join(clue)?;
            Some((gauge.slack(&joined), joined)).filter(|it| it.0 + NEGLIGIBLE < own + other)
        });
        Some(joined.min()?.1)
    };
    let starts = spread.iter().filter(|_| spread.len() <= MOST_TO_PAIR);
    starts.flat_map(|start| successors(tightest_union(start.1), tightest_union)).collect()
}
