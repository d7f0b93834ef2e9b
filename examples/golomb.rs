//! The shortest ruler whose marks are all different distances apart:
//! `cargo run --release --example golomb -- 10`

use std::time::Duration;

use dwindle::{Branch, Limits, Model, Solver, Strength, VarChoice};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let count = std::env::args().nth(1).map_or(Some(8), |count| count.parse::<usize>().ok());
    let count = count.filter(|count| (3..=30).contains(count)).ok_or("give a number of marks from 3 to 30")?;
    let longest = (count * count) as i32;

    let mut model = Model::new();
    let mut marks = model.vars(count - 1, 1..=longest);
    marks.insert(0, model.constant(0));
    let mut distances = Vec::new();
    for (position, &left) in marks.iter().enumerate() {
        for (&right, gaps) in marks[position + 1..].iter().zip(1..) {
            // The gaps in between all differ, so they add up to at least 1 + 2 + ...
            let distance = model.var(gaps * (gaps + 1) / 2..=longest);
            model.require(distance.equals(right - left));
            distances.push(distance);
        }
    }
    model.all_different(&distances).strength(Strength::Bounds);
    // Of a ruler and its mirror image, keep one.
    model.require(distances[0].less_than(distances[distances.len() - 1]));

    let mut solver = Solver::new(&model)?;
    let search = solver.search().branch(Branch::on(&marks).variable(VarChoice::InputOrder));
    let mut rulers = search.limit(Limits::new().time(Duration::from_secs(60))).minimize(marks[count - 1]);
    for ruler in rulers.by_ref().flatten() {
        println!("{:?}", ruler.values(&marks));
    }
    println!("{}", if rulers.is_optimal() { "the last is the shortest" } else { "time ran out before a proof" });
    println!("{}", rulers.statistics());
    Ok(())
}
