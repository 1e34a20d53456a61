//! Forcing chains and nets: their links replayed, and their reach against plain closures.

use std::collections::BTreeSet;

use csp_puzzles::sudoku::{Candidate, Position};
use csp_strategies::{Deduction, Explainer, Role, Strategy, Strength};

use crate::reader;
use crate::samples::{Sample, layouts, puzzle, stuck};

/// A candidate, and whether it is true.
type Literal = (Candidate, bool);

/// The sets of candidates of which exactly one is true.
fn choices(position: &Position) -> Vec<Vec<Candidate>> {
    let layout = position.layout();
    let digits = || layout.shape().digits().iter();
    let cells =
        layout.cells().iter().map(|&cell| digits().map(|d| Candidate::new(cell, d)).collect());
    let places = layout.houses().flat_map(|(_, cells)| {
        digits().map(|digit| cells.iter().map(|&cell| Candidate { cell, digit }).collect())
    });
    let mut all: Vec<Vec<Candidate>> = cells.chain(places).collect();
    all.iter_mut().for_each(|choice| choice.retain(|&option| position.has(option)));
    all.retain(|choice| !choice.is_empty());
    all
}

/// All that `start` implies, where only choices of at most `widest` options can force their last.
fn closure(choices: &[Vec<Candidate>], start: Literal, widest: usize) -> BTreeSet<Literal> {
    let (mut known, mut queue) = (BTreeSet::from([start]), vec![start]);
    while let Some((candidate, is_on)) = queue.pop() {
        for choice in choices.iter().filter(|choice| choice.contains(&candidate)) {
            for &other in choice.iter().filter(|&&other| other != candidate) {
                let is_last = || {
                    choice.len() <= widest
                        && choice.iter().all(|&c| c == other || known.contains(&(c, false)))
                };
                if (is_on || is_last()) && known.insert((other, !is_on)) {
                    queue.push((other, !is_on));
                }
            }
        }
    }
    known
}

fn literals(choices: &[Vec<Candidate>]) -> BTreeSet<Literal> {
    choices.iter().flatten().flat_map(|&c| [(c, true), (c, false)]).collect()
}

fn has_emptied(choices: &[Vec<Candidate>], known: &BTreeSet<Literal>) -> bool {
    choices.iter().any(|choice| choice.iter().all(|&option| known.contains(&(option, false))))
}

fn refutable(choices: &[Vec<Candidate>], widest: usize) -> BTreeSet<Literal> {
    let fails =
        |&(c, is_on): &Literal| has_emptied(choices, &closure(choices, (c, !is_on), widest));
    literals(choices).into_iter().filter(fails).collect()
}

fn conclusion(hint: &Deduction) -> Literal {
    hint.placement().map_or_else(|| (hint.eliminations()[0], false), |placed| (placed, true))
}

fn conclusions(sample: &Sample, strategy: &str) -> BTreeSet<Literal> {
    sample.hints(strategy).iter().map(conclusion).collect()
}

fn samples(count: usize) -> impl Iterator<Item = Sample> {
    layouts().into_iter().flat_map(move |layout| stuck(layout, count))
}

#[test]
fn contradictions_are_those_of_the_plain_closure() {
    let mut past_singles = 0;
    for sample in samples(4) {
        let choices = choices(&sample.position);
        assert_eq!(conclusions(&sample, "1301"), refutable(&choices, 2));
        let (by_nets, by_singles) = (conclusions(&sample, "1303"), refutable(&choices, usize::MAX));
        assert!(by_nets.is_superset(&by_singles));
        past_singles += by_nets.len() - by_singles.len();
    }
    assert!(past_singles > 0);
}

#[test]
fn chain_verities_are_those_of_the_plain_closure() {
    for sample in samples(4) {
        let choices = choices(&sample.position);
        let on_or_off = choices.iter().flatten().map(|&c| vec![(c, true), (c, false)]);
        let options = choices.iter().map(|choice| choice.iter().map(|&c| (c, true)).collect());
        let mut expected = BTreeSet::new();
        for cases in BTreeSet::<Vec<Literal>>::from_iter(on_or_off.chain(options)) {
            let implied = cases.iter().map(|&case| &closure(&choices, case, 2) - &[case].into());
            expected.extend(implied.reduce(|common, more| &common & &more).unwrap());
        }
        assert!(!expected.is_empty());
        assert_eq!(conclusions(&sample, "1302"), expected);
    }
}

