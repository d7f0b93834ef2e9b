//! The property harness.
