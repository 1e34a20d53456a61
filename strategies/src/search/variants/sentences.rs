//! What a constraint demands, and what that leaves, in words.

use csp_puzzles::sudoku::rules::{Clue, Relation};
use csp_puzzles::sudoku::{Cell, DigitSet};

use super::account::Account;
use super::candidates::has_several;
use super::constraint::{Constraint, Sum};
use super::implied::{Area, Balance};
use super::network::{Network, Source};
use super::prune::{bounds, union};
use crate::Words;
use crate::board::Geometry;
use crate::words::capitalised;

/// The most combinations that are listed.
const MOST_COMBINATIONS: usize = 8;

/// A constraint as it stands.
pub(super) struct Subject<'s, const W: usize> {
    pub network: &'s Network<W>,
    pub source: Source,
    pub domains: &'s [DigitSet],
    pub words: &'s Words,
}

/// "rows 1 and 2"
pub(super) fn houses<const W: usize>(
    area: Area<W>,
    geometry: &Geometry<W>,
    words: &Words,
) -> String {
    words.houses(area.houses.iter(geometry).map(|unit| unit.house))
}

impl<const W: usize> Subject<'_, W> {
    fn constraint(&self) -> &Constraint {
        self.network.constraint(self.source)
    }

    /// The places of the cells that are not yet known.
    fn open(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.domains.len()).filter(|&place| has_several(self.domains[place]))
    }

    fn open_cells(&self) -> String {
        self.words.all(self.open().map(|place| self.constraint().cells[place]))
    }

    /// The premise of a step that has this `account`.
    pub fn premise(&self, account: &Account) -> String {
        let (words, sum) = (self.words, self.constraint().sum.as_ref());
        let opening = self.opening();
        let detail = match account {
            Account::LastCell => return opening,
            Account::Combinations(sets) if sum.is_some() => {
                return format!("{opening}. That can only be {}", self.combinations(sets, "+"));
            }
            Account::Combinations(sets) => {
                let known = self.domains.iter().filter(|&&domain| !has_several(domain));
                let rest = if known.count() > 0 { "other " } else { "" };
                format!("the {rest}digits can only be {}", self.combinations(sets, "-"))
            }
            Account::Bounds => sum.map_or_else(String::new, |sum| self.bounds(sum)),
            Account::RuleAlone if self.rises() => {
                "each cell must leave room for the digits below it and above it".into()
            }
            Account::RuleAlone => "some digits never fit, whatever the other cells hold".into(),
            &Account::OneCell(place) => self.one_cell(place),
            Account::Ways(ways) => {
                let way = |way: &[DigitSet]| {
                    let digits = Vec::from_iter(self.open().map(|place| words.digits(way[place])));
                    if digits.len() > 1 {
                        format!("({})", digits.join(", "))
                    } else {
                        digits.concat()
                    }
                };
                let ways = words.any(ways.iter().map(|it| way(&it[..])));
                format!("the candidates leave {} only {ways}", self.open_cells())
            }
            Account::Supports => "some candidates leave no way to fill the other cells".into(),
        };
        match sum {
            Some(_) => format!("{opening}. {}", capitalised(&detail)),
            None => format!("{opening}, {detail}"),
        }
    }

    /// The sentence for a constraint that nothing fits.
    pub fn failure(&self) -> String {
        let (words, cells) = (self.words, &self.constraint().cells);
        let each = cells.iter().zip(self.domains);
        let each = each.map(|(cell, &own)| format!("{cell} is {}", words.any_digit(own)));
        let state = match cells.len() {
            ..=MOST_COMBINATIONS => format!(": {}", words.list_clauses(each)),
            _ => String::new(),
        };
        match (self.source, &self.constraint().sum) {
            (Source::Part(part), _) => {
                format!("Now the {} cannot be kept{state}", self.network.clue(part))
            }
            (_, Some(_)) => format!("{}. That cannot be{state}", self.origin()),
            _ => format!("{}, some digit now has no place", self.origin()),
        }
    }

    /// For a sum, a sentence that states it. Otherwise, the start of one.
    fn opening(&self) -> String {
        let Some(sum) = &self.constraint().sum else { return self.origin() };
        let is_whole = self.open().count() == self.domains.len();
        let is_plain = sum.coefficients.iter().all(|&coefficient| coefficient == 1);
        match self.source {
            Source::Part(part) if is_whole && is_plain && self.domains.len() > 1 => {
                format!("The {} has {} cells", self.network.clue(part), self.domains.len())
            }
            Source::Part(_) => format!("{}, {}", self.origin(), self.equation(sum)),
            _ if is_whole => self.origin(),
            _ => {
                format!("{}. With the digits that are known, {}", self.origin(), self.equation(sum))
            }
        }
    }

    fn origin(&self) -> String {
        let (geometry, words) = (&*self.network.geometry, self.words);
        match self.source {
            Source::Part(part) => by_clue(self.network.clue(part), &self.constraint().cells),
            Source::Balance(number) => balance(&self.network.balances[number], geometry, words),
            Source::HiddenRegion(number) => {
                let region = &self.network.hidden_regions[number];
                let [lines, regions] =
                    [region.lines, region.regions].map(|area| houses(area, geometry, words));
                format!(
                    "The cells of {lines} outside {regions} hold each digit once, like a region. \
                     Among them"
                )
            }
        }
    }

    /// "r1c1 and r1c2 must add up to 7", or "r1c1 + r1c2 + 3 = r1c3", of the open cells.
    fn equation(&self, sum: &Sum) -> String {
        let known = (0..self.domains.len()).filter(|&place| !has_several(self.domains[place]));
        let known = known.map(|place| sum.coefficients[place] * bounds(self.domains[place])[0]);
        let rest = sum.total - known.sum::<i64>();
        for sign in [1, -1] {
            if self.open().all(|place| sum.coefficients[place] == sign) {
                let verb = if self.open().count() > 1 { "add up to" } else { "make" };
                let more = if sum.total > rest && rest > 0 { "the remaining " } else { "" };
                return format!("{} must {verb} {more}{}", self.open_cells(), sign * rest);
            }
        }
        let side = |sign: i64| {
            let places = self.open().filter(|&place| sum.coefficients[place].signum() == sign);
            let terms = places.map(|place| match sum.coefficients[place].abs() {
                1 => self.constraint().cells[place].to_string(),
                factor => format!("{factor} × {}", self.constraint().cells[place]),
            });
            let number = (sign * rest < 0).then(|| rest.abs().to_string());
            Vec::from_iter(terms.chain(number)).join(" + ")
        };
        format!("{} = {}", side(1), side(-1))
    }

    /// How small and how large the open cells of each side can be.
    fn bounds(&self, sum: &Sum) -> String {
        let side = |sign: i64| {
            let is_here = |&place: &usize| {
                has_several(self.domains[place]) && sum.coefficients[place] * sign > 0
            };
            let (mut cells, mut all) = (Vec::new(), [0, 0]);
            for clique in &sum.cliques {
                let open = Vec::from_iter(clique.iter().copied().filter(|&it| is_here(&it.into())));
                if !open.is_empty() {
                    let own = sum.bounds_of(&open, None, self.domains);
                    all = [all[0] + own[0], all[1] + own[1]];
                    cells.extend(open.iter().map(|&it| self.constraint().cells[usize::from(it)]));
                }
            }
            cells.sort_unstable();
            let [low, high] = if sign > 0 { all } else { [-all[1], -all[0]] };
            let verb = if cells.len() > 1 { "come" } else { "comes" };
            let names = self.words.all(&cells);
            (!cells.is_empty()).then(|| format!("{names} {verb} to between {low} and {high}"))
        };
        let sides = self.words.list_clauses([1, -1].into_iter().filter_map(side));
        format!("as things stand {sides}, which leaves each cell only so much room")
    }

    /// "1+5 or 2+4", without the digits that are known.
    fn combinations(&self, sets: &[DigitSet], between: &str) -> String {
        let known = self.domains.iter().filter(|&&domain| !has_several(domain));
        let known = known.fold(DigitSet::EMPTY, |all, &domain| all | domain);
        if sets.len() > MOST_COMBINATIONS {
            return format!("made of {}", self.words.digits(union(sets) - known));
        }
        let written = |&set: &DigitSet| {
            Vec::from_iter((set - known).iter().map(|digit| self.words.digit(digit))).join(between)
        };
        self.words.any(sets.iter().map(written))
    }

    /// Whether it is a line along which no digit is less than the one before.
    fn rises(&self) -> bool {
        let never_falls = |relation: &Relation| {
            let digits = self.words.shape.digits();
            digits.iter().all(|own| relation.partners(own).iter().all(|next| next >= own))
        };
        let pairs = &self.constraint().pairs;
        !pairs.is_empty()
            && pairs.iter().all(|(a, b, relation)| a + 1 == *b && never_falls(relation))
    }

    fn one_cell(&self, place: usize) -> String {
        let (words, cell, own) = (self.words, self.constraint().cells[place], self.domains[place]);
        let absent = words.shape.digits() - own;
        match (own.first(), own.iter().last()) {
            (Some(low), Some(high)) if self.rises() && own.len() > 2 => {
                format!("{cell} is at least {} and at most {}", words.digit(low), words.digit(high))
            }
            _ if absent.len() < own.len() => format!("{cell} is not {}", words.any_digit(absent)),
            _ => format!("{cell} is {}", words.any_digit(own)),
        }
    }
}

