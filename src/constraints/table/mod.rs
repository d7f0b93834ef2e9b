//! Tables of allowed or forbidden rows, by the compact-table algorithm.

mod allowed;
mod forbidden;
mod pair;
mod reason;
mod rows;
mod small;

use std::borrow::Borrow;

use crate::engine::Var;
use crate::model::{Fault, Model, Posted, collect_vars};
pub(super) use allowed::Allowed;
use forbidden::Forbidden;
use pair::Pair;

impl Model {
    /// The values of `vars` are one of the `rows`. Domain strength.
    ///
    /// A row of the wrong length is a [`Fault`].
    ///
    /// It uses the Compact-Table algorithm, so a run costs up to one pass over the rows' bitset for each value.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(1..=9), model.var(3..=9));
    /// model.table([x, y], [[1, 2], [2, 4], [3, 8]]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 2);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn table(
        &mut self,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        rows: impl IntoIterator<Item: AsRef<[i32]>>,
    ) -> Posted<'_> {
        const KIND: &str = "table";
        let vars = collect_vars(vars);
        match flatten(rows, vars.len()) {
            Ok((cells, _)) if let Some(pair) = Pair::new(KIND, self, &vars, &cells, true) => self.post(pair),
            Ok((cells, count)) => self.post(Allowed::new(KIND, &vars, &cells, count)),
            Err(fault) => self.reject(KIND, fault),
        }
    }

    /// The values of `vars` are none of the `rows`. Domain strength.
    ///
    /// A row of the wrong length is a [`Fault`].
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let pair = model.bools(2);
    /// model.forbid(&pair, [[1, 1]]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn forbid(
        &mut self,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        rows: impl IntoIterator<Item: AsRef<[i32]>>,
    ) -> Posted<'_> {
        let vars = collect_vars(vars);
        match flatten(rows, vars.len()) {
            Ok((cells, _)) if let Some(pair) = Pair::new(forbidden::KIND, self, &vars, &cells, false) => {
                self.post(pair)
            }
            Ok((cells, count)) => self.post(Forbidden::new(&vars, &cells, count)),
            Err(fault) => self.reject(forbidden::KIND, fault),
        }
    }
}

/// The cells row by row, and the number of rows.
fn flatten(rows: impl IntoIterator<Item: AsRef<[i32]>>, expected: usize) -> Result<(Vec<i32>, usize), Fault> {
    let (mut cells, mut count) = (Vec::new(), 0);
    for row in rows {
        let row = row.as_ref();
        if row.len() != expected {
            return Err(Fault::RaggedTable { row: count, found: row.len(), expected });
        }
        cells.extend_from_slice(row);
        count += 1;
    }
    Ok((cells, count))
}

#[cfg(test)]
mod tests;
