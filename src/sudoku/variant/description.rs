//! All that there is to say about one rule: its names, how it is written, its model, its check and its drawing.

use super::artist::Artist;
use super::filled::Filled;
use super::parts::Parts;
use super::poster::Poster;
use super::rule::Rule;
use crate::grid::Cell;

/// One rule. Start from [`Description::USUAL`].
#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only files use the other names"))]
pub(crate) struct Description {
    /// What messages and typed puzzles call it.
    pub(crate) name: &'static str,
    /// Its key in f-puzzles, or "" if it has none of its own. That may be typed too.
    pub(crate) key: &'static str,
    /// What else may be typed, and what a drawing calls it.
    pub(crate) aliases: &'static [&'static str],
    /// The sentence under a drawing, for a rule that covers the board. `{}` is its number.
    pub(crate) sentence: &'static str,
    pub(crate) layout: Layout,
    pub(crate) number: Number,
    /// Whether it bears on a whole row, column or box, though it names only one cell.
    pub(crate) spans_a_house: bool,
    /// Whether it means nothing unless every cell is in a region.
    pub(crate) needs_regions: bool,
    /// The rule with these parts, which must be those that its layout and number call for.
    pub(crate) make: fn(Parts) -> Rule,
    /// The parts of a rule, if it is this one.
    pub(super) parts: fn(&Rule) -> Option<Parts>,
    /// What is wrong with it on a board of some size, beyond what its layout forbids.
    pub(super) fault: fn(&Parts, usize) -> Option<&'static str>,
    pub(super) post: fn(&mut Poster<'_>, &Parts),
    /// This shares nothing with `post`, so that each can be tested against the other.
    pub(super) check: Check,
    pub(super) draw: fn(&mut Artist<'_>, &Parts),
}

impl Description {
    pub(super) const USUAL: Self = Self {
        name: "",
        key: "",
        aliases: &[],
        sentence: "",
        layout: Layout::Line,
        number: Number::None,
        spans_a_house: false,
        needs_regions: false,
        make: |_| unreachable!("every rule has its own"),
        parts: |_| None,
        fault: |_, _| None,
        post: |_, _| unreachable!("every rule has its own"),
        check: Check::Holds(|_, _| unreachable!("every rule has its own")),
        draw: |_, _| {},
    };
}

/// Where a rule lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Everywhere, so that it names no cell.
    Board,
    Cell,
    /// On two different cells.
    Pair,
    /// On different cells, in any order.
    Set,
    /// The same, but drawn as a line, which may cross itself.
    SetOnLine,
    /// On cells in order.
    Line,
    /// On a bulb, and then its shaft.
    Arrow,
    /// On some cells, and then as many others.
    Copy,
    /// Beside a row or column.
    Outside,
    /// Along a diagonal, from a cell on the edge.
    Diagonal,
}

/// The number that goes with a rule.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "formats"), expect(dead_code, reason = "only files leave a number out"))]
pub(crate) enum Number {
    None,
    /// A sum or a count, without which there is no rule.
    Clue,
    /// A sum that may be left out.
    OptionalClue,
    /// Unless it is written, it is this on a board of some size.
    Usually(fn(usize) -> i32),
    /// Any number of the board's values.
    Values,
}

#[derive(Clone, Copy)]
pub(super) enum Check {
    /// Whether a board obeys the rule.
    Holds(fn(&Filled<'_>, &Parts) -> bool),
    /// Whether two different cells break it. They are tried both ways round.
    BrokenBy(fn(&Filled<'_>, &Parts, Cell, Cell) -> bool),
}

/// A [`Description::parts`], from a pattern and the parts that it binds.
macro_rules! parts {
    ($pattern:pat => $parts:expr) => {
        |rule| if let $pattern = *rule { Some($parts) } else { None }
    };
}
pub(super) use parts;
