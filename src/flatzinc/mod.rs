//! FlatZinc models.
