//! What a failed check reports.

use std::fmt;

use super::Consistency;
use crate::{Domain, Literal, ModelError, Nogood, Var};

/// A small case in which a constraint breaks its contract. Print it to see the whole story.
///
/// `Debug` prints the same as `Display`, so that `unwrap` is readable.
#[derive(Clone, thiserror::Error)]
pub struct CounterExample(pub(super) Box<Report>);

#[derive(Clone)]
pub(super) struct Report {
    pub(super) flaw: Flaw,
    pub(super) scope: Vec<Var>,
    pub(super) declared: Vec<Domain>,
    pub(super) data: String,
    pub(super) place: Place,
}

/// How far the check had got.
#[derive(Clone, Default)]
pub(super) struct Place {
    pub(super) activity: String,
    pub(super) path: Vec<Literal>,
    /// By position, unless propagation failed or was not being watched.
    pub(super) left: Option<Vec<Domain>>,
}

impl CounterExample {
    /// What went wrong.
    pub fn flaw(&self) -> &Flaw {
        &self.0.flaw
    }

    /// The scope on which the constraint was posted. A reified form has its control last.
    pub fn scope(&self) -> &[Var] {
        &self.0.scope
    }

    /// The declared domain at each position of the scope.
    pub fn domains(&self) -> &[Domain] {
        &self.0.declared
    }

    /// The decisions and refutations in force when it went wrong, if that is known.
    pub fn path(&self) -> &[Literal] {
        &self.0.place.path
    }
}

/// A breach of contract. An assignment lists a value for each position of the scope.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The predicate accepts this assignment, but propagation or search ruled it out.
    #[error("the solution {0:?} was lost")]
    LostSolution(Vec<i32>),
    /// Search found this assignment, which the predicate rejects.
    #[error("{0:?} passed for a solution")]
    FalseSolution(Vec<i32>),
    /// Search found this solution twice.
    #[error("the solution {0:?} was found twice")]
    RepeatedSolution(Vec<i32>),
    /// Running the propagator again removes more. Suspect
    /// [`wakes_on`](crate::Propagator::wakes_on), [`is_idempotent`](crate::Propagator::is_idempotent),
    /// [`retire`](crate::Store::retire), or state that is not restored.
    #[error("a second propagation removes more: a wake-up was missed, or state was not restored")]
    NotAtFixpoint,
    /// Propagation left a value that the claimed consistency removes.
    #[error("{claimed} would remove {value} from {var}")]
    #[non_exhaustive]
    TooWeak {
        /// The claim.
        claimed: Consistency,
        /// The variable.
        var: Var,
        /// The value that should have gone.
        value: i32,
    },
    /// The test given to [`Check::claim_that`](super::Check::claim_that) rejects the domains left.
    #[error("the domains left break the claim made of them")]
    BrokenClaim,
    /// The scope of a reified form is fixed, and its control is not.
    #[error("the control is still open, though all else is fixed")]
    OpenControl,
    /// A [reason](crate::Propagator::explain) says that some facts cannot all hold, but a solution has them.
    #[error("the reason {reason} rules out the solution {solution:?}")]
    #[non_exhaustive]
    WrongReason {
        /// The facts, with the one that the reason was given against.
        reason: Nogood,
        /// The assignment.
        solution: Vec<i32>,
    },
    /// The model did not compile.
    #[error("the model was refused: {0}")]
    Refused(ModelError),
    /// Something panicked, with this message.
    #[error("a panic: {0}")]
    Panicked(String),
}

impl fmt::Display for CounterExample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Report { flaw, scope, declared, data, place } = &*self.0;
        let listed = |domains: &[Domain]| {
            let each: Vec<String> = scope.iter().zip(domains).map(|(var, set)| format!("{var} in {set}")).collect();
            if each.is_empty() { "empty".to_owned() } else { each.join(", ") }
        };
        write!(f, "{flaw}\n  scope: {}", listed(declared))?;
        if data != "()" {
            write!(f, "\n  data:  {data}")?;
        }
        write!(f, "\n  while: {}", place.activity)?;
        if !place.path.is_empty() {
            let path: Vec<String> = place.path.iter().map(Literal::to_string).collect();
            write!(f, "\n  after: {}", path.join(", "))?;
        }
        place.left.iter().try_for_each(|left| write!(f, "\n  left:  {}", listed(left)))
    }
}

impl fmt::Debug for CounterExample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
