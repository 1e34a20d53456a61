//! A chain that has been found, and its explanation.

use csp_puzzles::sudoku::{Candidate, DigitSet};

use super::graph::LinkKind;
use crate::board::{Board, Cells};
use crate::search::als::AlsList;
use crate::search::node::Node;
use crate::search::simplest::Targets;
use crate::{Reason, Role, Strength, Words};

/// The most statements that one sentence walks through. A longer chain, or one with a group, gets
/// a line to a link.
const MOST_IN_A_SENTENCE: usize = 8;

/// A strong link: if `off` is false, `on` is true.
pub(super) struct Hop<const W: usize> {
    pub off: Node<W>,
    pub on: Node<W>,
    pub kind: LinkKind,
}

/// Strong links, each of which ends in a node that excludes the start of the next.
pub(super) struct Chain<const W: usize> {
    pub hops: Vec<Hop<W>>,
}

/// A node, with what the chain makes of it.
#[derive(Clone, Copy)]
enum Statement<'c, const W: usize> {
    Off(&'c Node<W>),
    /// With the strong link that forces it, unless it is assumed.
    On(&'c Node<W>, Option<LinkKind>),
}

impl<const W: usize> Hop<W> {
    fn digits(&self) -> DigitSet {
        DigitSet::from_iter([self.off.digit, self.on.digit])
    }

    /// What its set, if it has one, eliminates in a loop.
    fn locked_eliminations(&self, board: &Board<W>) -> Targets {
        let LinkKind::Als(number) = self.kind else { return Targets::new() };
        let sets = AlsList::of(board);
        sets.locked_eliminations(board, &sets.all[usize::from(number)], self.digits()).collect()
    }

    /// "r1c1 and r1c2 hold 5", of its set in a loop.
    fn lock(&self, board: &Board<W>, words: &Words) -> Option<String> {
        let LinkKind::Als(number) = self.kind else { return None };
        let set = AlsList::of(board).all[usize::from(number)];
        let held = words.digits(set.digits - self.digits());
        Some(format!("{} hold {held}", words.all(board.cells(set.cells))))
    }
}

impl<const W: usize> Chain<W> {
    fn ends(&self) -> (&Node<W>, &Node<W>) {
        (&self.hops[0].off, &self.hops[self.hops.len() - 1].on)
    }

    fn statements(&self) -> impl Iterator<Item = Statement<'_, W>> {
        let hops = self.hops.iter();
        hops.flat_map(|hop| [Statement::Off(&hop.off), Statement::On(&hop.on, Some(hop.kind))])
    }

    /// Each hop of a loop, with the next.
    fn cyclic_pairs(&self) -> impl Iterator<Item = (&Hop<W>, &Hop<W>)> {
        self.hops.iter().zip(self.hops.iter().cycle().skip(1))
    }

    /// What the chain eliminates if its ends exclude each other. Each weak link then has a true
    /// end, and each set lacks one of its two linked digits, so it holds all the others.
    pub fn loop_eliminations(&self, board: &Board<W>) -> Targets {
        let mut eliminated = Targets::new();
        for (hop, next) in self.cyclic_pairs() {
            eliminated.extend(
                hop.on.eliminations(&next.off, board).chain(hop.locked_eliminations(board)),
            );
        }
        eliminated
    }

    pub fn as_open(&self, board: &Board<W>, words: &Words) -> Reason {
        let (first, last) = self.ends();
        let [first, last] = [first, last].map(|end| end.is_true(board, words));
        describe(board, words, self.statements(), &format!("Either {first} or {last}"))
    }

    /// Names the links that eliminate something. Below, it walks round the loop both ways.
    pub fn as_continuous(&self, board: &Board<W>, words: &Words) -> Reason {
        let (mut facts, mut comparisons) = (Vec::new(), Vec::new());
        for (hop, next) in self.cyclic_pairs() {
            if !hop.locked_eliminations(board).is_empty() {
                facts.extend(hop.lock(board, words));
            }
            if hop.on.eliminations(&next.off, board).next().is_some() {
                facts.push(hop.on.either_is_true(&next.off, board, words));
                let [first, second] = [&hop.on, &next.off].map(|end| end.is_true(board, words));
                comparisons.push(format!("In the first case {first}, and in the second {second}."));
            }
        }
        let first = self.ends().0;
        let sentence = format!(
            "Either {} or not, and each case settles a whole loop of {} links. In both, {}",
            first.is_true(board, words),
            2 * self.hops.len(),
            facts.join(", and ")
        );
        let mut forth = Vec::from_iter(self.statements());
        let back = self.hops.iter().rev();
        let back =
            back.flat_map(|hop| [Statement::Off(&hop.on), Statement::On(&hop.off, Some(hop.kind))]);
        let back = Vec::from_iter([Statement::On(first, None)].into_iter().chain(back));
        let reason = spell_out(board, words, Reason::new(sentence), &forth);
        let reason = spell_out(board, words, reason, &back[..back.len() - 2]);
        let reason = comparisons.into_iter().fold(reason, |reason, line| reason.remark(0, line));
        forth.push(Statement::Off(first));
        draw(board, reason, &forth)
    }

    /// The loop from `target` to its opposite. It is the chain's own end, or excludes both ends.
    pub fn as_discontinuous(&self, board: &Board<W>, words: &Words, target: Candidate) -> Reason {
        let node = Node::new(board, target.digit, Cells::of(target.cell));
        let target = Some(&node).filter(|node| node.excludes(self.ends().0));
        let assumed = target.map(|node| Statement::On(node, None));
        let statements = assumed.into_iter().chain(self.statements());
        describe(
            board,
            words,
            statements.chain(target.map(Statement::Off)),
            "That is a contradiction",
        )
    }

    pub fn as_remote_pair(&self, board: &Board<W>, words: &Words) -> Reason {
        let cells = words.all(self.hops.iter().filter_map(|hop| hop.off.cell));
        let pair = words.digits(self.hops[0].digits());
        let sentence = format!(
            "Along {cells}, each cell has only {pair} and sees the next; the digits alternate, \
             and the two ends hold one each"
        );
        draw(board, Reason::new(sentence), &Vec::from_iter(self.statements()))
    }
}

