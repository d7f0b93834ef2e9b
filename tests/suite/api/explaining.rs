//! Reasoning by hand, and what is built on it: steps, ratings and hints.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;

use dwindle::grid::{
    Cell, ConflictingClues, Difficulty, Explanation, Grid, Hint, Puzzle, PuzzleSolver, SolveError, Step,
};
use dwindle::{
    ConstraintId, Deduction, Domain, Inference, Limits, Model, ModelError, Proof, Stepper, Stopped, Store, Technique,
    Var,
};

variants!(Technique: Alone, Implied, Singleton, HiddenSingle, HallSet, Overlap, DistinctSum, DerivedSum, ..);
implements!(Technique => Clone + Copy + Debug + Eq + Hash + Send + Sync);

implements!(Inference => Clone + Debug + Send + Sync);
methods! { Inference;
    fn technique(it: &Inference) -> Technique;
    fn constraints(it: &Inference) -> &[ConstraintId];
    fn scope(it: &Inference) -> &[Var];
}

implements!(Stepper => Debug + Deref<Target = Store> + Send + Sync);
methods! { Stepper;
    fn new(model: &Model, limits: Limits) -> Result<Stepper, ModelError>;
    fn inferences(it: &Stepper) -> &[Inference];
    fn work(it: &Stepper) -> u64;
    fn open(it: &mut Stepper);
    fn close(it: &mut Stepper);
    fn restrict(it: &mut Stepper, var: Var, values: &Domain, because: &[(Var, Domain)]);
    fn apply(it: &mut Stepper, inference: usize) -> Result<bool, Stopped>;
    fn narrowed(it: &Stepper, skipped: usize) -> impl ExactSizeIterator<Item = Var>;
    fn prove(it: &mut Stepper, facts: &[(Var, Domain)]) -> Proof;
    fn prove_dead_end(it: &mut Stepper) -> Option<Proof>;
}

implements!(Proof => Clone + Debug + Send + Sync);
methods! { Proof;
    fn premises(it: &Proof) -> &[(Var, Domain)];
    fn deductions(it: &Proof) -> &[Deduction];
}

implements!(Deduction => Clone + Debug + Send + Sync);
methods! { Deduction;
    fn inference(it: &Deduction) -> Option<usize>;
    fn premises(it: &Deduction) -> &[(Var, Domain)];
    fn removed(it: &Deduction) -> Option<(Var, &Domain)>;
}

methods! { PuzzleSolver;
    fn difficulty(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<Option<Difficulty>, SolveError>;
    fn spare_clues(it: &mut PuzzleSolver, puzzle: &dyn Puzzle) -> Result<Option<Vec<String>>, SolveError>;
    fn hint(it: &mut PuzzleSolver, puzzle: &dyn Puzzle, entries: &[(Cell, i32)]) -> Result<Hint, SolveError>;
}

methods! { Explanation;
    fn rating(it: &Explanation) -> Option<f64>;
}

methods! { Step;
    fn technique_name(it: &Step) -> &str;
    fn rating(it: &Step) -> f64;
    fn removed(it: &Step) -> &[(Cell, Domain)];
    fn premises(it: &Step) -> &[(Cell, Domain)];
    fn rules(it: &Step) -> &[String];
}

implements!(Hint => Clone + Debug + Display + Eq + Send + Sync);
methods! { Hint;
    fn steps(it: &Hint) -> &[Step];
    fn candidates(it: &Hint) -> Option<&Grid<Domain>>;
    fn mistakes(it: &Hint) -> &[Cell];
    fn conflict(it: &Hint) -> Option<&ConflictingClues>;
}
