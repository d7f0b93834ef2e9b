//! Sudoku of any size, and its variants.
//!
//! A [`Board`] is read from text or numbers, and solves, counts and generates. [`rules`] posts its
//! constraints to a model of your own. A [`Variant`] adds [`Rule`]s such as cages and thermometers.
//!
//! ```
//! use dwindle::sudoku::Board;
//!
//! let board: Board = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
//! let solved = board.solve().expect("it has a solution");
//! println!("{solved}");
//! assert_eq!(<[[u8; 9]; 9]>::try_from(&solved)?[0], [5, 3, 4, 6, 7, 8, 9, 1, 2]);
//! # Ok::<(), dwindle::sudoku::BoardError>(())
//! ```

mod alphabet;
mod board;
mod canonical;
mod convert;
mod error;
mod generate;
mod marks;
mod patterns;
mod rules;
mod shape;
mod solve;
pub(crate) mod text;
pub(crate) mod variant;

pub use alphabet::Alphabet;
pub use board::{Board, Clash};
pub use error::BoardError;
pub use patterns::patterns;
pub use rules::rules;
pub use shape::Shape;
pub use variant::{CustomRule, Rule, Variant};