impl<const W: usize> Statement<'_, W> {
    fn node(&self) -> &Node<W> {
        let (Self::Off(node) | Self::On(node, _)) = self;
        node
    }

    fn text(&self, board: &Board<W>, words: &Words) -> String {
        let Self::On(node, kind) = self else { return self.node().is_false(board, words) };
        let text = node.is_true(board, words);
        match *kind {
            None | Some(LinkKind::Cell) => text,
            Some(LinkKind::House(house)) => format!("{text} (nowhere else in {house})"),
            Some(LinkKind::Als(number)) => {
                let set = AlsList::of(board).all[usize::from(number)];
                let cells = words.all(board.cells(set.cells));
                format!("{text} ({cells} need all but one of {})", words.digits(set.digits))
            }
        }
    }
}

/// Walks from the first statement to the last, and adds `conclusion`.
fn describe<'c, const W: usize>(
    board: &Board<W>,
    words: &Words,
    statements: impl Iterator<Item = Statement<'c, W>>,
    conclusion: &str,
) -> Reason {
    let statements = Vec::from_iter(statements);
    let (start, links) = (statements[0].text(board, words), statements.len() - 1);
    let has_group = statements.iter().any(|statement| statement.node().cell.is_none());
    let reason = if statements.len() <= MOST_IN_A_SENTENCE && !has_group {
        let inferences = Vec::from_iter(link_pairs(board, words, &statements)).join("; then ");
        Reason::new(format!("If {start}, then {inferences}. {conclusion}"))
    } else {
        let end = match statements[links] {
            Statement::On(node, _) => node.is_true(board, words),
            Statement::Off(node) => node.is_false(board, words),
        };
        let sentence =
            format!("If {start}, a chain of {links} links shows that {end}. {conclusion}");
        spell_out(board, words, Reason::new(sentence), &statements)
    };
    draw(board, reason, &statements)
}

/// Adds the chain to the argument, a line to each strong link and what that strikes.
fn spell_out<const W: usize>(
    board: &Board<W>,
    words: &Words,
    mut reason: Reason,
    statements: &[Statement<'_, W>],
) -> Reason {
    reason = reason.remark(0, format!("Suppose {}.", statements[0].text(board, words)));
    for (place, statement) in statements.iter().enumerate() {
        let &Statement::On(node, kind) = statement else { continue };
        let (fact, digit) = (node.is_true(board, words), words.digit(node.digit));
        let places = words.any(board.cells(node.cells));
        let forced = kind.map(|kind| match kind {
            LinkKind::Cell => format!("Then {places} can only be {digit}."),
            LinkKind::House(house) => format!("Then the {digit} of {house} must go in {places}."),
            LinkKind::Als(number) => {
                let set = AlsList::of(board).all[usize::from(number)];
                let (cells, digits) = (words.all(board.cells(set.cells)), words.digits(set.digits));
                format!("Then {fact}, as {cells} need all but one of {digits}.")
            }
        });
        let next = statements.get(place + 1).map(Statement::node);
        let struck = next.and_then(|next| words.eliminations(next.candidates(board)));
        let subject = if node.cell.is_some() { "That" } else { "Whichever it is, that" };
        let struck = struck.map(|struck| format!("{subject} strikes {struck}."));
        reason = reason.remark(1, Vec::from_iter(forced.into_iter().chain(struck)).join(" "));
    }
    reason
}

/// The statements after the first, two at a time: "r1c1 is 5, so r1c2 is not 5".
fn link_pairs<const W: usize>(
    board: &Board<W>,
    words: &Words,
    statements: &[Statement<'_, W>],
) -> impl Iterator<Item = String> {
    statements[1..].chunks(2).map(|pair| {
        Vec::from_iter(pair.iter().map(|statement| statement.text(board, words))).join(", so ")
    })
}

fn draw<const W: usize>(
    board: &Board<W>,
    mut reason: Reason,
    statements: &[Statement<'_, W>],
) -> Reason {
    let key = |statement: &Statement<'_, W>| (statement.node().digit, statement.node().cells);
    for (place, statement) in statements.iter().enumerate() {
        let candidates = || statement.node().candidates(board);
        let (role, strength) = match statement {
            Statement::On(..) => (Role::On, Strength::Strong),
            Statement::Off(_) => (Role::Off, Strength::Weak),
        };
        // A loop's first node keeps the mark of the assumption.
        if place == 0 || key(statement) != key(&statements[0]) {
            reason = reason.mark(role, candidates());
        }
        if let Some(before) = statements[..place].last() {
            reason = reason.link(strength, before.node().candidates(board), candidates());
        }
        if let Statement::On(_, Some(LinkKind::Als(number))) = *statement {
            reason = reason.cells(board.cells(AlsList::of(board).all[usize::from(number)].cells));
        }
    }
    reason
}
