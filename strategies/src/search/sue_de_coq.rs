//! Sue de Coq: cells where a box meets a line, the core, with a wing of cells in the line and one
//! in the box. The wings share no digit of the core, so a digit fits the pattern only once, or once
//! in each wing. If that makes just enough digits for the cells, every one of them is used.

use csp_puzzles::sudoku::DigitSet;

use super::simplest::Simplest;
use crate::board::{Board, Cells, Unit, ones};
use crate::{Findings, Flow, Reason, Role, Words};

/// The most cells that two houses may share, as each subset of them is tried. No box is longer.
const LONGEST_OVERLAP: u32 = 18;

/// The most cells in a wing, which up to 10x10 is no limit.
fn most_in_wing(side: usize) -> u32 {
    match side {
        ..=10 => 7,
        11..=16 => 4,
        _ => 2,
    }
}

/// Some cells of a house, and their digits.
#[derive(Clone, Copy, Default)]
struct Part {
    slots: u64,
    digits: DigitSet,
}

impl Part {
    /// How many digits of the core a wing must use, as its other digits are too few for it.
    fn core_digits_used(&self, core: DigitSet) -> usize {
        (self.slots.count_ones() as usize).saturating_sub((self.digits - core).len())
    }
}

/// The cells and the digits of the core, the wing in the line and the wing in the box.
struct SueDeCoq<'b, const W: usize> {
    houses: [&'b Unit<W>; 2],
    parts: [(Cells<W>, DigitSet); 3],
}

pub(crate) fn find<const W: usize>(board: &Board<W>, found: &mut Findings<'_>) -> Flow {
    let mut simplest = Simplest::new(found);
    let (mut in_line, mut in_box) = (Vec::new(), Vec::new());
    for block in board.boxes() {
        for overlap in &block.overlaps {
            let line = &board.units[overlap.other];
            // A region may share all but one of its cells with another house.
            if overlap.slots.count_ones() > LONGEST_OVERLAP {
                continue;
            }
            found.check_time()?;
            for slots in subsets(overlap.slots & board.open(block)) {
                let core: Cells<W> = block.cells_at(slots).collect();
                let digits: DigitSet = block
                    .cells_at(slots)
                    .fold(DigitSet::default(), |all, cell| all | board.candidates(cell));
                let spare = digits.len().saturating_sub(core.len());
                if spare < 2
                    || !list_wings(board, line, core, digits, &mut in_line)
                    || !list_wings(board, block, core, digits, &mut in_box)
                {
                    continue;
                }
                for (a, b) in in_line.iter().flat_map(|a| in_box.iter().map(move |b| (a, b))) {
                    if (a.digits & b.digits & digits).is_empty()
                        && a.core_digits_used(digits) + b.core_digits_used(digits) == spare
                    {
                        let cells =
                            |unit: &Unit<W>, wing: &Part| unit.cells_at(wing.slots).collect();
                        let parts = [
                            (core, digits),
                            (cells(line, a), a.digits),
                            (cells(block, b), b.digits),
                        ];
                        SueDeCoq { houses: [line, block], parts }.offer(board, &mut simplest);
                    }
                }
            }
        }
    }
    simplest.finish().into_iter().try_for_each(|(eliminated, pattern)| {
        found.eliminate(eliminated, |words| pattern.explain(board, words))
    })
}

/// The subsets of `slots` with two or more members.
fn subsets(slots: u64) -> impl Iterator<Item = u64> {
    let next = move |&subset: &u64| subset.checked_sub(1).map(|below| below & slots);
    std::iter::successors(Some(slots), next).filter(|subset| subset & subset.wrapping_sub(1) != 0)
}

/// Lists the wings in `unit` that use digits of the core and leave a digit of it for the other
/// wing. Returns whether there are any.
fn list_wings<const W: usize>(
    board: &Board<W>,
    unit: &Unit<W>,
    core: Cells<W>,
    digits: DigitSet,
    wings: &mut Vec<Part>,
) -> bool {
    let most = most_in_wing(board.side);
    wings.clear();
    wings.push(Part::default());
    for slot in ones(board.open(unit)).filter(|&slot| !core.contains(unit.cells[slot])) {
        let added = board.candidates(unit.cells[slot]);
        for known in 0..wings.len() {
            let Part { slots, digits: before } = wings[known];
            if !digits.is_subset(before | added) && slots.count_ones() < most {
                wings.push(Part { slots: slots | 1 << slot, digits: before | added });
            }
        }
    }
    wings.retain(|wing| wing.core_digits_used(digits) > 0);
    !wings.is_empty()
}

impl<const W: usize> SueDeCoq<'_, W> {
    /// The digits that the pattern must hold within the line, and within the box.
    fn locked_digits(&self) -> [DigitSet; 2] {
        let [core, line, block] = self.parts.map(|(_, digits)| digits);
        [line | (core - block), block | (core - line)]
    }

    fn offer(self, board: &Board<W>, simplest: &mut Simplest<Self>) {
        let [core, line, block] = self.parts.map(|(cells, _)| cells);
        if line.intersects(block) {
            return;
        }
        let sides = self.houses.into_iter().zip([line, block]).zip(self.locked_digits());
        let eliminated = sides
            .flat_map(|((unit, wing), digits)| board.candidates_in(unit.set - core - wing, digits))
            .collect();
        simplest.offer((core | line | block).len(), eliminated, || self);
    }

    fn explain(&self, board: &Board<W>, words: &Words) -> Reason {
        let [line, block] = self.houses.map(|unit| unit.house);
        let [of_line, of_box] = self.locked_digits().map(|digits| words.digits(digits));
        let cells = self.parts.iter().fold(Cells::EMPTY, |all, part| all | part.0);
        let reason = Reason::new(format!(
            "There are just enough digits to fill {}. These cells must therefore hold the \
             {of_line} of {line} and the {of_box} of {block}",
            words.all(board.cells(cells))
        ));
        let lines = self.argument(board, words).into_iter();
        let reason = lines.fold(reason, |reason, line| reason.remark(0, line));
        self.parts.iter().zip(0..).fold(reason.houses([line, block]), |reason, (part, number)| {
            reason.mark(Role::Set(number), board.candidates_in(part.0, part.1))
        })
    }

    /// Gathers the cells, and then counts the digits that can fill them.
    fn argument(&self, board: &Board<W>, words: &Words) -> Vec<String> {
        let [line, block] = self.houses.map(|unit| unit.house);
        let [core, in_line, in_box] = self.parts.map(|(cells, digits)| {
            let cells = words.all(board.cells(cells));
            format!("{cells}, which can only be {}", words.any_digit(digits))
        });
        let mut lines = vec![
            format!("Start where {line} meets {block}, with {core}."),
            format!("From the rest of {line}, add {in_line}."),
            format!("From the rest of {block}, add {in_box}."),
        ];
        let [core, in_line, in_box] = self.parts.map(|(_, digits)| digits);
        let twice = in_line & in_box;
        for (digits, house) in [((in_line | core) - in_box, line), (in_box - in_line, block)] {
            if !digits.is_empty() {
                let each = if digits.len() > 1 { "each of " } else { "" };
                lines.push(format!(
                    "These cells can use {each}{} only once, as its places among them all lie in \
                     {house}.",
                    words.digits(digits)
                ));
            }
        }
        if !twice.is_empty() {
            let digits = words.digits(twice);
            lines
                .push(format!("They can use {digits} twice: once in {line}, and once in {block}."));
        }
        let count = (core | in_line | in_box).len() + twice.len();
        lines
            .push(format!("That makes {count} digits for {count} cells, so none can be left out."));
        lines
    }
}
