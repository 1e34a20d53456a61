//! A patient reader, who checks each line of an argument by crossing off candidates.

use std::collections::BTreeSet;

use csp_puzzles::sudoku::{Candidate, Cell, Digit, House, Position};
use csp_strategies::{Deduction, Remark};

type Marks = BTreeSet<Candidate>;
/// A candidate, and whether it is true.
type Literal = (Candidate, bool);

/// One assumption, and what the lines under it have shown.
#[derive(Clone)]
struct Branch {
    assumed: Literal,
    marks: Marks,
    placed: Marks,
    is_contradictory: bool,
    is_cycle: bool,
}

struct Reader<'r> {
    position: &'r Position,
    lines: std::iter::Peekable<std::slice::Iter<'r, Remark>>,
}

/// Checks that the argument of `hint` proves what it changes. Returns how deeply it is nested.
pub fn check(position: &Position, hint: &Deduction) -> usize {
    let mut reader = Reader { position, lines: hint.argument().iter().peekable() };
    let cells = position.layout().cells().iter();
    let marks: Marks = cells
        .flat_map(|&cell| position.candidates(cell).iter().map(move |d| Candidate::new(cell, d)))
        .collect();
    let branches = reader.branches(&marks, 0);
    assert!(reader.lines.next().is_none(), "{hint:#?}");
    let literals = hint.eliminations().iter().map(|&struck| (struck, false));
    for literal in literals.chain(hint.placement().map(|placed| (placed, true))) {
        assert!(reader.proves(&marks, &branches, literal), "{literal:?} in {hint:#?}");
    }
    hint.argument().iter().map(|line| line.depth).max().unwrap()
}

fn tokens(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', ',', '.']).filter(|token| !token.is_empty())
}

fn digits(text: &str) -> Vec<Digit> {
    tokens(text).filter_map(|token| Digit::new(token.parse().ok()?)).collect()
}

