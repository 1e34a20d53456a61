//! What a user reads: a model, and the errors in it.

use csp::{
    Error, Interval, Model, Options, all_different, bin_packing, count, cumulative_of, element,
    lookup, max, no_overlap, no_overlap_2d, routes, table,
};

#[test]
fn a_model_displays_as_it_was_written() {
    let mut model = Model::new();
    let (x, y) = (model.int("x", 0..3), model.var("lucky number", [0, 7]));
    let (day, is_open) = (model.var("day", ["Sat", "Sun"]), model.bool("is_open"));
    let task = Interval::new(x, 2);
    model.add_named("budget", (3 * x - y + 4).le(2 * (x * y)));
    model.add(is_open.iff(day.ne("Sun")) & (x.lt(y) | !is_open));
    model.add(!all_different([x + 1, y % 2]));
    model.add(max([x, y]).ge(element([4, 5, 6], x) - 1));
    model.add(table((x, day), [(0, "Sat")]));
    model.add(no_overlap([task.only_if(!is_open), Interval::new(y, x)]));
    model.add(cumulative_of([&task], [2], y));
    model.add(no_overlap_2d([(&task, &task)]));
    model.add(bin_packing([x], [5], [9, 8]));
    model.add(routes([x], [y]));
    let expected = r#"x in 0..=2
'lucky number' in [0, 7]
day in ["Sat", "Sun"]
is_open in [false, true]
budget: 3 * x + 4 <= 'lucky number' + 2 * (x * 'lucky number')
(is_open <-> day != "Sun") & (x < 'lucky number' | !is_open)
!all_different([x + 1, 'lucky number' % 2])
element([4, 5, 6], x) <= max([x, 'lucky number']) + 1
table([x, day], ..)
no_overlap([x for 2 if !is_open, 'lucky number' for x])
cumulative_of([x for 2], [2], 'lucky number')
no_overlap_2d([x for 2], [x for 2])
bin_packing([x], [5], [9, 8])
routes([x], ['lucky number'])
"#;
    assert_eq!(model.to_string(), expected);
}

#[test]
fn a_long_model_counts_what_it_leaves_out() {
    let mut model = Model::new();
    let x = model.int("x", 0..9);
    (0..60_000).for_each(|value| model.add(x.ne(value)));
    assert_eq!(model.to_string().lines().last(), Some(".. and 10000 more"));

    let mut model = Model::unlisted();
    let x = model.int("x", 0..9);
    model.add(x.ne(0));
    assert_eq!(model.to_string(), "x in 0..=8\n.. and 1 more\n");
}

#[test]
fn a_label_that_a_variable_lacks_is_an_error() {
    let mut model = Model::new();
    let (sat, sun) = (model.var("Sat", ["Ann", "Bo"]), model.var("Sun", ["Bo", "Cy"]));
    model.add(count([sat, sun], "Cy").le(1));
    let solution = model.solve().unwrap().unwrap();
    let said = r#"variable `Sat` is one of ["Ann", "Bo"], and can never be"#;
    for (mistake, label) in [
        (sat.eq("Anne"), "Anne"),
        (sat.ne("Cy") | sun.eq("Bo"), "Cy"),
        (count([sat, sun], "bo").eq(1), "bo"),
    ] {
        let (mut numbered, mut named) = (model.clone(), model.clone());
        numbered.add(&mistake);
        named.add_named("wishes", &mistake);
        let mut incremental = model.solver(Options::new()).incremental().unwrap();
        incremental.maximise(count([sat, sun], "Bo"), &[]).unwrap();
        let assumption = incremental.assumption(&mistake);
        for (error, place) in [
            (numbered.solve().unwrap_err(), "constraint number 2".into()),
            (named.count().unwrap_err(), r#"constraint "wishes""#.into()),
            (incremental.solve(&[assumption]).unwrap_err(), "constraint number 2".into()),
            (model.minimise(mistake.clone().indicator()).unwrap_err(), "the objective".into()),
            (solution.value(&mistake).unwrap_err(), format!("`{}`", model.show(&mistake))),
        ] {
            assert_eq!(error.to_string(), format!("{said} {label:?}, in {place}"));
        }
    }
}

#[test]
fn an_error_names_the_variables_and_the_constraint() {
    let mut model = Model::new();
    let (price, units) = (model.int("price", 0..), model.int("units", 0..=9));
    let place = |constraint| {
        let mut model = model.clone();
        model.add_named("turnover", constraint);
        let Err(Error::Located { place, .. }) = model.validate() else { panic!("it is mistaken") };
        place
    };
    assert_eq!(
        place((price * units + 1).ge(5)),
        "`price * units` with price in 0..=1000000000000000000 and units in 0..=9, \
         in constraint \"turnover\""
    );
    let foreign = Model::new().int("other", 0..=1);
    assert_eq!(place(units.lt(foreign)), "`units < <foreign>`, in constraint \"turnover\"");
    assert_eq!(place(bin_packing([units], [-1], [1])), "constraint \"turnover\"");

    let hinted = model.solver(Options::new().hint(foreign, 0)).solve().unwrap_err();
    assert!(hinted.to_string().ends_with("in the hint"), "{hinted}");
    let ragged = model.solver(Options::new().hint(vec![units], vec![])).solve().unwrap_err();
    assert_eq!(ragged, Error::UnequalLengths("hint"));
}

#[test]
fn an_undefined_expression_has_no_value() {
    let mut model = Model::new();
    let zero = model.int("zero", 0..=0);
    let solution = model.solve().unwrap().unwrap();
    for undefined in [7 / zero, lookup([1, 2], zero - 1)] {
        assert_eq!(solution.value(&undefined).unwrap_err().kind(), &Error::Undefined);
        assert_eq!(solution.value(undefined.eq(1) | zero.eq(0)), Ok(true));
    }
    assert_eq!(solution.value(element::<&str>(["nil", "one"], zero)), Ok("nil"));
}
