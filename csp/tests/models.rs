//! Well-known problems, written as a user would write them. They must compile without annotations.

use csp::{Error, Expr, Model, all, all_different, any, count, element, max, sum};

#[test]
fn send_more_money() -> Result<(), Error> {
    let mut model = Model::new();
    let letters = ["S", "E", "N", "D", "M", "O", "R", "Y"].map(|name| model.int(name, 0..10));
    let [s, e, n, d, m, o, r, y] = letters;
    let word = |digits: &[_]| digits.iter().fold(Expr::default(), |high, low| 10 * high + low);
    model.add(all_different(letters) & s.ne(0) & m.ne(0));
    model.add((word(&[s, e, n, d]) + word(&[m, o, r, e])).eq(word(&[m, o, n, e, y])));
    let found: Result<Vec<_>, _> = model.solutions()?.map(|found| found.get(letters)).collect();
    assert_eq!(found?, [[9, 5, 6, 7, 1, 0, 8, 2]]);
    Ok(())
}

#[test]
fn knapsack() -> Result<(), Error> {
    let (weights, prices) = ([12, 2, 1, 1, 4], [4, 2, 1, 2, 10]);
    let mut model = Model::new();
    let packed: Vec<_> = (0..5).map(|item| model.bool(format!("item {item}"))).collect();
    model.add(sum(weights.iter().zip(&packed).map(|(kg, item)| kg * item.indicator())).le(15));
    model.add(any(packed.iter().map(|item| !item)));
    let worth = sum(packed.iter().zip(&prices).map(|(item, price)| item.indicator() * price));
    assert_eq!(model.maximise(worth)?.unwrap().objective(), Some(15));
    Ok(())
}

#[test]
fn magic_square() -> Result<(), Error> {
    let mut model = Model::new();
    let square = [[(); 3]; 3].map(|row| row.map(|()| model.var("cell", 1..=9)));
    model.add(all_different(square.iter().flatten()));
    for i in 0..3 {
        model.add(sum(square[i]).eq(15) & sum(square.map(|row| row[i])).eq(15));
    }
    model.add(sum((0..3).map(|i| square[i][i])).eq(15));
    model.add(sum((0..3).map(|i| square[i][2 - i])).eq(15));
    assert_eq!(model.count()?, 8);
    Ok(())
}

#[test]
fn job_shop() -> Result<(), Error> {
    let jobs = [vec![(0, 3), (1, 2), (2, 2)], vec![(0, 2), (2, 1), (1, 4)], vec![(1, 4), (2, 3)]];
    let (mut model, mut tasks) = (Model::new(), Vec::new());
    for job in jobs {
        let mut ready = Expr::from(0);
        for (machine, hours) in job {
            let start = model.int("start", 0..);
            model.add(start.ge(ready));
            ready = start + hours;
            model.add(ready.le(1_000_000));
            tasks.push((machine, start, hours));
        }
    }
    for (i, &(machine, a, a_hours)) in tasks.iter().enumerate() {
        for &(_, b, b_hours) in tasks[..i].iter().filter(|task| task.0 == machine) {
            model.add((a + a_hours).le(b) | (b + b_hours).le(a));
        }
    }
    let end = model.int("end", 0..=1_000_000);
    model.add(all(tasks.iter().map(|(_, start, hours)| end.ge(start + hours))));
    assert_eq!(model.minimise(end)?.unwrap().objective(), Some(11));
    Ok(())
}

#[test]
fn golomb_ruler() -> Result<(), Error> {
    let mut model = Model::new();
    let marks: Vec<_> = (0..6).map(|_| model.int("mark", 0..36)).collect();
    model.add(all(marks.windows(2).map(|pair| pair[0].lt(pair[1]))));
    let pairs = (0..6).flat_map(|i| (0..i).map(move |j| (i, j)));
    model.add(all_different(pairs.map(|(i, j)| marks[i] - marks[j])));
    assert_eq!(model.minimise(max(&marks))?.unwrap().objective(), Some(17));
    Ok(())
}

#[test]
fn seating_with_names_read_at_run_time() -> Result<(), Error> {
    let guests: Vec<String> = "Ann Bo Cy Di".split(' ').map(String::from).collect();
    let mut model = Model::new();
    let seats: Vec<_> = (0..4).map(|_| model.var("seat", guests.clone())).collect();
    for guest in &guests {
        model.add(count(&seats, guest).eq(1));
    }
    model.add(seats[0].eq("Ann") & seats[1].ne(&guests[1]));
    let window = model.int("window", 0..4);
    model.add(element(&seats, window).eq("Di"));
    let draughts = vec![0, 5, 3, 1];
    model.add(element(&draughts, window).le(1));
    assert_eq!(model.solve()?.unwrap().get(&seats)?, ["Ann", "Cy", "Bo", "Di"]);
    assert_eq!(model.count()?, 1);
    Ok(())
}

#[test]
fn houses_with_enums_and_flags() -> Result<(), Error> {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    enum Pet {
        Dog,
        Fox,
        Zebra,
    }
    let mut model = Model::new();
    let pets = [0; 3].map(|_| model.var("pet", [Pet::Dog, Pet::Fox, Pet::Zebra]));
    let fenced = [0; 3].map(|_| model.bool("fenced"));
    let [fox, dog] = ["fox", "dog"].map(|name| model.var(name, [0, 1, 2]));
    model.add(all_different(pets));
    model.add(element(pets, fox).eq(Pet::Fox) & element(pets, dog).eq(Pet::Dog));
    let apart = (fox - dog).abs().gt(1);
    model.add(&apart & !element(fenced, fox) & fenced[0]);
    assert_eq!(model.solve()?.unwrap().get(pets)?, [Pet::Dog, Pet::Zebra, Pet::Fox]);
    Ok(())
}