/// "By the arrow from r1c1 to r1c3", or for a rule of the whole grid, with the `cells` in question.
pub(super) fn by_clue(clue: &Clue, cells: &[Cell]) -> String {
    match (clue.cells(), cells) {
        ([], [a, b]) => format!("By the {clue} between {a} and {b}"),
        _ => format!("By the {clue}"),
    }
}

fn balance<const W: usize>(balance: &Balance<W>, geometry: &Geometry<W>, words: &Words) -> String {
    let Balance { area, area_total, cages_total, innies, outies, .. } = *balance;
    let (verb, it) = if area.houses.len() > 1 { ("add", "them") } else { ("adds", "it") };
    let opening =
        format!("{} {verb} up to {area_total}", capitalised(&houses(area, geometry, words)));
    let named = |name: &str, cells| {
        let plural = if geometry.cells(cells).count() > 1 { "s" } else { "" };
        format!("the {name}{plural} {}", words.all(geometry.cells(cells)))
    };
    let (ins, outs, gap) =
        (named("innie", innies), named("outie", outies), area_total - cages_total);
    if outies.is_empty() {
        format!(
            "{opening}, and the clues inside {it} to {cages_total}. That leaves {gap} for {ins}"
        )
    } else if innies.is_empty() {
        format!(
            "{opening}, and the clues that cover {it} to {cages_total}. That leaves {} for {outs}",
            -gap
        )
    } else {
        let relation = match gap {
            0 => "the same as".into(),
            1.. => format!("{gap} more than"),
            _ => format!("{} less than", -gap),
        };
        format!(
            "{opening}. The clues that cover {it}, but for {ins}, add up to {cages_total} and take \
             in {outs}. That makes {} {relation} {}",
            words.terms(geometry.cells(innies)),
            words.terms(geometry.cells(outies))
        )
    }
}
