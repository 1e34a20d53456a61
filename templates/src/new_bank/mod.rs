//! Makes a bank: fresh boards, of which those are kept that many transforms leave in their
//! backtrack range.

mod rated;

use std::iter;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Layout, Shape, Variant};
use csp_strategies::Difficulty;

use crate::board::clue_count;
use crate::calibration::{has_backtracks_of, max_clues};
use crate::{Bank, MinutesRange, Request, Seen, Source, Symmetry, Template, Transform};

/// A template must keep its backtrack range under this many of [`SAMPLE`] random transforms.
const KEPT: usize = 10;
const SAMPLE: usize = 32;

/// How many boards are tried for each template wanted, before a section is left short.
const BOARDS_PER_TEMPLATE: usize = 50;

impl Bank {
    /// The layouts of the [embedded](Self::embedded) bank.
    pub fn usual_layouts() -> impl Iterator<Item = &'static Layout> {
        let classic = (2..=5).map(|size| (size, Variant::Classic));
        let diagonal = (3..=4).map(|size| (size, Variant::Diagonal));
        classic.chain(diagonal).map(|(size, variant)| {
            Layout::of(Shape::new(size, size).expect("these boxes exist"), variant)
        })
    }

    /// A new bank for `layouts`, made on the current rayon pool. `found` is told each template.
    ///
    /// Each difficulty that exists, but for hard at 6x6, gets up to 150 inequivalent templates at
    /// 9x9, and fewer at other sizes. Up to a fifth of them are [`Symmetry::Rotational`]. A
    /// layout's templates depend on `seed` alone.
    pub fn build(
        seed: u64,
        layouts: impl IntoIterator<Item = &'static Layout>,
        mut found: impl FnMut(&Template),
    ) -> Self {
        let mut templates = Vec::new();
        for layout in layouts {
            let fifth = match layout.shape().side() {
                9 => 30,
                ..=16 => 6,
                _ => 3,
            };
            let (mut seen, mut seeds) = (Seen::new(), Random::new(seed, 0));
            // Almost no random transform leaves a hard 6x6 in its backtrack range.
            let hardest =
                if layout.shape().side() > 6 { Difficulty::Hard } else { Difficulty::Medium };
            for difficulty in Difficulty::ALL.into_iter().filter(|&it| it <= hardest) {
                for (symmetry, count) in
                    [(Symmetry::None, 4 * fifth), (Symmetry::Rotational, fifth)]
                {
                    let seed = seeds.below(1 << 31) as u64;
                    let stable = stable(layout, difficulty, symmetry, seed, count);
                    let new = stable.filter(|template| seen.insert(template.puzzle()));
                    let before = templates.len();
                    templates.extend(new.take(count).inspect(&mut found));
                    // It takes a long search to find that a size has none, so one is enough.
                    if templates.len() == before {
                        break;
                    }
                }
            }
        }
        Self::of(templates)
    }
}

/// Fresh boards that keep their backtrack range well: enough for `count`, unless such boards are
/// rare.
fn stable(
    layout: &'static Layout,
    difficulty: Difficulty,
    symmetry: Symmetry,
    seed: u64,
    count: usize,
) -> impl Iterator<Item = Template> {
    // No transform takes an easy board out of its backtrack range, and a 4x4 has few boards to
    // offer.
    let tried = if difficulty == Difficulty::Easy { count } else { count * BOARDS_PER_TEMPLATE };
    let request = Request::new().layout(layout).difficulty(difficulty).symmetry(symmetry);
    // A bank serves every request, so its templates are not chosen by grade.
    let request = request.minutes(MinutesRange::ANY);
    let boards = request.source(Source::Fresh).seed(seed).generate(tried).into_iter().flatten();
    let mut random = Random::new(seed, u64::MAX);
    boards
        .map_while(Result::ok)
        .take_while(move |board| board.difficulty() == difficulty)
        .map(move |board| Template::new(board.puzzle, board.solution, difficulty))
        .filter_map(move |template| stabilised(template, symmetry, &mut random))
}

/// `template`, if it keeps its backtrack range well. The backtrack count is often high in a large
/// medium board that was dug to the limit, so such a board gets clues back, as long as it stays
/// medium.
fn stabilised(mut template: Template, symmetry: Symmetry, random: &mut Random) -> Option<Template> {
    let (layout, difficulty) = (&template.puzzle().layout().clone(), template.difficulty());
    let mut spare = Vec::new();
    if difficulty == Difficulty::Medium && layout.shape().side() > 9 {
        spare = random.shuffled(symmetry.orbits(layout));
        spare.retain(|orbit| template.puzzle().get(orbit[0]).is_none());
    }
    while !is_stable(&template, symmetry, random) {
        let solution = template.solution();
        let mut fuller = iter::from_fn(|| spare.pop()).map(|orbit| {
            let mut puzzle = template.puzzle().clone();
            orbit.into_iter().for_each(|cell| puzzle.set(cell, solution.get(cell)));
            puzzle
        });
        let puzzle = fuller.find(|puzzle| Difficulty::of(puzzle) == difficulty)?;
        if clue_count(&puzzle) > max_clues(layout.shape()) {
            return None;
        }
        template = Template::new(puzzle, solution.clone(), difficulty);
    }
    Some(template)
}

fn is_stable(template: &Template, symmetry: Symmetry, random: &mut Random) -> bool {
    let puzzle = template.puzzle();
    let kept = (0..SAMPLE).filter(|_| {
        let transform = Transform::random_keeping(puzzle.layout(), symmetry, random);
        has_backtracks_of(&transform.apply(puzzle), template.difficulty())
    });
    kept.take(KEPT).count() == KEPT
}
