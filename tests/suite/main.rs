//! The integration tests, in one binary so that they link once.
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "formats")]
mod reading;
