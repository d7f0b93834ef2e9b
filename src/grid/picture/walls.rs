//! Which box-drawing lines run between the cells of a text picture.

use super::{Picture, Ruling, Square};
use crate::grid::{Cell, Grid};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Wall {
    Open,
    Light,
    Heavy,
    /// A region's border with a cage running through it.
    Broken,
}

impl Wall {
    pub(super) fn horizontal(self) -> &'static str {
        [" ", "─", "━", "┅"][self as usize]
    }

    pub(super) fn vertical(self) -> &'static str {
        [" ", "│", "┃", "┇"][self as usize]
    }

    fn weight(self) -> usize {
        (self as usize).min(Self::Heavy as usize)
    }
}

/// By the weights (none, light, heavy) of the arms: a string for each up and down, a character for each left and right.
const JUNCTIONS: [&str; 9] = [
    " ╶╺╴─╼╸╾━",
    "╷┌┍┐┬┮┑┭┯",
    "╻┎┏┒┰┲┓┱┳",
    "╵└┕┘┴┶┙┵┷",
    "│├┝┤┼┾┥┽┿",
    "╽┟┢┧╁╆┪╅╈",
    "╹┖┗┚┸┺┛┹┻",
    "╿┞┡┦╀╄┩╃╇",
    "┃┠┣┨╂╊┫╉╋",
];

/// The walls of a picture. Regions have light walls, unless there are cages to tell them from.
pub(super) struct Walls<'a> {
    picture: &'a Picture,
    /// The cage drawn around each cell.
    cage: Grid<Option<usize>>,
    region_wall: Wall,
    /// Whether every cell has walls, as a kakuro's do.
    ruled: bool,
}

impl<'a> Walls<'a> {
    pub(super) fn new(picture: &'a Picture) -> Self {
        let mut cage = picture.squares.map(|_| None);
        for (index, (cells, _)) in picture.cages.iter().enumerate() {
            if cells.iter().all(|&cell| cage[cell].is_none()) {
                cells.iter().for_each(|&cell| cage[cell] = Some(index));
            }
        }
        let mut squares = picture.squares.values();
        Self {
            picture,
            cage,
            region_wall: if picture.cages.is_empty() { Wall::Light } else { Wall::Heavy },
            ruled: squares.any(Square::has_sums),
        }
    }

    /// Whether a cage has walls. One that overlaps an earlier cage has none.
    pub(super) fn shows_cage(&self, index: usize) -> bool {
        self.cage[self.picture.cages[index].0[0]] == Some(index)
    }

    /// The wall above a cell, which may be just below the grid.
    pub(super) fn above(&self, cell: Cell) -> Wall {
        self.between(cell.offset(-1, 0), cell)
    }

    /// The wall left of a cell, which may be just right of the grid.
    pub(super) fn left_of(&self, cell: Cell) -> Wall {
        self.between(cell.offset(0, -1), cell)
    }

    /// The character at a cell's top left corner.
    pub(super) fn junction(&self, cell: Cell) -> String {
        let up = cell.offset(-1, 0).map_or(0, |cell| self.left_of(cell).weight());
        let left = cell.offset(0, -1).map_or(0, |cell| self.above(cell).weight());
        let (down, right) = (self.left_of(cell).weight(), self.above(cell).weight());
        let cells = [(0, 0), (0, -1), (-1, 0), (-1, -1)].into_iter().filter_map(|(up, left)| cell.offset(up, left));
        if self.picture.ruling == Ruling::Dots && cells.into_iter().any(|cell| self.picture.squares.contains(cell)) {
            return "·".to_owned();
        }
        JUNCTIONS[up * 3 + down].chars().skip(left * 3 + right).take(1).collect()
    }

    fn between(&self, first: Option<Cell>, second: Cell) -> Wall {
        let look_up = |cell| Some((self.picture.squares.get(cell)?.region, self.cage[cell]));
        match (first.and_then(look_up), look_up(second)) {
            (None, None) => Wall::Open,
            (Some((region, cage)), Some((other_region, other_cage))) => match region == other_region {
                true if cage != other_cage || self.ruled => Wall::Light,
                true => Wall::Open,
                false if cage.is_some() && cage == other_cage => Wall::Broken,
                false => self.region_wall,
            },
            _ if self.picture.ruling == Ruling::Usual => self.region_wall,
            _ => Wall::Open,
        }
    }
}
