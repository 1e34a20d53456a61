//! The intersections, pairs and X-wings that appear under an assumption.
//!
//! All are one thing: `n` choices, the bases, whose options all lie in `n` others, the covers.
//! The bases then use up the covers.

use super::proof::{Basis, Lemma};
use super::web::{ANTI, BOX, CELL, COLUMN, Choice, Ground, Id, MAIN, NOWHERE, ROW, Web};

pub(super) struct Pattern {
    /// An intersection names its one base twice, and its one cover.
    pub bases: [Choice; 2],
    pub covers: [Choice; 2],
    pub struck: Vec<Id>,
}

/// The kinds of base and cover: intersections, hidden pairs, naked pairs and X-wings.
#[rustfmt::skip]
const FAMILIES: [&[(usize, usize)]; 4] = [
    &[(BOX, COLUMN), (BOX, ROW), (COLUMN, BOX), (ROW, BOX), (BOX, MAIN), (BOX, ANTI), (MAIN, BOX), (ANTI, BOX)],
    &[(BOX, CELL), (COLUMN, CELL), (ROW, CELL), (MAIN, CELL), (ANTI, CELL)],
    &[(CELL, BOX), (CELL, COLUMN), (CELL, ROW), (CELL, MAIN), (CELL, ANTI)],
    &[(COLUMN, ROW), (ROW, COLUMN)],
];

/// Every pattern that strikes something and `is_wanted`, of the first family that has one.
pub(super) fn find(web: &Web, ground: &Ground, is_wanted: impl Fn(&Lemma) -> bool) -> Vec<Lemma> {
    let open: Vec<Id> = web.open(ground).collect();
    let mut lemmas = Vec::new();
    for (family, kinds) in FAMILIES.iter().enumerate() {
        for &(base, cover) in kinds.iter().filter(|kinds| kinds.0.max(kinds.1) < web.kinds()) {
            let shape = Shape { web, ground, base, cover };
            if family == 0 {
                let start = lemmas.len();
                lemmas.extend(open.iter().filter_map(|&id| shape.intersection(id)));
                lemmas[start..].sort_by_key(|lemma| {
                    lemma.struck(web).next().map(|struck| web.candidate(struck).digit)
                });
            } else {
                lemmas.extend(open.iter().filter_map(|&id| shape.pair(id)));
            }
        }
        lemmas.retain(&is_wanted);
        if !lemmas.is_empty() {
            break;
        }
    }
    lemmas
}

/// Looks for patterns with bases of one kind and covers of another, each from its first candidate.
struct Shape<'s> {
    web: &'s Web,
    ground: &'s Ground,
    base: usize,
    cover: usize,
}

impl Shape<'_> {
    #[inline]
    fn intersection(&self, id: Id) -> Option<Lemma> {
        let Self { web, ground, .. } = *self;
        let (base, cover) = (web.home(id, self.base), web.home(id, self.cover));
        let is_found = cover != NOWHERE
            && (2..ground.count(cover)).contains(&ground.count(base))
            && web.options_in(ground, base).all(|o| o >= id && web.home(o, self.cover) == cover);
        is_found.then(|| self.lemma([base; 2], [cover; 2]))
    }

    #[inline]
    fn pair(&self, id: Id) -> Option<Lemma> {
        let Self { web, ground, .. } = *self;
        let base = web.home(id, self.base);
        let partner = ground.partner(base, id).filter(|&partner| partner > id)?;
        let covers = [id, partner].map(|end| web.home(end, self.cover));
        let [first, second] = covers.map(|cover| ground.count(cover));
        if covers[0] == covers[1] || covers.contains(&NOWHERE) || first + second <= 4 {
            return None;
        }
        let twin = web.options_in(ground, covers[0]).find_map(|other| {
            let twin = web.home(other, self.base);
            let far = ground.partner(twin, other).filter(|_| twin > base)?;
            (web.home(far, self.cover) == covers[1]).then_some(twin)
        })?;
        Some(self.lemma([base, twin], covers))
    }

    fn lemma(&self, bases: [Choice; 2], covers: [Choice; 2]) -> Lemma {
        let web = self.web;
        let outside = |choices: [Choice; 2], kind, others: [Choice; 2]| {
            let distinct = choices.into_iter().take(1 + usize::from(choices[0] != choices[1]));
            let options = distinct.flat_map(|choice| web.options(choice)).copied();
            options.filter(move |&id| !others.contains(&web.home(id, kind)))
        };
        let struck = outside(covers, self.base, bases).filter(|&id| self.ground.has(id)).collect();
        let needs = outside(bases, self.cover, covers).collect();
        Lemma { basis: Basis::Pattern(Pattern { bases, covers, struck }), needs }
    }
}
