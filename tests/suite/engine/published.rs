//! Counts and optima that are known from the literature.

use dwindle::{Expr, Model, Var};

use super::{count, queens, solver};

fn square(model: &mut Model, size: usize, values: std::ops::RangeInclusive<i32>) -> (Vec<Vec<Var>>, Vec<Vec<Var>>) {
    let rows: Vec<Vec<Var>> = (0..size).map(|_| model.vars(size, values.clone())).collect();
    let columns = (0..size).map(|column| rows.iter().map(|row| row[column]).collect()).collect();
    (rows, columns)
}

fn latin_square(size: usize) -> (Model, Vec<Vec<Var>>) {
    let mut model = Model::new();
    let (rows, columns) = square(&mut model, size, 1..=size as i32);
    for line in rows.iter().chain(&columns) {
        model.all_different(line);
    }
    (model, rows)
}

fn golomb_length(marks: usize) -> i32 {
    let mut model = Model::new();
    let longest = (marks * marks) as i32;
    let marks = [vec![model.constant(0)], model.vars(marks - 1, 1..=longest)].concat();
    let mut distances = Vec::new();
    for (position, &mark) in marks.iter().enumerate() {
        for (earlier, gaps) in marks[..position].iter().rev().zip(1..).map(|(&earlier, gaps)| (earlier, gaps)) {
            let distance = model.var(gaps * (gaps + 1) / 2..=longest);
            model.require((mark - earlier).equals(distance));
            distances.push(distance);
        }
    }
    model.all_different(&distances);
    let last = marks[marks.len() - 1];
    solver(&model).search().minimize(last).last().unwrap().value(last)
}

#[test]
fn queens_of_order_8_and_12() {
    assert_eq!([8, 12].map(|size| count(&queens(size).0)), [92, 14_200]);
}

#[test]
fn sudoku_of_order_4() {
    let (mut model, rows) = latin_square(4);
    for (top, left) in [(0, 0), (0, 2), (2, 0), (2, 2)] {
        model.all_different(rows[top..top + 2].iter().flat_map(|row| &row[left..left + 2]));
    }
    assert_eq!(count(&model), 288);
}

#[test]
fn latin_squares_of_order_5() {
    assert_eq!(count(&latin_square(5).0), 161_280);
}

#[test]
fn magic_squares_of_order_4() {
    let mut model = Model::new();
    let (rows, columns) = square(&mut model, 4, 1..=16);
    let diagonals = [(0..4).map(|i| rows[i][i]).collect(), (0..4).map(|i| rows[i][3 - i]).collect()];
    model.all_different(rows.concat());
    for line in rows.iter().chain(&columns).chain(&diagonals) {
        model.require(line.iter().sum::<Expr>().equals(34));
    }
    assert_eq!(count(&model), 7040);
}

#[test]
fn costas_arrays_of_order_10() {
    let mut model = Model::new();
    let dots = model.vars(10, 0..10);
    model.all_different(&dots);
    for gap in 1..9 {
        let rises: Vec<Var> = dots.iter().zip(&dots[gap..]).map(|(&left, &right)| model.define(right - left)).collect();
        model.all_different(rises);
    }
    assert_eq!(solver(&model).search().branch(dwindle::Branch::on(&dots)).count(), 2160);
}

#[test]
fn the_golomb_ruler_of_8_marks() {
    assert_eq!(golomb_length(8), 34);
}

#[test]
#[ignore = "slow: run with --release --ignored"]
fn the_golomb_ruler_of_10_marks() {
    assert_eq!(golomb_length(10), 55);
}
