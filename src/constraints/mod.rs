//! The constraints: how each is posted, and its propagator.
