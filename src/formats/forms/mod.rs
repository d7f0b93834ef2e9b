//! The forms of file, as an ordered table. Each says how to recognise it, where it ends, and how to read it.
//!
//! A form that is one string, such as a link, has its place in [`strings`](super::strings) instead.

mod comment;
mod context;
mod drawing;
mod form;
mod grid;
mod heading;
mod hodoku;
mod json;
mod non;
mod one_line;
mod pencil_marks;
mod plain_grid;
mod prose;
mod rule;
mod sadman;
mod string;
mod sudoku;
mod table;
mod xml;

pub(super) use context::{Above, Context};
use form::Form;
pub(super) use form::{Gathering, Rivals, Taken};

/// A line that no record under way claims goes to the first of these that recognises it.
pub(super) const ALL: &[Form] = &[
    // These two may start like a clean 9x9, which comes next because most lines are one.
    pencil_marks::FORM,
    table::FORM,
    one_line::CLASSIC,
    comment::FORM,
    // The forms that name themselves.
    json::FORM,
    xml::FORM,
    sadman::FORM,
    non::FORM,
    non::NOTE,
    hodoku::FORM,
    rule::FORM,
    string::FORM,
    // The forms that are only cells.
    one_line::FORM,
    string::LABELLED,
    plain_grid::FORM,
    one_line::SEPARATED,
    one_line::SCRAP,
    drawing::FORM,
    grid::FORM,
    prose::FORM,
];

pub(super) use prose::KNOWN;
