//! Makes the bank that serves levels and ranges of ratings.

use std::collections::HashMap;

use csp_strategies::Se;

use crate::{Bank, Request, SeRange, Seen, Source, Symmetry, Template};

/// For each symmetry: how many random puzzles are rated, how many of each rating are kept, and how
/// many of level 9 are then searched for, as chance gives too few.
const PLAN: [(Symmetry, usize, usize, usize); 2] =
    [(Symmetry::None, 20_000, 12, 100), (Symmetry::Rotational, 6_000, 3, 20)];

impl Bank {
    /// A new bank of classic 9x9 templates, with some of each Sudoku Explainer rating that a long
    /// run meets, and over a hundred of level 9. It is made on the current rayon pool, and depends
    /// on `seed` alone. `found` is told each template.
    pub fn build_rated(seed: u64, mut found: impl FnMut(&Template)) -> Self {
        let (any, nine) = (SeRange::at_least(Se::default()), SeRange::level(9));
        let (mut templates, mut seen) = (Vec::new(), Seen::new());
        for (symmetry, surveyed, each, hardest) in PLAN {
            let request = Request::new().source(Source::Fresh).symmetry(symmetry).seed(seed);
            let nine = nine.expect("9 is a level");
            for (range, count, each) in [(any, surveyed, each), (nine, hardest, hardest)] {
                let mut kept = HashMap::<Se, usize>::new();
                let boards = request.clone().se(range).generate(count).into_iter().flatten();
                for board in boards.map_while(Result::ok) {
                    let (se, difficulty) =
                        (board.se().expect("it was rated").se, board.difficulty());
                    let kept = kept.entry(se).or_default();
                    if *kept < each && seen.insert(board.puzzle()) {
                        *kept += 1;
                        let template = Template::new(board.puzzle, board.solution, difficulty);
                        found(&template);
                        templates.push(template.with_se(Some(se)));
                    }
                }
            }
        }
        templates.sort_by_key(|template| (template.difficulty(), template.se()));
        Self::of(templates)
    }
}
