//! A choice among sets of values, as the model holds it.

use crate::engine::Var;

#[derive(Clone, Debug)]
pub(crate) struct Combination {
    /// Plain and distinct.
    pub(crate) vars: Vec<Var>,
    /// The value of bit 0.
    pub(crate) base: i32,
    /// Ascending, and each with a bit for each variable.
    pub(crate) sets: Vec<u16>,
}
