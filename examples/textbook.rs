//! Prints the textbooks' table: the nodes that each method and each order of variables takes, on queens and on a sudoku.
//!
//! ```text
//! cargo run --release --example textbook          # a table
//! cargo run --release --example textbook csv      # every statistic, as CSV
//! ```

use std::error::Error;

use dwindle::sudoku::{self, Shape};
use dwindle::{Branch, Method, Model, Options, Solver, Statistics, TieBreak, VarChoice};

const PUZZLE: &str = "...46.8..1....2........5..2..........9.....4..476..9..9.....3...16.5..9.5...91..8";

const METHODS: [(&str, Method); 3] =
    [("backtracking", Method::Chronological), ("forward checking", Method::Backtrack), ("MAC", Method::Singles)];

const ORDERS: [(&str, VarChoice); 4] = [
    ("input order", VarChoice::InputOrder),
    ("MRV", VarChoice::Mrv(TieBreak::First)),
    ("dom/ddeg", VarChoice::DomDdeg),
    ("dom/wdeg", VarChoice::DomWdeg),
];

/// A constraint for each pair of rows and each direction, since degrees count constraints.
fn queens(size: usize) -> Model {
    let mut model = Model::new();
    let queens = model.vars(size, 0..size as i32);
    for (row, &queen) in queens.iter().enumerate() {
        for (distance, &other) in (1..).zip(&queens[row + 1..]) {
            for slope in [-1, 0, 1] {
                model.all_different([queen, other + slope * distance]);
            }
        }
    }
    model
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut sudoku = Model::new();
    let cells = sudoku::rules(&mut sudoku, Shape::CLASSIC);
    let givens =
        cells.values().zip(PUZZLE.chars()).filter_map(|(&cell, symbol)| Some((cell, symbol.to_digit(10)? as i32)));
    let problems = [("8 queens", queens(8), Vec::new()), ("sudoku", sudoku, givens.collect())];

    let wants_csv = std::env::args().any(|argument| argument == "csv");
    if wants_csv {
        println!("problem,method,order,{}", Statistics::CSV_HEADER);
    } else {
        println!(
            "{:<9} {:<17} {:<12} {:>9} {:>9} {:>9}",
            "problem", "method", "order", "nodes", "failures", "prunings"
        );
    }
    for (problem, model, givens) in &problems {
        for (method, setting) in METHODS {
            // Backtracking prunes nothing, so it has no sizes of domains to order the variables by.
            for &(order, choice) in if setting == Method::Chronological { &ORDERS[..1] } else { &ORDERS } {
                let mut solver = Solver::with_options(model, Options::new().method(setting))?;
                let branch = Branch::on(model.variables()).variable(choice);
                solver.search().assume_all(givens.iter().copied()).branch(branch).count();
                let cost = solver.statistics();
                if wants_csv {
                    println!("{problem},{method},{order},{}", cost.to_csv());
                } else {
                    let nodes = cost.nodes();
                    let failures = cost.failures();
                    let prunings = cost.prunings();
                    println!("{problem:<9} {method:<17} {order:<12} {nodes:>9} {failures:>9} {prunings:>9}");
                }
            }
        }
    }
    Ok(())
}
