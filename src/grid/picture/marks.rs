//! The vocabulary of pictures.

use crate::grid::Cell;

/// A mark on the side that two cells share.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// A chevron that says the first cell is less than the second, whichever way round they lie.
    Less,
    /// A hollow dot.
    WhiteDot,
    /// A filled dot.
    BlackDot,
    /// A bar along the side.
    Bar,
    /// A letter or a number, such as X or V.
    Text(String),
}

impl Mark {
    /// The mark as text, when its first cell is on the left.
    pub(super) fn symbol(&self) -> &str {
        match self {
            Self::Less => "<",
            Self::WhiteDot => "○",
            Self::BlackDot => "●",
            Self::Bar => "║",
            Self::Text(text) => text,
        }
    }

    pub(super) fn in_words(&self, first: Cell, second: Cell) -> String {
        format!("{first} {} {second}", self.symbol())
    }
}

/// A shape behind a cell's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Badge {
    /// A grey disc, as for an odd cell.
    Circle,
    /// A grey square, as for an even cell.
    Square,
    /// Chevrons that point inwards.
    Minimum,
    /// Chevrons that point outwards.
    Maximum,
    /// A ring, at which links end, as for an island.
    Ring,
}

/// What marks out the cells of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ruling {
    /// A frame and thin lines. As text, a frame, and a dot in each blank cell.
    #[default]
    Usual,
    /// Only a dot at each corner, for lines along borders.
    Dots,
    /// Only a dot in each blank cell, for lines between islands.
    Bare,
}

/// How a line through cells is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stroke {
    /// A broad line with a bulb on its first cell.
    Thermometer,
    /// A thin line from a ring on its first cell to an arrowhead on its last.
    Arrow,
    /// One long ring around all its cells, as for an arrow's bulb of several digits.
    Pill,
    /// A thin line with a ring at each end.
    Between,
    /// A hairline, as for a diagonal.
    Thin,
    /// A broad line in a colour. A key below the picture gives its name.
    Band(Colour),
}

/// A tint that is pale enough to write on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Grey,
    Green,
    Purple,
    Blue,
    Orange,
}

/// What is drawn on one link or border. With no strand and no hope of one, that is a cross.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strands {
    pub(super) count: usize,
    pub(super) may_have_more: bool,
}
