//! Hitori, a puzzle that is not built in, as a whole command. `docs/new-puzzle.md` explains each part.
//!
//! `cargo run --example hitori solve https://puzz.link/p?hitori/5/5/3114114513434124234141535`

use dwindle::grid::{Adjacency, Clues, Grid, Picture, Puzzle, PuzzleError, TextError, TextReader};
use dwindle::notation::{Body, Codec, Genre};
use dwindle::puzzles::Kinds;
use dwindle::{Model, Var};

#[derive(Debug, PartialEq)]
pub(crate) struct Hitori(pub(crate) Grid<i32>);

impl Puzzle for Hitori {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let shaded = self.0.map(|_| model.bool());
        model.require(shaded.apart(Adjacency::Orthogonal)).named("keeping shaded cells apart");
        shaded.map(|&cell| !cell).connected(model).named("keeping white cells connected");
        shaded
    }

    fn clues(&self, clues: &mut Clues) {
        for line in self.0.lines() {
            for alike in line.by_value().filter(|alike| alike.len() > 1) {
                clues.constraint(alike.name(), |model, shaded| {
                    model.require(shaded.at(alike.cells()).count_false().at_most(1));
                });
            }
        }
    }

    fn picture(&self, shaded: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.0);
        self.0.iter().for_each(|(cell, &number)| picture.given(cell, number));
        picture.shading(shaded);
        picture
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "shaded" } else { "white" }.to_owned()
    }
}

impl Genre for Hitori {
    const NAMES: &[&str] = &["hitori"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        text.grid(str::parse).map(Self)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        body.read_grid(Codec::BASE_36).map(Self)
    }

    fn to_link(&self) -> Option<Body> {
        Body::of_grid(Codec::BASE_36, &self.0)
    }
}

fn main() {
    dwindle::cli::main(Kinds::new().with::<Hitori>())
}
