//! Variables, expressions and posted constraints, as plain data.
