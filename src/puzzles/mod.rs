//! The built-in puzzles other than sudoku: those with a number in each cell, and those with loops, bridges or regions.
//!
//! Each type is a [`Puzzle`](crate::grid::Puzzle), so the [`grid`](crate::grid) toolkit solves, counts, explains and
//! draws it. A constructor refuses data that is no puzzle. Clues that cannot be met are accepted, and have no solution.
//!
//! Each is also a [`Genre`](crate::notation::Genre), and has a line in [`Kinds::builtin`]. That is all that files and
//! the command know of it. [`Killer`] and [`Jigsaw`] are only genres: their puzzles are [`Variant`]s.

mod akari;
mod binairo;
mod cave;
mod fillomino;
mod futoshiki;
mod hashi;
mod heyawake;
mod jigsaw;
mod kakuro;
mod kenken;
mod killer;
mod kind;
mod latin;
mod lits;
mod masyu;
mod nonogram;
mod nurikabe;
mod random_loop;
mod rectangle;
mod samurai;
mod shikaku;
mod skyscrapers;
mod slitherlink;
mod star_battle;
mod sudoku;
mod yajilin;

pub use akari::Akari;
pub use binairo::Binairo;
pub use cave::Cave;
pub use fillomino::Fillomino;
pub use futoshiki::Futoshiki;
pub use hashi::Hashi;
pub use heyawake::Heyawake;
pub use jigsaw::Jigsaw;
pub use kakuro::{Kakuro, KakuroCell};
pub use kenken::{KenKen, Operation};
pub use killer::Killer;
pub use kind::{AnyPuzzle, Kind, Kinds, OtherPuzzle};
pub use lits::Lits;
pub use masyu::{Masyu, Pearl};
pub use nonogram::Nonogram;
pub use nurikabe::Nurikabe;
pub use samurai::Samurai;
pub use shikaku::Shikaku;
pub use skyscrapers::Skyscrapers;
pub use slitherlink::Slitherlink;
pub use star_battle::StarBattle;
pub use yajilin::{Yajilin, YajilinCell};

use crate::sudoku::{Board, Variant};

impl Kinds {
    /// Every kind that is built in.
    pub fn builtin() -> Self {
        Self::new()
            .with::<Board>()
            .with::<Killer>()
            .with::<Jigsaw>()
            .with::<Variant>()
            .with::<KenKen>()
            .with::<Futoshiki>()
            .with::<Skyscrapers>()
            .with::<Kakuro>()
            .with::<Nonogram>()
            .with::<Binairo>()
            .with::<StarBattle>()
            .with::<Slitherlink>()
            .with::<Masyu>()
            .with::<Yajilin>()
            .with::<Hashi>()
            .with::<Heyawake>()
            .with::<Nurikabe>()
            .with::<Fillomino>()
            .with::<Akari>()
            .with::<Cave>()
            .with::<Shikaku>()
            .with::<Lits>()
            .with::<Samurai>()
    }
}
