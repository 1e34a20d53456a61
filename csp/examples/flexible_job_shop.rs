//! Schedules a flexible job shop: each job is a chain of steps, and each step has a choice of machines.

use csp::{Expr, Interval, Model, element, max, no_overlap};

const MACHINES: [&str; 3] = ["lathe", "mill", "drill"];
const HORIZON: i64 = 40;

/// The hours that a step takes on each machine.
type Step = [i64; MACHINES.len()];

const JOBS: [(&str, [Step; 3]); 4] = [
    ("axle", [[2, 5, 7], [6, 3, 4], [5, 4, 2]]),
    ("gear", [[4, 3, 8], [7, 2, 5], [3, 6, 3]]),
    ("hub", [[3, 4, 6], [2, 6, 5], [8, 5, 3]]),
    ("cam", [[5, 2, 4], [3, 4, 7], [6, 7, 2]]),
];

fn main() -> Result<(), csp::Error> {
    let mut model = Model::new();
    // For each machine, every step that it could take, with its name.
    let mut offers = MACHINES.map(|_| Vec::new());
    let mut ends = Vec::new();

    for (job, steps) in JOBS {
        let mut ready = Expr::from(0);
        for (number, hours) in (1..).zip(steps) {
            let name = format!("{job} {number}");
            let start = model.int(format!("start of {name}"), 0..HORIZON);
            let machine = model.int(format!("machine of {name}"), 0..MACHINES.len() as i64);
            for (choice, offers) in offers.iter_mut().enumerate() {
                let step = Interval::new(start, hours[choice]).only_if(machine.eq(choice as i64));
                offers.push((name.clone(), step));
            }
            model.add(start.ge(ready));
            ready = start + element(hours, machine);
        }
        ends.push(ready);
    }
    for (machine, offers) in MACHINES.iter().zip(&offers) {
        model.add_named(*machine, no_overlap(offers.iter().map(|(_, step)| step)));
    }

    let makespan = max(ends);
    let schedule = model.minimise(&makespan)?.expect("the horizon leaves room for every job");
    println!("All done in {} hours.", schedule.value(&makespan)?);
    for (machine, offers) in MACHINES.iter().zip(&offers) {
        let mut taken = Vec::new();
        for (name, step) in offers {
            if schedule.value(step.is_present())? {
                taken.push((schedule.value(step.start())?, schedule.value(step.end())?, name));
            }
        }
        taken.sort();
        let taken = taken.iter().map(|(start, end, name)| format!("{name} ({start}-{end})"));
        println!("{machine}: {}", Vec::from_iter(taken).join(", "));
    }
    Ok(())
}
