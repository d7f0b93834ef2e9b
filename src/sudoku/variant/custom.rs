use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::grid::{Grid, Picture, Violation};
use crate::{Model, Var};

/// A rule of your own, for [`Variant::add_custom`](super::Variant::add_custom).
///
/// ```
/// use dwindle::grid::{self, Grid, Violation};
/// use dwindle::sudoku::{CustomRule, Variant};
/// use dwindle::{Model, Var};
///
/// struct EqualCorners;
///
/// impl CustomRule for EqualCorners {
///     fn name(&self) -> String {
///         "the first and last cells are equal".into()
///     }
///
///     fn post(&self, model: &mut Model, cells: &Grid<Var>) {
///         model.require(cells[(0, 0)].equals(cells[(3, 3)])).named(self.name());
///     }
///
///     fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
///         Violation::unless(solution[(0, 0)] == solution[(3, 3)], self.name(), &[])
///     }
/// }
///
/// let mut puzzle = Variant::new("3... .... .... ....".parse()?);
/// puzzle.add_custom(EqualCorners);
/// assert_eq!(grid::solve(&puzzle)?.unwrap()[(3, 3)], 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait CustomRule: Send + Sync + 'static {
    /// What a picture says of it.
    fn name(&self) -> String;

    /// Posts the rule on the cells' variables. Name its constraints: explanations use the names.
    fn post(&self, model: &mut Model, cells: &Grid<Var>);

    /// Says whether a filled board obeys it. The board has the right size, and values in range.
    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation>;

    /// Draws it. By default, its name is noted below the grid.
    fn draw(&self, picture: &mut Picture) {
        picture.note(self.name());
    }
}

/// A custom rule, which equals only its own clones.
#[derive(Clone)]
pub(super) struct Shared {
    pub(super) rule: Arc<dyn CustomRule>,
    /// Unlike an address, this is never reused while a compiled model may still be filed under it.
    serial: usize,
}

impl Shared {
    pub(super) fn new(rule: impl CustomRule) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        Self { rule: Arc::new(rule), serial: NEXT.fetch_add(1, Ordering::Relaxed) }
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        self.serial == other.serial
    }
}

impl Eq for Shared {}

impl Hash for Shared {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.serial.hash(state);
    }
}

impl fmt::Debug for Shared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rule.name().fmt(f)
    }
}