/// What the links of `hint` give from `assumption`, in their order.
fn replay(hint: &Deduction, assumption: Literal) -> BTreeSet<Literal> {
    let (mut known, mut groups) = (BTreeSet::from([assumption]), Vec::new());
    for link in &hint.pattern().unwrap().links {
        let all_are = |value| link.from.iter().all(|&c| known.contains(&(c, value)));
        match (link.strength, &link.to[..]) {
            (Strength::Strong, &[only]) if all_are(false) => _ = known.insert((only, true)),
            (Strength::Strong, group) if all_are(false) => groups.push(group),
            (Strength::Weak, &[struck]) if all_are(true) || groups.contains(&&link.from[..]) => {
                known.insert((struck, false));
            }
            _ => {}
        }
    }
    known
}

#[test]
fn the_links_prove_the_conclusion() {
    let mut met = BTreeSet::new();
    // A pattern that is on the board already needs no link to lead to it.
    for sample in samples(8).filter(|sample| sample.hints("basics").is_empty()) {
        let choices = choices(&sample.position);
        let is_true = |c: &Candidate| sample.solution.get(c.cell) == Some(c.digit);
        let clash =
            |a, b| a != b && choices.iter().any(|choice| choice.contains(a) && choice.contains(b));
        let hints = sample.hints("forcing");
        for hint in hints.iter().step_by(3) {
            let (name, pattern) = (hint.strategy().name(), hint.pattern().unwrap());
            met.insert(name.to_owned());
            for link in &pattern.links {
                assert!(
                    !name.contains("chain") || link.from.len() + link.to.len() == 2,
                    "{hint:?}"
                );
                let holds = match link.strength {
                    Strength::Strong => link.from.iter().chain(&link.to).any(is_true),
                    Strength::Weak => link.from.iter().all(|from| clash(from, &link.to[0])),
                };
                assert!(holds, "{link:?} in {hint:?}");
            }

            let (candidate, is_on) = conclusion(hint);
            let supposed = hint.argument().iter().filter(|remark| remark.depth == 0);
            let words = |&(c, is_on): &Literal| {
                format!("Suppose {} is {}{}.", c.cell, if is_on { "" } else { "not " }, c.digit)
            };
            let marked = pattern.candidates.iter().map(|&(c, role)| (c, role == Role::On));
            let cases: Vec<Literal> = supposed
                .map(|remark| marked.clone().find(|literal| words(literal) == remark.text).unwrap())
                .collect();
            if name.ends_with("contradiction") {
                assert_eq!(cases, [(candidate, !is_on)]);
                assert!(has_emptied(&choices, &replay(hint, cases[0])), "{hint:?}");
            } else {
                let options: Vec<Candidate> = cases.iter().map(|case| case.0).collect();
                let is_whole = cases == [(options[0], false), (options[0], true)]
                    || choices.contains(&options);
                let proves = |&case: &Literal| replay(hint, case).contains(&(candidate, is_on));
                assert!(is_whole && cases.iter().all(proves), "{hint:?}");
            }
        }
    }
    assert_eq!(met.len(), 4, "{met:?}");
}

#[test]
fn each_line_of_an_argument_follows() {
    for sample in samples(3) {
        for hint in sample.hints("forcing").iter().step_by(3) {
            assert!(hint.argument()[0].text.starts_with("Suppose"), "{hint:?}");
            assert_eq!(reader::check(&sample.position, hint), 1);
        }
    }
}

#[test]
fn singles_and_forcing_finish_random_puzzles() {
    let explainer = Explainer::new().ladder("singles, forcing".parse().unwrap());
    for layout in layouts() {
        for seed in 0..20 {
            let mut steps = explainer.steps(&Position::new(&puzzle(layout, seed))).unwrap();
            assert!(steps.all(|step| *step.unwrap().strategy() != Strategy::GUESS));
        }
    }
}
