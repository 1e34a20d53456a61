//! Optional tasks, rectangles and bins, beside their plain definitions.

use rand::Rng;

use super::problem::Problem;
use super::scheduling::{Arg, Draft, assert_refuted_without_search, assert_sound};
use crate::{
    Expr, Interval, Method, Model, Options, Ordering, ValueOrder, bin_loads, bin_packing,
    cumulative_of, no_overlap, no_overlap_2d,
};

/// These constraints have many solutions and many parts, which makes their audit slow.
fn small_draft(seed: u64) -> Draft {
    let mut draft = Draft::new(seed);
    draft.room = 600;
    draft
}

/// For each task, a number that is positive where it is present.
fn presences(draft: &mut Draft, count: usize) -> Vec<Arg> {
    let presence = |_| if draft.rng.random() { draft.arg(0, 1, 3) } else { (None, 1) };
    (0..count).map(presence).collect()
}

/// Those with a constant among `presences` are not optional, if they are present.
fn intervals(starts: &[Expr], durations: &[Expr], presences: &[Expr]) -> Vec<Interval> {
    let interval = |task: usize| {
        let interval = Interval::new(&starts[task], &durations[task]);
        match presences[task].tree.as_constant() {
            Some(1..) => interval,
            _ if task.is_multiple_of(2) => interval.only_if(presences[task].gt(0)),
            _ => interval.only_if(presences[task].ge(1)),
        }
    };
    (0..starts.len()).map(interval).collect()
}

/// Starts, durations and presences.
fn optional_tasks(draft: &mut Draft, horizon: i64) -> [Vec<Arg>; 3] {
    // These come first, as brute force leaves the last arguments no choice.
    let mut presences = presences(draft, 3);
    let [starts, durations] = draft.tasks(horizon);
    presences.resize(starts.len(), (None, 1));
    [starts, durations, presences]
}

fn random_no_overlap(seed: u64) -> Problem {
    let mut draft = small_draft(seed);
    let lists = optional_tasks(&mut draft, 9);
    let holds = |[s, d, p]: [Vec<i64>; 3]| {
        let before = |i: usize, j: usize| p[i] <= 0 || s[i] + d[i] <= s[j];
        (0..s.len()).all(|i| d[i] >= 0 && (0..i).all(|j| before(i, j) || before(j, i)))
    };
    // Without the clause of each pair, the rules about sets do all the work.
    let build = |[s, d, p]: [Vec<Expr>; 3]| match no_overlap(intervals(&s, &d, &p)) {
        whole if seed % 4 == 1 => crate::any([whole]),
        whole => whole,
    };
    draft.finish(lists, build, holds)
}

fn random_cumulative_of(seed: u64) -> Problem {
    let mut draft = small_draft(seed);
    let [starts, durations, presences] = optional_tasks(&mut draft, 6);
    let most = draft.rng.random_range(1..=2);
    let demands = starts.iter().map(|_| draft.arg(2 - most as i64, 3, most)).collect();
    let lists = [starts, durations, presences, demands, vec![draft.arg(2, 5, 2)]];
    let holds = |[s, d, p, r, capacity]: [Vec<i64>; 5]| {
        let demand = |task: usize| if p[task] > 0 { r[task] } else { 0 };
        let load = |time| {
            let running = (0..s.len()).filter(|&j| s[j] <= time && time < s[j] + d[j]);
            running.map(demand).sum::<i64>().max(0)
        };
        (0..s.len()).all(|i| d[i] >= 0 && demand(i) >= 0 && load(s[i]) <= capacity[0])
    };
    draft.finish(lists, |[s, d, p, r, c]| cumulative_of(intervals(&s, &d, &p), r, &c[0]), holds)
}

