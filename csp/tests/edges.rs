//! Arithmetic that solvers get wrong, wide ranges, and misuse.

use csp::{
    Conflict, Domains, Error, Expr, MAX_VALUE, Method, Model, Options, Outcome, Propagator,
    Pruning, ValueOrder, Var, all_different, element, max, sum, table,
};

/// The number of solutions, on which every pruning level must agree.
fn count(model: &Model) -> u64 {
    let expected = model.count().unwrap();
    for pruning in [Pruning::None, Pruning::ForwardChecking, Pruning::AcFc, Pruning::Ac3] {
        let found = model.solver(Options::new().pruning(pruning)).count().unwrap();
        assert_eq!(found.solutions, expected, "{pruning:?}");
    }
    expected
}

fn ints<const N: usize>(min: i64, max: i64) -> (Model, [Var; N]) {
    let mut model = Model::new();
    let vars = std::array::from_fn(|index| model.int(format!("x{index}"), min..=max));
    (model, vars)
}

#[test]
fn a_variable_can_cancel_itself() {
    let (mut model, [a, b, c]) = ints(0, 9);
    model.add((a + b + c - a).eq(0));
    assert_eq!(count(&model), 10);
}

#[test]
fn coefficients_can_be_negative_zero_or_large() {
    let (mut model, [x, y]) = ints(1, 10);
    let (zero, mut other) = (0, model.clone());
    model.add((214_748_365 * x - y).ge(2_147_483_650));
    assert_eq!(count(&model), 0);
    other.add((zero * x - 3 * y).ge(-7));
    assert_eq!(count(&other), 20);
}

#[test]
fn constants_alone_decide_a_constraint() {
    for (total, expected) in [(5, 1), (6, 0)] {
        let mut model = Model::new();
        model.add(sum([2, 3]).eq(total));
        assert_eq!(count(&model), expected);
    }
}

#[test]
fn a_cycle_of_inequalities_fails_without_crossing_its_range() {
    let (mut model, [x, y, z]) = ints(0, MAX_VALUE);
    model.add(x.lt(y) & (y + 2).eq(z) & max([z, y]).le(x));
    assert!(model.solve().unwrap().is_none());
}

#[test]
fn a_wide_objective_is_not_climbed_step_by_step() {
    let (mut model, [x, y]) = ints(0, MAX_VALUE / 10);
    model.add((x + y).le(MAX_VALUE / 10));
    let values = model.solver(Options::new()).maximise(2 * x + 3 * y).unwrap().take(10_000);
    assert_eq!(values.last().unwrap().objective(), Some(MAX_VALUE / 10 * 3));
}

#[test]
fn the_widest_ranges_are_searched_lazily() {
    let (mut model, vars) = ints::<3>(-MAX_VALUE, MAX_VALUE);
    model.add(all_different(vars));
    let first = model.solve().unwrap().unwrap();
    assert_eq!(first.get(vars).unwrap(), [0, 1, 2].map(|step| step - MAX_VALUE));
}

#[test]
fn min_conflicts_solves_an_equation_on_wide_ranges() {
    let (mut model, [x, y, z]) = ints(0, 1 << 40);
    model.add((x + 2 * y).eq(z + 123_456_789));
    let outcome = model.solver(Options::new().method(Method::MinConflicts)).solve().unwrap();
    let Outcome::Solved(found) = outcome else { panic!("{outcome:?}") };
    let [x, y, z] = found.get([x, y, z]).unwrap();
    assert_eq!(x + 2 * y, z + 123_456_789);
}

#[test]
fn any_constant_can_be_compared_listed_or_pruned_with() {
    struct Beyond(Var, i64);
    impl Propagator for Beyond {
        fn scope(&self) -> Vec<Var> {
            vec![self.0]
        }

        fn is_satisfied(&self, _: &[i64]) -> bool {
            true
        }

        fn propagate(&self, domains: &mut Domains) -> Result<(), Conflict> {
            assert!(!domains.contains(0, self.1) && domains.assign(0, self.1).is_err());
            domains.remove(0, self.1)?;
            assert_eq!(domains.at_least(0, self.1).is_ok(), self.1 < 0);
            assert_eq!(domains.at_most(0, self.1).is_ok(), self.1 > 0);
            Ok(())
        }
    }
    for (far, near) in [(i64::MIN, MAX_VALUE - 2), (i64::MAX, -MAX_VALUE)] {
        let (mut model, [x]) = ints(near, near + 2);
        model.add(x.ne(far) & x.gt(i64::MIN) & x.lt(i64::MAX) & Beyond(x, far));
        model.add(table(x, [far, near, near + 2]));
        assert_eq!(count(&model), 2);
    }
}

#[test]
fn ranges_of_every_kind_are_read_as_in_rust() {
    let mut model = Model::new();
    let vars = [model.int("a", 0..3), model.int("b", 5..), model.int("c", ..7), model.int("d", ..)];
    assert_eq!(model.solve().unwrap().unwrap().get(vars), Ok([0, 5, -MAX_VALUE, -MAX_VALUE]));
    let downward = Options::new().value_order(ValueOrder::Descending);
    let top = model.solver(downward).solutions().unwrap().next().unwrap();
    assert_eq!(top.get(vars), Ok([2, MAX_VALUE, 6, MAX_VALUE]));
    model.int("none", 4..4);
    assert_eq!(model.validate(), Err(Error::EmptyDomain("none".into())));
}

#[test]
fn misuse_is_an_error() {
    let mistake = |build: &dyn Fn(&mut Model, Var)| {
        let (mut model, [x]) = ints(0, MAX_VALUE);
        build(&mut model, x);
        model.solve().unwrap_err().kind().clone()
    };
    let (other, [foreign]) = ints(0, 1);
    assert_eq!(mistake(&|m, _| _ = m.var::<i64>("y", [])), Error::EmptyDomain("y".into()));
    assert_eq!(mistake(&|m, _| _ = m.int("y", 0..=i64::MAX)), Error::DomainTooWide("y".into()));
    assert_eq!(mistake(&|m, x| m.add(foreign.ne(x))), Error::ForeignVariable);
    assert_eq!(mistake(&|m, x| m.add((100 * x).ge(1))), Error::Overflow);
    assert_eq!(mistake(&|m, x| m.add((x * x).ge(1))), Error::Overflow);
    assert_eq!(mistake(&|m, x| m.add((x * i64::MAX * i64::MAX * i64::MAX).ge(1))), Error::Overflow);
    assert_eq!(mistake(&|m, x| m.add(max([x; 0]).ge(1))), Error::NoItems("max"));
    assert_eq!(mistake(&|m, x| m.add(table(vec![x], [vec![1], vec![]]))), Error::RaggedTable(1));
    let missed = Error::IndexOutOfRange { index: MAX_VALUE, len: 2 };
    assert_eq!(mistake(&|m, x| m.add(element([4, 5], x).ge(1))), missed);
    let deep = |x: Var| (0..100_000).fold(Expr::from(x), |inner, _| inner.abs());
    assert_eq!(mistake(&|m, x| m.add(deep(x).ge(1))), Error::TooDeep);

    assert_eq!(Model::new().minimise(foreign).unwrap_err().kind(), &Error::ForeignVariable);
    let local = other.solver(Options::new().method(Method::MinConflicts));
    assert_eq!(local.why_not().unwrap_err(), Error::NeedsProof);
    let later = other.clone().int("later", 0..=1);
    assert_eq!(other.solve().unwrap().unwrap().get(later), Err(Error::ForeignVariable));
}
