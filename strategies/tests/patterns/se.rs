//! The Sudoku Explainer scale, and the chains that it measures.

use std::collections::BTreeSet;
use std::time::Duration;

use csp_puzzles::sudoku::Position;
use csp_strategies::{Deduction, Detail, Explainer, Ladder, Rater, Se, Strategy, WhenStuck};

use crate::reader;
use crate::samples::{layouts, puzzle, read, stuck};

/// Arto Inkala's AI Escargot, and JPF's Easter Monster.
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
const MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

fn rated() -> impl Iterator<Item = (Position, Se)> {
    let lines = include_str!("rated.txt").lines().filter(|line| !line.starts_with('#'));
    lines
        .map(|line| line.split_once(' ').unwrap())
        .map(|(grid, se)| (read(grid), se.parse().unwrap()))
}

/// Each step, with the position that it starts from.
fn steps(
    explainer: &Explainer,
    position: &Position,
) -> impl Iterator<Item = (Position, Deduction)> {
    let mut steps = explainer.steps(position).unwrap();
    std::iter::from_fn(move || Some((steps.position().clone(), steps.next()?.unwrap())))
}

#[test]
fn ratings_are_those_of_sukaku_explainer() {
    for (position, expected) in rated() {
        let rating = Rater::new().se(&position).unwrap();
        assert_eq!((rating.se, rating.is_lower_bound), (expected, false), "{:?}", position.grid());
    }
}

#[test]
fn the_rating_is_that_of_the_hardest_step() {
    let explainer = Explainer::new().ladder(Ladder::se()).detail(Detail::Bare);
    let random =
        layouts().into_iter().flat_map(|layout| (0..20).map(move |seed| puzzle(layout, seed)));
    for position in random.map(|grid| Position::new(&grid)).chain(rated().map(|rated| rated.0)) {
        let hardest = steps(&explainer, &position).map(|(_, step)| step.se().unwrap()).max();
        assert_eq!(Some(Rater::new().se(&position).unwrap().se), hardest, "{:?}", position.grid());
    }
}

/// Searches skip what has not changed since they last found nothing. A hint starts afresh.
#[test]
fn each_step_is_the_hint_of_its_position() {
    let explainer = Explainer::new().ladder(Ladder::se());
    let mut met = BTreeSet::new();
    for (start, _) in rated() {
        for (position, step) in
            steps(&explainer, &start).filter(|(_, step)| step.se() > "1.5".parse().ok())
        {
            let hint = explainer.hint(&position).unwrap().unwrap();
            assert_eq!((hint.sentence(), hint.se()), (step.sentence(), step.se()));
            if step.strategy().groups().any(|group| group == "measured_chains") {
                reader::check(&position, &step);
            }
            met.insert(step.strategy().name().to_owned());
        }
    }
    let unmet = Ladder::se().into_iter().filter(|rung| !met.contains(rung.name()));
    let unmet: Vec<Strategy> =
        unmet.filter(|rung| (17..90).contains(&rung.se().unwrap().tenths())).collect();
    // These are too rare on this ladder to be among the samples.
    assert_eq!(format!("{unmet:?}"), "[direct_claiming, jellyfish_row, aligned_pair_exclusion]");
}

#[test]
fn a_ceiling_gives_the_rating_or_a_true_bound_that_reaches_it() {
    for (position, exact) in rated().step_by(3) {
        for ceiling in [15, 26, 45, 65, 66, 75, 90].map(Se::from_tenths) {
            let rating = Rater::new().se_up_to(&position, ceiling).unwrap();
            match rating.is_lower_bound {
                true => assert!((ceiling..=exact).contains(&rating.se), "{rating:?} for {exact}"),
                false => assert_eq!(rating.se, exact),
            }
        }
    }
}

#[test]
fn out_of_time_the_rating_is_a_lower_bound() {
    let rating = Rater::new().time_limit(Duration::from_millis(200)).se(&read(MONSTER)).unwrap();
    assert!(rating.is_lower_bound && (10..=116).contains(&rating.se.tenths()), "{rating:?}");
}

#[test]
fn every_se_chain_can_be_checked_by_a_reader() {
    let mut met = BTreeSet::new();
    for sample in layouts().into_iter().flat_map(|layout| stuck(layout, 4)) {
        for hint in sample.hints("measured_chains").iter().step_by(3) {
            assert_eq!(reader::check(&sample.position, hint), 1);
            met.insert(hint.strategy().name().to_owned());
        }
    }
    assert_eq!(met.len(), 5, "{met:?}");
}

#[test]
fn nested_chains_can_be_checked_by_a_reader() {
    let flat = Explainer::new().ladder("basics, dynamic_chains_plus".parse().unwrap());
    let mut steps = flat.when_stuck(WhenStuck::Stop).steps(&read(ESCARGOT)).unwrap();
    steps.by_ref().for_each(drop);
    for name in ["nested_chains_1", "nested_chains_2", "nested_chains_3"] {
        let hints = Explainer::new().ladder(name.parse().unwrap());
        let hint = hints.hint(steps.position()).unwrap().unwrap();
        assert_eq!(reader::check(steps.position(), &hint), 2, "{name}");
    }
}

#[test]
fn a_list_of_all_hints_has_a_nested_one_if_it_has_no_other() {
    let sample = stuck(layouts()[0], 1).remove(0);
    assert_eq!(sample.hints("nested").len(), 1);
    assert_eq!(sample.hints("nested, dynamic_chains").len(), sample.hints("dynamic_chains").len());
}

#[test]
fn the_hardest_puzzles_need_no_guess() {
    let mut nested = 0;
    for (position, step) in [ESCARGOT, MONSTER]
        .into_iter()
        .flat_map(|grid| Vec::from_iter(steps(&Explainer::new(), &read(grid))))
    {
        assert_ne!(*step.strategy(), Strategy::GUESS);
        if step.strategy().name() == "nested_forcing_net" {
            assert_eq!(reader::check(&position, &step), 2);
            nested += 1;
        }
    }
    assert!(nested > 0);
}

#[test]
fn a_rating_reads_as_it_is_written() {
    for tenths in 0..=u8::MAX {
        assert_eq!(Se::from_tenths(tenths).to_string().parse(), Ok(Se::from_tenths(tenths)));
    }
    assert_eq!("7".parse::<Se>().map(|se| (f64::from(se), se.level())), Ok((7.0, 7)));
    assert_eq!("11.9".parse::<Se>().map(Se::level), Ok(9));
    for bad in ["", ".", ".5", "7.", "7.25", "+7", "-1", "7.x", "25.6", "1e1"] {
        assert!(bad.parse::<Se>().is_err(), "{bad}");
    }
}
