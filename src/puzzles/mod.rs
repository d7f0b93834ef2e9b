//! KenKen, futoshiki, skyscrapers, kakuro, nonograms, binairo and star battle.
//!
//! Each type is a [`Puzzle`](crate::grid::Puzzle), so the [`grid`](crate::grid) toolkit solves, counts, explains and
//! draws it. A constructor refuses data that is no puzzle. Clues that cannot be met are accepted, and have no solution.

mod binairo;
mod futoshiki;
mod kakuro;
mod kenken;
mod latin;
mod nonogram;
mod skyscrapers;
mod star_battle;

pub use binairo::Binairo;
pub use futoshiki::Futoshiki;
pub use kakuro::{Kakuro, KakuroCell};
pub use kenken::{KenKen, Operation};
pub use nonogram::Nonogram;
pub use skyscrapers::Skyscrapers;
pub use star_battle::StarBattle;
