//! The game IDs of Tatham's Solo, such as `3x3:4a5_1…`. A jigsaw and a killer add walls.

use super::decode::Decoder;
use super::row::Row;
use super::symbol::Symbol;
use super::{Puzzle, ReadError, ReadErrorKind, ReadOptions};
use crate::sudoku::rules::{Clue, Rules, kinds};
use crate::sudoku::{Cell, Layout, Shape, ShapeError, Variant};

/// An ID whose parameters have been recognised.
pub(super) struct Id<'t> {
    shape: Result<Shape, ShapeError>,
    flags: &'t str,
    /// What follows the colon. A random seed has none.
    description: Option<&'t str>,
}

impl<'t> Id<'t> {
    pub fn of(word: &'t str) -> Option<Self> {
        let (parameters, rest) = word.split_once([':', '#'])?;
        let (first, after) = leading_number(parameters)?;
        let (second, flags) = match after.starts_with('j') {
            true => (1, after),
            false => leading_number(after.strip_prefix('x')?)?,
        };
        let shape = match flags.contains('j') {
            true => Shape::latin(first.saturating_mul(second) as usize),
            false => Shape::new(first as usize, second as usize),
        };
        let description = word[parameters.len()..].strip_prefix(':');
        (description.is_none() || !rest.is_empty()).then_some(Self { shape, flags, description })
    }

    /// Whether it has walls, and so commas.
    pub fn has_walls(&self) -> bool {
        self.flags.contains(['j', 'k'])
    }

    pub fn puzzle(&self, line: u64, options: ReadOptions) -> Result<Puzzle, ReadError> {
        let error = |kind| ReadError { line, kind };
        let description = self.description.ok_or(ReadErrorKind::Seed).map_err(error)?;
        let shape = self.shape.clone().map_err(ReadErrorKind::Shape).map_err(error)?;
        let decode = |givens: &str, options: ReadOptions| {
            let symbol = |number: Option<u32>| number.map_or(Symbol::Blank('.'), Symbol::Number);
            let symbols = numbers(givens).map_err(error)?.into_iter().map(symbol).collect();
            Decoder::new(options).line(&Row::spaced(line, symbols))
        };
        let variant = if self.flags.contains('x') { Variant::Diagonal } else { options.variant };
        if !self.has_walls() {
            return decode(
                description,
                options.shape(options.shape.unwrap_or(shape)).stating(variant),
            );
        }
        let (givens, walls) = description.split_once(',').unwrap_or((description, ""));
        let layout = self.rules(shape, walls).map(Layout::new).ok_or_else(|| {
            "this Solo ID is damaged or cut short: its regions or cages do not fit the grid".into()
        });
        let layout = layout.and_then(|layout| options.admit(&layout));
        let layout = layout.map_err(|cause| error(ReadErrorKind::Rule { cause }))?;
        Ok(decode(givens, options.shape(shape))?.under(&layout))
    }

    /// The rules, from what follows the givens.
    fn rules(&self, shape: Shape, parts: &str) -> Option<Rules> {
        let (mut parts, mut rules) = (parts.split(','), Rules::new(shape));
        if !shape.has_boxes() {
            let regions = areas(shape, parts.next()?)?;
            rules = Rules::irregular(shape, |cell| Some(regions[cell.index()]));
            rules.regions().iter().all(|region| region.len() == shape.side()).then_some(())?;
        }
        if self.flags.contains('k') {
            let (cages, totals) = (areas(shape, parts.next()?)?, numbers(parts.next()?).ok()?);
            (totals.len() == shape.cell_count()).then_some(())?;
            for cage in (0..cages.len()).filter(|&index| cages[index] == index) {
                let cells = Vec::from_iter(shape.cells().filter(|it| cages[it.index()] == cage));
                let totals = Vec::from_iter(cells.iter().filter_map(|it| totals[it.index()]));
                let [total @ (1..)] = totals[..] else { return None };
                rules.add(Clue::new(&kinds::KILLER_CAGE, cells).with_value(total)).ok()?;
            }
        }
        if self.flags.contains('x') {
            rules.add(Clue::new(&kinds::MAIN_DIAGONAL, [])).ok()?;
            rules.add(Clue::new(&kinds::ANTI_DIAGONAL, [])).ok()?;
        }
        parts.next().is_none().then_some(rules)
    }
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// Each cell's number, if it has one.
fn numbers(mut text: &str) -> Result<Vec<Option<u32>>, ReadErrorKind> {
    let mut numbers = Vec::new();
    while let Some(character) = text.chars().next() {
        let mut rest = &text[character.len_utf8()..];
        match (character, leading_number(text)) {
            (_, Some((number, after))) => {
                numbers.push(Some(number));
                rest = after;
            }
            ('a'..='z', _) => numbers.extend(('a'..=character).map(|_| None)),
            ('_', _) => {}
            _ => return Err(ReadErrorKind::StrayCharacter { character }),
        }
        text = rest;
    }
    Ok(numbers)
}

/// The inner edges in Solo's order: along each row, and then down each column.
pub(in crate::sudoku) fn edges(shape: Shape) -> Vec<[Cell; 2]> {
    let mut down = Vec::from_iter(shape.pairs(&[[1, 0]]));
    down.sort_by_key(|[upper, _]| upper.column());
    shape.pairs(&[[0, 1]]).chain(down).collect()
}

/// For each cell, the index of the first cell that open edges join it to.
pub(in crate::sudoku) fn areas(shape: Shape, walls: &str) -> Option<Vec<usize>> {
    let edges = edges(shape);
    // Solo writes `z` for 25 open edges, and its reader takes 26. The length tells which is meant.
    let are_open = [25, 26].into_iter().find_map(|long_run| {
        let mut are_open = Vec::new();
        for byte in walls.bytes().take(edges.len() + 2) {
            match byte {
                b'z' => are_open.extend((0..long_run).map(|_| true)),
                b'a'..=b'y' => are_open.extend((b'a'..=byte).map(|_| true).chain([false])),
                b'_' => are_open.push(false),
                _ => return None,
            }
        }
        (are_open.pop() == Some(false) && are_open.len() == edges.len()).then_some(are_open)
    })?;
    let mut parents = Vec::from_iter(0..shape.cell_count());
    let root = |parents: &[usize], mut index: usize| {
        while parents[index] != index {
            index = parents[index];
        }
        index
    };
    for (edge, _) in edges.iter().zip(are_open).filter(|&(_, is_open)| is_open) {
        let [a, b] = edge.map(|cell| root(&parents, cell.index()));
        parents[a.max(b)] = a.min(b);
    }
    Some((0..parents.len()).map(|index| root(&parents, index)).collect())
}
