//! Readers for puzzle files.
