//! SEND + MORE = MONEY, where each letter is a different digit.

use dwindle::{Expr, Model, ModelError, Solver, Var};

/// The number that these digits spell.
fn number(digits: &[Var]) -> Expr {
    digits.iter().fold(Expr::from(0), |number, digit| 10 * number + digit)
}

fn main() -> Result<(), ModelError> {
    let mut model = Model::new();
    let letters @ [s, e, n, d, m, o, r, y] = [(); 8].map(|()| model.var(0..=9));
    let send = [s, e, n, d];
    let more = [m, o, r, e];
    let money = [m, o, n, e, y];

    model.all_different(letters);
    model.require(s.differs_from(0));
    model.require(m.differs_from(0));
    model.require((number(&send) + number(&more)).equals(number(&money)));

    for solution in Solver::new(&model)?.search().solutions() {
        let spell = |word: &[Var]| solution.values(word).iter().map(i32::to_string).collect::<String>();
        println!("{} + {} = {}", spell(&send), spell(&more), spell(&money));
    }
    Ok(())
}
