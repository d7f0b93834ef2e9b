//! From a model to propagators.
