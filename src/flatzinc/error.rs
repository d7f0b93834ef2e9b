//! Why a FlatZinc file is refused.

use std::io;

use crate::ModelError;

/// How much of an item a message quotes.
const QUOTED_CHARS: usize = 80;

/// A FlatZinc file could not be read or run.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An item of the file is refused.
    #[error("line {line}: {cause}, in `{item}`")]
    #[non_exhaustive]
    Item {
        /// The line on which the item starts, from 1.
        line: usize,
        /// The start of the item.
        item: String,
        /// What is wrong with it.
        cause: Cause,
    },
    /// The file ends without a `solve` item.
    #[error("there is no solve item: the file is cut short, or is not FlatZinc")]
    NoSolveItem,
    /// The engine refuses a constraint. Its name gives the line.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// Reading or writing failed.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// What is wrong with an item of a FlatZinc file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The item does not follow FlatZinc's grammar.
    #[error("this is not valid FlatZinc")]
    Syntax,
    /// The file ends inside the item.
    #[error("the file ends before this item's `;`")]
    Unfinished,
    /// Something follows the `solve` item.
    #[error("nothing may follow the solve item")]
    AfterSolve,
    /// A float is used as a variable, an argument or the objective.
    #[error("floats are not supported")]
    Float,
    /// A set variable, which MiniZinc translates to Booleans when it uses our solver library.
    #[error("set variables are not supported here; compile the model with `minizinc --solver dwindle`")]
    SetVariable,
    /// A value does not fit `i32`, or a coefficient or the bound of a sum does not fit `i64`.
    #[error("{0} is out of range: values have 32 bits, and the numbers of a sum 64")]
    OutOfRange(i128),
    /// A variable without declared bounds can only take values that do not fit `i32`.
    #[error("the constraints leave this variable no value within range: values have 32 bits")]
    ForcedOutOfRange,
    /// A name is used before it is declared.
    #[error("`{0}` is not declared")]
    Undeclared(String),
    /// A name is declared twice.
    #[error("`{0}` is already declared")]
    Redeclared(String),
    /// No constraint has this name and this number of arguments.
    #[error("there is no constraint `{name}` of {arity} arguments; compile the model with `minizinc --solver dwindle`")]
    #[non_exhaustive]
    UnknownConstraint {
        /// The name in the file.
        name: String,
        /// How many arguments it was given.
        arity: usize,
    },
    /// A value is of the wrong type or size; the text says what was expected.
    #[error("expected {0}")]
    Expected(&'static str),
}

impl Cause {
    pub(super) fn at(self, line: usize, text: &str) -> Error {
        let mut chars = text.chars().map(|c| if c.is_control() { ' ' } else { c });
        let mut item: String = chars.by_ref().take(QUOTED_CHARS).collect();
        item.extend(chars.next().map(|_| "..."));
        Error::Item { line, item, cause: self }
    }
}
