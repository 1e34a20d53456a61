//! The first two rows of a solution's minlex form.
//!
//! Any row, in any order of columns, can be labelled 1, 2, 3 and so on, so the first row alone
//! rules out nothing. A cell of the second row is then labelled by the place of the column that
//! has its digit in the first row. That column must go to the earliest place still open to it,
//! which leaves few choices.

use super::{MAX_SIDE, Partial, Row, RowSearch};

/// Some columns with their places. Stacks, and the places in each, fill from the left.
#[derive(Clone, Copy, Default)]
struct Placed {
    columns: [Option<u8>; MAX_SIDE],
    places: [Option<u8>; MAX_SIDE],
    /// For each stack of the grid that has a place, where its next column goes.
    next: [Option<u8>; MAX_SIDE / 2],
    /// Where the next stack goes.
    next_stack: u8,
}

impl Placed {
    /// The place of `column`, or the earliest that is open to it.
    fn earliest(&self, column: usize, width: usize) -> u8 {
        self.places[column].or(self.next[column / width]).unwrap_or(self.next_stack)
    }

    /// Gives `column` its earliest place.
    fn settle(&mut self, column: usize, width: usize) -> u8 {
        let place = self.earliest(column, width);
        if self.places[column].replace(place).is_none() {
            self.columns[usize::from(place)] = Some(column as u8);
            if self.next[column / width].replace(place + 1).is_none() {
                self.next_stack += width as u8;
            }
        }
        place
    }
}

/// A choice of the first two rows.
struct Pair<'a> {
    view: u8,
    used: u16,
    first: &'a Row,
    /// For each column, the one whose first row has the digit of its second.
    partners: Row,
}

impl<const HEIGHT: usize, const WIDTH: usize> RowSearch<HEIGHT, WIDTH> {
    /// Finds the least second row of a full grid without clashes.
    pub(super) fn second_row(&mut self, views: &[[Row; MAX_SIDE]]) {
        for (view, rows) in (0..).zip(views) {
            for (top, first) in rows[..Self::SIDE].iter().enumerate() {
                let mut holders = [0; MAX_SIDE + 1];
                (0..Self::SIDE).for_each(|at| holders[usize::from(first[at])] = at as u8);
                let band = top - top % HEIGHT;
                for second in (band..band + HEIGHT).filter(|&second| second != top) {
                    let partners = rows[second].map(|value| holders[usize::from(value)]);
                    let pair = Pair { view, used: 1 << top | 1 << second, first, partners };
                    self.place(&pair, Placed::default(), 0);
                }
            }
        }
    }

    fn place(&mut self, pair: &Pair<'_>, mut placed: Placed, from: usize) {
        for place in from..Self::SIDE {
            let Some(column) = placed.columns[place] else {
                for column in 0..Self::SIDE {
                    if usize::from(placed.earliest(column, WIDTH)) == place {
                        let mut placed = placed;
                        placed.settle(column, WIDTH);
                        self.place(pair, placed, place);
                    }
                }
                return;
            };
            let partner = usize::from(pair.partners[usize::from(column)]);
            if !self.admits(place, placed.settle(partner, WIDTH) + 1) {
                return;
            }
        }
        let columns = placed.columns.map(Option::unwrap_or_default);
        let mut labels = [0; MAX_SIDE + 1];
        for (label, &column) in (1..).zip(&columns[..Self::SIDE]) {
            labels[usize::from(pair.first[usize::from(column)])] = label;
        }
        let Pair { view, used, .. } = *pair;
        let labelled = Self::SIDE as u8;
        self.kept.push(Partial {
            view,
            used,
            columns,
            loose: 0,
            loose_stacks: 0,
            labels,
            labelled,
        });
    }
}
