//! Variables, domains, the reversible store, propagators and the fixpoint.
