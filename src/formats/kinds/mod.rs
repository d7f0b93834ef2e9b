//! One description for each kind of puzzle: how it is read, written and generated.
//!
//! To add a kind, write its file here and give it a line in `kind.rs`. `--puzzle`, the help and the completions follow.

mod binairo;
mod cells;
mod description;
mod fillomino;
mod futoshiki;
mod hashi;
mod heyawake;
mod jigsaw;
mod kakuro;
mod kenken;
mod killer;
mod masyu;
mod nonogram;
mod nurikabe;
mod skyscrapers;
mod slitherlink;
mod solo;
mod star_battle;
mod sudoku;
mod variant;
mod yajilin;

pub(super) use description::{Description, Likeness, PlainGrid};

use super::kind::{Kind, with_every_kind};

macro_rules! define_descriptions {
    ($(#[doc = $doc:literal] $kind:ident $(($puzzle:ty))? = $name:literal in $file:ident,)*) => {
        impl Kind {
            pub(super) fn description(self) -> &'static Description {
                match self {
                    $(Kind::$kind => &$file::DESCRIPTION,)*
                }
            }
        }
    };
}
with_every_kind!(define_descriptions);
