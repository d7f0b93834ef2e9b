//! The settings of a solver.

use std::fmt;

use crate::model::Strength;

/// How much reasoning goes with the search. All are settings of the one engine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Plain chronological backtracking, which prunes nothing. Take the variables in order, try their values in
    /// ascending order, and check each constraint once all its variables are assigned. An all-different is checked
    /// pair by pair, whatever its strength.
    Chronological,
    /// Backtracking with forward checking. Take the variable with the fewest values (the
    /// first on a tie) and try them in ascending order. Only a variable that search has assigned
    /// prunes its neighbours, so a forced value is a decision like any other. Before the first
    /// decision, each constraint but all-different prunes the declared domains: `x < y` over `0..=2`
    /// starts with `x` in `0..=1`.
    Backtrack,
    /// Propagate to a fixpoint, with all-different at singleton strength, and branch as
    /// `Backtrack` does when that stalls. Textbooks call this maintaining arc consistency (MAC), of
    /// the pairwise differences.
    Singles,
    /// The fastest that we have.
    #[default]
    Auto,
}

impl Method {
    /// Every method, the simplest first.
    pub const ALL: &'static [Method] = &[Self::Chronological, Self::Backtrack, Self::Singles, Self::Auto];
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chronological => "chronological",
            Self::Backtrack => "backtrack",
            Self::Singles => "singles",
            Self::Auto => "auto",
        })
    }
}

/// How a model is compiled, for [`Solver::with_options`](crate::Solver::with_options).
/// No option changes the set of solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Options {
    pub(crate) method: Method,
    pub(crate) all_different: Option<Strength>,
    overrules_own_strengths: bool,
    pub(crate) implied: bool,
    pub(crate) learning: Option<bool>,
    pub(crate) fuse: bool,
    pub(crate) vectorize: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            all_different: None,
            overrules_own_strengths: false,
            implied: true,
            learning: None,
            fuse: true,
            vectorize: true,
        }
    }
}

impl Options {
    /// The defaults, which are the fastest.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses the method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Chooses the strength of every all-different that has none of its own.
    pub fn all_different(self, strength: Strength) -> Self {
        Self { all_different: Some(strength), overrules_own_strengths: false, ..self }
    }

    /// As [`all_different`](Self::all_different), but also for those that have a strength of their own.
    pub fn every_all_different(self, strength: Strength) -> Self {
        Self { all_different: Some(strength), overrules_own_strengths: true, ..self }
    }

    /// Whether [`Method::Auto`] reasons across constraints: about houses that overlap, sums whose
    /// terms must differ, and sums that houses imply. Constraints of a chosen strength never do.
    /// Without it, the model's own [implied](crate::Posted::implied) constraints are left out too.
    pub fn implied(self, implied: bool) -> Self {
        Self { implied, ..self }
    }

    /// Whether search learns a nogood from each failure, and jumps back to its cause.
    ///
    /// Left alone, the default search shares its effort between learning and plain search, and a chosen brancher,
    /// restart schedule or method does not learn; nor does an observed search. With `true` every search learns
    /// from its first failure. Learning needs a fixpoint, so the methods before [`Method::Singles`] then work as it does.
    ///
    /// Nogoods last for one search, and take some tens of megabytes at most, beside the learner's own copy of the
    /// propagators.
    ///
    /// ```
    /// use dwindle::{Branch, Model, Options, Solver, VarChoice};
    ///
    /// // Ten Booleans that do not matter, before four pigeons in three holes.
    /// let mut model = Model::new();
    /// let (_, pigeons) = (model.bools(10), model.vars(4, 1..=3));
    /// for (count, &pigeon) in pigeons.iter().enumerate() {
    ///     pigeons[..count].iter().for_each(|&other| _ = model.require(pigeon.differs_from(other)));
    /// }
    ///
    /// let [plain, learning] = [false, true].map(|learning| {
    ///     let mut solver = Solver::with_options(&model, Options::new().learning(learning)).expect("the model is valid");
    ///     assert_eq!(solver.search().branch(Branch::on(model.variables()).variable(VarChoice::InputOrder)).count(), 0);
    ///     solver.statistics().failures()
    /// });
    /// assert!(plain > 6000 && learning < 10);
    /// ```
    pub fn learning(self, learning: bool) -> Self {
        Self { learning: Some(learning), ..self }
    }

    /// Whether all-different groups are fused into one bit-parallel propagator where they fit. Only [`Method::Auto`]
    /// fuses.
    pub fn fuse(self, fuse: bool) -> Self {
        Self { fuse, ..self }
    }

    /// Whether the fused propagator uses the CPU's vector instructions, if it has them.
    /// The search is the same either way.
    pub fn vectorize(self, vectorize: bool) -> Self {
        Self { vectorize, ..self }
    }

    /// The defaults, even for the constraints that have a strength of their own.
    pub(crate) fn ignoring_strengths() -> Self {
        Self { overrules_own_strengths: true, ..Self::default() }
    }

    /// The strength that was asked of an all-different, by itself or by these options.
    pub(crate) fn chosen_strength(&self, own: Option<Strength>) -> Option<Strength> {
        let by_method = (self.method != Method::Auto).then_some(Strength::Singleton);
        let own = if self.overrules_own_strengths { None } else { own };
        own.or(self.all_different).or(by_method)
    }
}