impl Reader<'_> {
    fn cells(&self, text: &str) -> Vec<Cell> {
        let named =
            |token| self.position.layout().cells().iter().find(|cell| cell.to_string() == token);
        tokens(text).filter_map(named).copied().collect()
    }

    /// The cells of "row 1", "columns 2 and 5" or a diagonal.
    fn houses(&self, text: &str) -> Vec<Vec<Cell>> {
        let is_named = |house: House| match house.to_string().split_once(' ') {
            Some((kind, number)) if number.parse::<u8>().is_ok() => {
                text.starts_with(kind) && tokens(text).any(|token| token == number)
            }
            _ => text == house.to_string(),
        };
        let houses = self.position.layout().houses().filter(|house| is_named(house.0));
        houses.map(|house| house.1.to_vec()).collect()
    }

    /// The last words of `text`: "r1c1 is 5" or "r1c1 is not 5".
    fn literal(&self, text: &str) -> Literal {
        let (cell, rest) = text.rsplit_once(" is ").unwrap();
        (Candidate::new(self.cells(cell).pop().unwrap(), digits(rest)[0]), !rest.starts_with("not"))
    }

    /// "5 from r1c2 and r1c3, and 6 and 7 from r1c1"
    fn struck(&self, text: &str) -> Marks {
        let (mut struck, mut which, mut is_new) = (Marks::new(), Vec::new(), true);
        for token in tokens(text) {
            if let [digit] = digits(token)[..] {
                which.truncate(if is_new { 0 } else { which.len() });
                which.push(digit);
                is_new = false;
            } else if let [cell] = self.cells(token)[..] {
                struck.extend(which.iter().map(|&digit| Candidate { cell, digit }));
                is_new = true;
            }
        }
        struck
    }

    fn excludes(&self, a: Candidate, b: Candidate) -> bool {
        if a.cell == b.cell {
            a != b
        } else {
            a.digit == b.digit && self.position.layout().are_peers(a.cell, b.cell)
        }
    }

    /// Reads the assumptions that come next at `depth`.
    fn branches(&mut self, marks: &Marks, depth: usize) -> Vec<Branch> {
        let mut branches = Vec::new();
        while let Some(line) =
            self.lines.next_if(|line| line.depth == depth && line.text.starts_with("Suppose"))
        {
            let assumed @ (candidate, is_on) = self.literal(&line.text);
            let (marks, placed) = (marks.clone(), Marks::new());
            let mut branch =
                Branch { assumed, marks, placed, is_contradictory: false, is_cycle: false };
            _ = if is_on {
                branch.placed.insert(candidate)
            } else {
                branch.marks.remove(&candidate)
            };
            while self.lines.peek().is_some_and(|line| line.depth > depth) {
                let nested = self.branches(&branch.marks, depth + 1);
                let text = &self.lines.next().unwrap().text;
                assert!(self.follows(&mut branch, &nested, text), "{text}");
            }
            branches.push(branch);
        }
        branches
    }

    /// Whether `branches` from `marks` prove `literal`, by contradiction, by a cycle or by cases.
    fn proves(&self, marks: &Marks, branches: &[Branch], (candidate, is_on): Literal) -> bool {
        let shows = |branch: &Branch| match is_on {
            true => branch.placed.contains(&candidate),
            false => !branch.marks.contains(&candidate),
        };
        let cases: Marks = branches.iter().map(|branch| branch.assumed.0).collect();
        let first = branches[0].assumed.0;
        let of_cell = marks.iter().filter(|mark| mark.cell == first.cell);
        let of_house = |cells: &[Cell]| {
            marks.iter().filter(|m| m.digit == first.digit && cells.contains(&m.cell)).eq(&cases)
        };
        match branches {
            [only] if only.is_cycle => {
                let sees = |side: &Marks| side.iter().any(|&own| self.excludes(own, candidate));
                !is_on && sees(&only.placed) && sees(&(marks - &only.marks))
            }
            [only] => only.is_contradictory && only.assumed == (candidate, !is_on),
            [on, off] if cases.len() == 1 => on.assumed != off.assumed && shows(on) && shows(off),
            _ => {
                branches.iter().all(|branch| branch.assumed.1 && shows(branch))
                    && (of_cell.eq(&cases)
                        || self.position.layout().houses().any(|house| of_house(house.1)))
            }
        }
    }

    /// Whether a line holds in `branch`, after the `nested` ones. It is then taken in.
    fn follows(&self, branch: &mut Branch, nested: &[Branch], text: &str) -> bool {
        let text = text.strip_suffix('.').unwrap();
        let (opening, struck) = text.split_once("strikes ").unwrap_or((text, ""));
        let (opening, mut struck) = (opening.trim_end_matches(", which "), self.struck(struck));
        let marks = &branch.marks;
        let within = |cells: &[Cell], digits: &[Digit]| -> Marks {
            let is_in = |m: &&Candidate| {
                cells.contains(&m.cell) && (digits.is_empty() || digits.contains(&m.digit))
            };
            marks.iter().filter(is_in).copied().collect()
        };
        let parts = |start: &str, middle: &str| opening.strip_prefix(start)?.split_once(middle);
        let mut placed = None;

        let holds = if opening == "That " {
            placed = Some(branch.assumed.0);
            branch.assumed.1
        } else if let Some((digit, rest)) = parts("Now the ", " of ") {
            let (house, cell) = rest.split_once(" can only go in ").unwrap();
            placed = Some(Candidate::new(self.cells(cell)[0], digits(digit)[0]));
            within(&self.houses(house)[0], &digits(digit)).iter().all(|&left| Some(left) == placed)
        } else if let Some((cell, digit)) = parts("Now ", " can only be ") {
            placed = Some(Candidate::new(self.cells(cell)[0], digits(digit)[0]));
            within(&self.cells(cell), &[]).iter().all(|&left| Some(left) == placed)
        } else if let Some((place, what)) = parts("That leaves ", " with no ") {
            let cells = self.houses(place).pop().unwrap_or_else(|| self.cells(place));
            let is_open = |cell: &Cell| !self.position.candidates(*cell).is_empty();
            let is_missing =
                |&digit: &Digit| cells.iter().all(|&c| self.position.grid().get(c) != Some(digit));
            branch.is_contradictory = true;
            cells.iter().any(is_open)
                && digits(what).iter().all(is_missing)
                && within(&cells, &digits(what)).is_empty()
        } else if opening.contains(" both is and is not ") {
            let both = Candidate::new(self.cells(opening)[0], digits(opening)[0]);
            branch.is_contradictory = true;
            branch.placed.contains(&both) && !marks.contains(&both)
        } else if opening.starts_with("That closes the cycle") {
            branch.is_cycle = true;
            true
        } else if let Some((houses, rest)) = parts("In ", ", ") {
            let houses = self.houses(houses);
            // The bases need so many true candidates, and the covers have room for no more.
            let (count, bases, covers, room) =
                if let Some((digit, covers)) = rest.split_once(" lies in ") {
                    let covers = self.houses(covers);
                    let places = |houses: &[Vec<Cell>]| within(&houses.concat(), &digits(digit));
                    (houses.len(), places(&houses), places(&covers), covers.len())
                } else {
                    let (cells, digits) = (self.cells(rest), digits(rest));
                    let (of_cells, of_digits) = (within(&cells, &[]), within(&houses[0], &digits));
                    match rest.contains("have only") {
                        true => (cells.len(), of_cells, of_digits, digits.len()),
                        false => (digits.len(), of_digits, of_cells, cells.len()),
                    }
                };
            count == room && bases.is_subset(&covers) && struck.is_subset(&(&covers - &bases))
        } else if opening.starts_with("So either way round") {
            struck.iter().all(|&struck| self.proves(marks, nested, (struck, false)))
        } else {
            let literal @ (candidate, is_on) = self.literal(opening);
            placed = is_on.then_some(candidate);
            struck.extend((!is_on).then_some(candidate));
            self.proves(marks, nested, literal)
        };
        let is_excluded = |placed| struck.iter().all(|&struck| self.excludes(placed, struck));
        branch.marks.retain(|mark| !struck.contains(mark));
        branch.placed.extend(placed);
        holds && placed.is_none_or(is_excluded)
    }
}
