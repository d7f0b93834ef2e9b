//! Handles to variables.

use std::fmt;
use std::ops::{Add, Sub};
use std::sync::atomic::{AtomicU32, Ordering};

/// An integer variable of a [`Model`](crate::Model). A Boolean is a variable over `0..=1`.
///
/// `x + 3` and `x - 3` are variables too: *views* of `x` that cost nothing to keep in step.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Var {
    index: u32,
    /// Differs for every variable created, which tells the variables of two models apart.
    stamp: u32,
    /// Wider than a value, so that building a view cannot wrap.
    offset: i64,
}

impl Var {
    /// A handle to the store's domain number `index`.
    pub(crate) fn fresh(index: usize) -> Self {
        static NEXT_STAMP: AtomicU32 = AtomicU32::new(0);
        Self {
            index: u32::try_from(index).expect("a model has fewer than 2^32 variables"),
            stamp: NEXT_STAMP.fetch_add(1, Ordering::Relaxed),
            offset: 0,
        }
    }

    /// A variable that the compiler adds, which must be the same however often the model is compiled.
    pub(crate) fn added(index: usize) -> Self {
        Self { stamp: u32::MAX, ..Self::fresh(index) }
    }

    /// The variable's number in order of creation, from 0. A view has the number of what it views.
    #[inline]
    pub fn index(self) -> usize {
        self.index as usize
    }

    /// The `c` of a view `x + c`; 0 for a plain variable.
    #[inline]
    pub fn offset(self) -> i64 {
        self.offset
    }

    /// The `x` of a view `x + c`; a plain variable itself.
    #[inline]
    pub fn base(self) -> Self {
        Self { offset: 0, ..self }
    }

    /// Whether this is, or views, one of `vars`, which holds a model's variables in order.
    #[inline]
    pub(crate) fn belongs_to(self, vars: &[Var]) -> bool {
        vars.get(self.index()).is_some_and(|own| own.stamp == self.stamp)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn assert_belongs_to(self, vars: &[Var]) {
        // Formatting `self` here would copy it to memory on the way that does not panic too.
        #[cold]
        #[track_caller]
        fn refuse(index: u32, offset: i64) -> ! {
            panic!("{} is a variable of another model", Var { index, stamp: 0, offset })
        }
        if !self.belongs_to(vars) {
            refuse(self.index, self.offset)
        }
    }

    #[inline]
    pub(crate) fn shifted(self, distance: i64) -> Self {
        Self { offset: self.offset.saturating_add(distance), ..self }
    }

    /// The value of the base variable at which this view equals `value`.
    #[inline]
    pub(crate) fn to_base(self, value: impl Into<i64>) -> i64 {
        value.into().saturating_sub(self.offset)
    }

    /// What this view shows when its base equals `value`. Views are checked to fit before use.
    #[inline]
    pub(crate) fn view_value(self, value: i32) -> i32 {
        value.wrapping_add(self.offset as i32)
    }
}

impl Add<i32> for Var {
    type Output = Var;
    fn add(self, constant: i32) -> Var {
        self.shifted(constant.into())
    }
}

impl Add<Var> for i32 {
    type Output = Var;
    fn add(self, var: Var) -> Var {
        var + self
    }
}

impl Sub<i32> for Var {
    type Output = Var;
    fn sub(self, constant: i32) -> Var {
        self.shifted(-i64::from(constant))
    }
}

impl fmt::Display for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.offset {
            0 => write!(f, "x{}", self.index),
            offset => write!(f, "x{}{offset:+}", self.index),
        }
    }
}

impl fmt::Debug for Var {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
