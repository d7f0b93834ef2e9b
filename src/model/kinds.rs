//! What the constraints are called that both the model and their propagators must name.

pub(crate) use crate::engine::ALL_DIFFERENT;

pub(crate) const LINEAR: &str = "linear";
pub(crate) const COMBINATION: &str = "combination";
