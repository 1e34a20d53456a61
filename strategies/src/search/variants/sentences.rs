//! What a constraint demands, and what that leaves, in words.

use csp_puzzles::sudoku::rules::{Clue, Form, Relation, kinds};
use csp_puzzles::sudoku::{Cell, DigitSet};
use smallvec::SmallVec;

use super::account::Account;
use super::candidates::has_several;
use super::constraint::{Constraint, Sum};
use super::implied::{Area, Balance};
use super::network::{Network, Source};
use super::prune::{bounds, scaled, union};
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
                let rest = if self.known().is_empty() { "" } else { "other " };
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
                format!("{} can now only be {ways}", self.open_cells())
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
                format!(
                    "Now the {} cannot be satisfied{state}",
                    clue_name(self.network.clue(part), cells)
                )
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

    /// "r1c1 and r1c2 must add up to 7", or "r1c1 + r1c2 + 3 = r1c3".
    fn equation(&self, sum: &Sum) -> String {
        let digit = |place: usize| self.domains[place].single().map(|it| i64::from(it.get()));
        let places = 0..self.domains.len();
        if self.open().count() > 1 && sum.coefficients.iter().all(|&coefficient| coefficient == 1) {
            let rest = sum.total - places.filter_map(digit).sum::<i64>();
            let remaining = if rest < sum.total { "the remaining " } else { "" };
            return format!("{} must add up to {remaining}{rest}", self.open_cells());
        }
        let side = |sign: i64| {
            let places = places.clone().filter(|&place| sum.coefficients[place].signum() == sign);
            let terms = places.map(|place| {
                let cell = self.constraint().cells[place];
                let term = digit(place).map_or_else(|| cell.to_string(), |it| it.to_string());
                match sum.coefficients[place].abs() {
                    1 => term,
                    factor => format!("{factor} × {term}"),
                }
            });
            let number = (sign * sum.total < 0).then(|| sum.total.abs().to_string());
            self.words.terms(terms.chain(number))
        };
        format!("{} = {}", side(1), side(-1))
    }

    /// How much room is left when one side is as small as can be, and the other as large.
    fn bounds(&self, sum: &Sum) -> String {
        let side = |sign: i64| {
            let is_here = |clique: &&SmallVec<[u16; 8]>| sum.coefficient(clique).signum() == sign;
            let each = sum.cliques.iter().filter(is_here);
            let each = each.map(|clique| scaled(sign, sum.bounds_of(clique, None, self.domains)));
            let number = (-sign * sum.total).max(0);
            each.fold([number; 2], |all, own| [all[0] + own[0], all[1] + own[1]])
        };
        let (left, right) = (side(1), side(-1));
        let spares = [right[1] - left[0], left[1] - right[0]];
        let span = |place: usize| {
            let [low, high] = scaled(sum.coefficients[place], bounds(self.domains[place]));
            high - low
        };
        let widest = self.open().map(span).max().unwrap_or(0);
        let is_plain = sum.coefficients.iter().all(|&coefficient| coefficient == 1);
        let known = self.domains.iter().filter_map(|domain| domain.single());
        let known: i64 = known.map(|digit| i64::from(digit.get())).sum();
        let tight = (0..2).filter(|&end| spares[end] < widest || spares[end] <= spares[1 - end]);
        let clauses = tight.map(|end| {
            let (own, other) = [("at least", "at most"), ("at most", "at least")][end];
            let room = match spares[end] {
                0 => "nothing".into(),
                spare => format!("only {spare}"),
            };
            let state = match (is_plain, left[end], right[1 - end]) {
                (true, left, _) => format!("they come to {own} {}", left - known),
                (_, left, _) if right[0] == right[1] => format!("the left side is {own} {left}"),
                (_, _, right) if left[0] == left[1] => format!("the right side is {other} {right}"),
                (_, left, right) => {
                    format!("the left side is {own} {left} and the right {other} {right}")
                }
            };
            format!("{state}, which leaves {room} to spare")
        });
        Vec::from_iter(clauses).join("; and ")
    }

    /// The digits of the cells that are known.
    fn known(&self) -> DigitSet {
        self.domains.iter().filter_map(|domain| domain.single()).collect()
    }

    /// "1+5 or 2+4", without the digits that are known.
    fn combinations(&self, sets: &[DigitSet], between: &str) -> String {
        let known = self.known();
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

/// "arrow from r1c1 to r1c3", or for a rule of the whole grid, with the `cells` in question.
pub(super) fn clue_name(clue: &Clue, cells: &[Cell]) -> String {
    match (clue.cells(), cells) {
        ([], [a, b]) => format!("{clue} between {a} and {b}"),
        _ => clue.to_string(),
    }
}

fn by_clue(clue: &Clue, cells: &[Cell]) -> String {
    let preposition = match clue.kind().form {
        Form::Group => "In",
        Form::Line | Form::Arrow => "On",
        Form::Pair => "Across",
        _ => "By",
    };
    format!("{preposition} the {}", clue_name(clue, cells))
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
    let has_others = geometry.layout.rules().has(&kinds::LITTLE_KILLER);
    let clues = if has_others { "clues" } else { "cages" };
    if outies.is_empty() {
        format!(
            "{opening}, and the {clues} inside {it} to {cages_total}. That leaves {gap} for {ins}"
        )
    } else if innies.is_empty() {
        format!(
            "{opening}, and the {clues} that cover {it} to {cages_total}. That leaves {} for {outs}",
            -gap
        )
    } else {
        let relation = match gap {
            0 => "the same as".into(),
            1.. => format!("{gap} more than"),
            _ => format!("{} less than", -gap),
        };
        format!(
            "{opening}. The {clues} that cover {it}, but for {ins}, add up to {cages_total} and take \
             in {outs}. So ({}) is {relation} ({})",
            words.terms(geometry.cells(innies)),
            words.terms(geometry.cells(outies))
        )
    }
}