fn random_rectangles(seed: u64) -> Problem {
    let mut draft = small_draft(seed);
    let count = draft.rng.random_range(0..=16).min(draft.rng.random_range(3..=4));
    let always = vec![(None, 1); count];
    let [p, q] = [2, 5].map(|period| {
        if seed.is_multiple_of(period) { presences(&mut draft, count) } else { always.clone() }
    });
    let most = draft.rng.random_range(1..=2);
    let mut list = |low, high, most| (0..count).map(|_| draft.arg(low, high, most)).collect();
    let lists = [list(2 - most as i64, 2, most), list(1, 2, 1), list(0, 3, 3), list(0, 2, 3), p, q];
    let holds = |[w, h, x, y, p, q]: [Vec<i64>; 6]| {
        let before =
            |i: usize, j: usize| p[i].min(q[i]) <= 0 || x[i] + w[i] <= x[j] || y[i] + h[i] <= y[j];
        (0..x.len()).all(|i| w[i].min(h[i]) >= 0 && (0..i).all(|j| before(i, j) || before(j, i)))
    };
    let build = |[w, h, x, y, p, q]: [Vec<Expr>; 6]| {
        no_overlap_2d(intervals(&x, &w, &p).into_iter().zip(intervals(&y, &h, &q)))
    };
    draft.finish(lists, build, holds)
}

fn random_bins(seed: u64) -> Problem {
    let mut draft = small_draft(seed);
    let (items, bins) =
        (draft.rng.random_range(0..=15).min(5), draft.rng.random_range(0..=9).min(3));
    let sizes = Vec::from_iter((0..items).map(|_| draft.rng.random_range(0..=5)));
    let (is_exact, mean) = (seed.is_multiple_of(2), sizes.iter().sum::<i64>() / bins.max(1));
    let most = if is_exact { 5 } else { 2 };
    let limits = (0..bins).map(|_| draft.arg(mean - 1, mean + 3, most)).collect();
    let high = (bins - i64::from(!draft.is_odd)).max(0);
    let lists = [(0..items).map(|_| draft.arg(0, high, 4)).collect(), limits];
    let copy = sizes.clone();
    let holds = move |[chosen, limits]: [Vec<i64>; 2]| {
        let load =
            |bin| chosen.iter().zip(&copy).filter(|it| *it.0 == bin).map(|it| it.1).sum::<i64>();
        let fits = |(bin, &limit)| load(bin) == limit || !is_exact && load(bin) < limit;
        chosen.iter().all(|bin| (0..bins).contains(bin)) && (0..).zip(&limits).all(fits)
    };
    let build = |[chosen, limits]: [Vec<Expr>; 2]| {
        let sizes = sizes.iter().copied();
        if is_exact { bin_loads(chosen, sizes, limits) } else { bin_packing(chosen, sizes, limits) }
    };
    draft.finish(lists, build, holds)
}

#[test]
fn no_overlap_is_sound() {
    assert_sound(120, random_no_overlap);
}

#[test]
fn cumulative_of_is_sound() {
    assert_sound(60, random_cumulative_of);
}

#[test]
fn no_overlap_2d_is_sound() {
    assert_sound(60, random_rectangles);
}

#[test]
fn bin_packing_is_sound() {
    assert_sound(100, random_bins);
}

#[test]
fn a_task_with_no_room_is_absent_without_search() {
    // It could be beside any one of the others, but not beside all three.
    let mut model = Model::new();
    let is_taken = model.bool("is taken");
    let mut tasks = Vec::from([(); 4].map(|()| model.interval("task", 0..11, 3)));
    tasks[0] = tasks[0].only_if(is_taken);
    model.add(no_overlap(&tasks));
    let options = Options::new().method(Method::Backtracking).ordering(Ordering::None);
    let options = options.phase(is_taken, Ordering::None, ValueOrder::Descending);
    let mut search = model.solver(options).solutions().unwrap();
    assert_eq!(search.next().unwrap().get(is_taken), Ok(false));
    assert_eq!(search.stats().conflicts, 0);
}

#[test]
fn too_much_area_needs_no_search() {
    let mut model = Model::new();
    let squares = [(); 17].map(|()| (model.interval("x", 0..8, 2), model.interval("y", 0..8, 2)));
    model.add(no_overlap_2d(squares));
    assert_refuted_without_search(&model);
}

#[test]
fn too_few_bins_need_no_search() {
    for (size, items) in [(6, 11), (3, 34)] {
        let mut model = Model::new();
        let bins = Vec::from_iter((0..items).map(|_| model.int("bin", 0..10)));
        model.add(bin_packing(bins, vec![size; items], [10; 10]));
        assert_refuted_without_search(&model);
    }
}
