//! What the constraints are called that both the model and their propagators must name.

pub(crate) const ALL_DIFFERENT: &str = "all-different";
pub(crate) const LINEAR: &str = "linear";
pub(crate) const COMBINATION: &str = "combination";
