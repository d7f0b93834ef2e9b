//! Places n queens so that none attacks another: `cargo run --release --example queens -- 12`

use dwindle::{Model, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size: u8 = std::env::args().nth(1).map_or(Ok(8), |size| size.parse()).map_err(|_| "give a size up to 255")?;

    // One queen to a row; its variable is its column. The diagonals are views of the columns.
    let mut model = Model::new();
    let queens = model.vars(size.into(), 0..i32::from(size));
    model.all_different(&queens);
    model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen + row));
    model.all_different(queens.iter().zip(0..).map(|(&queen, row)| queen - row));

    let mut solver = Solver::new(&model)?;
    let Some(solution) = solver.search().first() else {
        println!("no solution");
        return Ok(());
    };
    for column in solution.values(&queens) {
        let row: Vec<&str> = (0..i32::from(size)).map(|square| if square == column { "Q" } else { "." }).collect();
        println!("{}", row.join(" "));
    }
    if size <= 13 {
        println!("{} solutions in all", solver.search().count());
    }
    Ok(())
}
