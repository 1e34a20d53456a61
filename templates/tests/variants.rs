//! Generated variants are unique, of their difficulty, in need of their rules, and tidy.

use std::collections::HashSet;

use csp_puzzles::sudoku::rules::{Kind, Rules, kinds};
use csp_puzzles::sudoku::{Cell, Grid, Layout, Shape, Solver, Status, Variant};
use csp_strategies::Difficulty;
use csp_templates::Genre::{self, *};
use csp_templates::{Board, Impossible, Request};

fn request(side: usize, genres: &[Genre]) -> Request {
    let layout = Layout::of(Shape::with_side(side).unwrap(), Variant::Classic);
    Request::new().layout(layout).genres(genres.iter().copied())
}

fn boards(request: &Request, count: usize) -> Vec<Board> {
    request.generate(count).unwrap().map(Result::unwrap).collect()
}

fn is_connected(shape: Shape, cells: &[Cell]) -> bool {
    let mut reached = vec![cells[0]];
    let touches = |cell, reached: &[Cell]| shape.neighbours(cell).any(|it| reached.contains(&it));
    while let Some(&next) = cells.iter().find(|&it| !reached.contains(it) && touches(*it, &reached))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

fn without(puzzle: &Grid, genre: Genre) -> Grid {
    let own = puzzle.layout().rules();
    let dropped: &[&Kind] = match genre {
        Killer => &[&kinds::KILLER_CAGE],
        Windoku => &[&kinds::EXTRA_REGION],
        AntiKnight => &[&kinds::ANTI_KNIGHT],
        Thermo => &[&kinds::THERMOMETER],
        Arrow => &[&kinds::ARROW],
        Kropki => {
            &[&kinds::WHITE_DOT, &kinds::BLACK_DOT, &kinds::NON_CONSECUTIVE, &kinds::NEGATIVE_RATIO]
        }
        _ => &[],
    };
    let region = |cell| own.region_of(cell).filter(|_| genre != Jigsaw);
    let mut rules = Rules::irregular(own.shape(), region);
    let kept = own.clues().iter().filter(|clue| !dropped.contains(&clue.kind()));
    kept.for_each(|clue| rules.add(clue.clone()).unwrap());
    Grid::from_values(&Layout::new(rules), puzzle.values()).unwrap()
}

fn check(board: &Board, genres: &[Genre], difficulty: Difficulty) {
    let (puzzle, rules) = (board.puzzle(), board.puzzle().layout().rules());
    assert_eq!(Solver::new().solve(puzzle).solutions(), [board.solution().clone()], "{puzzle:?}");
    assert_eq!([Difficulty::of(puzzle), board.difficulty()], [difficulty; 2], "{puzzle:?}");
    for &genre in genres {
        let status = Solver::new().solve(&without(puzzle, genre)).status();
        assert_eq!(status, Status::Multiple, "{genre}: {puzzle:?}");
    }
    assert_eq!(rules.shape().has_boxes(), !genres.contains(&Jigsaw));
    assert!(rules.regions().iter().all(|region| is_connected(rules.shape(), region)));
    for cage in rules.clues_of(&kinds::KILLER_CAGE) {
        assert!((2..=5).contains(&cage.cells().len()) && is_connected(rules.shape(), cage.cells()));
    }
    let drawn = [&kinds::KILLER_CAGE, &kinds::THERMOMETER, &kinds::ARROW];
    let clues = drawn.into_iter().flat_map(|kind| rules.clues_of(kind));
    let cells = Vec::from_iter(clues.flat_map(|clue| clue.cells().iter().chain(clue.others())));
    assert_eq!(HashSet::<_>::from_iter(&cells).len(), cells.len(), "{puzzle:?}");
    if genres == [Killer] && difficulty != Difficulty::Hard {
        assert_eq!((board.clues(), cells.len()), (0, rules.shape().cell_count()));
    }
}

#[test]
fn every_genre_comes_at_every_difficulty() {
    for (genre, difficulty) in
        Genre::ALL.into_iter().flat_map(|it| Difficulty::ALL.map(|d| (it, d)))
    {
        let side = if difficulty == Difficulty::Easy || genre == AntiKnight { 9 } else { 6 };
        check(&boards(&request(side, &[genre]).difficulty(difficulty), 1)[0], &[genre], difficulty);
    }
}

#[test]
fn a_pair_needs_both_its_rules() {
    for pair in [[Killer, Jigsaw], [Thermo, AntiKnight], [Arrow, Thermo], [Kropki, Killer]] {
        let board = &boards(&request(6, &pair).difficulty(Difficulty::Medium), 1)[0];
        check(board, &pair, Difficulty::Medium);
    }
}

#[test]
fn a_seed_fixes_the_boards_at_any_thread_count() {
    let run = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| boards(&request(6, &[Killer]).seed(5), 4))
    };
    assert_eq!(run(1), run(3));
    assert_eq!(HashSet::<Grid>::from_iter(run(1).iter().map(|it| it.puzzle().clone())).len(), 4);
}

#[test]
fn what_does_not_suit_a_variant_is_refused() {
    let refusal = |request: Request| request.generate(1).unwrap_err();
    assert!(matches!(refusal(request(16, &[Killer])), Impossible::VariantSize(_)));
    assert!(matches!(refusal(request(9, &[Killer]).clues(20)), Impossible::NotForVariants(_)));
    assert_eq!(refusal(request(9, &[Jigsaw, Windoku])), Impossible::VariantMix);
    assert_eq!(refusal(request(9, &[Killer, Arrow, Thermo])), Impossible::VariantMix);
    let needs_cages =
        Request::new().needs("cage_combinations".parse::<csp_strategies::Ladder>().unwrap());
    assert_eq!(refusal(needs_cages), Impossible::NoClues);
}
