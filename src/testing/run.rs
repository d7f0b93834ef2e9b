//! Running a check on many cases, and shrinking one that fails.

use std::cell::Cell;
use std::fmt;
use std::iter::successors;

use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::case::{Case, recipes};
use super::check::{Check, Settings, USUAL_CASES};

use super::trial::{self, Subject};
use super::{CounterExample, Draw, Flaw};

/// Proptest shrinks a case by this many attempts, and the rest is done more directly.
const MOST_SHRINKS: u32 = 256;

impl<D: fmt::Debug> Check<'_, D> {
    /// Runs the check.
    ///
    /// # Errors
    /// The first case that fails, shrunk.
    ///
    /// # Panics
    /// If the range of arities is empty, [`within`](Self::within) allows no value, or drawing
    /// the data panics.
    pub fn run(&self) -> Result<(), CounterExample> {
        self.settings.run(&|case| self.try_out(case))
    }

    fn try_out(&self, case: &Case) -> Result<(), CounterExample> {
        let data = &(self.draw)(&mut Draw::new(&case.tape, case.seed.into(), &case.domains_seen(&case.domains)));
        let plain = Subject {
            post: &|model, scope| (self.post)(model, scope, data),
            holds: &|values| (self.holds)(values, data),
            own_claim: &|domains| self.own_claim.as_ref().is_none_or(|claim| claim(domains, data)),
            data,
            is_reified: false,
        };
        trial::run(&self.settings, case, plain)?;
        let Some(post) = &self.reified else { return Ok(()) };
        let reified = Subject {
            post: &|model, scope| post(model, &scope[..scope.len() - 1], scope[scope.len() - 1], data),
            holds: &|values| values.split_last().is_some_and(|(&control, rest)| (plain.holds)(rest) == (control == 1)),
            is_reified: true,
            ..plain
        };
        let control = [0..=1, 0..=1, 0..=0, 1..=1][usize::from(case.seed % 4)].clone();
        trial::run(&self.settings, &case.with(control.into()), reified)
    }
}

impl Settings<'_> {
    fn run(&self, try_out: &dyn Fn(&Case) -> Result<(), CounterExample>) -> Result<(), CounterExample> {
        assert!(!self.arity.is_empty(), "the range of arities {:?} is empty", self.arity);
        let usual = Config::default();
        let cases = (u64::from(self.cases) * u64::from(usual.cases)).div_ceil(USUAL_CASES.into());
        let mut runner = TestRunner::new(Config {
            cases: cases.try_into().unwrap_or(u32::MAX),
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            // It prints a complaint on reaching a limit of its own.
            max_shrink_iters: u32::MAX - 1,
            ..usual
        });
        let cases = recipes(self.arity.clone()).prop_map(|recipe| {
            Case::new(recipe, |position, arity| self.within.as_ref().map(|within| within(position, arity)))
        });
        // Shrinking only moves on from one failing case to a simpler one.
        let simplest = Cell::new(None);
        let is_about_a_reason = Cell::new(false);
        let fails = |case: &Case| {
            let Err(example) = try_out(case) else { return false };
            // A wrong reason says more than the solution that it goes on to lose.
            let says_as_much = matches!(example.flaw(), Flaw::WrongReason { .. });
            let counts = says_as_much || !is_about_a_reason.get();
            if counts {
                is_about_a_reason.set(says_as_much);
                simplest.set(Some(example));
            }
            counts
        };
        let shrinks = Cell::new(None);
        let outcome = runner.run(&cases, |case| {
            shrinks.set(shrinks.get().map(|shrinks| shrinks + 1));
            if shrinks.get() > Some(MOST_SHRINKS) || !fails(&case) {
                return Ok(());
            }
            shrinks.set(shrinks.get().or(Some(0)));
            Err(TestCaseError::fail("flawed"))
        });
        let Err(error) = outcome else { return Ok(()) };
        if let TestError::Fail(_, case) = &error {
            // Proptest shrinks each part once, but one part may give way only after another has.
            successors(Some(case.clone()), |case| case.simpler().find(fails)).for_each(drop);
        }
        Err(simplest.take().unwrap_or_else(|| panic!("could not make a case: {error}")))
    }
}
