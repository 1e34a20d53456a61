//! Finds the cheapest roster for a week, and then explains why one more request cannot be met.

use csp::{Model, Options, count, sum};

const DAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// Each person, and their pay for a day.
const STAFF: [(&str, i64); 3] = [("Ann", 150), ("Bo", 100), ("Cy", 120)];

fn main() -> Result<(), csp::Error> {
    let mut model = Model::new();
    let week = DAYS.map(|day| model.var(day, STAFF.map(|(person, _)| person)));
    let [mon, .., sat, sun] = week;

    for pair in week.windows(2) {
        model.add_named("nobody works two days running", pair[0].ne(pair[1]));
    }
    for (person, _) in STAFF {
        model.add_named("nobody works over three days", count(week, person).le(3));
    }
    model.add_named("Ann opens on Monday", mon.eq("Ann"));
    model.add_named("Bo is away at the weekend", sat.ne("Bo") & sun.ne("Bo"));

    let wages = sum(STAFF.map(|(person, pay)| pay * count(week, person)));
    for roster in model.solver(Options::new()).minimise(&wages)? {
        println!("{} for {}", roster.objective().unwrap_or_default(), roster.get(week)?.join(" "));
    }

    model.add_named("Cy is away at the weekend", sat.ne("Cy") & sun.ne("Cy"));
    if let Some(conflict) = model.why_not()? {
        println!("\nIf Cy is away too, these cannot all hold:");
        conflict.iter().for_each(|name| println!("- {name}"));
    }
    Ok(())
}
